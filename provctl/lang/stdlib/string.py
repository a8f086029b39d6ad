"""`std.string`. Lengths, indices and matches all go by grapheme cluster."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl.lang import graphemes
from provctl.lang.regex import RegexMatch, find_all, matcher
from provctl.lang.runtime.contracts import Declared, reject_kind
from provctl.lang.runtime.display import number_text
from provctl.lang.runtime.errors import LimitError
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.operators import check_array_size, check_string_size
from provctl.lang.runtime.records import record_of
from provctl.lang.runtime.values import (
    Contract,
    Function,
    Rejection,
    Tag,
    Variant,
    force,
    is_number,
)
from provctl.lang.stdlib.define import (
    ANY,
    ARRAY,
    BOOL,
    LAZY,
    NUMBER,
    STRING,
    TAG,
    Predicate,
    StdModule,
    as_function,
    bad_argument,
    choose,
)
from provctl.lang.stdlib.ordering import COMPARE_STRINGS
from provctl.lang.stdlib.toplevel import to_string

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Env, Lazy, Number, Value

_NUMBER_LITERAL = r"[+-]?(?:\d++(?:\.\d*+)?|\.\d++)(?:e[+-]?\d++)?"
# Unicode's White_Space. Python would also strip the separators from \x1c to \x1f.
_WHITE_SPACE = (
    "\t\n\v\f\r \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000"
)
# Each variant's last two digits, and whether it pads.
_BASE64 = {
    "Standard": (b"+/", True),
    "UrlSafe": (b"-_", True),
    "NoPad": (b"+/", False),
    "UrlSafeNoPad": (b"-_", False),
}

module = StdModule("std.string")
module.members |= {
    "BoolLiteral": as_function(
        Predicate('"true" or "false"', lambda value: value in ("true", "false"))
    ),
    "Character": Predicate(
        "a string of one character",
        lambda value: isinstance(value, str) and len(graphemes.clusters(value)) == 1,
    ),
    "NonEmpty": Declared(
        Tag("NonEmptyString"),
        Predicate(
            "a string that is not empty", lambda value: isinstance(value, str) and bool(value)
        ),
    ),
    "NumberLiteral": Predicate(
        "a number written as a string",
        lambda value: isinstance(value, str) and bool(re.fullmatch(_NUMBER_LITERAL, value)),
    ),
    "Stringable": Predicate(
        "a string, number, boolean, enum tag or null",
        lambda value: value is None or isinstance(value, str | bool | Tag) or is_number(value),
    ),
    "compare": COMPARE_STRINGS,
}

# Clusters


@module.function("length", STRING)
def _length(text: str) -> int:
    return len(graphemes.clusters(text))


@module.function("characters", STRING)
def _characters(text: str) -> list[Lazy]:
    clusters = graphemes.clusters(text)
    check_array_size(len(clusters))
    return list(clusters)


@module.function("substring", NUMBER, NUMBER, STRING)
def _substring(start: Number, end: Number, text: str) -> Value:
    clusters = graphemes.clusters(text)
    length = len(clusters)
    if type(start) is not int or not 0 <= start < length:
        raise bad_argument(
            "std.string.substring", f"expects a whole start from 0 and below {length}"
        )
    if type(end) is not int or not start <= end <= length:
        raise bad_argument("std.string.substring", f"expects a whole end from {start} to {length}")
    part = clusters[start:end]
    return part if isinstance(part, str) else "".join(part)


@module.function("contains", STRING, STRING)
def _contains(part: str, text: str) -> Value:
    if not part or graphemes.is_simple(text):
        return part in text
    return len(graphemes.split(text, part)) > 1


@module.function("split", STRING, STRING)
def _split(separator: str, text: str) -> Value:
    if not separator:
        return _characters(text)
    check_array_size(text.count(separator))
    pieces: list[Lazy] = list(graphemes.split(text, separator))
    if not pieces[-1]:
        pieces.pop()  # in Nickel, a separator at the very end starts no new piece
    return pieces


@module.function("join", LAZY, ARRAY)
def _join(separator: Lazy, items: list[Lazy]) -> Value:
    name = "std.string.join"
    texts = [item if type(item) is str else STRING.take(name, item) for item in items]
    return _joined(STRING.take(name, separator) if len(texts) > 1 else "", texts)


def _joined(separator: str, texts: list[str]) -> str:
    check_string_size(sum(map(len, texts)) + len(separator) * (len(texts) - 1))
    return separator.join(texts)


@module.function("replace", STRING, STRING, STRING)
def _replace(old: str, new: str, text: str) -> Value:
    if graphemes.is_simple(text):
        check_string_size(len(text) + text.count(old) * (len(new) - len(old)))
        return str(text).replace(old, new)
    return _joined(new, graphemes.split(text, old) if old else ["", *graphemes.clusters(text), ""])


@module.function("trim", STRING)
def _trim(text: str) -> Value:
    return text.strip(_WHITE_SPACE)


@module.function("uppercase", STRING)
def _uppercase(text: str) -> Value:
    upper = text.upper()
    check_string_size(len(upper))  # one letter may become three
    return upper


@module.function("lowercase", STRING)
def _lowercase(text: str) -> Value:
    return text.lower()


# Regular expressions


class _Matching(Contract):
    __slots__ = ("pattern",)
    is_type = False

    def __init__(self, pattern: Lazy) -> None:
        self.pattern = pattern

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        text = force(value)
        if not isinstance(text, str):
            return reject_kind(self, text, "a string")
        pattern = STRING.take("std.string.Matches", self.pattern)
        if matcher(pattern)(text):
            return text
        return Rejection(self, text, f"expected a string that matches `{pattern}`")


@module.function("Matches", LAZY)
def _matches(pattern: Lazy) -> Value:
    return Declared(Variant("Pattern", pattern), _Matching(pattern))


def _on_text(name: str, pattern: str, search: Callable[[str], Value]) -> Value:
    """A function of the text. The pattern is checked at once, before there is any text."""
    matcher(pattern)
    return Function(1, _search, (name, search))


def _search(frame: Env) -> Value:
    text, (name, search) = frame
    found: Value = search(text if type(text) is str else STRING.take(name, text))
    return found


@module.function("is_match", STRING)
def _is_match(pattern: str) -> Value:
    return Function(1, _search, ("std.string.is_match", matcher(pattern)))


@module.function("find", STRING)
def _find(pattern: str) -> Value:
    def first(text: str) -> Value:
        match = next(find_all(pattern, text), None)
        return _match_record(match or RegexMatch(0, 0, -1, [""]))

    return _on_text("std.string.find", pattern, first)


@module.function("find_all", STRING)
def _find_all(pattern: str) -> Value:
    def every(text: str) -> Value:
        return [_match_record(match) for match in find_all(pattern, text)]

    return _on_text("std.string.find_all", pattern, every)


def _match_record(match: RegexMatch) -> Value:
    matched, *groups = match.groups
    return record_of({"matched": matched, "index": match.cluster, "groups": list(groups)})


@module.function("replace_regex", STRING, STRING, STRING)
def _replace_regex(pattern: str, new: str, text: str) -> Value:
    pieces = []
    position = 0
    for match in find_all(pattern, text):
        pieces.append(text[position : match.start])
        position = match.end
    return _joined(new, [*pieces, text[position:]])


# Conversions

module.function("from_number", NUMBER)(number_text)


@module.function("from", ANY)
def _from(value: Value) -> Value:
    return to_string(value, "std.string.from")


@module.function("from_bool", BOOL)
def _from_bool(value: bool) -> Value:
    return "true" if value else "false"


@module.function("from_enum", TAG)
def _from_enum(tag: Tag) -> Value:
    return tag.name


@module.function("to_enum", STRING)
def _to_enum(text: str) -> Value:
    return Tag(str(text))


@module.function("to_bool", STRING)
def _to_bool(text: str) -> Value:
    if text not in ("true", "false"):
        raise bad_argument("std.string.to_bool", 'expects "true" or "false"')
    return text == "true"


@module.function("to_number", STRING)
def _to_number(text: str) -> Value:
    from provctl.core.diagnostics import Diagnostic
    from provctl.formats.numbers import NumberReader

    if len(text) < 20 and text.isascii() and text.isdigit():
        return int(text)
    if not re.fullmatch(_NUMBER_LITERAL, text, re.ASCII):
        raise bad_argument("std.string.to_number", "expects a number written as a string")
    number = NumberReader().decimal(text)
    if isinstance(number, Diagnostic):
        raise LimitError(number.code, number.message)
    return number


@module.function("base64_encode", TAG, STRING)
def _base64_encode(variant: Tag, text: str) -> str:
    from base64 import b64encode

    digits, pads = choose("std.string.base64_encode", variant, _BASE64)
    data = text.encode(errors="surrogatepass")
    check_string_size(len(data) * 4 // 3)
    encoded = b64encode(data, digits).decode()
    return encoded if pads else encoded.rstrip("=")


@module.function("base64_decode", TAG, STRING)
def _base64_decode(variant: Tag, encoded: str) -> Value:
    from base64 import b64decode

    name = "std.string.base64_decode"
    digits, _ = choose(name, variant, _BASE64)
    try:
        text = b64decode(encoded + "==", digits).decode()
    except ValueError:
        text = None
    # Python forgives stray characters, wrong padding and spare bits. Nickel forgives nothing.
    if text is None or _base64_encode(variant, text) != encoded:
        raise bad_argument(name, f"expects UTF-8 text encoded as '{variant.name} base64")
    return text
