"""Imports a schema as a contract."""

from collections.abc import Collection

from provctl import formats
from provctl.api.options import Options
from provctl.core.source import Source, Span
from provctl.lang.watchdog import guarded
from provctl.schema.importing import Imported, import_schema


def import_contract(
    schema: str | Source, options: Options, ignore: Collection[str] = ()
) -> Imported:
    """The contract for a schema's file or text."""
    source = schema if isinstance(schema, Source) else formats.read_source(schema, schema)
    with guarded(options.timeout, Span(source, 0, 0)):
        # JSON is YAML too, so YAML is the best guess for a name that does not tell.
        documents = formats.read(source, formats.format_of(source.name) or "yaml")
        return import_schema(documents, ignore=ignore)
