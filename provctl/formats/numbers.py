"""Exact numbers from text, and text from numbers."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from provctl.core import limits
from provctl.core.data import Data
from provctl.core.diagnostics import Diagnostic
from provctl.formats.faults import NOT_FINITE, TOO_LARGE, digit_count

# Anything that a double can hold is this short, and costs next to nothing to compute.
_ORDINARY_DIGITS = 400
_LONG_DIGITS_PER_FILE = 10 * limits.NUMBER_DIGITS
_LONGEST_EXPONENT = 9

_TOO_MANY = Diagnostic(
    "limit.number",
    f"the very long numbers in this file have more than {_LONG_DIGITS_PER_FILE:,} digits in all",
    help="quote them if they are text",
)


class TypedNumber(Fraction):
    """A number that is written out as it was typed: to a program, `1.10` may not be `1.1`."""

    __slots__ = ("text",)
    text: str

    @classmethod
    def of(cls, number: int | Fraction, text: str) -> "TypedNumber":
        typed = cls(number)
        typed.text = text
        return typed

    @property
    def is_decimal(self) -> bool:
        """Whether every format reads its text as this number."""
        return re.fullmatch(r"-?(?:0|[1-9][0-9]*)\.[0-9]+", self.text) is not None


class NumberReader:
    """Reads the numbers of one file. A fault is returned in the number's place, with no span.

    `9e99999` is seven bytes of text and 40 kB of number, so the file as a whole has a limit too.
    """

    __slots__ = ("_as_double", "_spare_digits", "faulted")

    def __init__(
        self, *, as_double: bool = False, long_digits: int = _LONG_DIGITS_PER_FILE
    ) -> None:
        self._as_double = as_double
        self._spare_digits = long_digits
        self.faulted = False

    def integer(self, text: str) -> int | Diagnostic:
        """Read decimal digits, with an optional sign."""
        if len(text) <= _ORDINARY_DIGITS:
            return int(text)
        # `int` refuses long text, by a setting that belongs to the host program.
        return self._admit(len(text.lstrip("+-"))) or int(Decimal(text))

    def prefixed(self, text: str) -> int | Diagnostic:
        """Read `0x1F` or `0o640`."""
        number = int(text, 0)
        return self._admit(digit_count(number)) or number

    def decimal(self, text: str) -> int | Fraction | Diagnostic:
        """Read a number that has a point or an exponent."""
        mantissa, _, exponent = text.replace("_", "").lower().partition("e")
        if mantissa.endswith(("inf", "infinity", "nan")):
            self.faulted = True
            return NOT_FINITE
        exponent = exponent.lstrip("+-0")[:_LONGEST_EXPONENT]
        if fault := self._admit(len(mantissa.lstrip("+-")) + int(exponent or 0)):
            return fault
        number = Fraction(Decimal(text))
        if self._as_double:
            number = _simplest_like_double(number)
        return number.numerator if number.denominator == 1 else number

    def _admit(self, digits: int) -> Diagnostic | None:
        if digits <= _ORDINARY_DIGITS:
            return None
        if digits > limits.NUMBER_DIGITS:
            self.faulted = True
            return TOO_LARGE
        self._spare_digits -= digits
        if self._spare_digits < 0:
            self.faulted = True
            return _TOO_MANY
        return None


def _simplest_like_double(number: Fraction) -> Fraction:
    """The fraction with the smallest denominator that rounds to the same double."""
    if not fits_double(number):
        return number
    double = abs(float(number))
    exact = Fraction(double)
    if exact.denominator > 1:
        below, above = (Fraction(math.nextafter(double, side)) for side in (0, math.inf))
        exact = _simplest_between((below + exact) / 2, (exact + above) / 2)
    return exact if number > 0 else -exact


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """Follows the continued fractions of both bounds until they part."""
    whole = math.floor(low)
    if whole + 1 < high:
        return Fraction(whole + 1)
    if low == whole:
        return whole + Fraction(1, math.floor(1 / (high - whole)) + 1)
    return whole + 1 / _simplest_between(1 / (high - whole), 1 / (low - whole))


def fits_double(number: int | Fraction) -> bool:
    """Whether a double comes near the number, rather than being infinite or zero."""
    try:
        return float(number) != 0 or number == 0
    except OverflowError:
        return False


def format_number(number: int | Fraction) -> str:
    """All the digits of a whole number; else the nearest double, which must exist."""
    if number.denominator == 1:
        return str(Decimal(number.numerator))
    mantissa, e, exponent = repr(float(number)).partition("e")
    # YAML 1.1 takes `1e-07` for a string: a float needs its point.
    return mantissa + ("" if "." in mantissa else ".0") + e + exponent


def literal(value: Data) -> str:
    """A null, Boolean or number, as both JSON and YAML write it."""
    if value is None:
        return "null"
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, TypedNumber) and value.is_decimal:
        return value.text
    if isinstance(value, int | Fraction):
        return format_number(value)
    raise TypeError(f"cannot write {value!r}")
