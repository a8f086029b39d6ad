"""Nickel source to a syntax tree: runs the lexer's tokens through the grammar's LALR(1) table.

Nodes are built as rules are reduced, and nothing recurses, so a chain of any length is safe.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from provctl.core.diagnostics import Diagnostic, ProvctlError, Related
from provctl.core.source import Source, Span
from provctl.formats.faults import typographic_fault
from provctl.lang.syntax import lexer, nodes, table
from provctl.lang.syntax.build import (
    field_metadata,
    operators,
    patterns,
    records,
    strings,
    terms,
    types,
)
from provctl.lang.syntax.errors import ParseError
from provctl.lang.syntax.explain_token import runaway_string, unexpected_token

# Each `-> name` in the grammar is a function in one of these.
_BUILDER_MODULES = (terms, strings, operators, records, field_metadata, types, patterns)

# A `table.Production` with its builder looked up; a plain tuple unpacks faster.
_Reduction = tuple[Callable[..., object] | None, int, int, tuple[int, ...], dict[int, int]]


def parse(source: Source) -> nodes.Expr:
    """The tree of a program. Raises ProvctlError with the first fault in it."""
    try:
        return _parse(source.text)
    except ParseError as error:
        cause = runaway_string(source.text, error) or error
        raise ProvctlError(_diagnostic(cause, source)) from None


def _parse(text: str) -> nodes.Expr:
    grammar, reductions = _load()
    actions = grammar.actions
    state = grammar.start_state
    # `states` and `starts` have an entry for each symbol; `values` only for those that carry one.
    states, starts = [state], [0]
    values: list[Any] = []
    end = 0
    for kind, value, token_start, token_end in lexer.tokens(text):
        while (action := actions[state].get(kind)) is not None and action < 0:
            build, size, value_count, absent, next_state = reductions[~action]
            if size > 1:
                del states[1 - size :], starts[1 - size :]
            elif not size:
                states.append(state)
                starts.append(end)
            state = states[-1] = next_state[states[-2]]
            if build is None:
                continue
            try:
                if value_count == 1 and not absent:
                    values[-1] = build(starts[-1], end, values[-1])
                    continue
                first = len(values) - value_count
                for position in absent:
                    values.insert(first + position, None)
                values[first:] = (build(starts[-1], end, *values[first:]),)
            except ParseError:
                # LALR may reduce before a token that does not fit, which is then the real fault.
                if _shifts(grammar, states.copy(), kind):
                    raise
                action = None
                break
        if action is None:
            raise unexpected_token(text, token_start, _expected(grammar, states))
        state, end = action, token_end
        states.append(state)
        starts.append(token_start)
        if value is not None:
            values.append(value)
    tree: nodes.Expr = values[0]
    return tree


@cache
def _load() -> tuple[table.Table, list[_Reduction]]:
    grammar = table.load()
    return grammar, [(_builder(rule.builder), *rule[1:]) for rule in grammar.productions]


def _builder(name: str | None) -> Callable[..., object] | None:
    if name is None:
        return None
    found: set[Callable[..., object]] = {
        getattr(module, name) for module in _BUILDER_MODULES if hasattr(module, name)
    }
    (builder,) = found
    return builder


def _expected(grammar: table.Table, states: list[int]) -> set[str]:
    """The kinds of token that can come next. A state lists more: it serves many contexts."""
    return {kind for kind in grammar.actions[states[-1]] if _shifts(grammar, states.copy(), kind)}


def _shifts(grammar: table.Table, states: list[int], kind: str) -> bool:
    while (action := grammar.actions[states[-1]].get(kind)) is not None and action < 0:
        production = grammar.productions[~action]
        del states[len(states) - production.size :]
        states.append(production.next_state[states[-1]])
    return action is not None


def _diagnostic(error: ParseError, source: Source) -> Diagnostic:
    place = error.related
    related = (Related(place.message, Span(source, place.start, place.end)),) if place else ()
    span = Span(source, error.start, error.end)
    mends = typographic_fault(source, error.start) if error.code == "syntax.character" else None
    fault = Diagnostic(error.code, error.message, span, help=error.help, related=related)
    return fault.replace(repairs=mends.repairs) if mends else fault
