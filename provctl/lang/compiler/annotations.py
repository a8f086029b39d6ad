"""Annotations, and the contracts that types stand for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.lang.runtime import types
from provctl.lang.runtime.contracts import apply, apply_each, guard
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.sealing import Forall, RowVariable, TypeVariable
from provctl.lang.runtime.values import Thunk, force
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.core.source import Span
    from provctl.lang.compiler.unit import LazyCode, Unit
    from provctl.lang.runtime.values import Code, Env, Lazy, Value

_PRIMITIVES = {"Dyn": types.DYN, "Number": types.NUMBER, "String": types.STRING, "Bool": types.BOOL}


def annotated(unit: Unit, node: n.Annotated) -> Code:
    value = unit.lazy(node.value)
    span = unit.span(node.value)
    contracts = [
        (code, label.replace(value_span=span))
        for code, label in contracts_of(unit, node.annotation)
    ]
    if len(contracts) == 1:
        [(contract, only)] = contracts
        return lambda env: apply(force(contract(env)), value(env), only)
    return lambda env: apply_each([(code(env), label) for code, label in contracts], value(env))


def guarded(
    unit: Unit, annotation: n.Annotation, value: LazyCode, place: n.Node, field: str | None = None
) -> LazyCode:
    """Code that attaches an annotation to a value without evaluating either."""
    labelled = [
        (code, label.replace(value_span=unit.span(place), field=field))
        for code, label in contracts_of(unit, annotation)
    ]

    def run(env: Env) -> Lazy:
        result = value(env)
        for code, label in labelled:
            result = guard(code(env), result, label)
        return result

    return run


def contracts_of(unit: Unit, annotation: n.Annotation) -> list[tuple[LazyCode, BlameLabel]]:
    """The contracts of an annotation, in order. Its type was checked statically."""
    parts = [(contract, False) for contract in annotation.contracts]
    if annotation.type:
        parts.insert(0, (annotation.type, True))
    return [
        (_contract(unit, part, trusted), BlameLabel(unit.span(part))) for part, trusted in parts
    ]


def type_value(unit: Unit, node: n.TypeValue) -> Code:
    contract = _contract(unit, node.type, trusted=False)
    return lambda env: force(contract(env))


def _contract(unit: Unit, node: n.Type, trusted: bool) -> LazyCode:
    compiler = _Types(unit, trusted)
    code = compiler.compile(node, True)
    if compiler.unbound_tails and not trusted:
        tail = compiler.unbound_tails[0]
        return lambda _: Thunk(_refuse_unbound_tail, (tail.name, unit.span(tail)))
    return code


def _refuse_unbound_tail(tail: tuple[str, Span]) -> Value:
    name, span = tail
    hint = f"start the type with `forall {name}.`"
    raise EvalError("eval.unbound", f"the type variable `{name}` is not defined", span, help=hint)


class _Types:
    """Compiles one type.

    The type checker has proved what a `trusted` type promises, so only what it demands of
    callers is checked. That also spares typed polymorphic functions the cost of sealing.
    """

    def __init__(self, unit: Unit, trusted: bool) -> None:
        self.unit = unit
        self.trusted = trusted
        self.variables: dict[str, TypeVariable | RowVariable | None] = {}
        self.unbound_tails: list[n.TypeVariable] = []

    def compile(self, node: n.Type, positive: bool) -> LazyCode:
        if self.trusted and positive and self.needs_no_check(node):
            return _always(types.DYN)
        match node:
            case n.ContractType():
                return self.unit.lazy(node.contract, on_use=True)
            case n.PrimitiveType():
                return _always(_PRIMITIVES[node.name])
            case n.TypeVariable():
                variable = self.variables.get(node.name)
                return _always(variable if isinstance(variable, TypeVariable) else types.DYN)
            case n.ForallType():
                return self.forall(node, positive)
            case n.RecordType():
                return self.record(node, positive)
            case n.EnumType():
                return self.enum(node, positive)
            case n.ArrayType() | n.DictionaryType() | n.ArrowType():
                return self.container(node, positive)
        inferred = self.unit.wildcards.get(node.start)
        return self.compile(inferred, positive) if inferred else _always(types.DYN)

    def container(
        self, node: n.ArrayType | n.DictionaryType | n.ArrowType, positive: bool
    ) -> LazyCode:
        if isinstance(node, n.ArrayType):
            item = self.compile(node.item, positive)
            array_of = types.PolymorphicArrayOf if any(self.variables.values()) else types.ArrayOf
            return lambda env: array_of(item(env))
        if isinstance(node, n.DictionaryType):
            value = self.compile(node.value, positive)
            return lambda env: types.DictionaryOf(value(env), node.is_contract)
        domain = self.compile(node.domain, not positive)
        codomain = self.compile(node.codomain, positive)
        return lambda env: types.Arrow(domain(env), codomain(env))

    def forall(self, node: n.ForallType, positive: bool) -> LazyCode:
        variable: TypeVariable | RowVariable | None = None
        if not (self.trusted and positive):
            variable = RowVariable(node.excluded) if node.kind == "record" else TypeVariable()
        outer, self.variables = self.variables, {**self.variables, node.variable: variable}
        body = self.compile(node.body, positive)
        self.variables = outer
        return lambda env: Forall(variable, body(env)) if variable else body(env)

    def record(self, node: n.RecordType, positive: bool) -> LazyCode:
        rows = self.rows(node, positive)
        tail: types.Dyn | RowVariable | None = types.DYN if node.tail else None
        if isinstance(node.tail, n.TypeVariable):
            variable = self.variables.get(node.tail.name)
            tail = variable if isinstance(variable, RowVariable) else types.DYN
        if self.trusted and positive and not isinstance(tail, RowVariable):
            # The fields that are left alone can still follow a later merge.
            proved = {row.name for row in node.rows if self.needs_no_check(row.type)}
            rows, tail = [row for row in rows if row[0] not in proved], types.DYN
        return lambda env: types.RecordOf({name: code(env) for name, code in rows}, tail)

    def enum(self, node: n.EnumType, positive: bool) -> LazyCode:
        tags = tuple(row.name for row in node.rows if row.type is None)
        # Of two variants with one tag, the first counts.
        rows, is_open = self.rows(node, positive)[::-1], node.tail is not None
        return lambda env: types.EnumOf(tags, {name: code(env) for name, code in rows}, is_open)

    def rows(self, node: n.RecordType | n.EnumType, positive: bool) -> list[tuple[str, LazyCode]]:
        if isinstance(node.tail, n.TypeVariable) and node.tail.name not in self.variables:
            self.unbound_tails.append(node.tail)
        return [(row.name, self.compile(row.type, positive)) for row in node.rows if row.type]

    def needs_no_check(self, node: n.Type | None) -> bool:
        """Whether a promised type has no function, contract or sealed variable inside."""
        match node:
            case n.ArrayType():
                return self.needs_no_check(node.item)
            case n.DictionaryType():
                return self.needs_no_check(node.value)
            case n.RecordType() | n.EnumType():
                return all(map(self.needs_no_check, [node.tail, *[row.type for row in node.rows]]))
            case n.TypeVariable():
                return self.variables.get(node.name) is None
        return node is None or isinstance(node, n.PrimitiveType)


def _always(contract: Lazy) -> LazyCode:
    return lambda _: contract
