"""Labels, rejections and blame: how a contract says that it is broken, and by whom."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from provctl.core.diagnostics import Related
from provctl.core.spelling import did_you_mean
from provctl.core.struct import Struct
from provctl.lang.runtime.errors import EvalError

if TYPE_CHECKING:
    from provctl.core.source import Span
    from provctl.lang.runtime.records import Record
    from provctl.lang.runtime.values import Contract, Lazy


class BlameLabel(Struct):
    """What a contract needs to know in order to assign blame."""

    span: Span | None  # the annotation
    value_span: Span | None = None
    field: str | None = None
    positive: bool = True  # flips at each argument position: False blames the caller
    in_function: bool = False
    message: str | None = None
    notes: tuple[str, ...] = ()
    # For each enclosing `forall`, the polarity at which it was applied.
    polarities: tuple[tuple[object, bool], ...] = ()

    def for_field(self, name: str, value_span: Span | None) -> BlameLabel:
        label = object.__new__(
            BlameLabel
        )  # `replace` is three times slower, and this runs per field
        label.__dict__ = self.__dict__ | {"field": name, "value_span": value_span}
        return label

    def inside_function(self) -> tuple[BlameLabel, BlameLabel]:
        """The labels for a function's argument and for its result."""
        argument, result = object.__new__(BlameLabel), object.__new__(BlameLabel)
        result.__dict__ = self.__dict__ | {"in_function": True}
        argument.__dict__ = result.__dict__ | {"positive": not self.positive}
        return argument, result


class Rejection:
    """An immediate failure. It is no error yet, since `any_of` or `not` may expect one."""

    # When only a record's field names are wrong: those names, and the record without them.
    extra: Sequence[str] = ()
    missing: Sequence[str] = ()
    rest: Record | None = None
    # In a sequence of contracts: this one's label, and those that have not had their turn.
    label: BlameLabel | None = None
    remaining: Sequence[tuple[Lazy, BlameLabel]] = ()

    def __init__(
        self,
        contract: Contract | Record,
        value: Lazy,
        message: str | None = None,
        notes: tuple[str, ...] = (),
    ) -> None:
        self.contract = contract
        self.value = value
        self.message = message
        self.notes = notes


class BlameError(EvalError):
    """A broken contract. It has no rejection when the contract called `std.contract.blame`."""

    def __init__(self, label: BlameLabel, rejection: Rejection | None = None) -> None:
        self.label = label
        self.rejection = rejection
        messages = (label.message, rejection.message if rejection else None)
        self.reason = ": ".join(filter(None, messages))
        notes = (rejection.notes if rejection else ()) or label.notes
        headline = f"contract broken by {_culprit(label)}"
        super().__init__(
            "contract.broken",
            f"{headline}: {self.reason}" if self.reason else headline,
            label.value_span if label.value_span and not label.in_function else label.span,
            help="\n".join(notes) or (_spelling(rejection) if rejection else None),
            related=(Related("the contract is applied here", label.span),) if label.span else (),
        )


def _spelling(rejection: Rejection) -> str | None:
    declared = getattr(rejection.contract, "fields", ())
    return did_you_mean(rejection.extra[0], declared) if rejection.extra else None


def _culprit(label: BlameLabel) -> str:
    name = f"`{label.field}`" if label.field else None
    if not label.in_function:
        return f"the value of {name}" if name else "a value"
    if label.positive:
        return f"the function {name}" if name else "a function"
    return f"the caller of {name}" if name else "the caller"
