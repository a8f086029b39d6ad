"""The lines of source that a span covers, masked, shortened, and measured for underlining."""

from typing import TYPE_CHECKING, NamedTuple

from provctl.core.source import Span
from provctl.reports.terminal import visible, width

if TYPE_CHECKING:
    from provctl.masking import MaskedSource

_MOST_LINES = 3
_LONGEST_LINE = 160
# What is kept of a longer line: the span's start, and this much on either side.
_LONGEST_SPAN = 60
_CONTEXT = 40
_ELLIPSIS = "..."


class Line(NamedTuple):
    """A line as it is shown. The underline is `length` columns long, after `indent` columns."""

    number: int
    text: str
    indent: int
    length: int


def excerpt(span: Span, masked: "MaskedSource") -> list[Line]:
    """All the lines of a short span, or the first and last of a long one.

    An empty span at the very start stands for the file as a whole, and no line is to blame.
    """
    source = span.source
    if span.end == 0 or not source.text:
        return []
    first = span.line
    last = source.position(max(span.start, span.end - 1))[0]
    numbers = range(first, last + 1) if last - first < _MOST_LINES else (first, last)
    lines = [_line(span, number, masked) for number in numbers]
    return lines[:1] + [line for line in lines[1:] if line.text]


def _line(span: Span, number: int, masked: "MaskedSource") -> Line:
    line_start, line_end = span.source.line_bounds(number)
    start, end = masked.widen(span.start, span.end)
    start = min(max(start, line_start), line_end)
    end = min(max(end, start), line_end)
    left, right = line_start, line_end
    if line_end - line_start > _LONGEST_LINE:
        right = min(end, start + _LONGEST_SPAN) + _CONTEXT
        left, right = masked.widen(max(start - _CONTEXT, line_start), min(right, line_end))
        left, right = max(left, line_start), min(right, line_end)
        end = min(end, right)

    before = _ELLIPSIS * (left > line_start) + visible(masked.show(left, start))
    inside = visible(masked.show(start, end))
    after = visible(masked.show(end, right)) + _ELLIPSIS * (right < line_end)
    if start == line_start and inside.strip():
        # Indentation is no part of what went wrong, unless it is all there is.
        before, inside = inside[: -len(inside.lstrip())], inside.lstrip()
    return Line(number, (before + inside + after).rstrip(), width(before), max(width(inside), 1))
