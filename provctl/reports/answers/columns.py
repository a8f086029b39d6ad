"""What the answers of `explain`, `diff` and `modes` have in common."""

import json
from collections.abc import Sequence

from provctl.reports.terminal import visible, width

# One long cell should not push a whole column aside.
_WIDEST_COLUMN = 56


def inline(value: object) -> str:
    """A value on one line, as JSON, so that `"3"` and `3` look different."""
    return visible(json.dumps(value, ensure_ascii=False))


def as_json(report: object) -> str:
    return json.dumps(report, indent=2) + "\n"


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of equally many cells, as aligned lines."""
    widths = [
        max((width(cell) for cell in column if width(cell) <= _WIDEST_COLUMN), default=0)
        for column in zip(*rows, strict=True)
    ]
    return [
        "  ".join(
            cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
