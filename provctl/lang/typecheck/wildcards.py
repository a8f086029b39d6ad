"""Writes the type inferred for a `_` back as syntax, to be its contract at run time.

As in Nickel, a type that stayed unknown is `Dyn`, and rows that stayed open are closed.
"""

from provctl.lang.syntax import nodes
from provctl.lang.typecheck.types import (
    DYN,
    Atom,
    Bound,
    CollectionType,
    Rigid,
    Rows,
    StaticArrow,
    StaticContract,
    StaticForall,
    Type,
    resolve,
)

# Shared parts are written out each time, so a short program can have an enormous type.
_MOST_NODES = 10_000


def written(wildcard: nodes.Type, inferred: Type) -> nodes.Type | None:
    """The contract to stand where `wildcard` is; None if it would be `Dyn`."""
    writer = _SyntaxBuilder(wildcard)
    type_ = writer.write(inferred)
    return None if type_ is writer.dyn else type_


class _SyntaxBuilder:
    """Whatever has no meaning at the wildcard's place, such as a cycle, is written `Dyn`."""

    def __init__(self, place: nodes.Node) -> None:
        self._start, self._end = place.start, place.end
        self.dyn = nodes.PrimitiveType(place.start, place.end, DYN.name)
        self._enclosing: set[Type] = set()
        self._budget = _MOST_NODES

    def write(self, type_: Type) -> nodes.Type:
        type_ = resolve(type_)
        self._budget -= 1
        if type_ in self._enclosing or self._budget < 0:
            return self.dyn
        self._enclosing.add(type_)
        result = self._write(type_)
        self._enclosing.remove(type_)
        return result

    def _write(self, type_: Type) -> nodes.Type:
        start, end = self._start, self._end
        match type_:
            case Bound():
                return nodes.TypeVariable(start, end, type_.name)
            case Atom() if type_ is not DYN and not isinstance(type_, Rigid):
                return nodes.PrimitiveType(start, end, type_.name)
            case CollectionType(kind="array"):
                return nodes.ArrayType(start, end, self.write(type_.item))
            case CollectionType():
                return nodes.DictionaryType(start, end, self.write(type_.item), is_contract=False)
            case StaticArrow():
                domain = self.write(type_.domain)
                return nodes.ArrowType(start, end, domain, self.write(type_.codomain))
            case Rows():
                return self._rows(type_)
            case StaticForall():
                body = self.write(type_.body)
                return nodes.ForallType(start, end, type_.name, type_.kind, type_.lacks, body)
            case StaticContract() if _is_in_std(type_.term):
                return nodes.ContractType(start, end, type_.term)
        return self.dyn

    def _rows(self, type_: Rows) -> nodes.Type:
        start, end = self._start, self._end
        tail = type_.flatten()
        rows = [
            nodes.Row(start, end, label.name, None if label.bare else self.write(row))
            for label, row in list(type_.rows.items())
        ]
        parameter = nodes.TypeVariable(start, end, tail.name) if isinstance(tail, Bound) else None
        takes_any = tail is DYN or isinstance(tail, Rigid)
        if type_.kind == "record":
            return nodes.RecordType(start, end, rows, self.dyn if takes_any else parameter)
        return self.dyn if takes_any else nodes.EnumType(start, end, rows, parameter)


def _is_in_std(term: nodes.Expr) -> bool:
    """Only these contracts mean the same in every scope."""
    while isinstance(term, nodes.Access) and isinstance(term.name, str):
        term = term.record
    return isinstance(term, nodes.Variable) and term.name == "std" and term.depth < 0
