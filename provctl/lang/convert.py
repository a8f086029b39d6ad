"""Between plain data and Nickel values."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from provctl.core import limits
from provctl.core.data import Faulty, format_path, value_at
from provctl.lang.runtime.display import kind_of, refuse_sealed
from provctl.lang.runtime.errors import EvalError, LimitError, NickelError
from provctl.lang.runtime.records import Field, Metadata, Record
from provctl.lang.runtime.values import UNSET, DataString, Tag, Thunk, TrackedArray, Variant, force
from provctl.lang.syntax.nodes import Expr

if TYPE_CHECKING:
    from provctl.core.data import Data, FieldPath
    from provctl.formats import Document
    from provctl.lang.runtime.data_origin import DataOrigin
    from provctl.lang.runtime.values import Env, Lazy, Value


class NickelString(str):
    """In plain data, a string that Nickel code gave. Unlike a data file's, it is never a tag."""

    __slots__ = ()


# Plain data that may also hold enum tags.
Tree: TypeAlias = "bool | int | Fraction | str | Tag | Faulty | list[Tree] | dict[str, Tree] | None"

# The types of the values that are data as they stand.
_PLAIN = frozenset([str, int, bool, type(None)])
_LONG_ARRAY = 5


class AlreadyReportedError(EvalError):
    """Something read a FAULTY value, so whatever it would find is a mere consequence."""

    CODE = "eval.faulty"

    def __init__(self) -> None:
        super().__init__(self.CODE, "a value that this needs is faulty")


def _faulty(_: Env) -> Value:
    raise AlreadyReportedError


def from_data(data: Data | Tree) -> Lazy:
    """Data as a Nickel value. Records and long arrays are converted when they are first read."""
    if isinstance(data, dict):
        return Thunk(_record_from, data)
    if isinstance(data, list):
        return _array_from(data) if len(data) < _LONG_ARRAY else Thunk(_array_from, data)
    if isinstance(data, Faulty):
        return Thunk(_faulty, None)
    return str(data) if isinstance(data, NickelString) else data


def _array_from(data: list[Any]) -> Value:
    return [item if type(item) in _PLAIN else from_data(item) for item in data]


def _record_from(data: dict[str, Any]) -> Value:
    fields = {}
    for key, item in data.items():
        fields[key] = Field(item if type(item) in _PLAIN else from_data(item))
    return Record(fields)


def from_input(data: Data | Tree, origin: DataOrigin) -> Lazy:
    """Data under validation: each part knows its origin, and its strings satisfy enums."""
    if isinstance(data, dict):
        fields = {key: Field(from_input(item, origin.child(key))) for key, item in data.items()}
        return Record(fields, origin=origin)
    if isinstance(data, list):
        items = [from_input(item, origin.child(index)) for index, item in enumerate(data)]
        return TrackedArray(items, origin)
    if type(data) is str:
        string = DataString(data)
        string.origin = origin
        return string
    return from_data(data)


def from_placed(input: Document, path: FieldPath = ()) -> Lazy:
    """Data whose fields know where they are written, so that a conflict or blame can say so."""
    data = value_at(input.data, path)
    if isinstance(data, list):
        return [from_placed(input, (*path, index)) for index in range(len(data))]
    if not isinstance(data, dict):
        return from_data(data)
    fields = {}
    for name in data:
        key, value, _ = input.locate((*path, name))
        # A record or array of several lines is shown by its key.
        brief = None if "\n" in value.text else Expr(value.start, value.end)
        metadata = Metadata(span=key or value, expression=brief)
        fields[name] = Field(from_placed(input, (*path, name)), metadata)
    return Record(fields)


def to_data(lazy: Lazy, path: FieldPath = ()) -> Data:
    """Evaluate a value fully, as exporting does: tags become strings, `not_exported` goes."""
    value = lazy.force() if isinstance(lazy, Thunk) else lazy
    if isinstance(value, Record):
        return _record_data(value, path)
    if isinstance(value, list):
        check_nesting(path)
        return [
            item if type(item) is str else to_data(item, (*path, index))
            for index, item in enumerate(value)
        ]
    if isinstance(value, str):
        return str(value)
    if value is None or isinstance(value, (int, Fraction)):
        return value
    if isinstance(value, Tag):
        return value.name
    raise not_data(value, path)


def _record_data(record: Record, path: FieldPath) -> Data:
    check_nesting(path)
    data: dict[str, Data] = {}
    for name, field in record.fields.items():
        value, metadata = field.value, field.metadata
        if metadata.not_exported or (value is UNSET and metadata.optional):
            continue
        if type(value) in _PLAIN and field.contracts is None:
            data[name] = value  # type: ignore[assignment]
            continue
        try:
            data[name] = to_data(record.get(name), (*path, name))
        except NickelError as error:
            raise error.at(metadata.span) from None
    return data


def check_nesting(path: FieldPath) -> None:
    if len(path) > limits.NESTING:
        raise LimitError("limit.nesting", f"the value nests more than {limits.NESTING} levels deep")


def not_data(value: Value, path: FieldPath) -> EvalError:
    where = format_path(path) or "the result"
    hint = "mark the field `| not_exported`" if path else None
    return EvalError(
        "export.not-data", f"{where} is {kind_of(value)}, which is not data", help=hint
    )


def name_of(tree: Tree) -> str | None:
    """The name of a tag, or of a string that stands for one."""
    if isinstance(tree, Tag):
        return tree.name
    return tree if isinstance(tree, str) else None


def untagged(tree: Any) -> Data:
    """Plain data with each tag as its name."""
    if isinstance(tree, dict):
        return {k: item if type(item) in _PLAIN else untagged(item) for k, item in tree.items()}
    if isinstance(tree, list):
        return [untagged(item) for item in tree]
    if isinstance(tree, Tag):
        return tree.name
    return str(tree) if isinstance(tree, str) else tree


def deep_force(lazy: Lazy) -> Value:
    """Evaluate everything inside a value, as `std.deep_seq` does."""
    value = force(lazy)
    if isinstance(value, Record):
        for name, field in value.fields.items():
            if (field.contracts or type(field.value) not in _PLAIN) and not field.is_hidden():
                deep_force(value.get(name))
    elif isinstance(value, list):
        for item in value:
            deep_force(item)
    elif isinstance(value, Variant):
        deep_force(value.argument)
    else:
        refuse_sealed(value)
    return value
