"""`--set FIELD=VALUE`. The field's contract says how to read the value, so nothing is guessed."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl import formats
from provctl.check import shapes as s
from provctl.check.inputs import as_input
from provctl.core.data import FAULTY, parse_path
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError
from provctl.core.source import Source, Span
from provctl.formats import Place

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree

_TEXTUAL = (s.Text, s.Secret, s.Pattern, s.EnumShape, s.Choice)


class Setting:
    """One `--set`, as an input whose source is the text of the argument."""

    def __init__(self, text: str, shape_at: Callable[[FieldPath], s.Shape]) -> None:
        self.source = Source("--set", text)
        self.path, self._equals = split_setting(text)
        self.faults: list[Diagnostic] = []
        self._typed = text[self._equals + 1 :]
        self._document: formats.Document | None = None
        data = self._read(shape_at(self.path))
        for step in reversed(self.path):
            data = {str(step): data}
        self.data: Tree = data

    def _read(self, shape: s.Shape) -> Tree:
        if self._typed != "null" and (wants_text(shape) or not self._typed.strip()):
            return self._typed
        try:
            documents = formats.read(Source("--set", self._typed), "yaml")
        except ProvctlError as error:
            documents, self.faults = [], error.diagnostics
        if self._typed.lstrip()[0] not in "[{\"'" and not _is_plain_scalar(documents, self._typed):
            self.faults = []
            return self._typed  # such as `a: b` or `a #b`, which are YAML only by accident
        if documents:
            self._document, self.faults = documents[0], documents[0].faults
        place = self.locate(self.path).value
        self.faults = [fault.replace(span=place, steps=self.path) for fault in self.faults]
        return as_input(self._document).data if self._document else FAULTY

    def locate(self, path: FieldPath) -> Place:
        key = Span(self.source, 0, self._equals)
        value = Span(self.source, self._equals + 1, len(self.source.text))
        return Place(key, value, path[: len(self.path)] == self.path)

    def text_at(self, path: FieldPath) -> str | None:
        if path[: len(self.path)] != self.path:
            return None
        return self._document.text_at(path[len(self.path) :]) if self._document else self._typed


def wants_text(shape: s.Shape) -> bool:
    primitive = shape.find(s.Primitive)
    return any(map(shape.find, _TEXTUAL)) or bool(primitive and primitive.kind == "string")


def _is_plain_scalar(documents: list[formats.Document], typed: str) -> bool:
    return len(documents) == 1 and documents[0].text_at(()) == typed


def split_setting(text: str) -> tuple[FieldPath, int]:
    """The field that a setting names, and the offset of its `=`."""
    field = re.match(r'(?:[^="]|"(?:[^"\\]|\\.)*")+(?==)', text)
    try:
        path = parse_path(field[0] if field else "")
    except ValueError:
        # Whatever stands in for the `=`, the rest is a value, and may be a secret.
        shown = re.sub(r"(?s)[=:\s].*", "…", text)
        raise UsageError(f"--set takes FIELD=VALUE, such as name=acme, not `{shown}`") from None
    if field is None or any(isinstance(step, int) for step in path):
        raise UsageError("--set replaces a whole array, such as args=[a, b], not one item")
    return path, field.end()
