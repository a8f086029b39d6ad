"""The little of Nickel's syntax that imported contracts are made of."""

import re
from dataclasses import dataclass
from decimal import Context, Decimal
from fractions import Fraction
from typing import TypeAlias

from provctl.core.data import Data

Code: TypeAlias = "str | BindingUse | CallCode | ArrayCode | RecordCode | Dictionary"

_IDENTIFIER = re.compile(r"_*[A-Za-z][\w-]*", re.ASCII)
_KEYWORDS = frozenset(
    {"Array", "Bool", "Dyn", "Number", "String", "true", "false", "null", "nix-s"}
    | {"if", "then", "else", "let", "rec", "in", "fun", "match", "forall", "import", "include"}
)
_ESCAPES = {"\\": r"\\", '"': r"\"", "\n": r"\n", "\r": r"\r", "\t": r"\t"}


@dataclass(eq=False)
class Binding:
    """A `let`. It gets its final name once all the fields that could shadow it are known."""

    name: str
    value: Code = "Dyn"
    doc: str = ""
    # The name is our own invention, so it gives way to those that the schema has.
    invented: bool = False


@dataclass(frozen=True)
class BindingUse:
    binding: Binding
    member: str = ""


@dataclass(frozen=True)
class CallCode:
    function: Code
    arguments: tuple[Code, ...]


@dataclass(frozen=True)
class ArrayCode:
    items: tuple[Code, ...]


@dataclass(frozen=True)
class FieldCode:
    """`name | doc … | contract | optional`, or `name = value`."""

    name: str
    contracts: tuple[Code, ...] = ()
    value: "Code | None" = None
    doc: str = ""
    optional: bool = False
    default: "Code | None" = None


@dataclass(frozen=True)
class RecordCode:
    fields: tuple[FieldCode, ...] = ()
    open: bool = False


@dataclass(frozen=True)
class Dictionary:
    contract: Code


def call(function: Code, *arguments: Code) -> CallCode:
    return CallCode(function, arguments)


def record(values: dict[str, Code]) -> RecordCode:
    return RecordCode(tuple([FieldCode(name, value=value) for name, value in values.items()]))


def strings(texts: tuple[str, ...]) -> ArrayCode:
    return ArrayCode(tuple([quote(text) for text in texts]))


def literal(value: Data) -> Code:
    match value:
        case dict():
            return record({name: literal(item) for name, item in value.items()})
        case list():
            return ArrayCode(tuple([literal(item) for item in value]))
        case str():
            return quote(value)
        case bool():
            return "true" if value else "false"
        case int() | Fraction():
            return _number(value)
    return "null"


def _number(value: int | Fraction) -> str:
    # Numbers are read from decimals, so the division ends within this many digits.
    exact = Context(prec=value.numerator.bit_length() + value.denominator.bit_length())
    number = exact.divide(Decimal(value.numerator), Decimal(value.denominator)).normalize(exact)
    return format(number, "f" if abs(number.adjusted()) < 24 else "e").replace("+", "")


def quote(text: str) -> str:
    escaped = "".join(
        _ESCAPES.get(character)
        or (character if character.isprintable() else f"\\u{{{ord(character):x}}}")
        for character in text
    )
    return '"' + escaped.replace("%{", r"\%{") + '"'


def is_identifier(name: str) -> bool:
    return _IDENTIFIER.fullmatch(name) is not None and name not in _KEYWORDS


def field_name(name: str) -> str:
    return name if is_identifier(name) else quote(name)


def children(code: Code) -> list[Code]:
    match code:
        case CallCode(function, arguments):
            return [function, *arguments]
        case ArrayCode(items):
            return list(items)
        case Dictionary(contract):
            return [contract]
        case RecordCode(fields):
            return [
                part
                for field in fields
                for part in (*field.contracts, field.value, field.default)
                if part is not None
            ]
    return []
