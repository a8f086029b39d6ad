"""Runs a `let rec` function as a loop where the last thing it does is to call itself.

    let rec count = fun n sum => if n == 0 then sum else count (n - 1) (sum + n)

Such a call returns the frame for the next round in place of a value; no value is a tuple. The loop
then needs no stack, and lets go of each round's arguments.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from provctl.lang.compiler import calls
from provctl.lang.runtime.errors import too_deep
from provctl.lang.runtime.values import Function
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.lang.compiler.unit import Unit
    from provctl.lang.runtime.values import Code, Env, Value

# An endless loop ends here, within seconds, as endless recursion does.
_ROUNDS = 10_000_000


def recursive(unit: Unit, name: str | None, node: n.Expr) -> Code:
    """Compile the value that `let rec` binds to `name`."""
    last_calls = [
        call
        for result in _results(node)
        for call in _last_calls(result)
        if isinstance(call.function, n.Variable) and call.function.name == name
    ]
    if not last_calls:
        return unit.compile(node)

    def loop(frame: Env) -> Value:
        for _ in range(_ROUNDS):
            frame = once.body(frame)
            if type(frame) is not tuple:
                result: Value = frame
                return result
        raise too_deep()

    unit.special |= {id(call): partial(_next_round, loop) for call in last_calls}
    once: Any = unit.compile(node)(None)
    return lambda env: Function(once.arity, loop, env)


def _results(node: n.Expr) -> list[n.Expr]:
    """The bodies of a function that takes all its arguments at once."""
    if isinstance(node, n.Match):
        return [arm.body for arm in node.arms]
    if isinstance(node, n.Function):
        is_one_step = all(isinstance(one, n.AnyPattern) for one in node.parameters[:-1])
        return [node.body] if is_one_step else []
    return []


def _last_calls(node: n.Expr) -> list[n.Call]:
    """The calls whose value is that of `node`."""
    match node:
        case n.If():
            return _last_calls(node.consequent) + _last_calls(node.alternative)
        case n.Let():
            return _last_calls(node.body)
        case n.Call(function=n.Match(arms=arms), arguments=[_]):
            return [call for arm in arms for call in _last_calls(arm.body)]
        case n.Call():
            return [node]
    return []


def _next_round(loop: Code, unit: Unit, node: n.Call) -> Code:
    callee, arguments = unit.compile(node.function), [unit.lazy(one) for one in node.arguments]
    count, plain_call = len(arguments), calls.with_arguments(callee, arguments, unit.span(node))

    def run(env: Env) -> Env:
        function = callee(env)
        if type(function) is not Function or function.body is not loop or function.arity != count:
            return plain_call(env)
        frame = function.env
        for argument in arguments:
            frame = (argument(env), frame)
        return frame

    return run
