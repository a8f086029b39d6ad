"""Makes two types equal, or one a subtype of the other, by filling in their variables.

Nickel's subtyping is small: a record is a dictionary of its fields' type, and a polymorphic type
is any of its instances. It reaches through arrays, dictionaries and records, but not through
functions or enums, and `Dyn` is no supertype.
"""

from collections.abc import Callable
from typing import Literal

from provctl.lang.typecheck.identity import Identities
from provctl.lang.typecheck.types import (
    CLOSED,
    NO_ARGUMENT,
    CollectionType,
    Rigid,
    RowKey,
    RowKind,
    Rows,
    StaticArrow,
    StaticContract,
    StaticForall,
    StaticVariable,
    Type,
    lower,
    resolve,
)

Reason = Literal["different", "missing", "extra", "tail", "repeated", "escape"]
# A row that two types share: its label, and the expected and the found type.
_Pair = tuple[RowKey, Type, Type]


class ClashError(Exception):
    """The innermost pair of types that cannot agree, and the row at fault if there is one."""

    def __init__(
        self, reason: Reason, expected: Type, found: Type, label: RowKey | None = None
    ) -> None:
        super().__init__(reason)
        self.reason = reason
        self.expected = expected
        self.found = found
        self.label = label
        self.inside: tuple[RowKind, RowKey] | None = None  # the innermost row around the pair


class Unifier:
    """Solves one module's constraints, each as it comes."""

    def __init__(self, identities: Identities) -> None:
        self.level = 1
        self._identities = identities
        # Pairs that hold or are being made to, so that cycles end and nothing is compared twice.
        self._equal: set[tuple[Type, Type]] = set()
        self._included: set[tuple[Type, Type]] = set()

    def fresh(self) -> StaticVariable:
        return StaticVariable(self.level)

    def forget(self) -> None:
        """After a clash, the pairs that were under way do not hold."""
        self._equal.clear()
        self._included.clear()

    def instantiate(self, type_: Type) -> Type:
        """A type with new variables for its leading `forall`s."""
        type_ = resolve(type_)
        while isinstance(type_, StaticForall):
            type_ = resolve(type_.apply(StaticVariable(self.level + 1, type_.lacks)))
        return type_

    def enter(self, type_: Type) -> Type:
        """Go one level down, into a type's leading `forall`s. The caller restores `level`."""
        self.level += 1
        while isinstance(type_, StaticForall):
            type_ = type_.apply(Rigid(type_.name, self.level))
        return type_

    def unify(self, expected: Type, found: Type) -> None:
        expected, found = resolve(expected), resolve(found)
        if expected is found:
            return
        if isinstance(expected, StaticVariable):
            _link(expected, found)
        elif isinstance(found, StaticVariable):
            _link(found, expected)
        elif (expected, found) not in self._equal:
            self._equal.add((expected, found))
            self._unify_parts(expected, found)

    def subsume(self, expected: Type, found: Type) -> None:
        """Make `found` a subtype of `expected`."""
        expected, found = resolve(expected), resolve(found)
        if expected is found or (expected, found) in self._included:
            return
        if not isinstance(expected, StaticVariable):
            self._included.add((expected, found))
        found = self.instantiate(found)
        match expected, found:
            case CollectionType(), CollectionType() if expected.kind == found.kind:
                self.subsume(expected.item, found.item)
            case CollectionType(kind="dictionary"), Rows(kind="record"):
                self._subsume_fields(expected, found)
            case Rows(kind="record"), Rows(kind="record"):
                _refuse_escaping_tail(expected, found)
                _relate(self.subsume, _align(expected, found), "record")
            case _:
                self.unify(expected, found)

    def row(self, type_: Type, kind: RowKind, label: RowKey) -> Type | None:
        """The type of one row, which is added if the type is open. None if it cannot be there.

        Unifying with `{ label : _; _ }` would do the same, but would copy all the other rows.
        """
        type_ = resolve(type_)
        row = NO_ARGUMENT if label.bare else self.fresh()
        if isinstance(type_, StaticVariable):
            _link(type_, Rows(kind, {label: row}, self.fresh()))
            return row
        if not isinstance(type_, Rows) or type_.kind != kind:
            return None
        tail = type_.flatten()
        if label in type_.rows:
            return type_.rows[label]
        if not isinstance(tail, StaticVariable) or _is_ruled_out(tail, label):
            return None
        _extend(tail, Rows(kind, {label: row}, self.fresh()))
        return row

    def _unify_parts(self, expected: Type, found: Type) -> None:
        match expected, found:
            case CollectionType(), CollectionType() if expected.kind == found.kind:
                self.unify(expected.item, found.item)
            case StaticArrow(), StaticArrow():
                self.unify(expected.domain, found.domain)
                self.unify(expected.codomain, found.codomain)
            case Rows(), Rows() if expected.kind == found.kind:
                _refuse_escaping_tail(expected, found)
                _relate(self.unify, _align(expected, found), found.kind)
            case StaticForall(), StaticForall() if expected.kind == found.kind:
                parameter = Rigid(expected.name, self.level)
                self.unify(expected.apply(parameter), found.apply(parameter))
            case StaticContract(), StaticContract() if self._identities.same(expected, found):
                pass
            case _:
                raise ClashError("different", expected, found)

    def _subsume_fields(self, dictionary: CollectionType, record: Rows) -> None:
        tail = record.flatten()
        # Nickel does not look into a tail that was inferred, so `std.record.fields rest` passes
        # whatever a pattern's `..rest` holds.
        if isinstance(tail, Rigid) and record.open_after is None:
            raise ClashError("different", dictionary, record)
        if isinstance(tail, StaticVariable):
            tail.link = CLOSED
        fields = list(record.rows.items())[: record.open_after]
        _relate(self.subsume, [(label, dictionary.item, row) for label, row in fields], "record")


