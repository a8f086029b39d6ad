"""Walks a folder, leaving out what is hidden and what git or a `.provctlignore` ignores."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Span
from provctl.files.disk import Files
from provctl.files.repository import GitError, NoGitError, is_inside, list_files, work_tree

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IGNORE_FILE = ".provctlignore"


def candidates(
    folder: str, is_wanted: Callable[[str], object], warnings: list[Diagnostic]
) -> list[str]:
    """The files whose names are wanted, relative to `folder`. `warnings` is added to.

    A folder that cannot be listed is among them: trying to read it is then its own fault, and
    does not keep the other files from being checked.
    """
    top = os.path.abspath(folder)
    walk = _Walk(top, is_wanted, warnings)
    walk.enter(top)
    # Links come last, so that a folder is found by its own name if it can be.
    while walk.links:
        walk.follow(walk.links.popleft())
    return [path[len(top) :].lstrip(os.sep) for path in walk.found]


def is_listed(path: str, files: Files) -> bool:
    """Whether a `.provctlignore` of `files` has a path, or a folder that holds it."""
    ignores, path = _Ignores(files), os.path.abspath(path)
    for folder in reversed(list(_folders_up_to_work_tree(os.path.dirname(path)))):
        if ignores.has(f"{folder}/"):
            return True
        ignores.read(folder)
    return ignores.has(path)


class _Walk:
    """Visits each folder once, however many links lead to it."""

    def __init__(
        self, top: str, is_wanted: Callable[[str], object], warnings: list[Diagnostic]
    ) -> None:
        self.found: list[str] = []
        self.links: deque[str] = deque()
        self._is_wanted = is_wanted
        self._warnings = warnings
        self._top = os.path.realpath(top)
        self._tree = work_tree(self._top)
        self._seen: set[str] = set()
        self._ignores = _Ignores(Files())
        for ancestor in reversed(list(_folders_up_to_work_tree(top))[1:]):
            self._ignores.read(ancestor)

    def follow(self, link: str) -> None:
        """As with imports, nothing leads out of the work tree or into `.git`. Nor up, to loop."""
        real = os.path.realpath(link)
        if real in self._seen or is_inside(self._top, real) or ".git" in real.split(os.sep):
            return
        if self._tree is None or is_inside(real, self._tree):
            self.enter(link)

    def enter(self, start: str) -> None:
        real_start = os.path.realpath(start)
        skipped = self._ignored_by_git(real_start)
        for here, folders, files in os.walk(start, onerror=self._cannot_list):
            real = os.path.normpath(os.path.join(real_start, here[len(start) :].lstrip(os.sep)))
            if real in self._seen:
                folders.clear()
                continue
            self._seen.add(real)
            if IGNORE_FILE in files:
                self._ignores.read(here)
            # A slash at the end is how an ignore file marks a folder.
            entries = [(one, "/") for one in sorted(folders) if not one.startswith(".")]
            entries += [(one, "") for one in files if self._is_wanted(one)]
            kept = [
                (name, slash)
                for name, slash in entries
                if os.path.join(real, name) not in skipped
                and not self._ignores.has(os.path.join(here, name + slash))
            ]
            folders[:] = [name for name, slash in kept if slash]
            self.found += [os.path.join(here, name) for name, slash in kept if not slash]
            self.links += filter(os.path.islink, (os.path.join(here, name) for name in folders))

    def _cannot_list(self, failure: OSError) -> None:
        self.found.append(failure.filename)

    def _ignored_by_git(self, folder: str) -> set[str]:
        """Git is asked, since it has more places to ignore a file than `.gitignore`."""
        if self._tree is None:
            return set()
        try:
            return list_files(folder, "--others", "--ignored", "--exclude-standard", "--directory")
        except NoGitError:
            return set()
        except GitError as error:
            [reason] = error.diagnostics
            message = f"files that git ignores are checked too; {reason.message}"
            self._warnings.append(
                Diagnostic("input.git", message, help=reason.help, severity="warning")
            )
            return set()


def _folders_up_to_work_tree(folder: str) -> Iterator[str]:
    yield folder
    top = work_tree(folder)
    while folder not in (top, os.path.dirname(folder)):
        folder = os.path.dirname(folder)
        yield folder


class _Ignores:
    """The `.provctlignore` files met so far, outermost first. They have `.gitignore`'s syntax."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._specs: list[tuple[str, GitIgnoreSpec]] = []

    def read(self, folder: str) -> None:
        file = self._files.given(os.path.relpath(os.path.join(folder, IGNORE_FILE)))
        if not self._files.is_file(file.real):
            return
        from pathspec import GitIgnoreSpec

        source = self._files.read(file)
        try:
            spec = GitIgnoreSpec.from_lines(source.text.splitlines())
        except ValueError as error:
            raise ProvctlError(Diagnostic("input.syntax", str(error), Span(source, 0, 0))) from None
        self._specs.append((os.path.join(folder, ""), spec))

    def has(self, path: str) -> bool:
        for folder, spec in reversed(self._specs):
            verdict = (
                spec.check_file(path[len(folder) :]).include if path.startswith(folder) else None
            )
            if verdict is not None:
                return verdict
        return False
