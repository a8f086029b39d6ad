"""Walks a folder, leaving out what is hidden and what git or a `.provctlignore` ignores."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Span
from provctl.formats import read_source

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IGNORE_FILE = ".provctlignore"


def candidates(folder: str, is_wanted: Callable[[str], object]) -> list[str]:
    """The files whose names are wanted, relative to `folder`.

    A folder that cannot be listed is among them: trying to read it is then its own fault, and
    does not keep the other files from being checked.
    """
    top = os.path.abspath(folder)
    above = list(_folders_up_to_work_tree(top))
    is_in_git = os.path.lexists(os.path.join(above[-1], ".git"))
    skipped = _ignored_by_git(top) if is_in_git else set()
    ignores = _Ignores()
    for ancestor in reversed(above[1:]):
        ignores.read(ancestor)
    found = []
    failures: list[OSError] = []
    for here, folders, files in os.walk(top, onerror=failures.append):
        if IGNORE_FILE in files:
            ignores.read(here)
        # A slash at the end is how both kinds of list mark a folder.
        entries = [f"{one}/" for one in folders if not one.startswith(".")]
        entries += [one for one in files if is_wanted(one)]
        paths = {one: os.path.join(here, one) for one in entries}
        kept = [one for one, path in paths.items() if path not in skipped and not ignores.has(path)]
        folders[:] = [one[:-1] for one in kept if one.endswith("/")]
        found += [paths[one] for one in kept if not one.endswith("/")]
    found += [failure.filename for failure in failures]
    return [path[len(top) :].lstrip(os.sep) for path in found]


def _folders_up_to_work_tree(folder: str) -> Iterator[str]:
    yield folder
    while not os.path.lexists(os.path.join(folder, ".git")) and os.path.dirname(folder) != folder:
        folder = os.path.dirname(folder)
        yield folder


def _ignored_by_git(folder: str) -> set[str]:
    """Git is asked, since it has more places to ignore a file than `.gitignore`."""
    import subprocess

    listing = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]
    try:
        done = subprocess.run(
            ["git", "-c", "core.fsmonitor=false", *listing], cwd=folder, capture_output=True
        )
    except OSError:
        return set()
    return {os.path.join(folder, os.fsdecode(one)) for one in done.stdout.split(b"\0") if one}


class _Ignores:
    """The `.provctlignore` files met so far, outermost first. They have `.gitignore`'s syntax."""

    def __init__(self) -> None:
        self._specs: list[tuple[str, GitIgnoreSpec]] = []

    def read(self, folder: str) -> None:
        path = os.path.join(folder, IGNORE_FILE)
        if not os.path.isfile(path):
            return
        from pathspec import GitIgnoreSpec

        source = read_source(path, os.path.relpath(path))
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
