"""Compares every workspace under a folder with its counterpart on the other side."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from provctl.api.diff import Compared, compare_sides
from provctl.api.diff_sides import Side, SideReader, both_sides, is_one_place
from provctl.api.parallel import Progress, for_each_workspace
from provctl.core.diagnostics import ProvctlError, UsageError, in_file_order

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.core.diagnostics import Diagnostic
    from provctl.review.diff import Comparison


class AllCompared(NamedTuple):
    """The workspaces that change, and the folders of those that could not be read."""

    comparisons: list[Comparison]
    unread: list[str]
    diagnostics: list[Diagnostic]


def diff_all(
    texts: Sequence[str],
    modes: Sequence[str],
    options: Options,
    *,
    rendered: bool,
    jobs: int | None,
    progress: Progress,
) -> AllCompared:
    """A workspace that cannot be read does not hide the others."""
    reader, diagnostics = SideReader(options), list["Diagnostic"]()
    sides = both_sides(reader, texts, modes, lambda: ".", are_folders=True)
    old, new = _found(reader, sides, diagnostics)
    folders = sorted(old.folders | new.folders)
    results = for_each_workspace(
        partial(_Comparer, options, old, new, rendered), folders, jobs, progress
    )
    comparisons, unread = [], []
    for folder, result in zip(folders, results, strict=True):
        is_changed = isinstance(result, ProvctlError) or bool(result.comparison.changes)
        # What a rule says of a workspace that stays as it was is for `validate` to report.
        diagnostics += [
            one for one in result.diagnostics if is_changed or not one.code.startswith("rule.")
        ]
        if isinstance(result, ProvctlError):
            unread.append(str(sides[1].below(folder)))
        elif is_changed:
            comparisons.append(result.comparison)
    return AllCompared(comparisons, unread, in_file_order(diagnostics))


class _Found(NamedTuple):
    """A side, and the folders below it that hold a workspace and are not ignored."""

    side: Side
    folders: set[str]


def _found(
    reader: SideReader, sides: tuple[Side, Side], warnings: list[Diagnostic]
) -> list[_Found]:
    """A side may be empty only if the other is the same folder at another time."""
    if any(os.path.isfile(side.path or "") for side in sides):
        raise UsageError("--all compares folders", "as in `provctl diff main envs --all`")
    found = [_Found(side, {*reader.folders_below(side, warnings)}) for side in sides]
    empty = [side for side, folders in found if not folders]
    if len(empty) == 2 or (empty and not is_one_place(*sides)):
        side = empty[0]
        if side.revision or os.path.lexists(str(side)):
            hint = "name a folder of workspaces, or a revision as REV:PATH"
            raise UsageError(f"there is no workspace under `{side}`", hint)
        hint = "a shallow clone may have to fetch a branch first"
        raise UsageError(f"`{side}` is no folder or git revision", hint)
    return found


class _Comparer:
    def __init__(self, options: Options, old: _Found, new: _Found, rendered: bool) -> None:
        self._reader = SideReader(options)
        self._sides = old, new
        self._rendered = rendered

    def __call__(self, folder: str) -> Compared:
        sides = [(side.below(folder), folder in folders) for side, folders in self._sides]
        first, second = [(side, self._reader.judge(side) if has else None) for side, has in sides]
        return compare_sides(self._reader, first, second, rendered=self._rendered)
