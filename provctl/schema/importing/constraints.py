"""What a schema says, free of its dialect: the kinds of value it admits, and rules about them.

All the rules of a schema must hold, so `allOf` is no rule of its own: see `both`.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import ClassVar, Final, TypeAlias

from provctl.core.data import Data

Number: TypeAlias = int | Fraction
Kinds: TypeAlias = frozenset[str]

NULL: Final = frozenset({"null"})
BOOLEAN: Final = frozenset({"boolean"})
INTEGER: Final = frozenset({"integer"})
NUMBER: Final = INTEGER | {"fraction"}
STRING: Final = frozenset({"string"})
ARRAY: Final = frozenset({"array"})
OBJECT: Final = frozenset({"object"})
CONTAINERS: Final = ARRAY | OBJECT
EVERY_KIND: Final = NULL | BOOLEAN | NUMBER | STRING | CONTAINERS


def kinds_of(value: Data) -> Kinds:
    """The narrowest type that has this value."""
    if isinstance(value, Fraction):
        return NUMBER
    by_type = {bool: BOOLEAN, int: INTEGER, str: STRING, list: ARRAY, dict: OBJECT}
    return by_type.get(type(value), NULL)


class Constraint:
    """One demand. Values of other kinds than `judges` pass it."""

    judges: ClassVar[Kinds] = EVERY_KIND


@dataclass(frozen=True, eq=False)
class Schema:
    kinds: Kinds = EVERY_KIND
    rules: tuple[Constraint, ...] = ()
    doc: str = ""
    # Holds the default, if there is one, as None is a value too.
    default: tuple[Data] | None = None

    @property
    def admits_all(self) -> bool:
        return self.kinds == EVERY_KIND and not self.rules


ANYTHING: Final = Schema()
NOTHING: Final = Schema(frozenset())


def both(left: Schema, right: Schema) -> Schema:
    return Schema(
        left.kinds & right.kinds,
        left.rules + tuple([rule for rule in right.rules if rule not in left.rules]),
        left.doc or right.doc,
        left.default or right.default,
    )


@dataclass(eq=False)
class Definition:
    """A schema that is referred to by name. It is filled in late, as it may refer to itself."""

    name: str
    schema: Schema = ANYTHING


@dataclass(frozen=True)
class Reference(Constraint):
    definition: Definition
    place: object = field(default=None, compare=False)  # of the `$ref`


@dataclass(frozen=True)
class Link(Constraint):
    """A contract that another Nickel file already has, as its field `name`."""

    file: str
    name: str


@dataclass(frozen=True, eq=False)
class AllowedValues(Constraint):
    values: list[Data]


@dataclass(frozen=True)
class Bounds(Constraint):
    """`limits` has any of `min`, `max`, `above` and `below`."""

    judges = NUMBER
    limits: dict[str, Number]


@dataclass(frozen=True)
class MultipleOf(Constraint):
    judges = NUMBER
    step: Number


@dataclass(frozen=True)
class Pattern(Constraint):
    """`regex` is in Nickel's dialect, or is marked as backtracking. `expected` says it in words."""

    judges = STRING
    regex: str
    expected: str = ""


@dataclass(frozen=True)
class Format(Constraint):
    """Only advice: a string that lacks it earns a warning."""

    judges = STRING
    name: str


@dataclass(frozen=True)
class Unenforced(Constraint):
    """Only advice: what the author wrote, and the schema's draft ignores for a `reason`."""

    schema: Schema
    reason: str


@dataclass(frozen=True)
class Broken(Constraint):
    """Stands for keywords that mean nothing. A value that reaches it gets this error."""

    code: str
    message: str
    help: str | None


@dataclass(frozen=True)
class Secret(Constraint):
    judges = STRING


@dataclass(frozen=True)
class Length(Constraint):
    least: int = 0
    most: int | None = None

    def admits(self, length: int) -> bool:
        return self.least <= length and (self.most is None or length <= self.most)


