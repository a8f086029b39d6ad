"""Keeps a folder equal to the renderings of many workspaces, each in an output folder of its own.

An index lists those folders, so that the files of a workspace that is gone can be removed, and
a folder that was rendered by other means is left alone. With each it has the way to `source`, the
folder that held the workspaces.
"""

import contextlib
import os
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.exporters import folder_manifest as manifest
from provctl.exporters import output_folder
from provctl.exporters.folder_manifest import INDEX, MANIFEST
from provctl.exporters.output_folder import Changes, Drift, as_diagnostics, read_inside
from provctl.files.atomic import write_whole
from provctl.files.find import holds_workspace
from provctl.files.repository import is_inside
from provctl.masking.difference import Known

# Each workspace's texts, by its folder. That of the top is "".
Renderings = Mapping[str, Mapping[str, str]]


def write(source: str, directory: str, renderings: Renderings, target: str | None) -> Changes:
    """Raises ProvctlError, having changed no file, if any of the folders is in the way."""
    root = Path(directory)
    with as_diagnostics(directory):
        parts = _parts(source, root, renderings, target)
        for folder, files, own_target in parts:
            output_folder.refuse_conflicts(str(root / folder), files, own_target)
        # As in one folder, what is listed first can be cleared up after an interruption.
        _list(source, root, [folder for folder, _, _ in parts])
        whole, listed = Changes([], [], [], [], []), list(renderings)
        for folder, files, own_target in parts:
            changes = output_folder.write(str(root / folder), files, own_target)
            for kind, names in vars(changes).items():
                getattr(whole, kind).extend(_within(folder, names))
            if changes.kept:
                listed.append(folder)
            elif folder not in renderings:
                _forget(root, folder)
        _list(source, root, listed)
    return whole


def drift(
    source: str, directory: str, renderings: Renderings, target: str | None, known: Known
) -> Drift:
    root = Path(directory)
    with as_diagnostics(directory):
        parts = _parts(source, root, renderings, target)
    drifts = {
        folder: output_folder.drift(str(root / folder), files, own_target, known, within=folder)
        for folder, files, own_target in parts
    }
    kept = [name for folder, one in drifts.items() for name in _within(folder, one.kept)]
    return Drift("".join(one.difference for one in drifts.values()), kept)


def _parts(
    source: str, root: Path, renderings: Renderings, target: str | None
) -> list[tuple[str, Mapping[str, str], str | None]]:
    """What to write to each folder. Those that are gone come first, and lose all their targets."""
    listed = manifest.parse(read_inside(root, INDEX), root / INDEX).files
    gone = sorted("" if folder == "." else folder for folder in listed)
    gone = [folder for folder in reversed(gone) if folder not in renderings]
    for folder in [*gone, *renderings]:
        output_folder.refuse_outside(root, folder)
    for folder in gone:
        _refuse_living(source, root, folder, str(listed[folder or "."]))
    _refuse_overlap(root, renderings)
    return [
        *((folder, {}, None) for folder in gone),
        *((folder, files, target) for folder, files in renderings.items()),
    ]


def _refuse_living(source: str, root: Path, folder: str, former_source: str) -> None:
    """A workspace that this run did not look for is not gone."""
    home = os.path.normpath(os.path.join(os.path.realpath(root), former_source, folder))
    if holds_workspace(home) and not is_inside(home, os.path.realpath(source)):
        message = f"this would remove `{root / folder}`, whose workspace is outside `{source}`"
        hint = "render the same folder as before, or give this one its own --out"
        raise ProvctlError(Diagnostic("export.would-remove", message, help=hint))


def _refuse_overlap(root: Path, renderings: Renderings) -> None:
    """A workspace in `prod/kubernetes` would write among the manifests of `prod`."""
    taken = {
        PurePosixPath(folder, name.partition("/")[0])
        for folder, files in renderings.items()
        for name in files
    }
    for folder in map(PurePosixPath, renderings):
        if shared := taken & {folder, *folder.parents}:
            message = f"two workspaces would both be rendered to `{root / shared.pop()}`"
            hint = f"rename the folder of the workspace in `{folder}`"
            raise ProvctlError(Diagnostic("export.foreign-file", message, help=hint))


def _list(source: str, root: Path, folders: list[str]) -> None:
    way = Path(os.path.relpath(os.path.realpath(source), os.path.realpath(root))).as_posix()
    content = manifest.dump({folder or ".": way for folder in folders})
    if read_inside(root, INDEX) != content:
        root.mkdir(parents=True, exist_ok=True)
        write_whole(str(root / INDEX), content)


def _forget(root: Path, folder: str) -> None:
    (root / folder / MANIFEST).unlink(missing_ok=True)
    with contextlib.suppress(OSError):  # it holds something else
        for empty in [Path(folder), *Path(folder).parents][:-1]:
            (root / empty).rmdir()


def _within(folder: str, names: list[str]) -> list[str]:
    return [str(PurePosixPath(folder, name)) for name in names]
