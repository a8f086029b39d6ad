"""The faults that the three formats have in common. No message quotes a value."""

import math
import re
from fractions import Fraction

from provctl.core import limits
from provctl.core.data import FAULTY, Data, FieldPath
from provctl.core.diagnostics import Diagnostic, ProvctlError, Related
from provctl.core.source import Source, Span
from provctl.formats.document import Document
from provctl.formats.repairs import Rewrite

CURLY_QUOTES = "\u2018\u2019\u201c\u201d\u201e"
NO_BREAK_SPACES = "\u00a0\u2007\u202f"
_INVISIBLE = "\u200b\u2060\ufeff"
_LONGEST_KEY_SHOWN = 60

_CURLY_STRING = rf"""([{CURLY_QUOTES}])[^{CURLY_QUOTES}"\\\n]*([{CURLY_QUOTES}"'])"""
DELETE = (Rewrite("Delete it", "(.)", ("",)),)

CURLY_QUOTE = Diagnostic(
    "input.syntax",
    "curly quotes do not make a string",
    help='use straight quotes: "..."',
    repairs=(Rewrite("Use straight quotes", _CURLY_STRING, ('"', '"')),),
)
NO_BREAK_SPACE = Diagnostic(
    "input.syntax",
    "a no-break space stands where a space belongs",
    help="type an ordinary space",
    repairs=(Rewrite("Use an ordinary space", "(.)", (" ",)),),
)
NOT_FINITE = Diagnostic(
    "input.not-finite",
    "infinity and NaN are not supported",
    help="write a finite number, or quote it if it is text",
)
TOO_LARGE = Diagnostic(
    "limit.number",
    f"this number has more than {limits.NUMBER_DIGITS:,} digits",
    help="quote it if it is text",
)
HALF_CHARACTER = Diagnostic(
    "input.encoding",
    "this string has an escape for half of a surrogate pair, which is no character",
    help="write the character itself",
)


def digit_count(number: int) -> int:
    """How many decimal digits a number has, to within one."""
    return int(number.bit_length() * math.log10(2))


def has_surrogate(text: str) -> bool:
    return not text.isascii() and re.search("[\ud800-\udfff]", text) is not None


def character_at(source: Source, offset: int) -> Span:
    """One character; at the end of the file, the place just after the last thing written."""
    if offset < len(source.text):
        return Span(source, offset, offset + 1)
    end = len(source.text.rstrip())
    return Span(source, end, end)


def duplicate_key(steps: FieldPath, first: Span, again: Span) -> Diagnostic:
    key = str(steps[-1])
    shown = key if len(key) <= _LONGEST_KEY_SHOWN else key[:_LONGEST_KEY_SHOWN] + "..."
    help = "list them together: `<<: [*a, *b]`" if key == "<<" else "keep only one of them"
    related = (Related("first given here", first),)
    return Diagnostic(
        "input.duplicate-key", f"`{shown}` is given twice", again, steps, help, related
    )


def too_deep(span: Span | None) -> Diagnostic:
    message = f"the data is nested more than {limits.NESTING} levels deep"
    return Diagnostic("limit.nesting", message, span)


def typographic_fault(source: Source, offset: int) -> Diagnostic | None:
    """The fault, if something that copying and pasting leaves behind is at `offset`."""
    character = source.text[offset : offset + 1]
    if not character:
        return None
    span = character_at(source, offset)
    if character in CURLY_QUOTES:
        return CURLY_QUOTE.replace(span=span)
    if character in NO_BREAK_SPACES:
        return NO_BREAK_SPACE.replace(span=span)
    if source.text.startswith("```", offset):
        message = "a Markdown code fence is here"
        return Diagnostic("input.syntax", message, span._replace(end=offset + 3), help="delete it")
    if character == "\r":
        message = "a carriage return alone does not end a line"
        return Diagnostic("input.syntax", message, span, help="save with LF or CRLF line ends")
    if character in _INVISIBLE:
        message = f"an invisible character (U+{ord(character):04X}) is here"
        return Diagnostic("input.syntax", message, span, help="delete it", repairs=DELETE)
    return None


def check_brackets(source: Source, text: str, inert: str) -> None:
    """Refuse deep nesting before a recursive parser meets it. `inert` matches strings and such."""
    if text.count("[") + text.count("{") <= limits.NESTING:
        return
    depth = 0
    for token in re.finditer(rf"""(?>{inert}|[^][{{}}"'#]++|["'#])*+([][{{}}]|\Z)""", text):
        depth += 1 if token[1] in ("[", "{") else -1
        if depth > limits.NESTING:
            raise ProvctlError(too_deep(Span(source, *token.span(1))))


def settle(document: Document, value: object, steps: FieldPath = ()) -> Data:
    """Make data of what a JSON or TOML parser gave, and locate the faults that stand in it."""
    if isinstance(value, dict | list) and len(steps) >= limits.NESTING:
        place = document.locate(steps)
        raise ProvctlError(too_deep(place.key or place.value))
    if isinstance(value, dict):
        return {key: settle(document, item, (*steps, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [settle(document, item, (*steps, index)) for index, item in enumerate(value)]
    if isinstance(value, int) and digit_count(value) > limits.NUMBER_DIGITS:
        value = TOO_LARGE
    if isinstance(value, Diagnostic):
        document.faults.append(value.replace(span=document.locate(steps).value, steps=steps))
        return FAULTY
    if value is None or isinstance(value, str | int | Fraction):
        return value
    # What is left is a TOML date or time. Its text has the zone and the precision as typed.
    text = document.locate(steps).value.text.upper().replace(" ", "T")
    return re.sub(r"((?:^|T)\d\d:\d\d)(?!:)", r"\1:00", text)  # TOML may leave out the seconds
