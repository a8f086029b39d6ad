"""A config that can be planned although it has faults, so that those hide no others.

A faulty field gets its default or is left out, and so is a record that cannot do without it.
Whatever is then found at such a field is dropped. Kubernetes objects keep their FAULTY values,
at which rules fall silent by themselves.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from provctl.check import shapes as s
from provctl.core.data import FAULTY
from provctl.core.diagnostics import has_errors
from provctl.lang.convert import untagged
from provctl.lang.runtime.values import Unset

if TYPE_CHECKING:
    from provctl.core.data import FieldPath, Fields
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.resolution import Resolution


class SoundConfig(NamedTuple):
    """`doubtful` has the paths of what was put in or left out."""

    config: Fields
    doubtful: list[FieldPath]


def sound_config(result: Resolution) -> SoundConfig:
    if not has_errors(result.diagnostics):
        return SoundConfig(result.config, [])
    doubtful, shape = [*result.faulty], result.platform.shape
    tree = result.tree if isinstance(result.tree, dict) else {}
    sections = {
        key: _sound(value, shape.child(key), (key,), doubtful) for key, value in tree.items()
    }
    config: Any = untagged({key: value for key, value in sections.items() if value is not FAULTY})
    return SoundConfig(config, doubtful)


def _sound(value: Tree, shape: s.Shape, path: FieldPath, doubtful: list[FieldPath]) -> Tree:
    """FAULTY if nothing of it can be kept."""
    if value is FAULTY:
        doubtful.append(path)
    if s.Free in shape.parts or not isinstance(value, dict | list):
        return value
    if isinstance(value, list):
        inner = shape.child(0)
        items = [_sound(item, inner, (*path, index), doubtful) for index, item in enumerate(value)]
        return items if s.Free in inner.parts else [one for one in items if one is not FAULTY]
    fields, record = s.declared(shape), {}
    for key, item in value.items():
        kept = _sound(item, shape.child(key), (*path, key), doubtful)
        if (
            kept is FAULTY
            and key in fields
            and not isinstance(default := fields[key].default, Unset)
        ):
            kept = default
            # Plain values side by side, such as a request and its limit, are judged together.
            if not any(s.declared(field.shape) for field in fields.values()):
                doubtful.append(path)
        if kept is not FAULTY:
            record[key] = kept
    is_lacking = any(field.required and key not in record for key, field in fields.items())
    return FAULTY if is_lacking else record
