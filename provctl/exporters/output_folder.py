"""Keeps a folder equal to a rendering, without touching anything else in it.

A manifest in the folder lists what was written there, each file with its SHA-256. Only those
files are ever replaced, and one is removed only while it is still as it was written.
"""

import contextlib
import difflib
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source
from provctl.core.struct import Struct
from provctl.masking import MaskedSource

MANIFEST = ".provctl-manifest.json"
_VERSION = 1
_STAGING = ".provctl-staging-"


class Changes(Struct):
    """Relative paths, by what became of them."""

    written: list[str]
    removed: list[str]
    unchanged: list[str]


def write(directory: str, files: Mapping[str, str]) -> Changes:
    """Write the files and remove stale ones. Raises ProvctlError, having changed no file."""
    with _as_diagnostics(directory):
        root = Path(directory)
        listed = _read_manifest(root)
        wanted = {name: text.encode() for name, text in files.items()}
        found = {name: _read(root, name) for name in wanted}
        changed = [name for name in wanted if found[name] != wanted[name]]
        if foreign := [name for name in changed if found[name] is not None and name not in listed]:
            raise ProvctlError(*(_foreign(root / name) for name in foreign))
        for left_by_a_killed_run in root.glob(f"{_STAGING}*"):
            shutil.rmtree(left_by_a_killed_run, ignore_errors=True)
        stale = list(_stale(root, listed, files))
        digests = {name: _digest(content) for name, content in wanted.items()}
        if changed or listed != digests:
            _replace(root, {name: wanted[name] for name in changed}, stale, listed, digests)
    return Changes(changed, stale, [name for name in wanted if found[name] == wanted[name]])


def drift(directory: str, files: Mapping[str, str]) -> str:
    """What `write` would change, as a unified diff with literal secrets masked."""
    with _as_diagnostics(directory):
        root = Path(directory)
        sides: dict[str, tuple[bytes | None, bytes | None]] = {
            name: (_read(root, name), text.encode()) for name, text in files.items()
        }
        for name, content in _stale(root, _read_manifest(root), files).items():
            sides[name] = (content, None)
    return "".join(
        line
        for name, (old, new) in sorted(sides.items())
        if old != new
        for line in _diff(name, old, new)
    )


def _replace(
    root: Path,
    changed: dict[str, bytes],
    stale: list[str],
    listed: dict[str, str],
    digests: dict[str, str],
) -> None:
    """Write everything aside first. What follows is renames, each of which is all or nothing."""
    root.mkdir(parents=True, exist_ok=True)
    # The first manifest lists the old files and the new, so any run can finish an interrupted one.
    steps = [
        (MANIFEST, _manifest(digests | listed)),
        *changed.items(),
        (MANIFEST, _manifest(digests)),
    ]
    with tempfile.TemporaryDirectory(prefix=_STAGING, dir=root) as staging:
        for index, (_, content) in enumerate(steps):
            Path(staging, str(index)).write_bytes(content)
        for name in changed:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
        for index, (name, _) in enumerate(steps):
            if index == len(steps) - 1:
                _remove(root, stale)
            os.replace(Path(staging, str(index)), root / name)


def _remove(root: Path, names: list[str]) -> None:
    for name in names:
        (root / name).unlink()
        for folder in PurePosixPath(name).parents[:-1]:
            if any((root / folder).iterdir()):
                break
            (root / folder).rmdir()


def _stale(root: Path, listed: dict[str, str], files: Mapping[str, str]) -> dict[str, bytes]:
    """The files of an earlier rendering that this one lacks, and that no one has edited."""
    stale = {}
    for name, digest in listed.items():
        if name not in files and _leads_inside(root, name) and (root / name).is_file():
            content = (root / name).read_bytes()
            if _digest(content) == digest:
                stale[name] = content
    return stale


def _leads_inside(root: Path, name: str) -> bool:
    steps = name.split("/")
    if any(not step or "\\" in step or "\0" in step for step in steps):
        return False
    # Nothing hidden is rendered, which also rules out `..` and `.git`.
    if name != MANIFEST and any(step.startswith(".") for step in steps):
        return False
    return not any(root.joinpath(*steps[:count]).is_symlink() for count in range(1, len(steps) + 1))


def _read(root: Path, name: str) -> bytes | None:
    path = root / name
    if not _leads_inside(root, name):
        message = f"`{path}` is behind a symbolic link, or otherwise leads outside the folder"
        raise ProvctlError(
            Diagnostic("export.outside", message, help="remove the link, or render elsewhere")
        )
    if path.exists() and not path.is_file():
        raise ProvctlError(_foreign(path))
    return path.read_bytes() if path.exists() else None


def _read_manifest(root: Path) -> dict[str, str]:
    content = _read(root, MANIFEST)
    if content is None:
        return {}
    try:
        manifest = json.loads(content)
    except (ValueError, RecursionError):
        manifest = None
    match manifest:
        case {"version": version, "files": dict(files)} if version == _VERSION:
            return files
        case {"version": int(version)} if version > _VERSION:
            problem, advice = "was written by a later provctl", "upgrade provctl"
        case _:
            problem, advice = (
                "is damaged",
                "restore it (after a merge, either side will do) and render again",
            )
    raise ProvctlError(Diagnostic("export.manifest", f"`{root / MANIFEST}` {problem}", help=advice))


def _manifest(digests: dict[str, str]) -> bytes:
    return (
        json.dumps({"version": _VERSION, "files": dict(sorted(digests.items()))}, indent=2) + "\n"
    ).encode()


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _foreign(path: Path) -> Diagnostic:
    message = f"`{path}` is in the way, and provctl did not write it"
    return Diagnostic(
        "export.foreign-file", message, help="move it away, or render to another folder"
    )


@contextlib.contextmanager
def _as_diagnostics(directory: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot use `{error.filename2 or error.filename or directory}`: {error.strerror}"
        raise ProvctlError(Diagnostic("export.io", message)) from None


def _diff(name: str, old: bytes | None, new: bytes | None) -> Iterator[str]:
    """The real lines are compared, so that a changed secret shows as a change."""
    (old_lines, old_shown), (new_lines, new_shown) = _lines(old), _lines(new)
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


def _lines(content: bytes | None) -> tuple[list[str], list[str]]:
    """A file's lines as they are, and as they may be shown."""
    text = (content or b"").decode(errors="replace")
    masked = MaskedSource(Source("rendered.yaml", text))
    lines, shown, start = [], [], 0
    while start < len(text):
        end = text.find("\n", start)
        ending = "\n" if end >= 0 else "\n\\ No newline at end of file\n"
        end = len(text) if end < 0 else end
        lines.append(text[start : end + 1])
        shown.append(masked.show(start, end) + ending)
        start = end + 1
    return lines, shown
