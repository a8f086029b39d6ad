"""Tells the faults that a fix would make from those that it would only bring to light."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from provctl.check.shapes import declared
from provctl.workspace.platform import shared_platform
from provctl.workspace.read.extends import MODE_KEYS

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.core.fixes import Fix

# Until one of these is mended, the rest of a file is not even read.
_UNREADABLE = ("input.syntax", "import.", "type.")


def made_faults(
    before: list[Diagnostic],
    after: list[Diagnostic],
    mended: list[tuple[Diagnostic, Fix]],
    *,
    is_shared: bool,
) -> list[Diagnostic]:
    """The errors of one input that are new. In a file that several share, all new ones count."""
    if any(fault.code.startswith(_UNREADABLE) for fault, _ in mended):
        places = {(fault.file, fault.line, fault.column) for fault, _ in mended}
        return [fault for fault in after if _is_no_better(fault, places) and fault not in before]
    known = Counter(map(_identity, before))
    new = []
    for fault in after:
        known[_identity(fault)] -= 1
        if fault.severity == "error" and known[_identity(fault)] < 0:
            new.append(fault)
    if is_shared or not new:
        return new
    hidden = {_unchecked_part(fault, fix) for fault, fix in mended}
    return [fault for fault in new if not _was_hidden(fault, hidden, mended)]


def _is_no_better(
    fault: Diagnostic, places: set[tuple[str | None, int | None, int | None]]
) -> bool:
    """Whether a word that was made readable turns out to be wrong, as a cycle or `"maybe"` is."""
    is_there = (fault.file, fault.line, fault.column) in places and fault.severity == "error"
    return is_there and not any(fix.safe for fix in fault.fixes)


def _identity(fault: Diagnostic) -> tuple[object, ...]:
    """What stays the same about a fault when another is mended. No fix adds or removes a line."""
    is_in_text = fault.code.startswith("input.")
    return fault.code, fault.line if is_in_text else fault.steps


def _unchecked_part(fault: Diagnostic, fix: Fix) -> FieldPath | None:
    """The path below which a fault kept the data from being checked."""
    steps = fault.steps
    if fault.code == "contract.unknown-field":
        steps = (*steps[:-1], fix.edits[0].text.strip('"'))
    if steps[:1] and steps[0] in (*MODE_KEYS, *declared(shared_platform().directives)):
        return ()
    if fault.code == "contract.unknown-field":
        return steps
    # A tag, such as a `kind`, decides how all that is beside it is read.
    return steps[:-1] if fault.code in ("contract.enum", "contract.missing-field") else None


def _was_hidden(
    fault: Diagnostic, hidden: set[FieldPath | None], mended: list[tuple[Diagnostic, Fix]]
) -> bool:
    holders = [fault.steps[:length] for length in range(len(fault.steps))] or [()]
    if fault.code == "input.duplicate-key" or hidden.isdisjoint(holders):
        return False
    # Through an alias, a mended value may also stand where it is wrong.
    return not any(
        (one.file, one.line) == (fault.file, fault.line) and one.code != "contract.unknown-field"
        for one, _ in mended
    )
