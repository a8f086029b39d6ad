"""The syntax tree of a Nickel program.

Nodes hold offsets but not their source, so that a parsed module can be cached by its content.
Sugar is gone: `x |> f` is a Call, `(+)` a Function, `{a.b = 1}` two Records, and a symbolic string
the record it stands for. Fields with a comment "set by `scope`" are filled in after parsing.
"""

from __future__ import annotations

from fractions import Fraction
from typing import Literal

from provctl.core.struct import Struct


class Node(Struct):
    """Anything that has a place in the source."""

    start: int
    end: int


class Expr(Node):
    """A term."""


class Type(Node):
    """A static type or, through `ContractType`, any contract."""


class Pattern(Node):
    """The left side of a binding or of a match arm."""


# Terms


class Constant(Expr):
    """`null`, a boolean, a number (an int when whole) or a string without interpolation."""

    value: bool | int | Fraction | str | None


class Interpolation(Expr):
    """A string with `%{…}`. Each expression comes with the indentation for its later lines."""

    chunks: list[str | tuple[Expr, int]]


class Variable(Expr):
    """A name."""

    name: str
    depth: int = -1  # set by `scope`: how many bindings out it is; -1 if none binds it, as `std`
    is_field: bool = False  # set by `scope`: that binding is the record that has this field
    # Set by `scope`: the way from `std`, if the binding is like `let has = std.record.has_field`.
    std_path: tuple[str, ...] | None = None


class Enum(Expr):
    """`'Tag`, or the variant `'Tag argument`."""

    tag: str
    argument: Expr | None


class Array(Expr):
    """`[a, b]`."""

    items: list[Expr]


class Annotation(Struct):
    """`: type | contract | contract`."""

    type: Type | None
    contracts: list[Type]


class Field(Node):
    """One definition in a record. Its offsets are those of its name.

    `include x` is a field with `included` set, whose value is the Variable `x` of the outer scope.
    """

    name: str | Expr  # an Expr when interpolated
    value: Expr | None
    annotation: Annotation | None = None
    priority: int | Fraction | Literal["default", "force"] | None = None
    doc: str | None = None
    optional: bool = False
    not_exported: bool = False
    included: bool = False
    value_reads_siblings: bool = False  # set by `scope`
    annotation_reads_siblings: bool = False  # set by `scope`


class Record(Expr):
    """`{…}`. A name may have several fields, which merge.

    The records that a path such as `a.b = 1` implies are `from_path`, and bind no names.
    """

    fields: list[Field]
    open: bool = False
    from_path: bool = False


class Function(Expr):
    """`fun a b => body`."""

    parameters: list[Pattern]
    body: Expr


class Call(Expr):
    """`function a b`."""

    function: Expr
    arguments: list[Expr]


class Let(Expr):
    """`let a = 1, b = 2 in body`. A binding's annotation wraps its value, as an Annotated."""

    bindings: list[tuple[Pattern, Expr]]
    recursive: bool
    body: Expr


class If(Expr):
    """`if condition then consequent else alternative`."""

    condition: Expr
    consequent: Expr
    alternative: Expr


class Arm(Struct):
    """`pattern if guard => body`."""

    pattern: Pattern
    guard: Expr | None
    body: Expr


class Match(Expr):
    """`match { arms }`, which is a function."""

    arms: list[Arm]


class Access(Expr):
    """`record.name`, or `record."%{name}"`."""

    record: Expr
    name: str | Expr


class Unary(Expr):
    """`-x` or `!x`."""

    operator: str
    operand: Expr


class Binary(Expr):
    """One of `+ - * / % ++ @ & == != < <= > >= && ||`."""

    operator: str
    left: Expr
    right: Expr


class Annotated(Expr):
    """`value : type | contract`."""

    value: Expr
    annotation: Annotation


class Import(Expr):
    """`import "path"`; `format` is the tag after `as`: Nickel, Json, Yaml, Toml or Text."""

    path: str
    format: str | None


class TypeValue(Expr):
    """A type where a term is expected, as in `let T = Array Number`. Never a ContractType."""

    type: Type


# Types


class PrimitiveType(Type):
    """`Dyn`, `Number`, `Bool` or `String`."""

    name: str


class Wildcard(Type):
    """`_`."""


class ArrayType(Type):
    """`Array item`."""

    item: Type


class ArrowType(Type):
    """`domain -> codomain`."""

    domain: Type
    codomain: Type


class TypeVariable(Type):
    """A name that an enclosing `forall` binds."""

    name: str


class ForallType(Type):
    """`forall variable. body`; several variables nest.

    `excluded` holds the fields or tags that stand beside a row variable anywhere in the body.
    """

    variable: str
    kind: Literal["type", "record", "enum"]
    excluded: frozenset[str]
    body: Type


class Row(Node):
    """A field of a record type or a case of an enum type; a bare tag has no type."""

    name: str
    type: Type | None


class RecordType(Type):
    """`{a : T; tail}`. The tail is a TypeVariable, or the PrimitiveType `Dyn`."""

    rows: list[Row]
    tail: Type | None


class EnumType(Type):
    """`[| 'a, 'b T; tail |]`."""

    rows: list[Row]
    tail: TypeVariable | None


class DictionaryType(Type):
    """`{_ : value}`, or `{_ | value}` when `is_contract`."""

    value: Type
    is_contract: bool


class ContractType(Type):
    """A term where a type is expected. Never a TypeValue."""

    contract: Expr


# Patterns


class AnyPattern(Pattern):
    """A name, or `_` (None)."""

    name: str | None


class AliasPattern(Pattern):
    """`name @ pattern`."""

    name: str
    pattern: Pattern


class ConstantPattern(Pattern):
    """`null`, a boolean, a number or a string."""

    value: bool | int | Fraction | str | None


class EnumPattern(Pattern):
    """`'Tag` or `'Tag argument`."""

    tag: str
    argument: Pattern | None


class FieldPattern(Node):
    """`name | contract ? default = pattern`. A bare `name` has the pattern `name`."""

    name: str
    annotation: Annotation | None
    default: Expr | None
    pattern: Pattern


class RecordPattern(Pattern):
    """`{a, b}`. `rest` is None when closed, `_` for `..` and the name for `..name`."""

    fields: list[FieldPattern]
    rest: AnyPattern | None


class ArrayPattern(Pattern):
    """`[a, b]`, with `rest` as in a RecordPattern."""

    items: list[Pattern]
    rest: AnyPattern | None


class OrPattern(Pattern):
    """`a or b`. Every alternative binds the same names."""

    alternatives: list[Pattern]


class Module(Struct):
    """A syntax tree, with what the loader needs to know about it."""

    tree: Expr
    imports: list[Import]
    typed: bool  # without a `:` annotation there is nothing for the type checker to do
    depth: int
    loose_defaults: list[Field]  # `f | default = v | T`, where T checks v and not the field


def bound_names(pattern: Pattern | None) -> list[str]:
    """The distinct names that a pattern binds, in the order in which they enter the environment."""
    match pattern:
        case AnyPattern(name=str(name)):
            return [name]
        case AliasPattern():
            return list(dict.fromkeys([pattern.name, *bound_names(pattern.pattern)]))
        case EnumPattern():
            return bound_names(pattern.argument)
        case RecordPattern():
            parts = [*[field.pattern for field in pattern.fields], pattern.rest]
        case ArrayPattern():
            parts = [*pattern.items, pattern.rest]
        case OrPattern():
            parts = [pattern.alternatives[0]]
        case _:
            parts = []
    return list(dict.fromkeys([name for part in parts for name in bound_names(part)]))
