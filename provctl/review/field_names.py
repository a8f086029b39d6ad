"""Which fields a workspace can have, and which of them a misspelt path may mean."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check.wording import listing
from provctl.core.data import format_path, overlay, parse_path, value_at
from provctl.core.diagnostics import UsageError
from provctl.core.spelling import closest

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.resolution import Resolution

_SUGGESTED = 8


class FieldNames:
    """The contracts' fields, and the names that a workspace's layers add, such as its services."""

    def __init__(self, result: Resolution) -> None:
        self._result = result
        self._written: Tree = {}
        layers = [layer for layer in result.stack.layers if layer.kind != "env"]
        for data in [*(layer.data for layer in layers), result.stack.data]:
            self._written = overlay(self._written, data)
        own, directives = s.declared(result.platform.shape), s.declared(result.platform.directives)
        self.shape = s.RecordShape(own | {"policies": directives["policies"]}, False)

    def shape_at(self, path: FieldPath) -> s.Shape:
        """provctl's contract for a field or, where that leaves it free, a layer's own."""
        if not path or path[0] == "policies":
            return self.shape.at(path)
        return self._result.own_contracts.at(path)

    def names(self, path: FieldPath) -> list[str]:
        """The fields of the record at a path."""
        written = value_at(self._written, path)
        return list(
            s.declared(self.shape_at(path)) or (written if isinstance(written, dict) else ())
        )

    def named(self, text: str) -> FieldPath:
        """The path that the user typed. Raises UsageError if there can be no such field."""
        if text in ("", "."):
            return ()
        try:
            typed = ("mode_name",) if text == "mode" else parse_path(text.removeprefix("."))
        except ValueError:
            hint = 'write it like services.gitea.args[0], with "quotes" around a key that has a dot'
            raise UsageError(f"`{text}` is not a field's path", hint) from None
        path: FieldPath = ()
        for position, step in enumerate(typed):
            step = self._as_index(path, step)
            if not self._can_have(path, step):
                message = f"there is no field `{format_path(typed)}`"
                raise UsageError(message, self._hint(path, typed[position:]))
            path = (*path, step)
        return path

    def _as_index(self, path: FieldPath, step: str | int) -> str | int:
        """`args.0` is `args[0]`."""
        is_number = isinstance(step, str) and step.isdecimal() and len(step) < 10
        return int(step) if is_number and self._is_array(path) else step

    def _is_array(self, path: FieldPath) -> bool:
        is_declared = self.shape_at(path).find(s.ArrayShape) is not None
        return is_declared or isinstance(value_at(self._written, path), list)

    def _can_have(self, path: FieldPath, step: str | int) -> bool:
        shape = self.shape_at(path)
        if shape is s.ANYTHING or isinstance(step, int):
            return shape is s.ANYTHING or self._is_array(path)
        if record := shape.find(s.RecordShape):
            return record.open or step in record.fields
        if shape.find(s.DictionaryShape) is None:
            return False
        # LOG_LEVEL2 may be a variable of its own, but `biling` is hardly a second service.
        names = self.names(path)
        return step in names or not (s.declared(shape.child(step)) and closest(step, names))

    def respelt(self, known: FieldPath, rest: FieldPath) -> FieldPath | None:
        """The path with each step of `rest` as the nearest name that there is."""
        for step in rest:
            names = self.names(known)
            meant = step if isinstance(step, int) or step in names else closest(step, names)
            if meant is None or not self._can_have(known, meant):
                return None
            known = (*known, meant)
        return known

    def _hint(self, known: FieldPath, rest: FieldPath) -> str:
        if not known and rest[0] in s.declared(self._result.platform.directives):
            return f"`{rest[0]}` only arranges the layers: ask for a field that they set"
        is_index = self._is_array(known) or isinstance(rest[0], int)
        meant = [] if is_index else self._meant(known, rest)
        if len(meant) == 1:
            return f"did you mean `{format_path(meant[0])}`?"
        if meant:
            more = [f"and {len(meant) - _SUGGESTED} more"] if len(meant) > _SUGGESTED else []
            paths = [format_path(path) for path in meant[:_SUGGESTED]]
            return "\n  ".join(["did you mean one of these?", *paths, *more])
        where = format_path(known) or "a workspace"
        if self._is_array(known):
            return f"{where} is an array: ask for an item, such as {where}[0]"
        names = self.names(known)
        return f"{where} has {listing(names, 'and') if names else 'no fields'}"

    def _meant(self, known: FieldPath, rest: FieldPath) -> list[FieldPath]:
        """The fields that share most steps. Of those, exact names and then those that are set."""
        *before, last = [step for step in (*known, *rest) if isinstance(step, str)] or [""]
        paths = list(self._below(()))
        names = {str(path[-1]) for path in paths}
        respelt = self.respelt(known, rest)
        if respelt and (respelt[-1] == last or last not in names):
            return [respelt]
        nearest = last if last in names else closest(last, names)

        def rank(path: FieldPath) -> tuple[int, bool, bool]:
            steps = [str(step) for step in path[:-1]]
            shared = sum(closest(step, steps) is not None for step in before)
            return shared, path[-1] == last, value_at(self._result.tree, path) is not None

        similar = [one for one in paths if one[-1] == nearest or last in str(one[-1]).split("_")]
        ranks = {path: rank(path) for path in similar if path != known}
        best = max(ranks.values(), default=None)
        return [path for path in ranks if ranks[path] == best]

    def _below(self, path: FieldPath) -> Iterator[FieldPath]:
        for name in self.names(path):
            yield (*path, name)
            yield from self._below((*path, name))


def leaves(tree: Tree, path: FieldPath) -> Iterator[FieldPath]:
    """The parts of a value that get a line each. An array of scalars is one, as is a flat item."""
    if is_leaf(tree, path) or not isinstance(tree, dict | list):
        yield path
        return
    for step, item in tree.items() if isinstance(tree, dict) else enumerate(tree):
        yield from leaves(item, (*path, step))


def is_leaf(tree: Tree, path: FieldPath) -> bool:
    if not tree or not isinstance(tree, dict | list):
        return True
    is_item = bool(path) and isinstance(path[-1], int)
    parts = tree.values() if isinstance(tree, dict) else tree
    is_flat = not any(isinstance(part, dict | list) for part in parts)
    return is_flat and (is_item or isinstance(tree, list))
