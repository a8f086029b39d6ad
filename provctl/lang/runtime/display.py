"""Values as text: for interpolation, and in words for messages."""

from __future__ import annotations

from decimal import MAX_EMAX, MIN_EMIN, Context, Decimal
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.core.diagnostics import Related
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import Contract, Function, Sealed, Tag, Variant

if TYPE_CHECKING:
    from provctl.core.source import Span
    from provctl.lang.runtime.values import Number, Value

_DIGITS = 16
_KINDS: tuple[tuple[type | tuple[type, ...], str, str], ...] = (
    (str, "String", "a string"),
    (bool, "Bool", "a boolean"),
    ((int, Fraction), "Number", "a number"),
    (Record, "Record", "a record"),
    (list, "Array", "an array"),
    (Tag, "Enum", "an enum tag"),
    (Variant, "Enum", "an enum variant"),
    (Function, "Function", "a function"),
    (type(None), "Other", "null"),
    (BlameLabel, "Label", "a label"),
)


def type_name(value: Value) -> str:
    """The tag that `std.typeof` gives."""
    refuse_sealed(value)
    if isinstance(value, Contract):
        return "Type" if value.is_type else "CustomContract"
    return next(name for kind, name, _ in _KINDS if isinstance(value, kind))


def kind_of(value: object) -> str:
    """What a value is, in words and without its content, which may be large or secret."""
    return next((words for kind, _, words in _KINDS if isinstance(value, kind)), "a contract")


def refuse_sealed(value: Value) -> None:
    if isinstance(value, Sealed):
        raise _inspected(value)


def wrong_type(what: str, expected: str, found: Value, span: Span | None = None) -> EvalError:
    """The error for `what` (an operator, say) being given the wrong kind of value."""
    if isinstance(found, Sealed):
        error = _inspected(found)
        error.related += (Related("it is inspected here", span),) if span else ()
        return error
    return EvalError("eval.type", f"{what} needs {expected}, but this is {kind_of(found)}", span)


def _inspected(sealed: Sealed) -> EvalError:
    message = "a value of a `forall` type may be passed on, but not inspected"
    return BlameError(sealed.label.replace(message=message))


def to_text(value: Value) -> str | None:
    """A value as interpolation writes it, if it can."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, int | Fraction):
        return number_text(value)
    if isinstance(value, Tag):
        return value.name
    return "null" if value is None else None


def number_text(number: Number) -> str:
    """A number rounded to 16 digits, in scientific form when it is very large or small."""
    if type(number) is int and -(10**_DIGITS) < number < 10**_DIGITS:
        return str(number)
    context = Context(prec=_DIGITS, Emax=MAX_EMAX, Emin=MIN_EMIN)
    rounded = context.divide(Decimal(number.numerator), Decimal(number.denominator))
    rounded = rounded.normalize(context)
    if -6 < rounded.adjusted() < _DIGITS:
        return f"{rounded:f}"
    return f"{rounded:e}".replace("e+", "e")
