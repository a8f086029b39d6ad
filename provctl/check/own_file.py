"""Reads a YAML file such as `.provctl.yaml`, and holds it to the contract that provctl ships."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from provctl import formats
from provctl.check.checker import Checker
from provctl.check.inputs import as_input, focus, heading, placed
from provctl.core.data import value_at
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.formats.document import Document, OutlineNode
from provctl.lang.session import load_shipped

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.core.source import Span
    from provctl.files.disk import File, Files


class OwnValue(NamedTuple):
    """A value in such a file."""

    file: File
    input: Input
    path: FieldPath = ()

    @property
    def value(self) -> Any:
        return value_at(self.input.data, self.path)

    @property
    def span(self) -> Span:
        return focus(self.input.locate(self.path))

    @property
    def key(self) -> Span:
        return heading(self.input.locate(self.path))

    def at(self, *steps: str | int) -> OwnValue:
        return self._replace(path=(*self.path, *steps))

    def strings(self, key: str) -> list[OwnValue]:
        """The items of an array. The contract has reported those that are no text."""
        items = self.at(key).value
        entries = [self.at(key, index) for index in range(len(items) if type(items) is list else 0)]
        return [entry for entry in entries if isinstance(entry.value, str)]

    def find(self, files: Files) -> File:
        """The file that this names. Raises ProvctlError, at this line."""
        try:
            return files.find(self.value, self.file, None, search=False)
        except ProvctlError as error:
            raise ProvctlError(*self.placed(error.diagnostics)) from None

    def placed(self, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        return placed(diagnostics, self.input, self.path)

    def fault(self, code: str, message: str, hint: str | None) -> Diagnostic:
        return Diagnostic(code, message, self.span, self.path, hint)


def is_ignored(key: str) -> bool:
    """Whether a top-level key is only a home for YAML anchors, or a note for editors."""
    return key.startswith("x-") or key == "$schema"


def read_own_file(file: File, files: Files, contract: str) -> tuple[OwnValue, list[Diagnostic]]:
    """Its content and its faults. Raises ProvctlError if it cannot be read at all."""
    source = files.read(file)
    empty = Document(source, {}, [], lambda: OutlineNode(0, 0))
    first, *others = formats.read(source, "yaml") or [empty]
    if others:
        message, span = "this file holds one document, and this is a second", others[0].locate(())
        hint = "remove the `---`"
        raise ProvctlError(Diagnostic("input.several-documents", message, span.value, help=hint))
    first = empty if first.data is None else first
    if isinstance(first.data, dict):
        first.data = {key: value for key, value in first.data.items() if not is_ignored(key)}
    checked = Checker(load_shipped(contract), "the file").check(as_input(first))
    return OwnValue(file, as_input(first)), [*first.faults, *checked.diagnostics]
