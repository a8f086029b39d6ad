"""Kubernetes quantities as numbers, and back."""

import math
import re
from fractions import Fraction

from provctl.core.data import Data

MEBIBYTE = 2**20
GIBIBYTE = 2**30

_QUANTITY = re.compile(r"([0-9]*\.?[0-9]+(?:e[0-9]{1,2})?)(m|k|Ki|[MGTP]i?|)")
_UNITS: dict[str, int | Fraction] = {
    "": 1,
    "m": Fraction(1, 1000),
    **{unit: 1000**power for power, unit in enumerate(["k", "M", "G", "T", "P"], 1)},
    **{unit: 1024**power for power, unit in enumerate(["Ki", "Mi", "Gi", "Ti", "Pi"], 1)},
}


def amount(quantity: Data) -> Fraction:
    """In cores or bytes. What is no quantity counts as 0, as it does for the rules."""
    if isinstance(quantity, int | Fraction):
        return Fraction(quantity)
    match = _QUANTITY.fullmatch(quantity) if isinstance(quantity, str) else None
    return Fraction(match[1]) * _UNITS[match[2]] if match else Fraction(0)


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
