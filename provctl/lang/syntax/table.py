"""The LALR(1) table of grammar/nickel.lark, which Lark builds and which is kept as plain data.

Building it takes three times as long as a whole validation. So it is built with the package, and
again, into the cache, only where the grammar or this module has changed since.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl.core import shipped
from provctl.lang.syntax import cache

if TYPE_CHECKING:
    from lark.grammar import Rule

END = "$END"
_GRAMMAR = shipped.path("grammar/nickel.lark")
_BUILT = shipped.path("grammar/nickel.table.json")


class Production(NamedTuple):
    """One alternative of a rule."""

    builder: str | None  # the name after `->`
    size: int  # how many symbols it has
    value_count: int  # how many of those carry a value
    absent: tuple[int, ...]  # the positions, among the values, of the `[parts]` that it leaves out
    next_state: dict[int, int]  # by the state that it started in


class Table(NamedTuple):
    """`actions[state][token kind]` is a state to shift to, or `~n` to reduce by production n."""

    start_state: int
    actions: list[dict[str, int]]
    productions: list[Production]


def load() -> Table:
    table = _shipped() or cache.load("parser table")
    if not isinstance(table, Table):
        table = build(_read(_GRAMMAR))
        cache.store("parser table", table)
    return table


def ship() -> None:
    """Put the table beside the grammar, unless the folder is read-only."""
    text = json.dumps([_checksum(), *build(_read(_GRAMMAR))], separators=(",", ":"))
    with suppress(OSError), open(_BUILT, "w", encoding="utf-8") as file:
        file.write(text)


def _shipped() -> Table | None:
    try:
        checksum, *parts = json.loads(_read(_BUILT))
    except (OSError, ValueError):
        return None
    if checksum != _checksum():
        return None
    start_state, actions, rows = parts
    productions = [
        Production(builder, size, values, tuple(absent), {int(at): to for at, to in moves.items()})
        for builder, size, values, absent, moves in rows
    ]
    return Table(start_state, actions, productions)


def _checksum() -> int:
    return zlib.crc32((_read(_GRAMMAR) + _read(__file__)).encode())


def build(grammar: str) -> Table:
    """Have Lark analyse a grammar. Any conflict in it is an error."""
    from lark import Lark
    from lark.lexer import Lexer, Token

    class NoLexer(Lexer):
        """Spares Lark the making of a lexer; `parser` feeds the table from our own."""

        def __init__(self, configuration: object) -> None:
            pass

        def lex(self, *state: Any) -> Iterator[Token]:
            return iter(())

    lark = Lark(grammar, parser="lalr", lexer=NoLexer, start="term", strict=True)
    analysis = lark.parse_interactive("").parser_state.parse_conf
    # A quoted terminal goes by its text, which is what the lexer gives as its kind.
    kinds = {terminal.name: terminal.pattern.value for terminal in lark.terminals}
    numbers = {rule: number for number, rule in enumerate(lark.rules)}
    next_states: dict[str, dict[int, int]] = {rule.origin.name: {} for rule in lark.rules}
    actions: list[dict[str, int]] = [{} for _ in analysis.states]
    for state, row in analysis.states.items():
        for symbol, (_, target) in row.items():
            if symbol in next_states:
                next_states[symbol][state] = target
            else:
                action = target if isinstance(target, int) else ~numbers[target]
                actions[state][kinds.get(symbol, str(symbol))] = action
    actions[analysis.end_state][END] = analysis.end_state
    productions = [_production(rule, next_states[rule.origin.name]) for rule in lark.rules]
    return Table(analysis.start_state, actions, productions)


def _production(rule: Rule, next_state: dict[int, int]) -> Production:
    has_value = [not getattr(symbol, "filter_out", False) for symbol in rule.expansion]
    # Lark lists a flag for every symbol and every absent part, in order: is this one absent?
    symbols = iter(has_value)
    values = [absent for absent in rule.options.empty_indices if absent or next(symbols)]
    absent = tuple(position for position, is_absent in enumerate(values) if is_absent)
    builder = str(rule.alias) if rule.alias else None
    return Production(builder, len(has_value), sum(has_value), absent, next_state)


def _read(path: str) -> str:
    with open(path, encoding="utf-8") as file:
        return file.read()
