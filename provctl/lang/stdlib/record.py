"""`std.record`.

A function that rebuilds a record freezes it first: each field keeps its value and metadata, but
no longer follows its siblings or carries its contracts into a later merge.

    (std.record.insert "c" 0 { a | default = 1, b = a } & { a = 5 }).b   # 1
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.lang.runtime.contracts import name_list, reject_kind
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.merge import merge_into
from provctl.lang.runtime.records import (
    EMPTY,
    Dependent,
    Field,
    MissingDefinitionError,
    Record,
    record_of,
)
from provctl.lang.runtime.values import UNSET, Contract, Rejection, Thunk, Unset, force
from provctl.lang.stdlib.callbacks import binary, truth, unary
from provctl.lang.stdlib.define import ARRAY, LAZY, RECORD, STRING, StdModule, bad_argument

if TYPE_CHECKING:
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.values import Env, Lazy, Value

module = StdModule("std.record")

# Reading


@module.function("fields", RECORD)
def _fields(record: Record) -> Value:
    return [*sorted(record.names())]


@module.function("fields_with_opts", RECORD)
def _fields_with_opts(record: Record) -> Value:
    return [*sorted(record.fields)]


@module.function("length", RECORD)
def _length(record: Record) -> Value:
    return len(record.names())


@module.function("is_empty", RECORD)
def _is_empty(record: Record) -> Value:
    return all(field.is_hidden() for field in record.fields.values())


@module.function("has_field", STRING, RECORD)
def _has_field(name: str, record: Record) -> Value:
    return name in record.fields and record.has(name)


@module.function("has_field_with_opts", STRING, RECORD)
def _has_field_with_opts(name: str, record: Record) -> Value:
    return name in record.fields


@module.function("get", STRING, RECORD)
def _get(name: str, record: Record) -> Value:
    return record.get(name)


@module.function("get_or", STRING, LAZY, RECORD)
def _get_or(name: str, default: Lazy, record: Record) -> Value:
    field = record.fields.get(name)
    if field is None or field.value is UNSET:
        return default.force() if type(default) is Thunk else default  # type: ignore[return-value]
    return record.get(name)


@module.function("values", RECORD)
def _values(record: Record) -> Value:
    values = _defined_values(record)
    return [values[name] for name in sorted(values)]


@module.function("to_array", RECORD)
def _to_array(record: Record) -> Value:
    return [
        Record({"field": Field(name), "value": Field(record.lazy(name))})
        for name in sorted(record.names())
    ]


@module.function("apply_on", LAZY, LAZY, LAZY, LAZY)
def _apply_on(name: Lazy, function: Lazy, left: Lazy, right: Lazy) -> Value:
    body, env = binary("std.record.apply_on", function, needed=True)
    return body((Thunk(_read, (name, right)), (Thunk(_read, (name, left)), env)))


def _read(frame: Env) -> Value:
    name = STRING.take("std.record.apply_on", frame[0])
    return _get(name, RECORD.take("std.record.apply_on", frame[1]))


def _defined_values(record: Record) -> dict[str, Lazy]:
    """The visible fields, unevaluated. One that is only declared is an error at once."""
    values: dict[str, Lazy] = {}
    for name, field in record.fields.items():
        value = field.value
        if isinstance(value, Unset):
            if not field.metadata.optional:
                raise MissingDefinitionError(name, field.metadata.span)
        elif isinstance(value, Dependent) or field.contracts or record.origin:
            values[name] = record.lazy(name)
        else:
            values[name] = value
    return values


# Rebuilding


class _FrozenFields(dict[str, Field]):
    """Marks fields as frozen already, so that a fold of inserts does not visit them each time."""

    __slots__ = ()


def _frozen(record: Record) -> dict[str, Field]:
    fields = _FrozenFields(record.fields)
    if type(record.fields) is _FrozenFields:
        return fields
    if not fields:
        record.refuse_sealed_tail()  # Nickel does so only when nothing but the tail is left
    for name, field in record.fields.items():
        if field.contracts or type(field.value) is Dependent:
            value = UNSET if field.value is UNSET else record.lazy(name)
            fields[name] = Field(value, field.metadata)
    return fields


def _like(record: Record, fields: dict[str, Field]) -> Record:
    if record is EMPTY and not fields:
        return EMPTY
    return Record(fields, record.open, record.origin, record.tail)


@module.function("freeze", RECORD)
def _freeze(record: Record) -> Value:
    return _like(record, _frozen(record))


@module.function("update", STRING, LAZY, RECORD)
def _update(name: str, value: Lazy, record: Record) -> Value:
    fields = _frozen(record)
    fields[str(name)] = Field(value)
    return _like(record, fields)


@module.function("insert", STRING, LAZY, RECORD)
def _insert(name: str, value: Lazy, record: Record) -> Value:
    if record.has(name):
        raise _already_there("std.record.insert", name)
    return _update(name, value, record)


@module.function("insert_with_opts", STRING, LAZY, RECORD)
def _insert_with_opts(name: str, value: Lazy, record: Record) -> Value:
    if name in record.fields:
        raise _already_there("std.record.insert_with_opts", name)
    return _update(name, value, record)


def _already_there(function: str, name: str) -> EvalError:
    message = f"`{function}` cannot add `{name}`: the record already has that field"
    return EvalError("eval.duplicate-field", message, help="`std.record.update` replaces a field")


@module.function("remove", STRING, RECORD)
def _remove(name: str, record: Record) -> Value:
    if not record.has(name):
        raise record.no_such_field(name)
    return _remove_with_opts(name, record)


@module.function("remove_with_opts", STRING, RECORD)
def _remove_with_opts(name: str, record: Record) -> Value:
    fields = _frozen(record)
    if fields.pop(name, None) is None:
        raise record.no_such_field(name)
    return _like(record, fields)


@module.function("map", LAZY, RECORD)
def _map(function: Lazy, record: Record) -> Value:
    body, env = binary("std.record.map", function)
    record.refuse_sealed_tail()
    fields = {
        name: Field(Thunk(body, (value, (name, env))), record.fields[name].metadata)
        for name, value in _defined_values(record).items()
    }
    return _like(record, fields)


@module.function("map_values", LAZY, RECORD)
def _map_values(function: Lazy, record: Record) -> Value:
    body, env = unary("std.record.map_values", function)
    record.refuse_sealed_tail()
    fields = {
        name: Field(Thunk(body, (value, env)), record.fields[name].metadata)
        for name, value in _defined_values(record).items()
    }
    return _like(record, fields)


@module.function("filter", LAZY, RECORD)
def _filter(predicate: Lazy, record: Record) -> Value:
    names = record.names()
    body, env = binary("std.record.filter", predicate, needed=names)
    fields = {}
    for name in names:
        value = record.lazy(name)
        if truth("std.record.filter", body((value, (name, env)))):
            fields[name] = Field(value)
    return Record(fields, origin=record.origin)


@module.function("from_array", ARRAY)
def _from_array(entries: list[Lazy]) -> Value:
    function = "std.record.from_array"
    values: dict[str, Lazy] = {}
    for item in entries:
        entry: Record = RECORD.take(function, item)
        entry_values = _defined_values(entry)
        if entry_values.keys() != {"field", "value"}:
            raise bad_argument(function, "expects records with just the fields `field` and `value`")
        name = str(STRING.take(function, entry.get("field")))
        if name in values:
            raise _already_there(function, name)
        values[name] = entry_values["value"]
    return record_of(values) if values else EMPTY


@module.function("merge_all", ARRAY)
def _merge_all(items: list[Lazy]) -> Value:
    records: list[Record] = [RECORD.take("std.record.merge_all", item) for item in items]
    if len(records) < 2:
        return records[0] if records else EMPTY
    # One by one, `&` would copy the growing record each time.
    merged = Record({})
    for record in records:
        record.refuse_sealed_tail()
        merge_into(merged.fields, record.fields)
        merged.open, merged.origin = merged.open or record.open, record.origin or merged.origin
    return merged


@module.function("FieldsMatch", LAZY)
class FieldsMatch(Contract):
    __slots__ = ("pattern",)
    is_type = False

    def __init__(self, pattern: Lazy) -> None:
        self.pattern = pattern

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        from provctl.lang.regex import matcher

        record = force(value)
        if not isinstance(record, Record):
            return reject_kind(self, record, "a record")
        if not record.names():
            return record
        pattern = STRING.take("std.record.FieldsMatch", self.pattern)
        matches = matcher(pattern)
        if wrong := [name for name in sorted(record.names()) if not matches(name)]:
            message = f"expected the name of the {name_list('field', wrong)} to match `{pattern}`"
            return Rejection(self, record, message)
        return record
