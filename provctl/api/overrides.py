"""`eval --set FIELD=VALUE`, which is a merge with `{ FIELD | force = VALUE }`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check.shape_of import Describer
from provctl.core.data import value_at
from provctl.core.diagnostics import ProvctlError
from provctl.lang.convert import from_data
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.records import FORCE, Field, Metadata, Record
from provctl.lang.runtime.values import Tag
from provctl.lang.syntax.nodes import Expr
from provctl.workspace.read.set_option import Setting, split_setting, wants_text

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.runtime.values import Lazy, Value


def overrides(settings: Sequence[str], value: Value, contracts: Sequence[Value]) -> Record:
    """The record to merge into `value`. Each setting is laid over those before it."""
    record = Record({})
    for text in settings:
        path = split_setting(text)[0]
        record = _with_field(record, path, _forced(text, _shape_at(path, value, contracts)))
    return record


def _with_field(holder: Value, path: FieldPath, field: Field) -> Record:
    """A merge would not do, since a record that is forced drops whatever is merged into it."""
    fields = holder.fields if isinstance(holder, Record) else {}
    name, below = str(path[0]), path[1:]
    if below and isinstance(holder, Record) and name in fields:
        field = Field(_with_field(holder.get(name), below, field), fields[name].metadata)
    elif below:
        field = Field(_with_field(None, below, field), Metadata(span=field.metadata.span))
    return Record({**fields, name: field})


def _forced(text: str, shape: s.Shape) -> Field:
    setting = Setting(text, lambda _: shape)
    if setting.faults:
        raise ProvctlError(*setting.faults)
    data = value_at(setting.data, setting.path)
    if data is None and wants_text(shape) and not shape.find(s.Nullable):
        data = "null"
    is_tag = isinstance(data, str) and shape.find(s.EnumShape)
    lazy: Lazy = Tag(data) if is_tag else from_data(data)
    key, written, _ = setting.locate(setting.path)
    return Field(lazy, Metadata(FORCE, span=key, expression=Expr(written.start, written.end)))


def _shape_at(path: FieldPath, value: Value, contracts: Sequence[Value]) -> s.Shape:
    """All that the contracts, and the annotations on the way to a field, ask of it."""
    describer = Describer()
    shapes = [describer.shape(contract).at(path) for contract in contracts]
    # What cannot be evaluated yet may be just what the settings are about to mend.
    with suppress(EvalError):
        for depth, step in enumerate(map(str, path), 1):
            if not (isinstance(value, Record) and step in value.fields):
                break
            shapes.append(describer.shape(value).child(step).at(path[depth:]))
            if depth < len(path):
                value = value.get(step)
            elif (static := value.fields[step].metadata.type) and static.text == "String":
                shapes.append(s.Primitive("string"))
    return s.AllOf(shapes)
