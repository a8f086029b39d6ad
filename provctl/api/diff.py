"""Works out what `diff` was asked to compare, and compares it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from provctl.api.diff_sides import FORMS, Side, SideReader, both_sides, is_one_place
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, has_errors, in_file_order
from provctl.core.spelling import did_you_mean
from provctl.exporters.renderer import Renderer
from provctl.files import find
from provctl.lang.watchdog import guarded
from provctl.review import immutable
from provctl.review.diff import Comparison, Label, compare
from provctl.review.rendered_diff import Applied, compare_objects
from provctl.review.weakening import mark_weakening, mark_weaker_than_mode
from provctl.workspace.judge.typed_numbers import config_as_typed

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.api.pipeline import Judged
    from provctl.workspace.judge.resolution import Resolution


class Compared(NamedTuple):
    """The changes from one side to the other, and the faults that a reviewer should see."""

    comparison: Comparison
    diagnostics: list[Diagnostic]


def diff(
    texts: Sequence[str], modes: Sequence[str], options: Options, *, rendered: bool
) -> Compared:
    reader = SideReader(options)
    first, second = both_sides(reader, texts, modes, _here)
    old, new = reader.judge(first), reader.judge(second)
    # A workspace may be new or deleted. Any other that is missing is a slip.
    if not ((old or new) and is_one_place(first, second)):
        for side in [side for side, result in ((first, old), (second, new)) if result is None]:
            _refuse_missing(side, reader.modes.names)
    return compare_sides(reader, (first, old), (second, new), rendered=rendered)


def compare_sides(
    reader: SideReader,
    first: tuple[Side, Judged | None],
    second: tuple[Side, Judged | None],
    *,
    rendered: bool,
) -> Compared:
    """Raises ProvctlError if a side could not be read whole."""
    old, new = [judged and judged.resolution for _, judged in (first, second)]
    diagnostics = _worth_showing(old, new)
    if not all(result.is_complete for result in (old, new) if result):
        raise ProvctlError(*diagnostics)
    with guarded(reader.options.timeout):
        changes = compare(old, new)
        if new and old:
            changes = mark_weakening(changes, old, new)
        elif new:
            changes = mark_weaker_than_mode(changes, reader.mode_alone(second[0], new), new)
        before, after = _applied(first[1]), _applied(second[1])
        refusals = []
        if old and new and new.file and not (old.faulty or new.faulty):
            refusals = immutable.refusals(before.objects, after.objects)
            warnings = [immutable.as_warning(one, new.stack) for one in refusals]
            diagnostics = in_file_order(diagnostics + new.masked(warnings))
        if rendered:
            changes = compare_objects(before, after, refusals, changes)
    return Compared(Comparison(_label(first[0], old), _label(second[0], new), changes), diagnostics)


def _applied(judged: Judged | None) -> Applied:
    if judged is None:
        return Applied(None, [])
    resolution, renderer = judged
    if not has_errors(resolution.diagnostics):
        config = config_as_typed(resolution)
        renderer = renderer if config is resolution.config else Renderer(config)
    return Applied(resolution, renderer.kubernetes.objects)


def _here() -> str:
    """The folder, since the file may have had another format in another revision."""
    found = find.workspace(None)
    if found is None:
        raise UsageError("there is no workspace here or above: name both sides", FORMS)
    return os.path.dirname(found) or "."


def _refuse_missing(side: Side, modes: list[str]) -> None:
    if side.revision:
        raise UsageError(f"{side.revision} has no workspace at `{side.path}`")
    if os.path.lexists(str(side)):
        find.workspace(side.path)  # its error names the workspaces further down
    hint = did_you_mean(str(side), modes) or FORMS
    raise UsageError(f"`{side}` is no workspace, mode or git revision", hint)


def _worth_showing(old: Resolution | None, new: Resolution | None) -> list[Diagnostic]:
    """Each error once, and the warnings that the change brings."""
    before, after = [
        {(one.code, one.steps, one.message): one for one in result.diagnostics} if result else {}
        for result in (old, new)
    ]
    brought = after.keys() - before.keys() if new and new.file else set()
    both = (before | after).items()
    return in_file_order(one for key, one in both if one.severity == "error" or key in brought)


def _label(side: Side, result: Resolution | None) -> Label:
    if result is None:
        return Label(str(side), None)
    return Label(str(side._replace(path=result.file.name)) if result.file else None, result.mode)
