"""Turns the types written in annotations into the checker's own."""

from collections.abc import Mapping
from types import MappingProxyType

from provctl.lang.syntax import nodes
from provctl.lang.typecheck.types import (
    ANY_LEVEL,
    BOOL,
    CLOSED,
    DYN,
    NO_ARGUMENT,
    NUMBER,
    STRING,
    Bound,
    CollectionType,
    RowKey,
    Rows,
    StaticArrow,
    StaticContract,
    StaticForall,
    StaticVariable,
    Type,
)

_PRIMITIVES = {atom.name: atom for atom in (DYN, NUMBER, BOOL, STRING)}
# For each parameter in scope, the rows seen beside it so far.
_Parameters = Mapping[str, set[str]]


class Annotations:
    """Converts each annotation once, so that a wildcard is the same variable wherever it is met."""

    def __init__(self) -> None:
        self.wildcards: dict[nodes.Type, StaticVariable] = {}
        self._converted: dict[nodes.Type, Type] = {}

    def convert(self, written: nodes.Type, moment: int) -> Type:
        """`moment` is where the names in its contracts are looked up."""
        if written not in self._converted:
            self._converted[written] = self._convert(written, moment, MappingProxyType({}))
        return self._converted[written]

    def _convert(self, written: nodes.Type, moment: int, parameters: _Parameters) -> Type:
        match written:
            case nodes.PrimitiveType():
                return _PRIMITIVES[written.name]
            case nodes.ContractType():
                return StaticContract(written.contract, moment)
            case nodes.TypeVariable():
                return Bound(written.name)
            case nodes.ArrayType():
                return CollectionType("array", self._convert(written.item, moment, parameters))
            case nodes.DictionaryType():
                return CollectionType(
                    "dictionary", self._convert(written.value, moment, parameters)
                )
            case nodes.ArrowType():
                domain = self._convert(written.domain, moment, parameters)
                return StaticArrow(domain, self._convert(written.codomain, moment, parameters))
            case nodes.RecordType() | nodes.EnumType():
                return self._rows(written, moment, parameters)
            case nodes.ForallType():
                beside: set[str] = set()
                body = self._convert(written.body, moment, {**parameters, written.variable: beside})
                return StaticForall(written.variable, written.kind, frozenset(beside), body)
        return self.wildcards.setdefault(written, StaticVariable(ANY_LEVEL))

    def _rows(
        self, written: nodes.RecordType | nodes.EnumType, moment: int, parameters: _Parameters
    ) -> Rows:
        rows: dict[RowKey, Type] = {}
        for row in written.rows:
            type_ = self._convert(row.type, moment, parameters) if row.type else NO_ARGUMENT
            rows.setdefault(RowKey(row.name, bare=row.type is None), type_)
        if isinstance(written.tail, nodes.TypeVariable) and written.tail.name in parameters:
            parameters[written.tail.name].update(label.name for label in rows if not label.bare)
        tail = self._convert(written.tail, moment, parameters) if written.tail else CLOSED
        return Rows("record" if isinstance(written, nodes.RecordType) else "enum", rows, tail)


def declared(annotation: nodes.Annotation | None) -> nodes.Type | None:
    """The type that an annotation gives its value: the static one, or else the first contract."""
    if annotation is None:
        return None
    return annotation.type or next(iter(annotation.contracts), None)


def leaves(written: nodes.Type) -> list[nodes.Type]:
    """The contracts, wildcards and names in a type, from left to right."""
    found = []
    pending = [written]
    while pending:
        match current := pending.pop():
            case (
                nodes.ArrayType(item=part)
                | nodes.DictionaryType(value=part)
                | nodes.ForallType(body=part)
            ):
                pending.append(part)
            case nodes.ArrowType():
                pending += (current.codomain, current.domain)
            case nodes.RecordType() | nodes.EnumType():
                pending += [row.type for row in reversed(current.rows) if row.type]
            case _:
                found.append(current)
    return found


def wildcards_in(written: nodes.Type) -> list[nodes.Type]:
    return [leaf for leaf in leaves(written) if isinstance(leaf, nodes.Wildcard)]


def contracts_in(written: nodes.Type) -> list[nodes.Expr]:
    return [leaf.contract for leaf in leaves(written) if isinstance(leaf, nodes.ContractType)]
