"""Merging, the `&` operator.

Records merge field by field. The higher priority wins whole, a tie merges the two values, and the
contracts of both sides stay. Anything else merges only with its equal.

    { a | default = { x = 1 } } & { a = { y = 2 } }   # { a = { y = 2 } }
    { a = { x = 1 } } & { a = { y = 2 } }             # { a = { x = 1, y = 2 } }
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.core.diagnostics import Related
from provctl.lang.runtime.display import kind_of, refuse_sealed
from provctl.lang.runtime.equality import equal
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.records import EMPTY, Dependent, Field, Metadata, Record, evaluate_in
from provctl.lang.runtime.values import (
    UNSET,
    Contract,
    DataString,
    Function,
    Tag,
    Thunk,
    Unset,
    Variant,
    force,
)

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Env, Lazy, Value


class MergeError(EvalError):
    """Two values that cannot be one."""

    def __init__(self, left: Value, right: Value) -> None:
        first, second = kind_of(left), kind_of(right)
        what = f"{first} with {'another one' if first == second else second}"
        super().__init__("merge.conflict", f"cannot merge {what}")
        self.values = (left, right)


def merge(left: Value, right: Value) -> Value:
    if isinstance(left, Record) and isinstance(right, Record):
        return merge_records(left, right)
    if isinstance(left, Variant) and isinstance(right, Variant) and left.name == right.name:
        return Variant(left.name, Thunk(_merge_lazy, (left.argument, right.argument)))
    if isinstance(left, list) and isinstance(right, list) and len(left) == len(right):
        return [Thunk(_equal_items, pair) for pair in zip(left, right, strict=True)]
    if isinstance(left, Tag) and isinstance(right, DataString) and left.name == right:
        return left
    refuse_sealed(left)
    refuse_sealed(right)
    if isinstance(left, Function | Contract | Variant) or not equal(left, right):
        raise MergeError(left, right)
    return right


def _merge_lazy(pair: Env) -> Value:
    return merge(force(pair[0]), force(pair[1]))


def _equal_items(pair: Env) -> Value:
    """Two items of merged arrays. What is inside them is compared when it is read."""
    left, right = force(pair[0]), force(pair[1])
    if isinstance(left, list) and isinstance(right, list):
        return merge(left, right)
    if isinstance(left, Record) and isinstance(right, Record):
        if set(left.names()) == set(right.names()):
            return Record(right.fields | _equal_fields(left, right), right.open, right.origin)
    elif equal(left, right):
        return right
    hint = "join arrays with `@`, or let one win with `| default` or `| force`"
    raise EvalError("merge.conflict", "cannot merge two arrays that are not equal", help=hint)


def _equal_fields(left: Record, right: Record) -> dict[str, Field]:
    return {
        name: Field(Thunk(_equal_items, (left.lazy(name), right.lazy(name))), field.metadata)
        for name, field in right.fields.items()
        if not field.is_hidden()
    }


def merge_records(left: Record, right: Record, *, left_is_contract: bool = False) -> Record:
    """The contracts on a field run left to right, except that a record contract's come last."""
    if left is EMPTY or right is EMPTY:
        return right if left is EMPTY else left
    if left.tail or right.tail:
        left.refuse_sealed_tail()
        right.refuse_sealed_tail()
    fields = left.fields.copy()
    merge_into(fields, right.fields, left_is_contract)
    return Record(fields, left.open or right.open, right.origin or left.origin)


def merge_into(fields: dict[str, Field], more: dict[str, Field], more_first: bool = False) -> None:
    for name, field in more.items():
        fields[name] = merge_fields(fields[name], field, more_first) if name in fields else field


def merge_fields(left: Field, right: Field, right_first: bool = False) -> Field:
    contracts, later = left.contracts, right.contracts
    if contracts and later:
        contracts = later.then(contracts) if right_first else contracts.then(later)
    one, other = left.metadata, right.metadata
    value: Lazy | Dependent | Unset
    if right.value is UNSET:
        value, winner = left.value, one
    elif left.value is UNSET or one.priority < other.priority:
        value, winner = right.value, other
    elif one.priority > other.priority:
        value, winner = left.value, one
    elif type(left.value) is Dependent or type(right.value) is Dependent:
        value, winner = Dependent(_merge_tie, (left, right)), other
    else:
        value, winner = Thunk(_merge_tie, (None, (left, right))), other
    return Field(value, _merge_metadata(one, other, winner), contracts or later)


def _merge_metadata(left: Metadata, right: Metadata, winner: Metadata) -> Metadata:
    optional = left.optional and right.optional
    not_exported = left.not_exported or right.not_exported
    doc, static = left.doc or right.doc, left.type or right.type
    is_same = optional == winner.optional and not_exported == winner.not_exported
    if is_same and doc == winner.doc and static is winner.type:
        return winner
    place = winner.span, winner.expression
    return Metadata(winner.priority, optional, not_exported, doc, *place, static)


def _merge_tie(frame: Env) -> Value:
    record, (left, right) = frame
    first, second = evaluate_in(record, left.value), evaluate_in(record, right.value)
    try:
        return merge(first, second)
    except MergeError as error:
        error.span = right.metadata.value_span()
        if other := left.metadata.value_span():
            error.related = (Related("the other value", other),)
        error.help = "to override a value, mark it `| default` or the new one `| force`"
        raise
