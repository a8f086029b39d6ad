"""What a report must hold back: secrets in excerpts and messages, and even their length."""

from provctl.core.data import format_path
from provctl.core.diagnostics import Diagnostic
from provctl.core.fixes import Fix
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
        # A syntax error may quote only the token at which it stopped.
        secrets += [span.text for span in spans if self._is_inside_a_secret(span)]
        return scrub([self._with_masked_key(diagnostic)], secrets)[0]

    def _with_masked_key(self, diagnostic: Diagnostic) -> Diagnostic:
        """A slip such as `{PASSWORD=abc}` makes a secret part of a key, and so of the path."""
        key = diagnostic.steps[-1] if diagnostic.steps else None
        if diagnostic.span is None or not isinstance(key, str) or not key:
            return diagnostic
        source, start, _ = diagnostic.span
        found = source.text.find(key, max(start - len(key) - 1, 0), start + len(key) + 1)
        if found < 0 or not self.masked(source).hidden(found, found + len(key)):
            return diagnostic
        shown = self.masked(source).show(found, found + len(key))
        message = diagnostic.message.replace(f"`{key}`", f"`{shown}`").replace(
            format_path(diagnostic.steps), format_path((*diagnostic.steps[:-1], shown))
        )
        return diagnostic.replace(message=message, steps=(*diagnostic.steps[:-1], shown))

    def _is_inside_a_secret(self, span: Span) -> bool:
        source, start, end = span
        hidden = self.masked(source).hidden(start, end)
        return end - start > 1 and any(first <= start and end <= last for first, last in hidden)

    def fixes_of(self, diagnostic: Diagnostic) -> list[Fix]:
        """Those that keep clear of secrets, whose length or spelling an edit would tell."""
        return [
            fix
            for fix in diagnostic.fixes
            if not any(self._touches_a_secret(edit.span) for edit in fix.edits)
        ]

    def _touches_a_secret(self, span: Span) -> bool:
        source, start, end = span
        return bool(self.masked(source).hidden(start - 1, end + 1))

    def end_of(self, span: Span) -> tuple[int, int] | None:
        """The line and column just past a span, unless they would tell a secret's length."""
        source, start, end = span
        return None if self.masked(source).hidden(start, end) else source.position(end)
