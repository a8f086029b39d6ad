"""Kubernetes quantities as numbers, and back."""

import math
from fractions import Fraction

from provctl.core.data import Data
from provctl.lang.shipped_facts import call_shipped

MEBIBYTE = 2**20
GIBIBYTE = 2**30


def amount(quantity: Data) -> Fraction:
    """In cores or bytes. What is no quantity counts as 0."""
    if isinstance(quantity, str):
        return Fraction(call_shipped("contracts/quantities.ncl", "amount", quantity))
    return Fraction(quantity if isinstance(quantity, int | Fraction) else 0)


def millicores(quantity: Data) -> int:
    return math.ceil(amount(quantity) * 1000)


def byte_count(quantity: Data) -> int:
    return math.ceil(amount(quantity))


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
