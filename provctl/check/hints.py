"""Guesses what the user meant: another spelling, another level, other quotes."""

from __future__ import annotations

import re
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.check import by_evaluator, wording
from provctl.check import shapes as s
from provctl.core.data import Faulty, part_of, value_at
from provctl.core.spelling import closest, is_only_reading
from provctl.formats import repairs
from provctl.formats.repairs import NO_HINT, Hint
from provctl.lang.convert import NickelString, name_of
from provctl.lang.runtime.display import to_text
from provctl.lang.runtime.values import Tag

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.fixes import Repair
    from provctl.core.source import Span
    from provctl.lang.convert import Tree

ShapeAt = Callable[["FieldPath"], s.Shape]

_LEVELS_DOWN = 3
_MOST_RECORDS = 60
_NUMBER = r"-?(?:0|[1-9][0-9]{0,30})(?:\.[0-9]{1,30})?"
_SIZE = r"(?i)([0-9.]+) ?([kmgtp])(i?b?)"


def for_value(shape: s.Shape, value: Tree, typed: str | None) -> Hint:
    """How to mend a value of the wrong kind or spelling. `typed` is None for a secret."""
    primitive = shape.find(s.Primitive)
    kind = primitive.kind if primitive else None
    if names := wording.allowed(shape):
        return _for_choice(shape, names, value, typed)
    if kind == "boolean":
        return _for_boolean(value)
    if isinstance(value, str) and re.fullmatch(_NUMBER, value):
        is_enough = _accepts(shape, _number(value))
        if is_enough or kind == "number" or shape.find(s.Bounded):
            return Hint("drop the quotes", (repairs.UNQUOTE._replace(safe=is_enough),))
    if kind == "string" or any(map(shape.find, (s.Pattern, s.Secret, s.Text))):
        return _for_string(shape, value, typed)
    if shape.find(s.ArrayShape) and isinstance(value, str | int):
        # `a b` and `a,b` may be meant as two items.
        is_one = not re.search(r"[\s,]", str(value)) and _accepts(shape, [value])
        repair = repairs.BRACKET._replace(safe=is_one)
        return Hint("put it in brackets to make a list of one", (repair,))
    if shape.find(s.ArrayShape) and isinstance(value, dict) and value:
        return Hint("make it an item of a list: `- ` in YAML, `[[…]]` in TOML")
    return Hint(None, respelt(shape, value) if typed else ())


def _for_choice(shape: s.Shape, names: list[str], value: Tree, typed: str | None) -> Hint:
    name = name_of(value)
    if isinstance(value, NickelString) and shape.find(s.EnumShape) and value in names:
        return Hint(f"in Nickel, write the tag '{value}", (repairs.STRING_TO_TAG,))
    if isinstance(value, Tag) and name in names:
        return Hint(f'write the string "{name}"', (repairs.TAG_TO_STRING,))
    if name is None:
        is_bare = typed in names or _spelling(value) in names
        return Hint("quote it", (repairs.QUOTE,)) if is_bare else NO_HINT
    if name in names:
        return Hint("drop the quotes", (repairs.UNQUOTE,))
    return repairs.suggestion(name, names)


def _for_boolean(value: Tree) -> Hint:
    word = _spelling(value)
    meant = repairs.BOOLEANS.get(word) or closest(word, ["true", "false"])
    if meant is None:
        return NO_HINT
    repair = repairs.literal(
        meant, safe=word in repairs.BOOLEANS or is_only_reading(word, meant, ())
    )
    return Hint(f"write `{meant}`{', without quotes' if value == meant else ''}", (repair,))


def _for_string(shape: s.Shape, value: Tree, typed: str | None) -> Hint:
    if isinstance(value, Tag):
        repair = repairs.TAG_TO_STRING._replace(safe=_accepts(shape, value.name))
        return Hint(f'write the string "{value.name}"', (repair,))
    if isinstance(value, int | Fraction):
        repair = repairs.QUOTE._replace(safe=_accepts(shape, typed or _spelling(value)))
        return Hint(f'quote it: "{wording.shorten(typed)}"' if typed else "quote it", (repair,))
    return Hint(None, respelt(shape, value) if typed else ())


def respelt(shape: s.Shape, value: Tree) -> tuple[Repair, ...]:
    """A refused string in a spelling that the contract takes."""
    return (_respelt_size(shape, value) or _lowered(shape, value)) if isinstance(value, str) else ()


def _lowered(shape: s.Shape, text: str) -> tuple[Repair, ...]:
    """Only one word, since another's capitals may be meant. `myApp` may as well be `my-app`."""
    words = [word for word in re.findall(r"[\w-]+", text) if word != word.lower()]
    if len(words) != 1 or not _accepts(shape, text.lower()):
        return ()
    is_camel_case = re.search("[a-z][A-Z]", text) is not None
    return (repairs.Respell(words[0], words[0].lower(), not is_camel_case),)


def _respelt_size(shape: s.Shape, text: str) -> tuple[Repair, ...]:
    """`512MB` as a quantity that the contract takes. A bare `2g` may be `2Gi` or `2G`."""
    size = re.fullmatch(_SIZE, text)
    if size is None:
        return ()
    number, unit, rest = size.groups()
    units = [unit.upper() + "i"] + ([] if rest else [unit.upper(), unit.lower()])
    taken = [number + one for one in units if _accepts(shape, number + one)]
    return tuple(repairs.Respell(size[0], one, len(taken) == 1) for one in taken)


def _number(text: str) -> int | Fraction:
    number = Fraction(text)
    return number.numerator if number.denominator == 1 else number


def _accepts(shape: s.Shape, value: Tree) -> bool:
    return not by_evaluator.check(shape.contracts, value).errors


def fitting_tags(union: s.Tagged, value: Tree) -> list[str]:
    """In a union of unions, the tags whose branch knows the value: `apps/v1` for a Deployment."""
    inner = {tag: union.branch(tag).find(s.Tagged) for tag in union.tags}
    return [
        tag for tag, one in inner.items() if one and name_of(part_of(value, one.field)) in one.tags
    ]


def for_missing_tag(union: s.Tagged, fitting: list[str]) -> str:
    tags = fitting or union.tags
    if wording.is_long(tags):
        return f"add `{union.field}`, such as `{min(tags, key=len)}`"
    return f"add `{union.field}`: {wording.one_of(tags)}"


def other_tags(written: Tree, tags: list[str], at: Span | None = None) -> tuple[Repair, ...]:
    """A repair for each of the tags that would fit."""
    name = name_of(written)
    return tuple(repairs.respelling(name, tag, tags, at) for tag in tags) if name else ()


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
