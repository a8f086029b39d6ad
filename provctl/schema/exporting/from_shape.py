"""Turns the shape of a contract into a finite graph of types."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from provctl.check import shapes as s
from provctl.lang.convert import untagged
from provctl.lang.regex import matcher
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.types import RecordOf
from provctl.lang.runtime.values import UNSET, Unset
from provctl.schema.exporting import algebra
from provctl.schema.exporting import type_graph as f
from provctl.schema.exporting.declarations import Declarations

if TYPE_CHECKING:
    from provctl.core.source import Span

# A function such as `let rec List = fun T => { next | List T }` makes a new contract at each
# level. It is followed this many levels down, and for this many types in all.
_MOST_LEVELS = 6
_MOST_UNFOLDED = 300

_OPAQUE = "has a custom contract"
_INERT = (s.Shape, s.Free, s.SelectedBy, s.RequiredUnless)
_SIMPLE: dict[type, Sequence[f.Case]] = {
    **dict.fromkeys((*_INERT, s.KeyDefaults, s.Shorthand), f.ANY.cases),
    s.Secret: [f.String(secret=True)],
    s.Text: [f.String(as_typed=True)],
    s.TagOrString: [f.String()],
}
_PRIMITIVES: dict[str, f.Case] = {
    "number": f.Number(),
    "string": f.String(),
    "boolean": f.Boolean(),
}


def outline(
    shape: s.Shape, span: Span | None = None, *, resolved: bool = False, shorthands: bool = True
) -> f.Use:
    """The root of the graph. In `resolved` data, the defaults that come from keys are filled in."""
    outliner = _TypeFiller(shorthands=shorthands and not resolved)
    root = f.Use(outliner.type_of(shape), span=span)
    for use in f.uses(root):
        outliner.fill(use)
    for type in outliner.types.values():
        outliner.label(type)
        for part in [] if resolved else type.shapes:
            if defaults := part.find(s.KeyDefaults):
                _apply_key_defaults(type, defaults)
    return root


class _Meaning(NamedTuple):
    cases: Sequence[f.Case]
    gaps: tuple[str, ...] = ()


class _TypeFiller:
    """Hands out empty types, and fills each in when the walk reaches it."""

    def __init__(self, *, shorthands: bool) -> None:
        self._has_shorthands = shorthands
        self.types: dict[tuple[s.Shape, ...], f.Type] = {}
        self._declarations = Declarations()
        self._meanings: dict[s.Shape, _Meaning] = {}
        self._unfilled: set[f.Type] = set()
        self._seen: set[f.Case] = set(f.ANY.cases)
        self._unfolded = 0
        self._open_unions = 0

    def type_of(self, *shapes: s.Shape) -> f.Type:
        key = tuple(dict.fromkeys(part for shape in shapes for part in _active_parts(shape)))
        if key and key not in self.types:
            self.types[key] = f.Type(key)
            self._unfilled.add(self.types[key])
        return self.types.get(key, f.ANY)

    def _both(self, one: f.Type, other: f.Type) -> f.Type:
        return f.NEVER if f.NEVER in (one, other) else self.type_of(*one.shapes, *other.shapes)

    def fill(self, use: f.Use) -> None:
        type = use.type
        if type not in self._unfilled:
            return
        self._unfilled.remove(type)
        cases, gaps = self._all_of(type.shapes)
        is_new = any(isinstance(one, f.Array | f.Record) and one not in self._seen for one in cases)
        if is_new and self._is_endless(use):
            cases, gaps = f.ANY.cases, (f.ENDLESS,)
        elif len(type.shapes) == 1 and isinstance(nullable := type.shapes[0], s.Nullable):
            type.without_null = self.type_of(nullable.shape)
            self._seen.update(cases)
            self.fill(use._replace(type=type.without_null))
        self._seen.update(cases)
        type.cases, type.gaps = tuple(cases), tuple(dict.fromkeys(gaps))

    def _is_endless(self, use: f.Use) -> bool:
        origins = [_origin(one.holder) for one in use.trail()]
        if origins[0]:
            return self._is_too_deep(origins.count(origins[0]))
        # Arrays, dictionaries and record types have no place in the source to be known by.
        return self._is_too_deep(len(list(takewhile(lambda one: not one, origins))) // 2)

    def _is_too_deep(self, levels: int) -> bool:
        self._unfolded += levels > 1
        return levels > _MOST_LEVELS or (levels > 1 and self._unfolded > _MOST_UNFOLDED)

    def label(self, type: f.Type) -> None:
        if len(type.shapes) == 1:
            shape = type.shapes[0]
            type.name = self._declarations.names.get(shape)
            if isinstance(shape, s.Described):
                type.expected, type.hint = shape.expected, shape.hint

    def _meaning(self, shape: s.Shape) -> _Meaning:
        if shape not in self._meanings:
            self._meanings[shape] = _Meaning(f.ANY.cases, (f.ENDLESS,))  # if it needs itself
            self._meanings[shape] = self._interpret(shape)
        return self._meanings[shape]

    def _interpret(self, shape: s.Shape) -> _Meaning:
        match shape:
            case s.Described():
                return self._meaning(shape.shape)
            case s.Nullable():
                cases, gaps = self._meaning(shape.shape)
                return _Meaning(list(dict.fromkeys([*cases, f.NULL])), gaps)
            case s.AllOf():
                return self._with_shorthand(shape)
            case s.AnyOf():
                return self._any_of(shape.alternatives)
            case s.Tagged():
                return self._tagged(shape)
            case s.RecordShape():
                return _Meaning([self._record(shape)])
            case s.ArrayShape():
                return _Meaning([f.Array(self.type_of(shape.item))])
            case s.DictionaryShape():
                return _Meaning([f.Record({}, self.type_of(shape.value))])
            case s.Keys():
                return _Meaning([f.Record({}, f.ANY, self.type_of(shape.key))])
        return _leaf(shape)

    def _with_shorthand(self, shape: s.AllOf) -> _Meaning:
        """In a file, the value of one field may stand for the whole record."""
        cases, gaps = self._all_of(shape.shapes)
        short = shape.find(s.Shorthand) if self._has_shorthands else None
        bare = self._meaning(shape.child(short.field)).cases if short else ()
        return _Meaning([*bare, *cases], gaps)

    def _all_of(self, shapes: Sequence[s.Shape]) -> _Meaning:
        cases: Sequence[f.Case] = f.ANY.cases
        gaps: tuple[str, ...] = ()
        for index, shape in enumerate(shapes):
            more = self._meaning(shape)
            if _counts_defaults(cases, more.cases):
                gaps += ("has a length that counts its defaults",)
                continue
            cases = algebra.intersection(cases, more.cases, self._both) if index else more.cases
            gaps += more.gaps
        return _Meaning(cases, gaps)

    def _any_of(self, shapes: Sequence[s.Shape]) -> _Meaning:
        cases: list[f.Case] = []
        known: list[f.Case] = []  # an alternative with gaps may reject more than its cases tell
        gaps: tuple[str, ...] = ()
        for shape in shapes:
            more = self._meaning(shape)
            cases += algebra.after(known, more.cases)
            known += [] if more.gaps else more.cases
            gaps += more.gaps
        return _Meaning(list(dict.fromkeys(cases)), gaps)

    def _tagged(self, shape: s.Tagged) -> _Meaning:
        if self._is_too_deep(self._open_unions):
            return _Meaning([f.Record({}, f.ANY)], (f.ENDLESS,))
        self._open_unions += 1
        cases: list[f.Case] = []
        gaps: tuple[str, ...] = ()
        for tag in shape.tags:
            field = f.Field(self.type_of(s.Choice([tag])), required=True, eager=True)
            picked = f.Record({shape.field: field}, f.ANY, tags={shape.field: tag}, name=tag)
            branch = self._meaning(shape.branch(tag))
            cases += algebra.intersection([picked], branch.cases, self._both)
            gaps += branch.gaps
        self._open_unions -= 1
        return _Meaning(cases, gaps)

    def _record(self, shape: s.RecordShape) -> f.Record:
        helpers = {name for name, one in shape.fields.items() if one.not_exported and one.is_fixed}
        inputs = shape.fields.keys() - helpers
        is_type = any(isinstance(contract, RecordOf) for contract in shape.contracts)
        fields = {
            name: replace(self._field(field, inputs), eager=is_type)
            for name, field in shape.fields.items()
            if name in inputs
        }
        name, doc = self._declarations.binding(shape)
        return f.Record(fields, f.ANY if shape.open else None, name=name, doc=doc)

    def _field(self, field: s.FieldShape, siblings: set[str]) -> f.Field:
        self._declarations.note(field)
        result = f.Field(f.ANY, field.required, doc=field.doc, span=field.span)
        read = self._declarations.read_by_contracts(field) if field.is_computed else set()
        if read & siblings:
            result.gaps += ("has a contract that depends on other fields",)
        elif field.is_forced:
            result.gaps += ("has a value that overrides the data",)
        elif field.is_fixed and not field.is_computed:
            result.type = self.type_of(field.shape, field.describe_value())
        else:
            result.type = self.type_of(field.shape)
        if field.not_exported:
            result.required = False
            result.gaps += ("is checked only if another field reads it",)
        elif field.has_value and field.is_computed and (not read or field.default is UNSET):
            result.computed = True
            result.gaps += ("is computed from other fields",)
        elif field.has_value:
            # A value that cannot stand alone, such as `{}` for a record with required fields.
            result.required = isinstance(field.default, Unset)
            result.default = UNSET if isinstance(field.default, Unset) else untagged(field.default)
        return result


def _origin(holder: f.Array | f.Record | None) -> tuple[Span, ...]:
    """The same for all the records that one piece of source makes."""
    fields = holder.fields.values() if isinstance(holder, f.Record) else ()
    return tuple(field.span for field in fields if field.span)


def _active_parts(shape: s.Shape) -> list[s.Shape]:
    """Without the markers that check nothing, `SelectedBy … | Block` is the type of `Block`."""
    if isinstance(shape, s.AllOf) and any(type(part) in _INERT for part in shape.shapes):
        return [part for part in shape.shapes if type(part) not in _INERT]
    return [] if type(shape) in _INERT else [shape]


def _leaf(shape: s.Shape) -> _Meaning:
    match shape:
        case s.Primitive():
            return _Meaning([_PRIMITIVES[shape.kind]])
        case s.Bounded():
            return _Meaning([f.Number(shape.whole, shape.min, shape.max, shape.above, shape.below)])
        case s.Pattern():
            return _pattern(shape.regex)
        case s.Length():
            return _length(shape)
        case s.EnumShape():
            return _Meaning([f.Values(shape.tags)] if shape.tags else [])
        case s.Choice():
            values = tuple(untagged(value) for value in shape.values if value is not None)
            listed: list[f.Case] = [f.Values(values)] if values else []
            return _Meaning([*listed, f.NULL] if None in shape.values else listed)
    if type(shape) in _SIMPLE:
        return _Meaning(_SIMPLE[type(shape)])
    return _Meaning(f.ANY.cases, (_OPAQUE,))


def _pattern(regex: str) -> _Meaning:
    try:
        matcher(regex)
    except EvalError:
        return _Meaning([f.String()], ("has an invalid regular expression",))
    return _Meaning([f.String((regex,))])


def _length(shape: s.Length) -> _Meaning:
    others: list[f.Case] = [f.Boolean(), f.Number(), f.NULL]
    most = None if shape.max is None else math.floor(shape.max)
    if most is not None and most < 0:
        return _Meaning(others)
    size = f.SizeBounds(max(0, math.ceil(shape.min or 0)), most)
    sized: list[f.Case] = [
        f.String(size=size),
        f.Array(f.ANY, size),
        f.Record({}, f.ANY, size=size),
    ]
    return _Meaning([*sized, *others])


def _counts_defaults(first: Sequence[f.Case], second: Sequence[f.Case]) -> bool:
    records = [case for case in first if isinstance(case, f.Record)]
    return any(field.has_value for one in records for field in one.fields.values()) and any(
        isinstance(case, f.Record) and case.size != f.ANY_SIZE for case in second
    )


def _apply_key_defaults(type: f.Type, defaults: s.KeyDefaults) -> None:
    for record in _records(type):
        entries = [field.type for field in record.fields.values()] + [record.rest or f.NEVER]
        holders = [one for entry in entries for one in _records(entry)]
        blocks = [
            one.fields[defaults.block].type for one in holders if defaults.block in one.fields
        ]
        for block in [one for block_type in blocks for one in _records(block_type)]:
            for field in filter(None, map(block.fields.get, defaults.fields)):
                field.required, field.computed = False, True
                field.gaps = ("has a default that comes from its entry's key",)


def _records(type: f.Type) -> list[f.Record]:
    return [case for case in type.cases if isinstance(case, f.Record)]
