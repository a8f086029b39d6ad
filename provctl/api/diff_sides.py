"""The sides of a comparison: a workspace, a mode alone, or a workspace in a git revision."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from provctl.api.load import resolve
from provctl.api.options import Options
from provctl.api.pipeline import Judged, judge
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError
from provctl.core.source import Source, Span
from provctl.files import find
from provctl.files.disk import File
from provctl.files.git import RevisionFiles
from provctl.files.ignore import candidates, is_listed
from provctl.files.repository import GitError, work_tree
from provctl.lang.session import Session
from provctl.lang.watchdog import guarded
from provctl.workspace.judge.resolution import Resolution
from provctl.workspace.resolver import Resolver

FORMS = "a side is a workspace's path, a mode's name, or REV:PATH from git"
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

    def below(self, folder: str) -> Side:
        return self._replace(path=os.path.normpath(os.path.join(self.path or ".", folder)))

    def __str__(self) -> str:
        return ":".join(filter(None, (self.revision, self.path))) or str(self.mode)


class SideReader:
    """Keeps one resolver for the disk, and one for each revision."""

    def __init__(self, options: Options) -> None:
        self.options = options
        with guarded(options.timeout):
            self._on_disk = Resolver(options.validating_session(), options.settings)
            self.modes = self._on_disk.organisation(None).modes
        self._in_revision: dict[tuple[str, str], Resolver] = {}

    def judge(self, side: Side) -> Judged | None:
        """None if there is no workspace at the side's path."""
        if side.path is None:
            with guarded(self.options.timeout):
                return judge(self._on_disk, None, side.mode)
        if side.revision is None:
            is_there = os.path.isfile(side.path) or find.holds_workspace(side.path)
            options = self.options.replace(mode=side.mode)
            return resolve(side.path, options, self._on_disk) if is_there else None
        resolver = self._resolver(side)
        assert isinstance(resolver.files, RevisionFiles)
        file = _workspace_in(resolver.files, side.path)
        with guarded(self.options.timeout, Span(Source(str(side), ""), 0, 0)):
            return judge(resolver, file, side.mode) if file else None

    def mode_alone(self, side: Side, result: Resolution) -> Resolution:
        """What the workspace of that side starts from."""
        folder = os.path.dirname(result.file.name) if result.file else ""
        return self._resolver(side).resolve(None, result.mode, folder=folder or ".")

    def folders_below(self, side: Side, warnings: list[Diagnostic]) -> list[str]:
        """Those that hold a workspace, relative to the side's path."""
        files, top = self._resolver(side).files, side.path or "."
        if isinstance(files, RevisionFiles):
            named = [one for one in files.below(top) if os.path.basename(one) in find.NAMES]
            shown = [one for one in named if "/." not in f"/{one}"]
            found = [one for one in shown if not is_listed(os.path.join(top, one), files)]
        else:
            found = candidates(top, find.NAMES.__contains__, warnings) if os.path.isdir(top) else []
        return [os.path.dirname(one) for one in found]

    def _resolver(self, side: Side) -> Resolver:
        if side.revision is None or side.path is None:
            return self._on_disk
        key = side.revision, work_tree(os.path.realpath(side.path)) or side.path
        if key not in self._in_revision:
            files = RevisionFiles(side.revision, side.path, self.options.search_path())
            with guarded(self.options.timeout):
                session = Session(files, validating=True)
                self._in_revision[key] = Resolver(session, self.options.settings)
        return self._in_revision[key]


def both_sides(
    reader: SideReader,
    texts: Sequence[str],
    mode_texts: Sequence[str],
    here: Callable[[], str],
    *,
    are_folders: bool = False,
) -> tuple[Side, Side]:
    """Fill in what was left out: the path `here`, the last commit, or the other mode."""
    if len(texts) > 2 or len(mode_texts) > 2:
        raise UsageError("a diff has two sides, and at most one --mode for each")
    sides = [_read_side(text, None if are_folders else reader.modes.named(text)) for text in texts]
    modes = [reader.modes.named(text) or text for text in mode_texts]
    if len(sides) == 1 and sides[0].is_mode_alone:
        raise UsageError(f"name something to compare {sides[0]} with", FORMS)
    sides = sides or [Side(here())]
    if len(sides) == 1:
        (only,) = sides
        if only.revision:
            sides = [only, Side(only.path)]
        elif modes:
            return only._replace(mode=modes[0] if modes[1:] else None), only._replace(
                mode=modes[-1]
            )
        else:
            sides = [only._replace(revision="HEAD"), only]
    if len(modes) == 1 and all(side.is_mode_alone for side in sides):
        raise UsageError("--mode applies to workspaces, and both sides are modes")
    first, second = [_with_path(side, sides, here) for side in sides]
    return _in_mode(first, modes[:1], len(modes) == 2), _in_mode(
        second, modes[-1:], len(modes) == 2
    )


def is_one_place(first: Side, second: Side) -> bool:
    paths = [os.path.abspath(side.path) for side in (first, second) if side.path]
    return len(paths) == 2 and paths[0] == paths[1]


def _with_path(side: Side, sides: list[Side], here: Callable[[], str]) -> Side:
    if side.path or side.mode:
        return side
    return side._replace(path=next((one.path for one in sides if one.path), None) or here())


def _in_mode(side: Side, modes: list[str], is_own: bool) -> Side:
    if side.mode and is_own and modes != [side.mode]:
        raise UsageError(f"the side `{side}` is a mode, so it cannot have --mode {modes[0]}")
    return side._replace(mode=modes[0]) if modes and not side.mode else side


def _read_side(text: str, mode: str | None) -> Side:
    """A folder that is called `cicd` is the side only if it holds a workspace."""
    if mode and not find.holds_workspace(text):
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


def _workspace_in(files: RevisionFiles, path: str) -> File | None:
    names = [name for name in find.NAMES if name in files.names_in(files.real_path(path))]
    place = Span(Source(f"{files.revision}:{path}", ""), 0, 0)
    if len(names) > 1:
        message = f"a folder holds one workspace, but this one has {' and '.join(names)}"
        raise ProvctlError(Diagnostic("input.several-workspaces", message, place))
    file = files.given(os.path.normpath(os.path.join(path, *names)))
    files.confine(file.real, files.root, file.name, place)
    return file if files.is_file(file.real) else None