def _relate(relation: Callable[[Type, Type], None], pairs: list[_Pair], kind: RowKind) -> None:
    for label, expected, found in pairs:
        try:
            relation(expected, found)
        except ClashError as clash:
            clash.inside = clash.inside or (kind, label)
            raise


def _link(variable: StaticVariable, type_: Type) -> None:
    _refuse_escape(variable, type_)
    lower(type_, variable.level)
    variable.link = type_


def _refuse_escape(variable: Type, type_: Type) -> None:
    # Like Nickel, this looks no deeper than the top of `type_`: real programs may depend on that.
    if (
        isinstance(variable, StaticVariable)
        and isinstance(type_, Rigid)
        and type_.depth > variable.level
    ):
        raise ClashError("escape", variable, type_)


def _refuse_escaping_tail(left: Rows, right: Rows) -> None:
    left_tail, right_tail = left.flatten(), right.flatten()
    if left.rows.keys() == right.rows.keys():
        _refuse_escape(left_tail, right_tail)
        _refuse_escape(right_tail, left_tail)


def _align(expected: Rows, found: Rows) -> list[_Pair]:
    """Give each side's tail the rows that only the other has. Returns the rows that both have."""
    expected_tail, found_tail = expected.flatten(), found.flatten()
    shared = [
        (label, t, found.rows[label]) for label, t in expected.rows.items() if label in found.rows
    ]
    missing = {label: t for label, t in expected.rows.items() if label not in found.rows}
    extra = {label: t for label, t in found.rows.items() if label not in expected.rows}
    _need_room("extra", extra, expected_tail, expected, found)
    _need_room("missing", missing, found_tail, expected, found)
    if expected_tail is found_tail:
        return shared
    if isinstance(expected_tail, StaticVariable) and isinstance(found_tail, StaticVariable):
        rest = StaticVariable(min(expected_tail.level, found_tail.level))
        _extend(expected_tail, Rows(found.kind, extra, rest))
        _extend(found_tail, Rows(found.kind, missing, rest))
    elif isinstance(expected_tail, StaticVariable):
        _extend(expected_tail, Rows(found.kind, extra, found_tail))
    elif isinstance(found_tail, StaticVariable):
        _extend(found_tail, Rows(found.kind, missing, expected_tail))
    else:
        raise ClashError("tail", expected, found)
    return shared


def _need_room(
    reason: Reason, rows: dict[RowKey, Type], tail: Type, expected: Rows, found: Rows
) -> None:
    """Fail unless `tail` can take `rows`."""
    for label in rows:
        if not isinstance(tail, StaticVariable) or expected.tail is found.tail:
            raise ClashError(reason, expected, found, label)
        if _is_ruled_out(tail, label):
            raise ClashError("repeated", expected, found, label)


def _is_ruled_out(tail: StaticVariable, label: RowKey) -> bool:
    return not label.bare and label.name in tail.lacks


def _extend(tail: StaticVariable, rows: Rows) -> None:
    if isinstance(rows.tail, StaticVariable):
        rows.tail.lacks |= tail.lacks
    _link(tail, rows)
