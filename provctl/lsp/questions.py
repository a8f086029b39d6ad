"""Answers the requests about one place in an open file."""

from __future__ import annotations

import os
from functools import partial
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from provctl import formats
from provctl.api.drafts import resolved
from provctl.check.checker import Checker
from provctl.core.source import Source
from provctl.lang.session import load_shipped
from provctl.lsp import hover
from provctl.lsp.completion import as_typed, proposals
from provctl.lsp.cursor import cursor_at
from provctl.lsp.fields import contract_shapes, in_config, workspace_shapes
from provctl.lsp.positions import MARK, Positions
from provctl.workspace.platform import shared_platform
from provctl.workspace.read import organisation

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.source import Span
    from provctl.formats import Document
    from provctl.lsp.fields import ShapesAt
    from provctl.lsp.open_files import Project, Root
    from provctl.workspace.judge.resolution import Resolution

_KINDS = {
    "key": lsp.CompletionItemKind.Property,
    "value": lsp.CompletionItemKind.EnumMember,
    "part": lsp.CompletionItemKind.Value,
}


class Question:
    """A position in an open file of data. Its methods raise ProvctlError if that is unreadable."""

    def __init__(
        self, project: Project, root: Root, file: str, position: lsp.Position, encoding: str
    ) -> None:
        self._project = project
        self._root = root
        self._file = file
        draft = project.drafts[file]
        self._format = formats.format_of(draft.path)
        self._text = draft.text.removeprefix(MARK).replace("\r\n", "\n")
        self._positions = Positions(self._text, encoding, has_mark=draft.text.startswith(MARK))
        self._offset = self._positions.offset(position)

    def completions(self) -> list[lsp.CompletionItem]:
        cursor = cursor_at(self._text, self._offset) if self._format == "yaml" else None
        if cursor is None:
            return []
        context = self._context(cursor.path, cursor.text)
        before, after = self._text[: cursor.start][-1:], self._text[cursor.end :].partition("\n")[0]
        word = self._positions.range(cursor.start, cursor.end)
        return [
            lsp.CompletionItem(
                label=one.label,
                kind=_KINDS[one.kind],
                detail=one.detail,
                documentation=one.doc,
                text_edit=lsp.TextEdit(word, as_typed(one, before, after)),
            )
            for one in proposals(cursor, *context)
        ]

    def hover(self) -> tuple[str, lsp.Range] | None:
        for document, path, span in self._fields():
            if text := hover.description(document, path, *self._context(path)):
                return text, self._positions.range(span.start, span.end)
        return None

    def definition(self) -> Span | None:
        files = self._project.options(set()).validating_session().files
        for document, path, _ in self._fields():
            _, result = self._context(path)
            return hover.definition(document, path, result, files) if result else None
        return None

    def _fields(self) -> list[tuple[Document, FieldPath, Span]]:
        documents = (
            formats.read(Source(self._file, self._text), self._format) if self._format else []
        )
        return [(one, *found) for one in documents if (found := one.field_at(self._offset))]

    def _context(self, path: FieldPath, text: str = "") -> tuple[ShapesAt, Resolution | None]:
        """The file's contracts and, if it is a layer, its workspace, perhaps with another text."""
        if self._root.kind == "manifests":
            return partial(contract_shapes, shared_platform().kubernetes.shape), None
        if os.path.basename(self._file) in organisation.NAMES:
            contract = Checker(load_shipped(organisation.CONTRACT))
            return partial(contract_shapes, contract.shape), None
        section = str(path[1]) if path != in_config(path) else ""
        options = self._project.options(set(), {self._file: text or self._text})
        result = resolved(self._root.path, options, section)
        if any(layer.file and layer.file.real == self._file for layer in result.stack.layers):
            return partial(workspace_shapes, result.stack.data), result
        return lambda *_: [], None  # data that the workspace imports or mounts
