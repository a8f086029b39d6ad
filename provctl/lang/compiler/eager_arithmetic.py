"""Arithmetic that is done at once where it could be delayed, since nobody can tell.

In `go (i - 1) (sum + i * 2)` the operands are mostly small integers that are known already. Adding
them is cheaper than a thunk, cannot fail, and spares a loop the chain of thunks it would build.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl.lang.compiler.variables import slot_at
from provctl.lang.runtime.values import Thunk
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Code, Env, Lazy

_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_SMALL = 2**64
_MAX_DEPTH = 3


def arithmetic(node: n.Expr, code: Code) -> Callable[[Env], Lazy] | None:
    """Code for the value of `node` if it is at hand, and else for a thunk of `code`."""
    if not isinstance(node, n.Binary):
        return None
    return _operation(node, _MAX_DEPTH, lambda env: Thunk(code, env))


def _operation(
    node: n.Binary, depth: int, otherwise: Callable[[Env], Lazy]
) -> Callable[[Env], Lazy] | None:
    if node.operator not in _OPERATORS or not depth:
        return None
    work = _OPERATORS[node.operator]
    left, right = _operand(node.left, depth - 1), _operand(node.right, depth - 1)
    if left is None or right is None:
        return None

    if isinstance(node.right, n.Constant) and type(amount := node.right.value) is int:
        return _with_constant(work, left, amount, otherwise)

    def run(env: Env) -> Lazy:
        a, b = left(env), right(env)
        if type(a) is Thunk and a.code is None:
            a = a.value
        if type(b) is Thunk and b.code is None:
            b = b.value
        if type(a) is int and type(b) is int:
            result: int = work(a, b)
            if -_SMALL < result < _SMALL:
                return result
        return otherwise(env)

    return run


def _with_constant(
    work: Callable[[int, int], int],
    left: Callable[[Env], Lazy],
    amount: int,
    otherwise: Callable[[Env], Lazy],
) -> Callable[[Env], Lazy]:
    def run(env: Env) -> Lazy:
        a = left(env)
        if type(a) is Thunk and a.code is None:
            a = a.value
        return work(a, amount) if type(a) is int and -_SMALL < a < _SMALL else otherwise(env)

    return run


def _operand(node: n.Expr, depth: int) -> Callable[[Env], Lazy] | None:
    match node:
        case n.Constant(value=value):
            return lambda _: value
        case n.Variable(is_field=False) if node.depth >= 0:
            return slot_at(node.depth)
        case n.Binary():
            return _operation(node, depth, lambda _: None)
    return None
