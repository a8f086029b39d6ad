"""Compares every workspace under a folder with its counterpart on the other side."""

from __future__ import annotations

import os
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from provctl.api.diff import Compared, compare_sides
from provctl.api.diff_sides import Side, SideReader, both_sides
from provctl.api.parallel import Progress, for_each_workspace
from provctl.core.diagnostics import ProvctlError, UsageError, in_file_order

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.core.diagnostics import Diagnostic
    from provctl.review.diff import Comparison


def diff_all(
    texts: Sequence[str],
    modes: Sequence[str],
    options: Options,
    *,
    rendered: bool,
    jobs: int | None,
    progress: Progress,
) -> tuple[list[Comparison], list[Diagnostic]]:
    """The workspaces that change. One that cannot be read does not hide the others."""
    reader = SideReader(options)
    sides = both_sides(reader, texts, modes, lambda: ".")
    if any(side.is_mode_alone or os.path.isfile(side.path or "") for side in sides):
        raise UsageError("--all compares folders", "as in `provctl diff main envs --all`")
    diagnostics: list[Diagnostic] = []
    folders = sorted({one for side in sides for one in reader.folders_below(side, diagnostics)})
    if not folders:
        raise UsageError(f"there is no workspace under {sides[0]} or {sides[1]}")
    start = partial(_Comparer, options, sides, rendered)
    comparisons = []
    for result in for_each_workspace(start, folders, jobs, progress):
        is_changed = isinstance(result, ProvctlError) or bool(result.comparison.changes)
        # What a rule says of a workspace that stays as it was is for `validate` to report.
        diagnostics += [
            one for one in result.diagnostics if is_changed or not one.code.startswith("rule.")
        ]
        if is_changed and isinstance(result, Compared):
            comparisons.append(result.comparison)
    return comparisons, in_file_order(diagnostics)


class _Comparer:
    def __init__(self, options: Options, sides: tuple[Side, Side], rendered: bool) -> None:
        self._reader = SideReader(options)
        self._sides = sides
        self._rendered = rendered

    def __call__(self, folder: str) -> Compared:
        sides = [side.below(folder) for side in self._sides]
        first, second = [(side, self._reader.judge(side)) for side in sides]
        return compare_sides(self._reader, first, second, rendered=self._rendered)
