"""Finds what a patch loses between layers.

A later layer replaces a list, also one that a patch will merge into its object item by item.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from provctl.check.inputs import focus
from provctl.check.rules import Finding
from provctl.core.data import FAULTY, part_of, text_at
from provctl.exporters.kubernetes.patches import Counterparts, displaced_by, merge_key
from provctl.workspace.judge.patch_fields import DIRECTIVE
from provctl.workspace.services import each_service

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.workspace.judge.resolution import Resolution

_SHOWN = 3
_FIELDS = {
    "containers": "sidecars",
    "initContainers": "init",
    "volumes": "volumes",
}


def dropped_patches(result: Resolution) -> list[Finding]:
    lists = [
        found
        for path, service in each_service(result.tree)
        for field in ("patch", "patches")
        for found in _lists(part_of(service.get("k8s_config"), field), (*path, "k8s_config", field))
    ]
    return [one for path, items in lists for one in _in_list(result, path, items)]


def _lists(value: Any, path: FieldPath) -> Iterator[tuple[FieldPath, list[Any]]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _lists(part, (*path, key))
    elif isinstance(value, list) and value:
        yield path, value


def _in_list(result: Resolution, path: FieldPath, items: list[Any]) -> Iterator[Finding]:
    """An empty list or a `null` in between has dropped what lay below it on purpose."""
    *lower, _ = result.stack.assignments(path)
    for one in takewhile(lambda one: one.exact and one.value, reversed(lower)):
        if lost := [*_lost(one.value, items, path)]:
            rule = result.platform.rule("dropped-patch")
            span, names = focus(one.place), ", ".join(lost[:_SHOWN])
            more = f" and {len(lost) - _SHOWN} more" * (len(lost) > _SHOWN)
            message = (
                f"this list replaces the one at {span.source.name}:{span.line}, "
                f"and drops {names}{more}"
            )
            field = _FIELDS.get(str(path[-1]))
            other = f", or state it under the service's `{field}`, which merges" if field else ""
            yield Finding(
                rule, [path], message, rule.severity, f"to keep it, repeat it here{other}"
            )


def _lost(lower: Any, upper: Any, path: FieldPath, holder: str = "") -> Iterator[str]:
    """Words for each item and field that only the lower one has."""
    if isinstance(lower, dict) and isinstance(upper, dict) and DIRECTIVE not in upper:
        for key, part in lower.items():
            if key in upper:
                yield from _lost(part, upper[key], (*path, key), holder)
            elif key not in displaced_by(lower, upper, path):
                yield f"`{key}`{holder}"
    elif isinstance(lower, list) and isinstance(upper, list) and upper and FAULTY not in upper:
        field = merge_key(path)
        counterparts = Counterparts(upper, field or "")
        for number, item in enumerate(() if field is None else lower):
            name = text_at(item, "name") or text_at(item, field or "")
            word = f"`{name}`" if name else f"an item of `{path[-1]}`"
            index = counterparts.take(item)
            if index is None:
                yield word + holder
            else:
                yield from _lost(item, upper[index], (*path, number), f" of {word}")
