"""Finds what the fast path vouches for inside a value that it refuses as a whole.

The evaluator is fifteen times slower, and then reads only what is left.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from provctl.check import shapes as s
from provctl.check.by_evaluator import Partly
from provctl.check.compiled import flattened, is_sequential, is_structural
from provctl.check.compiled_scalars import Refused
from provctl.lang.runtime.errors import EvalError

if TYPE_CHECKING:
    from provctl.check.compiled import Compiler

# Each level tries its parts again, so a fault that lies deeper is not followed.
_LEVELS = 8


def sound_parts(compiler: Compiler, shape: s.Shape, value: Any, levels: int = _LEVELS) -> Partly:
    parts = Partly()
    if not (levels and type(value) in (dict, list)):
        return parts
    for step, inner, item in _parts(compiler, shape, value):
        try:
            parts[step] = compiler.accept(inner)(item)
        except (Refused, EvalError):
            parts[step] = sound_parts(compiler, inner, item, levels - 1)
    return parts


def _parts(compiler: Compiler, shape: s.Shape, value: Any) -> list[tuple[str | int, s.Shape, Any]]:
    """The fields or items that answer to one shape each, whatever stands beside them."""
    match shape:
        case s.Described() | s.Nullable():
            return _parts(compiler, shape.shape, value)
        case s.Tagged() if branch := shape.branch_for(value):
            return _parts(compiler, branch, value)
        case s.AllOf() if is_sequential(shape):
            for part in flattened(shape):
                if isinstance(part, s.KeyDefaults):
                    value = compiler.accept(part)(value)
                elif is_structural(part):
                    return _parts(compiler, part, value)
        case s.ArrayShape() if type(value) is list:
            return [(index, shape.item, item) for index, item in enumerate(value)]
        case s.DictionaryShape() if type(value) is dict:
            return [(key, shape.value, item) for key, item in value.items()]
        case s.RecordShape() if type(value) is dict and not shape.has_computed_field:
            return [
                (key, field.shape, item)
                for key, item in value.items()
                if (field := shape.fields.get(key)) and not field.is_fixed
            ]
    return []
