"""The files of a git revision, seen at the paths that they have in the work tree.

Only git's objects are read. Nothing is checked out, so no hook or filter runs, and the work tree
and the index stay as they are.
"""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import NamedTuple

from provctl.core import limits, shipped
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError
from provctl.core.source import Source, Span
from provctl.files.disk import File, Files
from provctl.files.repository import GitError, git_bytes, is_inside
from provctl.formats import decode
from provctl.formats.text import file_error

_LINK, _FOLDER, _SUBMODULE, _PROGRAM = "120000", "040000", "160000", "100755"
_MOST_LINKS = 40


class _Entry(NamedTuple):
    repository: str
    mode: str
    object: str
    size: int = 0


class RevisionFiles(Files):
    """Reads the work tree that holds `path` as it was at `revision`, and all else from the disk."""

    def __init__(self, revision: str, path: str, import_paths: Sequence[str] = ()) -> None:
        super().__init__(import_paths, confined=True)
        self.revision = revision
        root = self._work_tree(os.path.realpath(path))
        if root is None:
            message = f"`{path}` is not in a git repository, so it has no `{revision}`"
            raise UsageError(message, "without git, compare two paths or modes")
        self.root = root
        self._top = _Entry(root, _FOLDER, _tree_of(revision, root))
        self._listings: dict[_Entry, dict[str, _Entry]] = {}

    def names_in(self, real: str) -> list[str]:
        if self._is_on_disk(real):
            return super().names_in(real)
        return list(self._listing(self._entry(real)))

    def below(self, folder: str) -> list[str]:
        """All the files under a folder, relative to it. A link leads to no folder seen before."""
        top = self.real_path(folder)
        found, pending = list[str](), [("", top)]
        for prefix, real in pending:
            for mode, name in self._rows_below(real):
                found.append(prefix + name)
                target = self.real_path(os.path.join(real, name)) if mode == _LINK else top
                if not (
                    is_inside(top, target) or any(is_inside(target, one) for _, one in pending)
                ):
                    pending.append((f"{prefix}{name}/", target))
        return found

    def _rows_below(self, real: str) -> list[tuple[str, str]]:
        entry = self._entry(real)
        if entry is None or entry.mode not in (_FOLDER, _SUBMODULE):
            return []
        listed = _git(entry.repository, "ls-tree", "-rz", "--full-tree", entry.object)
        rows = os.fsdecode(listed or b"").split("\0")[:-1]
        return [(row.partition(" ")[0], row.partition("\t")[2]) for row in rows]

    def is_executable(self, real: str) -> bool:
        entry = self._entry(real)
        return entry.mode == _PROGRAM if entry else super().is_executable(real)

    def real_path(self, path: str) -> str:
        """As `os.path.realpath`, with the revision's symbolic links."""
        real, steps = _split(os.path.join(os.getcwd(), path))
        links = 0
        while steps:
            step = os.path.normpath(os.path.join(real, steps.pop(0)))
            target = self._link_target(step) if links < _MOST_LINKS else None
            if target is None:
                real = step
            else:
                real, inner = _split(os.path.join(real, target))
                steps, links = inner + steps, links + 1
        return real

    def is_file(self, real: str) -> bool:
        if self._is_on_disk(real):
            return super().is_file(real)
        entry = self._entry(real)
        return entry is not None and entry.mode not in (_LINK, _FOLDER, _SUBMODULE)

    def read_once(self, file: File) -> Source:
        if self._is_on_disk(file.real):
            return super().read_once(file)
        return decode(self.read_bytes(file), f"{self.revision}:{file.name}")

    def read_bytes(self, file: File) -> bytes:
        if self._is_on_disk(file.real):
            return super().read_bytes(file)
        name, entry = f"{self.revision}:{file.name}", self._entry(file.real)
        if entry and entry.size > limits.FILE_BYTES:
            raise _unreadable("limit.file-size", name, f"is over {limits.FILE_BYTES // 2**20} MiB")
        content = _content(entry) if entry else None
        if content is None:
            raise _unreadable("input.unreadable", name, "cannot be read from git")
        return content

    def _not_found(self, reference: str, folder: str, span: Span | None) -> Diagnostic:
        message = f"cannot find `{reference}` in {self.revision}"
        hint = "a revision has only the files that were committed"
        return Diagnostic("import.not-found", message, span, help=hint)

    def _is_on_disk(self, real: str) -> bool:
        """Git does not hold provctl's own files, nor an import path that was never committed."""
        if shipped.name_of(real) or not is_inside(real, self.root):
            return True
        folders = [folder for folder in self.import_paths if is_inside(folder, self.root)]
        return any(is_inside(real, folder) and not self._entry(folder) for folder in folders)

    def _link_target(self, real: str) -> str | None:
        if self._is_on_disk(real):
            return os.readlink(real) if os.path.islink(real) else None
        entry = self._entry(real)
        target = _content(entry) if entry and entry.mode == _LINK else None
        return os.fsdecode(target) if target and b"\0" not in target else None

    def _entry(self, real: str) -> _Entry | None:
        if not is_inside(real, self.root):
            return None
        entry: _Entry | None = self._top
        here = self.root
        for name in _split(real[len(self.root) :])[1]:
            here, entry = os.path.join(here, name), self._listing(entry).get(name)
            if entry and entry.mode == _SUBMODULE:
                entry = entry._replace(repository=here)
        return entry

    def _listing(self, folder: _Entry | None) -> dict[str, _Entry]:
        if folder is None or folder.mode not in (_FOLDER, _SUBMODULE):
            return {}
        if folder not in self._listings:
            rows = _git(folder.repository, "ls-tree", "-z", "-l", "--full-tree", folder.object)
            self._listings[folder] = entries = {}
            for row in os.fsdecode(rows or b"").split("\0")[:-1]:
                facts, name = row.split("\t", 1)
                mode, _, object, size = facts.split()
                entries[name] = _Entry(
                    folder.repository, mode, object, int(size.isdigit() and size)
                )
        return self._listings[folder]


def _split(path: str) -> tuple[str, list[str]]:
    """The root of a path, and its steps."""
    drive, rest = os.path.splitdrive(path)
    return drive + os.sep, [step for step in rest.replace("/", os.sep).split(os.sep) if step]


def _tree_of(revision: str, root: str) -> str:
    # Git would take a leading dash for an option.
    is_name = revision and not revision.startswith("-")
    tree = is_name and _git(root, "rev-parse", "--verify", "--quiet", f"{revision}^{{tree}}")
    if not tree or tree.startswith(b"^"):
        git_bytes(root, "rev-parse")  # raises git's own reason if it refuses the whole repository
        hint = "name a commit, a branch or a tag; a shallow clone may have to fetch it first"
        raise UsageError(f"git knows no revision `{revision}`", hint)
    return tree.decode().strip()


def _content(entry: _Entry) -> bytes | None:
    return _git(entry.repository, "cat-file", "blob", entry.object)


def _git(repository: str, *arguments: str) -> bytes | None:
    """Git's output, or None if it lacks the object."""
    try:
        return git_bytes(repository, *arguments)
    except GitError:
        return None


def _unreadable(code: str, name: str, predicate: str) -> ProvctlError:
    return file_error(code, f"{name} {predicate}", name)
