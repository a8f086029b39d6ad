"""Renders a resolved config: one target for standard output, or the files of a folder."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple, cast

from provctl import formats
from provctl.exporters.registry import CONFIG, TARGETS

if TYPE_CHECKING:
    from provctl.core.data import Fields
    from provctl.exporters.kubernetes.manifests import Manifests
    from provctl.exporters.registry import Export
    from provctl.formats import Format
    from provctl.plan.planner import Planner


class Rendering(NamedTuple):
    """Texts by relative path, and what an operator has to know before using them."""

    files: dict[str, str]
    notes: list[str]


class Renderer:
    """Plans and exports for each target once, so that what was judged is what is written."""

    def __init__(self, config: Fields) -> None:
        self._config = config
        self._planner: Planner | None = None
        self._exports: dict[str, Export] = {}

    @property
    def planner(self) -> Planner:
        from provctl.plan.planner import Planner

        self._planner = self._planner or Planner(self._config)
        return self._planner

    @property
    def kubernetes(self) -> Manifests:
        return cast("Manifests", self._export("kubernetes"))

    def stream(self, target: str | None, format: Format) -> Rendering:
        """One target as at most one text. By default Kubernetes, if a service runs there."""
        if target is None and format != "toml" and self.planner.plan("cluster").services:
            target = "kubernetes"
        if target is None or target == CONFIG:
            return self._config_file(format)
        text = self._export(target).stream(format)
        return self._explained(target, {target: text} if text else {})

    def folder(self, target: str | None, format: Format) -> Rendering:
        """The files of one target, or the config and all the targets that apply."""
        if target == CONFIG:
            return self._config_file(format)
        if target:
            return self._explained(target, self._export(target).files(format))
        files, notes = self._config_file(format)
        for name, entry in TARGETS.items():
            export = self._export(name)
            # Only the config can be TOML.
            own = export.files("yaml" if format == "toml" else format)
            files |= own
            notes += export.notes() if own else []
            if entry.runtime != "containers":  # those are the same services over again
                files |= self.planner.plan(entry.runtime).settings_files()
        return Rendering(files, notes)

    def _export(self, name: str) -> Export:
        if name not in self._exports:
            target = TARGETS[name]
            plan = self.planner.plan(target.runtime)
            self._exports[name] = import_module(target.module).export(plan)
        return self._exports[name]

    def _config_file(self, format: Format) -> Rendering:
        return Rendering({f"config.{format}": formats.write(self._config, format)}, [])

    def _explained(self, target: str, files: dict[str, str]) -> Rendering:
        if files:
            return Rendering(files, self._export(target).notes())
        return Rendering({}, [f"nothing to render for {target}: {TARGETS[target].why_empty}"])
