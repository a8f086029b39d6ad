"""Gives the numbers in services' `config` back their spelling, for the files that are written."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from provctl.core.data import with_values
from provctl.formats.numbers import TypedNumber, fits_double, literal
from provctl.workspace.services import each_service

if TYPE_CHECKING:
    from provctl.core.data import FieldPath, Fields
    from provctl.workspace.judge.resolution import Resolution
    from provctl.workspace.layer.stack import Stack

_DIGITS = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"


def config_as_typed(result: Resolution) -> Fields:
    """With no number that would be written otherwise, the very same config."""
    changes = {}
    for path, service in each_service(result.config):
        place, settings = (*path, "config"), service.get("config")
        if (typed := _as_typed(settings, place, result.stack)) is not settings:
            changes[place] = typed
    config: Fields = with_values(result.config, changes)
    return config


def _as_typed(value: Any, path: FieldPath, stack: Stack) -> Any:
    if isinstance(value, dict | list):
        items = dict(value.items() if isinstance(value, dict) else enumerate(value))
        typed = {step: _as_typed(item, (*path, step), stack) for step, item in items.items()}
        if all(typed[step] is item for step, item in items.items()):
            return value
        return typed if isinstance(value, dict) else [*typed.values()]
    if type(value) not in (int, Fraction) or not fits_double(value):
        return value
    text = stack.text_at(path) or ""
    # Code may have made another number of the one that stands there.
    is_its_own = re.fullmatch(_DIGITS, text) and float(text) == float(value)
    return TypedNumber.of(value, text) if is_its_own and text != literal(value) else value
