"""The fast path's checks of single values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from provctl.check import shapes as s
from provctl.lang.convert import NickelString
from provctl.lang.runtime.values import Tag

if TYPE_CHECKING:
    from provctl.lang.convert import Tree

Accept = Callable[[Any], "Tree"]

_STRINGS = frozenset({str, NickelString})
_CLASSES: dict[str, frozenset[type]] = {
    "number": frozenset({int, Fraction}),
    "string": _STRINGS,
    "boolean": frozenset({bool}),
}
SCALARS = frozenset({type(None), bool, int, Fraction, Tag, *_STRINGS})


class Refused(Exception):  # noqa: N818 - control flow, not an error
    """The fast path does not vouch for the value."""


def anything(value: Tree) -> Tree:
    return value


def _when(holds: Callable[[Any], bool]) -> Accept:
    def accept(value: Tree) -> Tree:
        if holds(value):
            return value
        raise Refused

    return accept


def classes_of(shape: s.Shape) -> frozenset[type]:
    """The classes of the values that a shape accepts, if it asks no more than that. Else none."""
    match shape:
        case s.Primitive():
            return _CLASSES[shape.kind]
        case s.Text() | s.Secret():
            return _STRINGS
        case s.Described():
            return classes_of(shape.shape)
        case s.Nullable() if inner := classes_of(shape.shape):
            return inner | {type(None)}
    return frozenset()


def _of_class(shape: s.Shape) -> Accept:
    classes = classes_of(shape)
    return _when(lambda value: type(value) in classes)


def _bounded(shape: s.Bounded) -> Accept:
    classes = {int} if shape.whole else _CLASSES["number"]
    least, most, above, below = shape.min, shape.max, shape.above, shape.below

    def accept(value: Any) -> Any:
        if (
            type(value) in classes
            and (least is None or value >= least)
            and (most is None or value <= most)
            and (above is None or value > above)
            and (below is None or value < below)
        ):
            return value
        raise Refused

    return accept


def _pattern(shape: s.Pattern) -> Accept:
    from provctl.lang.regex import matcher

    matches = matcher(shape.regex)

    def accept(value: Any) -> Any:
        if type(value) in _STRINGS and matches(value):
            return value
        raise Refused

    return accept


def _length(shape: s.Length) -> Accept:
    from provctl.lang.graphemes import clusters

    def holds(value: Tree) -> bool:
        if not isinstance(value, str | list | dict):
            return type(value) in SCALARS
        length = len(clusters(value) if isinstance(value, str) else value)
        return (shape.min or 0) <= length and (shape.max is None or length <= shape.max)

    return _when(holds)


def one_of(values: Sequence[object]) -> Accept:
    allowed = {(type(one) is bool, one) for one in values if not isinstance(one, list | dict)}
    return _when(lambda value: type(value) in SCALARS and (type(value) is bool, value) in allowed)


def _enum(shape: s.EnumShape) -> Accept:
    tags = {name: Tag(name) for name in shape.tags}

    def accept(value: Tree) -> Tree:
        name = value if type(value) is str else value.name if type(value) is Tag else None
        if name not in tags:
            raise Refused
        return tags[name]

    return accept


def _tag_or_string(value: Tree) -> Tree:
    if not isinstance(value, str | Tag):
        raise Refused
    return Tag(str(value)) if isinstance(value, str) else value


def each_key(check: Accept) -> Accept:
    def accept(value: Tree) -> Tree:
        if type(value) is not dict:
            raise Refused
        for key in value:
            check(NickelString(key))
        return value

    return accept


def _key_defaults(shape: s.KeyDefaults) -> Accept:
    def complete(key: str, entry: Tree) -> Tree:
        if type(entry) is not dict or type(block := entry.get(shape.block)) is not dict:
            return entry
        missing = [name for name in shape.fields if name not in block]
        defaults = dict.fromkeys(missing, shape.from_key(key)) if missing else {}
        return entry | {shape.block: block | defaults}

    def accept(value: Tree) -> Tree:
        if type(value) is not dict:
            return value
        return {key: complete(key, entry) for key, entry in value.items()}

    return accept


LEAVES: dict[type, Callable[[Any], Accept]] = {
    s.Shape: lambda _: anything,
    s.Free: lambda _: anything,
    s.SelectedBy: lambda _: anything,
    s.RequiredUnless: lambda _: anything,
    s.Shorthand: lambda _: _when(lambda value: type(value) is dict),
    s.Primitive: _of_class,
    s.Secret: _of_class,
    s.Text: _of_class,
    s.Bounded: _bounded,
    s.Pattern: _pattern,
    s.Length: _length,
    s.Choice: lambda shape: one_of(shape.values),
    s.EnumShape: _enum,
    s.TagOrString: lambda _: _tag_or_string,
    s.KeyDefaults: _key_defaults,
}
