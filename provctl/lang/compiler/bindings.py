"""Terms that bind names: `fun`, `let` and `match`. They push in the order that `scope` counts."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl.lang.compiler import tail_calls
from provctl.lang.compiler.calls import builtin_call
from provctl.lang.compiler.patterns import matcher, misfit
from provctl.lang.runtime.display import kind_of, refuse_sealed, wrong_type
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.values import Function, Tag, Thunk, Variant, force
from provctl.lang.stdlib.define import LAZY
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.lang.compiler.unit import LazyCode, Unit
    from provctl.lang.runtime.values import Code, Env, Lazy, Value


def function(unit: Unit, node: n.Function) -> Code:
    return _curried(unit, node.parameters, node.body)


def _curried(unit: Unit, parameters: list[n.Pattern], result: n.Expr) -> Code:
    """One Function takes the parameters up to the first pattern, which is matched at once."""
    patterns = [i for i, one in enumerate(parameters) if not isinstance(one, n.AnyPattern)]
    arity = patterns[0] + 1 if patterns else len(parameters)
    later = parameters[arity:]

    def compile_body() -> Code:
        inner = _curried(unit, later, result) if later else unit.compile(result)
        if not patterns:
            return inner
        destructure = _destructuring(unit, parameters[arity - 1])

        def body(frame: Env) -> Value:
            argument, env = frame
            for value in destructure(argument, env):
                env = (value, env)
            return inner(env)

        return body

    return _on_first_call(arity, compile_body)


def _on_first_call(arity: int, compile_body: Callable[[], Code]) -> Code:
    """Code for a function whose body waits to be compiled: a run calls few of a file's."""
    body: Code | None = None
    is_made = False

    def make(env: Env) -> Function:
        nonlocal body, is_made
        if is_made:  # so it is no function of the file's top level
            body = compile_body()
            return Function(arity, body, env)

        def first_call(frame: Env) -> Value:
            nonlocal body
            made.body = body = body or compile_body()
            return body(frame)

        made, is_made = Function(arity, first_call, env), True
        return made

    return lambda env: Function(arity, body, env) if body else make(env)


def _destructuring(unit: Unit, pattern: n.Pattern) -> Callable[[Lazy, Env], list[Lazy]]:
    matches = matcher(unit, pattern)

    def run(value: Lazy, env: Env) -> list[Lazy]:
        found = matches(value, env)
        if found is None:
            value = force(value)
            message = f"{_describe(value)} does not match this pattern"
            raise EvalError(
                "eval.pattern", message, unit.span(pattern), help=misfit(pattern, value)
            )
        return found

    return run


def let(unit: Unit, node: n.Let) -> Code:
    if node.recursive:
        return _let_rec(unit, node)
    body = unit.compile(node.body)
    if all(isinstance(one, n.AnyPattern) and one.name for one, _ in node.bindings):
        if len(node.bindings) == 1 and _starts_by_reading(unit, node.body):
            return _let_names([unit.compile(node.bindings[0][1])], body)
        return _let_names([unit.lazy(value) for _, value in node.bindings], body)
    bindings = [(_destructuring(unit, one), unit.lazy(value)) for one, value in node.bindings]

    def run(env: Env) -> Value:
        inner = env
        for destructure, value in bindings:
            for part in destructure(value(env), env):
                inner = (part, inner)
        return body(inner)

    return run


def _starts_by_reading(unit: Unit, node: n.Expr) -> bool:
    """Whether a term's first step is to evaluate the innermost name, which then needs no thunk."""
    match node:
        case n.Variable():
            return node.depth == 0
        case n.If(condition=first) | n.Binary(left=first) | n.Unary(operand=first):
            return _starts_by_reading(unit, first)
        case n.Call() if whole := builtin_call(unit, node):
            builtin, given = whole
            return builtin.parameters[0] is not LAZY and _starts_by_reading(unit, given[0])
    return False


