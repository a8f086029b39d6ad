"""Builds operations from a flat run of operands and operators.

A grammar rule for each level of precedence would double the table, and cost ten reductions for
every operand.
"""

from typing import NamedTuple

from provctl.lang.syntax import nodes
from provctl.lang.syntax.build.types import as_term, as_type
from provctl.lang.syntax.errors import ParseError

# From the loosest to the tightest. All group to the left, but for `->`.
_LEVELS = ["->", "||", "&&", "== !=", "< <= > >=", "& |>", "!", "+ -", "* / %", "++ @"]
_STRENGTH = {sign: level for level, signs in enumerate(_LEVELS) for sign in signs.split()}
_NEGATION_STRENGTH = len(_LEVELS)

# No program can write these names, so they hide none.
_LEFT, _RIGHT = "%left", "%right"


class Operand(NamedTuple):
    """A term, with offsets that take in its parentheses."""

    start: int
    end: int
    term: nodes.Expr


class Operator(NamedTuple):
    """A sign in a run. Only a prefix needs its own offset."""

    sign: str
    strength: int
    prefix_start: int | None = None


Run = list[Operand | Operator]


def operand(start: int, end: int, term: nodes.Expr) -> Operand:
    return Operand(start, end, term)


def prefix(start: int, end: int, sign: str) -> Operator:
    return Operator(sign, _NEGATION_STRENGTH if sign == "-" else _STRENGTH[sign], start)


def first_operand(start: int, end: int, left: Operand, sign: str) -> Run:
    return next_operand(start, end, [], left, sign)


def next_operand(start: int, end: int, run: Run, left: Operand, sign: str) -> Run:
    run += left, Operator(sign, _STRENGTH[sign])
    return run


def operation(start: int, end: int, run: Run, last: Operand) -> nodes.Expr:
    operands: list[Operand] = []
    waiting: list[Operator] = []
    for item in run:
        if isinstance(item, Operand):
            operands.append(item)
            continue
        if item.prefix_start is None:
            while waiting and item.strength <= waiting[-1].strength != _STRENGTH["->"]:
                _apply(waiting.pop(), operands)
        elif waiting and waiting[-1].strength > item.strength:
            message = f"after `{waiting[-1].sign}`, a term that starts with `!` needs parentheses"
            raise ParseError("syntax.unexpected", message, item.prefix_start, item.prefix_start + 1)
        waiting.append(item)
    operands.append(last)
    while waiting:
        _apply(waiting.pop(), operands)
    return operands[0].term


def _apply(operator: Operator, operands: list[Operand]) -> None:
    """Replace the last one or two operands with the operation on them."""
    _, end, right = operands.pop()
    if operator.prefix_start is None:
        start, _, left = operands.pop()
        term = _binary(start, end, operator.sign, left, right)
    else:
        start = operator.prefix_start
        term = nodes.Unary(start, end, operator.sign, right)
    operands.append(Operand(start, end, term))


def _binary(start: int, end: int, sign: str, left: nodes.Expr, right: nodes.Expr) -> nodes.Expr:
    if sign == "|>":
        return nodes.Call(start, end, right, [left])
    if sign == "->":
        return as_term(nodes.ArrowType(start, end, as_type(left), as_type(right)))
    return nodes.Binary(start, end, sign, left, right)


def curried_operator(start: int, end: int, sign: str) -> nodes.Expr:
    """`(+)` is `fun left right => left + right`."""
    if sign == "->":
        raise ParseError("syntax.unexpected", "`->` needs a type on each side", start, end)
    left, right = nodes.Variable(start, end, _LEFT), nodes.Variable(start, end, _RIGHT)
    if sign == "!":
        return _function([_RIGHT], nodes.Unary(start, end, sign, right))
    return _function([_LEFT, _RIGHT], _binary(start, end, sign, left, right))


def curried_access(start: int, end: int) -> nodes.Expr:
    """`(.)` takes a record and a field's name."""
    left, right = nodes.Variable(start, end, _LEFT), nodes.Variable(start, end, _RIGHT)
    return _function([_LEFT, _RIGHT], nodes.Access(start, end, left, right))


def _function(names: list[str], body: nodes.Expr) -> nodes.Function:
    start, end = body.start, body.end
    return nodes.Function(start, end, [nodes.AnyPattern(start, end, name) for name in names], body)
