"""What Nickel layers leave to be judged once all layers are in place."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from provctl.check.inputs import heading
from provctl.core.data import FAULTY, format_path, value_at
from provctl.core.diagnostics import Diagnostic, Related
from provctl.workspace.layer.stack import ADDITIVE, View, assignment

if TYPE_CHECKING:
    from provctl.check.checker import Checker
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.layer.value import Annotation, Layer


def failures(stack: Stack) -> list[Diagnostic]:
    """The fields that could not be evaluated, but for those that a later layer replaces."""
    return [
        failure
        for index, layer in enumerate(stack.layers)
        for failure in layer.failures
        if not _is_replaced(stack.layers[index + 1 :], failure.steps)
    ]


def _is_replaced(later: Sequence[Layer], path: FieldPath) -> bool:
    attempts = [assignment(layer, path) for layer in later] if path else []
    is_added_to = path[:1] in [(key,) for key in ADDITIVE]
    return not is_added_to and any(one and not isinstance(one.value, dict) for one in attempts)


def unmet_demands(stack: Stack, tree: Tree, checker: Checker) -> list[Diagnostic]:
    """Hold the checked result to the contracts that the layers put on their own fields."""
    result = View(stack, tree)
    return [
        diagnostic
        for index, layer in enumerate(stack.layers)
        for demand in layer.demands
        if demand.path
        for diagnostic in _judge(result, stack.layers[index:], demand, checker)
    ]


def _judge(
    result: View, layers: Sequence[Layer], demand: Annotation, checker: Checker
) -> list[Diagnostic]:
    """`layers` starts with the one that makes the demand."""
    path = demand.path
    value, parent = value_at(result.data, path), value_at(result.data, path[:-1])
    if value is None:
        is_missing = demand.required and isinstance(parent, dict) and path[-1] not in parent
        return [_missing(result.stack, layers[0], path)] if is_missing else []
    is_overridden = any(assignment(layer, path) for layer in layers[1:])
    if value is FAULTY or not demand.contracts or (demand.met and not is_overridden):
        return []
    shape = checker.describer.sequence(demand.contracts)
    # A closed record contract knows nothing of the fields that defaults and lower layers add.
    return [
        found
        for found in checker.check(result, path, shape).diagnostics
        if found.code != "contract.unknown-field"
        or any(assignment(layer, found.steps) for layer in layers)
    ]


def _missing(stack: Stack, layer: Layer, path: FieldPath) -> Diagnostic:
    place, declared = stack.locate(path[:-1]), layer.locate(path)
    return Diagnostic(
        "contract.missing-field",
        f"{format_path(path[:-1]) or 'the workspace'} lacks the required field `{path[-1]}`",
        heading(place),
        path,
        f"set `{format_path(path)}`",
        related=(Related("it is declared here", declared.key or declared.value),),
    )
