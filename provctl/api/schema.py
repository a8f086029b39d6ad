"""Exports a contract as a schema."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, NamedTuple

from provctl.api.find_contract import load_contract
from provctl.api.modes import modes_in
from provctl.check.data_files import loose_default_warnings
from provctl.check.shape_of import Describer
from provctl.core.diagnostics import Diagnostic, UsageError, in_file_order
from provctl.core.source import Span
from provctl.lang.watchdog import guarded
from provctl.schema.exporting import crd, json_schema, markdown, workspace
from provctl.schema.exporting.from_shape import outline
from provctl.schema.exporting.naming import pascal_case
from provctl.schema.exporting.type_graph import gap_warnings
from provctl.workspace.platform import shared_platform

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.lang.session import Session
    from provctl.schema.exporting import SchemaFormat
    from provctl.schema.exporting.type_graph import Use

_TITLES = {
    "jsonschema": "JSON Schema",
    "crd": "a CRD",
    "pydantic": "a pydantic model",
    "markdown": "a field reference",
}


class Exported(NamedTuple):
    text: str
    warnings: list[Diagnostic]


def export_schema(
    contract: str | None, format: SchemaFormat, options: Options, resource: crd.Resource
) -> Exported:
    """`contract` is as for `validate`, and None is the workspace."""
    if format != "crd" and any(resource):
        raise UsageError("the options for a CRD, such as --group and --kind, need --format crd")
    session = options.validating_session()
    with guarded(options.timeout):
        if contract is None:
            root, name = workspace.outline_for(format, shared_platform(), modes_in("."))
        else:
            root, name = _outline(contract, session)
        text, warnings = _write(root, name, format, resource)
        warnings += gap_warnings(root, _TITLES[format]) + loose_default_warnings(session)
    return Exported(text, in_file_order(warnings))


def _write(root: Use, name: str, format: SchemaFormat, resource: crd.Resource) -> Exported:
    if format == "crd":
        return Exported(*crd.write(root, resource))
    if format == "pydantic":
        from provctl.schema.exporting import pydantic_source

        return Exported(pydantic_source.write(root, name).source, [])
    return Exported((markdown if format == "markdown" else json_schema).write(root, name), [])


def _outline(reference: str, session: Session) -> tuple[Use, str]:
    """The types of a contract, and a name for it."""
    shape = Describer().shape(load_contract(reference, session, for_checking=False))
    path, _, field = reference.rpartition(":")
    if os.path.isfile(reference) or not path:
        path, field = reference, ""
    source = session.files.read(session.files.given(path)) if os.path.isfile(path) else None
    name = field.rpartition(".")[2] or os.path.basename(path).partition(".")[0]
    return outline(shape, Span(source, 0, 0) if source else None), pascal_case(name)
