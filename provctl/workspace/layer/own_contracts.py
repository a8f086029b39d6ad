"""The contracts that Nickel layers put on fields which provctl leaves free, such as a `config`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check.shape_of import Describer
from provctl.core.data import part_of, value_at

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.value import Layer


class OwnContracts:
    """`base` is provctl's own shape, which has the first word on any field."""

    def __init__(self, base: s.Shape, layers: Sequence[Layer]) -> None:
        self._base = base
        describer = Describer()
        self.shapes = [
            (demand.path, describer.sequence(demand.contracts))
            for layer in layers
            for demand in layer.demands
            if demand.path and demand.contracts
        ]

    def at(self, path: FieldPath) -> s.Shape:
        """For a record that a layer has a contract for, that contract, which names its fields."""
        base = self._base.at(path)
        is_free = base is s.ANYTHING or s.Free in base.parts
        own = [
            shape.at(path[len(start) :])
            for start, shape in self.shapes
            if is_free and path[: len(start)] == start
        ]
        return next((shape for shape in reversed(own) if shape is not s.ANYTHING), base)

    def secret_names(self) -> set[str]:
        """Those of the fields that are called `Secret`, whether they have a value or not."""
        from provctl.check.secrets import secret_names

        own = {str(path[-1]) for path, shape in self.shapes if shape.find(s.Secret)}
        return own.union(*(secret_names(shape) for _, shape in self.shapes))

    def secret_fields(self, settings: Tree, path: FieldPath = ()) -> list[FieldPath]:
        """Those of a config, or of a file with its sections."""
        from provctl.check.secrets import secret_fields

        paths = [
            found
            for start, shape in self.shapes
            if (value := value_at(settings, start)) is not None
            for found in secret_fields(value, shape, (*path, *start))
        ]
        sections = part_of(settings, "modes") if self.shapes and not path else None
        for key, section in sections.items() if isinstance(sections, dict) else ():
            paths += self.secret_fields(section, ("modes", key))
        return paths
