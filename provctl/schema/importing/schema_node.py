"""A place in a schema file."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin

from provctl.core.data import Data, FieldPath
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.formats import Document
from provctl.schema.importing import dialects
from provctl.schema.importing.dialects import Dialect


@dataclass(frozen=True, eq=False)
class SchemaNode:
    """A value in a document. `base` is the address that its references are relative to."""

    document: Document
    path: FieldPath
    data: Data
    base: str
    dialect: Dialect
    # For `validate`, and not to be kept as plain Nickel: see `contracts/beyond.ncl`.
    for_checking: bool = False
    # The addresses on the way here, outermost first, among which a `$dynamicRef` looks.
    way: tuple[str, ...] = ()

    @classmethod
    def root(
        cls, document: Document, dialect: Dialect, *, for_checking: bool = False, address: str = ""
    ) -> "SchemaNode":
        address = address or Path(os.path.abspath(document.source.name)).as_uri()
        return cls(document, (), document.data, address, dialect, for_checking)._scoped()

    @property
    def place(self) -> tuple[Document, FieldPath]:
        return self.document, self.path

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

    def reading_faults(self) -> list[ProvctlError]:
        """The file's faults, such as a repeated key, at this schema or a keyword that checks."""
        checking = self.dialect.keywords - dialects.ANNOTATIONS if self.document.faults else ()
        return [
            ProvctlError(fault)
            for fault in self.document.faults
            if fault.steps == self.path
            or (fault.steps[:-1] == self.path and fault.steps[-1] in checking)
        ]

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
        around = self.base, self.dialect, self.for_checking, self.way
        return SchemaNode(self.document, (*self.path, step), data, *around)._scoped()

    def _scoped(self) -> "SchemaNode":
        declared = self.data.get("$schema") if isinstance(self.data, dict) else None
        dialect = dialects.named(declared) if isinstance(declared, str) else None
        node = replace(self, dialect=dialect) if dialect and not self.dialect.kubernetes else self
        if not node.own_id:
            return node
        return replace(
            node, base=split_address(node.base, node.own_id)[0], way=(*node.way, node.base)
        )


def split_address(base: str, reference: str) -> tuple[str, str]:
    """The absolute address that a reference names, and its fragment."""
    try:
        address, fragment = urldefrag(reference)
        return urljoin(base, address) if address else base, unquote(fragment)
    except ValueError:
        return reference, ""
