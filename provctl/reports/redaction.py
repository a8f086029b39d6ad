"""What a report must hold back: secrets in excerpts and messages, and even their length."""

from provctl.core.diagnostics import Diagnostic
from provctl.core.source import Source, Span
from provctl.masking import MaskedSource, scrub

# A fault that covers a whole record is not about the secrets in it.
_MOST_SECRETS = 4


class Secrecy:
    """Searches each source of one report once."""

    def __init__(self) -> None:
        self._masked: dict[Source, MaskedSource] = {}

    def masked(self, source: Source) -> MaskedSource:
        if source not in self._masked:
            self._masked[source] = MaskedSource(source)
        return self._masked[source]

    def scrubbed(self, diagnostic: Diagnostic) -> Diagnostic:
        """Mask in the messages what the excerpts mask, whoever wrote those messages."""
        spans = [span for _, span in diagnostic.related]
        if diagnostic.span:
            spans.append(diagnostic.span)
        secrets = [
            source.text[first:last].strip("\"'")
            for source, start, end in spans
            for first, last in self.masked(source).hidden(start, end)[:_MOST_SECRETS]
        ]
        return scrub([diagnostic], secrets)[0]

    def end_of(self, span: Span) -> tuple[int, int] | None:
        """The line and column just past a span, unless they would tell a secret's length."""
        source, start, end = span
        return None if self.masked(source).hidden(start, end) else source.position(end)
