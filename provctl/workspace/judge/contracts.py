"""Holds the layered settings to the contracts."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from provctl import formats
from provctl.check.checker import Checked, with_faulty
from provctl.check.inputs import focus, placed
from provctl.check.shapes import declared
from provctl.core.data import part_of, records_at, value_at, without
from provctl.core.diagnostics import Related, has_errors
from provctl.lang.convert import AlreadyReportedError, untagged
from provctl.lang.runtime.values import Tag
from provctl.workspace.judge import habits, layer_contracts
from provctl.workspace.judge.locks import broken_locks
from provctl.workspace.judge.patch_fields import check_patches
from provctl.workspace.judge.required import with_required_fields
from provctl.workspace.judge.selection import Unselected, unselected_blocks
from provctl.workspace.layer.order import reading_faults
from provctl.workspace.layer.stack import LAYERED_DIRECTIVES, View

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.platform import Platform


class CheckedSettings(NamedTuple):
    """`tree` has its defaults and tags, and FAULTY at each of the paths in `faulty`."""

    tree: Tree
    unselected: tuple[Unselected, ...]
    diagnostics: tuple[Diagnostic, ...]
    faulty: tuple[FieldPath, ...]


class _Faults:
    """The diagnostics so far, and the fields that rules may therefore not read."""

    def __init__(self, stack: Stack) -> None:
        self.diagnostics = [*reading_faults(stack.layers), *stack.diagnostics]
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
    data = without(stack.data, [*((key,) for key in LAYERED_DIRECTIVES), *helpers])
    data["mode_name"] = Tag(mode)
    unselected = unselected_blocks(data, shape, ())
    selected = without(data, [block.path for block in unselected])

    checked = checker.check(View(stack, selected), partial=not is_complete)
    checked = _less_what_is_unread(checked, platform) if data.get("platform") is False else checked
    if is_complete:
        checked = with_required_fields(checked, platform, View(stack, selected))
    reported = set(faults.paths)
    fresh = [one for one in checked.diagnostics if one.steps not in reported]
    found = _in_service_defaults(platform, stack) + fresh
    for path, _, _ in unselected:
        if any(one.layer.kind != "mode" for one in stack.assignments(path)):
            found += checker.check(
                View(stack, data), path, shape.at(path), partial=True
            ).diagnostics
    found = [_reworded(one, platform, stack) for one in _each_line_once(found, stack)]
    faults.diagnostics += found + _also_in_lower_layers(stack, found)
    faults.paths += checked.faulty

    _check_kubernetes_objects(platform, View(stack, data), unselected, faults)
    faults.refuse(placed(formats.unwritable(untagged(checked.tree)), stack))
    tree = with_faulty(checked.tree, faults.paths)
    if any(layer.demands or layer.failures for layer in stack.layers):
        _check_nickel_layers(platform, View(stack, tree), faults, is_complete=is_complete)
        tree = with_faulty(tree, faults.paths)
    return CheckedSettings(tree, (*unselected,), (*faults.diagnostics,), (*faults.paths,))


def _less_what_is_unread(checked: Checked, platform: Platform) -> Checked:
    """Without the platform, a record of its settings that lacks a field is left out."""
    unread = set(platform.no_platform.unread)
    lacking = {
        one.steps
        for one in checked.diagnostics
        if one.code == "contract.missing-field" and unread & {one.steps[:1], one.steps[:2]}
    }
    return Checked(
        without(checked.tree, [path[:-1] or path for path in lacking]),
        [one for one in checked.diagnostics if one.steps not in lacking],
        [path for path in checked.faulty if path not in lacking],
    )


def _in_service_defaults(platform: Platform, stack: Stack) -> list[Diagnostic]:
    path = ("service_defaults",)
    if value_at(stack.data, path) is None:
        return []
    return platform.checker.check(
        stack, path, platform.directives.at(path), partial=True
    ).diagnostics


def _each_line_once(found: list[Diagnostic], stack: Stack) -> list[Diagnostic]:
    """One mistake in a default or in an env file reaches many services."""
    first: dict[object, Diagnostic] = {}
    for one in found if stack.below else ():
        first.setdefault((one.span, one.code, one.steps[-1:]), one)
    return list(first.values()) or found


def _reworded(fault: Diagnostic, platform: Platform, stack: Stack) -> Diagnostic:
    """Add what the contracts cannot know: that there are layers, and keys that arrange them."""
    if fault.code == "contract.missing-field":
        return habits.for_missing(_with_removal(fault, stack), stack)
    if (hint := habits.right_form(fault, stack)).text:
        return fault.replace(help=hint.text, repairs=hint.repairs)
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
    count = len(resources) if isinstance(resources, list) else 0
    paths: list[FieldPath] = [("resources", index) for index in range(count)]
    for path in paths:
        if isinstance(value_at(view.data, path), dict):
            checked = platform.kubernetes.check(view, path)
            faults.diagnostics += checked.diagnostics
            faults.paths += checked.faulty
            paths += _items_of_custom_kinds(view, checked)
    left_out = {block.path for block in unselected}
    for block, checked in check_patches(platform, view):
        faults.diagnostics += checked.diagnostics
        # `faulty` also has the fields that a patch is free to leave out.
        if has_errors(checked.diagnostics) and block not in left_out:
            faults.paths += checked.faulty


def _items_of_custom_kinds(view: View, checked: Checked) -> list[FieldPath]:
    """kubectl applies the `items` of any object, and the catalog sees only those of its lists."""
    custom = [one.steps[:-1] for one in checked.diagnostics if one.code == "contract.unchecked"]
    return [
        (*path, "items", index)
        for path in custom
        for index, item in enumerate(records_at(view.data, *path, "items"))
        if "apiVersion" in item
    ]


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
