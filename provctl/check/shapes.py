"""What a contract asks for, as a tree that can be read without running it.

Messages, the fast path, layering, `explain` and schema export all work from shapes. The parts of
arrays, records and unions are described on first use, so a shape may be recursive or huge.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeVar

from provctl.core.data import part_of
from provctl.core.struct import Struct
from provctl.lang.convert import name_of
from provctl.lang.runtime.values import UNSET, Unset

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.source import Span
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Lazy, Number

_S = TypeVar("_S", bound="Shape")


class Shape(Struct):
    """The base of all shapes. As it is, it accepts anything."""

    @cached_property
    def contracts(self) -> Sequence[Lazy]:
        """The contracts that this shape describes, in order. `describe` sets them."""
        return ()

    def inner(self) -> Sequence[Shape]:
        """The shapes that apply to the same value."""
        return ()

    @cached_property
    def parts(self) -> dict[type, Shape]:
        """This shape and those that it wraps, by class. The outermost of a class is kept."""
        parts: dict[type, Shape] = {type(self): self}
        for shape in self.inner():
            parts = shape.parts | parts
        return parts

    def find(self, kind: type[_S]) -> _S | None:
        return self.parts.get(kind)  # type: ignore[return-value]

    @cached_property
    def _field_shapes(self) -> dict[str | int, Shape]:
        """Those that have been asked for. A layer's every key is."""
        return {}

    def child(self, step: str | int, value: Tree = None) -> Shape:
        """The shape of a field or item. `value` is the whole, which picks a union's branch."""
        if known := self._field_shapes.get(step):
            return known
        if isinstance(step, int):
            array = self.find(ArrayShape)
            return array.item if array else ANYTHING
        if (record := self.find(RecordShape)) and step in record.fields:
            return self._field_shapes.setdefault(step, record.fields[step].shape)
        if dictionary := self.find(DictionaryShape):
            return dictionary.value
        branch = self.chosen(value)
        return ANYTHING if branch is self else branch.child(step, value)

    def chosen(self, value: Tree) -> Shape:
        """The branch of a tagged union that `value` picks, or else this shape."""
        tagged = self.find(Tagged)
        branch = tagged and tagged.branch_for(value)
        return branch.chosen(value) if branch else self

    def at(self, path: FieldPath, value: Tree = None) -> Shape:
        shape = self
        for step in path:
            shape, value = shape.child(step, value), part_of(value, step)
        return shape


ANYTHING = Shape()


def declared(shape: Shape) -> dict[str, FieldShape]:
    """The fields of a record contract. Any other shape has none."""
    record = shape.find(RecordShape)
    return record.fields if record else {}


class Opaque(Shape):
    """A contract that only running it can understand."""


class ForOneKind(Opaque):
    """Holds values of one kind to `shape`, and lets others pass."""

    shape: Shape

    def inner(self) -> Sequence[Shape]:
        return (self.shape,)


class Primitive(Shape):
    kind: Literal["number", "string", "boolean"]


class Bounded(Shape):
    """A number. `min` and `max` are inclusive, `above` and `below` exclusive."""

    whole: bool = False
    min: Number | None = None
    max: Number | None = None
    above: Number | None = None
    below: Number | None = None


class Pattern(Shape):
    """A string in which the regular expression matches."""

    regex: str


class Length(Shape):
    """Bounds a string, array or record, and lets other values pass."""

    min: Number | None = None
    max: Number | None = None


class Choice(Shape):
    values: list[Tree]


class EnumShape(Shape):
    tags: tuple[str, ...]


class TagOrString(Shape):
    """Any tag, or any string, which becomes a tag."""


class ArrayShape(Shape):
    describe_item: Callable[[], Shape]

    @cached_property
    def item(self) -> Shape:
        return self.describe_item()


class DictionaryShape(Shape):
    describe_value: Callable[[], Shape]

    @cached_property
    def value(self) -> Shape:
        return self.describe_value()


class FieldShape(Struct):
    """A field of a record contract. One that the contract gives a value need not be written."""

    describe: Callable[[], Shape]
    evaluate: Callable[[], Tree | Unset] = lambda *_: UNSET
    describe_value: Callable[[], Shape] = lambda *_: ANYTHING  # the data that merges with the value
    optional: bool = False
    has_value: bool = False
    is_fixed: bool = False  # the value is no mere default, so data may only repeat or extend it
    is_forced: bool = False  # the value outranks the data, which is ignored
    is_computed: bool = False  # the value or a contract reads the record's other fields
    not_exported: bool = False
    doc: str | None = None
    span: Span | None = None

    @property
    def required(self) -> bool:
        return not (self.optional or self.has_value)

    @cached_property
    def shape(self) -> Shape:
        return self.describe()

    @cached_property
    def default(self) -> Tree | Unset:
        """The contract's own value, checked. UNSET if it has none, or none that stands alone."""
        return self.evaluate() if self.has_value else UNSET


class RecordShape(Shape):
    fields: dict[str, FieldShape]
    open: bool

    @cached_property
    def has_computed_field(self) -> bool:
        return any(field.is_computed for field in self.fields.values())


class Keys(Shape):
    """A record whose every key has this shape."""

    key: Shape


class Tagged(Shape):
    """A union of records, of which the value of `field` picks one."""

    field: str
    tags: list[str]
    branch: Callable[[str], Shape]

    def branch_for(self, value: Tree) -> Shape | None:
        name = name_of(part_of(value, self.field))
        return self.branch(name) if name is not None and name in self.tags else None


class AnyOf(Shape):
    """The first alternative that does not reject the value at once."""

    alternatives: list[Shape]


class AllOf(Shape):
    """Each shape applies to the result of the one before."""

    shapes: list[Shape]

    def inner(self) -> Sequence[Shape]:
        return self.shapes


class Nullable(Shape):
    shape: Shape

    def inner(self) -> Sequence[Shape]:
        return (self.shape,)


class Described(Shape):
    """A shape with its author's own words for what it expects."""

    shape: Shape
    expected: str
    hint: str | None = None

    def inner(self) -> Sequence[Shape]:
        return (self.shape,)


class Secret(Shape):
    """A string that is never shown."""


class Unchecked(Shape):
    """A record for which there is no contract, which earns a warning at `field`."""

    field: str
    reason: str


# The rest come from `contracts/layering.ncl`, which says what they mean.


class Text(Shape):
    """A string, as it was typed."""


class Free(Shape):
    """Anything, with its nulls kept."""


class SelectedBy(Shape):
    """Anything, as a block that applies only while a sibling has one of these tags."""

    field: str
    tags: list[str]


class KeyDefaults(Shape):
    """Anything, with some fields of each entry's `block` named after the entry's key."""

    block: str
    fields: list[str]
    from_key: Callable[[str], Tree]


class Shorthand(Shape):
    """A record, or a value that stands for one of its fields."""

    field: str


class RequiredUnless(Shape):
    """Anything, as an optional field that a service needs unless it has one of these paths."""

    paths: list[list[str]]
