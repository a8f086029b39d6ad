"""Nickel layers, whose computed fields follow later overrides.

A field that reads its siblings is code waiting for a record. Here it gets the final one: all the
layers stacked lazily, with the contracts' defaults below them and strings turned into tags.

    { name = "base", description = "Platform of %{name}" }    # base.ncl
    name: acme                                                # gives "Platform of acme"

Once read against that record, a Nickel layer is plain data like any other.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from provctl.check import shapes as s
from provctl.check.by_evaluator import scalar
from provctl.core.source import Source, Span
from provctl.lang.convert import AlreadyReportedError, from_data, from_input
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.data_origin import DataOrigin
from provctl.lang.runtime.display import to_text
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.records import (
    DEFAULT,
    Dependent,
    Field,
    Metadata,
    MissingDefinitionError,
    Record,
    evaluate_in,
)
from provctl.lang.runtime.values import UNSET, Tag, Unset, force
from provctl.workspace.layer.stack import ADDITIVE
from provctl.workspace.read.extends import MODE_KEYS

if TYPE_CHECKING:
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Env, Lazy, Value
    from provctl.workspace.modes import Modes
    from provctl.workspace.platform import Platform

_CONTRACT_DEFAULT = Metadata(DEFAULT, span=Span(Source("", "", shipped=True), 0, 0))


class FinalRecord:
    """All layers as one lazy record. A layer is plain data, or the record of a Nickel file."""

    def __init__(
        self, platform: Platform, modes: Modes, mode: str, layers: Sequence[Tree | Record]
    ) -> None:
        self.platform = platform
        self.modes = modes
        self.mode = mode
        self.record = Record({})
        records = [one if isinstance(one, Record) else _as_record(one) for one in layers]
        # A file's section for the mode can only be evaluated once the file has a record to read.
        self._fill(records)
        self._fill([part for one in records for part in (one, *self._sections(one))])

    def _fill(self, records: list[Record]) -> None:
        fields = self._stack(records, self.platform.shape, {}).fields
        self.record.fields = fields | dict.fromkeys(
            MODE_KEYS, Field(Tag(self.modes[self.mode].built_in))
        )
        self.record.values.clear()

    def _sections(self, file: Record) -> list[Record]:
        try:
            sections = (
                file.fields["modes"].evaluate(self.record, "modes") if file.has("modes") else None
            )
            if not isinstance(sections, Record):
                return []
            keys = {key: self.modes.named(key) for key in sections.names()}
            lineage = self.modes[self.mode].lineage
            values = [sections.get(key) for one in lineage for key in keys if keys[key] == one]
        except EvalError:
            return []  # reading the layer reports it
        return [value for value in values if isinstance(value, Record)]

    def is_active(self, key: str) -> bool:
        return self.modes.named(key) in self.modes[self.mode].lineage

    def _stack(self, records: list[Record], shape: s.Shape, defaults: dict[str, Tree]) -> Record:
        """`defaults` are those that a contract further out gives to this record or its blocks."""
        own = {name: field.default for name, field in s.declared(shape).items()}
        given = {name: value for name, value in defaults.items() if not isinstance(value, dict)}
        fallbacks = {name: v for name, v in (own | given).items() if not isinstance(v, Unset)}
        fields = {name: Field(from_data(v), _CONTRACT_DEFAULT) for name, v in fallbacks.items()}
        for name in dict.fromkeys(name for record in records for name in record.fields):
            definitions = [record.fields[name] for record in records if name in record.fields]
            valued = [one for one in definitions if one.value is not UNSET]
            if valued:
                inner = _inner_defaults(shape, defaults, name)
                # A helper may have the name of a field, such as one that a later version has added.
                is_helper = any(one.metadata.not_exported for one in definitions)
                child = s.ANYTHING if is_helper else shape.child(name)
                slot = _Slot(name, valued, child, fallbacks.get(name, UNSET), inner)
                adds_up = shape is self.platform.shape and name in ADDITIVE and not is_helper
                value = Dependent(_sum if adds_up else self._value, slot)
                fields[name] = Field(value, valued[-1].metadata)
            else:
                fields.setdefault(name, definitions[-1])
        return Record(fields, open=any(record.open for record in records))

    def _value(self, frame: Env) -> Value:
        record, slot = frame
        records: list[Record] = []
        for definition in reversed(slot.definitions):
            value = _own_value(definition, record, slot.name)
            if isinstance(value, Record):
                records.insert(0, value)
            elif (short := slot.shape.find(s.Shorthand)) and value is not None:
                if not records:
                    return value  # as it was written, which is how its readers expect it
                records.insert(0, Record({short.field: Field(value)}))
            elif records or (value is None and slot.shape is not s.ANYTHING):
                break
            else:
                return self._checked(value, slot.shape)
        if records:
            return self._stack(records, slot.shape, slot.inner_defaults)
        if isinstance(slot.fallback, Unset):
            raise MissingDefinitionError(slot.name, None)
        return force(from_data(slot.fallback))

    def _checked(self, value: Value, shape: s.Shape) -> Value:
        if shape is s.ANYTHING or isinstance(value, list):
            return value
        if shape.find(s.Text) and to_text(value) is not None:
            return to_text(value)
        accepted = self.platform.checker.accepted(scalar(value, ()), shape)
        if isinstance(accepted, Unset):
            raise AlreadyReportedError
        return force(from_data(accepted))


class _Slot(NamedTuple):
    name: str
    definitions: list[Field]
    shape: s.Shape
    fallback: Tree | Unset
    inner_defaults: dict[str, Tree]


def _sum(frame: Env) -> Value:
    """The items of all layers since the last that removed them."""
    record, slot = frame
    items: list[Lazy] = []
    for definition in slot.definitions:
        value = _own_value(definition, record, slot.name)
        items = items + value if isinstance(value, list) else []
    return items


def _inner_defaults(shape: s.Shape, defaults: dict[str, Tree], name: str) -> dict[str, Tree]:
    if by_key := shape.find(s.KeyDefaults):
        return {by_key.block: dict.fromkeys(by_key.fields, by_key.from_key(name))}
    inner = defaults.get(name)
    return inner if isinstance(inner, dict) else {}


def _as_record(data: Tree) -> Record:
    record = from_input(data, DataOrigin(None, ()))
    assert isinstance(record, Record)
    return record


def _own_value(field: Field, record: Record, name: str) -> Value:
    """One layer's value. If it breaks its own contracts, those judge the final result instead."""
    try:
        return field.evaluate(record, name)
    except BlameError:
        if field.contracts is None or isinstance(field.value, Unset):
            raise
        return evaluate_in(record, field.value)
