"""The label that goes with a contract wherever it is applied."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.core.struct import Struct

if TYPE_CHECKING:
    from provctl.core.source import Span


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
    # Inside a test of `contracts/beyond.ncl`: what has kept its verdict from being sure.
    doubts: list[object] | None = None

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
