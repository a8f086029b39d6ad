"""Nulls, booleans and numbers as text. A number that is no 64-bit integer becomes a double."""

from __future__ import annotations

import sys
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from provctl.core.data import Data

_LARGEST_DOUBLE = int(sys.float_info.max)


def is_too_large(data: Data) -> bool:
    if type(data) is not int and type(data) is not Fraction:
        return False
    return abs(data.numerator) > _LARGEST_DOUBLE * data.denominator


def literal(data: Data, *, exponents: bool = True) -> str:
    if type(data) is int and -(2**63) <= data < 2**64:
        return str(data)
    if isinstance(data, bool):
        return "true" if data else "false"
    if type(data) is not int and type(data) is not Fraction:
        return "null"
    text = repr(data.numerator / data.denominator)
    if "e" not in text:
        return text
    shortest = Decimal(text)
    if exponents and not -6 < shortest.adjusted() < 16:
        return f"{shortest:e}".replace("e+", "e")
    text = f"{shortest:f}"
    return text if "." in text else text + ".0"
