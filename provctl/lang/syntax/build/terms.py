"""Builds the plain terms, and the lists that every part of the grammar uses."""

from fractions import Fraction
from typing import TypeVar

from provctl.lang.syntax import nodes
from provctl.lang.syntax.build import field_metadata, patterns
from provctl.lang.syntax.build.field_metadata import Note
from provctl.lang.syntax.build.records import Name
from provctl.lang.syntax.errors import ParseError
from provctl.lang.syntax.literals import KEYWORD_VALUES

_Item = TypeVar("_Item")
_Binding = tuple[nodes.Pattern, nodes.Expr]
_IMPORT_FORMATS = ("Nickel", "Json", "Yaml", "Toml", "Text")


def empty(start: int, end: int) -> list[object]:
    return []


def first(start: int, end: int, item: _Item) -> list[_Item]:
    return [item]


def append(start: int, end: int, items: list[_Item], item: _Item) -> list[_Item]:
    items.append(item)
    return items


def variable(start: int, end: int, name: str) -> nodes.Variable:
    return nodes.Variable(start, end, name)


def tag(start: int, end: int, name: str) -> nodes.Enum:
    return nodes.Enum(start, end, name, None)


def constant(start: int, end: int, value: int | Fraction | str) -> nodes.Expr:
    return nodes.Constant(start, end, value)


def literal(start: int, end: int, word: str) -> nodes.Expr:
    return nodes.Constant(start, end, KEYWORD_VALUES[word])


def negative_number(start: int, end: int, _: str, number: int | Fraction) -> int | Fraction:
    return -number


def array(start: int, end: int, items: list[nodes.Expr], last: nodes.Expr | None) -> nodes.Expr:
    return nodes.Array(start, end, [*items, last] if last else items)


def access(start: int, end: int, record: nodes.Expr, name: Name) -> nodes.Expr:
    return nodes.Access(start, end, record, name[0])


def call(start: int, end: int, function: nodes.Expr, argument: nodes.Expr) -> nodes.Expr:
    if isinstance(function, nodes.Enum) and function.argument is None:
        return nodes.Enum(start, end, function.tag, argument)
    # A call that starts later than this one stands in parentheses, and stays a node of its own.
    if isinstance(function, nodes.Call) and function.start == start:
        function.arguments.append(argument)
        function.end = end
        return function
    return nodes.Call(start, end, function, [argument])


def annotated(start: int, end: int, value: nodes.Expr, notes: list[Note]) -> nodes.Expr:
    annotation = field_metadata.annotation(notes)
    return nodes.Annotated(start, end, value, annotation) if annotation else value


def function(start: int, end: int, parts: list[patterns.Part], body: nodes.Expr) -> nodes.Expr:
    return nodes.Function(start, end, patterns.parameters(parts), body)


def conditional(
    start: int, end: int, condition: nodes.Expr, consequent: nodes.Expr, alternative: nodes.Expr
) -> nodes.Expr:
    return nodes.If(start, end, condition, consequent, alternative)


def match(start: int, end: int, arms: list[nodes.Arm], last: nodes.Arm | None) -> nodes.Expr:
    return nodes.Match(start, end, [*arms, last] if last else arms)


def arm(
    start: int, end: int, pattern: nodes.Pattern, guard: nodes.Expr | None, body: nodes.Expr
) -> nodes.Arm:
    return nodes.Arm(pattern, guard, body)


def binding(
    start: int, end: int, pattern: nodes.Pattern, notes: list[Note] | None, value: nodes.Expr
) -> _Binding:
    if annotation := field_metadata.annotation(notes, allow_doc=True):
        value = nodes.Annotated(value.start, value.end, value, annotation)
    return pattern, value


def let(start: int, end: int, bindings: list[_Binding], body: nodes.Expr) -> nodes.Let:
    if len(bindings) > 1:
        patterns.check_let_block([pattern for pattern, _ in bindings])
    return nodes.Let(start, end, bindings, False, body)


def let_rec(start: int, end: int, bindings: list[_Binding], body: nodes.Expr) -> nodes.Let:
    return let(start, end, bindings, body).replace(recursive=True)


def import_file(start: int, end: int, path: str) -> nodes.Expr:
    return nodes.Import(start, end, path, None)


def import_file_as(
    start: int, end: int, path: str, keyword: nodes.Variable, format: nodes.Enum
) -> nodes.Expr:
    if keyword.name != "as":
        message = f"expected `as`, found `{keyword.name}`"
        raise ParseError("syntax.unexpected", message, keyword.start, keyword.end)
    if format.tag not in _IMPORT_FORMATS:
        help = "the formats are " + ", ".join(f"`'{name}`" for name in _IMPORT_FORMATS)
        raise ParseError("syntax.import", "unknown import format", format.start, format.end, help)
    return nodes.Import(start, end, path, format.tag)


def import_package(start: int, end: int, name: str) -> nodes.Expr:
    message = f"`import {name}` names a package, and provctl has no package manager"
    help = f'import a file by its path, in quotes: `import "{name}.ncl"`'
    raise ParseError("syntax.unsupported", message, start, end, help)
