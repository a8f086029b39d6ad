"""Works out `all_of` and `any_of` on cases."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from provctl.lang.graphemes import clusters
from provctl.lang.regex import matcher
from provctl.lang.runtime.values import UNSET
from provctl.schema.exporting import type_graph as f

if TYPE_CHECKING:
    from provctl.core.data import Data

# Gives the type of the values that have both of two types.
Both: TypeAlias = Callable[[f.Type, f.Type], f.Type]
_N = TypeVar("_N", bound=int | Fraction)
_Container = TypeVar("_Container", f.Array, f.Record)


def intersection(first: Sequence[f.Case], second: Sequence[f.Case], both: Both) -> list[f.Case]:
    """The cases of one contract followed by another."""
    met = [_meet(one, other, both) for one in first for other in second]
    return list(dict.fromkeys(case for case in met if case))


def _meet(one: f.Case, other: f.Case, both: Both) -> f.Case | None:
    match one, other:
        case (f.Values() as listed, case) | (case, f.Values() as listed):
            kept = tuple(value for value in listed.values if admits(case, value))
            return f.Values(kept) if kept else None
        case _ if type(one) is not type(other):
            return None
        case _ if one in f.ANY.cases or other in f.ANY.cases:
            return other if one in f.ANY.cases else one
        case f.Number() as one, f.Number() as other:
            return _meet_numbers(one, other)
        case f.String() as one, f.String() as other:
            patterns = tuple(dict.fromkeys(one.patterns + other.patterns))
            secret, as_typed = one.secret or other.secret, one.as_typed or other.as_typed
            return f.String(patterns, _meet_sizes(one.size, other.size), secret, as_typed)
        case f.Array() as one, f.Array() as other:
            size = _meet_sizes(one.size, other.size)
            return f.Array(both(one.item, other.item), size, one.unless + other.unless)
        case f.Record() as one, f.Record() as other:
            return _meet_records(one, other, both)
    return one


def _tighter(choose: Callable[[list[_N]], _N], one: _N | None, other: _N | None) -> _N | None:
    bounds = [bound for bound in (one, other) if bound is not None]
    return choose(bounds) if bounds else None


def _meet_numbers(one: f.Number, other: f.Number) -> f.Number:
    return f.Number(
        whole=one.whole or other.whole,
        min=_tighter(max, one.min, other.min),
        max=_tighter(min, one.max, other.max),
        above=_tighter(max, one.above, other.above),
        below=_tighter(min, one.below, other.below),
    )


def _meet_sizes(one: f.SizeBounds, other: f.SizeBounds) -> f.SizeBounds:
    return f.SizeBounds(max(one.min, other.min), _tighter(min, one.max, other.max))


def _meet_records(one: f.Record, other: f.Record, both: Both) -> f.Record:
    fields = {}
    for name in one.fields | other.fields:
        first, second = _field_of(one, name), _field_of(other, name)
        if first and second:
            fields[name] = _meet_fields(first, second, both)
        elif (first and (first.required or first.has_value)) or (second and second.required):
            fields[name] = f.Field(f.NEVER, required=True)  # one needs what the other refuses
    keys = both(one.keys, other.keys) if one.keys and other.keys else one.keys or other.keys
    return f.Record(
        fields,
        rest=one.rest and other.rest and both(one.rest, other.rest),
        keys=keys,
        size=_meet_sizes(one.size, other.size),
        unless=one.unless + other.unless,
        tags=one.tags | other.tags,
        name=other.name or one.name,
        doc=other.doc or one.doc,
    )


def _field_of(record: f.Record, name: str) -> f.Field | None:
    return record.fields.get(name) or (f.Field(record.rest) if record.rest else None)


def _meet_fields(one: f.Field, other: f.Field, both: Both) -> f.Field:
    eager = one.eager or (other.eager and not one.has_value)
    has_value = one.has_value or other.has_value
    return f.Field(
        both(one.type, other.type),
        required=eager or ((one.required or other.required) and not has_value),
        eager=eager,
        default=UNSET if eager else other.default if one.default is UNSET else one.default,
        computed=one.computed or other.computed,
        doc=one.doc or other.doc,
        span=one.span or other.span,
        gaps=one.gaps + other.gaps,
    )


def admits(case: f.Case, value: Data) -> bool:
    """Whether a case accepts a value. What an array or record holds is not looked at."""
    match case, value:
        case f.Values() as listed, _:
            is_boolean = isinstance(value, bool)
            return any(
                one == value and isinstance(one, bool) == is_boolean for one in listed.values
            )
        case _, bool():
            return isinstance(case, f.Boolean)
        case f.Number() as bounds, (int() | Fraction()) as number:
            return _is_within(bounds, number)
        case f.String() as string, str() as text:
            is_match = all(matcher(pattern)(text) for pattern in string.patterns)
            return is_match and _fits(string.size, len(clusters(text)))
        case (f.Array(size=size), list() as whole) | (f.Record(size=size), dict() as whole):
            return _fits(size, len(whole))
    return value is None and case == f.NULL


def _is_within(bounds: f.Number, number: int | Fraction) -> bool:
    return (
        (not bounds.whole or number.denominator == 1)
        and (bounds.min is None or number >= bounds.min)
        and (bounds.max is None or number <= bounds.max)
        and (bounds.above is None or number > bounds.above)
        and (bounds.below is None or number < bounds.below)
    )


def _fits(size: f.SizeBounds, length: int) -> bool:
    return size.min <= length and (size.max is None or length <= size.max)


def after(earlier: Sequence[f.Case], cases: Iterable[f.Case]) -> list[f.Case]:
    """What is left for an alternative of `any_of` once the `earlier` ones have had their turn.

    An array or record goes to the first alternative whose outline it fits, whatever is inside:

        { a = 1 } | any_of [{ a | String }, { a | Number }]   # fails
    """
    arrays = [f.Array(f.ANY, case.size) for case in earlier if isinstance(case, f.Array)]
    records = [_outline(case) for case in earlier if isinstance(case, f.Record)]
    left: list[f.Case | None] = []
    for case in cases:
        if isinstance(case, f.Array):
            left.append(_excluding(case, arrays))
        else:
            left.append(_excluding(case, records) if isinstance(case, f.Record) else case)
    return [case for case in left if case]


def _outline(record: f.Record) -> f.Record:
    """What `any_of` looks at before it commits to a record."""
    fields = {
        name: f.Field(listed(record.tags[name]) if name in record.tags else f.ANY, field.eager)
        for name, field in record.fields.items()
        if field.eager or not record.rest
    }
    return f.Record(fields, record.rest and f.ANY, record.keys, record.size, tags=record.tags)


def listed(*values: Data) -> f.Type:
    return f.Type(cases=(f.Values(values),))


def _excluding(case: _Container, outlines: list[_Container]) -> _Container | None:
    rivals: tuple[_Container, ...] = tuple(one for one in outlines if not _are_apart(case, one))
    if any(_covers(outline, case) for outline in rivals):
        return None
    return replace(case, unless=case.unless + rivals) if rivals else case


def _are_apart(case: _Container, outline: _Container) -> bool:
    size = _meet_sizes(case.size, outline.size)
    if size.max is not None and size.max < size.min:
        return True
    return isinstance(case, f.Record) and (
        _needs_more(case, outline)
        or _needs_more(outline, case)
        or any(outline.tags.get(name, tag) != tag for name, tag in case.tags.items())
    )


def _needs_more(record: f.Record, other: f.Record) -> bool:
    fields = record.fields.items()
    return not other.rest and any(one.required and name not in other.fields for name, one in fields)


def _covers(outline: _Container, case: _Container) -> bool:
    if _meet_sizes(outline.size, case.size) != case.size:
        return False
    if isinstance(case, f.Array):
        return True
    eager = {name for name, field in case.fields.items() if field.eager}
    return (
        not outline.keys
        and outline.tags.items() <= case.tags.items()
        and all(name in eager for name, field in outline.fields.items() if field.required)
        and bool(outline.rest or (not case.rest and case.fields.keys() <= outline.fields.keys()))
    )
