"""Finds the files to work on."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache

from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError
from provctl.core.source import Source, Span
from provctl.formats import format_of

NAMES = tuple(f"workspace.{extension}" for extension in ("yaml", "yml", "toml", "json", "ncl"))
_START = "`provctl init` starts a workspace.yaml; .yml, .toml, .json and .ncl also work"


def workspaces(paths: Sequence[str], warnings: list[Diagnostic] | None = None) -> list[str]:
    """Each file given, and every workspace under each folder. With none, here or above."""
    if not paths:
        found = _under(".", warnings) or _nearest_above(".")
        if not found:
            raise UsageError("there is no workspace here, below or above", _START)
        return found
    found = []
    for path in paths:
        if not os.path.lexists(path):
            raise UsageError(f"there is no file or folder `{path}`")
        found += _under(path, warnings) if os.path.isdir(path) else [path]
    if not found:
        raise UsageError(f"there is no workspace under {', '.join(paths)}", _START)
    return _each_once(found)


def workspace(path: str | None) -> str | None:
    """The workspace that PATH names. With no PATH, the one here or above, if there is one."""
    if path is not None and not os.path.lexists(path):
        raise UsageError(f"there is no file or folder `{path}`")
    if path is not None and not os.path.isdir(path):
        return path
    found = _in(path) if path else _nearest_above(".")
    if path and not found:
        below = [os.path.dirname(one) for one in _under(path)]
        hint = f"name one of: {', '.join(below[:5])}" if below else _START
        raise UsageError(f"there is no workspace in `{path}`", hint)
    if rivals := found and rival_faults(found[0]):
        raise ProvctlError(*rivals)
    return found[0] if found else None


def data_files(paths: Sequence[str], warnings: list[Diagnostic] | None = None) -> list[str]:
    """Each file given, and every YAML, JSON and TOML file under each folder."""
    if not paths:
        raise UsageError("name the files to check against the contract")
    found = [
        one
        for path in paths
        for one in (_under(path, warnings, format_of) if os.path.isdir(path) else [path])
    ]
    if not found:
        raise UsageError(f"there is no data file under {', '.join(paths)}")
    if not any(map(os.path.lexists, found)):
        raise UsageError(f"there is no file or folder `{found[0]}`")
    return _each_once(found)


def policy_tests(paths: Sequence[str], warnings: list[Diagnostic]) -> list[str]:
    """Each file given, and every `*.test.yaml` under each folder, or under this one."""
    found = []
    for path in paths or ["."]:
        if not os.path.lexists(path):
            raise UsageError(f"there is no file or folder `{path}`")
        found += _under(path, warnings, _is_policy_test) if os.path.isdir(path) else [path]
    if not found:
        raise UsageError(f"there is no *.test.yaml under {', '.join(paths) or 'this folder'}")
    return _each_once(found)


def _is_policy_test(name: str) -> bool:
    return name.endswith((".test.yaml", ".test.yml"))


def rival_faults(path: str) -> list[Diagnostic]:
    """An error if a workspace is not the only one in its folder."""
    folder, name = os.path.split(path)
    files = [Span(Source(one, ""), 0, 0) for one in (_in(folder) if name in NAMES else ())]
    if len(files) < 2:
        return []
    names = " and ".join(os.path.basename(file.source.name) for file in files)
    message = f"a folder holds one workspace, but this one has {names}"
    hint = "keep one, or rename the other and list it under `extends`"
    return [Diagnostic("input.several-workspaces", message, files[0], help=hint)]


def _each_once(paths: list[str]) -> list[str]:
    """`./a.yaml` is `a.yaml`, and a folder is its link. The first spelling is kept."""
    real = cache(os.path.realpath)
    spellings: dict[str, str] = {}
    for path in paths:
        folder, name = os.path.split(path)
        spellings.setdefault(os.path.join(real(folder), name), path)
    return list(spellings.values())


def _in(folder: str) -> list[str]:
    try:
        names = set(os.listdir(folder or "."))
    except OSError:
        return []
    return [os.path.normpath(os.path.join(folder, name)) for name in NAMES if name in names]


def _nearest_above(folder: str) -> list[str]:
    """Looks no further up than the top of a git work tree."""
    while not (found := _in(folder)):
        parent = os.path.join(folder, os.pardir)
        if os.path.lexists(os.path.join(folder, ".git")) or os.path.samefile(folder, parent):
            break
        folder = parent
    return found


def _under(
    folder: str,
    warnings: list[Diagnostic] | None = None,
    is_wanted: Callable[[str], object] = NAMES.__contains__,
) -> list[str]:
    from provctl.files.ignore import candidates

    found = candidates(folder, is_wanted, [] if warnings is None else warnings)
    return sorted(os.path.normpath(os.path.join(folder, one)) for one in found)


def holds_workspace(folder: str) -> bool:
    return any(os.path.lexists(os.path.join(folder, name)) for name in NAMES)
