"""Finds the files that a commit needs and lacks: they are on this disk, but on no other."""

from __future__ import annotations

import os
import shlex
from collections.abc import Iterable, Iterator
from functools import cache

from provctl.core import shipped
from provctl.core.diagnostics import Diagnostic
from provctl.core.source import Source, Span
from provctl.files.disk import File, Files
from provctl.files.repository import is_inside, list_files, work_tree


class Tracking:
    """Compares what `files` has read with git's index."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._index = cache(list_files)
        self._is_fetched = cache(self._holds_nothing_tracked)

    def faults(self, workspace: File | None, outputs: Iterable[str] = ()) -> list[Diagnostic]:
        """If the commit has the workspace or any of its outputs, it needs all that they come of."""
        own = [workspace.real] if workspace else []
        own += [os.path.realpath(path) for path in outputs if os.path.exists(path)]
        trees = {path: work_tree(path) for path in own}
        if not any(tree and path in self._index(tree) for path, tree in trees.items()):
            return []
        lacking = {path for path in own if self._lacks(path)}
        for tree in filter(None, {trees[path] for path in lacking}):
            # What is generated and ignored is meant to stay out.
            lacking -= list_files(tree, "--others", "--ignored", "--exclude-standard")
        if workspace and (workspace.real in lacking or not self._lacks(workspace.real)):
            lacking |= set(filter(self._lacks, self._read_for(workspace.real)))
        return [_untracked(os.path.relpath(path)) for path in sorted(lacking)]

    def _read_for(self, workspace: str) -> set[str]:
        """The files that it leads to, and the symbolic links on the way."""
        found: set[str] = set()
        waiting = [workspace]
        while waiting:
            for path in self._files.references.get(waiting.pop(), ()):
                real = os.path.realpath(path)
                waiting += [real] * (real not in found)
                found.update(_links_on(path), [real])
        return found

    def _lacks(self, path: str) -> bool:
        tree = work_tree(os.path.dirname(path))
        if tree is None or shipped.name_of(path) or path in self._index(tree):
            return False
        folders = [folder for folder in self._files.import_paths if is_inside(path, folder)]
        return not any(self._is_fetched(folder, tree) for folder in folders)

    def _holds_nothing_tracked(self, import_path: str, tree: str) -> bool:
        """Such an import path is put there by other means than a checkout."""
        return not any(is_inside(path, import_path) for path in self._index(tree))


def _links_on(path: str) -> Iterator[str]:
    while (folder := os.path.dirname(path)) != path:
        if os.path.islink(path):
            yield os.path.join(os.path.realpath(folder), os.path.basename(path))
            yield from _links_on(os.path.join(os.path.realpath(folder), os.readlink(path)))
        path = folder


def _untracked(name: str) -> Diagnostic:
    message = f"the commit needs `{name}`, which git does not track"
    advice = f"run `git add {shlex.quote(name)}`; if git ignores it, add `--force`"
    return Diagnostic("input.untracked", message, Span(Source(name, ""), 0, 0), help=advice)
