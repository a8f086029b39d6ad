"""Works out what `diff` was asked to compare, and compares it."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from provctl.api.diff_sides import Side, read_side, resolve_side
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, in_file_order
from provctl.core.spelling import did_you_mean
from provctl.files import find
from provctl.lang.watchdog import guarded
from provctl.review.diff import Comparison, Label, compare, mark_weakening
from provctl.workspace.resolver import Resolver

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.workspace.judge.resolution import Resolution

_FORMS = "a side is a workspace's path, a mode's name, or REV:PATH from git"


def diff(
    texts: Sequence[str], modes: Sequence[str], options: Options
) -> tuple[Comparison, list[Diagnostic]]:
    """The changes from the first side to the second, and the faults that a reviewer should see."""
    if len(texts) > 2 or len(modes) > 2:
        raise UsageError("a diff has two sides, and at most one --mode for each")
    with guarded(options.timeout):
        resolver = Resolver(options.validating_session(), options.settings)
    given = [read_side(text, resolver.platform) for text in texts]
    first, second = _both_sides(given, [resolver.mode(mode) for mode in modes])
    old, new = resolve_side(first, options, resolver), resolve_side(second, options, resolver)
    # A workspace may be new or deleted. Any other that is missing is a slip.
    if not ((old or new) and _is_one_workspace(first, second)):
        for side in [side for side, result in ((first, old), (second, new)) if result is None]:
            _refuse_missing(side, resolver.platform.modes.names)
    diagnostics = _worth_showing(old, new)
    if not all(result.is_complete for result in (old, new) if result):
        raise ProvctlError(*diagnostics)
    with guarded(options.timeout):
        changes = compare(old, new)
        if new:
            changes = mark_weakening(changes, old or resolver.resolve(None, new.mode), new)
    return Comparison(_label(first, old), _label(second, new), changes), diagnostics


def _both_sides(sides: list[Side], modes: list[str]) -> tuple[Side, Side]:
    """Fill in what was left out: the workspace here, the last commit, or the other mode."""
    if len(sides) == 1 and sides[0].is_mode_alone:
        raise UsageError(f"name something to compare {sides[0]} with", _FORMS)
    sides = sides or [Side(_here())]
    if len(sides) == 1:
        (only,) = sides
        if only.revision:
            sides = [only, Side(only.path)]
        elif modes:
            return only._replace(mode=modes[0] if modes[1:] else None), only._replace(
                mode=modes[-1]
            )
        else:
            sides = [only._replace(revision="HEAD"), only]
    if len(modes) == 1 and all(side.is_mode_alone for side in sides):
        raise UsageError("--mode applies to workspaces, and both sides are modes")
    first, second = [_with_path(side, sides) for side in sides]
    return _in_mode(first, modes[:1], len(modes) == 2), _in_mode(
        second, modes[-1:], len(modes) == 2
    )


def _with_path(side: Side, sides: list[Side]) -> Side:
    if side.path or side.mode:
        return side
    return side._replace(path=next((one.path for one in sides if one.path), None) or _here())


def _in_mode(side: Side, modes: list[str], is_own: bool) -> Side:
    if side.mode and is_own and modes != [side.mode]:
        raise UsageError(f"the side `{side}` is a mode, so it cannot have --mode {modes[0]}")
    return side._replace(mode=modes[0]) if modes and not side.mode else side


def _here() -> str:
    """The folder, since the file may have had another format in another revision."""
    found = find.workspace(None)
    if found is None:
        raise UsageError("there is no workspace here or above: name both sides", _FORMS)
    return os.path.dirname(found) or "."


def _is_one_workspace(first: Side, second: Side) -> bool:
    paths = [os.path.abspath(side.path) for side in (first, second) if side.path]
    return len(paths) == 2 and paths[0] == paths[1]


def _refuse_missing(side: Side, modes: list[str]) -> None:
    if side.revision:
        raise UsageError(f"{side.revision} has no workspace at `{side.path}`")
    if os.path.lexists(str(side)):
        find.workspace(side.path)  # its error names the workspaces further down
    hint = did_you_mean(str(side), modes) or _FORMS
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
