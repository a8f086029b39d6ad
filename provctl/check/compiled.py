"""Compiles a shape to closures over plain data.

A closure returns the value as the evaluator would, with defaults and tags, or raises Refused.
Refusing is always safe, since the evaluator then decides. Only among the alternatives of an
`any_of` must a refusal of a scalar be exact.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from provctl.check import by_evaluator
from provctl.check import shapes as s
from provctl.check.compiled_scalars import (
    LEAVES,
    SCALARS,
    Accept,
    Refused,
    anything,
    classes_of,
    each_key,
    one_of,
)
from provctl.lang.runtime.values import Unset

if TYPE_CHECKING:
    from provctl.lang.convert import Tree

_CONTAINERS: tuple[type, ...] = (dict, list)
# These look inside a record or array, and the evaluator runs them leaf by leaf, not one by one.
_STRUCTURAL = (s.RecordShape, s.DictionaryShape, s.ArrayShape, s.Tagged)
_MOST_LAYOUTS = 1000


class Compiler:
    """Compiles each shape once, and only when data reaches it."""

    def __init__(self) -> None:
        self._compiled: dict[s.Shape, Accept] = {}

    def accept(self, shape: s.Shape) -> Accept:
        if shape not in self._compiled:
            self._compiled[shape] = self._compile(shape)
        return self._compiled[shape]

    def _compile(self, shape: s.Shape) -> Accept:
        if type(shape) in LEAVES:
            return LEAVES[type(shape)](shape)
        match shape:
            case s.Described():
                return self.accept(shape.shape)
            case s.RecordShape() if not shape.has_computed_field:
                return self._record(shape)
            case s.ArrayShape() | s.DictionaryShape():
                return self._collection(shape)
            case s.Nullable():
                inner = self.accept(shape.shape)
                return lambda value: None if value is None else inner(value)
            case s.AllOf() if is_sequential(shape):
                return self._all_of(shape)
            case s.AnyOf() if not _has_opaque_part(shape):
                return self._any_of(shape)
            case s.Tagged():
                return self._tagged(shape)
            case s.Keys() if not _has_opaque_part(shape.key):
                return each_key(self.accept(shape.key))
        return _by_evaluator(shape)

    def _record(self, shape: s.RecordShape) -> Accept:
        # Documents of one kind have the same keys again and again, so what to do is planned once
        # for each sequence of keys.
        layouts: dict[tuple[str, ...], _Layout | None] = {}
        slow = _by_evaluator(shape)

        def accept(value: Any) -> Any:
            if type(value) is not dict:
                raise Refused
            keys = tuple(value)
            try:
                layout = layouts[keys]
            except KeyError:
                if len(layouts) > _MOST_LAYOUTS:
                    layouts.clear()
                layout = layouts[keys] = self._layout(shape, value)
            if layout is None:
                return slow(value)
            template, simple, nested = layout
            for name, classes in simple:
                if type(value[name]) not in classes:
                    raise Refused
            result = template | value
            for name, check in nested:
                result[name] = check(value[name])
            return result

        return accept

    def _layout(self, shape: s.RecordShape, value: dict[str, Tree]) -> _Layout | None:
        """None if these keys need the evaluator: to merge with a value, or to leave one out."""
        if not (shape.open or value.keys() <= shape.fields.keys()):
            raise Refused
        layout: _Layout = ({}, [], [])
        template, simple, nested = layout
        for name, field in shape.fields.items():
            if name not in value:
                template |= {} if field.not_exported else _default_of(name, field)
            elif field.not_exported or (field.is_fixed and not _is_constant(field)):
                return None
            elif field.is_fixed:
                template[name] = None
                nested.append((name, one_of([field.default])))
            else:
                template[name] = None
                if classes := classes_of(field.shape):
                    simple.append((name, classes))
                elif (check := self.accept(field.shape)) is not anything:
                    nested.append((name, check))
        return layout

    def _collection(self, shape: s.ArrayShape | s.DictionaryShape) -> Accept:
        is_array = isinstance(shape, s.ArrayShape)
        kind: Any = list if is_array else dict
        check: Accept | None = None
        classes: frozenset[type] = frozenset()

        def accept(value: Any) -> Any:
            nonlocal check, classes
            if type(value) is not kind:
                raise Refused
            if check is None:  # not sooner, since the items' contract may be this very one
                item = shape.child(0 if is_array else "")
                check, classes = self.accept(item), classes_of(item)
            if classes and classes.issuperset(map(type, value if is_array else value.values())):
                return value
            if is_array:
                return [check(item) for item in value]
            return {key: check(item) for key, item in value.items()}

        return accept

    def _all_of(self, shape: s.AllOf) -> Accept:
        checks = [check for check in map(self.accept, shape.shapes) if check is not anything]

        def accept(value: Any) -> Any:
            for check in checks:
                value = check(value)
            return value

        return checks[0] if len(checks) == 1 else accept

    def _any_of(self, shape: s.AnyOf) -> Accept:
        checks = [self.accept(alternative) for alternative in shape.alternatives]
        # The first alternative that might take a container is the one that the evaluator would
        # commit to, unless it turns out to reject it.
        first = {
            kind: next(
                (self.accept(one) for one in shape.alternatives if _may_take(one, kind)), None
            )
            for kind in _CONTAINERS
        }

        def accept(value: Any) -> Any:
            if chosen := first.get(type(value)):
                return chosen(value)
            if type(value) in SCALARS:
                for check in checks:
                    try:
                        return check(value)
                    except Refused:
                        continue
            raise Refused

        return accept

    def _tagged(self, shape: s.Tagged) -> Accept:
        def accept(value: Any) -> Any:
            branch = shape.branch_for(value)
            if branch is None:
                raise Refused
            return self.accept(branch)(value)

        return accept


_Layout = tuple[dict[str, "Tree"], list[tuple[str, frozenset[type]]], list[tuple[str, Accept]]]


def _default_of(name: str, field: s.FieldShape) -> dict[str, Tree]:
    if not isinstance(field.default, Unset):
        return {name: field.default}
    if field.has_value or not field.optional:
        raise Refused
    return {}


def _is_constant(field: s.FieldShape) -> bool:
    """Whether the field's value is a scalar that its contracts leave as it is."""
    is_plain = field.shape is s.ANYTHING or bool(classes_of(field.shape))
    return is_plain and isinstance(field.default, str | int)


