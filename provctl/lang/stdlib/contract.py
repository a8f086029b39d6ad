"""`std.contract`: making contracts, applying them and blaming."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from provctl.lang.runtime import recovery
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.contracts import (
    AllOf,
    AnyOf,
    CustomContract,
    apply,
    as_variant,
    check,
    guard,
    name_list,
    reject_kind,
    rejection_from,
)
from provctl.lang.runtime.display import kind_of, type_name
from provctl.lang.runtime.equality import equal
from provctl.lang.runtime.merge import merge_fields
from provctl.lang.runtime.records import Field, Record
from provctl.lang.runtime.values import UNSET, Contract, Rejection, Tag, Variant, force
from provctl.lang.stdlib.callbacks import bad_result, truth, unary
from provctl.lang.stdlib.define import (
    ANY,
    ARRAY,
    FUNCTION,
    LABEL,
    LAZY,
    STRING,
    StdModule,
    as_function,
    pending,
)

if TYPE_CHECKING:
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.values import Lazy, Value

module = StdModule("std.contract")
labels = StdModule("std.contract.label")
module.fresh |= {
    "label": labels.record,
    "unstable": lambda: import_module("provctl.lang.stdlib.unstable").module.record(),
}
module.function("custom", FUNCTION)(CustomContract)
module.function("any_of", ARRAY)(AnyOf)
module.function("all_of", ARRAY)(AllOf)
module.function("Sequence", ARRAY)(AllOf)


@module.function("apply", ANY, LABEL, LAZY)
def _apply(contract: Value, label: BlameLabel, value: Lazy) -> Value:
    result = apply(contract, value, label)
    recovery.remember(result)
    return result


@module.function("check", ANY, LABEL, LAZY)
def _check(contract: Value, label: BlameLabel, value: Lazy) -> Value:
    return as_variant(check(contract, value, label))


@module.function("blame", LABEL)
def _blame(label: BlameLabel) -> Value:
    raise BlameError(label)


@module.function("blame_with_message", STRING, LABEL)
def _blame_with_message(message: str, label: BlameLabel) -> Value:
    raise BlameError(label.replace(message=message))


@labels.function("with_message", STRING, LABEL)
def _with_message(message: str, label: BlameLabel) -> Value:
    return label.replace(message=message)


@labels.function("with_notes", ARRAY, LABEL)
def _with_notes(notes: list[Lazy], label: BlameLabel) -> Value:
    texts = [STRING.take("std.contract.label.with_notes", note) for note in notes]
    return label.replace(notes=tuple(texts))


@labels.function("append_note", STRING, LABEL)
def _append_note(note: str, label: BlameLabel) -> Value:
    return label.replace(notes=(*label.notes, note))


class _Wrapping(Contract):
    """A contract made from one argument, which is not evaluated until a value is checked."""

    __slots__ = ("argument",)
    is_type = False

    def __init__(self, argument: Lazy) -> None:
        self.argument = argument


@module.function("from_predicate", LAZY)
class _FromPredicate(_Wrapping):
    __slots__ = ()

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        name = "std.contract.from_predicate"
        body, env = unary(name, self.argument, needed=True)
        return value if truth(name, body((value, env))) else Rejection(self, value)


@module.function("from_validator", LAZY)
class _FromValidator(_Wrapping):
    __slots__ = ()

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        name = "std.contract.from_validator"
        body, env = unary(name, self.argument, needed=True)
        result = body((value, env))
        if isinstance(result, Tag) and result.name == "Ok":
            return value
        if isinstance(result, Variant) and result.name == "Error":
            return rejection_from(force(result.argument), self, value)
        raise bad_result(name, "`'Ok` or `'Error {…}`", result)


@module.function("not", LAZY)
class _Not(_Wrapping):
    __slots__ = ()

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        if isinstance(check(force(self.argument), value, label), Rejection):
            return value
        return Rejection(self, value, "expected a value that the negated contract rejects")


@module.function("Equal", ANY)
def _equal(constant: Value) -> Value:
    return as_function(_Equal(constant))


class _Equal(_Wrapping):
    """Checks the shape of a record or array at once, and each part when it is read."""

    __slots__ = ()

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        constant, value = force(self.argument), force(value)
        if isinstance(constant, Record) and isinstance(value, Record):
            return self._check_fields(constant, value, label)
        if isinstance(constant, list) and isinstance(value, list):
            if len(constant) != len(value):
                return Rejection(self, value, f"expected an array of length {len(constant)}")
            pairs = zip(constant, value, strict=True)
            return [guard(_Equal(wanted), item, label) for wanted, item in pairs]
        if type_name(constant) != type_name(value):
            return reject_kind(self, value, kind_of(constant))
        if equal(value, constant):
            return value
        return Rejection(self, value, "expected the value that the contract names")

    def _check_fields(
        self, constant: Record, record: Record, label: BlameLabel
    ) -> Lazy | Rejection:
        if extra := [name for name in record.names() if name not in constant.fields]:
            return Rejection(self, record, name_list("extra field", extra))
        if missing := [name for name in constant.names() if name not in record.fields]:
            return Rejection(self, record, name_list("missing field", missing))
        fields = record.fields.copy()
        for name in fields.keys() & constant.fields.keys():
            added = Field(UNSET, fields[name].metadata, pending(_Equal(constant.lazy(name)), label))
            fields[name] = merge_fields(fields[name], added)
        return Record(fields, record.open, record.origin, record.tail)
