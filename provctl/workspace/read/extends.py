"""Reads a workspace file and those that it extends."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from provctl import formats
from provctl.check.inputs import as_input, placed
from provctl.check.nickel_input import NickelInput
from provctl.core.data import FAULTY
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Span
from provctl.formats.document import Document, OutlineNode
from provctl.lang.runtime.display import kind_of
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import UNSET

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.source import Source
    from provctl.files.disk import File
    from provctl.lang.session import Session
    from provctl.workspace.platform import Platform

MODE_KEYS = ("mode", "mode_name")
TEAM_MODE = "team_mode"


class WorkspaceFile(NamedTuple):
    """`head` holds at least the keys that are needed before layering: the mode and `extends`."""

    file: File
    source: Source
    content: Input | Record
    head: Input


class Chain(NamedTuple):
    """A workspace's files, lowest first. If not `is_complete`, some could not be had."""

    top: File | None
    files: tuple[WorkspaceFile, ...]
    diagnostics: tuple[Diagnostic, ...]
    is_complete: bool
    presets: tuple[File, ...] = ()  # those of the files that a team's mode brings

    def above(self, preset: Chain) -> Chain:
        own = {one.file.real for one in preset.files}
        return Chain(
            self.top,
            (*preset.files, *(one for one in self.files if one.file.real not in own)),
            (*preset.diagnostics, *self.diagnostics),
            preset.is_complete and self.is_complete,
            (*(one.file for one in preset.files), *self.presets),
        )


class _Walk:
    """What has been found on the way from one workspace through its bases."""

    def __init__(self) -> None:
        self.files: list[WorkspaceFile] = []
        self.diagnostics: list[Diagnostic] = []
        self.is_complete = True

    def fail(self, diagnostics: list[Diagnostic]) -> None:
        self.diagnostics += diagnostics
        self.is_complete = False


class Loader:
    """Keeps the files that are extended, since many workspaces share a few."""

    def __init__(self, platform: Platform, session: Session) -> None:
        self.platform = platform
        self.session = session
        self.files = session.files
        self._bases: dict[str, WorkspaceFile] = {}

    def chain(self, file: File | None, part: Input | None = None) -> Chain:
        """The workspace may be only a `part` of its file, as in a policy's test."""
        walk = _Walk()
        if file and part:
            self._add_with_bases(WorkspaceFile(file, self.files.read(file), part, part), [], walk)
        elif file:
            self._add(file, [], walk)
        return Chain(file, (*walk.files,), (*walk.diagnostics,), walk.is_complete)

    def is_base(self, file: File) -> bool:
        return file.real in self._bases

    def _add(self, file: File, referrers: list[File], walk: _Walk) -> None:
        if any(known.file.real == file.real for known in walk.files):
            return
        try:
            loaded = self._bases.get(file.real) or self._read(file, keep=bool(referrers))
        except ProvctlError as error:
            walk.fail(error.diagnostics)
        else:
            self._add_with_bases(loaded, referrers, walk)

    def _add_with_bases(self, loaded: WorkspaceFile, referrers: list[File], walk: _Walk) -> None:
        file = loaded.file
        for index, reference in self._extends(loaded.head, walk):
            try:
                base = self.files.find(reference, file, None, search=False)
                _refuse_cycle([*referrers, file], base)
            except ProvctlError as error:
                walk.fail(placed(error.diagnostics, loaded.head, ("extends", index)))
            else:
                self._add(base, [*referrers, file], walk)
        walk.files.append(loaded)

    def _extends(self, head: Input, walk: _Walk) -> list[tuple[int, str]]:
        references = head.data.get("extends") if isinstance(head.data, dict) else None
        if references is None:
            return []
        shape = self.platform.directives.child("extends")
        checked = self.platform.checker.check(head, ("extends",), shape)
        if checked.diagnostics or checked.tree is FAULTY:
            walk.fail(checked.diagnostics)
        items = checked.tree if isinstance(checked.tree, list) else []
        walk.is_complete = walk.is_complete and FAULTY not in items
        return [(index, item) for index, item in enumerate(items) if isinstance(item, str)]

    def _read(self, file: File, *, keep: bool) -> WorkspaceFile:
        format = formats.format_of(file.name) or formats.format_of(file.real)
        source = self.files.read(file) if keep or not format else self.files.read_once(file)
        if format:
            document = _only_document(source, format)
            loaded = WorkspaceFile(file, source, as_input(document), as_input(document))
        elif file.name.lower().endswith(".ncl"):
            loaded = self._read_nickel(file, source)
        else:
            message = "this is not a kind of file that a workspace is written in"
            hint = "end its name in .yaml, .yml, .toml, .json or .ncl"
            raise ProvctlError(Diagnostic("input.format", message, Span(source, 0, 0), help=hint))
        if keep:
            self._bases[file.real] = loaded
        return loaded

    def _read_nickel(self, file: File, source: Source) -> WorkspaceFile:
        try:
            record = self.session.load_file(file)
        except EvalError as error:
            raise ProvctlError(error.at(Span(source, 0, 0)).diagnostic()) from None
        if not isinstance(record, Record):
            raise _not_a_record(kind_of(record), Span(source, 0, 0))
        head, data = NickelInput(source), {}
        for name in (*MODE_KEYS, TEAM_MODE, "extends"):
            if name in record.fields and record.fields[name].value is not UNSET:
                head.note_field(record.fields[name].metadata, (name,))
                data[name] = head.read(record.lazy(name), (name,))
        if head.errors:
            raise ProvctlError(*map(head.fault, head.errors))
        head.data = data
        return WorkspaceFile(file, source, record, head)


def _only_document(source: Source, format: formats.Format) -> Document:
    documents = formats.read(source, format)
    if len(documents) > 1:
        message = "a workspace file holds one document, and this is a second"
        hint = "remove the `---`, or move this document to a file that the first `extends`"
        span = documents[1].locate(()).value
        raise ProvctlError(Diagnostic("input.several-documents", message, span, help=hint))
    if not documents or documents[0].data is None:
        return Document(source, {}, [], lambda: OutlineNode(0, 0))
    if documents[0].data is FAULTY:
        raise ProvctlError(*documents[0].faults)
    if not isinstance(documents[0].data, dict):
        raise _not_a_record(kind_of(documents[0].data), documents[0].locate(()).value)
    return documents[0]


def _not_a_record(kind: str, span: Span) -> ProvctlError:
    message = f"a workspace is a record of settings, but this is {kind}"
    return ProvctlError(Diagnostic("contract.type", message, span, help="such as `mode: solo`"))


def _refuse_cycle(referrers: list[File], base: File) -> None:
    reals = [referrer.real for referrer in referrers]
    if base.real in reals:
        cycle = [*referrers[reals.index(base.real) :], base]
        message = f"these files extend each other: {' -> '.join(file.name for file in cycle)}"
        raise ProvctlError(Diagnostic("import.cycle", message))
