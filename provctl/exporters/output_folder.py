"""Keeps a folder equal to a rendering, without touching anything else in it.

A manifest in the folder lists what was written there, each file with its SHA-256. Only those
files are ever replaced, and one is removed only while it is still as it was written.
"""

import contextlib
import difflib
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.struct import Struct
from provctl.exporters import folder_manifest as manifest
from provctl.exporters.folder_manifest import INDEX, MANIFEST
from provctl.files.atomic import keep_access
from provctl.masking.difference import Known, MaskedFiles

_STAGING = ".provctl-staging-"
_GOES_WITH = {"kustomization": "kubernetes", "services": "systemd"}


class Changes(Struct):
    """Relative paths, by what became of them."""

    written: list[str]
    removed: list[str]
    unchanged: list[str]
    kept: list[str]  # no longer rendered, but edited
    overwritten: list[str]  # edited, and written anew


class Drift(Struct):
    difference: str  # what `write` would change, as a unified diff with literal secrets masked
    kept: list[str]


class _Survey(Struct):
    """What the folder holds, beside a rendering."""

    listed: dict[str, str]
    found: dict[str, bytes | None]  # for each file of the rendering
    stale: dict[str, bytes]  # no longer rendered, and as they were written
    kept: list[str]


def write(directory: str, files: Mapping[str, str], target: str | None = None) -> Changes:
    """Write the files of `target`, or of all targets, and remove stale ones.

    Raises ProvctlError, having changed no file.
    """
    root, wanted = Path(directory), {name: text.encode() for name, text in files.items()}
    with as_diagnostics(directory):
        if wanted:
            root.mkdir(parents=True, exist_ok=True)
        with _locked(root):
            survey = _survey(root, wanted, target)
            found, listed = survey.found, survey.listed
            changed = {name: new for name, new in wanted.items() if found[name] != new}
            replaced = {name: old for name in changed if (old := found[name]) is not None}
            _refuse_foreign(root, wanted, survey)
            _replace(root, wanted, changed, survey)
    unchanged = [name for name in wanted if name not in changed]
    edited = [name for name, old in replaced.items() if not manifest.matches(old, listed[name])]
    return Changes(list(changed), list(survey.stale), unchanged, survey.kept, edited)


def refuse_conflicts(directory: str, files: Mapping[str, str], target: str | None) -> None:
    """Raise what `write` would, and write nothing."""
    root, wanted = Path(directory), {name: text.encode() for name, text in files.items()}
    _refuse_foreign(root, wanted, _survey(root, wanted, target))


def drift(
    directory: str,
    files: Mapping[str, str],
    target: str | None,
    secrets: Known,
    *,
    within: str = "",
) -> Drift:
    """How the folder differs from what `write` would make of it. Names start with `within`."""
    root, wanted = Path(directory), {name: text.encode() for name, text in files.items()}
    with as_diagnostics(directory), _locked(root):
        survey = _survey(root, wanted, target)
    sides = {name: (old, wanted.get(name)) for name, old in (survey.found | survey.stale).items()}
    texts = MaskedFiles([(name, side) for name, both in sides.items() for side in both], secrets)
    difference = "".join(
        line
        for name, (old, new) in sorted(sides.items())
        if old != new
        for line in _diff(str(PurePosixPath(within, name)), old, new, texts)
    )
    return Drift(difference, survey.kept)


@contextlib.contextmanager
def _locked(root: Path) -> Iterator[None]:
    """Wait for any other render. The lock is on the folder itself, so it leaves no file behind."""
    from filelock import lock_descriptor

    with contextlib.ExitStack() as stack:
        # The folder may not be there yet, and not every file system can lock one.
        with contextlib.suppress(OSError):
            folder = os.open(root, os.O_RDONLY)
            stack.callback(os.close, folder)
            lock_descriptor(folder)
        yield


def _survey(root: Path, wanted: dict[str, bytes], target: str | None) -> _Survey:
    listed, pending = manifest.parse(read_inside(root, MANIFEST), root / MANIFEST)
    own = {
        name: (root / name).read_bytes()
        for name in listed
        if _leads_inside(root, name) and (root / name).is_file()
    }
    for name in own.keys() & pending.keys():
        if manifest.matches(own[name], pending[name]):  # an interrupted render got this far
            listed[name] = pending[name]
    left = [name for name in own if name not in wanted]
    if target:
        _refuse_loss(root, left, wanted, target)
    stale = {name: own[name] for name in left if manifest.matches(own[name], listed[name])}
    found = {name: _with_line_ends_of(new, read_inside(root, name)) for name, new in wanted.items()}
    return _Survey(listed, found, stale, [name for name in left if name not in stale])


def _refuse_foreign(root: Path, wanted: dict[str, bytes], survey: _Survey) -> None:
    changed = [name for name, new in wanted.items() if survey.found[name] not in (None, new)]
    if foreign := [name for name in changed if name not in survey.listed]:
        raise ProvctlError(*(_foreign(root / name) for name in foreign))


def _with_line_ends_of(new: bytes, old: bytes | None) -> bytes | None:
    """Git may check a file out with CRLF, which is no change."""
    return old if old is None or b"\r\n" in new else old.replace(b"\r\n", b"\n")


