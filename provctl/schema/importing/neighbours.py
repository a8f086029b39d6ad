"""Finds the file that a `$ref` means, in or below the schema's folder. Nothing is fetched."""

import os
import re
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote

from provctl import formats
from provctl.core.diagnostics import ProvctlError
from provctl.schema.importing.schema_node import SchemaNode

_DECLARED_ID = r"""id["']?\s*[:=]\s*["']?([^\s"'#]+)"""
_META_SCHEMA = r"https?://json-schema\.org/draft[-/]0?([0-9-]+)/(?:schema|meta/([a-z-]+))"
_ENDINGS = ("", ".json", ".yaml", ".yml")


class Neighbours:
    def __init__(self, root: SchemaNode) -> None:
        self._root = root
        self._folder = os.path.dirname(root.document.source.name)
        self._loaded = {os.path.realpath(root.document.source.name): root}
        self._mentions: dict[str, list[str]] | None = None

    def find(self, address: str, reference: SchemaNode) -> SchemaNode | None:
        """By its path, by the `$id` that it declares, or else by the address's last part."""
        home = self._root.base.rpartition("/")[0] + "/"
        beside = os.path.dirname(reference.document.source.name)
        paths = [os.path.join(beside, unquote(reference.text().partition("#")[0]))]
        if address.startswith(home):
            paths.insert(0, os.path.join(self._folder, unquote(address.removeprefix(home))))
        found = self._first(paths, address)
        if found and found.base == address:
            return found
        found = self._declaring(address) or found or self._meta_schema(address)
        if found or address.startswith("file:"):
            return found
        name = _last_part(address)
        found = self._first([os.path.join(one, name) for one in (beside, self._folder)], address)
        # Many schemas are saved as `schema.json`, so a file's own name proves little.
        is_itself = found and found.document is reference.document
        return None if found and is_itself and _last_part(found.own_id) != name else found

    def _first(self, paths: list[str], address: str) -> SchemaNode | None:
        files = (path + ending for path in paths for ending in _ENDINGS)
        file = next(filter(self._is_readable, files), None)
        return self._load(file, address) if file else None

    def _is_readable(self, path: str) -> bool:
        """A schema may come from a stranger, and a message may quote whatever file it leads to."""
        if not (formats.format_of(path) and os.path.isfile(path)):
            return False
        file, home = Path(path).resolve(), Path(self._folder).resolve()
        return file.is_relative_to(home) and ".git" not in file.relative_to(home).parts

    def _declaring(self, address: str) -> SchemaNode | None:
        """A folder may hold a thousand schemas, so only those that mention the id are parsed."""
        if self._mentions is None:
            self._mentions = {}
            names = sorted(os.listdir(self._folder or "."))
            for path in filter(self._is_readable, [os.path.join(self._folder, n) for n in names]):
                with suppress(ProvctlError):
                    for id in set(re.findall(_DECLARED_ID, formats.read_source(path, path).text)):
                        self._mentions.setdefault(id, []).append(path)
        for path in self._mentions.get(address, ()):
            with suppress(ProvctlError):
                node = self._load(path, address)
                if node and address in (
                    node.value("$id"),
                    node.value("id"),
                    node.own_id and node.base,
                ):
                    return node
        return None

    def _meta_schema(self, address: str) -> SchemaNode | None:
        """The drafts' own schemas come from a package, whose code takes too long to import."""
        known, package = re.fullmatch(_META_SCHEMA, address), find_spec("jsonschema_specifications")
        if not (known and package and package.origin):
            return None
        draft = Path(package.origin).parent / "schemas" / f"draft{known[1].replace('-', '')}"
        file = draft / "vocabularies" / known[2] if known[2] else draft / "metaschema.json"
        return self._load(str(file), address) if file.is_file() else None

    def _load(self, path: str, address: str) -> SchemaNode | None:
        real, root = os.path.realpath(path), self._root
        if real not in self._loaded:
            source = formats.read_source(path, path)
            documents = formats.read(source, formats.format_of(path) or "json")
            if not documents:
                return None
            if documents[0].faults and not root.for_checking:
                raise ProvctlError(*documents[0].faults)
            self._loaded[real] = SchemaNode.root(
                documents[0], root.dialect, for_checking=root.for_checking, address=address
            )
        return self._loaded[real]


def _last_part(address: str) -> str:
    return unquote(address.partition("?")[0].rstrip("/").rpartition("/")[2])
