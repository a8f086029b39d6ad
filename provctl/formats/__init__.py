"""Reads YAML, JSON and TOML into plain data, locates any value in them, and writes them.

Each format's modules are imported on first use, so a run pays only for the formats it meets.
"""

import os
import re
from collections.abc import Iterable
from typing import Literal

from provctl.core.data import Data
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source
from provctl.formats.document import Dialect, Document, Place
from provctl.formats.text import decode, read_source

__all__ = [
    "Document",
    "Format",
    "Place",
    "decode",
    "format_of",
    "read",
    "read_any",
    "read_as_kubectl",
    "read_for_nickel",
    "read_source",
    "unwritable",
    "write",
    "write_documents",
]

Format = Literal["yaml", "json", "toml"]

_EXTENSIONS: dict[str, Format] = {
    ".yaml": "yaml",
    ".yml": "yaml",
    ".json": "json",
    ".jsonc": "json",
    ".toml": "toml",
}
_JSON_START = r'\s*[{["/]'


def format_of(filename: str) -> Format | None:
    """The data format that a file's extension names."""
    return _EXTENSIONS.get(os.path.splitext(filename)[1].lower())


def read(source: Source, format: Format) -> list[Document]:
    """The documents of a file, but for empty ones. Raises ProvctlError if it cannot be parsed."""
    return _read(source, format, "data")


def read_any(source: Source) -> list[Document]:
    """`read` in the format that the name tells, or else as JSON or YAML."""
    format = format_of(source.name)
    return read(source, format) if format else _json_or_yaml(source, "data")


def read_as_kubectl(source: Source) -> list[Document]:
    """Like `read_any`, with YAML 1.1's `off` and `0644`, and with streams of JSON objects."""
    format = format_of(source.name)
    if format in (None, "yaml"):
        return _json_or_yaml(source, "kubectl")
    return _read(source, "json", "kubectl") if format == "json" else read(source, "toml")


def read_for_nickel(source: Source, format: Format, *, deserialize: bool = False) -> list[Document]:
    """Read as Nickel's `import` does, or as its `std.deserialize`. There is always a document.

    An empty YAML file or document is null, and `0777` is 777. `std.deserialize` also takes a
    JSON or TOML decimal for the simplest fraction that has the same nearest double.
    """
    return _read(source, format, "deserialize" if deserialize else "import")


def _json_or_yaml(source: Source, dialect: Dialect) -> list[Document]:
    """Not all JSON is YAML to libyaml, which refuses the two escapes that spell an emoji."""
    formats: list[Format] = ["json", "yaml"] if re.match(_JSON_START, source.text) else ["yaml"]
    errors = []
    for format in formats:
        try:
            return _read(source, format, dialect)
        except ProvctlError as error:
            if error.diagnostics[0].code != "input.syntax":
                raise
            errors.append(error)
    # The reader that got further is likely the one that was meant.
    raise max(reversed(errors), key=_offset)


def _offset(error: ProvctlError) -> int:
    span = error.diagnostics[0].span
    return span.start if span else 0


def _read(source: Source, format: Format, dialect: Dialect) -> list[Document]:
    if format == "yaml":
        from provctl.formats.yaml.read import read_yaml

        return read_yaml(source, dialect)
    if format == "json":
        from provctl.formats.json.read import read_json

        return read_json(source, dialect)
    from provctl.formats.toml.read import read_toml

    return read_toml(source, dialect)


def unwritable(data: Data) -> list[Diagnostic]:
    """The values in `data` that no format can write. The diagnostics have paths but no spans."""
    from provctl.formats.writable import export_faults

    return export_faults(data)


def write(data: Data, format: Format) -> str:
    """The text of a file that holds `data`. Raises ProvctlError for what the format cannot hold."""
    from provctl.formats import writers

    if format == "yaml":
        return writers.write_yaml(data)
    return writers.write_json(data) if format == "json" else writers.write_toml(data)


def write_documents(items: Iterable[Data]) -> str:
    """A YAML stream with one document for each item. A fault's path starts at the item's index."""
    from provctl.formats import writers

    return writers.write_yaml_stream(list(items))
