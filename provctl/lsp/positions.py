"""Offsets to the protocol's positions and back, in the units that the client counts in.

pygls has this too, but also ends a line at a form feed or at U+2028, which no client does.
"""

import re
from bisect import bisect_right

from lsprotocol import types as lsp

_CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
MARK = "\ufeff"


class Positions:
    """`has_mark` says that the client's text starts with a byte-order mark, which `text` lacks."""

    def __init__(self, text: str, encoding: str, *, has_mark: bool = False) -> None:
        self._text = text
        self._codec, self._unit = _CODECS[encoding]
        self._mark = self._units(MARK) * has_mark
        ends = [found.span() for found in re.finditer("\r\n?|\n", text)]
        self._starts = [0, *(after for _, after in ends)]
        self._ends = [*(before for before, _ in ends), len(text)]
        self._is_ascii = text.isascii()

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self._position(start), self._position(end))

    def offset(self, position: lsp.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(self._starts):
            return len(self._text)
        start = self._starts[position.line]
        units = max(position.character - self._mark * (position.line == 0), 0)
        line = self._text[start : self._ends[position.line]]
        counts = range(1, len(line) + 1)
        return start + bisect_right(counts, units, key=lambda count: self._units(line[:count]))

    def _position(self, offset: int) -> lsp.Position:
        line = bisect_right(self._starts, offset) - 1
        start = self._starts[line]
        units = offset - start if self._is_ascii else self._units(self._text[start:offset])
        return lsp.Position(line, units + self._mark * (line == 0))

    def _units(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit
