"""`std.number`. Results are exact, but for those that need a double, such as `sqrt` and `sin`."""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.lang.runtime.contracts import Declared
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.operators import check_number_size, divide, normal, remainder
from provctl.lang.runtime.records import record_of
from provctl.lang.runtime.values import Variant, is_number
from provctl.lang.stdlib.define import NUMBER, Predicate, StdModule
from provctl.lang.stdlib.ordering import COMPARE_NUMBERS

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Number, Value

module = StdModule("std.number")
module.members |= {
    "NonZero": Predicate("a number other than 0", lambda value: is_number(value) and value != 0),
    "compare": COMPARE_NUMBERS,
    "e": Fraction("2.7182818284590452354"),
    "pi": Fraction("3.14159265358979323846"),
}
module.fresh |= {
    "Integer": lambda: whole_number(None),
    "Nat": lambda: whole_number(0),
    "PosNat": lambda: whole_number(1),
}
module.function("abs", NUMBER)(abs)
module.function("ceil", NUMBER)(math.ceil)
module.function("floor", NUMBER)(math.floor)
module.function("truncate", NUMBER)(math.trunc)
module.function("max", NUMBER, NUMBER)(max)
module.function("min", NUMBER, NUMBER)(min)


def whole_number(lowest: int | None) -> Value:
    if lowest is None:
        bounds = record_of({"whole": True})
        contract = Predicate("a whole number", lambda value: type(value) is int)
    else:
        bounds = record_of({"whole": True, "min": lowest})
        words = f"a whole number (at least {lowest})"
        contract = Predicate(words, lambda value: type(value) is int and value >= lowest)
    return Declared(Variant("Bounded", bounds), contract)


@module.function("is_integer", NUMBER)
def _is_integer(number: Number) -> Value:
    return type(number) is int


@module.function("fract", NUMBER)
def _fract(number: Number) -> Value:
    return remainder(number, 1)


@module.function("pow", NUMBER, NUMBER)
def _pow(base: Number, exponent: Number) -> Value:
    if type(exponent) is not int or not -(2**63) <= exponent < 2**63:
        return _approximate("pow", lambda: math.pow(_double(base), _double(exponent)))
    check_number_size(math.log2(max(abs(base.numerator), base.denominator)) * abs(exponent))
    power: Number = normal(base ** abs(exponent))
    return power if exponent >= 0 else divide(1, power)


@module.function("log", NUMBER, NUMBER)
def _log(number: Number, base: Number) -> Value:
    def logarithm() -> float:
        x = _double(number)
        if base in (2, 10):
            return math.log2(x) if base == 2 else math.log10(x)
        return math.log(x) / (math.log(_double(base)) if _double(base) else -math.inf)

    return _approximate("log", logarithm)


@module.function("arctan2", NUMBER, NUMBER)
def _arctan2(y: Number, x: Number) -> Value:
    return _approximate("arctan2", lambda: math.atan2(_double(y), _double(x)))


def _define_on_doubles(name: str, function: Callable[[float], float]) -> None:
    module.function(name, NUMBER)(lambda x: _approximate(name, lambda: function(_double(x))))


_define_on_doubles("sqrt", math.sqrt)
_define_on_doubles("sin", math.sin)
_define_on_doubles("cos", math.cos)
_define_on_doubles("tan", math.tan)
_define_on_doubles("arcsin", math.asin)
_define_on_doubles("arccos", math.acos)
_define_on_doubles("arctan", math.atan)


def _double(number: Number) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def _approximate(name: str, compute: Callable[[], float]) -> Number:
    """The simplest fraction that rounds to the computed double, so that `sqrt 0.01 == 0.1`."""
    from provctl.formats.numbers import NumberReader

    try:
        double = compute()
    except (ValueError, OverflowError, ZeroDivisionError):
        double = math.nan
    if double.is_integer():
        return int(double)
    number = NumberReader(as_double=True).decimal(repr(double))
    if isinstance(number, int | Fraction):
        return number
    raise EvalError("eval.arithmetic", f"`std.number.{name}` has no finite result for this input")
