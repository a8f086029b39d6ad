"""Reading variables."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from provctl.lang.runtime.values import UNSET, Thunk, force

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Code, Env, Lazy
    from provctl.lang.syntax import nodes as n

# Beyond this depth, a slot is reached by a loop.
_NEAR = 64
_FORCED = "v if type(v := {}) is not Thunk else v.force() if v.code else v.value"


@cache
def _reader(depth: int, template: str = "{}") -> Callable[[Env], Any]:
    """Variables are a third of all terms, and `e[1][1][0]` written out is thrice a loop's speed."""
    source = "lambda e: " + template.format("e" + "[1]" * depth + "[0]")
    reader: Callable[[Env], Any] = eval(source, {"Thunk": Thunk})
    return reader


def slot_at(depth: int) -> Callable[[Env], Env]:
    """Code that reads a slot as it is, which may be a thunk."""
    if depth < _NEAR:
        return _reader(depth) if depth else itemgetter(0)
    hops, last = range(depth // 4), _reader(depth % 4)

    def far(env: Env) -> Env:
        for _ in hops:
            env = env[1][1][1][1]
        return last(env)

    return far


def value(node: n.Variable) -> Code:
    if not node.is_field and node.depth < _NEAR:
        return _reader(node.depth, _FORCED)
    slot, name = slot_at(node.depth), node.name
    if not node.is_field:
        return lambda env: force(slot(env))

    def field(env: Env) -> Env:
        record = slot(env)
        known = record.values.get(name, UNSET)
        return record.get(name) if known is UNSET else known

    return field


def lazy(node: n.Variable) -> Callable[[Env], Lazy]:
    slot, name = slot_at(node.depth), node.name
    return (lambda env: slot(env).lazy(name)) if node.is_field else slot
