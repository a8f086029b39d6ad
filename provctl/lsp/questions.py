"""Answers the requests about one place in an open file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from provctl import formats
from provctl.api.drafts import resolved
from provctl.core.source import Source
from provctl.lsp import hover
from provctl.lsp.completion import as_typed, proposals
from provctl.lsp.cursor import cursor_at
from provctl.lsp.positions import MARK, Positions
from provctl.workspace.platform import shared_platform

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.source import Span
    from provctl.formats import Document
    from provctl.lsp.project import Project, Root
    from provctl.workspace.judge.resolution import Resolution

_KINDS = {
    "key": lsp.CompletionItemKind.Property,
    "value": lsp.CompletionItemKind.EnumMember,
    "part": lsp.CompletionItemKind.Value,
}


class Place:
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
        result = self._resolved(cursor.path, cursor.text)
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
            for one in proposals(cursor, result)
        ]

    def hover(self) -> tuple[str, lsp.Range] | None:
        for document, path, span in self._fields():
            if text := hover.description(document, path, self._resolved(path)):
                return text, self._positions.range(span.start, span.end)
        return None

    def definition(self) -> Span | None:
        files = self._project.options(set()).validating_session().files
        for document, path, _ in self._fields():
            result = self._resolved(path)
            return hover.definition(document, path, result, files) if result else None
        return None

    def _fields(self) -> list[tuple[Document, FieldPath, Span]]:
        documents = (
            formats.read(Source(self._file, self._text), self._format) if self._format else []
        )
        return [(one, *found) for one in documents if (found := one.field_at(self._offset))]

    def _resolved(self, path: FieldPath, text: str | None = None) -> Resolution | None:
        """The file's workspace. Inside a mode's section, as it would be in that mode."""
        if self._root.kind != "workspace":
            return None
        section = str(path[1]) if path[:1] == ("modes",) and len(path) > 1 else ""
        options = self._project.options(set(), {self._file: text or self._text})
        return resolved(self._root.path, options, shared_platform().modes.named(section))
