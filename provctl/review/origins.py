"""Which layers have a say in a field, and which of them wins."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from provctl.check import shapes as s
from provctl.core.data import format_path, value_at
from provctl.lang.convert import untagged
from provctl.lang.runtime.values import Unset
from provctl.review.explanation import LayerName, Origin
from provctl.review.masked_values import is_computed
from provctl.workspace.layer.stack import ADDITIVE

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.source import Span
    from provctl.lang.convert import Tree
    from provctl.review.masked_values import Veil
    from provctl.workspace.judge.resolution import Resolution
    from provctl.workspace.layer.stack import Assignment
    from provctl.workspace.layer.value import Layer

MODE = ("mode_name",)


class Origins:
    """Traces any number of one workspace's fields."""

    def __init__(self, result: Resolution, veil: Veil) -> None:
        self._result = result
        self._shown: dict[Layer, Any] = {one: veil.over(one.data) for one in result.stack.layers}

    def of(self, path: FieldPath) -> tuple[Origin, ...]:
        """Lowest first, from the contract's default up."""
        written = self._written(path)
        default = self.default(path)
        origins = [default, *written] if default else written
        if path == MODE and self._result.is_mode_given:
            origins.append(Origin(layer="--mode", value=self._result.mode))
        winners = _winners(origins, adds_up=path in [(key,) for key in ADDITIVE])
        # A default fills a gap in its record, and makes no record of its own.
        if default and written and written[-1].removes and self._has_record(path):
            winners = [0]
        return tuple(replace(one, wins=index in winners) for index, one in enumerate(origins))

    def default(self, path: FieldPath) -> Origin | None:
        platform = self._result.platform
        if path == MODE:
            return _default(
                platform.modes.default.name, s.declared(platform.directives)["mode"].span
            )
        field = s.declared(platform.shape.at(path[:-1])).get(str(path[-1])) if path else None
        if field is None:
            return None
        by_key = platform.shape.at(path[:-3]).find(s.KeyDefaults)
        if by_key and path[-2:] in [(by_key.block, name) for name in by_key.fields]:
            return replace(_default(by_key.from_key(str(path[-3])), field.span), computed=True)
        return None if isinstance(field.default, Unset) else _default(field.default, field.span)

    def _has_record(self, path: FieldPath) -> bool:
        return isinstance(value_at(self._result.tree, path[:-1]), dict)

    def _written(self, path: FieldPath) -> list[Origin]:
        origins: list[Origin] = []
        for one in self._result.stack.assignments(path):
            if path == MODE and one.layer.kind == "mode":
                continue  # a mode is chosen, and does not choose itself
            # Replacing an array or a record says nothing of a field that it never had.
            if one.exact or origins or one.path in one.layer.removals:
                origins.append(self._origin(one))
        return origins

    def _origin(self, assignment: Assignment) -> Origin:
        layer, path, value, exact = assignment
        place = assignment.place
        span = None if layer.kind == "set" else place.key or place.value
        removes = not exact or path in layer.removals or (path == MODE and value is None)
        return Origin(
            layer=self._name(layer),
            section=format_path(layer.prefix) or None,
            file=span and span.source.name,
            line=span and span.line,
            value=None
            if removes
            else value_at(self._shown.get(layer) or untagged(layer.data), path),
            removes=removes,
            computed=is_computed(layer, path),
            locked=any(path[: len(lock)] == lock for lock in layer.locks),
        )

    def _name(self, layer: Layer) -> LayerName:
        if layer.kind == "mode" or layer.file in self._result.presets:
            return "mode"
        if layer.kind == "set":
            return "--set"
        if layer.kind == "env":
            return "env file"
        return "workspace" if layer.file == self._result.file else "base"


def _default(value: Tree, span: Span | None) -> Origin:
    file, line = (span.source.name, span.line) if span else (None, None)
    return Origin(layer="default", file=file, line=line, value=untagged(value))


def _winners(origins: list[Origin], *, adds_up: bool) -> list[int]:
    """The last layer and, below it, the unbroken run of those that it merges with."""
    merging = list if adds_up else dict
    winners = list(range(len(origins)))[-1:]
    while winners and (index := winners[-1]) > 0:
        if not all(isinstance(one.value, merging) for one in origins[index - 1 : index + 1]):
            break
        winners.append(index - 1)
    return winners
