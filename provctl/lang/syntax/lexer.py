"""Nickel text to tokens.

A regular lexer will not do: strings hold terms that hold strings, and a multiline string ends at
as many `%` as it began with. So this one keeps a stack of what is open. That also lets it report
an unclosed bracket or string where it was opened.
"""

import re
from collections.abc import Generator, Iterator
from typing import NamedTuple

from provctl.core import limits
from provctl.lang.syntax import literals
from provctl.lang.syntax.errors import ParseError, RelatedText
from provctl.lang.syntax.explain_character import stray_character
from provctl.lang.syntax.table import END

# Kind, value, start and end; a plain tuple, since a large file has half a million of them.
# What the grammar quotes has its own text as its kind, and no value.
Token = tuple[str, object, int, int]

_KEYWORDS = "Array else forall fun if import in let match rec then"
_PUNCTUATION = ", . .. : ; = => ? _ |"
_DECLARED = {
    "LITERAL": "null true false",
    "PRIMITIVE": "Dyn Number Bool String",
    "FLAG": "default force optional not_exported",
    "DOC": "doc",
    "PRIORITY": "priority",
    "MINUS": "-",
    "BANG": "!",
    "AT": "@",
    "OPERATOR": "+ * / % ++ & |> < <= > >= == != && || ->",
}
_FIXED: dict[str, tuple[str, str | None]] = {
    **{text: (text, None) for text in f"{_KEYWORDS} {_PUNCTUATION}".split()},
    **{text: (kind, text) for kind, texts in _DECLARED.items() for text in texts.split()},
}
_CLOSERS = {"(": ")", "[": "]", "{": "}", "[|": "|]", "%{": "}"}

_NAME = r"_*+[a-zA-Z][\w'-]*+"
_TOKEN = re.compile(
    rf"""
    (?>[ \t\n]++|\#[^\n]*+|\r\n)*+
    (?:
        (?P<quote>  m%++" | [a-zA-Z][\w'-]++(?<=-s)%++" )
      | (?P<word>   {_NAME} | [=!<>]= | [-=|]> | \+\+ | && | \|\| | \.\. | \.(?!\d) | \|(?!\])
                    | [-,:;=?!@+*/%&<>] )
      | (?P<opener> \[\| | [(\[{{] )
      | (?P<closer> \|\] | [)\]}}] )
      | (?P<plain>  "[^"\\%]*+" )
      | (?P<number> 0x[0-9a-fA-F]+ | 0o[0-7]+ | 0b[01]+ | (?:\d*+\.)?\d++(?:[eE][-+]?\d+)? )
      | (?P<tag>    '{_NAME} )
      | (?P<other>  '" | _++ | . | \Z )
    )
    """,
    re.VERBOSE | re.ASCII,
)
_STRING_TEXT = re.compile(r'(?>[^"\\%]++|\\.|%(?!\{))*+', re.DOTALL)
_PERCENTS = re.compile("%+")


class _Quote(NamedTuple):
    """The opener of a string. A `"…"` string has no percents."""

    start: int
    end: int
    percents: int


# A bracket, its start and, for `%{`, the string that goes on after it.
_Opener = tuple[str, int, _Quote | None]


def tokens(text: str) -> Iterator[Token]:
    """The tokens of a program, the last of kind END."""
    openers: list[_Opener] = []
    next_token, fixed = _TOKEN.match, _FIXED.get
    end = 0
    while found := next_token(text, end):
        group = found.lastgroup or ""
        start, end = found.span(group)
        word = text[start:end]
        if group == "word":
            kind, value = fixed(word) or ("NAME", word)
            yield kind, value, start, end
        elif group == "plain":
            yield "STRING", word[1:-1], start, end
        elif group == "opener":
            _open(openers, (word, start, None))
            yield word, None, start, end
        elif group == "closer":
            quote = _close(openers, word, start)
            yield word, None, start, end
            if quote:
                end = yield from _string_part(text, end, quote, openers)
        elif group == "number":
            yield "NUMBER", literals.number(word, start), start, end
        elif group == "tag":
            yield "TAG", word[1:], start, end
        elif word:
            end = yield from _rare_token(text, start, end, openers)
        else:
            break
    if openers:
        raise _unclosed_bracket(openers[-1], None)
    yield END, None, end, end


