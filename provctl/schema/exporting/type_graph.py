"""The values that a contract accepts, in the one form from which every format is written.

Shapes mirror how a contract was put together. Here that has been worked out: a type is a plain
union of cases, each for one kind of JSON value. Types form a finite graph, which may have cycles.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING, Final, NamedTuple, TypeAlias

from provctl.core.data import format_path
from provctl.core.diagnostics import Diagnostic
from provctl.lang.runtime.values import UNSET, Unset

if TYPE_CHECKING:
    from provctl.check.shapes import Shape
    from provctl.core.data import Data
    from provctl.core.source import Span

# The step of a path that stands for every item of an array or entry of a dictionary.
EACH: Final = "*"
ENDLESS: Final = "has a contract that unfolds without end"


@dataclass(eq=False)
class Type:
    """What satisfies all of `shapes`. Each of `gaps` says why `cases` may accept more than that."""

    shapes: tuple[Shape, ...] = ()
    cases: tuple[Case, ...] = ()
    gaps: tuple[str, ...] = ()
    name: str | None = None
    expected: str | None = None  # in the author's own words
    hint: str | None = None
    without_null: Type | None = None  # set if this is another type, or null

    @property
    def is_any(self) -> bool:
        return all(case in self.cases for case in ANY.cases)

    @property
    def is_secret(self) -> bool:
        return any(isinstance(case, String) and case.secret for case in self.cases)


@dataclass(frozen=True)
class Null:
    pass


@dataclass(frozen=True)
class Boolean:
    pass


@dataclass(frozen=True)
class Number:
    """`min` and `max` are inclusive, `above` and `below` exclusive."""

    whole: bool = False
    min: int | Fraction | None = None
    max: int | Fraction | None = None
    above: int | Fraction | None = None
    below: int | Fraction | None = None


class SizeBounds(NamedTuple):
    min: int = 0
    max: int | None = None


ANY_SIZE: Final = SizeBounds()


@dataclass(frozen=True)
class String:
    patterns: tuple[str, ...] = ()
    size: SizeBounds = ANY_SIZE
    secret: bool = False
    as_typed: bool = False  # in a workspace file, a bare number or boolean counts as its text


@dataclass(frozen=True, eq=False)
class Values:
    """One of some values, none of which is null."""

    values: tuple[Data, ...]


@dataclass(frozen=True, eq=False)
class Array:
    """`unless` holds the arrays that an earlier alternative of an `any_of` keeps for itself."""

    item: Type
    size: SizeBounds = ANY_SIZE
    unless: tuple[Array, ...] = ()


@dataclass(eq=False)
class Field:
    type: Type
    required: bool = False
    eager: bool = False  # without it, `any_of` goes on to its next alternative
    default: Data | Unset = UNSET
    computed: bool = False  # it has a default, which depends on other data
    doc: str | None = None
    span: Span | None = None
    gaps: tuple[str, ...] = ()

    @property
    def has_value(self) -> bool:
        return self.computed or self.default is not UNSET


@dataclass(frozen=True, eq=False)
class Record:
    """`rest` is the type of the fields that are not listed, or None if there may be none."""

    fields: dict[str, Field]
    rest: Type | None
    keys: Type | None = None
    size: SizeBounds = ANY_SIZE
    unless: tuple[Record, ...] = ()
    tags: dict[str, str] = field(default_factory=dict)  # the values that pick it from a union
    ignored_keys: str | None = None  # a regular expression
    name: str | None = None
    doc: str | None = None

    @property
    def is_dictionary(self) -> bool:
        return not self.fields and self.rest is not None


Case: TypeAlias = Null | Boolean | Number | String | Values | Array | Record

NULL: Final = Null()
NEVER: Final = Type()
ANY: Final = Type()
ANY.cases = (Boolean(), Number(), String(), Array(ANY), Record({}, ANY), NULL)


class Use(NamedTuple):
    """One place at which a type applies. `span` is the nearest one in the user's own files."""

    type: Type
    path: tuple[str, ...] = ()
    span: Span | None = None
    parent: Use | None = None
    holder: Array | Record | None = None
    field: Field | None = None

    def into(self, holder: Array | Record, type: Type) -> Use:
        return Use(type, (*self.path, EACH), self.span, self, holder)

    def at(self, record: Record, name: str) -> Use:
        field = record.fields[name]
        is_own = self.span and not self.span.source.shipped
        span = self.span if not field.span or (is_own and field.span.source.shipped) else field.span
        return Use(field.type, (*self.path, name), span, self, record, field)

    def trail(self) -> Iterator[Use]:
        """This use, and those that lead to it."""
        use: Use | None = self
        while use:
            yield use
            use = use.parent

    def warning(self, gap: str, format: str) -> Diagnostic:
        subject = f"`{format_path(self.path)}`" if self.path else "the document"
        message = f"{subject} {gap}, which {format} cannot express"
        return Diagnostic("export.inexpressible", message, self.span, self.path, severity="warning")


def uses(root: Use) -> Iterator[Use]:
    """Every use, breadth first. What an array or record holds is listed once, at its first use.

    A type's cases are read only after it has been yielded, so the caller may still fill them in.
    """
    queue = deque([root])
    seen: set[Case] = set(ANY.cases)
    while queue:
        use = queue.popleft()
        yield use
        for case in use.type.cases:
            if case not in seen:
                seen.add(case)
                queue += _inside(use, case)


def _inside(use: Use, case: Case) -> list[Use]:
    if isinstance(case, Array):
        return [use.into(case, case.item)]
    if not isinstance(case, Record):
        return []
    others = [use.into(case, type) for type in (case.rest, case.keys) if type]
    return [use.at(case, name) for name in case.fields] + others


def gap_warnings(root: Use, format: str) -> list[Diagnostic]:
    """What no format can express. An endless contract is named where it is first cut off."""
    warnings: dict[object, Diagnostic] = {}
    for use in uses(root):
        for gap in (*use.type.gaps, *(use.field.gaps if use.field else ())):
            key = (use.span, gap) if gap == ENDLESS else (use.span, gap, use.path)
            warnings.setdefault(key, use.warning(gap, format))
    return list(warnings.values())
