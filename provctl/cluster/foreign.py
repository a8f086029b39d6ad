"""Tells the manifests in a folder from the files that kubectl would never be given."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import TYPE_CHECKING

from provctl import formats
from provctl.check import wording
from provctl.core.data import part_of
from provctl.core.diagnostics import ProvctlError

if TYPE_CHECKING:
    from provctl.core.data import Data
    from provctl.core.source import Source

CHART, KUSTOMIZATION, OTHER = "chart", "kustomization", "other"

_KUSTOMIZATIONS = ("kustomization.yaml", "kustomization.yml", "Kustomization")
# All else that a kustomization names is a patch, a plugin's settings or a generator's input.
_WHOLE_OBJECTS = ("resources", "bases", "components")
_BUILT_IN = "builtin"  # the `apiVersion` of kustomize's own plugins
_CHART_FOLDERS = ("templates", "charts", "ci", "tests")
_MARKS = ("apiVersion", "kind", "metadata")
_CHECK = "provctl validate --contract kubernetes -"


def foreign_files(paths: Sequence[str]) -> dict[str, str]:
    """Those of these files that are no manifests, each with the reason."""
    found = _tool_files(paths)
    return found | {
        path: OTHER for path in paths if path not in found and not _may_be_manifest(path)
    }


def _tool_files(paths: Sequence[str]) -> dict[str, str]:
    here = os.getcwd()
    files = {os.path.normpath(os.path.join(here, path)): path for path in paths}

    @cache
    def upward(folder: str) -> tuple[str, ...]:
        parent = os.path.dirname(folder)
        is_top = parent == folder or os.path.lexists(os.path.join(folder, ".git"))
        return (folder,) if is_top else (folder, *upward(parent))

    folders = {folder for file in files for folder in upward(os.path.dirname(file))}
    charts = {folder for folder in folders if os.path.isfile(os.path.join(folder, "Chart.yaml"))}
    parts = _kustomize_files(folders)
    found = {path: KUSTOMIZATION for file, path in files.items() if file in parts}
    for file, path in files.items() if charts else ():
        for chart in charts.intersection(upward(os.path.dirname(file))):
            first, *below = os.path.relpath(file, chart).split(os.sep)
            if not below or first in _CHART_FOLDERS:
                found[path] = CHART
    return found


def _kustomize_files(folders: Iterable[str]) -> set[str]:
    """The kustomizations in these folders, and what they name but for whole objects."""
    parts, whole, roots = set[str](), set[str](), set[str]()
    for folder, name in product(folders, _KUSTOMIZATIONS):
        if os.path.isfile(path := os.path.join(folder, name)):
            parts.add(path)
            roots.add(folder)
            for fields in _records(path):
                whole |= _named([fields.pop(key, None) for key in _WHOLE_OBJECTS], folder)
                parts |= _named(fields, folder)
    plugins = {file: found for file in parts | whole if (found := _plugin_settings(file))}
    # A plugin's paths start at whichever kustomization uses it.
    parts.update(*[_named([*plugins.values()], root) for root in roots])
    return (parts - whole).union(plugins)


def _plugin_settings(path: str) -> list[Data]:
    """These look like objects, and a kustomization of transformers has them as `resources`."""
    records = _records(path, _BUILT_IN) if formats.format_of(path) else []
    return [*records] if all(one.get("apiVersion") == _BUILT_IN for one in records) else []


def _records(path: str, word: str = "") -> list[dict[str, Data]]:
    """The documents of a file that has this word."""
    try:
        source = formats.read_source(path, path)
        documents = formats.read_as_kubectl(source) if word in source.text else []
    except ProvctlError:
        return []  # kustomize will say so, and until then the files count as manifests
    return [one.data for one in documents if isinstance(one.data, dict)]


def _named(value: Data, folder: str) -> set[str]:
    """A generator's file may be given as `key=path`."""
    names = [name for text in _texts(value) for name in (text, text.rpartition("=")[2])]
    return {os.path.normpath(os.path.join(folder, name)) for name in names}


def _texts(value: Data) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def _may_be_manifest(path: str) -> bool:
    try:
        return has_manifest(formats.read_source(path, path))
    except ProvctlError:
        return True  # so that the check says why it cannot be read


def has_manifest(source: Source) -> bool:
    """Other tools use `kind` or `apiVersion` alone, and a manifest may have lost one of them."""
    if len(set(re.findall(f"(?m)^({'|'.join(_MARKS)}):", source.text))) > 1:
        return True
    if sum(mark in source.text for mark in _MARKS) < 2:
        return False
    try:
        documents = formats.read_as_kubectl(source)
    except ProvctlError:
        return "apiVersion" in source.text
    return any(sum(part_of(one.data, mark) is not None for mark in _MARKS) > 1 for one in documents)


def skipped_note(reasons: Iterable[str]) -> str | None:
    """What was left out of a run, and how to check it."""
    counts = Counter(reasons)
    words = {
        CHART: ("of Helm charts", f"a chart with `helm template DIR | {_CHECK}`"),
        KUSTOMIZATION: ("of kustomize", f"a kustomization with `kustomize build DIR | {_CHECK}`"),
        OTHER: ("with no `apiVersion` and `kind`", "any file by naming it"),
    }
    present = [(counts[reason], *words[reason]) for reason in words if counts[reason]]
    what = [f"{count:,} {'file' if count == 1 else 'files'} {which}" for count, which, _ in present]
    how = [way for _, _, way in present]
    if not present:
        return None
    return f"skipped {wording.joined(what, 'and')}; check {wording.joined(how, 'and')}"
