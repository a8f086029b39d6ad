"""When two contracts are the same type.

Nothing is evaluated. Two contracts are equal if they are spelt alike once the names that `let`
defines are replaced by their definitions. Constants, calls, field accesses, arrays, records and
types are compared part by part; any other term, such as a function, equals only itself.

    let Port = std.number.Nat in (80 | Port) : std.number.Nat
"""

from collections.abc import Hashable
from typing import NamedTuple

from provctl.lang.syntax import nodes
from provctl.lang.typecheck.timed_bindings import Scope
from provctl.lang.typecheck.types import StaticContract


class LetValue(NamedTuple):
    """The value of a `let`, and the moment at which its own names are looked up."""

    term: nodes.Expr
    moment: int


class Identities:
    """Numbers terms so that equal ones have the same number."""

    def __init__(self) -> None:
        self.definitions: Scope[LetValue] = Scope()
        self._numbers: dict[tuple[type, Hashable], int] = {}
        self._terms: dict[nodes.Expr, int] = {}

    def same(self, left: StaticContract, right: StaticContract) -> bool:
        return self._term(left.term, left.moment) == self._term(right.term, right.moment)

    def _number(self, node: nodes.Node, shape: Hashable) -> int:
        return self._numbers.setdefault((type(node), shape), len(self._numbers))

    def _term(self, term: nodes.Expr, moment: int) -> int:
        if term in self._terms:
            return self._terms[term]
        definition = None
        if isinstance(term, nodes.Variable):
            definition = self.definitions.get_at(term.name, moment)
        if definition:
            number = self._term(definition.term, definition.moment)
        else:
            number = self._number(term, self._term_shape(term, moment))
        self._terms[term] = number
        return number

    def _term_shape(self, term: nodes.Expr, moment: int) -> Hashable:
        match term:
            case nodes.Variable():
                return term.name
            case nodes.Constant():
                return isinstance(term.value, bool), term.value
            case nodes.Enum():
                return term.tag, term.argument and self._term(term.argument, moment)
            case nodes.Array():
                return tuple([self._term(item, moment) for item in term.items])
            case nodes.Call():
                return tuple([self._term(x, moment) for x in (term.function, *term.arguments)])
            case nodes.Access(name=str(name)):
                return self._term(term.record, moment), name
            case nodes.Record():
                return term.open, frozenset([self._field(field, moment) for field in term.fields])
            case nodes.Annotated():
                return self._term(term.value, moment), self._annotation(term.annotation, moment)
            case nodes.TypeValue():
                return self._type(term.type, moment, ())
        return term

    def _field(self, field: nodes.Field, moment: int) -> Hashable:
        return (
            field.name,
            field.value and self._term(field.value, moment),
            self._annotation(field.annotation or nodes.Annotation(None, []), moment),
            field.priority or 0,
            field.optional,
            field.not_exported,
        )

    def _annotation(self, annotation: nodes.Annotation, moment: int) -> Hashable:
        types = (annotation.type, *annotation.contracts)
        return tuple([type_ and self._type(type_, moment, ()) for type_ in types])

    def _type(self, type_: nodes.Type, moment: int, bound: tuple[str, ...]) -> int:
        return self._number(type_, self._type_shape(type_, moment, bound))

    def _type_shape(self, type_: nodes.Type, moment: int, bound: tuple[str, ...]) -> Hashable:
        """`bound` lists the parameters in scope, innermost first: their names do not matter."""
        match type_:
            case nodes.PrimitiveType():
                return type_.name
            case nodes.TypeVariable():
                return bound.index(type_.name) if type_.name in bound else type_.name
            case nodes.ArrayType(item=item) | nodes.DictionaryType(value=item):
                return self._type(item, moment, bound)
            case nodes.ArrowType():
                domain = self._type(type_.domain, moment, bound)
                return domain, self._type(type_.codomain, moment, bound)
            case nodes.ForallType():
                return self._type(type_.body, moment, (type_.variable, *bound))
            case nodes.RecordType() | nodes.EnumType():
                rows = [(r.name, r.type and self._type(r.type, moment, bound)) for r in type_.rows]
                return frozenset(rows), type_.tail and self._type(type_.tail, moment, bound)
            case nodes.ContractType():
                return self._term(type_.contract, moment)
        return type_