class StringLength(Length):
    judges = STRING


class ItemCount(Length):
    judges = ARRAY


class FieldCount(Length):
    judges = OBJECT


@dataclass(frozen=True)
class Items(Constraint):
    judges = ARRAY
    prefix: tuple[Schema, ...]
    others: Schema

    def at(self, index: int) -> Schema:
        return self.prefix[index] if index < len(self.prefix) else self.others


@dataclass(frozen=True)
class Unique(Constraint):
    """No two items are equal, or, given `keys`, agree in all those fields."""

    judges = ARRAY
    keys: tuple[str, ...] = ()


@dataclass(frozen=True)
class Contains(Constraint):
    judges = ARRAY
    schema: Schema
    least: int
    most: int | None


@dataclass(frozen=True)
class FieldSchemas(Constraint):
    judges = OBJECT
    properties: dict[str, Schema] = field(default_factory=dict)
    required: tuple[str, ...] = ()
    others: Schema = ANYTHING

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.properties, *self.required]))

    def at(self, name: str) -> Schema:
        return self.properties.get(name, self.others)


@dataclass(frozen=True)
class PatternFields(Constraint):
    """`others` judges the fields that are not `named` and match none of the `patterns`."""

    judges = OBJECT
    named: tuple[str, ...]
    patterns: dict[str, Schema]
    others: Schema


@dataclass(eq=False)
class Cover:
    """The fields or items that a schema evaluates. Of each union, the passing branches' count."""

    everything: bool = False
    names: list[str] = field(default_factory=list)
    patterns: list[str] = field(default_factory=list)
    first_items: int = 0
    items_like: list[Schema] = field(default_factory=list)
    unions: list[list[tuple[Schema, "Cover"]]] = field(default_factory=list)


@dataclass(frozen=True)
class Unevaluated(Constraint):
    """`others` judges what the cover leaves."""

    cover: Cover
    others: Schema


class UnevaluatedFields(Unevaluated):
    judges = OBJECT


class UnevaluatedItems(Unevaluated):
    judges = ARRAY


@dataclass(frozen=True)
class NameSchema(Constraint):
    judges = OBJECT
    schema: Schema


@dataclass(frozen=True)
class Needs(Constraint):
    """A record that has the field `name` has the fields `needed` too."""

    judges = OBJECT
    name: str
    needed: tuple[str, ...]


@dataclass(frozen=True)
class Presence(Constraint):
    """A record has from `least` to `most` of the fields `names`."""

    judges = OBJECT
    names: tuple[str, ...]
    least: int
    most: int


@dataclass(frozen=True)
class DependentSchema(Constraint):
    """A record that has the field `name` satisfies `schema`."""

    judges = OBJECT
    name: str
    schema: Schema


@dataclass(frozen=True)
class Not(Constraint):
    schema: Schema


@dataclass(frozen=True)
class Condition(Constraint):
    test: Schema
    then: Schema
    otherwise: Schema


@dataclass(frozen=True)
class Union(Constraint):
    """At least one branch holds; if `exclusive`, exactly one."""

    branches: tuple[Schema, ...]
    exclusive: bool = False


@dataclass(frozen=True)
class Either(Constraint):
    """A union in which at most one branch takes arrays, and at most one takes records."""

    branches: tuple[Schema, ...]


@dataclass(frozen=True)
class Tagged(Constraint):
    """A union of records, in which the string in the field `tag` names the branch."""

    tag: str
    branches: dict[str, Schema]


def consequences(rule: Constraint) -> list[Schema]:
    """The schemas that a rule may require of the very value that it judges."""
    match rule:
        case Reference(definition):
            return [definition.schema]
        case Union(branches) | Either(branches):
            return list(branches)
        case Tagged(_, tagged):
            return list(tagged.values())
        case Condition(_, then, otherwise):
            return [then, otherwise]
        case DependentSchema(_, schema):
            return [schema]
    return []
