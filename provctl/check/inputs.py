"""What can be checked: data that knows where each of its values is written."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, cast

from provctl.core.data import value_at
from provctl.formats.repairs import aimed

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.core.source import Span
    from provctl.formats import Document, Place
    from provctl.lang.convert import Tree


class Input(Protocol):
    """A document of a data file, a Nickel file's value, or layers of those."""

    @property
    def data(self) -> Tree: ...

    def locate(self, path: FieldPath) -> Place: ...

    def text_at(self, path: FieldPath) -> str | None:
        """The scalar at `path` as it was typed."""


class Part:
    """The value at a path of an input, as an input of its own."""

    def __init__(self, whole: Input, path: FieldPath) -> None:
        self._whole = whole
        self._path = path
        self.data: Tree = value_at(whole.data, path)

    def locate(self, path: FieldPath) -> Place:
        return self._whole.locate(self._path + path)

    def text_at(self, path: FieldPath) -> str | None:
        return self._whole.text_at(self._path + path)


def as_input(document: Document) -> Input:
    """A document is an input as it is: only the invariance of `list` hides that from mypy."""
    return cast(Input, document)


def focus(place: Place) -> Span:
    """What to underline for a value: itself if it is written there on one line, else its key."""
    source, start, end = place.value
    is_brief = place.exact and start < end and source.text.find("\n", start, end) < 0
    return place.value if is_brief else heading(place)


def heading(place: Place) -> Span:
    """A value's key or, for a document or an array's item, its first line."""
    source, start, end = place.value
    line_end = source.text.find("\n", start, end)
    return place.key or place.value._replace(end=end if line_end < 0 else line_end)


def placed(diagnostics: list[Diagnostic], input: Input, path: FieldPath = ()) -> list[Diagnostic]:
    """Give each diagnostic that has no place that of `path`, or else that of its own path."""
    return [one if one.span else _at(one, input, path or one.steps) for one in diagnostics]


def _at(diagnostic: Diagnostic, input: Input, path: FieldPath) -> Diagnostic:
    place = input.locate(path)
    return diagnostic.replace(
        span=focus(place), steps=path, repairs=aimed(diagnostic.repairs, place)
    )
