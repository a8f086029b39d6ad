"""Puts a workspace's layers in order, for one mode."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from provctl.check.own_file import OwnValue
from provctl.core.data import FAULTY, FieldPath, without
from provctl.core.diagnostics import ProvctlError
from provctl.lang.convert import name_of, untagged
from provctl.lang.runtime.records import Record
from provctl.workspace.layer.data_layer import file_layers, single_layer
from provctl.workspace.layer.derived import derive
from provctl.workspace.layer.own_contracts import OwnContracts
from provctl.workspace.layer.stack import ADDITIVE, Stack
from provctl.workspace.layer.value import Layer
from provctl.workspace.read.extends import MODE_KEYS, TEAM_MODE, Chain
from provctl.workspace.read.set_option import Setting

if TYPE_CHECKING:
    from provctl.check.shapes import Shape
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.convert import Tree
    from provctl.workspace.modes import Modes
    from provctl.workspace.read.extends import Loader, WorkspaceFile


class Assembler:
    """Keeps the layers that the workspaces with these modes share: presets, bases and `--set`s."""

    def __init__(self, loader: Loader, modes: Modes, settings: Sequence[str]) -> None:
        self.loader = loader
        self.modes = modes
        self.platform = platform = loader.platform
        self._texts = settings
        self._settings = self._read_settings(platform.shape.at)
        self._shared: dict[tuple[str, str | None], list[Layer]] = {}
        self._presets: dict[str, Chain] = {}

    def _read_settings(self, shape_at: Callable[[FieldPath], Shape]) -> list[Layer]:
        settings = [Setting(text, shape_at) for text in self._texts]
        return [single_layer(self.platform, "set", one, self.modes) for one in settings]

    def named_mode(self, chain: Chain) -> str:
        """The mode that the highest layer names."""
        named: list[Tree] = []
        for head in [one.head.data for one in chain.files] + [one.data for one in self._settings]:
            if isinstance(head, dict):
                named += [head[key] for key in MODE_KEYS if key in head]
                named += (
                    [head[TEAM_MODE]] if self.modes.is_organised and head.get(TEAM_MODE) else []
                )
        mode = self.modes.named(name_of(named[-1]) or "") if named else None
        return mode or self.modes.default.name

    def with_presets(self, chain: Chain, mode: str) -> Chain:
        """The presets of a team's mode are files like any base, below all the others."""
        for definition in reversed(self.modes[mode].definitions):
            name = str(definition.path[-1])
            if name not in self._presets:
                self._presets[name] = self._preset_chain(definition.at("preset"))
            chain = chain.above(self._presets[name])
        return chain

    def _preset_chain(self, preset: OwnValue) -> Chain:
        try:
            is_named = isinstance(preset.value, str)
            chain = self.loader.chain(preset.find(self.loader.files) if is_named else None)
        except ProvctlError as error:
            return Chain(None, (), (*error.diagnostics,), False)
        heads = [OwnValue(one.file, one.head) for one in chain.files if one.file == chain.top]
        message, hint = "a preset cannot choose a mode", "remove this: `from` has chosen it"
        faults = [
            head.at(key).fault("contract.unknown-field", message, hint)
            for head in heads
            for key in (*MODE_KEYS, TEAM_MODE)
            if key in head.value
        ]
        return chain._replace(diagnostics=(*chain.diagnostics, *faults))

    def stack(self, chain: Chain, mode: str) -> Stack:
        layers = self._layers(chain, mode, self._settings)
        if self._texts and (own := OwnContracts(self.platform.shape, layers)).shapes:
            # Only now is it known how the layers' own contracts want a `--set` to be read.
            layers = self._layers(chain, mode, self._read_settings(own.at))
        stack = Stack.of(layers)
        return derive(stack, self.platform, self.modes[mode], self.loader.files, chain.top)

    def _layers(self, chain: Chain, mode: str, settings: list[Layer]) -> list[Layer]:
        by_file = [self._data_layers(loaded, mode) for loaded in chain.files]
        if not all(by_file):
            by_file = self._with_nickel(chain, mode, by_file, settings)
        own = [one for layers in by_file for one in layers]
        for config in [one for one in own if one.mode_key == TEAM_MODE]:
            own = [_less_repeats(one, config) if one.file in chain.presets else one for one in own]
        return [*self._preset(mode), *own, *settings]

    def _preset(self, mode: str) -> list[Layer]:
        """The built-in preset, and the layer that gives a team's mode its name."""
        if ("", mode) not in self._shared:
            layers = [single_layer(self.platform, "mode", self.modes[mode].preset)]
            for own in self.modes[mode].definitions[-1:]:
                layers.append(Layer("mode", own.input, None, own.path, {TEAM_MODE: mode}))
            self._shared["", mode] = layers
        return self._shared["", mode]

    def _data_layers(self, loaded: WorkspaceFile, mode: str) -> list[Layer]:
        """The layers of a data file. Those of a Nickel file must wait for all the others."""
        if isinstance(loaded.content, Record):
            return []
        layers = self._shared.get((loaded.file.real, mode))
        if layers is None:
            layers = file_layers(self.platform, self.modes, loaded.head, loaded.file, mode)
        if self.loader.is_base(loaded.file):
            self._shared[loaded.file.real, mode] = layers
        return layers

    def _with_nickel(
        self, chain: Chain, mode: str, by_file: list[list[Layer]], settings: list[Layer]
    ) -> list[list[Layer]]:
        from provctl.workspace.layer.computed import FinalRecord
        from provctl.workspace.layer.nickel_layer import nickel_layers

        parts: list[Tree | Record] = [layer.data for layer in self._preset(mode)]
        for loaded, layers in zip(chain.files, by_file, strict=True):
            parts += [loaded.content] if isinstance(loaded.content, Record) else []
            parts += [layer.data for layer in layers]
        parts += [layer.data for layer in settings]
        final = FinalRecord(self.platform, self.modes, mode, parts)
        return [
            layers or nickel_layers(loaded, final)
            for loaded, layers in zip(chain.files, by_file, strict=True)
        ]


def _less_repeats(preset: Layer, config: Layer) -> Layer:
    """A rendered config already has the items that its preset adds, such as `resources`."""
    repeated = [
        (key,)
        for key in ADDITIVE
        if isinstance(items := untagged(preset.data.get(key)), list)
        and isinstance(rendered := untagged(config.data.get(key)), list)
        and all(item in rendered for item in items)
    ]
    return replace(preset, data=without(preset.data, repeated))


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
