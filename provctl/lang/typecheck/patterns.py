"""The type of what a pattern matches, and of the names it binds.

An enum pattern starts with an open tail, so that the arms of a `match` add up. The tail is then
closed, which makes the match exhaustive, unless some arm takes any value at that place.

    match { { a = 'X } => 1, { a = 'Y } => 2 }    # { a : [| 'X, 'Y |] } -> Number
    match { { a = 'X } => 1, { a } => 2 }         # { a : [| 'X; _ |] } -> Number
"""

from provctl.lang.syntax import nodes
from provctl.lang.typecheck.context import Context, literal_type
from provctl.lang.typecheck.types import (
    CLOSED,
    DYN,
    NO_ARGUMENT,
    CollectionType,
    RowKey,
    Rows,
    StaticVariable,
    Type,
    resolve,
)

Names = dict[str, Type]
# Fields, array indices, and None for the argument of a variant, whatever its tag.
_Path = tuple[str | int | None, ...]


class Patterns:
    """Types the patterns of one construct. Unless `typed`, what they leave unsaid is `Dyn`."""

    def __init__(self, context: Context, *, typed: bool) -> None:
        self._context = context
        self._typed = typed
        self._enums: list[tuple[_Path, Rows]] = []
        self._catch_alls: set[_Path] = set()

    def read(self, pattern: nodes.Pattern, names: Names) -> Type:
        """The type that a pattern matches. What it binds is added to `names`."""
        return self._type(pattern, (), names)

    def read_binding(self, pattern: nodes.Pattern, names: Names) -> Type:
        """Read the pattern of a `let` or a parameter, which has no other arms to add to it."""
        matched = self.read(pattern, names)
        self._catch_alls.clear()
        self.close_enums()
        return matched

    def add_arm(self, argument: Type, pattern: nodes.Pattern, matched: Type) -> None:
        """Make `argument` the type that an arm's pattern has `matched`, too."""
        cases = resolve(argument)
        if isinstance(pattern, nodes.EnumPattern) and isinstance(cases, Rows):
            # Unifying whole enum types would take quadratic time in the number of arms.
            label = RowKey(pattern.tag, bare=pattern.argument is None)
            known = self._context.unifier.row(cases, "enum", label)
            if known and (row := self._context.unifier.row(matched, "enum", label)):
                self._context.unify(pattern.argument or pattern, known, row)
                self._enums.append(((), cases))
                return
        self._context.unify(pattern, argument, matched)

    def close_enums(self) -> None:
        for path, enum in self._enums:
            tail: Type = enum
            while isinstance(tail, Rows):
                tail = resolve(tail.tail)
            if isinstance(tail, StaticVariable) and path not in self._catch_alls:
                tail.link = CLOSED
        self._enums.clear()

    def _unknown(self) -> Type:
        return self._context.unifier.fresh() if self._typed else DYN

    def _type(self, pattern: nodes.Pattern, path: _Path, names: Names) -> Type:
        match pattern:
            case nodes.AnyPattern():
                self._catch_alls.add(path)
                return _named(pattern.name, self._unknown(), names)
            case nodes.AliasPattern():
                inner: Names = {}
                matched = self._type(pattern.pattern, path, inner)
                names |= {pattern.name: matched} | inner
                return matched
            case nodes.EnumPattern():
                return self._enum(pattern, path, names)
            case nodes.RecordPattern():
                return self._record(pattern, path, names)
            case nodes.ArrayPattern():
                return self._array(pattern, path, names)
            case nodes.OrPattern():
                return self._alternatives(pattern, path, names)
        return literal_type(pattern) or DYN

    def _enum(self, pattern: nodes.EnumPattern, path: _Path, names: Names) -> Type:
        argument = pattern.argument
        row = self._type(argument, (*path, None), names) if argument else NO_ARGUMENT
        label = RowKey(pattern.tag, bare=argument is None)
        enum = Rows("enum", {label: row}, self._context.unifier.fresh())
        self._enums.append((path, enum))
        return enum

    def _record(self, pattern: nodes.RecordPattern, path: _Path, names: Names) -> Type:
        rows = {RowKey(f.name): self._field(f, (*path, f.name), names) for f in pattern.fields}
        if pattern.rest is None:
            return Rows("record", rows, CLOSED)
        tail = self._unknown()
        _named(pattern.rest.name, Rows("record", {}, tail), names)
        return Rows("record", rows, tail)

    def _field(self, field: nodes.FieldPattern, path: _Path, names: Names) -> Type:
        # As in Nickel, a pattern's contracts and default value have no say in its type.
        matched = self._type(field.pattern, path, names)
        if field.annotation is None or field.annotation.type is None:
            return matched
        written = self._context.convert(field.annotation.type)
        if isinstance(field.pattern, nodes.AnyPattern):
            return _named(field.pattern.name, written, names)
        self._context.unify(field.pattern, written, matched)
        return written

    def _array(self, pattern: nodes.ArrayPattern, path: _Path, names: Names) -> Type:
        array = CollectionType("array", self._unknown())
        for index, item in enumerate(pattern.items):
            self._agree(item, array.item, self._type(item, (*path, index), names))
        return _named(pattern.rest.name if pattern.rest else None, array, names)

    def _alternatives(self, pattern: nodes.OrPattern, path: _Path, names: Names) -> Type:
        first, *others = pattern.alternatives
        matched = self._type(first, path, names)
        for other in others:
            its_names: Names = {}
            self._agree(other, matched, self._type(other, path, its_names))
            for name, type_ in its_names.items():
                self._agree(other, names.setdefault(name, type_), type_)
        return matched

    def _agree(self, place: nodes.Node, expected: Type, found: Type) -> None:
        if self._typed:
            self._context.unify(place, expected, found)


def whole_names(pattern: nodes.Pattern) -> list[str]:
    """The names that a pattern gives to the whole value."""
    names = []
    while isinstance(pattern, nodes.AliasPattern):
        names.append(pattern.name)
        pattern = pattern.pattern
    if isinstance(pattern, nodes.AnyPattern) and pattern.name:
        names.append(pattern.name)
    return names


def _named(name: str | None, type_: Type, names: Names) -> Type:
    if name is not None:
        names[name] = type_
    return type_
