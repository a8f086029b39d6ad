"""`std.array`. Items stay unevaluated unless the result depends on them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.lang.runtime.contracts import Declared
from provctl.lang.runtime.equality import equal
from provctl.lang.runtime.operators import check_array_size, concatenate, normal
from provctl.lang.runtime.records import record_of
from provctl.lang.runtime.values import Tag, Thunk, TrackedArray, Variant, force
from provctl.lang.stdlib import ordering
from provctl.lang.stdlib.callbacks import bad_result, binary, truth, unary
from provctl.lang.stdlib.define import (
    ARRAY,
    LAZY,
    NUMBER,
    Predicate,
    StdModule,
    bad_argument,
    natural,
)

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Env, Lazy, Number, Value

module = StdModule("std.array")
module.members |= ordering.module.members
module.members["NonEmpty"] = Declared(
    Tag("NonEmptyArray"),
    Predicate("an array that is not empty", lambda value: isinstance(value, list) and bool(value)),
)
module.function("length", ARRAY)(len)
module.function("concat", ARRAY, ARRAY)(concatenate)

# Items and slices


def _non_empty(name: str, array: list[Lazy]) -> list[Lazy]:
    if not array:
        raise bad_argument(f"std.array.{name}", "expects an array that is not empty")
    return array


@module.function("first", ARRAY)
def _first(array: list[Lazy]) -> Value:
    return force(_non_empty("first", array)[0])


@module.function("last", ARRAY)
def _last(array: list[Lazy]) -> Value:
    return force(_non_empty("last", array)[-1])


@module.function("drop_first", ARRAY)
def _drop_first(array: list[Lazy]) -> Value:
    return _non_empty("drop_first", array)[1:]


@module.function("drop_last", ARRAY)
def _drop_last(array: list[Lazy]) -> Value:
    return _non_empty("drop_last", array)[:-1]


def _position(name: str, what: str, index: Number, highest: int) -> int:
    if type(index) is int and 0 <= index <= highest:
        return index
    raise bad_argument(
        f"std.array.{name}", f"expects {what} to be a whole number from 0 to {highest}"
    )


@module.function("at", NUMBER, ARRAY)
def _at(index: Number, array: list[Lazy]) -> Value:
    if type(index) is not int or not 0 <= index < len(array):
        index = _position("at", "the index", index, len(_non_empty("at", array)) - 1)
    return force(array[index])


@module.function("at_or", NUMBER, LAZY, ARRAY)
def _at_or(index: Number, default: Lazy, array: list[Lazy]) -> Value:
    index = natural("std.array.at_or", "the index", index)
    return force(array[index] if index < len(array) else default)


@module.function("slice", NUMBER, NUMBER, ARRAY)
def _slice(start: Number, end: Number, array: list[Lazy]) -> Value:
    end = _position("slice", "the end", end, len(array))
    items = array[_position("slice", "the start", start, end) : end]
    return TrackedArray(items, None, array.contracts) if isinstance(array, TrackedArray) else items


@module.function("split_at", LAZY, LAZY)
def _split_at(index: Lazy, array: Lazy) -> Value:
    def split(_: Env) -> Value:
        items = ARRAY.take("std.array.split_at", array)
        at = _position(
            "split_at", "the index", NUMBER.take("std.array.split_at", index), len(items)
        )
        return [items[:at], items[at:]]

    return _two_parts("left", "right", Thunk(split, None))


def _two_parts(first: str, second: str, parts: Thunk) -> Value:
    """A record of two arrays. As in Nickel, no work is done until one of them is read."""
    return record_of({first: Thunk(_part, (parts, 0)), second: Thunk(_part, (parts, 1))})


def _part(frame: Env) -> Value:
    parts, index = frame
    return force(parts.force()[index])


# Building


@module.function("prepend", LAZY, ARRAY)
def _prepend(item: Lazy, array: list[Lazy]) -> Value:
    return concatenate([item], array)


@module.function("append", LAZY, ARRAY)
def _append(item: Lazy, array: list[Lazy]) -> Value:
    return concatenate(array, [item])


@module.function("reverse", ARRAY)
def _reverse(array: list[Lazy]) -> Value:
    return array[::-1]


@module.function("intersperse", LAZY, ARRAY)
def _intersperse(separator: Lazy, array: list[Lazy]) -> Value:
    check_array_size(2 * len(array) - 1)
    spaced = [separator] * (2 * len(array) - 1)
    spaced[::2] = array
    return spaced


@module.function("flatten", ARRAY)
def _flatten(arrays: list[Lazy]) -> Value:
    return _joined([ARRAY.take("std.array.flatten", array) for array in arrays])


def _joined(arrays: list[list[Lazy]]) -> list[Lazy]:
    check_array_size(sum(map(len, arrays)))
    items: list[Lazy] = []
    for array in arrays:
        items += array
    return items


def _length(name: str, length: Number) -> int:
    length = natural(name, "the length", length)
    check_array_size(length)
    return length


@module.function("replicate", NUMBER, LAZY)
def _replicate(length: Number, item: Lazy) -> Value:
    return [item] * _length("std.array.replicate", length)


@module.function("generate", LAZY, NUMBER)
def _generate(function: Lazy, length: Number) -> Value:
    body, env = unary("std.array.generate", function)
    return [Thunk(body, (index, env)) for index in range(_length("std.array.generate", length))]


@module.function("range", NUMBER, NUMBER)
def _range(start: Number, end: Number) -> Value:
    return _steps("std.array.range", start, end, 1)


@module.function("range_step", NUMBER, NUMBER, NUMBER)
def _range_step(start: Number, end: Number, step: Number) -> Value:
    if step <= 0:
        raise bad_argument("std.array.range_step", "expects a step above 0")
    return _steps("std.array.range_step", start, end, step)


def _steps(name: str, start: Number, end: Number, step: Number) -> list[Lazy]:
    if end < start:
        raise bad_argument(name, "expects a start that is not above the end")
    length = -((start - end) // step)
    check_array_size(length)
    if type(start) is int and type(step) is int and max(-start, end) < 2**64:
        return list(range(start, start + length * step, step))
    # Fractions are slow to make and long numbers take room, so these wait until they are read.
    return [Thunk(_nth_step, (start, step, index)) for index in range(length)]


def _nth_step(frame: Env) -> Value:
    start, step, index = frame
    return normal(start + step * index)


# Mapping and filtering


@module.function("map", LAZY, ARRAY)
def _map(function: Lazy, array: list[Lazy]) -> Value:
    body, env = unary("std.array.map", function)
    return [Thunk(body, (item, env)) for item in array]


@module.function("map_with_index", LAZY, ARRAY)
def _map_with_index(function: Lazy, array: list[Lazy]) -> Value:
    body, env = binary("std.array.map_with_index", function)
    return [Thunk(body, (item, (index, env))) for index, item in enumerate(array)]


@module.function("zip_with", LAZY, ARRAY, ARRAY)
def _zip_with(function: Lazy, lefts: list[Lazy], rights: list[Lazy]) -> Value:
    body, env = binary("std.array.zip_with", function)
    return [Thunk(body, (right, (left, env))) for left, right in zip(lefts, rights, strict=False)]


@module.function("flat_map", LAZY, ARRAY)
def _flat_map(function: Lazy, array: list[Lazy]) -> Value:
    body, env = unary("std.array.flat_map", function, needed=array)
    items: list[Lazy] = []
    for item in array:
        more = body((item, env))
        if not isinstance(more, list):
            raise bad_result("std.array.flat_map", "an array", more)
        check_array_size(len(items) + len(more))
        items += more
    return items


@module.function("filter", LAZY, ARRAY)
def _filter(predicate: Lazy, array: list[Lazy]) -> Value:
    body, env = unary("std.array.filter", predicate, needed=array)
    kept = []
    for item in array:
        verdict = body((item, env))
        if verdict is True:
            kept.append(item)
        elif verdict is not False:
            raise bad_result("std.array.filter", "a boolean", verdict)
    return kept


@module.function("filter_map", LAZY, ARRAY)
def _filter_map(function: Lazy, array: list[Lazy]) -> Value:
    body, env = unary("std.array.filter_map", function, needed=array)
    kept = []
    for item in array:
        option = body((item, env))
        if type(option) is Variant and option.name == "Some":
            kept.append(option.argument)
        elif type(option) is not Tag or option.name != "None":
            raise bad_result("std.array.filter_map", "`'Some value` or `'None`", option)
    return kept


@module.function("partition", LAZY, LAZY)
def _partition(predicate: Lazy, array: Lazy) -> Value:
    def divide(_: Env) -> Value:
        items = ARRAY.take("std.array.partition", array)
        body, env = unary("std.array.partition", predicate, needed=items)
        right: list[Lazy] = []
        wrong: list[Lazy] = []
        for item in items:
            (right if truth("std.array.partition", body((item, env))) else wrong).append(item)
        return [right, wrong]

    return _two_parts("right", "wrong", Thunk(divide, None))


@module.function("group", LAZY, ARRAY)
def _group(key_of: Lazy, array: list[Lazy]) -> Value:
    body, env = unary("std.array.group", key_of, needed=array)
    groups: dict[str, list[Lazy]] = {}
    for item in array:
        key = body((item, env))
        if not isinstance(key, str):
            raise bad_result("std.array.group", "a string", key)
        groups.setdefault(str(key), []).append(item)
    return record_of(dict(groups))


@module.function("chunk", LAZY, ARRAY)
def _chunk(key_of: Lazy, array: list[Lazy]) -> Value:
    if len(array) < 2:
        return [array] if array else []
    body, env = unary("std.array.chunk", key_of, needed=True)
    chunks = [[array[0]]]
    current = body((array[0], env))
    for item in array[1:]:
        key = body((item, env))
        if equal(key, current):
            chunks[-1].append(item)
        else:
            chunks.append([item])
            current = key
    return list(chunks)


# Searching and folding


def _some_item_gives(wanted: bool, name: str, predicate: Lazy, array: list[Lazy]) -> bool:
    body, env = unary(name, predicate, needed=array)
    unwanted = not wanted
    for item in array:
        verdict = body((item, env))
        if verdict is not unwanted:
            return truth(name, verdict) is wanted
    return False


@module.function("any", LAZY, ARRAY)
def _any(predicate: Lazy, array: list[Lazy]) -> Value:
    return _some_item_gives(True, "std.array.any", predicate, array)


@module.function("all", LAZY, ARRAY)
def _all(predicate: Lazy, array: list[Lazy]) -> Value:
    return not _some_item_gives(False, "std.array.all", predicate, array)


@module.function("elem", LAZY, ARRAY)
def _elem(wanted: Lazy, array: list[Lazy]) -> Value:
    value = force(wanted) if array else None
    kind = type(value) if type(value) in (str, int) else None
    for item in array:
        if type(item) is kind:
            if item == value:
                return True
        elif equal(force(item), value):
            return True
    return False


@module.function("fold_left", LAZY, LAZY, ARRAY)
def _fold_left(function: Lazy, total: Lazy, array: list[Lazy], name: str = "fold_left") -> Value:
    body, env = binary(f"std.array.{name}", function, needed=array)
    for item in array:
        total = body((item, (total, env)))
    return force(total)


@module.function("reduce_left", LAZY, ARRAY)
def _reduce_left(function: Lazy, array: list[Lazy]) -> Value:
    return _fold_left(function, _non_empty("reduce_left", array)[0], array[1:], "reduce_left")


@module.function("try_fold_left", LAZY, LAZY, ARRAY)
def _try_fold_left(function: Lazy, total: Lazy, array: list[Lazy]) -> Value:
    body, env = binary("std.array.try_fold_left", function, needed=array)
    for item in array:
        result = body((item, (total, env)))
        if type(result) is not Variant or result.name not in ("Ok", "Error"):
            raise bad_result("std.array.try_fold_left", "`'Ok value` or `'Error value`", result)
        if result.name == "Error":
            return result
        total = result.argument
    return Variant("Ok", total)


@module.function("fold_right", LAZY, LAZY, ARRAY)
def _fold_right(function: Lazy, last: Lazy, array: list[Lazy], name: str = "fold_right") -> Value:
    body, env = binary(f"std.array.{name}", function, needed=array)
    length = len(array)

    def fold_from(index: int) -> Value:
        rest = Thunk(fold_from, index + 1) if index + 1 < length else last
        return body((rest, (array[index], env)))

    return fold_from(0) if array else force(last)


@module.function("reduce_right", LAZY, ARRAY)
def _reduce_right(function: Lazy, array: list[Lazy]) -> Value:
    return _fold_right(function, _non_empty("reduce_right", array)[-1], array[:-1], "reduce_right")
