"""The sides of a comparison: a workspace, a mode alone, or a workspace in a git revision."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from provctl.api.load import resolve
from provctl.api.options import Options
from provctl.api.pipeline import judge
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError
from provctl.core.source import Source, Span
from provctl.files import find
from provctl.files.disk import File
from provctl.files.git import RevisionFiles
from provctl.files.repository import GitError
from provctl.lang.session import Session
from provctl.lang.watchdog import guarded
from provctl.workspace.judge.resolution import Resolution
from provctl.workspace.platform import Platform
from provctl.workspace.resolver import Resolver

# A revision may have a colon of its own inside braces, as in `main@{10:00}`.
_IN_REVISION = re.compile(r"((?:[^:{]|\{[^}]*\})*):(.*)", re.DOTALL)


class Side(NamedTuple):
    """With no `path`, a mode alone or a revision whose path the other side gives."""

    path: str | None = None
    revision: str | None = None
    mode: str | None = None

    @property
    def is_mode_alone(self) -> bool:
        return self.path is None and self.revision is None

    def __str__(self) -> str:
        return ":".join(filter(None, (self.revision, self.path))) or str(self.mode)


def read_side(text: str, platform: Platform) -> Side:
    """A folder that is called `cicd` is the side only if it holds a workspace."""
    mode = platform.modes.named(text)
    if mode and not _holds_workspace(text):
        return Side(mode=mode)
    if os.path.lexists(text):
        return Side(text)
    if in_revision := _IN_REVISION.fullmatch(text):
        return _in_revision(in_revision[1], in_revision[2] or ".")
    try:
        RevisionFiles(text, ".")
    except GitError:
        raise
    except UsageError:
        return Side(text)  # it may be a workspace that the other side has, and this one deletes
    return Side(revision=text)


def _in_revision(revision: str, path: str) -> Side:
    """The path counts from here, as the other side's does, or else from the top, as git's do."""
    files = RevisionFiles(revision, path)
    if not (path.startswith(".") or os.path.lexists(path) or _workspace_in(files, path)):
        from_top = os.path.relpath(os.path.join(files.root, path))
        path = from_top if _workspace_in(files, from_top) else path
    return Side(path, revision)


def resolve_side(side: Side, options: Options, on_disk: Resolver) -> Resolution | None:
    """None if there is no workspace at the side's path."""
    if side.path is None:
        with guarded(options.timeout):
            return judge(on_disk, None, side.mode).resolution
    if side.revision is None:
        is_there = os.path.isfile(side.path) or _holds_workspace(side.path)
        return (
            resolve(side.path, options.replace(mode=side.mode), on_disk).resolution
            if is_there
            else None
        )
    files = RevisionFiles(side.revision, side.path, options.search_path())
    file = _workspace_in(files, side.path)
    if file is None:
        return None
    with guarded(options.timeout, Span(Source(str(side), ""), 0, 0)):
        resolver = Resolver(Session(files, validating=True), options.settings)
        return judge(resolver, file, side.mode).resolution


def _holds_workspace(folder: str) -> bool:
    return any(os.path.lexists(os.path.join(folder, name)) for name in find.NAMES)


def _workspace_in(files: RevisionFiles, path: str) -> File | None:
    names = [name for name in find.NAMES if name in files.names_in(files.real_path(path))]
    place = Span(Source(f"{files.revision}:{path}", ""), 0, 0)
    if len(names) > 1:
        message = f"a folder holds one workspace, but this one has {' and '.join(names)}"
        raise ProvctlError(Diagnostic("input.several-workspaces", message, place))
    file = files.given(os.path.normpath(os.path.join(path, *names)))
    files.confine(file.real, files.root, file.name, place)
    return file if files.is_file(file.real) else None
