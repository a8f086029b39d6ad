"""The part of `std.array` that compares, sorts and removes duplicates."""

from __future__ import annotations

import sys
from collections.abc import Hashable
from fractions import Fraction
from itertools import pairwise
from typing import TYPE_CHECKING

from provctl.lang.runtime.display import refuse_sealed
from provctl.lang.runtime.equality import equal
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import Tag, Variant, force
from provctl.lang.stdlib.callbacks import EQUAL, GREATER, LESSER, binary, sign
from provctl.lang.stdlib.define import ARRAY, LAZY, NUMBER, STRING, Builtin, StdModule

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Code, Env, Lazy, Number, Value

_QUICKLY_SORTED_BYTES = 100 * 2**20

module = StdModule("std.array")


def _natural_order(left: Number | str, right: Env) -> Tag:
    return LESSER if left < right else EQUAL if left == right else GREATER


COMPARE_NUMBERS = Builtin("std.number.compare", _natural_order, NUMBER, NUMBER)
COMPARE_STRINGS = Builtin("std.string.compare", _natural_order, STRING, STRING)


@module.function("compare", LAZY, ARRAY, ARRAY)
def _compare(order: Lazy, lefts: list[Lazy], rights: list[Lazy]) -> Value:
    body, env = binary("std.array.compare", order)
    for left, right in zip(lefts, rights, strict=False):
        result = body((right, (left, env)))
        if sign("std.array.compare", result):
            return result
    return _natural_order(len(lefts), len(rights))


@module.function("sort", LAZY, ARRAY)
def _sort(order: Lazy, array: list[Lazy], name: str = "std.array.sort") -> list[Lazy]:
    if len(array) < 2:
        return array
    order = force(order)
    if order is COMPARE_NUMBERS or order is COMPARE_STRINGS:
        kind = NUMBER if order is COMPARE_NUMBERS else STRING
        values = [kind.take(name, item) for item in array]
        # Nothing can interrupt `sorted`, so it gets only what it compares in a few seconds.
        if sum(map(sys.getsizeof, values)) < _QUICKLY_SORTED_BYTES:
            return sorted(values)
    body, env = binary(name, order)
    return _merge_sort(name, body, env, array)


def _merge_sort(name: str, body: Code, env: Env, items: list[Lazy]) -> list[Lazy]:
    """A stable sort of two or more items. `sorted` would run the comparison from inside C."""
    middle = len(items) // 2
    lefts, rights = items[:middle], items[middle:]
    if middle > 1:
        lefts = _merge_sort(name, body, env, lefts)
    if len(rights) > 1:
        rights = _merge_sort(name, body, env, rights)
    merged = []
    taken = 0
    left = lefts[0]
    for index, right in enumerate(rights):
        while True:
            result = body((right, (left, env)))
            order = result.name if type(result) is Tag else None
            if order == "Greater":
                break
            if order != "Lesser":
                sign(name, result)
            merged.append(left)
            taken += 1
            if taken == middle:
                return merged + rights[index:]
            left = lefts[taken]
        merged.append(right)
    return merged + lefts[taken:]


@module.function("dedup_sorted", LAZY, ARRAY)
def _dedup_sorted(order: Lazy, array: list[Lazy], name: str = "std.array.dedup_sorted") -> Value:
    body, env = binary(name, order)
    kept = array[:1]
    for previous, item in pairwise(array):
        if sign(name, body((item, (previous, env)))):
            kept.append(item)
    return kept


@module.function("sort_dedup", LAZY, ARRAY)
def _sort_dedup(order: Lazy, array: list[Lazy]) -> Value:
    name = "std.array.sort_dedup"
    return _dedup_sorted(order, _sort(order, array, name), name)


@module.function("dedup", ARRAY)
def _dedup(array: list[Lazy]) -> Value:
    if len(array) < 2:
        return array
    kept: list[Lazy] = []
    seen: dict[Hashable, list[Value]] = {}
    for item in array:
        value = force(item)
        similar = seen.setdefault(_outline(value), [])
        for other in similar:
            if equal(other, value):
                break
        else:
            similar.append(value)
            kept.append(value)
    return kept


def _outline(value: Value) -> Hashable:
    """A key that equal values share. It evaluates nothing, since `==` might not either."""
    if isinstance(value, str | int | Fraction | Tag):
        return value
    if isinstance(value, Record):
        return frozenset(value.names())
    if isinstance(value, list):
        return (len(value),)
    refuse_sealed(value)
    return (value.name,) if isinstance(value, Variant) else None
