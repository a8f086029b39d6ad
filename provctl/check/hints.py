"""Guesses what the user meant: another spelling, another level, other quotes."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check import wording
from provctl.core.data import Faulty, part_of, value_at
from provctl.core.spelling import closest, did_you_mean
from provctl.lang.convert import NickelString, name_of
from provctl.lang.runtime.display import to_text
from provctl.lang.runtime.values import Tag

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree

ShapeAt = Callable[["FieldPath"], s.Shape]

_BOOLEANS = {
    **dict.fromkeys(["true", "yes", "y", "on", "1"], "true"),
    **dict.fromkeys(["false", "no", "n", "off", "0"], "false"),
}
_LEVELS_DOWN = 3
_MOST_RECORDS = 60


def for_value(shape: s.Shape, value: Tree, typed: str | None) -> str | None:
    """How to mend a value of the wrong kind or spelling. `typed` is None for a secret."""
    primitive = shape.find(s.Primitive)
    kind = primitive.kind if primitive else None
    if names := wording.allowed(shape):
        is_bare = typed in names and not isinstance(value, str | Tag)
        return "quote it" if is_bare else _for_choice(shape, names, value)
    if kind == "boolean":
        meant = _BOOLEANS.get(_spelling(value))
        return meant and f"write `{meant}`{', without quotes' if value == meant else ''}"
    if kind == "number" or shape.find(s.Bounded):
        is_numeric = isinstance(value, str) and re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", value)
        return "drop the quotes" if is_numeric else None
    if kind == "string" or any(map(shape.find, (s.Pattern, s.Secret, s.Text))):
        if isinstance(value, Tag):
            return f'write the string "{value.name}"'
        if isinstance(value, int | Fraction):
            return f'quote it: "{wording.shorten(typed)}"' if typed else "quote it"
    if shape.find(s.ArrayShape) and isinstance(value, str | int):
        return "put it in brackets to make a list of one"
    if shape.find(s.ArrayShape) and isinstance(value, dict) and value:
        return "make it an item of a list: `- ` in YAML, `[[…]]` in TOML"
    return None


def fitting_tags(union: s.Tagged, value: Tree) -> list[str]:
    """In a union of unions, the tags whose branch knows the value: `apps/v1` for a Deployment."""
    inner = {tag: union.branch(tag).find(s.Tagged) for tag in union.tags}
    return [
        tag for tag, one in inner.items() if one and name_of(part_of(value, one.field)) in one.tags
    ]


def for_missing_tag(union: s.Tagged, value: dict[str, Tree], fitting: list[str]) -> str:
    if similar := closest(union.field, value):
        return f"is `{similar}` a misspelling of it?"
    tags = fitting or union.tags
    if wording.is_long(tags):
        return f"add `{union.field}`, such as `{min(tags, key=len)}`"
    return f"add `{union.field}`: {wording.one_of(tags)}"


def _for_choice(shape: s.Shape, names: list[str], value: Tree) -> str | None:
    if isinstance(value, NickelString) and shape.find(s.EnumShape) and value in names:
        return f"in Nickel, write the tag '{value}"
    if isinstance(value, Tag) and value.name in names:
        return f'write the string "{value.name}"'
    if (name := name_of(value)) is not None:
        return "drop the quotes" if name in names else did_you_mean(name, names)
    return "quote it" if _spelling(value) in names else None


def _spelling(value: Tree) -> str:
    return "" if isinstance(value, dict | list | Faulty) else (to_text(value) or "").lower()


def meant_field(
    shape_at: ShapeAt, data: Tree, path: FieldPath, record: s.RecordShape
) -> FieldPath | None:
    """Where the unknown field at `path` belongs. `record` is the contract that lacks it."""
    parent, name = path[:-1], str(path[-1])
    given = value_at(data, parent)
    similar = closest(name, record.fields)
    if similar and similar.lower() == name.lower():
        return (*parent, similar)
    elsewhere = _below(record, given, name) or _as_entry(record, given, name)
    if elsewhere:
        return (*parent, *elsewhere)
    if above := _above(shape_at, parent, name):
        return above
    if similar:
        return (*parent, similar)
    unselected = _below(record, None, name)
    return unselected and (*parent, *unselected)


def _below(record: s.RecordShape, given: Tree, name: str) -> FieldPath | None:
    """The nearest record inside that has the field. Those that the data has are tried first."""
    level: list[tuple[FieldPath, s.RecordShape, Tree]] = [((), record, given)]
    for _ in range(_LEVELS_DOWN):
        level = [
            ((*path, key), inner, part_of(value, key))
            for path, outer, value in level[:_MOST_RECORDS]
            for key, field in outer.fields.items()
            if _is_selected(field.shape, value) and (inner := field.shape.find(s.RecordShape))
        ]
        level.sort(key=lambda entry: entry[2] is None)
        homes = [
            ((*path, spelling), inner)
            for path, inner, _ in level
            for spelling in (name, name.lower())
            if spelling in inner.fields
        ]
        if homes:
            # When several fields share one contract, there is no telling which was meant.
            is_clear = len({path[:-1] for path, inner in homes if inner is homes[0][1]}) == 1
            return homes[0][0] if is_clear else None
    return None


def _is_selected(shape: s.Shape, siblings: Tree) -> bool:
    selector = shape.find(s.SelectedBy)
    name = name_of(part_of(siblings, selector.field)) if selector else None
    return selector is None or name is None or name in selector.tags


def _as_entry(record: s.RecordShape, given: Tree, name: str) -> FieldPath | None:
    """A dictionary inside whose entries look like the unknown field's value."""
    value = part_of(given, name)
    if not isinstance(value, dict) or not value or closest(name, record.fields):
        return None
    for key, field in record.fields.items():
        dictionary = field.shape.find(s.DictionaryShape)
        entry = dictionary and dictionary.value.find(s.RecordShape)
        if entry and value.keys() <= entry.fields.keys():
            return (key, name)
    return None


def _above(shape_at: ShapeAt, parent: FieldPath, name: str) -> FieldPath | None:
    for length in reversed(range(max(len(parent) - _LEVELS_DOWN, 0), len(parent))):
        ancestor = parent[:length]
        record = shape_at(ancestor).find(s.RecordShape)
        if record and name in record.fields:
            return (*ancestor, name)
    return None
