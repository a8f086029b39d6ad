"""Values as text, laid out byte for byte as Nickel does it.

`provctl.formats` writes what provctl renders, in the contract's order and with exact numbers. A
Nickel program's output has sorted keys and doubles instead, and programs hash and compare it.
"""

from __future__ import annotations

from json.encoder import encode_basestring
from typing import TYPE_CHECKING, Literal

from provctl.core.data import format_path
from provctl.lang.convert import to_data
from provctl.lang.runtime.display import kind_of
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.operators import check_string_size
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import force
from provctl.lang.serialize.literals import is_too_large, literal

if TYPE_CHECKING:
    from collections.abc import Iterable

    from provctl.core.data import Data, FieldPath
    from provctl.core.source import Span
    from provctl.lang.runtime.values import Value

Layout = Literal["json", "yaml", "yaml-documents", "toml", "text"]

# What the whole value must be, in the layouts that do not take everything.
_ROOTS: dict[Layout, tuple[type, str, str]] = {
    "text": (str, "export.text-root", "only a string can be written as text"),
    "toml": (Record, "export.toml-root", "only a record can be written as TOML"),
    "yaml-documents": (list, "export.yaml-root", "only an array can be written as YAML documents"),
}
_WITHOUT_NULL = {"toml": "TOML", "yaml-documents": "YAML documents"}


def serialize(value: Value, format: Layout, *, portable_yaml: bool = False) -> str:
    """Evaluate a value but for its `not_exported` fields, and write it.

    JSON and text get no final newline. `portable_yaml` also quotes strings such as `no` and
    `12:30`, which Nickel leaves bare and a YAML 1.1 reader takes for something else.
    """
    if format in _ROOTS:
        kind, code, message = _ROOTS[format]
        if not isinstance(value, kind):
            raise EvalError(code, f"{message}, but this is {kind_of(value)}")
    data = to_data(value)
    _Checker(value, format).check(data, ())
    if isinstance(data, str) and format == "text":
        return data
    if isinstance(data, dict) and format == "toml":
        from provctl.lang.serialize.toml import write_toml

        return write_toml(data)
    if format == "json":
        return _json(data, "\n")
    from provctl.lang.serialize.yaml import write_yaml

    if isinstance(data, list) and format == "yaml-documents":
        return "".join(["---\n" + write_yaml(item, portable_yaml) for item in data])
    return write_yaml(data, portable_yaml)


class _Checker:
    """Refuses data that the format cannot hold, or whose text would be too long."""

    def __init__(self, root: Value, format: Layout) -> None:
        self._root = root
        self._format = format
        self._size = 0

    def check(self, data: Data, path: FieldPath) -> None:
        if type(data) is dict:
            self._check_items(data.items(), sum(map(len, data)) + len(data) * len(path), path)
        elif type(data) is list:
            self._check_items(enumerate(data), len(data) * len(path), path)
        elif data is None and self._format in _WITHOUT_NULL:
            problem = f"is null, which Nickel does not write as {_WITHOUT_NULL[self._format]}"
            raise self._error("export.null", path, problem)
        elif is_too_large(data):
            raise self._error("export.number", path, "is a number too large to write")

    def _check_items(
        self, items: Iterable[tuple[str | int, Data]], size: int, path: FieldPath
    ) -> None:
        for step, item in items:
            if type(item) is str:
                size += len(item)
            elif type(item) is not bool and (type(item) is not int or item.bit_length() > 64):
                self.check(item, (*path, step))
        self._size += size
        check_string_size(self._size)

    def _error(self, code: str, path: FieldPath, problem: str) -> EvalError:
        subject = f"`{format_path(path)}`" if path else "the result"
        return EvalError(code, f"{subject} {problem}", _span_at(self._root, path))


def _span_at(value: Value, path: FieldPath) -> Span | None:
    """The innermost field on the way to `path` that has a place in the source."""
    span = None
    for step in path:
        if isinstance(value, Record) and isinstance(step, str):
            span = value.fields[step].metadata.span or span
            value = value.get(step)
        elif isinstance(value, list) and isinstance(step, int):
            value = force(value[step])
    return span


def _json(data: Data, newline: str) -> str:
    if type(data) is str:
        return encode_basestring(data)
    if type(data) is dict:
        inner, fields = newline + "  ", []
        for key in sorted(data):
            item = data[key]
            text = encode_basestring(item) if type(item) is str else _json(item, inner)
            fields.append(f"{encode_basestring(key)}: {text}")
        return f"{{{inner}{(',' + inner).join(fields)}{newline}}}" if fields else "{}"
    if type(data) is list:
        inner = newline + "  "
        items = [_json(item, inner) for item in data]
        return f"[{inner}{(',' + inner).join(items)}{newline}]" if items else "[]"
    return literal(data)
