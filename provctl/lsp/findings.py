"""Diagnostics and their fixes, in the protocol's terms."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from lsprotocol import types as lsp

from provctl.core import shipped
from provctl.lsp.positions import MARK, Positions
from provctl.reports.redaction import Secrecy

if TYPE_CHECKING:
    from collections.abc import Mapping

    from provctl.core.diagnostics import Diagnostic
    from provctl.core.source import Source, Span
    from provctl.lsp.open_files import OpenFile

_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}


class ProtocolTerms:
    """Serves one answer. `uris` has those of the open files, which the client may spell its way."""

    def __init__(
        self, drafts: Mapping[str, OpenFile], uris: Mapping[str, str], encoding: str
    ) -> None:
        self._drafts = drafts
        self._uris = uris
        self._encoding = encoding
        self._secrecy = Secrecy()
        self._sources: dict[Source, tuple[str, Callable[[int, int], lsp.Range]]] = {}

    def uri(self, file: str) -> str:
        return self._uris.get(file) or Path(file).as_uri()

    def location(self, span: Span) -> lsp.Location:
        source, start, end = span
        if source not in self._sources:
            own = shipped.path(source.name.removeprefix(shipped.IMPORT_PREFIX))
            file = os.path.realpath(own if source.shipped else source.name)
            has_mark = file in self._drafts and self._drafts[file].text.startswith(MARK)
            positions = Positions(source.text, self._encoding, has_mark=has_mark)
            self._sources[source] = self.uri(file), positions.range
        uri, range_of = self._sources[source]
        return lsp.Location(uri, range_of(start, end))

    def diagnostic(self, fault: Diagnostic) -> lsp.Diagnostic:
        fault = self._secrecy.scrubbed(fault)
        assert fault.span is not None
        related = [
            lsp.DiagnosticRelatedInformation(self.location(span), message)
            for message, span in fault.related
        ]
        return lsp.Diagnostic(
            range=self.location(fault.span).range,
            message="\n".join(filter(None, [fault.message, fault.help])),
            severity=_SEVERITIES[fault.severity],
            code=fault.code,
            source="provctl",
            related_information=related or None,
        )

    def quick_fixes(self, faults: list[Diagnostic], asked: lsp.Range) -> list[lsp.CodeAction]:
        """Those of the faults on these lines, with the faults at the cursor first."""
        placed = [(self.location(one.span).range, one) for one in faults if one.span]
        placed.sort(
            key=lambda each: not (each[0].start <= asked.end and asked.start <= each[0].end)
        )
        actions = []
        for place, fault in placed:
            is_near = place.start.line <= asked.end.line and asked.start.line <= place.end.line
            for title, safe, edits in fault.fixes if is_near else ():
                changes: dict[str, list[lsp.TextEdit]] = {}
                for span, text in edits:
                    at = self.location(span)
                    changes.setdefault(at.uri, []).append(lsp.TextEdit(at.range, text))
                actions.append(
                    lsp.CodeAction(
                        title=title,
                        kind=lsp.CodeActionKind.QuickFix,
                        diagnostics=[self.diagnostic(fault)],
                        is_preferred=safe,
                        edit=lsp.WorkspaceEdit(changes={**changes}),
                    )
                )
        return actions
