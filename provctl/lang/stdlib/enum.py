"""`std.enum`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.lang.runtime.contracts import Declared, reject_kind
from provctl.lang.runtime.display import refuse_sealed
from provctl.lang.runtime.records import Field, Metadata, Record, record_of
from provctl.lang.runtime.values import UNSET, Contract, Tag, Thunk, Variant, force
from provctl.lang.stdlib.callbacks import unary
from provctl.lang.stdlib.define import (
    ANY,
    ENUM,
    LAZY,
    RECORD,
    STRING,
    Predicate,
    StdModule,
    bad_argument,
)

if TYPE_CHECKING:
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.values import Lazy, Rejection, Value


class _TagOrString(Contract):
    __slots__ = ()
    is_type = False

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        value = force(value)
        if isinstance(value, str):
            return Tag(str(value))
        return value if type(value) is Tag else reject_kind(self, value, "an enum tag or a string")


module = StdModule("std.enum")
module.members |= {
    "Enum": Predicate("an enum", lambda value: isinstance(value, Tag | Variant)),
    "Tag": Predicate("an enum tag", lambda value: isinstance(value, Tag)),
    "TagOrString": Declared(Tag("TagOrString"), _TagOrString()),
}


@module.function("is_enum_tag", ANY)
def _is_enum_tag(value: Value) -> Value:
    refuse_sealed(value)
    return isinstance(value, Tag)


@module.function("is_enum_variant", ANY)
def _is_enum_variant(value: Value) -> Value:
    refuse_sealed(value)
    return isinstance(value, Variant)


@module.function("to_tag_and_arg", ENUM)
def _to_tag_and_arg(enum: Tag | Variant) -> Value:
    if isinstance(enum, Tag):
        return Record({"tag": Field(enum.name), "arg": Field(UNSET, Metadata(optional=True))})
    return record_of({"tag": enum.name, "arg": enum.argument})


@module.function("from_tag_and_arg", RECORD)
def _from_tag_and_arg(record: Record) -> Value:
    function = "std.enum.from_tag_and_arg"
    if record.fields.keys() - {"arg"} != {"tag"}:
        raise bad_argument(function, "expects a record with `tag` and perhaps `arg`")
    name = str(STRING.take(function, record.get("tag")))
    return Variant(name, record.lazy("arg")) if record.has("arg") else Tag(name)


@module.function("map", LAZY, ENUM)
def _map(function: Lazy, enum: Tag | Variant) -> Value:
    if isinstance(enum, Tag):
        return enum
    body, env = unary("std.enum.map", function)
    return Variant(enum.name, Thunk(body, (enum.argument, env)))