def _open(openers: list[_Opener], opener: _Opener) -> None:
    if len(openers) == limits.NESTING:
        bracket, start, _ = opener
        message = f"brackets and interpolations nest more than {limits.NESTING} deep"
        raise ParseError("limit.nesting", message, start, start + len(bracket))
    openers.append(opener)


def _close(openers: list[_Opener], closer: str, start: int) -> _Quote | None:
    """Match a closing bracket to its opener. Returns the string that goes on after it, if any."""
    if not openers:
        message = f"this `{closer}` has nothing to close"
        raise ParseError("syntax.unexpected", message, start, start + len(closer))
    opener = openers.pop()
    if _CLOSERS[opener[0]] != closer:
        found = RelatedText(f"found `{closer}` instead", start, start + len(closer))
        raise _unclosed_bracket(opener, found)
    return opener[2]


def _unclosed_bracket(opener: _Opener, found: RelatedText | None) -> ParseError:
    bracket, start, _ = opener
    message = f"this `{bracket}` has no matching `{_CLOSERS[bracket]}`"
    return ParseError("syntax.unclosed", message, start, start + len(bracket), related=found)


def _rare_token(
    text: str, start: int, end: int, openers: list[_Opener]
) -> Generator[Token, None, int]:
    """The tokens of what the main loop has no fast path for. Returns where to go on."""
    word = text[start:end]
    if word.startswith("_"):
        yield from (("_", None, offset, offset + 1) for offset in range(start, end))
        return end
    if not word.endswith('"'):
        raise stray_character(text, start)
    quote = _Quote(start, end, word.count("%"))
    if not quote.percents:
        stop, is_last = _standard_stretch(text, end, quote)
        if is_last:
            value = literals.unescape(text[end:stop], end)
            yield "STRING" if word == '"' else "TAG", value, start, stop + 1
            return stop + 1
        if word != '"':
            message = "an enum tag cannot hold an interpolation"
            raise ParseError("syntax.unexpected", message, stop, stop + 2)
    yield "QUOTE", word, start, end
    return (yield from _string_part(text, end, quote, openers))


def _string_part(
    text: str, start: int, quote: _Quote, openers: list[_Opener]
) -> Generator[Token, None, int]:
    """A string's tokens up to its end or its next interpolation. Returns where to go on."""
    if quote.percents:
        stop, is_last = _multiline_stretch(text, start, quote)
        value = text[start:stop]
    else:
        stop, is_last = _standard_stretch(text, start, quote)
        value = literals.unescape(text[start:stop], start)
    if value:
        yield "TEXT", value, start, stop
    if is_last:
        end = stop + 1 + quote.percents
        yield "UNQUOTE", "", stop, end
    else:
        end = stop + 1 + max(quote.percents, 1)
        _open(openers, ("%{", end - 2, quote))
        yield "%{", None, stop, end
    return end


def _standard_stretch(text: str, start: int, quote: _Quote) -> tuple[int, bool]:
    """Where the literal text from `start` stops, and whether the string ends there."""
    found = _STRING_TEXT.match(text, start)
    stop = found.end() if found else start
    if not text.startswith(('"', "%{"), stop):
        raise _unclosed_string(quote)
    return stop, text[stop] == '"'


def _multiline_stretch(text: str, start: int, quote: _Quote) -> tuple[int, bool]:
    """Like `_standard_stretch`. Runs of fewer `%` than the opener has are text."""
    for run in _PERCENTS.finditer(text, start):
        first, last = run.span()
        if last - first < quote.percents:
            continue
        if text.startswith("{", last):
            return last - quote.percents, False
        if first > start and text[first - 1] == '"':
            if last - first == quote.percents:
                return first - 1, True
            message = "this string closes with more `%` signs than it opens with"
            opener = RelatedText("it opens here", quote.start, quote.end)
            raise ParseError("syntax.unexpected", message, first - 1, last, related=opener)
    raise _unclosed_string(quote)


def _unclosed_string(quote: _Quote) -> ParseError:
    closer = '"' + "%" * quote.percents
    message = f"this string has no closing `{closer}`"
    return ParseError("syntax.unclosed", message, quote.start, quote.end)
