"""Speaks the protocol, and hands all work to one thread, which keeps the contracts loaded."""

import asyncio
import gc
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from provctl.core import limits
from provctl.core.diagnostics import ProvctlError
from provctl.core.version import __version__
from provctl.lang.watchdog import cut_short, guarded
from provctl.lsp.findings import ProtocolTerms
from provctl.lsp.open_files import OpenFile, Project, warm_up
from provctl.lsp.positions import Positions
from provctl.lsp.questions import Question

_T = TypeVar("_T")
# Cutting a check short means loading the contracts again, so a brief one is left to end.
_PATIENCE_SECONDS = 1.0
_WATCHED = "**/*.{yaml,yml,toml,json,ncl,env}"


def serve() -> int:
    """Serve on standard input and output until the client leaves. Gives the exit code."""
    # The command line hardly collects at all, which suits only a short run.
    gc.set_threshold(50_000, 5, 10)
    server = _Server()
    try:
        server.protocol.start_io()
    finally:
        server.stop()
    return 0 if server.is_shut_down else 1


class _Protocol(LanguageServerProtocol):
    """pygls's own handling of a change misreads some lines, and keeps 1.5 kB for good."""

    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> None:
        self.fm.features[lsp.TEXT_DOCUMENT_DID_CHANGE](params)


