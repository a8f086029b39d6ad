"""Finds the values that a file cannot hold, so that writing never stops half way."""

from fractions import Fraction
from typing import Any

from provctl.core import limits
from provctl.core.data import Data, FieldPath, format_path
from provctl.core.diagnostics import Diagnostic
from provctl.formats.faults import has_surrogate, too_deep
from provctl.formats.numbers import fits_double

_INT64 = range(-(2**63), 2**63)
# Beyond a double's range, an integer that ends in this many zeros came from an exponent: `4e512`.
# Any other was typed in full, and is written in full.
_EXPONENT_ZEROS = 100


def export_faults(data: Data, *, toml: bool = False) -> list[Diagnostic]:
    """What no format can hold, and with `toml` also what TOML cannot."""
    if toml and not isinstance(data, dict):
        return [Diagnostic("export.toml-root", "only a record can be written as TOML")]
    found: list[Diagnostic] = []
    _visit(data, [], toml, found)
    return found


def _visit(value: Any, steps: list[str | int], toml: bool, found: list[Diagnostic]) -> None:
    if not isinstance(value, (dict, list)):
        if fault := _scalar_fault(value, toml):
            found.append(_at(tuple(steps), *fault))
        return
    if len(steps) >= limits.NESTING:
        found.append(too_deep(None).replace(steps=tuple(steps)))
        return
    for step, item in value.items() if isinstance(value, dict) else enumerate(value):
        if type(step) is str and not step.isascii():
            _visit(step, steps, toml, found)
        # Most values are plain text or small numbers, and are passed over without a call.
        kind = type(item)
        if not (item.isascii() if kind is str else kind is int and item in _INT64):
            steps.append(step)
            _visit(item, steps, toml, found)
            steps.pop()


def _scalar_fault(value: Data, toml: bool) -> tuple[str, str, str] | None:
    """A code, the rest of a sentence about the value, and help."""
    if value is None and toml:
        return "export.null", "is null, which TOML cannot hold", "remove it, or write YAML or JSON"
    if isinstance(value, str) and has_surrogate(value):
        return "export.text", "holds bytes that are not UTF-8", "give the text in UTF-8"
    if not isinstance(value, int | Fraction):
        return None
    is_whole = value.denominator == 1
    if is_whole and value.numerator in _INT64:
        return None
    if not fits_double(value) and not (is_whole and value % 10**_EXPONENT_ZEROS):
        size = "small" if -1 < value < 1 else "large"
        return "export.number", f"is a number too {size} to write", "quote it if it is text"
    if is_whole and toml:
        return (
            "export.number",
            "does not fit TOML's 64-bit integers",
            "quote it, or write YAML or JSON",
        )
    return None


def _at(steps: FieldPath, code: str, predicate: str, help: str) -> Diagnostic:
    subject = f"`{format_path(steps)}`" if steps else "the value"
    return Diagnostic(code, f"{subject} {predicate}", steps=steps, help=help)
