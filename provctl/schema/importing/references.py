"""Places in a schema file, and the references that lead from one to another."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

from provctl import formats
from provctl.core.data import Data, FieldPath
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.spelling import did_you_mean
from provctl.formats import Document
from provctl.schema.importing import dialects
from provctl.schema.importing.dialects import Dialect

_HOLD_VALUES = frozenset({"const", "default", "enum", "example", "examples"})
_HOLD_NAMED_SCHEMAS = frozenset(
    {"$defs", "definitions", "schemas", "properties", "patternProperties"}
    | {"dependencies", "dependentSchemas"}
)


@dataclass(frozen=True, eq=False)
class SchemaNode:
    """A value in a document. `base` is the address that its references are relative to."""

    document: Document
    path: FieldPath
    data: Data
    base: str
    dialect: Dialect

    @classmethod
    def root(cls, document: Document, dialect: Dialect) -> "SchemaNode":
        address = Path(os.path.abspath(document.source.name)).as_uri()
        return cls(document, (), document.data, address, dialect)._scoped()

    def get(self, key: str) -> "SchemaNode | None":
        if isinstance(self.data, dict) and key in self.data:
            return self._child(key, self.data[key])
        return None

    def find(self, *keys: str) -> "SchemaNode | None":
        node: SchemaNode | None = self
        for key in keys:
            node = node and node.get(key)
        return node

    def value(self, *keys: str) -> Data:
        node = self.find(*keys)
        return node.data if node else None

    def keyword(self, word: str) -> "SchemaNode | None":
        return self.get(word) if word in self.dialect.keywords else None

    def setting(self, word: str) -> Data:
        node = self.keyword(word)
        return node.data if node else None

    def fields(self) -> dict[str, "SchemaNode"]:
        if not isinstance(self.data, dict):
            raise self.malformed("a record")
        return {key: self._child(key, value) for key, value in self.data.items()}

    def items(self) -> list["SchemaNode"]:
        if not isinstance(self.data, list):
            raise self.malformed("an array")
        return [self._child(index, item) for index, item in enumerate(self.data)]

    def text(self) -> str:
        if not isinstance(self.data, str):
            raise self.malformed("a string")
        return self.data

    def texts(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([item.text() for item in self.items()]))

    def flag(self, word: str) -> bool:
        node = self.keyword(word)
        if node and not isinstance(node.data, bool):
            raise node.malformed("`true` or `false`")
        return bool(node and node.data)

    def count(self, word: str) -> int | None:
        node = self.keyword(word)
        if node is None:
            return None
        if type(node.data) is not int or node.data < 0:
            raise node.malformed("a whole number, 0 or more")
        return node.data

    @property
    def own_id(self) -> str:
        """The `$id` that this schema declares, which draft 4 calls `id`."""
        if not isinstance(self.data, dict):
            return ""
        if self.dialect.lone_references and "$ref" in self.data and self.path:
            return ""
        declared = self.data.get("$id" if "const" in self.dialect.keywords else "id")
        return declared if isinstance(declared, str) else ""

    def fault(self, code: str, message: str, help: str | None = None) -> ProvctlError:
        place = self.document.locate(self.path)
        return ProvctlError(Diagnostic(code, message, place.key or place.value, self.path, help))

    def malformed(self, expected: str, help: str | None = None) -> ProvctlError:
        names = [step for step in self.path if isinstance(step, str)]
        subject = f"`{names[-1]}`" if names else "the document"
        if self.path and isinstance(self.path[-1], int):
            subject = f"an item of {subject}"
        return self.fault("import.invalid-schema", f"{subject} must be {expected}", help)

    def _child(self, step: str | int, data: Data) -> "SchemaNode":
        return SchemaNode(
            self.document, (*self.path, step), data, self.base, self.dialect
        )._scoped()

    def _scoped(self) -> "SchemaNode":
        declared = self.data.get("$schema") if isinstance(self.data, dict) else None
        dialect = dialects.named(declared) if isinstance(declared, str) else None
        node = replace(self, dialect=dialect) if dialect and not self.dialect.kubernetes else self
        return replace(node, base=_split(node.base, node.own_id)[0]) if node.own_id else node


class References:
    """Follows each `$ref` within the schema's file, or to a file in or below its folder."""

    def __init__(self, root: SchemaNode) -> None:
        self._root = root
        self._targets: dict[tuple[str, str], SchemaNode] = {}
        self._index_file(root, root.base)

    def follow(self, reference: SchemaNode) -> SchemaNode:
        address, fragment = _split(reference.base, reference.text())
        if (address, "") not in self._targets:
            self._index_file(self._load(address, reference), address)
        if fragment.startswith("/"):
            return _point(self._targets[address, ""], fragment, reference)
        if (address, fragment) not in self._targets:
            raise _dangling(reference)
        return self._targets[address, fragment]

    def _index_file(self, root: SchemaNode, address: str) -> None:
        self._targets[address, ""] = root
        self._index(root)

    def _index(self, node: SchemaNode) -> None:
        if isinstance(node.data, list):
            for item in node.items():
                self._index(item)
        if not isinstance(node.data, dict):
            return
        if node.own_id:
            self._targets.setdefault((node.base, _split("", node.own_id)[1]), node)
        for anchor in (node.data.get("$anchor"), node.data.get("$dynamicAnchor")):
            if isinstance(anchor, str):
                self._targets.setdefault((node.base, anchor), node)
        for key, child in node.fields().items():
            if key in _HOLD_NAMED_SCHEMAS and isinstance(child.data, dict):
                for schema in child.fields().values():
                    self._index(schema)
            elif key not in _HOLD_VALUES:
                self._index(child)

    def _load(self, address: str, reference: SchemaNode) -> SchemaNode:
        home = self._root.base.rpartition("/")[0] + "/"
        folder = os.path.dirname(self._root.document.source.name)
        path = os.path.join(folder, unquote(address.removeprefix(home)))
        format = formats.format_of(path)
        if not (format and address.startswith(home) and _is_file_within(path, folder)):
            raise reference.fault(
                "import.external-ref",
                f"`$ref` leads to `{reference.data}`, which is no schema file within this folder",
                "nothing is fetched from the network: save that schema beside this one, "
                "and refer to it by a relative path",
            )
        documents = formats.read(formats.read_source(path, path), format)
        if not documents:
            raise _dangling(reference)
        if documents[0].faults:
            raise ProvctlError(*documents[0].faults)
        return SchemaNode(
            documents[0], (), documents[0].data, address, self._root.dialect
        )._scoped()


