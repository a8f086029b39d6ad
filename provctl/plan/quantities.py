"""Kubernetes quantities as numbers, and back."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from provctl.core.data import Data
from provctl.lang.shipped_facts import call_shipped

MEBIBYTE = 2**20
GIBIBYTE = 2**30
_FILE = "contracts/quantities.ncl"


class _Counts(NamedTuple):
    exact: Fraction
    thousandths: int
    whole: int


@lru_cache(maxsize=4096, typed=True)
def _counts(quantity: str | int | Fraction) -> _Counts:
    """Kept, since the same few quantities recur, and fractions are slow."""
    is_text = isinstance(quantity, str)
    exact = Fraction(call_shipped(_FILE, "amount", quantity) if is_text else quantity)
    return _Counts(exact, math.ceil(exact * 1000), math.ceil(exact))


def _usable(quantity: Data) -> str | int | Fraction:
    return quantity if isinstance(quantity, (str, int, Fraction)) else 0


def amount(quantity: Data) -> Fraction:
    """In cores or bytes. What is no quantity counts as 0."""
    return _counts(_usable(quantity)).exact


def millicores(quantity: Data) -> int:
    return _counts(_usable(quantity)).thousandths


def byte_count(quantity: Data) -> int:
    return _counts(_usable(quantity)).whole


def whole_bytes(quantity: str) -> str:
    """The quantity as typed, unless it has a fraction of a byte, which the server warns about."""
    return quantity if amount(quantity).denominator == 1 else str(byte_count(quantity))


def format_cpu(thousandths: int) -> str:
    return f"{thousandths}m" if thousandths % 1000 else str(thousandths // 1000)


def format_memory(size: int) -> str:
    for unit, factor in (("Gi", GIBIBYTE), ("Mi", MEBIBYTE)):
        if size % factor == 0:
            return f"{size // factor}{unit}"
    return str(size)
