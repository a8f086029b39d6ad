"""Changes to a file's text that mend a fault."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from provctl.core.source import Span


class Edit(NamedTuple):
    """Puts `text` in place of a stretch of one line. The end is just past that stretch."""

    span: Span
    text: str

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column

    @property
    def end_line(self) -> int:
        return self.span.source.position(self.span.end)[0]

    @property
    def end_column(self) -> int:
        return self.span.source.position(self.span.end)[1]


class Fix(NamedTuple):
    """One way to mend a fault. It is `safe` if no other reading is plausible."""

    title: str
    safe: bool
    edits: tuple[Edit, ...]


class Repair(Protocol):
    """What would mend a fault. It is known with the message, and so often before the place is."""

    def fix_at(self, span: Span) -> Fix | None:
        """None if the text there is not what it mends, as when code computes the value."""


def applied(text: str, fixes: Iterable[Fix]) -> tuple[str, int]:
    """The text with those fixes that keep clear of each other, and how many those are."""
    pieces, position, count = [], 0, 0
    for fix in sorted(fixes, key=lambda fix: fix.edits[0].span.start):
        if count and fix.edits[0].span.start <= position:
            continue
        count += 1
        for span, new in fix.edits:
            pieces += [text[position : span.start], new]
            position = span.end
    return "".join(pieces) + text[position:], count
