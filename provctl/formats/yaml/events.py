"""YAML's parse events, from libyaml, and its syntax errors in our words."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import yaml

from provctl.core.diagnostics import Diagnostic, ProvctlError, Related
from provctl.core.source import Source, Span
from provctl.formats import faults
from provctl.formats.repairs import Rewrite

# PyYAML's event classes have no useful common type: every attribute is optional or untyped.
Event: TypeAlias = Any

_UNPRINTABLE = "[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]"
_QUOTE_IT = "if this is text, put it in quotes"
# Only a reference that is the whole value: where a longer one starts and ends is anyone's guess.
_QUOTE_WHOLE = Rewrite(
    "Put it in quotes", r"(?:(?<=[:,] )|(?<=\[))()\$\{[\w:/.-]+\}()(?= *[]},\n])", ('"', '"')
)
_ALIGN_IT = "check its indentation against the lines above"

# A pattern for the problem as libyaml words it, our message, and help.
_PROBLEMS = (
    (
        "mapping values are not",
        "unexpected `:`",
        "check the indentation; text with `: ` needs quotes",
    ),
    ("sequence entries are not", "a list cannot start here", "start the list on its own line"),
    ("could not find expected ':'", "expected `: ` after this key", None),
    ("expected key|expected <block end>", "this does not fit the block that it is in", _ALIGN_IT),
    ("expected '-' indicator", "expected a list item", _ALIGN_IT),
    (r"expected ',' or '\]'", "expected `,` or `]`", None),
    ("expected ',' or '}'", "expected `,` or `}`", None),
    ("node content", "expected a value", None),
    ("cannot start any token", "a value cannot start with this character", _QUOTE_IT),
    ("unexpected (end of stream|document)", "this quoted string is never closed", None),
    ("escape|hexadecimal", "unknown escape", "a backslash is written `\\\\`, or use single quotes"),
    ("<document start>", "there is more text after the end of the document", _ALIGN_IT),
    ("alphabetic or numeric", "`&` and `*` must be followed by an anchor's name", _QUOTE_IT),
    (
        "comment or|chomping|indentation indicator",
        "the text after `|` or `>` belongs on the next line",
        _QUOTE_IT,
    ),
)


def parse_events(source: Source) -> Iterator[Event]:
    """Events from the start of the stream to its end. Raises ProvctlError at a syntax error."""
    if bad := re.search(_UNPRINTABLE, source.text):
        message = f"YAML does not allow the control character U+{ord(bad[0]):04X}"
        help = "delete it, or write it as an escape in double quotes"
        raise ProvctlError(
            Diagnostic("input.syntax", message, Span(source, *bad.span()), help=help)
        )
    # libyaml would skip a second byte-order mark in silence.
    if source.text.startswith("\ufeff") and (fault := faults.typographic_fault(source, 0)):
        raise ProvctlError(fault)
    parser = yaml.CBaseLoader(source.text)
    try:
        yield from iter(parser.get_event, None)
    except yaml.MarkedYAMLError as error:
        raise ProvctlError(_syntax_fault(source, error)) from None
    except UnicodeDecodeError:
        # libyaml lets a tag's `%` escapes spell bytes that are no text.
        escape = re.search(r"![^\s%]*+%|^%TAG", source.text, re.MULTILINE)
        span = faults.character_at(source, escape.start() if escape else 0)
        raise ProvctlError(
            Diagnostic("input.syntax", "malformed tag", span, help=_QUOTE_IT)
        ) from None


def span_of(source: Source, event: Event) -> Span:
    """Where an event's node is written, without its anchor and the blank lines after it."""
    start, end = event.start_mark.index, event.end_mark.index
    written = source.text[start:end].rstrip(" \t\r\n")
    end = start + len(written)
    if anchor := written.startswith("&") and re.match(r"&[\w-]+\s*", written):
        start += anchor.end()
    return Span(source, start, end)


