"""What an unquoted YAML scalar means when read, and which strings need quotes when written."""

import binascii
import math
import re

from provctl.core.data import Data
from provctl.core.diagnostics import Diagnostic
from provctl.formats.faults import CURLY_QUOTES, NO_BREAK_SPACES, NOT_FINITE
from provctl.formats.numbers import NumberReader
from provctl.formats.repairs import QUOTE, Rewrite

# The core schema of YAML 1.2.
WORDS: dict[str, bool | None] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
# kubectl reads YAML 1.1.
KUBECTL_WORDS = {
    **WORDS,
    **dict.fromkeys(("y", "Y", "yes", "Yes", "YES", "on", "On", "ON"), True),
    **dict.fromkeys(("n", "N", "no", "No", "NO", "off", "Off", "OFF"), False),
}
NUMBER_STARTS = frozenset("0123456789+-.")
_NUMBER = (
    r"(?P<integer>[-+]?[0-9]++)|(?P<prefixed>0o[0-7]++|0x[0-9a-fA-F]++)"
    r"|(?P<decimal>[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?)"
    r"|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)"
)
_GO_INTEGER = r"[-+]?(?:(?P<octal>0[0-7]++)|0[oO][0-7]++|0[xX][0-9a-fA-F]++|0[bB][01]++)"
_TIMESTAMP = r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}(?:[t ].*)?"

LEADING_ZERO = Diagnostic(
    "input.ambiguous-number",
    "YAML readers disagree on a number with a leading zero",
    help="start it with `0o` if it is octal, drop the zero if it is decimal, or quote it",
    repairs=(
        Rewrite("Read it as octal", "(0+)[0-7]+", ("0o",), safe=False),
        Rewrite("Read it as decimal", "[-+]?(0+)[0-9]+", ("",), safe=False),
        QUOTE._replace(safe=False),
    ),
)

# Wider than any one reader's rule: YAML 1.1 and 1.2, and the liberties that Go and Ruby take.
# It is matched without regard to case, against text whose underscores are removed.
_NOT_A_STRING = (
    r"(?i)|~|null|y|n|yes|no|on|off|true|false|=|<<|[-+]?\.(?:inf|nan)"
    r"|[-+]?0[xob][-+]?[0-9a-f,]*+"
    r"|[-+]?(?:[0-9][0-9,]*+(?>:[0-9]++)*+\.?[0-9]*+|\.[0-9]*+)(?:e[-+]?[0-9]++)?|[-+]"
    rf"|{_TIMESTAMP}"
)
_NOT_PLAIN = (
    rf"""\A(?:[][{{}},#&*!|>'"%@`: {CURLY_QUOTES}]|[-?](?: |\Z)|---|\.\.\.)"""
    rf"|: | #|[: ]\Z|[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff{NO_BREAK_SPACES}]"
)


def resolve(
    text: str, numbers: NumberReader, *, leading_zeros: bool = False
) -> "Data | Diagnostic":
    """The value of an unquoted scalar, or its fault without a span."""
    if text[:1] not in NUMBER_STARTS:
        return WORDS.get(text, text)
    number = re.fullmatch(_NUMBER, text)
    if number is None:
        return text
    if number.lastgroup == "integer":
        digits = text.lstrip("+-")
        if digits[0] == "0" and len(digits) > 1 and not leading_zeros:
            return LEADING_ZERO
        return numbers.integer(text)
    if number.lastgroup == "prefixed":
        return numbers.prefixed(text)
    return numbers.decimal(text) if number.lastgroup == "decimal" else NOT_FINITE


def resolve_as_kubectl(text: str, numbers: NumberReader) -> "Data | Diagnostic":
    """Numbers are Go's: they may have underscores, and `0644` is octal though `089` is not."""
    if text[:1] not in NUMBER_STARTS:
        return KUBECTL_WORDS.get(text, text)
    digits = text.replace("_", "")
    if whole := re.fullmatch(_GO_INTEGER, digits):
        # Go takes no more than 64 bits for one.
        number = int(digits, 8 if whole.lastgroup == "octal" else 0)
        return number if abs(number) < 2**64 else text
    if re.fullmatch("[-+]?[0-9]++[eE][0-9]++", digits) and math.isinf(float(digits)):
        return text  # no double holds it, as with the commit `12e4567`
    value = resolve(digits, numbers, leading_zeros=True)
    return text if isinstance(value, str) else value


def _binary(text: str) -> str | None:
    try:
        raw = binascii.a2b_base64(text.replace("\n", ""), strict_mode=True)
    except ValueError:
        return None
    return raw.decode(errors="replace")


def _timestamp(text: str) -> str | None:
    return text if re.fullmatch(f"(?i){_TIMESTAMP}", text) else None


# The string that kubectl makes of a value with one of these tags, or None if it is malformed.
KUBECTL_TAGS = {"!!binary": _binary, "!!timestamp": _timestamp}


def needs_quotes(text: str) -> bool:
    """Whether any YAML reader would take `text`, as a bare key or value, for something else."""
    return bool(re.fullmatch(_NOT_A_STRING, text.replace("_", "")) or re.search(_NOT_PLAIN, text))
