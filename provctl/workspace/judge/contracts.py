"""Holds the layered settings to the contracts, and fills in the resolution's `tree`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from provctl import formats
from provctl.check.checker import with_faulty
from provctl.check.inputs import focus, placed
from provctl.check.shapes import declared
from provctl.core.data import part_of, value_at, without
from provctl.core.diagnostics import Related, has_errors
from provctl.lang.convert import AlreadyReportedError, untagged
from provctl.lang.runtime.values import Tag
from provctl.workspace.judge import layer_contracts
from provctl.workspace.judge.selection import unselected_blocks
from provctl.workspace.layer.stack import View

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.resolution import Resolution
    from provctl.workspace.layer.stack import Stack

_WORKLOAD: Tree = {"apiVersion": "apps/v1", "kind": "Deployment"}


def check_contracts(result: Resolution) -> None:
    stack, checker, shape = result.stack, result.platform.checker, result.platform.shape
    helpers = [path for layer in stack.layers for path in layer.helpers]
    data = without(stack.data, [("policies",), *helpers])
    assert isinstance(data, dict)
    data["mode_name"] = Tag(result.mode)
    result.unselected = unselected_blocks(data, shape, ())
    selected = without(data, [block.path for block in result.unselected])

    checked = checker.check(View(stack, selected), partial=not result.is_complete)
    reported = set(result.faulty)
    found = [_reworded(one, result) for one in checked.diagnostics if one.steps not in reported]
    for path, _, _ in result.unselected:
        found += checker.check(View(stack, data), path, shape.at(path), partial=True).diagnostics
    result.diagnostics += found + _also_in_lower_layers(stack, found)
    result.faulty += checked.faulty

    _check_kubernetes_objects(result, data)
    result.refuse(placed(formats.unwritable(untagged(checked.tree)), stack))
    result.tree = with_faulty(checked.tree, result.faulty)
    if any(layer.demands or layer.failures for layer in stack.layers):
        _check_nickel_layers(result)


def _reworded(fault: Diagnostic, result: Resolution) -> Diagnostic:
    """Add what the contracts cannot know: that there are layers, and keys that arrange them."""
    if fault.code == "contract.missing-field":
        return _with_removal(fault, result.stack)
    is_stray = fault.code == "contract.unknown-field" and len(fault.steps) == 1
    if is_stray and not (fault.help or "").startswith("did you mean"):
        names = [*declared(result.platform.directives), *declared(result.platform.shape)]
        listed = ", ".join(f"`{name}`" for name in names if name != "mode_name")
        return fault.replace(help=f"the fields here are {listed} and your own `x-…`")
    return fault


def _with_removal(missing: Diagnostic, stack: Stack) -> Diagnostic:
    assignments = stack.assignments(missing.steps)
    if not any(one.exact and one.value is not None for one in assignments[:-1]):
        return missing
    span = focus(assignments[-1].place)
    if len(missing.steps) == 1:  # the workspace has no key to point at
        return missing.replace(span=span, help="this removes it, and it has no default")
    return missing.replace(related=(Related("the inherited value is removed here", span),))


def _also_in_lower_layers(stack: Stack, found: list[Diagnostic]) -> list[Diagnostic]:
    """An unknown key is wrong in every file that has it, not only in the one that wins."""
    return [
        one.replace(span=lower.place.key)
        for one in found
        if one.code == "contract.unknown-field"
        for lower in stack.assignments(one.steps)[:-1]
        if lower.exact and lower.place.key
    ]


def _check_kubernetes_objects(result: Resolution, data: dict[str, Tree]) -> None:
    view, resources = View(result.stack, data), data.get("resources")
    for index, resource in enumerate(resources if isinstance(resources, list) else ()):
        if isinstance(resource, dict):
            result.add(result.platform.kubernetes.check(view, ("resources", index)))
    left_out = {block.path for block in result.unselected}
    for path in _patches(data):
        kubernetes = result.platform.kubernetes
        checked = kubernetes.check(view, path, kubernetes.shape.chosen(_WORKLOAD), partial=True)
        result.diagnostics += checked.diagnostics
        # `faulty` also has the fields that a patch is free to leave out.
        if has_errors(checked.diagnostics) and path[:-1] not in left_out:
            result.faulty += checked.faulty


def _patches(data: dict[str, Tree]) -> Iterator[FieldPath]:
    for group in (("services",), ("services", "custom_services")):
        services = value_at(data, group)
        for name, service in services.items() if isinstance(services, dict) else ():
            if isinstance(part_of(part_of(service, "k8s_config"), "patch"), dict):
                yield (*group, name, "k8s_config", "patch")


def _check_nickel_layers(result: Resolution) -> None:
    failures = layer_contracts.failures(result.stack)
    unmet = layer_contracts.unmet_demands(result.stack, result.tree, result.platform.checker)
    lacking = [one for one in unmet if one.code == "contract.missing-field"]
    result.refuse([one for one in unmet if result.is_complete or one not in lacking])
    # Reading a field that is faulty or lacking is no second fault.
    declarations = {place.span for one in lacking for place in one.related}
    causes = [one for one in failures if one.code != AlreadyReportedError.CODE]
    result.refuse([one for one in causes if one.span not in declarations])
    if not has_errors(result.diagnostics):
        result.refuse(failures)  # a value that cannot be had never passes in silence
    result.tree = with_faulty(result.tree, result.faulty)
