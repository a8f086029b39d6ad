"""Writes a contract as JSON Schema, a CustomResourceDefinition, pydantic models or Markdown.

`outline` reads a contract's shape into the types of `forms`, with the help of `algebra` and
`declarations`. `json_schema`, `crd`, `python` and `markdown` each write those types out.
"""

from typing import Literal

__all__ = ["SchemaFormat", "workspace_schema"]

SchemaFormat = Literal["jsonschema", "crd", "pydantic", "markdown"]


def workspace_schema() -> str:
    """The JSON Schema of a workspace file, for editors."""
    from provctl.lang.session import Session
    from provctl.lang.watchdog import guarded
    from provctl.schema.exporting import json_schema
    from provctl.schema.exporting.workspace import outline_for
    from provctl.workspace.platform import Platform

    with guarded():
        return json_schema.write(*outline_for("jsonschema", Platform(Session())))
