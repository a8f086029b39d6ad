"""Blocks that their selector does not pick, such as the `k8s_config` of a local service."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from provctl.check import shapes as s
from provctl.lang.convert import name_of

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree


class Unselected(NamedTuple):
    """A block that is left out, since the sibling `selector.field` is `choice`."""

    path: FieldPath
    selector: s.SelectedBy
    choice: str | None


def unselected_blocks(record: dict[str, Tree], shape: s.Shape, path: FieldPath) -> list[Unselected]:
    blocks: list[Unselected] = []
    for key, value in record.items():
        if not isinstance(value, dict | str):
            continue
        child = shape.child(key)
        selector = child.find(s.SelectedBy)
        choice = name_of(record.get(selector.field)) if selector else None
        if selector and choice not in selector.tags:
            blocks.append(Unselected((*path, key), selector, choice))
        elif isinstance(value, dict) and child is not s.ANYTHING:
            blocks += unselected_blocks(value, child, (*path, key))
    return blocks