def flattened(shape: s.Shape) -> list[s.Shape]:
    if isinstance(shape, s.AllOf | s.Described):
        return [part for inner in shape.inner() for part in flattened(inner)]
    return [shape]


def is_sequential(shape: s.AllOf) -> bool:
    """Whether running the parts to the end, one by one, is what the evaluator's laziness gives."""
    parts = flattened(shape)
    structural = [index for index, part in enumerate(parts) if is_structural(part)]
    fillers = [index for index, part in enumerate(parts) if isinstance(part, s.KeyDefaults)]
    return len(structural) <= 1 and fillers in ([], [0]) and not _has_opaque_part(shape)


def is_structural(shape: s.Shape) -> bool:
    if isinstance(shape, s.AnyOf):
        return any(is_structural(one) for one in shape.alternatives)
    if isinstance(shape, s.AllOf | s.Described | s.Nullable):
        return any(is_structural(one) for one in shape.inner())
    return isinstance(shape, _STRUCTURAL)


def _has_opaque_part(shape: s.Shape) -> bool:
    inner = shape.alternatives if isinstance(shape, s.AnyOf) else shape.inner()
    return isinstance(shape, s.Opaque | s.Unchecked) or any(map(_has_opaque_part, inner))


def _may_take(shape: s.Shape, container: type) -> bool:
    if isinstance(shape, s.AnyOf):
        return any(_may_take(one, container) for one in shape.alternatives)
    if isinstance(shape, s.RecordShape | s.DictionaryShape | s.Keys | s.Tagged):
        return container is dict
    if isinstance(shape, s.ArrayShape):
        return container is list
    if isinstance(shape, s.Choice):
        return any(isinstance(one, container) for one in shape.values)
    if isinstance(shape, s.Primitive | s.Bounded | s.Pattern | s.EnumShape | s.Secret | s.Text):
        return False
    return all(_may_take(one, container) for one in shape.inner())


def _by_evaluator(shape: s.Shape) -> Accept:
    def accept(value: Any) -> Any:
        tree, errors, warnings = by_evaluator.check(shape.contracts, value)
        if errors or warnings:
            raise Refused
        return tree

    return accept
