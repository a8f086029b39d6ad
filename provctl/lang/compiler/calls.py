"""Function calls. An error that passes through one records it, to show the way there.

Most of a program's time goes here, so each usual number of arguments has code without a loop.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl.lang.runtime import functions
from provctl.lang.runtime.errors import NickelError, through_call
from provctl.lang.runtime.values import Function
from provctl.lang.stdlib.define import LAZY, Builtin
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.core.source import Span
    from provctl.lang.compiler.unit import LazyCode, Unit
    from provctl.lang.runtime.values import Code, Env, Value


def call(unit: Unit, node: n.Call) -> Code:
    span = unit.span(node)
    if whole := builtin_call(unit, node):
        builtin, given = whole
        pairs = zip(given, builtin.parameters, strict=True)
        codes = [unit.lazy(one) if kind is LAZY else unit.compile(one) for one, kind in pairs]
        return _BUILTIN_CALLS[len(codes)](builtin, span, *codes)
    arguments = [unit.lazy(argument) for argument in node.arguments]
    return with_arguments(unit.compile(node.function), arguments, span)


def builtin_call(unit: Unit, node: n.Call) -> tuple[Builtin, list[n.Expr]] | None:
    """The function of `std` that is given all its arguments, as in `f a b` or `b |> f a`."""
    callee, given = node.function, node.arguments
    if isinstance(callee, n.Call):
        given, callee = callee.arguments + given, callee.function
    known = unit.constant(callee)
    is_whole = type(known) is Builtin and known.arity == len(given) and len(given) in _BUILTIN_CALLS
    return (known, given) if is_whole else None  # type: ignore[return-value]


def with_arguments(callee: Code, arguments: list[LazyCode], span: Span) -> Code:
    if len(arguments) in _CALLS:
        return _CALLS[len(arguments)](callee, span, *arguments)
    return _call_with_many(callee, span, *arguments)


# A builtin is called directly if its arguments are of the usual classes. Its `body` does the rest.


def _builtin_with_one(builtin: Builtin, span: Span, first: LazyCode) -> Code:
    function, body, [usual] = builtin.function, builtin.body, builtin.usual

    def run(env: Env) -> Value:
        a = first(env)
        try:
            return function(a) if type(a) in usual else body((a, None))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _builtin_with_two(builtin: Builtin, span: Span, first: LazyCode, second: LazyCode) -> Code:
    function, body, (usual_a, usual_b) = builtin.function, builtin.body, builtin.usual

    def run(env: Env) -> Value:
        a, b = first(env), second(env)
        try:
            if type(a) in usual_a and type(b) in usual_b:
                return function(a, b)
            return body((b, (a, None)))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _builtin_with_three(
    builtin: Builtin, span: Span, first: LazyCode, second: LazyCode, third: LazyCode
) -> Code:
    function, body, (usual_a, usual_b, usual_c) = builtin.function, builtin.body, builtin.usual

    def run(env: Env) -> Value:
        a, b, c = first(env), second(env), third(env)
        try:
            if type(a) in usual_a and type(b) in usual_b and type(c) in usual_c:
                return function(a, b, c)
            return body((c, (b, (a, None))))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _call_with_one(callee: Code, span: Span, argument: LazyCode) -> Code:
    def run(env: Env) -> Value:
        function = callee(env)
        try:
            if isinstance(function, Function) and function.arity == 1:
                return function.body((argument(env), function.env))
            return functions.call(function, argument(env))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _call_with_two(callee: Code, span: Span, first: LazyCode, second: LazyCode) -> Code:
    def run(env: Env) -> Value:
        function = callee(env)
        try:
            if isinstance(function, Function) and function.arity == 2:
                return function.body((second(env), (first(env), function.env)))
            return functions.call_all(function, (first(env), second(env)))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _call_with_three(
    callee: Code, span: Span, first: LazyCode, second: LazyCode, third: LazyCode
) -> Code:
    def run(env: Env) -> Value:
        function = callee(env)
        try:
            if isinstance(function, Function) and function.arity == 3:
                return function.body((third(env), (second(env), (first(env), function.env))))
            return functions.call_all(function, (first(env), second(env), third(env)))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _call_with_many(callee: Code, span: Span, *arguments: LazyCode) -> Code:
    count = len(arguments)

    def run(env: Env) -> Value:
        function = callee(env)
        try:
            if isinstance(function, Function) and function.arity == count:
                frame = function.env
                for argument in arguments:
                    frame = (argument(env), frame)
                return function.body(frame)
            return functions.call_all(function, [argument(env) for argument in arguments])
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


_BUILTIN_CALLS: dict[int, Callable[..., Code]] = {
    1: _builtin_with_one,
    2: _builtin_with_two,
    3: _builtin_with_three,
}
_CALLS: dict[int, Callable[..., Code]] = {1: _call_with_one, 2: _call_with_two, 3: _call_with_three}
