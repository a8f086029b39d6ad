"""What follows for the services once all layers are in place.

In this order: `platform: false`, the shared settings that take the place of the mode's,
`service_defaults`, the block of a service with an image, and the files that services name.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from provctl.check.inputs import focus
from provctl.core.data import overlay, part_of, value_at, with_values, without
from provctl.core.diagnostics import Diagnostic
from provctl.lang.convert import name_of
from provctl.workspace.layer.data_layer import single_layer
from provctl.workspace.layer.named_files import NamedFiles
from provctl.workspace.layer.stack import Stack, Under
from provctl.workspace.layer.value import Layer
from provctl.workspace.services import BLOCKS, CUSTOM, each_service, entries, has_own_image

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.files.disk import File, Files
    from provctl.workspace.modes import Mode
    from provctl.workspace.platform import Platform

_DEFAULTS = ("service_defaults",)


def derive(stack: Stack, platform: Platform, mode: Mode, files: Files, top: File | None) -> Stack:
    stack = _without_platform(stack, platform) if stack.data.get("platform") is False else stack
    stack = _with_blocks(_with_defaults(_over_the_mode(stack)), mode)
    return NamedFiles(stack, files, top).read()


def _without_platform(stack: Stack, platform: Platform) -> Stack:
    off = single_layer(platform, "mode", platform.no_platform.settings)
    switch = stack.assignments(("platform",))[-1]
    later = stack.layers[stack.layers.index(switch.layer) :]
    warnings = []
    for path, _ in each_service(off.data):
        winner = stack.winner((*path, "deployment"))
        if winner and winner.layer in later and name_of(winner.value) not in (None, "disabled"):
            message = f"{path[-1]} stays disabled, since `platform` is false"
            hint = "remove this, or run it under `custom_services`"
            place = focus(winner.place)
            warnings.append(
                Diagnostic("merge.ignored", message, place, winner.path, hint, (), "warning")
            )
    return replace(Stack.of([*stack.layers, off]), diagnostics=(*warnings,))


def _over_the_mode(stack: Stack) -> Stack:
    """A block wins over a shared field, but the mode's block must not win over the user's field."""
    preset, *own = stack.layers
    outdone: list[FieldPath] = []
    for path, _ in each_service(preset.data):
        service = value_at(stack.data, path)
        amounts = part_of(service, "resources")
        fields: list[FieldPath] = [("image",)] if part_of(service, "image") else []
        fields += [("resources", key) for key in amounts] if isinstance(amounts, dict) else []
        fields += [("port",)] if value_at(service, ("ports", "http")) else []
        outdone += [(*path, block, *steps) for block in BLOCKS for steps in fields]
    if not outdone:
        return stack
    layers = [replace(preset, data=without(preset.data, outdone)), *own]
    return replace(Stack.of(layers), diagnostics=stack.diagnostics)


def _with_defaults(stack: Stack) -> Stack:
    defaults = value_at(stack.data, _DEFAULTS)
    if not isinstance(defaults, dict):
        return stack
    removals: dict[FieldPath, list[FieldPath]] = {}
    for path in (path for layer in stack.layers for path in layer.removals):
        if path[:2] == CUSTOM and len(path) > 3:
            removals.setdefault(path[:3], []).append(path[3:])
    filled = {
        path: overlay(without(defaults, removals.get(path, ())), service)
        for path, service in entries(value_at(stack.data, CUSTOM), CUSTOM)
    }
    below = {path: [Under(_DEFAULTS)] for path in filled}
    return replace(stack, data=with_values(stack.data, filled), below=below)


def _with_blocks(stack: Stack, mode: Mode) -> Stack:
    """A service with an image has the block that it selects, and that has its `resources`."""
    below = dict(stack.below)
    changed: dict[FieldPath, Any] = {}
    usual = Layer("mode", mode.service_preset, None, (), {"deployment": mode.deployment})
    for path, service in each_service(stack.data):
        own: dict[str, Any] = {}
        if has_own_image(service):
            if "deployment" not in service:
                own["deployment"] = mode.deployment
                below[*path, "deployment"] = [Under(("deployment",), usual)]
            block = f"{name_of((service | own)['deployment'])}_config"
            own |= {block: {}} if block in BLOCKS and block not in service else {}
            below |= {(*path, name, "image"): [Under((*path, "image"))] for name in BLOCKS}
        if isinstance(shared := service.get("resources"), dict):
            below[*path, "k8s_config", "resources"] = [Under((*path, "resources"))]
            if isinstance(amounts := value_at(service, ("k8s_config", "resources")), dict):
                own["k8s_config"] = {"resources": shared | amounts}
        changed |= {path: overlay(service, own)} if own else {}
    return replace(stack, data=with_values(stack.data, changed), below=below)
