"""The strict binary operators on numbers, strings and arrays."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.core import limits
from provctl.lang.runtime.errors import EvalError, LimitError
from provctl.lang.runtime.values import TrackedArray

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Lazy, Number

_NUMBER_BITS = limits.NUMBER_DIGITS * 10 // 3


def normal(number: Number) -> Number:
    """A result in its one form, an int when whole, provided that it is not too large."""
    numerator, denominator = number.as_integer_ratio()
    check_number_size(max(numerator.bit_length(), denominator.bit_length()))
    return numerator if denominator == 1 else number


def check_number_size(bits: float) -> None:
    if bits > _NUMBER_BITS:
        raise LimitError("limit.number", f"a number has more than {limits.NUMBER_DIGITS:,} digits")


def check_array_size(length: Number) -> None:
    if length > limits.ARRAY_LENGTH:
        raise LimitError("limit.array", f"an array has more than {limits.ARRAY_LENGTH:,} items")


def check_string_size(length: int) -> None:
    if length > limits.STRING_LENGTH:
        raise string_too_long()


def string_too_long() -> LimitError:
    return LimitError("limit.string", f"a string has more than {limits.STRING_LENGTH:,} characters")


def multiply(left: Number, right: Number) -> Number:
    product = left * right
    is_small = type(product) is int and product.bit_length() <= _NUMBER_BITS
    return product if is_small else normal(product)


def divide(left: Number, right: Number) -> Number:
    if right == 0:
        raise _division_by_zero()
    if type(left) is int and type(right) is int and left % right == 0:
        return left // right
    return normal(Fraction(left, right))


def remainder(left: Number, right: Number) -> Number:
    """The remainder has the sign of the dividend, unlike Python's."""
    if right == 0:
        raise _division_by_zero()
    result = left % right
    if result and (left < 0) != (right < 0):
        result -= right
    return result if type(result) is int else normal(result)


def _division_by_zero() -> EvalError:
    return EvalError("eval.division-by-zero", "division by zero")


def concatenate(left: list[Lazy], right: list[Lazy]) -> list[Lazy]:
    check_array_size(len(left) + len(right))
    if not left or not right:
        return left or right
    if type(left) is TrackedArray and type(right) is TrackedArray:
        common = tuple(one for one in left.contracts if one in right.contracts)
        return TrackedArray(left + right, None, common)
    return left + right


NUMERIC: dict[str, Callable[[Number, Number], Number | bool]] = {
    "+": lambda left, right: normal(left + right),
    "-": lambda left, right: normal(left - right),
    "*": multiply,
    "/": divide,
    "%": remainder,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
