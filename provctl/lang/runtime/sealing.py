"""`forall` as a contract.

A value that enters a function at a type variable is sealed, and only the same variable unseals it
on the way out. So the function can pass the value on, but cannot look at it or make one up:

    ((fun x => x + 1) | forall a. a -> a) 1   # the function is blamed

A row variable does the same with the fields that a record type does not list.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.contracts import check, name_list
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import Contract, Rejection, Sealed, force

if TYPE_CHECKING:
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.values import Lazy


class Forall(Contract):
    """Tells its variable which polarity is the way out."""

    __slots__ = ("body", "variable")

    def __init__(self, variable: object, body: Lazy) -> None:
        self.variable = variable
        self.body = body

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        polarities = ((self.variable, label.positive), *label.polarities)
        return check(force(self.body), value, label.replace(polarities=polarities))


def _is_leaving(variable: object, label: BlameLabel) -> bool:
    return next((p for key, p in label.polarities if key is variable), True) == label.positive


class TypeVariable(Contract):
    __slots__ = ()

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        if not _is_leaving(self, label):
            return Sealed(self, value, label.replace(positive=not label.positive))
        sealed = force(value)
        if isinstance(sealed, Sealed) and sealed.key is self:
            return sealed.hidden
        message = "a value of a `forall` type must come from an argument"
        raise BlameError(label.replace(message=message))


class RowVariable:
    """The tail of a record type. It never stands for one of the `excluded` fields."""

    __slots__ = ("excluded",)

    def __init__(self, excluded: frozenset[str]) -> None:
        self.excluded = excluded

    def check_tail(self, listed: Record, others: Record, label: BlameLabel) -> Lazy | Rejection:
        """Join a record's listed fields with the others, sealing or unsealing those."""
        if not _is_leaving(self, label):
            if clashes := sorted(self.excluded & set(others.names())):
                message = f"{name_list('field', clashes)} may not be in the polymorphic tail"
                return Rejection(listed, others, message)
            tail = Sealed(self, others, label.replace(positive=not label.positive))
            return Record(listed.fields, tail=tail)
        if extra := others.names():
            return Rejection(listed, others, name_list("extra field", extra))
        hidden = force(others.tail.hidden) if others.tail and others.tail.key is self else None
        if not isinstance(hidden, Record):
            message = "the record lacks the polymorphic tail it was given"
            raise BlameError(label.replace(message=message))
        return Record(listed.fields | hidden.fields, tail=hidden.tail)
