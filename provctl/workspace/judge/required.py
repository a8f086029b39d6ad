"""The fields of a block that a service needs unless it has stated them for every target."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check.checker import Checked
from provctl.core.data import value_at
from provctl.workspace.services import BLOCKS, CUSTOM, each_service

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.workspace.platform import Platform


def with_required_fields(checked: Checked, platform: Platform, input: Input) -> Checked:
    """Adds a fault for each that is missing, unless it is only misspelt."""
    shape, faulty = platform.shape.at((*CUSTOM, "")), set(checked.faulty)
    conditions = [
        (block, name, condition.paths)
        for block in BLOCKS
        for name, field in s.declared(shape.child(block)).items()
        if (condition := field.shape.find(s.RequiredUnless))
    ]
    # With its `image` spelt rightly, a service would have the mode's deployment.
    excused = {(*path[:-1], "deployment") for path in faulty if path[-1:] == ("image",)}
    checked = checked._replace(
        diagnostics=[
            one
            for one in checked.diagnostics
            if not (one.code == "contract.missing-field" and one.steps in excused)
        ]
    )
    missing: list[FieldPath] = [
        (*path, block, name)
        for path, service in each_service(input.data)
        for block, name, excuses in conditions
        if isinstance(service.get(block), dict) and name not in service[block]
        if not any(
            value_at(service, steps) is not None or (*path, *steps) in faulty
            for steps in [*excuses, [block, name]]
        )
    ]
    if not missing:
        return checked
    from provctl.check.blame_messages import BlameTranslator

    translator = BlameTranslator(
        platform.checker.describer, input, platform.shape.at, "the workspace"
    )
    faults = [translator.missing(path).diagnostic for path in missing]
    return Checked(checked.tree, checked.diagnostics + faults, checked.faulty + missing)