def _refuse_loss(root: Path, left: list[str], wanted: dict[str, bytes], target: str) -> None:
    """One target removes only its own files, and never the last of them."""
    parts = {target, *map(_part, wanted)}
    if others := [name for name in left if _part(name) not in parts]:
        more = f" and {len(others) - 1} more" if others[1:] else ""
        message = (
            f"`--target {target}` would remove what another render wrote to `{root}`: "
            f"`{others[0]}`{more}"
        )
        advice = "leave out --target to update the whole folder, or give this target its own folder"
    elif left and not wanted:
        message = f"there is nothing to render for {target}, which would empty `{root}`"
        advice = "if that is what you mean, delete the folder"
    else:
        return
    raise ProvctlError(Diagnostic("export.would-remove", message, help=advice))


def _part(name: str) -> str:
    """The target that a file is named after, as `compose.json` or `kubernetes/30-app.yaml` are."""
    stem = PurePosixPath(name.partition("/")[0]).stem
    return _GOES_WITH.get(stem, stem)


def _replace(
    root: Path, wanted: dict[str, bytes], changed: dict[str, bytes], survey: _Survey
) -> None:
    """Write everything aside first. What follows is renames, each of which is all or nothing."""
    for left_by_a_killed_run in root.glob(f"{_STAGING}*"):
        shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
    digests = {name: manifest.digest(content) for name, content in wanted.items()}
    # A kept file stays listed, so that it is reported until someone deals with it.
    digests |= {name: survey.listed[name] for name in survey.kept}
    if not changed and manifest.parse(read_inside(root, MANIFEST), root / MANIFEST) == (
        digests,
        {},
    ):
        return
    # The first manifest lists the old files and the new, so any run can finish an interrupted one.
    steps = [
        (MANIFEST, manifest.dump(digests | survey.listed, pending=digests)),
        *changed.items(),
        (MANIFEST, manifest.dump(digests)),
    ]
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=root) as staging:
        for index, (name, content) in enumerate(steps):
            Path(staging, str(index)).write_bytes(content)
            keep_access(str(root / name), os.path.join(staging, str(index)))
        for name in changed:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
        for index, (name, _) in enumerate(steps):
            if index == len(steps) - 1:
                _remove(root, list(survey.stale))
            os.replace(Path(staging, str(index)), root / name)


def _remove(root: Path, names: list[str]) -> None:
    for name in names:
        (root / name).unlink()
        for folder in PurePosixPath(name).parents[:-1]:
            if any((root / folder).iterdir()):
                break
            (root / folder).rmdir()


def _leads_inside(root: Path, name: str) -> bool:
    steps = name.split("/")
    if any(not step or "\\" in step or "\0" in step for step in steps):
        return False
    # Nothing hidden is rendered, which also rules out `..` and `.git`.
    if name not in (MANIFEST, INDEX) and any(step.startswith(".") for step in steps):
        return False
    return not any(root.joinpath(*steps[:count]).is_symlink() for count in range(1, len(steps) + 1))


def refuse_outside(root: Path, name: str) -> None:
    if name and not _leads_inside(root, name):
        message = (
            f"`{root / name}` is behind a symbolic link, or otherwise leads outside the folder"
        )
        raise ProvctlError(
            Diagnostic("export.outside", message, help="remove the link, or render elsewhere")
        )


def read_inside(root: Path, name: str) -> bytes | None:
    path = root / name
    refuse_outside(root, name)
    if path.exists() and not path.is_file():
        raise ProvctlError(_foreign(path))
    return path.read_bytes() if path.exists() else None


def _foreign(path: Path) -> Diagnostic:
    message = f"`{path}` is in the way, and provctl did not write it"
    return Diagnostic(
        "export.foreign-file", message, help="move it away, or render to another folder"
    )


@contextlib.contextmanager
def as_diagnostics(directory: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot use `{error.filename2 or error.filename or directory}`: {error.strerror}"
        raise ProvctlError(Diagnostic("export.io", message)) from None


def _diff(name: str, old: bytes | None, new: bytes | None, texts: MaskedFiles) -> Iterator[str]:
    """The real lines are compared, so that a changed secret shows as a change."""
    (old_lines, old_shown), (new_lines, new_shown) = texts.lines(old), texts.lines(new)
    yield f"--- {'/dev/null' if old is None else f'a/{name}'}\n"
    yield f"+++ {'/dev/null' if new is None else f'b/{name}'}\n"
    for hunk in difflib.SequenceMatcher(None, old_lines, new_lines).get_grouped_opcodes():
        yield f"@@ -{_range(hunk[0][1], hunk[-1][2])} +{_range(hunk[0][3], hunk[-1][4])} @@\n"
        for action, old_start, old_end, new_start, new_end in hunk:
            if action == "equal":
                yield from (f" {line}" for line in new_shown[new_start:new_end])
            else:
                yield from (f"-{line}" for line in old_shown[old_start:old_end])
                yield from (f"+{line}" for line in new_shown[new_start:new_end])


def _range(start: int, end: int) -> str:
    return f"{start + (end > start)},{end - start}"
