"""Calling functions from Python."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from provctl.lang.runtime.display import wrong_type
from provctl.lang.runtime.values import Function

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Lazy, Value


def call(function: Value, argument: Lazy) -> Value:
    if not isinstance(function, Function):
        error = wrong_type("a call", "a function", function)
        error.help = "look for an argument too many, or a missing comma or operator"
        raise error
    if function.arity == 1:
        return function.body((argument, function.env))
    return Function(function.arity - 1, function.body, (argument, function.env))


def call2(function: Value, first: Lazy, second: Lazy) -> Value:
    if isinstance(function, Function) and function.arity == 2:
        return function.body((second, (first, function.env)))
    return call(call(function, first), second)


def call_all(function: Value, arguments: Iterable[Lazy]) -> Value:
    """As `call` for each argument in turn, but with no function made between two of them."""
    wanted = 0
    for argument in arguments:
        if not wanted:
            if not isinstance(function, Function):
                return call(function, argument)
            wanted, body, frame = function.arity, function.body, function.env
        wanted, frame = wanted - 1, (argument, frame)
        if not wanted:
            function = body(frame)
    return Function(wanted, body, frame) if wanted else function
