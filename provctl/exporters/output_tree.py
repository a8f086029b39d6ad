"""Keeps a folder equal to the renderings of many workspaces, each in an output folder of its own.

An index lists those folders, so that the files of a workspace that is gone can be removed, and
a folder that was rendered by other means is left alone.
"""

import contextlib
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.exporters import folder_manifest as manifest
from provctl.exporters import output_folder
from provctl.exporters.folder_manifest import INDEX, MANIFEST
from provctl.exporters.output_folder import Changes, Drift, as_diagnostics, read_inside
from provctl.files.atomic import write_whole

# Each workspace's texts, by its folder. That of the top is "".
Renderings = Mapping[str, Mapping[str, str]]


def write(directory: str, renderings: Renderings, target: str | None) -> Changes:
    """Raises ProvctlError, having changed no file, if any of the folders is in the way."""
    root = Path(directory)
    with as_diagnostics(directory):
        parts = _parts(root, renderings, target)
        for folder, files, own_target in parts:
            output_folder.refuse_conflicts(str(root / folder), files, own_target)
        # As in one folder, what is listed first can be cleared up after an interruption.
        _list(root, [folder for folder, _, _ in parts])
        whole, listed = Changes([], [], [], [], []), list(renderings)
        for folder, files, own_target in parts:
            changes = output_folder.write(str(root / folder), files, own_target)
            for kind, names in vars(changes).items():
                getattr(whole, kind).extend(_within(folder, names))
            if changes.kept:
                listed.append(folder)
            elif folder not in renderings:
                _forget(root, folder)
        _list(root, listed)
    return whole


def drift(
    directory: str, renderings: Renderings, target: str | None, secrets: Iterable[str]
) -> Drift:
    root, known = Path(directory), set(secrets)
    with as_diagnostics(directory):
        parts = _parts(root, renderings, target)
    drifts = {
        folder: output_folder.drift(str(root / folder), files, own_target, known, within=folder)
        for folder, files, own_target in parts
    }
    kept = [name for folder, one in drifts.items() for name in _within(folder, one.kept)]
    return Drift("".join(one.difference for one in drifts.values()), kept)


def _parts(
    root: Path, renderings: Renderings, target: str | None
) -> list[tuple[str, Mapping[str, str], str | None]]:
    """What to write to each folder. Those that are gone come first, and lose all their targets."""
    listed = manifest.parse(read_inside(root, INDEX), root / INDEX).files
    gone = sorted("" if folder == "." else folder for folder in listed)
    gone = [folder for folder in reversed(gone) if folder not in renderings]
    for folder in [*gone, *renderings]:
        output_folder.refuse_outside(root, folder)
    _refuse_overlap(root, renderings)
    return [
        *((folder, {}, None) for folder in gone),
        *((folder, files, target) for folder, files in renderings.items()),
    ]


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


def _list(root: Path, folders: list[str]) -> None:
    content = manifest.dump({folder or ".": "" for folder in folders})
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
