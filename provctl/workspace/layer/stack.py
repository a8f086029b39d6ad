"""Lays layers over each other, and finds out afterwards which of them set a value.

Records merge leaf by leaf, and anything else replaces what was there. This is not Nickel's `&`:
there are no priorities and no conflicts, only order.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from provctl.core.data import overlay, part_of, without
from provctl.formats import Place

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.value import Layer

FILE_LISTS = ("policies", "crds")
# These are layered like settings, though they are no part of the result.
LAYERED_DIRECTIVES = (*FILE_LISTS, "service_defaults")
ADDITIVE = (*FILE_LISTS, "resources", "waive", "cluster_scoped")


class Assignment(NamedTuple):
    """What one layer says about a field. `path` is the layer's own path to `value`.

    If not `exact`, the layer replaced or removed something that held the field.
    """

    layer: Layer
    path: FieldPath
    value: Tree
    exact: bool

    @property
    def place(self) -> Place:
        return self.layer.locate(self.path)


class Under(NamedTuple):
    """Where a field gets what no layer gives it: another field of the stack, or of one layer."""

    path: FieldPath
    layer: Layer | None = None


@dataclass(frozen=True, eq=False)
class Stack:
    """Layers, lowest first, and their result. As an Input, it locates a value in its own layer."""

    layers: tuple[Layer, ...]
    data: dict[str, Tree]
    # For each item of an array that adds up, its layer and its index there.
    _items: dict[str, list[tuple[Layer, int]]]
    below: Mapping[FieldPath, Sequence[Under]] = field(default_factory=dict)
    diagnostics: tuple[Diagnostic, ...] = ()  # of what was derived from the layers

    @classmethod
    def of(cls, layers: Sequence[Layer]) -> Stack:
        data: dict[str, Tree] = {}
        items: dict[str, list[tuple[Layer, int]]] = {}
        for layer in layers:
            below, own = data, without(layer.data, layer.removals)
            data = overlay(without(below, layer.removals), own)
            for key in ADDITIVE:
                added, earlier = own.get(key), below.get(key)
                if isinstance(added, list):
                    earlier = earlier if isinstance(earlier, list) else []
                    owners = items.get(key, [])[: len(earlier)]
                    items[key] = owners + [(layer, index) for index in range(len(added))]
                    data[key] = earlier + added
        return cls((*layers,), data, items)

    def assignments(self, path: FieldPath) -> list[Assignment]:
        """What each layer says about a field, lowest first."""
        layers = [(layer, path) for layer in self.layers if layer.kind != "env"]
        owners = self._items.get(str(path[0]), []) if len(path) > 1 else []
        if owners and isinstance(path[1], int) and path[1] < len(owners):
            layer, index = owners[path[1]]
            layers = [(layer, (path[0], index, *path[2:]))]
        written = [found for layer, own in layers if (found := assignment(layer, own))]
        return [*self._from_below(path), *written] if self.below else written

    def _from_below(self, path: FieldPath) -> Iterator[Assignment]:
        for length in range(len(path), 0, -1):
            for source, layer in self.below.get(path[:length], ()):
                whole = (*source, *path[length:])
                found = [assignment(layer, whole)] if layer else self.assignments(whole)
                yield from (one for one in found if one and one.exact)

    def winner(self, path: FieldPath) -> Assignment | None:
        """The layer that gave a field its value or removed it. For a record, the highest one."""
        assignments = self.assignments(path)
        return assignments[-1] if assignments else None

    def locate(self, path: FieldPath) -> Place:
        for length in range(len(path), -1, -1):
            winner = self.winner(path[:length])
            if winner and (winner.layer.kind != "mode" or len(self.layers) == 1 or not length):
                place = winner.place
                return place._replace(exact=place.exact and winner.exact and length == len(path))
        raise AssertionError("every layer has a top level")

    def text_at(self, path: FieldPath) -> str | None:
        winner = self.winner(path)
        if winner is None or not winner.exact:
            return None
        return winner.layer.input.text_at(winner.layer.written(winner.path))


class View:
    """Data derived from a stack, such as its checked result, located in its layers."""

    def __init__(self, stack: Stack, data: Tree) -> None:
        self.stack = stack
        self.data = data

    def locate(self, path: FieldPath) -> Place:
        return self.stack.locate(path)

    def text_at(self, path: FieldPath) -> str | None:
        return self.stack.text_at(path)


def assignment(layer: Layer, path: FieldPath) -> Assignment | None:
    """What a layer says about a field, if anything."""
    value: Tree = layer.data
    in_array = False
    for length, step in enumerate(path):
        is_there = isinstance(value, dict) and step in value
        if isinstance(value, list) and isinstance(step, int):
            is_there, in_array = 0 <= step < len(value), True
        if not is_there:
            # A record leaves the fields that it lacks to the layers below. Nothing else does.
            is_silent = isinstance(value, dict) and not in_array
            return None if is_silent else Assignment(layer, path[:length], value, False)
        value = part_of(value, step)
    return Assignment(layer, path, value, True)
