"""Builds types. They are parsed as terms, and `as_type` reads a term as the type it stands for."""

from typing import Literal

from provctl.core import limits
from provctl.lang.syntax import nodes
from provctl.lang.syntax.errors import ParseError, RelatedText

_Kind = Literal["type", "record", "enum"]
_USES = {"type": "a type", "record": "the tail of a record", "enum": "the tail of an enum"}
_DATA = {
    nodes.Constant: "a constant",
    nodes.Interpolation: "a string",
    nodes.Array: "an array",
    nodes.Enum: "an enum tag",
}


def as_type(term: nodes.Expr, help: str | None = None) -> nodes.Type:
    """The type that a term stands for. `help` is for when it is plain data, which cannot be one."""
    if isinstance(term, nodes.TypeValue):
        return term.type
    if isinstance(term, nodes.Record) and not term.fields and not term.open:
        return nodes.RecordType(term.start, term.end, [], None)
    if found := _DATA.get(type(term)):
        message = f"expected a type or a contract, found {found}"
        raise ParseError("syntax.type", message, term.start, term.end, help)
    return nodes.ContractType(term.start, term.end, term)


def as_term(form: nodes.Type) -> nodes.TypeValue:
    return nodes.TypeValue(form.start, form.end, form)


def primitive_type(start: int, end: int, name: str) -> nodes.Expr:
    return as_term(nodes.PrimitiveType(start, end, name))


def wildcard(start: int, end: int) -> nodes.Expr:
    return as_term(nodes.Wildcard(start, end))


def array_type(start: int, end: int, item: nodes.Expr) -> nodes.Expr:
    return as_term(nodes.ArrayType(start, end, as_type(item)))


def dictionary_type(start: int, end: int, value: nodes.Expr) -> nodes.Expr:
    return as_term(nodes.DictionaryType(start, end, as_type(value), False))


def dictionary_contract(start: int, end: int, value: nodes.Expr) -> nodes.Expr:
    return as_term(nodes.DictionaryType(start, end, as_type(value), True))


def enum_type(
    start: int, end: int, rows: list[nodes.Row], last: nodes.Row | None, tail: nodes.Type | None
) -> nodes.Expr:
    if tail is not None and not isinstance(tail, nodes.TypeVariable):
        message = "the tail of an enum type must be a type variable"
        raise ParseError("syntax.type", message, tail.start, tail.end)
    return as_term(nodes.EnumType(start, end, [*rows, last] if last else rows, tail))


def enum_row(start: int, end: int, tag: str, argument: nodes.Expr | None) -> nodes.Row:
    return nodes.Row(start, end, tag, as_type(argument) if argument else None)


def variable_tail(start: int, end: int, name: str) -> nodes.Type:
    return nodes.TypeVariable(start, end, name)


def dynamic_tail(start: int, end: int, name: str) -> nodes.Type:
    if name != "Dyn":
        message = f"expected a type variable or `Dyn` after `;`, found `{name}`"
        raise ParseError("syntax.type", message, start, end)
    return nodes.PrimitiveType(start, end, name)


def forall(start: int, end: int, variables: list[nodes.Variable], term: nodes.Expr) -> nodes.Expr:
    binder = _Binder()
    body = binder.bind(as_type(term), frozenset(variable.name for variable in variables))
    for variable in reversed(variables):
        # Of two variables with one name, only the inner is used.
        first_use = binder.first_uses.pop(variable.name, None)
        kind: _Kind = first_use[0] if first_use else "type"
        excluded = frozenset(binder.neighbours.pop(variable.name, ()))
        own_start = start if variable is variables[0] else variable.start
        body = nodes.ForallType(own_start, end, variable.name, kind, excluded, body)
    return as_term(body)


class _Binder:
    """Turns the names that one `forall` binds into type variables, and notes how they are used.

    Type variables do not reach into terms, nor into `{_ | …}`: there a name stays a term's name.
    """

    def __init__(self) -> None:
        self.first_uses: dict[str, tuple[_Kind, nodes.Type]] = {}
        self.neighbours: dict[str, set[str]] = {}

    def bind(self, form: nodes.Type, names: frozenset[str], depth: int = 0) -> nodes.Type:
        """`form`, with its variables bound. `depth` counts the `forall`s passed on the way."""
        if isinstance(form, nodes.ContractType):
            term = form.contract
            if isinstance(term, nodes.Variable) and term.name in names:
                return self._use(nodes.TypeVariable(form.start, form.end, term.name), "type")
        elif isinstance(form, nodes.ArrowType):
            self._bind_arrows(form, names, depth)
        elif isinstance(form, nodes.ArrayType):
            form.item = self.bind(form.item, names, depth)
        elif isinstance(form, nodes.DictionaryType) and not form.is_contract:
            form.value = self.bind(form.value, names, depth)
        elif isinstance(form, nodes.RecordType | nodes.EnumType):
            self._bind_rows(form, names, depth)
        elif isinstance(form, nodes.ForallType):
            if depth == limits.NESTING:
                message = f"`forall`s nest more than {limits.NESTING} deep"
                raise ParseError("limit.nesting", message, form.start, form.end)
            form.body = self.bind(form.body, names - {form.variable}, depth + 1)
        return form

    def _bind_arrows(self, arrow: nodes.ArrowType, names: frozenset[str], depth: int) -> None:
        while isinstance(arrow.codomain, nodes.ArrowType):
            arrow.domain = self.bind(arrow.domain, names, depth)
            arrow = arrow.codomain
        arrow.domain = self.bind(arrow.domain, names, depth)
        arrow.codomain = self.bind(arrow.codomain, names, depth)

    def _bind_rows(
        self, form: nodes.RecordType | nodes.EnumType, names: frozenset[str], depth: int
    ) -> None:
        for row in form.rows:
            if row.type:
                row.type = self.bind(row.type, names, depth)
        tail = form.tail
        if isinstance(tail, nodes.TypeVariable) and tail.name in names:
            self._use(tail, "record" if isinstance(form, nodes.RecordType) else "enum")
            self.neighbours.setdefault(tail.name, set()).update(row.name for row in form.rows)

    def _use(self, variable: nodes.TypeVariable, kind: _Kind) -> nodes.TypeVariable:
        first_kind, first = self.first_uses.setdefault(variable.name, (kind, variable))
        if kind != first_kind:
            raise ParseError(
                "syntax.type",
                f"`{variable.name}` is used both as {_USES[first_kind]} and as {_USES[kind]}",
                variable.start,
                variable.end,
                "give each use a type variable of its own",
                RelatedText(f"used as {_USES[first_kind]} here", first.start, first.end),
            )
        return variable
