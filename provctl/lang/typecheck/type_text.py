"""Shows types in Nickel's syntax, short enough for a message. What is unknown is `_`."""

import json
import re

from provctl.lang.syntax import nodes
from provctl.lang.typecheck.types import (
    CLOSED,
    Atom,
    CollectionType,
    RowKey,
    Rows,
    StaticArrow,
    StaticContract,
    StaticForall,
    Type,
    resolve,
)

_MOST_PARTS = 24
_MOST_ROWS = 6
_DEEPEST_TERM = 3
_LONGEST_STRING = 40
_IDENTIFIER = re.compile(r"_*[a-zA-Z][\w'-]*", re.ASCII)


def show(type_: Type) -> str:
    return _Printer().show(type_)


def show_name(name: str) -> str:
    return name if _IDENTIFIER.fullmatch(name) else json.dumps(name, ensure_ascii=False)


class _Printer:
    def __init__(self) -> None:
        self._enclosing: set[Type] = set()
        self._budget = _MOST_PARTS

    def show(self, type_: Type) -> str:
        type_ = resolve(type_)
        self._budget -= 1
        if isinstance(type_, Atom):
            return type_.name
        if type_ in self._enclosing or self._budget < 0:
            return "…"
        self._enclosing.add(type_)
        text = self._compound(type_)
        self._enclosing.remove(type_)
        return text

    def _compound(self, type_: Type) -> str:
        match type_:
            case CollectionType(kind="array"):
                return f"Array {self._argument(type_.item)}"
            case CollectionType():
                return f"{{ _ : {self.show(type_.item)} }}"
            case StaticArrow():
                domain = self._grouped(type_.domain, StaticArrow, StaticForall)
                return f"{domain} -> {self._grouped(type_.codomain, StaticForall)}"
            case Rows():
                return self._rows(type_)
            case StaticForall():
                names = []
                while isinstance(type_, StaticForall):
                    names.append(type_.name)
                    type_ = type_.body
                return f"forall {' '.join(names)}. {self.show(type_)}"
            case StaticContract():
                return _term(type_.term, _DEEPEST_TERM)
        return "_"

    def _grouped(self, type_: Type, *loose: type[Type]) -> str:
        text = self.show(type_)
        return f"({text})" if isinstance(resolve(type_), loose) and text != "…" else text

    def _argument(self, type_: Type) -> str:
        match resolve(type_):
            case (
                StaticArrow()
                | StaticForall()
                | CollectionType(kind="array")
                | StaticContract(term=nodes.Call())
            ):
                return f"({self.show(type_)})"
        return self.show(type_)

    def _rows(self, type_: Rows) -> str:
        tail = type_.flatten()
        first = list(type_.rows.items())[:_MOST_ROWS]
        rows = [self._row(type_, label, row) for label, row in first]
        inside = ", ".join(rows + ["…"] * (len(type_.rows) > _MOST_ROWS))
        if tail is not CLOSED:
            inside += f"; {self.show(tail)}"
        opening, closing = ("{", "}") if type_.kind == "record" else ("[|", "|]")
        return f"{opening} {inside} {closing}" if inside else opening + closing

    def _row(self, owner: Rows, label: RowKey, row: Type) -> str:
        name = show_name(label.name)
        if owner.kind == "record":
            return f"{name} : {self.show(row)}"
        return f"'{name}" if label.bare else f"'{name} {self._argument(row)}"


def _term(term: nodes.Expr, depth: int) -> str:
    """The outline of a contract. It may come from another file, whose text is not at hand."""
    match term:
        case _ if depth < 0:
            return "…"
        case nodes.Variable():
            return term.name
        case nodes.Constant():
            return _constant(term.value)
        case nodes.Function():
            return "(fun … => …)"
        case nodes.Enum(argument=None):
            return f"'{show_name(term.tag)}"
        case nodes.Access(name=str(name)):
            return f"{_operand(term.record, depth)}.{show_name(name)}"
        case nodes.Call():
            arguments = [_operand(argument, depth - 1) for argument in term.arguments[:_MOST_ROWS]]
            return " ".join([_operand(term.function, depth), *arguments])
        case nodes.Record():
            names = [show_name(field.name) for field in term.fields if isinstance(field.name, str)]
            fields = [f"{name} | …" for name in names[:_MOST_ROWS]]
            return f"{{ {', '.join(fields + ['…'] * (len(names) > _MOST_ROWS) or ['..'])} }}"
    return "…"


def _constant(value: object) -> str:
    is_short_string = isinstance(value, str) and len(value) <= _LONGEST_STRING
    if value is None or is_short_string or (isinstance(value, int) and value.bit_length() <= 64):
        return json.dumps(value, ensure_ascii=False)
    return "…"


def _operand(term: nodes.Expr, depth: int) -> str:
    text = _term(term, depth)
    return f"({text})" if isinstance(term, nodes.Call) else text
