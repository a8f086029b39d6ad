"""Operators. Each has a short way for its usual operands, and locates its own errors."""

from __future__ import annotations

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from provctl.core.diagnostics import Related
from provctl.lang.runtime.display import wrong_type
from provctl.lang.runtime.equality import equal
from provctl.lang.runtime.errors import NickelError
from provctl.lang.runtime.merge import MergeError, merge
from provctl.lang.runtime.operators import NUMERIC, check_string_size, concatenate
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import UNSET, Tag

if TYPE_CHECKING:
    from provctl.lang.compiler.unit import Unit
    from provctl.lang.runtime.values import Code, Env, Value
    from provctl.lang.syntax import nodes as n

# On two ints these give the result as it is: it is whole, and hardly larger than they are.
_ON_INTS: dict[str, Callable[[int, int], Value]] = {
    **NUMERIC,
    "+": operator.add,
    "-": operator.sub,
}
# Values of two of these classes are never equal.
_PLAIN = frozenset([type(None), bool, int, str, list, Record])


def unary(unit: Unit, node: n.Unary) -> Code:
    operand, span = unit.compile(node.operand), unit.span(node.operand)

    def negate(env: Env) -> Value:
        value = operand(env)
        if isinstance(value, int | Fraction) and not isinstance(value, bool):
            return -value
        raise wrong_type("`-`", "a number", value, span)

    def invert(env: Env) -> Value:
        value = operand(env)
        if isinstance(value, bool):
            return not value
        raise wrong_type("`!`", "a boolean", value, span)

    return negate if node.operator == "-" else invert


def binary(unit: Unit, node: n.Binary) -> Code:
    match node.operator:
        case "&&" | "||":
            return _logical(unit, node)
        case "==" | "!=":
            return _equality(unit, node)
        case "&":
            return _merge(unit, node)
        case "++":
            return _on_two(unit, node, _join, "strings", (str,))
        case "@":
            return _on_two(unit, node, concatenate, "arrays", (list,))
    return _numeric(unit, node)


def _logical(unit: Unit, node: n.Binary) -> Code:
    left, right = unit.compile(node.left), unit.compile(node.right)
    decides, goes_on = node.operator == "||", node.operator == "&&"

    def run(env: Env) -> Value:
        value = left(env)
        if value is goes_on:
            return right(env)
        if value is decides:
            return value
        raise wrong_type(f"`{node.operator}`", "booleans", value, unit.span(node.left))

    return run


def _equality(unit: Unit, node: n.Binary) -> Code:
    left, right = unit.compile(node.left), unit.compile(node.right)
    wanted = node.operator == "=="
    constant = unit.constant(node.right)

    def run(env: Env) -> Value:
        a: Any = left(env)
        b: Any = right(env) if constant is UNSET else constant
        kind = type(a)
        if kind is type(b):
            if kind is Tag:
                return (a.name == b.name) is wanted
            if kind is int or kind is str or a is None or (kind is list and not b):
                return (a == b) is wanted
        elif kind in _PLAIN and type(b) in _PLAIN:
            return not wanted
        try:
            return equal(a, b) is wanted
        except NickelError as error:
            raise error.at(unit.span(node)) from None

    return run


def _merge(unit: Unit, node: n.Binary) -> Code:
    left, right = unit.compile(node.left), unit.compile(node.right)

    def run(env: Env) -> Value:
        a, b = left(env), right(env)
        try:
            return merge(a, b)
        except MergeError as error:
            error.related = error.related or (Related("the other value", unit.span(node.left)),)
            raise error.at(unit.span(node.right)) from None

    return run


def _numeric(unit: Unit, node: n.Binary) -> Code:
    left, right = unit.compile(node.left), unit.compile(node.right)
    on_ints = _ON_INTS[node.operator]
    checked = _checked(unit, node, NUMERIC[node.operator], "numbers", (int, Fraction))
    constant = unit.constant(node.right)

    def run(env: Env) -> Value:
        a, b = left(env), right(env)
        if type(a) is int and type(b) is int and b:
            return on_ints(a, b)
        return checked(a, b)

    if type(constant) is int and (constant or node.operator not in "/%"):
        number: int = constant
        return lambda env: on_ints(a, number) if type(a := left(env)) is int else checked(a, number)
    return run


def _on_two(
    unit: Unit, node: n.Binary, work: Callable[..., Value], words: str, kinds: tuple[type, ...]
) -> Code:
    left, right = unit.compile(node.left), unit.compile(node.right)
    checked = _checked(unit, node, work, words, kinds)
    return lambda env: checked(left(env), right(env))


def _checked(
    unit: Unit, node: n.Binary, work: Callable[..., Value], words: str, kinds: tuple[type, ...]
) -> Callable[[Value, Value], Value]:
    def run(a: Value, b: Value) -> Value:
        if not isinstance(a, kinds) or type(a) is bool:
            raise wrong_type(f"`{node.operator}`", words, a, unit.span(node.left))
        if not isinstance(b, kinds) or type(b) is bool:
            raise wrong_type(f"`{node.operator}`", words, b, unit.span(node.right))
        try:
            return work(a, b)
        except NickelError as error:
            raise error.at(unit.span(node)) from None

    return run


def _join(left: str, right: str) -> str:
    check_string_size(len(left) + len(right))
    return left + right
