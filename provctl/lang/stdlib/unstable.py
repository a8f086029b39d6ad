"""`std.contract.unstable`: contracts for functions whose arguments depend on each other.

They go beside a type annotation, so each lets an argument of the wrong type pass.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl.lang.runtime.contracts import apply, guard
from provctl.lang.runtime.functions import call
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.types import DYN, Arrow
from provctl.lang.runtime.values import Contract, Function, Rejection, Thunk, force, is_number
from provctl.lang.stdlib.define import LABEL, LAZY, TAG, Predicate, StdModule, choose

if TYPE_CHECKING:
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.values import Env, Lazy, Tag, Value

module = StdModule("std.contract.unstable")


class _Dependent(Contract):
    """A function contract whose codomain is computed from the argument."""

    __slots__ = ("codomain", "domain")
    is_type = False

    def __init__(self, domain: Lazy, codomain: Callable[[Env], Value]) -> None:
        self.domain = domain
        self.codomain = codomain

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        return Function(1, self._call, (value, label.inside_function()))

    def _call(self, frame: Env) -> Value:
        argument, (function, (argument_label, result_label)) = frame
        argument = guard(self.domain, argument, argument_label)
        return apply(self.codomain(argument), Thunk(_call, (function, argument)), result_label)


def _call(frame: Env) -> Value:
    return call(force(frame[0]), frame[1])


def _relating(first: Lazy, expected: str, holds: Callable[[Env, Env], bool]) -> Contract:
    """A contract on an argument, which `holds` judges together with an earlier one."""
    return Predicate(expected, lambda second: holds(force(first), second))


def _is_index(value: Value) -> bool:
    return not is_number(value) or (type(value) is int and value >= 0)


def _is_ordered(start: Env, end: Env) -> bool:
    return not (is_number(start) and is_number(end) and start > end)


def _is_within(index: Env, array: Value, beyond: int) -> bool:
    return not (is_number(index) and isinstance(array, list) and index >= len(array) + beyond)


_INDEX = Predicate("a whole number, 0 or more", _is_index)


@module.function("DependentFun", LAZY, LAZY)
def _dependent_fun(domain: Lazy, codomain: Lazy) -> Value:
    return _Dependent(domain, lambda argument: call(force(codomain), argument))


@module.function("HasField", LAZY)
def _has_field(codomain: Lazy) -> Value:
    def has(name: Value, record: Value) -> bool:
        return not (isinstance(name, str) and isinstance(record, Record)) or record.has(name)

    expected = "a record that has the field"
    return _Dependent(DYN, lambda name: Arrow(_relating(name, expected, has), codomain))


def _array_holding(index: Lazy, beyond: int) -> Value:
    """A function of an array in which `index` is an item's, or `beyond` the last item's."""
    expected = "an array that is long enough for the index"
    return Arrow(_relating(index, expected, lambda at, array: _is_within(at, array, beyond)), DYN)


@module.function("IndexedArrayFun", TAG)
def _indexed_array_fun(kind: Tag) -> Value:
    beyond = choose("std.contract.unstable.IndexedArrayFun", kind, {"Index": 0, "Split": 1})
    return _Dependent(_INDEX, lambda index: _array_holding(index, beyond))


@module.function("RangeFun", LAZY, LAZY, LAZY)
def _range_fun(codomain: Lazy, label: Lazy, function: Lazy) -> Value:
    expected = "an end that is not below the start"
    contract = _Dependent(DYN, lambda at: Arrow(_relating(at, expected, _is_ordered), codomain))
    return apply(contract, function, LABEL.take("std.contract.unstable.RangeFun", label))


def _slice_from(start: Lazy) -> Value:
    def is_end(start: Value, end: Value) -> bool:
        return not is_number(start) or (_is_index(end) and _is_ordered(start, end))

    end = _relating(start, "a whole number that is not below the start", is_end)
    return _Dependent(end, lambda index: _array_holding(index, 1))


def _is_step(step: Env) -> bool:
    return not (is_number(step) and step <= 0)


module.members |= {
    "ArraySliceFun": _Dependent(_INDEX, _slice_from),
    "RangeStep": Predicate("a step above 0", _is_step),
}
