"""Function calls. An error that passes through one records it, to show the way there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.lang.runtime import functions
from provctl.lang.runtime.errors import NickelError, through_call
from provctl.lang.runtime.values import Function
from provctl.lang.stdlib.define import Builtin

if TYPE_CHECKING:
    from provctl.core.source import Span
    from provctl.lang.compiler.unit import LazyCode, Unit
    from provctl.lang.runtime.values import Code, Env, Value
    from provctl.lang.syntax import nodes as n


def call(unit: Unit, node: n.Call) -> Code:
    known, span = unit.constant(node.function), unit.span(node)
    if isinstance(known, Builtin) and known.arity == len(node.arguments):
        pairs = zip(node.arguments, known.eager, strict=True)
        eager = [unit.compile(one) if needed else unit.lazy(one) for one, needed in pairs]
        return _call_builtin(known, eager, span)
    arguments = [unit.lazy(argument) for argument in node.arguments]
    return with_arguments(unit.compile(node.function), arguments, span)


def with_arguments(callee: Code, arguments: list[LazyCode], span: Span) -> Code:
    if len(arguments) == 1:
        return _call_with_one(callee, arguments[0], span)
    if len(arguments) == 2:
        return _call_with_two(callee, arguments[0], arguments[1], span)
    return _call_with_many(callee, arguments, span)


def _call_builtin(builtin: Builtin, arguments: list[LazyCode], span: Span) -> Code:
    body, outer = builtin.body, builtin.env

    def run(env: Env) -> Value:
        frame = outer
        for argument in arguments:
            frame = (argument(env), frame)
        try:
            return body(frame)
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _call_with_one(callee: Code, argument: LazyCode, span: Span) -> Code:
    def run(env: Env) -> Value:
        function = callee(env)
        try:
            if isinstance(function, Function) and function.arity == 1:
                return function.body((argument(env), function.env))
            return functions.call(function, argument(env))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _call_with_two(callee: Code, first: LazyCode, second: LazyCode, span: Span) -> Code:
    def run(env: Env) -> Value:
        function = callee(env)
        try:
            if isinstance(function, Function) and function.arity == 2:
                return function.body((second(env), (first(env), function.env)))
            return functions.call(functions.call(function, first(env)), second(env))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None

    return run


def _call_with_many(callee: Code, arguments: list[LazyCode], span: Span) -> Code:
    count = len(arguments)

    def run(env: Env) -> Value:
        function = callee(env)
        try:
            if isinstance(function, Function) and function.arity == count:
                frame = function.env
                for argument in arguments:
                    frame = (argument(env), frame)
                return function.body(frame)
            for argument in arguments:
                function = functions.call(function, argument(env))
        except (NickelError, RecursionError) as error:
            raise through_call(error, span) from None
        return function

    return run
