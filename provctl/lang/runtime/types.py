"""Static types as contracts. Polymorphism has a module of its own, `sealing`."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.lang.runtime.contracts import Primitive as Primitive
from provctl.lang.runtime.contracts import (
    apply,
    guard,
    name_list,
    reject_kind,
    same_contract,
)
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.functions import call
from provctl.lang.runtime.pending_contracts import FieldContract, PendingContracts
from provctl.lang.runtime.records import Field, MissingDefinitionError, Record, without
from provctl.lang.runtime.values import (
    UNSET,
    Contract,
    DataString,
    Function,
    Rejection,
    Tag,
    Thunk,
    TrackedArray,
    Variant,
    force,
)

if TYPE_CHECKING:
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.sealing import RowVariable
    from provctl.lang.runtime.values import Env, Lazy, Value


class Dyn(Contract):
    """Accepts anything, unevaluated."""

    __slots__ = ()

    def check(self, value: Lazy, label: BlameLabel) -> Lazy:
        return value


DYN = Dyn()
NUMBER = Primitive("a number", int, Fraction)
STRING = Primitive("a string", str, DataString)
BOOL = Primitive("a boolean", bool)


class ArrayOf(Contract):
    """`Array item`. Each item is checked when it is read."""

    __slots__ = ("item",)

    def __init__(self, item: Lazy) -> None:
        self.item = item

    def same_as(self, other: Contract) -> bool:
        return isinstance(other, ArrayOf) and same_contract(self.item, other.item)

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        array = force(value)
        if not isinstance(array, list):
            return reject_kind(self, array, "an array")
        tracked = array if isinstance(array, TrackedArray) else TrackedArray([], None)
        if self.item is DYN or any(same_contract(one, self.item) for one in tracked.contracts):
            return array
        items: list[Lazy]
        if tracked.origin:
            items = [
                Thunk(_check_input_item, (self.item, item, label, tracked.origin, index))
                for index, item in enumerate(array)
            ]
        else:
            passing = self.item.classes if isinstance(self.item, Primitive) else ()
            items = [one if type(one) in passing else guard(self.item, one, label) for one in array]
        return TrackedArray(items, tracked.origin, (*tracked.contracts, self.item))


class PolymorphicArrayOf(ArrayOf):
    """`Array a`. Each check seals or unseals the items, so it is never skipped as a repeat."""

    __slots__ = ()

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        array = force(value)
        if not isinstance(array, list):
            return reject_kind(self, array, "an array")
        return [guard(self.item, item, label) for item in array]


def _check_input_item(arguments: Env) -> Value:
    contract, item, label, origin, index = arguments
    try:
        return apply(force(contract), item, label)
    except EvalError as error:
        error.origin = error.origin or origin.child(index)
        raise


class DictionaryOf(Contract):
    """`{_ | value}`, which travels with the fields, or `{_ : value}`, which checks them once."""

    __slots__ = ("is_contract", "value")

    def __init__(self, value: Lazy, is_contract: bool) -> None:
        self.value = value
        self.is_contract = is_contract

    def same_as(self, other: Contract) -> bool:
        return (
            isinstance(other, DictionaryOf)
            and self.is_contract == other.is_contract
            and same_contract(self.value, other.value)
        )

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        record = force(value)
        if not isinstance(record, Record):
            return reject_kind(self, record, "a record")
        if self.value is DYN:
            return record
        if not self.is_contract:
            record.refuse_sealed_tail()
            fields = {
                name: _checked_once(record, name, self.value, label) for name in record.names()
            }
            return Record(fields, record.open, record.origin)
        added = PendingContracts(([FieldContract(self.value, label)],))
        fields = {
            name: Field(
                one.value, one.metadata, one.contracts.then(added) if one.contracts else added
            )
            for name, one in record.fields.items()
        }
        return Record(fields, record.open, record.origin, record.tail)


def _checked_once(record: Record, name: str, contract: Lazy, label: BlameLabel) -> Field:
    field = record.fields[name]
    if field.is_hidden():
        return field
    if field.value is UNSET:
        raise MissingDefinitionError(name, field.metadata.span)
    label = label.for_field(name, field.metadata.value_span())
    return Field(guard(contract, record.lazy(name), label), field.metadata)


class RecordOf(Contract):
    """`{a : T; tail}`. Unlike a record contract, it rejects a missing field at once."""

    __slots__ = ("rows", "tail")

    def __init__(self, rows: dict[str, Lazy], tail: Dyn | RowVariable | None) -> None:
        self.rows = rows
        self.tail = tail

    def same_as(self, other: Contract) -> bool:
        return (
            isinstance(other, RecordOf)
            and self.tail is other.tail
            and _same_rows(self.rows, other.rows)
        )

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        record = force(value)
        if not isinstance(record, Record):
            return reject_kind(self, record, "a record")
        present = {
            name: _checked_once(record, name, contract, label)
            for name, contract in self.rows.items()
            if name in record.fields
        }
        missing = [name for name in self.rows if name not in present]
        extra = [] if self.tail else [name for name in record.names() if name not in self.rows]
        checked = Record(present, origin=record.origin)
        if missing or extra:
            message = (
                name_list("missing field", missing) if missing else name_list("extra field", extra)
            )
            rejection = Rejection(self, record, message)
            rejection.missing, rejection.extra, rejection.rest = missing, extra, checked
            return rejection
        if self.tail is None and record.tail:
            return Rejection(self, record, "extra fields, sealed by a polymorphic contract")
        if self.tail is None:
            return checked
        others = without(record, self.rows)
        if isinstance(self.tail, Dyn):
            return Record(present | others.fields, False, record.origin, record.tail)
        return self.tail.check_tail(checked, others, label)


class EnumOf(Contract):
    """`[| 'a, 'b T |]`. An open enum lets other cases through."""

    __slots__ = ("open", "tags", "variants")

    def __init__(self, tags: tuple[str, ...], variants: dict[str, Lazy], open: bool) -> None:
        self.tags = tags
        self.variants = variants
        self.open = open

    def same_as(self, other: Contract) -> bool:
        return (
            isinstance(other, EnumOf)
            and (self.tags, self.open) == (other.tags, other.open)
            and _same_rows(self.variants, other.variants)
        )

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        value = force(value)
        if isinstance(value, Tag) and value.name in self.tags:
            return value
        if isinstance(value, DataString) and value in self.tags:
            return Tag(str(value))
        if isinstance(value, Variant) and value.name in self.variants:
            return Variant(value.name, guard(self.variants[value.name], value.argument, label))
        cases = [f"'{name}" for name in self.tags] + [f"'{name} …" for name in self.variants]
        expected = "an enum" if self.open or not cases else f"one of {', '.join(cases)}"
        if not isinstance(value, Tag | Variant):
            return reject_kind(self, value, expected)
        return value if self.open else Rejection(self, value, f"expected {expected}")


def _same_rows(left: dict[str, Lazy], right: dict[str, Lazy]) -> bool:
    return left.keys() == right.keys() and all(same_contract(left[k], right[k]) for k in left)


class Arrow(Contract):
    """`domain -> codomain`. A bad argument is the caller's fault, so its label is flipped."""

    __slots__ = ("codomain", "domain")

    def __init__(self, domain: Lazy, codomain: Lazy) -> None:
        self.domain = domain
        self.codomain = codomain

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        function = force(value)
        if not isinstance(function, Function):
            return reject_kind(self, function, "a function")
        return Function(1, self._call, (function, label.inside_function()))

    def _call(self, frame: Env) -> Value:
        argument, (function, (argument_label, result_label)) = frame
        domain = self.domain
        if domain is not DYN and not (
            type(domain) is Primitive and type(argument) in domain.classes
        ):
            argument = guard(domain, argument, argument_label)
        if self.codomain is DYN:
            return call(function, argument)
        return apply(force(self.codomain), call(function, argument), result_label)
