"""The compiler's entry point, and the terms that need no module of their own."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.core import limits
from provctl.lang.compiler import annotations as annotated
from provctl.lang.compiler import bindings, calls, operators, records, variables
from provctl.lang.runtime.display import to_text, wrong_type
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.operators import string_too_long
from provctl.lang.runtime.values import UNSET, Unset, Variant
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.lang.compiler.unit import Rule, Unit
    from provctl.lang.runtime.values import Code, Env, Value


def _variable(unit: Unit, node: n.Variable) -> Code:
    def unbound(_: Env) -> Value:
        hint = "a default or a contract in a pattern cannot see the names that the pattern binds"
        raise EvalError("eval.unbound", f"`{node.name}` is not defined", unit.span(node), help=hint)

    return variables.value(node) if node.depth >= 0 else unbound


def _variant(unit: Unit, node: n.Enum) -> Code:
    assert node.argument is not None  # a bare tag is a constant
    tag, argument = node.tag, unit.lazy(node.argument)
    return lambda env: Variant(tag, argument(env))


def _array(unit: Unit, node: n.Array) -> Code:
    items = [unit.lazy(item) for item in node.items]
    # A comprehension is a call of its own, which costs more than one or two items.
    match items:
        case [only]:
            return lambda env: [only(env)]
        case [first, second]:
            return lambda env: [first(env), second(env)]
    return lambda env: [item(env) for item in items]


def _if(unit: Unit, node: n.If) -> Code:
    condition, span = unit.compile(node.condition), unit.span(node.condition)
    consequent: Code
    alternative: Code

    # Much of a rule is the branch that words a finding, so each is compiled when first taken.
    def first_consequent(env: Env) -> Value:
        nonlocal consequent
        consequent = unit.compile(node.consequent)
        return consequent(env)

    def first_alternative(env: Env) -> Value:
        nonlocal alternative
        alternative = unit.compile(node.alternative)
        return alternative(env)

    consequent, alternative = first_consequent, first_alternative

    def run(env: Env) -> Value:
        holds = condition(env)
        if holds is True:
            return consequent(env)
        if holds is False:
            return alternative(env)
        raise wrong_type("`if`", "a boolean", holds, span)

    return run


def _interpolation(unit: Unit, node: n.Interpolation) -> Code:
    chunks = [
        chunk
        if isinstance(chunk, str)
        else (unit.compile(chunk[0]), "\n" + " " * chunk[1] if chunk[1] else "", chunk[0])
        for chunk in node.chunks
    ]

    def run(env: Env) -> Value:
        result = ""
        for chunk in chunks:
            if isinstance(chunk, str):
                result += chunk
                continue
            code, new_line, expression = chunk
            value = code(env)
            text = value if type(value) is str else to_text(value)
            if text is None:
                expected = "a string, number, boolean, tag or null"
                raise wrong_type("`%{…}`", expected, value, unit.span(expression))
            result += text.replace("\n", new_line) if new_line else text
            if len(result) > limits.STRING_LENGTH:
                raise string_too_long().at(unit.span(node))
        return str(result)

    return run


def _import(unit: Unit, node: n.Import) -> Code:
    loaded: Value | Unset = UNSET

    def run(_: Env) -> Value:
        nonlocal loaded
        if isinstance(loaded, Unset):
            loaded = unit.load_import(node)
        return loaded

    return run


RULES: dict[type, Rule] = {
    n.Variable: _variable,
    n.Enum: _variant,
    n.Array: _array,
    n.If: _if,
    n.Interpolation: _interpolation,
    n.Import: _import,
    n.Record: records.record,
    n.Access: records.access,
    n.Function: bindings.function,
    n.Let: bindings.let,
    n.Match: bindings.match,
    n.Call: calls.call,
    n.Unary: operators.unary,
    n.Binary: operators.binary,
    n.Annotated: annotated.annotated,
    n.TypeValue: annotated.type_value,
}
