"""A source's text with its secrets masked, for excerpts."""

from bisect import bisect_right

from provctl.core.source import Source
from provctl.masking.definition import mask_stretches, merged
from provctl.masking.messages import copies_of
from provctl.masking.stated_patterns import Stretch


class MaskedSource:
    """Hides what looks like a secret in the text, what `Source.secrets` marks, and copies."""

    def __init__(self, source: Source) -> None:
        from provctl.masking.source_scan import find_secrets

        self._text = source.text
        found = [] if source.shipped else find_secrets(source)
        self._hidden = merged([*found, *source.secrets])
        if self._hidden:
            self._hidden = merged([*self._hidden, *copies_of(self.secrets())(source.text)])
        self._ends = [end for _, end in self._hidden]

    def secrets(self) -> list[str]:
        """The text of each secret, without its quotes."""
        return [self._text[start:end].strip().strip("\"'") for start, end in self._hidden]

    def show(self, start: int, end: int) -> str:
        """The masked form of a stretch of one line."""
        text = self._text[start:end]
        stretches = []
        for first, last in self.hidden(start, end):
            covered = text[max(first - start, 0) : last - start]
            # The further lines of a secret keep their indentation.
            indent = len(covered) - len(covered.lstrip()) if first < start else 0
            if indent < len(covered):
                stretches.append((max(first - start, 0) + indent, last - start))
        return mask_stretches(text, stretches)

    def hidden(self, start: int, end: int) -> list[Stretch]:
        """The secrets that a stretch overlaps, or that an empty one is inside."""
        first = last = bisect_right(self._ends, start)
        while last < len(self._hidden) and self._hidden[last][0] < end:
            last += 1
        return self._hidden[first:last]

    def widen(self, start: int, end: int) -> Stretch:
        """Grow a stretch to take in the whole of any secret that it overlaps."""
        hidden = self.hidden(start, end)
        return (min(start, hidden[0][0]), max(end, hidden[-1][1])) if hidden else (start, end)