def _is_file_within(path: str, folder: str) -> bool:
    """A schema may come from a stranger, and a message may quote whatever file it leads to."""
    if not os.path.isfile(path):
        return False
    file, home = Path(path).resolve(), Path(folder).resolve()
    return file.is_relative_to(home) and ".git" not in file.relative_to(home).parts


def _split(base: str, reference: str) -> tuple[str, str]:
    """The absolute address that a reference names, and its fragment."""
    try:
        address, fragment = urldefrag(reference)
        return urljoin(base, address) if address else base, unquote(fragment)
    except ValueError:
        return reference, ""


def _point(node: SchemaNode, pointer: str, reference: SchemaNode) -> SchemaNode:
    for escaped in pointer.split("/")[1:]:
        step = escaped.replace("~1", "/").replace("~0", "~")
        if isinstance(node.data, list):
            found = {str(index): item for index, item in enumerate(node.items())}.get(step)
        else:
            found = node.get(step)
        if found is None:
            names = node.data if isinstance(node.data, dict) else ()
            raise _dangling(reference, did_you_mean(step, names))
        node = found
    return node


def _dangling(reference: SchemaNode, help: str | None = None) -> ProvctlError:
    message = f"`$ref` leads to `{reference.data}`, where there is nothing"
    return reference.fault("import.broken-ref", message, help)
