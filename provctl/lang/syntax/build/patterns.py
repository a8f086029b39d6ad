"""Builds patterns from a flat run of parts.

The same run reads in two ways: `'Ok x or y` is two alternatives in a `match`, and four parameters
after `fun`. And `or` is an ordinary name wherever it cannot separate alternatives.
"""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from provctl.lang.syntax import nodes
from provctl.lang.syntax.build import field_metadata
from provctl.lang.syntax.build.field_metadata import Note
from provctl.lang.syntax.errors import ParseError, RelatedText
from provctl.lang.syntax.literals import KEYWORD_VALUES


class Part(NamedTuple):
    """A pattern, with offsets that take in its parentheses; or the name in `name @`."""

    start: int
    end: int
    content: nodes.Pattern | str


class Rest(NamedTuple):
    """`..` or `..name`."""

    pattern: nodes.AnyPattern


def name_part(start: int, end: int, name: str) -> Part:
    return Part(start, end, nodes.AnyPattern(start, end, name))


def alias_part(start: int, end: int, name: str, _: str) -> Part:
    return Part(start, end, name)


def wildcard_part(start: int, end: int) -> Part:
    return Part(start, end, nodes.AnyPattern(start, end, None))


def tag_part(start: int, end: int, tag: str) -> Part:
    return Part(start, end, nodes.EnumPattern(start, end, tag, None))


def constant_part(start: int, end: int, value: int | Fraction | str) -> Part:
    return Part(start, end, nodes.ConstantPattern(start, end, value))


def literal_part(start: int, end: int, word: str) -> Part:
    return Part(start, end, nodes.ConstantPattern(start, end, KEYWORD_VALUES[word]))


def group_part(start: int, end: int, parts: list[Part]) -> Part:
    inner = pattern(start, end, parts)
    if len(parts) == 1 or isinstance(inner, nodes.AliasPattern):
        message = "in a pattern, parentheses go only around `'Tag argument` or `a or b`"
        raise ParseError("syntax.pattern", message, start, end)
    return Part(start, end, inner)


def array_part(
    start: int, end: int, items: list[nodes.Pattern], last: nodes.Pattern | Rest | None
) -> Part:
    if isinstance(last, nodes.Pattern):
        items.append(last)
    others = last.pattern if isinstance(last, Rest) else None
    return Part(start, end, nodes.ArrayPattern(start, end, items, others))


def record_part(
    start: int, end: int, fields: list[nodes.FieldPattern], last: nodes.FieldPattern | Rest | None
) -> Part:
    if isinstance(last, nodes.FieldPattern):
        fields.append(last)
    seen: dict[str, nodes.FieldPattern] = {}
    for field in fields:
        if (first := seen.setdefault(field.name, field)) is not field:
            raise _duplicate(field.name, "pattern", field.start, first.start)
    others = last.pattern if isinstance(last, Rest) else None
    return Part(start, end, nodes.RecordPattern(start, end, fields, others))


def field_pattern(
    start: int,
    end: int,
    name: str,
    notes: list[Note] | None,
    default: nodes.Expr | None,
    inner: nodes.Pattern | None,
) -> nodes.FieldPattern:
    inner = inner or nodes.AnyPattern(start, start + len(name), name)
    return nodes.FieldPattern(start, end, name, field_metadata.annotation(notes), default, inner)


def rest(start: int, end: int, name: str | None) -> Rest:
    return Rest(nodes.AnyPattern(end - len(name) if name else start, end, name))


def pattern(start: int, end: int, parts: list[Part]) -> nodes.Pattern:
    """The run as one pattern."""
    return _Reader(parts).whole()


def parameters(parts: list[Part]) -> list[nodes.Pattern]:
    """The run as a function's parameters."""
    reader = _Reader(parts)
    found = []
    while reader.remaining:
        found.append(reader.aliased_part())
    return found


