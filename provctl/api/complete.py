"""The words that a shell can offer for a mode, a field or a setting."""

from __future__ import annotations

import os
from contextlib import suppress
from typing import TYPE_CHECKING

from provctl.api.load import resolve
from provctl.api.options import Options
from provctl.check import shapes as s
from provctl.check import wording
from provctl.core.data import format_path, parse_path
from provctl.core.diagnostics import ProvctlError
from provctl.lang.watchdog import guarded
from provctl.review.field_names import FieldNames
from provctl.workspace.resolver import Resolver

if TYPE_CHECKING:
    from provctl.core.data import FieldPath

# Someone is waiting with a finger on the Tab key.
_OPTIONS = Options(timeout=3.0)


def mode_names(workspace: str | None) -> list[str]:
    folder = os.path.dirname(workspace) if workspace and os.path.isfile(workspace) else workspace
    with guarded():
        return Resolver(_OPTIONS.validating_session()).organisation(None, folder or ".").modes.names


def field_paths(typed: str, workspace: str | None) -> list[str]:
    """The fields that start with `typed`, one level at a time."""
    return [format_path(path) for path in _next_fields(_fields_of(workspace), typed)]


def settings(typed: str, workspace: str | None) -> list[str]:
    """As `field_paths` and then, after the `=`, the values that the field allows."""
    fields = _fields_of(workspace)
    field, equals, _ = typed.partition("=")
    if not equals:
        paths = _next_fields(fields, typed)
        return [format_path(path) + ("." if fields.names(path) else "=") for path in paths]
    try:
        shape = fields.shape_at(fields.named(field))
    except ProvctlError:
        return []
    primitive = shape.find(s.Primitive)
    values = (
        ["true", "false"] if primitive and primitive.kind == "boolean" else wording.allowed(shape)
    )
    return [f"{field}={value}" for value in values]


def _fields_of(workspace: str | None) -> FieldNames:
    """If the workspace cannot be had, the contracts still have their fields."""
    with suppress(ProvctlError):
        return FieldNames(resolve(workspace, _OPTIONS).resolution)
    with guarded():
        return FieldNames(Resolver(_OPTIONS.validating_session()).resolve(None))


def _next_fields(fields: FieldNames, typed: str) -> list[FieldPath]:
    parent = typed.rpartition(".")[0]
    try:
        record = parse_path(parent) if parent else ()
    except ValueError:
        return []
    paths = [(*record, name) for name in fields.names(record)]
    paths = [path for path in paths if format_path(path).startswith(typed)]
    if len(paths) == 1:
        # A shell ends an only match with a space, so a record brings its fields along.
        paths += [(*paths[0], name) for name in fields.names(paths[0])]
    return paths
