"""The types of a workspace file, which holds only a part of what the contracts ask for."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from provctl.lang.watchdog import guarded
from provctl.schema.exporting import json_schema
from provctl.schema.exporting import type_graph as f
from provctl.schema.exporting.algebra import listed
from provctl.schema.exporting.from_shape import outline
from provctl.workspace.modes import spellings
from provctl.workspace.platform import shared_platform
from provctl.workspace.read.extends import MODE_KEYS

if TYPE_CHECKING:
    from provctl.schema.exporting import SchemaFormat
    from provctl.workspace.modes import Modes
    from provctl.workspace.platform import Platform

_IGNORED_KEYS = r"^x-|^\$schema$"
_DOC = "A provctl workspace file. Its settings are laid over those of its mode."
_REFERENCE_DOC = """
Every field of a workspace file, as `provctl schema --format markdown` lists them. A file needs
only what differs from its mode: a **required** field may come from any layer, and a default
applies when no layer sets the field. `null` removes an inherited value. Top-level keys that start
with `x-` are ignored.
"""


def outline_for(
    format: SchemaFormat, platform: Platform, modes: Modes | None = None
) -> tuple[f.Use, str]:
    """The types and their name. People and editors write files, and programs read the result."""
    if format == "jsonschema":
        return _partial_file(platform, modes or platform.modes), "Workspace"
    if format == "markdown":
        # The fields' docs say what is short for what.
        record = replace(_all_fields(platform, shorthands=False), doc=_REFERENCE_DOC)
        root = f.Use(f.Type(cases=(record,)))
        for field in filter(None, (use.field for use in f.uses(root))):
            field.gaps = ()  # the docs of these fields say it better
        return root, "Workspace"
    return outline(platform.shape, resolved=True), "Config"


def _all_fields(platform: Platform, *, shorthands: bool = True) -> f.Record:
    """The directives and the settings, as the contracts give them."""
    directives, settings = (
        outline(shape, shorthands=shorthands).type.cases[0]
        for shape in (platform.directives, platform.shape)
    )
    assert isinstance(directives, f.Record) and isinstance(settings, f.Record)
    fields = directives.fields | settings.fields
    del fields["service_defaults"]  # it comes last, and shares the services' own type
    service = settings.fields["services"].type.cases[0]
    assert isinstance(service, f.Record)
    own = service.fields["orchestrator"].type
    fields["service_defaults"] = replace(directives.fields["service_defaults"], type=own)
    doc = "Another name for `mode`, so that a rendered config is a workspace too."
    fields["mode_name"] = replace(fields["mode"], doc=doc)
    return f.Record(fields, None, doc=_DOC)


def _partial_file(platform: Platform, modes: Modes) -> f.Use:
    whole = _Loosener().record(_all_fields(platform), in_array=False)
    names = [one for mode in modes.names for one in spellings(mode)]
    file = replace(whole, ignored_keys=_IGNORED_KEYS)
    settings = {
        name: field
        for name, field in file.fields.items()
        if name not in (*MODE_KEYS, "extends", "modes")
    }
    section = replace(file, fields=settings, name="ModeSection", doc="The settings for one mode.")
    sections = f.Record(dict.fromkeys(names, f.Field(_or_null(f.Type(cases=(section,))))), None)
    types = dict.fromkeys(MODE_KEYS, listed(*names)) | {"modes": f.Type(cases=(sections,))}
    for name, type in types.items():
        file.fields[name] = replace(file.fields[name], type=_or_null(type))
    return f.Use(f.Type(cases=(file,)))


def _or_null(type: f.Type) -> f.Type:
    if f.NULL in type.cases:
        return type
    return f.Type(cases=(*type.cases, f.NULL), without_null=type)


class _Loosener:
    """Another layer may give any field, and `null` removes one. Only an array is never added to."""

    def __init__(self) -> None:
        self._types: dict[tuple[f.Type, bool], f.Type] = {}

    def record(self, record: f.Record, in_array: bool) -> f.Record:
        fields = {}
        for name, field in record.fields.items():
            type, required = self._type(field.type, in_array), field.required and in_array
            type = type if required else _or_null(type)
            fields[name] = replace(field, type=type, required=required, gaps=())
        rest = record.rest and _or_null(self._type(record.rest, in_array))
        return replace(record, fields=fields, rest=rest)

    def _type(self, type: f.Type, in_array: bool) -> f.Type:
        if type.is_any:
            return type
        if (type, in_array) not in self._types:
            cases = [one for case in type.cases for one in self._cases(case, in_array)]
            is_same = tuple(cases) == type.cases
            self._types[type, in_array] = type if is_same else replace(type, cases=tuple(cases))
        return self._types[type, in_array]

    def _cases(self, case: f.Case, in_array: bool) -> list[f.Case]:
        if isinstance(case, f.Record):
            return [self.record(case, in_array)]
        if isinstance(case, f.Array):
            return [replace(case, item=self._type(case.item, in_array=True))]
        is_text = isinstance(case, f.String) and case.as_typed
        return [case, f.Number(), f.Boolean()] if is_text else [case]


def workspace_schema(modes: Modes | None = None) -> str:
    """The JSON Schema of a workspace file, for editors."""
    with guarded():
        return json_schema.write(*outline_for("jsonschema", shared_platform(), modes))
