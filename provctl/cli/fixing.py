"""What `validate --fix` and `--diff` do with the changes."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from provctl.cli import console

if TYPE_CHECKING:
    from provctl.api.fix import Fixed


def write(fixed: Fixed, *, quiet: bool) -> None:
    for change in fixed.changes:
        change.write()
    if not quiet:
        _tell(fixed, "fixed")


def show(fixed: Fixed, *, quiet: bool) -> None:
    from provctl.reports.patch import unified_diff

    for change in fixed.changes:
        text = unified_diff(change)
        is_terminal = console.is_terminal(sys.stdout)
        console.result(console.harmless(text.replace("\r\n", "\n")) if is_terminal else text)
    if not quiet:
        _tell(fixed, "--fix would mend")


def _tell(fixed: Fixed, verb: str) -> None:
    from provctl.reports.text import fix_summary

    if fixed.changes:
        console.remark(f"{verb} {fix_summary(fixed.fixes, len(fixed.changes))}\n")
    for note in fixed.notes:
        console.note(note)
    console.remark("\n" * bool(fixed.diagnostics and (fixed.changes or fixed.notes)))
