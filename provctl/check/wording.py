"""Shapes and values in words, for messages and `explain`."""

from __future__ import annotations

import json
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.lang.runtime.display import number_text
from provctl.lang.runtime.values import Tag
from provctl.masking import mask_data

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree

_LISTED = 12
_SHOWN = 60
_SIMPLE: dict[type, str] = {
    s.Secret: "a string",
    s.Text: "a string",
    s.TagOrString: "a string or an enum tag",
    s.RecordShape: "a record",
    s.DictionaryShape: "a record",
    s.Keys: "a record",
    s.ArrayShape: "an array",
}


def expected(shape: s.Shape) -> str | None:
    """What a shape accepts, such as "a whole number from 1 to 9". None if it is not known."""
    match shape:
        case s.Described():
            return shape.expected
        case s.Primitive():
            return "true or false" if shape.kind == "boolean" else f"a {shape.kind}"
        case s.Bounded():
            return f"{'a whole number' if shape.whole else 'a number'} {_range(shape)}".strip()
        case s.Pattern():
            return f"a string that matches `{shape.regex}`"
        case s.Length():
            return f"a length {_range(s.Bounded(min=shape.min, max=shape.max))}"
        case s.EnumShape() | s.Choice():
            return one_of(allowed(shape))
        case s.Tagged():
            return f"a record whose `{shape.field}` is {one_of(shape.tags)}"
        case s.Nullable() | s.AnyOf() | s.AllOf():
            return _combined(shape)
    return _SIMPLE.get(type(shape))


def _combined(shape: s.Nullable | s.AnyOf | s.AllOf) -> str | None:
    if isinstance(shape, s.AnyOf):
        options = [_alternative(alternative) for alternative in shape.alternatives]
        return None if None in options else ", or ".join(dict.fromkeys(filter(None, options)))
    known = [one for one in shape.inner() if not isinstance(one, s.TagOrString)]
    words = " and ".join(dict.fromkeys(filter(None, map(expected, known))))
    words = words.replace("and a length", "with a length").replace(
        "a string and a string", "a string"
    )
    if words and isinstance(shape, s.Nullable):
        return f"{words}, or null"
    return words or None


def _alternative(shape: s.Shape) -> str | None:
    if isinstance(shape, s.RecordShape) and shape.fields:
        return f"a record of {listing(list(shape.fields), 'and')}"
    return expected(shape)


def _range(bounds: s.Bounded) -> str:
    if bounds.min is not None and bounds.max is not None:
        return f"from {number_text(bounds.min)} to {number_text(bounds.max)}"
    ends = [
        ("of at least", bounds.min),
        ("above", bounds.above),
        ("of at most", bounds.max),
        ("below", bounds.below),
    ]
    words = " and ".join(f"{word} {number_text(end)}" for word, end in ends if end is not None)
    return words.replace("and of ", "and ")


def allowed(shape: s.Shape) -> list[str]:
    """The values of an enum or choice, as they are typed."""
    if enum := shape.find(s.EnumShape):
        return list(enum.tags)
    choice = shape.find(s.Choice)
    return (
        [str(one) if isinstance(one, str) else _literal(one) for one in choice.values]
        if choice
        else []
    )


def one_of(names: Sequence[str]) -> str:
    return listing(names, "or") if len(names) == 1 else f"one of {listing(names, 'or')}"


def is_long(names: Sequence[str]) -> bool:
    return len(names) > _LISTED


def listing(names: Sequence[str], joint: str) -> str:
    """`a`, `b` or `c`. A long list ends in a count."""
    quoted = [f"`{name}`" if name else '`""`' for name in names[:_LISTED]]
    if is_long(names):
        quoted.append(f"{len(names) - _LISTED} more")
    return joined(quoted, joint) or "nothing"


def joined(items: Sequence[str], joint: str) -> str:
    """a, b or c."""
    return f" {joint} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def found(value: Tree, path: FieldPath, typed: str | None, *, secret: bool) -> str:
    """A value as a message shows it: briefly, as it was `typed`, and only by kind if secret."""
    if isinstance(value, dict | list):
        kind, unit = ("a record", "field") if isinstance(value, dict) else ("an array", "item")
        if not value:
            return f"an empty {kind.split()[1]}"
        return f"{kind} of {len(value)} {unit}{'s' * (len(value) != 1)}"
    if isinstance(value, str):
        shown = mask_data(value, path)
        return "a string" if secret else f"the string {_literal(shorten(str(shown)))}"
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        is_hidden = secret or mask_data(value, path) != value
        return "a number" if is_hidden else f"the number {shorten(typed or number_text(value))}"
    if isinstance(value, bool) and typed and typed.lower() != _literal(value) and not secret:
        return f"`{typed}`, which YAML reads as {_literal(value)}"
    return "nothing" if value is None and typed == "" else _literal(value)


def shorten(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[: _SHOWN - 1]}…"


def _literal(value: Tree) -> str:
    if isinstance(value, Tag):
        return f"'{value.name}"
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return number_text(value)
    return json.dumps(value, ensure_ascii=False, default=str)