class _Server:
    """Its own state belongs to the event loop, and the project to the worker."""

    def __init__(self) -> None:
        self.protocol = LanguageServer("provctl", __version__, protocol_cls=_Protocol)
        self.is_shut_down = False
        self._project = Project()
        self._worker = ThreadPoolExecutor(1)
        self._thread = self._worker.submit(threading.get_ident).result()
        self._loading = self._worker.submit(warm_up)
        self._worker.submit(gc.freeze)  # the contracts stay, and need not be searched for garbage
        self._drafts: dict[str, OpenFile] = {}  # these three go by real path
        self._uris: dict[str, str] = {}
        self._versions: dict[str, int] = {}
        self._changed: set[str] = set()
        self._checking: asyncio.Task[None] | None = None
        self._register()

    def _register(self) -> None:
        triggers = lsp.CompletionOptions(trigger_characters=[":", " ", "{", "."])
        quick_fixes = lsp.CodeActionOptions(code_action_kinds=[lsp.CodeActionKind.QuickFix])
        features: list[tuple[str, Callable[[Any], object], object]] = [
            (lsp.INITIALIZED, self._watch_files, None),
            (lsp.SHUTDOWN, self._shut_down, None),
            (lsp.TEXT_DOCUMENT_DID_OPEN, self._opened, None),
            (lsp.TEXT_DOCUMENT_DID_CHANGE, self._edited, None),
            (lsp.TEXT_DOCUMENT_DID_SAVE, self._saved, None),
            (lsp.TEXT_DOCUMENT_DID_CLOSE, self._closed, None),
            (lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._changed_on_disk, None),
            (lsp.TEXT_DOCUMENT_CODE_ACTION, self._quick_fixes, quick_fixes),
            (lsp.TEXT_DOCUMENT_COMPLETION, self._completions, triggers),
            (lsp.TEXT_DOCUMENT_HOVER, self._hover, None),
            (lsp.TEXT_DOCUMENT_DEFINITION, self._definition, None),
        ]
        for method, handler, options in features:
            # pygls marks a handler with attributes, which a bound method cannot take.
            self.protocol.feature(method, options)(partial(handler))

    def stop(self) -> None:
        self._changed.add("")  # whatever is being checked is outdated
        cut_short(self._thread, 0)
        self._worker.shutdown(cancel_futures=True)

    def _shut_down(self, _: None) -> None:
        self.is_shut_down = True

    def _watch_files(self, _: lsp.InitializedParams) -> None:
        workspace = self.protocol.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:
            options = lsp.DidChangeWatchedFilesRegistrationOptions(
                [lsp.FileSystemWatcher(_WATCHED)]
            )
            wish = lsp.Registration("files", lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            self.protocol.client_register_capability(lsp.RegistrationParams([wish]))

    def _opened(self, params: lsp.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if path := _path_of(document.uri):
            file = os.path.realpath(path)
            self._drafts[file] = OpenFile(path, document.text)
            self._uris[file], self._versions[file] = document.uri, document.version
            self._recheck(file)

    def _edited(self, params: lsp.DidChangeTextDocumentParams) -> None:
        file = _file_of(params.text_document.uri)
        if file not in self._drafts:
            return
        path, text = self._drafts[file]
        for change in params.content_changes:
            start, end = 0, len(text)
            if isinstance(change, lsp.TextDocumentContentChangePartial):
                positions = Positions(text, self._encoding)
                start, end = map(positions.offset, (change.range.start, change.range.end))
            text = text[:start] + change.text + text[end:]
        self._drafts[file], self._versions[file] = (
            OpenFile(path, text),
            params.text_document.version,
        )
        self._recheck(file)

    def _saved(self, params: lsp.DidSaveTextDocumentParams) -> None:
        """Not every client watches files, so this is when all that is open sees the disk again."""
        self._worker.submit(self._project.forget_searches)
        self._recheck(*self._drafts)

    def _closed(self, params: lsp.DidCloseTextDocumentParams) -> None:
        file = _file_of(params.text_document.uri)
        if self._drafts.pop(file, None):
            del self._versions[file]
            self._recheck(file)

    def _changed_on_disk(self, params: lsp.DidChangeWatchedFilesParams) -> None:
        self._worker.submit(self._project.forget_searches)
        self._recheck(*(_file_of(change.uri) for change in params.changes))

    def _recheck(self, *files: str) -> None:
        self._changed.update(files)
        if self._checking is None or self._checking.done():
            self._checking = asyncio.ensure_future(self._check())
        elif self._loading.done():
            cut_short(self._thread, _PATIENCE_SECONDS)

    async def _check(self) -> None:
        """Edits that arrive meanwhile are taken together, and only the last verdict is shown."""
        due: set[str] = set()
        while self._changed:
            changed, self._changed = self._changed, set()
            due |= changed & self._uris.keys()
            update = partial(self._project.update, {**self._drafts}, changed, self._is_outdated)
            await self._on_worker(update)
            if self._changed:
                continue
            reports = await self._on_worker(partial(self._reports, {*due}, self._translator()))
            due |= reports.keys()
            if not self._changed:
                self._publish(reports)

    def _is_outdated(self) -> bool:
        return bool(self._changed)

    def _reports(self, due: set[str], translator: ProtocolTerms) -> dict[str, list[lsp.Diagnostic]]:
        """By file, with those that were edited first."""
        files = [*sorted(due), *sorted(self._project.take_touched() - due)]
        return {
            file: [*map(translator.diagnostic, self._project.diagnostics(file))] for file in files
        }

    def _publish(self, reports: dict[str, list[lsp.Diagnostic]]) -> None:
        translator = self._translator()
        for file, diagnostics in reports.items():
            uri, version = translator.uri(file), self._versions.get(file)
            params = lsp.PublishDiagnosticsParams(uri, diagnostics, version)
            self.protocol.text_document_publish_diagnostics(params)
        self._uris = {file: uri for file, uri in self._uris.items() if file in self._drafts}

    async def _quick_fixes(self, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
        await self._settle()
        file, translator = _file_of(params.text_document.uri), self._translator()
        return await self._on_worker(
            lambda: translator.quick_fixes(self._project.diagnostics(file), params.range)
        )

    async def _completions(self, params: lsp.CompletionParams) -> lsp.CompletionList:
        items = await self._ask(params.text_document.uri, params.position, Question.completions)
        return lsp.CompletionList(is_incomplete=False, items=items or [])

    async def _hover(self, params: lsp.HoverParams) -> lsp.Hover | None:
        found = await self._ask(params.text_document.uri, params.position, Question.hover)
        documents = self.protocol.client_capabilities.text_document
        kinds = documents and documents.hover and documents.hover.content_format
        is_plain = kinds and lsp.MarkupKind.Markdown not in kinds
        kind = lsp.MarkupKind.PlainText if is_plain else lsp.MarkupKind.Markdown
        return lsp.Hover(lsp.MarkupContent(kind, found[0]), found[1]) if found else None

    async def _definition(self, params: lsp.DefinitionParams) -> lsp.Location | None:
        span = await self._ask(params.text_document.uri, params.position, Question.definition)
        return self._translator().location(span) if span else None

    async def _ask(
        self, uri: str, position: lsp.Position, question: Callable[[Question], _T]
    ) -> _T | None:
        """None for a file that is not provctl's, or that cannot be read just now."""
        file, encoding = _file_of(uri), self._encoding

        def answer() -> _T | None:
            if root := self._project.root_of(file):
                with suppress(ProvctlError), guarded(limits.EDITOR_SECONDS):
                    return question(Question(self._project, root, file, position, encoding))
            return None

        await self._settle()
        return await self._on_worker(answer)

    async def _settle(self) -> None:
        """Wait until the project has seen every edit. A cancelled request leaves the check be."""
        if self._checking:
            await asyncio.wait([self._checking])

    async def _on_worker(self, work: Callable[[], _T]) -> _T:
        return await asyncio.wrap_future(self._worker.submit(work))

    @property
    def _encoding(self) -> str:
        return lsp.PositionEncodingKind(self.protocol.workspace.position_encoding).value

    def _translator(self) -> ProtocolTerms:
        return ProtocolTerms({**self._drafts}, {**self._uris}, self._encoding)


def _path_of(uri: str) -> str | None:
    """None for a document that is no file, such as one that has never been saved."""
    path = to_fs_path(uri)
    return path if path and "\0" not in path else None


def _file_of(uri: str) -> str:
    path = _path_of(uri)
    return os.path.realpath(path) if path else ""
