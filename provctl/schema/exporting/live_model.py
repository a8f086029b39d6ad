"""Loads the models that `provctl schema --format pydantic` would write."""

from __future__ import annotations

import hashlib
import sys
from functools import cache
from types import ModuleType
from typing import TYPE_CHECKING

from pydantic import BaseModel

from provctl.lang.watchdog import guarded
from provctl.schema.exporting import pydantic_source
from provctl.schema.exporting.from_shape import outline

if TYPE_CHECKING:
    from provctl.check.shapes import Shape


def build_model(shape: Shape, name: str) -> type[BaseModel]:
    """A frozen model of the data that a contract resolves to. Equal contracts give one class."""
    with guarded():
        source, model = pydantic_source.write(outline(shape, resolved=True), name)
    found: type[BaseModel] = getattr(_load(source), model)
    return found


@cache
def _load(source: str) -> ModuleType:
    # Both pydantic and pickle look for a class's module in `sys.modules`.
    module = ModuleType(f"provctl_models_{hashlib.sha256(source.encode()).hexdigest()[:12]}")
    sys.modules[module.__name__] = module
    exec(compile(source, module.__name__, "exec", dont_inherit=True), vars(module))
    return module
