"""`==`, which compares deeply and stops at the first difference."""

from __future__ import annotations

from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from provctl.lang.runtime.display import kind_of, refuse_sealed
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.records import MissingDefinitionError, Record
from provctl.lang.runtime.values import UNSET, Contract, Function, Sealed, Tag, Variant, force

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Lazy, Value

# If set, it collects the text of each tag that is compared with a string of the same text.
tags_against_strings: ContextVar[set[str] | None] = ContextVar("tags", default=None)


def equal(left: Value, right: Value) -> bool:
    kind = type(left)
    if kind is type(right) and (kind is str or kind is int or kind is Tag):
        return left == right
    if (left is None or right is None) and kind is not Sealed and type(right) is not Sealed:
        return left is right
    if isinstance(left, Record) and isinstance(right, Record):
        return _equal_records(left, right)
    if isinstance(left, list) and isinstance(right, list):
        return _equal_arrays(left, right)
    if isinstance(left, Variant) and isinstance(right, Variant):
        return left.name == right.name and equal(force(left.argument), force(right.argument))
    if isinstance(left, Function | Contract | BlameLabel | Sealed) or isinstance(right, Sealed):
        return _equal_opaque(left, right)
    if kind is Tag or type(right) is Tag:
        _note_lookalike(*((left, right) if kind is Tag else (right, left)))
    return isinstance(left, bool) == isinstance(right, bool) and left == right


def _note_lookalike(tag: Any, other: Value) -> None:
    if tag.name == other and (noted := tags_against_strings.get()) is not None:
        noted.add(tag.name)


def _equal_records(left: Record, right: Record) -> bool:
    for one, other in ((left, right), (right, left)):
        if any(map(one.has, one.fields.keys() - other.fields.keys())):
            return False
    names = []
    for name, field in left.fields.items():
        twin = right.fields.get(name)
        if twin is None or (field.value is UNSET and twin.value is UNSET):
            continue
        if field.value is UNSET or twin.value is UNSET:
            raise MissingDefinitionError(
                name, (field if field.value is UNSET else twin).metadata.span
            )
        names.append(name)
    # Nickel takes the first field, and then goes back from the last.
    names[1:] = names[:0:-1]
    index = 0
    while index < len(names) and equal(left.get(names[index]), right.get(names[index])):
        index += 1
    return index == len(names)


def _equal_arrays(left: list[Lazy], right: list[Lazy]) -> bool:
    if len(left) != len(right):
        return False
    # Nickel starts at the end, which decides whether a failing item is ever reached.
    index = len(left) - 1
    while index >= 0 and equal(force(left[index]), force(right[index])):
        index -= 1
    return index < 0


def _equal_opaque(left: Value, right: Value) -> bool:
    refuse_sealed(left)
    refuse_sealed(right)
    if (isinstance(left, Function) and isinstance(right, Function)) or (
        _is_custom(left) and _is_custom(right)
    ):
        raise EvalError("eval.equality", f"cannot compare {kind_of(left)} with {kind_of(right)}")
    return left is right and isinstance(left, BlameLabel)


def _is_custom(value: Value) -> bool:
    return isinstance(value, Contract) and not value.is_type