def _let_names(values: list[LazyCode], body: Code) -> Code:
    if len(values) == 1:
        [only] = values
        return lambda env: body((only(env), env))

    def run(env: Env) -> Value:
        inner = env
        for value in values:
            inner = (value(env), inner)
        return body(inner)

    return run


def _let_rec(unit: Unit, node: n.Let) -> Code:
    """Each name starts as a thunk, since a pattern cannot be matched before its names exist."""
    body = unit.compile(node.body)
    bindings = [
        (
            tail_calls.recursive(unit, pattern.name, value)
            if isinstance(pattern, n.AnyPattern)
            else _parts(_destructuring(unit, pattern), unit.lazy(value)),
            len(n.bound_names(pattern)),
            isinstance(pattern, n.AnyPattern),
        )
        for pattern, value in node.bindings
    ]

    def run(env: Env) -> Value:
        wholes, patterns = [], []
        for code, count, is_name in bindings:
            whole = Thunk(code, None)
            wholes.append(whole)
            if not is_name:
                patterns.append(whole)
            for index in range(count):
                env = (whole if is_name else Thunk(_part, (whole, index)), env)
        for whole in wholes:
            whole.env = env
        for whole in patterns:
            whole.force()
        return body(env)

    return run


def _parts(destructure: Callable[[Lazy, Env], list[Lazy]], value: LazyCode) -> Code:
    return lambda env: destructure(value(env), env)


def _part(place: Env) -> Value:
    parts, index = place
    return force(parts.force()[index])


def match(unit: Unit, node: n.Match) -> Code:
    compile_body = _switch if all(map(_is_case, node.arms)) else _try_arms
    return _on_first_call(1, lambda: compile_body(unit, node))


def _is_case(arm: n.Arm) -> bool:
    match arm.pattern:
        case n.EnumPattern(argument=None) | n.AnyPattern(name=None):
            return arm.guard is None
    return False


def _switch(unit: Unit, node: n.Match) -> Code:
    """A match on bare tags. As in Nickel, it is strict, and of two equal tags the last counts."""
    cases: dict[str, Code] = {}
    otherwise: Code | None = None
    for arm in node.arms:
        if not isinstance(arm.pattern, n.EnumPattern):
            otherwise = unit.compile(arm.body)
            break
        cases[arm.pattern.tag] = unit.compile(arm.body)

    def run(frame: Env) -> Value:
        value = force(frame[0])
        if type(value) is Tag and value.name in cases:
            return cases[value.name](frame[1])
        refuse_sealed(value)
        if otherwise is None:
            raise _no_arm_matches(unit, node, value)
        return otherwise(frame[1])

    return run


def _try_arms(unit: Unit, node: n.Match) -> Code:
    arms = [
        (
            matcher(unit, arm.pattern),
            _guard(unit, arm.guard) if arm.guard else None,
            unit.compile(arm.body),
        )
        for arm in node.arms
    ]

    def run(frame: Env) -> Value:
        value, env = frame
        for matches, guard, body in arms:
            found = matches(value, env)
            if found is not None:
                inner = env
                for part in found:
                    inner = (part, inner)
                if guard is None or guard(inner):
                    return body(inner)
        raise _no_arm_matches(unit, node, force(value))

    return run


def _no_arm_matches(unit: Unit, node: n.Match, value: Value) -> EvalError:
    hint = "add an arm for it, or end with `_ => …`"
    return EvalError(
        "eval.pattern", f"no arm matches {_describe(value)}", unit.span(node), help=hint
    )


def _guard(unit: Unit, node: n.Expr) -> Callable[[Env], bool]:
    condition = unit.compile(node)

    def run(env: Env) -> bool:
        holds = condition(env)
        if not isinstance(holds, bool):
            raise wrong_type("a guard", "a boolean", holds, unit.span(node))
        return holds

    return run


def _describe(value: Value) -> str:
    if isinstance(value, Tag | Variant):
        return f"`'{value.name}{' …' * isinstance(value, Variant)}`"
    return kind_of(value)