def refuse_cut_anchor(source: Source, event: Event) -> None:
    """libyaml ends the name in `&image:tag` at the colon, and takes `:tag` for the value."""
    start = source.text.find(f"&{event.anchor}", event.start_mark.index)
    written = re.compile(r"&[^\s,\[\]{}]*").match(source.text, start)
    if written and written[0][1:] != event.anchor:
        message = "YAML readers disagree on where this anchor's name ends"
        help = f"rename it with only letters, digits, `-` and `_`; {_QUOTE_IT}"
        raise ProvctlError(
            Diagnostic("input.syntax", message, Span(source, *written.span()), help=help)
        )


def refuse_glued_question_mark(source: Source, key: Event) -> None:
    """libyaml takes `[?page]` for `[{page: null}]`, and YAML 1.2 for a string."""
    start = key.start_mark.index - 1
    if source.text[start : start + 1] == "?" and source.text[start + 1 : start + 2].strip():
        message = "YAML readers disagree on text that starts with `?` inside `[...]` or `{...}`"
        span = Span(source, start, max(key.end_mark.index, start + 1))
        raise ProvctlError(Diagnostic("input.syntax", message, span, help="put it in quotes"))


def _syntax_fault(source: Source, error: yaml.MarkedYAMLError) -> Diagnostic:
    problem = error.problem or ""
    offset = error.problem_mark.index if error.problem_mark else 0
    opening = error.context_mark.index if error.context_mark else offset
    if "nesting depth" in problem:
        # Newer versions of libyaml have a limit of their own, and look ahead.
        return faults.too_deep(faults.character_at(source, offset))
    # The parser's own words are not passed on: they may quote the text, which may be a secret.
    message, help = next(
        ((message, help) for pattern, message, help in _PROBLEMS if re.search(pattern, problem)),
        ("this is not valid YAML", _QUOTE_IT),
    )
    if message.endswith(("this key", "never closed")):
        offset = opening
    span = faults.character_at(source, offset)
    in_flow = "flow" in (error.context or "")
    if cause := _likely_cause(span, in_flow=in_flow):
        return cause
    related: tuple[Related, ...] = ()
    bracket = faults.character_at(source, opening)
    if in_flow and bracket.text in ("[", "{") and bracket.line != span.line:
        related = (Related(f"the `{bracket.text}` opens here", bracket),)
    return Diagnostic("input.syntax", message, span, help=help, related=related)


def _likely_cause(span: Span, *, in_flow: bool) -> Diagnostic | None:
    """A well-known slip near the place where the parser gave up."""
    source, text = span.source, span.source.text
    line_start, line_end = source.line_bounds(span.line)
    if span.text == "\t" and not text[line_start : span.start].strip(" \t-"):
        message = "a tab is used as indentation"
        return Diagnostic("input.syntax", message, span, help="YAML is indented with spaces")
    if span.text == "`":
        return faults.typographic_fault(source, span.start)
    if in_flow and span.start > 0 and text.startswith("${secret:", span.start - 1):
        close = text.find("}", span.start, line_end)
        reference = Span(source, span.start - 1, close + 1 if close > 0 else span.end)
        message = "a secret reference inside `{...}` or `[...]` needs quotes"
        help = 'quote it: "${secret:...}"'
        return Diagnostic("input.syntax", message, reference, help=help, repairs=(_QUOTE_WHOLE,))
    # A no-break space after a colon makes its line plain text, so the parser fails a line later.
    start = source.line_bounds(max(span.line - 1, 1))[0]
    spaces, quotes = faults.NO_BREAK_SPACES, faults.CURLY_QUOTES
    slip = re.compile(rf"(?m)^[ -]*+(?:[\w.-]++: *+)?([{spaces}])").search(
        text, start, line_end
    ) or re.compile(rf"(?:^|[-:,[{{]) *+([{quotes}])", re.MULTILINE).search(
        text, line_start, span.end
    )
    return faults.typographic_fault(source, slip.start(1)) if slip else None
