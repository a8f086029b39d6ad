"""Finds each `null` that removes nothing, beside a name that it was probably meant for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check.rules import Finding
from provctl.check.shapes import DictionaryShape
from provctl.core.data import value_at
from provctl.core.spelling import closest, is_only_reading

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.platform import Platform

# A suggestion looks at every name beside it.
_MOST = 100


def idle_nulls(stack: Stack, platform: Platform) -> list[Finding]:
    """Only where users choose the names: any other is an unknown field already."""
    removed = dict.fromkeys(path for layer in stack.layers for path in layer.removals)
    paths = [path for path in removed if platform.shape.at(path[:-1]).find(DictionaryShape)]
    idle = [path for path in paths if all(one.value is None for one in stack.assignments(path))]
    findings = []
    for path in idle[:_MOST]:
        if name := _meant(stack, path):
            [rule] = [one for one in platform.rules if one.id == "idle-null"]
            message, hint = f"there is no `{path[-1]}` to remove", f"did you mean `{name}`?"
            findings.append(Finding(rule, [path], message, rule.severity, hint))
    return findings


def _meant(stack: Stack, path: FieldPath) -> str | None:
    word, names = str(path[-1]), value_at(stack.data, path[:-1])
    name = closest(word, names) if isinstance(names, dict) else None
    return name if name and (len(name) < 3 or is_only_reading(word, name, names)) else None
