"""One real server for all these tests, driven by pytest-lsp's client."""

import asyncio
from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types as lsp

from tests.support import COMMAND

CURSOR = "‸"


class Editor:
    """A client whose calls return once the server has answered."""

    def __init__(self, runner, encoding):
        self.run = runner.run
        self.versions = {}
        self.client = self.run(pytest_lsp.ClientServerConfig([*COMMAND, "lsp"]).start())
        capabilities = pytest_lsp.client_capabilities("visual-studio-code")
        capabilities.general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
        self.run(self.client.initialize_session(lsp.InitializeParams(capabilities)))

    def stop(self):
        self.run(self.client.shutdown_session())
        self.run(self.client.stop())

    def notify(self, method, params):
        async def send():
            self.client.protocol.notify(method, params)

        self.run(send())

    def ask(self, method, params):
        async def send():
            return await asyncio.wait_for(
                self.client.protocol.send_request_async(method, params), 60
            )

        return self.run(send())

    def open(self, name, text=None):
        text = Path(name).read_text() if text is None else text
        self.versions[name] = 1
        document = lsp.TextDocumentItem(uri(name), "yaml", 1, text)
        self.notify(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(document))

    def type(self, name, text, place=None):
        """Put `text` in place of the whole, or of a range."""
        self.versions[name] += 1
        change = lsp.TextDocumentContentChangeWholeDocument(text)
        if place:
            change = lsp.TextDocumentContentChangePartial(range=place, text=text)
        document = lsp.VersionedTextDocumentIdentifier(self.versions[name], uri(name))
        self.notify(
            lsp.TEXT_DOCUMENT_DID_CHANGE, lsp.DidChangeTextDocumentParams(document, [change])
        )

    def close(self, name):
        del self.versions[name]
        self.notify(lsp.TEXT_DOCUMENT_DID_CLOSE, lsp.DidCloseTextDocumentParams(identifier(name)))

    def fixes(self, name):
        everywhere = lsp.Range(lsp.Position(0, 0), lsp.Position(10**6, 0))
        params = lsp.CodeActionParams(identifier(name), everywhere, lsp.CodeActionContext([]))
        return self.ask(lsp.TEXT_DOCUMENT_CODE_ACTION, params)

    def diagnostics(self, name):
        self.fixes(name)  # a request is answered only after what came before it is published
        return list(self.client.diagnostics.get(uri(name), ()))

    def errors(self, name):
        found = [
            one for one in self.diagnostics(name) if one.severity == lsp.DiagnosticSeverity.Error
        ]
        return [(one.range.start.line + 1, one.code) for one in found]

    def at_cursor(self, method, name, text):
        """Open a text that has a cursor in it, and ask about that place."""
        lines = text.partition(CURSOR)[0].split("\n")
        position = lsp.Position(len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2)
        (self.type if name in self.versions else self.open)(name, text.replace(CURSOR, ""))
        return self.ask(method, lsp.METHOD_TO_TYPES[method][2](identifier(name), position))


def uri(name):
    return Path(name).absolute().as_uri()


def identifier(name):
    return lsp.TextDocumentIdentifier(uri(name))


@pytest.fixture(scope="session")
def editors():
    """Gives the editor that counts columns in some encoding."""
    started = {}
    with asyncio.Runner() as runner:
        yield (
            lambda encoding: (
                started.get(encoding) or started.setdefault(encoding, Editor(runner, encoding))
            )
        )
        for editor in started.values():
            editor.stop()


@pytest.fixture
def editor(request, editors, write):
    editor = editors(getattr(request, "param", "utf-16"))
    write(".git/HEAD", "")
    yield editor
    for name in list(editor.versions):
        editor.close(name)
