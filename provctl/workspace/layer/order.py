"""Puts a workspace's layers in order, for one mode."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from provctl.core.data import FAULTY, FieldPath
from provctl.lang.convert import name_of
from provctl.lang.runtime.records import Record
from provctl.workspace.layer.data_layer import file_layers, single_layer
from provctl.workspace.layer.derived import derive
from provctl.workspace.layer.stack import Stack
from provctl.workspace.read.extends import MODE_KEYS
from provctl.workspace.read.set_option import Setting

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.value import Layer
    from provctl.workspace.read.extends import Chain, Loader, WorkspaceFile


class Assembler:
    """Keeps the layers that workspaces share: the modes, the bases and the `--set`s."""

    def __init__(self, loader: Loader, settings: Sequence[str]) -> None:
        self.loader = loader
        self.platform = platform = loader.platform
        self._settings = [
            single_layer(platform, "set", Setting(text, platform.shape.at)) for text in settings
        ]
        self._shared: dict[tuple[str, str | None], list[Layer]] = {}

    def named_mode(self, chain: Chain) -> str:
        """The mode that the highest layer names."""
        heads = [one.head.data for one in chain.files] + [layer.data for layer in self._settings]
        records = [head for head in heads if isinstance(head, dict)]
        named = [record[key] for record in records for key in MODE_KEYS if key in record]
        mode = self.platform.modes.named(name_of(named[-1]) or "") if named else None
        return mode or self.platform.modes.default.name

    def stack(self, chain: Chain, mode: str) -> Stack:
        by_file = [self._data_layers(loaded, mode) for loaded in chain.files]
        preset = self._preset(mode)
        if not all(by_file):
            by_file = self._with_nickel(chain, mode, by_file)
        stack = Stack.of([*preset, *[one for layers in by_file for one in layers], *self._settings])
        return derive(stack, self.platform, self.platform.modes[mode], self.loader.files, chain.top)

    def _preset(self, mode: str) -> list[Layer]:
        if ("", mode) not in self._shared:
            preset = self.platform.modes[mode].preset
            self._shared["", mode] = [single_layer(self.platform, "mode", preset)]
        return self._shared["", mode]

    def _data_layers(self, loaded: WorkspaceFile, mode: str) -> list[Layer]:
        """The layers of a data file. Those of a Nickel file must wait for all the others."""
        if isinstance(loaded.content, Record):
            return []
        layers = self._shared.get((loaded.file.real, mode))
        if layers is None:
            layers = file_layers(self.platform, loaded.head, loaded.file, mode)
        if self.loader.is_base(loaded.file):
            self._shared[loaded.file.real, mode] = layers
        return layers

    def _with_nickel(
        self, chain: Chain, mode: str, by_file: list[list[Layer]]
    ) -> list[list[Layer]]:
        from provctl.workspace.layer.computed import FinalRecord
        from provctl.workspace.layer.nickel_layer import nickel_layers

        parts: list[Tree | Record] = [self._preset(mode)[0].data]
        for loaded, layers in zip(chain.files, by_file, strict=True):
            parts += [loaded.content] if isinstance(loaded.content, Record) else []
            parts += [layer.data for layer in layers]
        final = FinalRecord(self.platform, mode, parts + [layer.data for layer in self._settings])
        return [
            layers or nickel_layers(loaded, final)
            for loaded, layers in zip(chain.files, by_file, strict=True)
        ]


def reading_faults(layers: Sequence[Layer]) -> list[Diagnostic]:
    """What was wrong with the text of the layers, before any contract saw it."""
    recovered = {span for layer in layers for span in layer.recovered}
    if recovered:  # through an alias, the same number may also stand where it is no text
        recovered -= {one.locate(path).value for one in layers for path in _faulty_in(one.data, ())}
    faults = [fault for layer in layers for fault in layer.input_faults]
    own = [diagnostic for layer in layers for diagnostic in layer.diagnostics]
    return [fault for fault in faults if fault.span not in recovered] + own


def _faulty_in(tree: Tree, path: FieldPath) -> list[FieldPath]:
    if not isinstance(tree, dict | list):
        return [path] if tree is FAULTY else []
    parts = tree.items() if isinstance(tree, dict) else enumerate(tree)
    return [found for step, part in parts for found in _faulty_in(part, (*path, step))]
