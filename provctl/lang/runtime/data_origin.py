"""Where a value came from, so that blame can land on the user's line."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, NamedTuple

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.formats import Document


class DataOrigin(NamedTuple):
    """Where a value stands in an imported document or, with None, in the data being checked."""

    document: Document | None
    path: FieldPath

    def child(self, step: str | int) -> DataOrigin:
        return DataOrigin(self.document, (*self.path, step))


# The origin of an error in a contract's own code, for which no part of the input is to blame.
CONTRACT_ITSELF: Final = DataOrigin(None, (-1,))
