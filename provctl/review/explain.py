"""Answers "why is this 3?": a field's value, the layers that set it, and its contract."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check import wording
from provctl.core.data import FAULTY, format_path, part_of, value_at
from provctl.review.explanation import Explanation, Origin, Status
from provctl.review.field_names import FieldNames, leaves
from provctl.review.masked_values import Veil, settled
from provctl.review.origins import Origins

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.resolution import Resolution


class Explainer:
    """Explains any number of one workspace's fields."""

    def __init__(self, result: Resolution) -> None:
        self._result = result
        self.fields = FieldNames(result)
        veil = Veil(result)
        self._origins = Origins(result, veil)
        self._shown = veil.over(settled(result))
        if policies := part_of(result.stack.data, "policies"):
            self._shown |= veil.over({"policies": policies})

    def explain(self, path: FieldPath) -> Explanation:
        explanation = self._field(path)
        value = explanation.value
        parts = list(leaves(value, path))
        if isinstance(value, dict) and parts == [path]:
            parts = [(*path, key) for key in value]
        parts = [part for part in [*parts, *self._gone(path)] if part != path]
        return replace(explanation, leaves=tuple(self._field(part) for part in parts))

    def _gone(self, path: FieldPath) -> list[FieldPath]:
        """What the layers have inside a record, but the result does not."""
        removed = [one for layer in self._result.stack.layers for one in layer.removals]
        paths = [*removed, *(block.path for block in self._result.unselected)]
        return [
            one
            for one in dict.fromkeys(paths)
            if one[: len(path)] == path and self._has(one[:-1]) and not self._has(one)
        ]

    def _field(self, path: FieldPath) -> Explanation:
        layers = self._origins.of(path)
        status, note = self._status(path, layers)
        if status in ("unset", "unselected", "invalid"):
            layers = tuple(replace(origin, wins=False) for origin in layers)
        shape, default = self.fields.shape_at(path), self._origins.default(path)
        field = s.declared(self.fields.shape_at(path[:-1])).get(str(path[-1])) if path else None
        return Explanation(
            field=format_path(path) or ".",
            mode=self._result.mode,
            status=status,
            value=value_at(self._shown, path),
            note=note,
            layers=layers,
            contract=_contract(shape),
            allowed=tuple(wording.allowed(shape) or wording.allowed(shape.child(0))),
            default=default and default.value,
            doc=field.doc if field else None,
        )

    def _status(self, path: FieldPath, layers: tuple[Origin, ...]) -> tuple[Status, str | None]:
        above = [path[:length] for length in range(1, len(path) + 1)]
        if any(value_at(self._result.tree, one) is FAULTY for one in above):
            return "invalid", "it is invalid, so no layer wins"
        if self._has(path):
            return "set", None
        missing = next(one for one in above if not self._has(one))
        if reason := self._unselected(missing):
            return "unselected", reason
        if layers and layers[-1].removes:
            return "removed", None
        return "unset", self._unset(path, missing, has_default=bool(layers))

    def _unselected(self, block: FieldPath) -> str | None:
        selector = self.fields.shape_at(block).find(s.SelectedBy)
        if selector is None:
            return None
        path = (*block[:-1], selector.field)
        choice = value_at(self._shown, path)
        if choice in selector.tags:
            return None
        tags = " or ".join(selector.tags)
        is_now = f"it is {choice}{_where(self._origins.of(path))}" if choice else "it is not set"
        return f"`{block[-1]}` applies only when `{selector.field}` is {tags}, and {is_now}"

    def _unset(self, path: FieldPath, missing: FieldPath, *, has_default: bool) -> str | None:
        holder = value_at(self._shown, missing[:-1])
        if isinstance(holder, list):
            count = f"{len(holder)} item{'s' * (len(holder) != 1)}"
            return f"{format_path(missing[:-1])} has {count}"
        meant = self.fields.respelt((), path)
        if meant and meant != path:
            return f"did you mean `{format_path(meant)}`?"
        if missing != path:
            effect = ", so the default is not filled in" if has_default else ""
            return f"there is no {format_path(missing)}{effect}"
        return None

    def _has(self, path: FieldPath) -> bool:
        """In free data, null is a value like any other."""
        if not path:
            return True
        holder: Tree = value_at(self._shown, path[:-1])
        if isinstance(holder, list):
            return isinstance(path[-1], int) and path[-1] < len(holder)
        return isinstance(holder, dict) and path[-1] in holder


def _where(origins: tuple[Origin, ...]) -> str:
    last = origins[-1]
    return f" ({last.file}:{last.line})" if last.file else f" ({last.layer})"


def _contract(shape: s.Shape) -> str | None:
    if names := list(s.declared(shape)):
        return f"a record of {wording.listing(names, 'and')}"
    whole = wording.expected(shape)
    if array := shape.find(s.ArrayShape):
        return f"{whole}; each item is {each}" if (each := _contract(array.item)) else whole
    if dictionary := shape.find(s.DictionaryShape):
        return f"{whole}; each value is {each}" if (each := _contract(dictionary.value)) else whole
    return whole