class _Reader:
    """Takes the parts of a run from left to right."""

    def __init__(self, parts: list[Part]) -> None:
        self.remaining = parts[::-1]
        self._last = parts[0]

    def whole(self) -> nodes.Pattern:
        """A leading alias names the whole. Of the alternatives, only the last can have its own."""
        alias = self._alias()
        start = self.remaining[-1].start
        alternatives = [self._variant()]
        while self._at_separator():
            self.remaining.pop()
            own_alias = self._alias()
            alternatives.append(self._named(own_alias, self._variant()))
            if own_alias:
                break
        if self.remaining:
            extra = self.remaining[-1]
            message = "expected the pattern to end before this"
            help = "a function is written `let name = fun x => …`, and a nested variant `'A ('B x)`"
            raise ParseError("syntax.pattern", message, extra.start, extra.end, help)
        if len(alternatives) == 1:
            return self._named(alias, alternatives[0])
        return self._named(alias, nodes.OrPattern(start, self._last.end, alternatives))

    def aliased_part(self) -> nodes.Pattern:
        alias = self._alias()
        return self._named(alias, self._part())

    def _variant(self) -> nodes.Pattern:
        """One part or, after a bare tag, two."""
        first = self._part()
        if isinstance(first, nodes.EnumPattern) and not first.argument and self._at_argument():
            first.argument = self.aliased_part()
            first.end = self._last.end
        return first

    def _at_argument(self) -> bool:
        return bool(self.remaining) and not self._at_separator()

    def _at_separator(self) -> bool:
        if len(self.remaining) < 2:
            return False
        content = self.remaining[-1].content
        return isinstance(content, nodes.AnyPattern) and content.name == "or"

    def _alias(self) -> Part | None:
        if not isinstance(self.remaining[-1].content, str):
            return None
        alias = self.remaining.pop()
        if not self.remaining:
            message = "expected a pattern after `@`"
            raise ParseError("syntax.pattern", message, alias.start, alias.end)
        return alias

    def _part(self) -> nodes.Pattern:
        start, end, content = self._last = self.remaining.pop()
        if isinstance(content, str):
            raise ParseError("syntax.pattern", "a pattern takes only one alias", start, end)
        return content

    def _named(self, alias: Part | None, inner: nodes.Pattern) -> nodes.Pattern:
        if alias is None:
            return inner
        return nodes.AliasPattern(alias.start, self._last.end, str(alias.content), inner)


def check_let_block(block: list[nodes.Pattern]) -> None:
    """No two patterns of one `let` bind the same name. One pattern alone may repeat a name."""
    seen: dict[str, int] = {}
    for member in block:
        bound = list(_bound_names(member))
        for name, start in bound:
            if name in seen:
                raise _duplicate(name, "`let`", start, seen[name])
        seen.update(bound)


def _bound_names(root: nodes.Pattern) -> Iterator[tuple[str, int]]:
    """Each name that a pattern binds, with its offset."""
    pending: list[nodes.Pattern | None] = [root]
    while pending:
        current = pending.pop()
        if isinstance(current, nodes.AnyPattern | nodes.AliasPattern) and current.name:
            yield current.name, current.start
        if isinstance(current, nodes.AliasPattern):
            pending.append(current.pattern)
        elif isinstance(current, nodes.EnumPattern):
            pending.append(current.argument)
        elif isinstance(current, nodes.RecordPattern):
            pending += [current.rest, *(field.pattern for field in current.fields)]
        elif isinstance(current, nodes.ArrayPattern):
            pending += [current.rest, *current.items]
        elif isinstance(current, nodes.OrPattern):
            pending += current.alternatives


def _duplicate(name: str, where: str, start: int, first_start: int) -> ParseError:
    first = RelatedText("it first appears here", first_start, first_start + len(name))
    message = f"`{name}` appears twice in this {where}"
    return ParseError("syntax.duplicate", message, start, start + len(name), related=first)
