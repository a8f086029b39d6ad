"""The values of keywords, number literals and escape sequences."""

import re
from fractions import Fraction

from provctl.core import limits
from provctl.lang.syntax.errors import ParseError

KEYWORD_VALUES = {"null": None, "true": True, "false": False}

# Python refuses to convert more digits at once than a setting allows, which is at least 640.
_SAFE_DIGITS = 640
_ESCAPE = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u\{([0-9a-fA-F]{1,6})\}|(.))", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", '"': '"', "'": "'", "\\": "\\", "%": "%"}


def number(text: str, start: int) -> int | Fraction:
    """The exact value of the literal at `start`: an int when it is whole."""
    if len(text) > limits.NUMBER_DIGITS:
        raise _too_long(text, start)
    if text.isdigit():
        return _integer(text)
    if text.startswith(("0x", "0o", "0b")):
        return int(text, 0)
    mantissa, _, exponent = text.lower().partition("e")
    whole, _, decimals = mantissa.partition(".")
    scale = _integer(exponent.lstrip("+-") or "0") * (-1 if exponent.startswith("-") else 1)
    if len(whole + decimals) + abs(scale) > limits.NUMBER_DIGITS:
        raise _too_long(text, start)
    value = _integer(whole + decimals) * Fraction(10) ** (scale - len(decimals))
    return value.numerator if value.denominator == 1 else value


def _integer(digits: str) -> int:
    if len(digits) <= _SAFE_DIGITS:
        return int(digits)
    half = len(digits) // 2
    shift: int = 10**half
    return _integer(digits[:-half]) * shift + _integer(digits[-half:])


def _too_long(text: str, start: int) -> ParseError:
    message = f"written out, this number has more than {limits.NUMBER_DIGITS:,} digits"
    return ParseError("limit.number", message, start, start + len(text))


def unescape(text: str, start: int) -> str:
    """What the stretch of a `"…"` string at `start` stands for."""
    return _ESCAPE.sub(lambda escape: _character(escape, start), text) if "\\" in text else text


def _character(escape: re.Match[str], offset: int) -> str:
    ascii_code, code_point, letter = escape.groups()
    if letter in _ESCAPED:
        return _ESCAPED[letter]
    if ascii_code:
        if (code := int(ascii_code, 16)) < 0x80:
            return chr(code)
        message, help = "a `\\x` escape goes up to `\\x7f`", "write other characters as `\\u{…}`"
    elif code_point:
        if (code := int(code_point, 16)) <= 0x10FFFF and not 0xD800 <= code <= 0xDFFF:
            return chr(code)
        message, help = "this escape is not a Unicode character", None
    else:
        message = "this backslash starts no known escape"
        help = r"write `\\` for a backslash; the others are \n \r \t \" \' \% \x41 and \u{e9}"
    raise ParseError("syntax.escape", message, offset + escape.start(), offset + escape.end(), help)
