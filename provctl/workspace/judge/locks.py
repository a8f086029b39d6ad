"""`| force` in a Nickel layer locks a field: a later layer may repeat its value, not change it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from provctl.check.inputs import focus
from provctl.core.data import FAULTY, format_path, value_at
from provctl.core.diagnostics import Diagnostic, Related
from provctl.lang.convert import untagged
from provctl.workspace.layer.stack import assignment

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.value import Layer


def broken_locks(layers: Sequence[Layer]) -> list[Diagnostic]:
    return [
        _broken(layer, lock, later, path)
        for index, layer in enumerate(layers)
        for lock in layer.locks
        for later in layers[index + 1 :]
        if (attempt := assignment(later, lock))
        for path in _changes(value_at(layer.data, lock), attempt.value, attempt.path, attempt.exact)
    ]


def _changes(locked: Tree, value: Tree, path: FieldPath, exact: bool) -> Iterator[FieldPath]:
    if exact and isinstance(locked, dict) and isinstance(value, dict):
        for key, item in value.items():
            yield from _changes(locked.get(key), item, (*path, key), True)
    elif FAULTY not in (locked, value) and not (exact and _canonical(locked) == _canonical(value)):
        yield path


def _canonical(tree: Tree) -> object:
    """A form in which a tag equals its name, and `true` does not equal 1."""
    if isinstance(tree, dict):
        return {key: _canonical(item) for key, item in tree.items()}
    if isinstance(tree, list):
        return [_canonical(item) for item in tree]
    return isinstance(tree, bool), untagged(tree)


def _broken(owner: Layer, lock: FieldPath, later: Layer, path: FieldPath) -> Diagnostic:
    place = owner.locate(lock)
    return Diagnostic(
        "merge.locked",
        f"{format_path(lock)} is locked by `| force`, and this would change it",
        focus(later.locate(path)),
        path,
        "remove this, or change the value where it is locked",
        (Related("it is locked here", place.key or place.value),),
    )
