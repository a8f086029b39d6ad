"""Data as the public API hands it out."""

from fractions import Fraction
from typing import Any

from provctl.core.data import Data
from provctl.formats.numbers import fits_double


def plain(data: Data) -> Any:
    """A copy that the caller may change, with a float for each number that is not whole."""
    if isinstance(data, dict):
        return {key: plain(value) for key, value in data.items()}
    if isinstance(data, list):
        return [plain(item) for item in data]
    if isinstance(data, Fraction):
        return float(data) if abs(data) < 1 or fits_double(data) else round(data)
    return data
