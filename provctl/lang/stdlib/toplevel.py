"""The functions that stand directly in `std`."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.lang.runtime.display import refuse_sealed, to_text, type_name
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import Contract, Function, Rejection, Sealed, Tag, Variant, force
from provctl.lang.stdlib.define import ANY, LAZY, STRING, TAG, StdModule, choose, wrong_kind

if TYPE_CHECKING:
    from provctl.formats import Format
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.values import Lazy, Value
    from provctl.lang.serialize import Layout

# Receives each message of `std.trace`. Without a listener, the messages are dropped.
trace_listener: ContextVar[Callable[[str], object] | None] = ContextVar("trace", default=None)

module = StdModule("std")

_HASHES = {"Md5": "md5", "Sha1": "sha1", "Sha256": "sha256", "Sha512": "sha512"}
_READERS: dict[str, Format] = {
    "Json": "json",
    "Toml": "toml",
    "Yaml": "yaml",
    "YamlDocuments": "yaml",
}
_WRITERS: dict[str, Layout] = {**_READERS, "YamlDocuments": "yaml-documents"}


def _define_test(name: str, *classes: type) -> None:
    @module.function(name, ANY)
    def test(value: Value) -> Value:
        if type(value) in classes:
            return True
        if type(value) is Sealed:
            refuse_sealed(value)
        return isinstance(value, classes) and (type(value) is not bool or bool in classes)


_define_test("is_array", list)
_define_test("is_bool", bool)
_define_test("is_enum", Tag, Variant)
_define_test("is_function", Function)
_define_test("is_number", int, Fraction)
_define_test("is_record", Record)
_define_test("is_string", str)


@module.function("typeof", ANY)
def _typeof(value: Value) -> Value:
    return Tag(type_name(value))


@module.function("cast", ANY)
def _cast(value: Value) -> Value:
    return Variant(type_name(value), value)


@module.function("to_string", ANY)
def to_string(value: Value, name: str = "std.to_string") -> Value:
    text = to_text(value)
    if text is None:
        raise wrong_kind(name, "a string, number, boolean, enum tag or null", value)
    return str(text)


@module.function("seq", ANY, LAZY)
def _seq(value: Value, result: Lazy) -> Value:
    while isinstance(value, Sealed):
        value = force(value.hidden)
    return force(result)


@module.function("deep_seq", ANY, LAZY)
def _deep_seq(value: Value, result: Lazy) -> Value:
    from provctl.lang.convert import deep_force

    deep_force(value)
    return force(result)


@module.function("trace", STRING, LAZY)
def _trace(message: str, result: Lazy) -> Value:
    if listener := trace_listener.get():
        listener(message)
    return force(result)


@module.function("fail_with", STRING)
def _fail_with(message: str) -> Value:
    raise EvalError("contract.broken", str(message))


@module.function("FailWith", LAZY)
class _FailWith(Contract):
    __slots__ = ("message",)
    is_type = False

    def __init__(self, message: Lazy) -> None:
        self.message = message

    def check(self, value: Lazy, label: BlameLabel) -> Rejection:
        return Rejection(self, value, STRING.take("std.FailWith", self.message))


@module.function("hash", TAG, STRING)
def _hash(algorithm: Tag, text: str) -> Value:
    import hashlib

    name = choose("std.hash", algorithm, _HASHES)
    data = text.encode(errors="surrogatepass")
    return hashlib.new(name, data, usedforsecurity=False).hexdigest()


@module.function("serialize", TAG, ANY)
def _serialize(format: Tag, value: Value) -> Value:
    from provctl.lang.serialize import serialize

    text = serialize(value, choose("std.serialize", format, _WRITERS))
    return _deep_seq(value, text)  # unlike exporting, this evaluates `not_exported` fields


@module.function("deserialize", TAG, STRING)
def _deserialize(format: Tag, text: str) -> Value:
    from provctl.core.diagnostics import ProvctlError
    from provctl.core.source import Source
    from provctl.formats import read_for_nickel
    from provctl.lang.convert import from_data

    reader = choose("std.deserialize", format, _READERS)
    try:
        documents = read_for_nickel(Source("<text>", str(text)), reader, deserialize=True)
        faults = [fault for document in documents for fault in document.faults]
    except ProvctlError as error:
        faults = list(error.diagnostics)
    if faults:
        message = f"`std.deserialize` cannot read this as {reader.upper()}: {faults[0].message}"
        raise EvalError("eval.deserialize", message)
    values = [from_data(document.data) for document in documents]
    if format.name != "YamlDocuments":
        return values if len(values) > 1 else force(values[0])
    is_blank = all(line.lstrip()[:1] in ("", "#") for line in text.split("\n"))
    return [] if is_blank else values
