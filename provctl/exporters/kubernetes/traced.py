"""Lets each part of an object remember the workspace field that it came from."""

from collections.abc import Mapping
from typing import Any

from provctl.core.data import Data, FieldPath, Fields, part_of


class Traced(dict[str, Data]):
    """A record of an object.

    What was generated comes from `origin`, or from an entry of `fields`. A record that the user
    wrote, or wrote into, is at `written`, and so are its keys but for the `generated` ones.
    """

    __slots__ = ("fields", "generated", "origin", "written")

    def __init__(
        self,
        data: Fields,
        origin: FieldPath = (),
        fields: Mapping[str, FieldPath] | None = None,
        *,
        written: FieldPath = (),
        generated: frozenset[str] = frozenset(),
    ) -> None:
        super().__init__(data)
        self.origin = origin
        self.fields = fields or {}
        self.written = written
        self.generated = generated

    def holding(self, data: Fields) -> "Traced":
        """Other data from the same place."""
        return Traced(
            data, self.origin, self.fields, written=self.written, generated=self.generated
        )


def origin_of(value: Any, steps: FieldPath) -> FieldPath:
    """The workspace field behind a path into an object. The path may name a missing field."""
    origin: FieldPath = ()
    written: FieldPath = ()
    for step in steps:
        if isinstance(value, Traced):
            origin = value.fields.get(str(step)) or value.origin or origin
            written = () if step in value.generated else value.written
        written = written and (*written, step)
        value = part_of(value, step)
    if isinstance(value, Traced):
        return value.written or value.origin or origin
    return written or origin
