"""Source text and positions in it. Spans hold offsets; lines are counted only for display."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple


class Source:
    """One input's decoded text, without a byte-order mark and with `\\n` line ends."""

    __slots__ = ("_line_starts", "name", "secrets", "shipped", "text")

    def __init__(self, name: str, text: str, *, shipped: bool = False) -> None:
        self.name = name
        self.text = text
        # provctl's own files are never a diagnostic's main place when the user has one.
        self.shipped = shipped
        # The (start, end) offsets of secrets that the text alone does not give away.
        self.secrets: set[tuple[int, int]] = set()
        self._line_starts: list[int] = []

    def __repr__(self) -> str:
        return f"<Source {self.name}>"

    def position(self, offset: int) -> tuple[int, int]:
        """The 1-based line and column of an offset. Columns count code points."""
        starts = self._starts()
        line = bisect_right(starts, offset, hi=len(starts) - 1)
        return line, offset - starts[line - 1] + 1

    def line_bounds(self, line: int) -> tuple[int, int]:
        """The offsets of a 1-based line's first character and of its end."""
        starts = self._starts()
        return starts[line - 1], starts[line] - 1

    def _starts(self) -> list[int]:
        if not self._line_starts:
            lengths = (len(line) + 1 for line in self.text.split("\n"))
            self._line_starts = list(accumulate(lengths, initial=0))
        return self._line_starts


class Span(NamedTuple):
    """A stretch of a source, from `start` up to but not including `end`."""

    source: Source
    start: int
    end: int

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int:
        return self.source.position(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.position(self.start)[1]

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"
