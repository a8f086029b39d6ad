"""Finds and reads the files that other files name: imports, `extends` and policies.

provctl runs on strangers' pull requests. So with `confined`, a file in a git work tree may not
name one outside that tree or inside `.git`, whatever symbolic links lie on the way.
"""

from __future__ import annotations

import os
import stat
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from provctl.core import shipped
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source, Span
from provctl.files.repository import is_inside, work_tree
from provctl.formats import format_of
from provctl.formats.repairs import with_suggestion
from provctl.formats.text import read_bytes, read_source


class File(NamedTuple):
    """`real` identifies a file, and `name` is what messages call it."""

    real: str
    name: str


class Files:
    """The file system. `import_paths` are searched after a file's own folder, and are trusted."""

    def __init__(self, import_paths: Sequence[str] = (), *, confined: bool = False) -> None:
        self.import_paths = [os.path.realpath(folder) for folder in import_paths]
        self.confined = confined
        self._sources: dict[str, Source] = {}
        self._work_tree = cache(work_tree)
        # By a file's real path, the paths that it names, with their symbolic links unresolved.
        self.references: dict[str, set[str]] = {}

    def given(self, path: str) -> File:
        """A file that the user named."""
        return File(self.real_path(path), path)

    def find(self, reference: str, referrer: File, span: Span | None, *, search: bool) -> File:
        """The file that `referrer` means by `reference`. `search` also tries the import paths."""
        if "\0" in reference:
            raise ProvctlError(Diagnostic("import.not-found", "this is not a file's name", span))
        if reference.startswith(shipped.IMPORT_PREFIX):
            real = os.path.realpath(shipped.path(reference.removeprefix(shipped.IMPORT_PREFIX)))
            if shipped.name_of(real) and os.path.isfile(real):
                return File(real, reference)
        folder = os.path.dirname(referrer.real)
        for base in [folder, *self.import_paths] if search else [folder]:
            path = os.path.join(base, reference)
            real = self.real_path(path)
            if base is folder and not self.is_file(real) and search and self.import_paths:
                continue
            self.confine(real, folder, reference, span)
            if self.is_file(real):
                self.references.setdefault(referrer.real, set()).add(path)
                return File(real, self._name(real, referrer, reference))
        raise ProvctlError(self._not_found(reference, folder, span))

    def find_data(self, reference: str, referrer: File) -> list[File]:
        """The file that `referrer` means, or the data files at and below that folder."""
        folder = os.path.dirname(referrer.real)
        found, pending, seen = [], [reference], set()
        for path in pending:
            real = "" if "\0" in path else self.real_path(os.path.join(folder, path))
            if real:
                self.confine(real, folder, path, None)
            if real not in seen and (names := self.names_in(real)):
                pending += [os.path.join(path, name) for name in sorted(names) if name[0] != "."]
            elif real not in seen and (path == reference or format_of(path)):
                found.append(self.find(path, referrer, None, search=False))
            seen.add(real)
        return found

    def names_in(self, real: str) -> list[str]:
        """What a folder holds. For anything else, nothing."""
        return os.listdir(real) if os.path.isdir(real) and os.access(real, os.R_OK) else []

    def read(self, file: File) -> Source:
        """A file's text, read once."""
        if file.real not in self._sources:
            self._sources[file.real] = self.read_once(file)
        return self._sources[file.real]

    def read_once(self, file: File) -> Source:
        """A file's text, not kept. Raises ProvctlError if it cannot be read."""
        own_name = shipped.name_of(file.real)
        return read_source(file.real, own_name or file.name, shipped=own_name is not None)

    def read_bytes(self, file: File) -> bytes:
        return read_bytes(file.real, file.name)

    def is_executable(self, real: str) -> bool:
        """As git would record it."""
        return bool(os.stat(real).st_mode & stat.S_IXUSR)

    def real_path(self, path: str) -> str:
        return os.path.realpath(path)

    def is_file(self, real: str) -> bool:
        return os.path.isfile(real)

    def confine(self, real: str, folder: str, reference: str, span: Span | None) -> None:
        """Refuse `real` if a file in `folder` may not lead there."""
        tree = self._work_tree(folder) if self.confined else None
        if tree is None or shipped.name_of(real):
            return
        roots = [root for root in (tree, *self.import_paths) if is_inside(real, root)]
        if not roots:
            message = f"`{reference}` leads outside the git work tree"
            hint = "if you trust that folder, allow it with -I"
            raise ProvctlError(Diagnostic("import.outside-tree", message, span, help=hint))
        if all(".git" in real[len(root) :].lower().split(os.sep) for root in roots):
            message = f"`{reference}` leads into .git"
            raise ProvctlError(Diagnostic("import.outside-tree", message, span))

    def _name(self, real: str, referrer: File, reference: str) -> str:
        name = os.path.normpath(os.path.join(os.path.dirname(referrer.name), reference))
        if os.path.abspath(name) == real:
            return name
        return os.path.relpath(real) if is_inside(real, os.getcwd()) else real

    def _not_found(self, reference: str, folder: str, span: Span | None) -> Diagnostic:
        parent, name = os.path.split(self.real_path(os.path.join(folder, reference)))
        message, hint = f"cannot find `{reference}`", "the path is relative to this file"
        fault = Diagnostic("import.not-found", message, span, help=hint)
        try:
            self.confine(parent, folder, reference, span)
            if os.path.isdir(os.path.join(parent, name)):
                return fault.replace(help="this is a folder: name a file in it")
            return with_suggestion(fault, name, set(os.listdir(parent)) - {name})
        except (OSError, ProvctlError):
            return fault
