"""The `.provctl.yaml` files above a workspace. They add up, so none can loosen another."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING

from provctl.check.own_file import OwnValue, read_own_file
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, has_errors
from provctl.core.source import Source, Span
from provctl.core.spelling import closest
from provctl.files.disk import File
from provctl.files.repository import is_inside, is_top
from provctl.workspace.read.extends import MODE_KEYS, TEAM_MODE
from provctl.workspace.read.team_modes import with_team_modes

if TYPE_CHECKING:
    from provctl.files.disk import Files
    from provctl.workspace.modes import Modes

CONTRACT = "contracts/organisation.ncl"
NAMES = (".provctl.yaml", ".provctl.yml")
_DATA_ENDINGS = ("yaml", "yml", "json", "toml", "ncl")


@dataclass(frozen=True, eq=False)
class Organisation:
    """What the files say together. If not `is_complete`, it may lack a mode that they define."""

    modes: Modes
    paths: tuple[str, ...] = ()
    policies: tuple[OwnValue, ...] = ()
    no_waivers: tuple[OwnValue, ...] = ()
    crds: tuple[OwnValue, ...] = ()
    diagnostics: tuple[Diagnostic, ...] = ()
    is_complete: bool = True

    def mode(self, text: str) -> str:
        """The mode that the user asked for."""
        if mode := self.modes.named(text):
            return mode
        if not self.is_complete:
            raise ProvctlError(*self.diagnostics)
        raise UsageError(f"`{text}` is not a mode", self.modes.hint(text))

    def with_faults(self, faults: list[Diagnostic]) -> list[Diagnostic]:
        """Its own faults and a workspace's, less those that may only follow from the first."""
        about_modes = [(key,) for key in (*MODE_KEYS, TEAM_MODE, "modes")]
        return [*self.diagnostics] + [
            one
            for one in faults
            if self.is_complete or one.code != "contract.enum" or one.steps[:1] not in about_modes
        ]

    def enforced(self, mode: str) -> list[OwnValue]:
        """The policies that no workspace in this mode can drop."""
        own = [one for entry in self.modes[mode].definitions for one in entry.strings("policies")]
        return [*self.policies, *own]


class Organisations:
    """Reads each folder once."""

    def __init__(self, files: Files, built_in: Modes) -> None:
        self._files = files
        self._by_paths: dict[tuple[str, ...], Organisation] = {(): Organisation(built_in)}
        self._listing = cache(self._similar_names)
        self._down_to = cache(self._folders_down_to)

    def of(self, workspace: File | None, folder: str = ".") -> Organisation:
        """That of a workspace or, with None, of a folder."""
        paths = [
            os.path.join(here, name)
            for here in self._folders(workspace, folder)
            for name in self._listing(here)
            if name in NAMES
        ]
        if workspace and paths:
            self._files.references.setdefault(workspace.real, set()).update(paths)
        return self._of_paths((*paths,))

    def near_misses(
        self, workspace: File | None, folder: str, layers: list[File]
    ) -> list[Diagnostic]:
        """A warning for each file that seems meant as a `.provctl.yaml`, and is read as nothing."""
        paths = [
            os.path.join(here, name)
            for here in self._folders(workspace, folder)
            for name in self._listing(here)
            if name not in NAMES
        ]
        return [_near_miss(path) for path in paths if all(path != one.real for one in layers)]

    def _folders(self, workspace: File | None, folder: str) -> list[str]:
        """Farthest first. With a symbolic link on the way, both its place and its target count."""
        named, real = os.path.abspath(folder), self._files.real_path(folder)
        if workspace:
            named, real = map(os.path.dirname, (os.path.abspath(workspace.name), workspace.real))
        linked = map(self._files.real_path, self._down_to(named)) if named != real else ()
        return list(dict.fromkeys([*linked, *self._down_to(real)]))

    def _folders_down_to(self, folder: str) -> list[str]:
        return [folder] if is_top(folder) else [*self._down_to(os.path.dirname(folder)), folder]

    def _similar_names(self, folder: str) -> list[str]:
        there = [name for name in NAMES if self._files.is_file(os.path.join(folder, name))]
        names = [name for name in self._files.names_in(folder) if _is_similar(name)]
        return sorted({*there, *names})

    def _of_paths(self, paths: tuple[str, ...]) -> Organisation:
        if paths not in self._by_paths:
            organisation = self._with_file(self._of_paths(paths[:-1]), paths[-1])
            self._by_paths[paths] = replace(organisation, paths=paths)
        return self._by_paths[paths]

    def _with_file(self, farther: Organisation, path: str) -> Organisation:
        try:
            root, faults = read_own_file(self._file(path), self._files, CONTRACT)
        except ProvctlError as error:
            diagnostics = (*farther.diagnostics, *error.diagnostics)
            return replace(farther, diagnostics=diagnostics, is_complete=False)
        modes, refused = with_team_modes(farther.modes, root)
        lists = [("policies",), ("no_waivers",), ("crds",)]
        doubts = [one for one in faults + refused if one.steps[:1] not in lists]
        return Organisation(
            modes,
            farther.paths,
            (*farther.policies, *root.strings("policies")),
            (*farther.no_waivers, *root.strings("no_waivers")),
            (*farther.crds, *root.strings("crds")),
            (*farther.diagnostics, *faults, *refused, *self._missing_files(root)),
            farther.is_complete and not has_errors(doubts),
        )

    def _missing_files(self, root: OwnValue) -> Iterator[Diagnostic]:
        """Those of every mode, so that a slip shows before a workspace comes to use it."""
        stated = root.at("modes").value
        for mode in [root.at("modes", name) for name in stated] if type(stated) is dict else ():
            for entry in (mode.at("preset"), *mode.strings("policies")):
                try:
                    if isinstance(entry.value, str):
                        entry.find(self._files)
                except ProvctlError as error:
                    yield from error.diagnostics

    def _file(self, path: str) -> File:
        file = File(self._files.real_path(path), _shown(path))
        place = Span(Source(file.name, ""), 0, 0)
        self._files.confine(file.real, os.path.dirname(path), file.name, place)
        if not self._files.is_file(file.real):
            message = f"{file.name} is a folder, or a link that leads nowhere"
            raise ProvctlError(Diagnostic("input.unreadable", message, place))
        return file


def _is_similar(name: str) -> bool:
    stem, _, ending = name.lower().lstrip("._").partition(".")
    if not name.startswith("."):
        return stem == "provctl" and ending in ("yaml", "yml")
    is_data = ending in _DATA_ENDINGS or sorted(ending) == sorted("yaml")
    return is_data and abs(len(stem) - len("provctl")) < 3 and bool(closest(stem, ["provctl"]))


def _near_miss(path: str) -> Diagnostic:
    name = _shown(path)
    message = f"`{name}` is not read, so nothing that it says is enforced"
    place, hint = Span(Source(name, ""), 0, 0), f"name it `{NAMES[0]}`"
    return Diagnostic("input.misnamed", message, place, help=hint, severity="warning")


def _shown(path: str) -> str:
    here = os.getcwd()
    is_near = is_inside(path, here) or is_inside(here, os.path.dirname(path))
    return os.path.relpath(path) if is_near else path
