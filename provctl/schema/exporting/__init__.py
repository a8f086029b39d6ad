"""Writes a contract as JSON Schema, a CustomResourceDefinition, pydantic models or Markdown.

`from_shape` reads a contract's shape into the types of `type_graph`, with the help of `algebra`
and `declarations`. `json_schema`, `crd`, `pydantic_source` and `markdown` each write those out.
"""

from typing import Literal

SchemaFormat = Literal["jsonschema", "crd", "pydantic", "markdown"]
