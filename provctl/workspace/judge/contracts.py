"""Holds the layered settings to the contracts."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from provctl import formats
from provctl.check.checker import with_faulty
from provctl.check.inputs import focus, placed
from provctl.check.shapes import declared
from provctl.core.data import part_of, value_at, without
from provctl.core.diagnostics import Related, has_errors
from provctl.lang.convert import AlreadyReportedError, untagged
from provctl.lang.runtime.values import Tag
from provctl.workspace.judge import layer_contracts
from provctl.workspace.judge.locks import broken_locks
from provctl.workspace.judge.selection import Unselected, unselected_blocks
from provctl.workspace.layer.order import reading_faults
from provctl.workspace.layer.stack import FILE_LISTS, View

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.platform import Platform

_WORKLOAD: Tree = {"apiVersion": "apps/v1", "kind": "Deployment"}


class CheckedSettings(NamedTuple):
    """`tree` has its defaults and tags, and FAULTY at each of the paths in `faulty`."""

    tree: Tree
    unselected: tuple[Unselected, ...]
    diagnostics: tuple[Diagnostic, ...]
    faulty: tuple[FieldPath, ...]


class _Faults:
    """The diagnostics so far, and the fields that rules may therefore not read."""

    def __init__(self, stack: Stack) -> None:
        self.diagnostics = reading_faults(stack.layers)
        self.paths = [path for layer in stack.layers for path in layer.faulty]

    def refuse(self, diagnostics: list[Diagnostic]) -> None:
        self.diagnostics += diagnostics
        self.paths += [one.steps for one in diagnostics if one.steps]


def check_contracts(
    platform: Platform, stack: Stack, mode: str, *, is_complete: bool
) -> CheckedSettings:
    """Unless the layers are complete, whatever is missing may be in one that is not there."""
    checker, shape, faults = platform.checker, platform.shape, _Faults(stack)
    faults.refuse(broken_locks(stack.layers))
    helpers = [path for layer in stack.layers for path in layer.helpers]
    data = without(stack.data, [*((key,) for key in FILE_LISTS), *helpers]) | {
        "mode_name": Tag(mode)
    }
    unselected = unselected_blocks(data, shape, ())
    selected = without(data, [block.path for block in unselected])

    checked = checker.check(View(stack, selected), partial=not is_complete)
    reported = set(faults.paths)
    fresh = [one for one in checked.diagnostics if one.steps not in reported]
    found = [_reworded(one, platform, stack) for one in fresh]
    for path, _, _ in unselected:
        found += checker.check(View(stack, data), path, shape.at(path), partial=True).diagnostics
    faults.diagnostics += found + _also_in_lower_layers(stack, found)
    faults.paths += checked.faulty

    _check_kubernetes_objects(platform, View(stack, data), unselected, faults)
    faults.refuse(placed(formats.unwritable(untagged(checked.tree)), stack))
    tree = with_faulty(checked.tree, faults.paths)
    if any(layer.demands or layer.failures for layer in stack.layers):
        _check_nickel_layers(platform, View(stack, tree), faults, is_complete=is_complete)
        tree = with_faulty(tree, faults.paths)
    return CheckedSettings(tree, (*unselected,), (*faults.diagnostics,), (*faults.paths,))


def _reworded(fault: Diagnostic, platform: Platform, stack: Stack) -> Diagnostic:
    """Add what the contracts cannot know: that there are layers, and keys that arrange them."""
    if fault.code == "contract.missing-field":
        return _with_removal(fault, stack)
    is_stray = fault.code == "contract.unknown-field" and len(fault.steps) == 1
    if is_stray and not (fault.help or "").startswith("did you mean"):
        names = [*declared(platform.directives), *declared(platform.shape)]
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


def _check_kubernetes_objects(
    platform: Platform, view: View, unselected: list[Unselected], faults: _Faults
) -> None:
    resources = part_of(view.data, "resources")
    for index, resource in enumerate(resources if isinstance(resources, list) else ()):
        if isinstance(resource, dict):
            checked = platform.kubernetes.check(view, ("resources", index))
            faults.diagnostics += checked.diagnostics
            faults.paths += checked.faulty
    left_out = {block.path for block in unselected}
    for path in _patches(view.data):
        kubernetes = platform.kubernetes
        checked = kubernetes.check(view, path, kubernetes.shape.chosen(_WORKLOAD), partial=True)
        faults.diagnostics += checked.diagnostics
        # `faulty` also has the fields that a patch is free to leave out.
        if has_errors(checked.diagnostics) and path[:-1] not in left_out:
            faults.paths += checked.faulty


def _patches(data: Tree) -> Iterator[FieldPath]:
    for group in (("services",), ("services", "custom_services")):
        services = value_at(data, group)
        for name, service in services.items() if isinstance(services, dict) else ():
            if isinstance(part_of(part_of(service, "k8s_config"), "patch"), dict):
                yield (*group, name, "k8s_config", "patch")


def _check_nickel_layers(
    platform: Platform, result: View, faults: _Faults, *, is_complete: bool
) -> None:
    failures = layer_contracts.failures(result.stack)
    unmet = layer_contracts.unmet_demands(result.stack, result.data, platform.new_checker())
    lacking = [one for one in unmet if one.code == "contract.missing-field"]
    faults.refuse([one for one in unmet if is_complete or one not in lacking])
    # Reading a field that is faulty or lacking is no second fault.
    declarations = {place.span for one in lacking for place in one.related}
    causes = [one for one in failures if one.code != AlreadyReportedError.CODE]
    faults.refuse([one for one in causes if one.span not in declarations])
    if not has_errors(faults.diagnostics):
        faults.refuse(failures)  # a value that cannot be had never passes in silence
