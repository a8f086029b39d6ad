"""`std.function`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.lang.runtime.functions import call, call2
from provctl.lang.runtime.values import Thunk, force
from provctl.lang.stdlib.callbacks import unary
from provctl.lang.stdlib.define import ANY, ARRAY, FUNCTION, LAZY, StdModule

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Function, Lazy, Value

module = StdModule("std.function")


@module.function("id", ANY)
def _id(value: Value) -> Value:
    return value


@module.function("const", ANY, LAZY)
@module.function("first", ANY, LAZY)
def _first(first: Value, _: Lazy) -> Value:
    return first


@module.function("second", LAZY, ANY)
def _second(_: Lazy, second: Value) -> Value:
    return second


@module.function("compose", FUNCTION, LAZY, LAZY)
def _compose(outer: Function, inner: Lazy, argument: Lazy) -> Value:
    body, env = unary("std.function.compose", inner)
    return call(outer, Thunk(body, (argument, env)))


@module.function("flip", FUNCTION, LAZY, LAZY)
def _flip(function: Function, first: Lazy, second: Lazy) -> Value:
    return call2(function, second, first)


@module.function("pipe", LAZY, ARRAY)
def _pipe(value: Lazy, functions: list[Lazy]) -> Value:
    for function in functions:
        value = call(FUNCTION.take("std.function.pipe", function), value)
    return force(value)
