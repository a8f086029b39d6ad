"""Loads Nickel programs and their imports. Each file is parsed, checked and evaluated once."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from provctl import formats
from provctl.core import shipped
from provctl.core.diagnostics import Diagnostic, ProvctlError, has_errors
from provctl.core.source import Source, Span
from provctl.files.disk import File, Files
from provctl.lang.compiler.terms import RULES
from provctl.lang.compiler.unit import Unit
from provctl.lang.convert import from_data, from_input, from_placed
from provctl.lang.intrinsics import INTRINSICS
from provctl.lang.runtime.data_origin import DataOrigin
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.values import UNSET, Unset, force
from provctl.lang.stdlib import new_std
from provctl.lang.syntax.module import parse_module
from provctl.lang.watchdog import per_thread

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Lazy, Value
    from provctl.lang.syntax import nodes as n


class _Program:
    """One Nickel file on its way from text to value."""

    def __init__(self, file: File, source: Source, module: n.Module) -> None:
        self.file = file
        self.source = source
        self.module = module
        self.imports: dict[int, File] = {}
        self.wildcards: dict[int, n.Type] = {}
        self.value: Value | Unset = UNSET


class Session:
    """One thread's loaded files. When `validating`, imported data counts as input."""

    def __init__(self, files: Files | None = None, *, validating: bool = False) -> None:
        self.files = files or Files()
        self._validating = validating
        self._std = new_std()
        self.warnings: list[Diagnostic] = []  # about the data files that were read
        self._programs: dict[str, _Program] = {}
        self._broken: dict[str, list[Diagnostic]] = {}
        self._data: dict[tuple[str, str], Lazy] = {}
        self._running: list[_Program] = []

    def load(self, path: str, *, placed: bool = False) -> Value:
        """The value of a Nickel file or, as in Nickel, of a data file.

        The fields of `placed` data know their lines, as those of a Nickel record do.
        """
        file, format = self.files.given(path), formats.format_of(path)
        if format and placed:
            values = [from_placed(one) for one in self._documents(self.files.read(file), format)]
            return force(values[0]) if len(values) == 1 else values
        return (
            force(self._imported_data(file, format.capitalize()))
            if format
            else self.load_file(file)
        )

    def load_file(self, file: File, span: Span | None = None) -> Value:
        """`span` is the import that asks for it."""
        if file.real in INTRINSICS:
            return INTRINSICS[file.real]
        owner = _shipped_session() if shipped.name_of(file.real) else self
        return owner._run(owner._program(file), span)

    def evaluate(self, source: Source, *, use_cache: bool = False) -> Value:
        """The value of a program that is no file. Its imports are relative to its name."""
        return self._run(self._prepare_text(source, use_cache), None)

    def typecheck(self, source: Source) -> None:
        """Raise ProvctlError for whatever can be found without evaluating."""
        self._prepare_text(source, use_cache=False)

    def modules(self) -> list[tuple[Source, n.Module]]:
        """The Nickel files loaded so far."""
        return [(program.source, program.module) for program in self._programs.values()]

    def _prepare_text(self, source: Source, use_cache: bool) -> _Program:
        file = self.files.given(source.name)
        program = _Program(file, source, parse_module(source, use_cache=use_cache))
        self._prepare(program)
        return program

    def _program(self, file: File) -> _Program:
        if file.real in self._broken:
            raise ProvctlError(*self._broken[file.real])
        if file.real not in self._programs:
            source = self.files.read(file)
            self._programs[file.real] = program = _Program(file, source, parse_module(source))
            known = len(self._programs)
            try:
                self._prepare(program)
            except ProvctlError as error:
                self._broken[file.real] = error.diagnostics
                # Files that import this one in a cycle were taken for sound too early.
                for real in list(self._programs)[known - 1 :]:
                    del self._programs[real]
                raise
        return self._programs[file.real]

    def _prepare(self, program: _Program) -> None:
        """As in Nickel, a fault in an import counts even if it is never used."""
        if program.source.shipped:
            return  # these are known to be sound, and most of a catalog is never needed
        faults: list[Diagnostic] = []
        for node in program.module.imports:
            try:
                file = self._find(program, node)
                if _format(node) != "Nickel":
                    self._imported_data(file, _format(node))
                elif not shipped.name_of(file.real):
                    self._program(file)
            except ProvctlError as error:
                faults += error.diagnostics
        if faults:
            raise ProvctlError(*dict.fromkeys(faults))  # a file may be imported many times
        if program.module.typed:
            from provctl.lang.typecheck.static_check import check

            program.wildcards = check(
                program.module.tree, program.source, lambda node: self._tree(program, node)
            )

    def _tree(self, importer: _Program, node: n.Import) -> n.Expr | None:
        imported = self._programs.get(self._find(importer, node).real)
        if imported is None or imported.source.shipped or _format(node) != "Nickel":
            return None
        return imported.module.tree

    def _find(self, importer: _Program, node: n.Import) -> File:
        if node.start not in importer.imports:
            span = Span(importer.source, node.start, node.end)
            importer.imports[node.start] = self.files.find(
                node.path, importer.file, span, search=True
            )
        return importer.imports[node.start]

    def _import(self, importer: _Program, node: n.Import) -> Value:
        file = self._find(importer, node)
        if _format(node) != "Nickel":
            return force(self._imported_data(file, _format(node)))
        return self.load_file(file, Span(importer.source, node.start, node.end))

    def _run(self, program: _Program, span: Span | None) -> Value:
        if not isinstance(program.value, Unset):
            return program.value
        if program in self._running:
            cycle = [*self._running[self._running.index(program) :], program]
            names = " -> ".join(one.source.name for one in cycle)
            raise EvalError("import.cycle", f"these files need each other's value: {names}", span)
        self._running.append(program)
        try:
            unit = Unit(
                program.source,
                RULES,
                self._std,
                lambda node: self._import(program, node),
                program.wildcards,
            )
            program.value = value = unit.compile(program.module.tree)(None)
        finally:
            self._running.pop()
        return value

    def _imported_data(self, file: File, format: str) -> Lazy:
        if (file.real, format) not in self._data:
            source = self.files.read(file)
            value = source.text if format == "Text" else self._read_data(source, format)
            self._data[file.real, format] = value
        return self._data[file.real, format]

    def _read_data(self, source: Source, format: str) -> Lazy:
        values = [
            from_input(one.data, DataOrigin(one, ())) if self._validating else from_data(one.data)
            for one in self._documents(source, _DATA_FORMATS[format])
        ]
        return values[0] if len(values) == 1 else values

    def _documents(self, source: Source, format: formats.Format) -> list[formats.Document]:
        documents = formats.read_for_nickel(source, format)
        faults = [fault for document in documents for fault in document.faults]
        if self._validating:
            faults = [fault.replace(severity="error") for fault in faults]
        if has_errors(faults):
            raise ProvctlError(*faults)
        self.warnings += faults
        return documents


# provctl's own files never change, and loading them takes thirty times as long as a check.
_shipped_session = per_thread(Session)


def load_shipped(relative: str) -> Value:
    """The value of one of provctl's own files, such as `contracts/lib.ncl`."""
    return _shipped_session().load(shipped.path(relative))


_DATA_FORMATS: dict[str, formats.Format] = {"Json": "json", "Yaml": "yaml", "Toml": "toml"}


def _format(node: n.Import) -> str:
    if node.format:
        return node.format
    if os.path.splitext(node.path)[1] == ".txt":
        return "Text"
    return (formats.format_of(node.path) or "nickel").capitalize()
