"""Follows the references that lead from one schema to another."""

from dataclasses import replace

from provctl.core.diagnostics import ProvctlError
from provctl.core.spelling import did_you_mean
from provctl.formats import Document
from provctl.schema.importing.neighbours import Neighbours
from provctl.schema.importing.schema_node import SchemaNode, split_address

REFERENCES = ("$ref", "$dynamicRef", "$recursiveRef")
_HOLD_VALUES = frozenset({"const", "default", "enum", "example", "examples"})
_HOLD_NAMED_SCHEMAS = frozenset(
    {"$defs", "definitions", "schemas", "properties", "patternProperties"}
    | {"dependencies", "dependentSchemas"}
)


class References:
    def __init__(self, root: SchemaNode) -> None:
        self._neighbours = Neighbours(root)
        self._targets: dict[tuple[str, str], SchemaNode] = {}
        self._roots: dict[Document, SchemaNode] = {}
        # The dynamic anchors at each address. `$recursiveAnchor` is the one without a name.
        self._dynamic: dict[str, set[str]] = {}
        self._index_file(root, root.base)

    def follow(self, reference: SchemaNode) -> SchemaNode:
        """The schema that one of `REFERENCES` leads to. Raises ProvctlError."""
        address, fragment = split_address(reference.base, reference.text())
        is_dynamic = reference.path[-1] != "$ref"
        try:
            target = self._target(address, fragment, reference)
        except ProvctlError as error:
            if not is_dynamic:
                raise
            fault = error.diagnostics[0].replace(code="import.unsupported-keyword")
            raise ProvctlError(fault) from None
        way = self.anchoring((*reference.way, reference.base))
        if is_dynamic and fragment in self._dynamic.get(target.base, ()):
            outermost = [base for base in way if fragment in self._dynamic[base]]
            target = self._targets[outermost[0], fragment] if outermost else target
        return replace(target, way=way)

    def anchoring(self, way: tuple[str, ...]) -> tuple[str, ...]:
        """Only the first address with each anchor matters, so a schema has few ways to it."""
        first: dict[str, str] = {}
        for base in way:
            for name in self._dynamic.get(base, ()):
                first.setdefault(name, base)
        return tuple(dict.fromkeys(first.values()))

    def _target(self, address: str, fragment: str, reference: SchemaNode) -> SchemaNode:
        if (address, "") not in self._targets:
            self._index_file(self._load(address, reference), address)
        resource = self._targets[address, ""]
        if known := self._targets.get((resource.base, fragment)) or self._targets.get(
            (address, fragment)
        ):
            return known
        if fragment in ("", "/") and not resource.get(""):
            return resource
        try:
            return _point(resource, fragment, reference)
        except ProvctlError:
            # An `id` inside a file is often meant as a mere label, and not as a new base.
            return _point(self._roots[resource.document], fragment, reference)

    def _index_file(self, root: SchemaNode, address: str) -> None:
        self._targets[address, ""] = root
        self._targets.setdefault((root.base, ""), root)
        if root.document not in self._roots:
            self._roots[root.document] = root
            self._index(root)

    def _index(self, node: SchemaNode) -> None:
        if isinstance(node.data, list):
            for item in node.items():
                self._index(item)
        if not isinstance(node.data, dict):
            return
        self._note_names(node)
        for key, child in node.fields().items():
            if key in _HOLD_NAMED_SCHEMAS and isinstance(child.data, dict):
                for schema in child.fields().values():
                    self._index(schema)
            elif key not in _HOLD_VALUES:
                self._index(child)

    def _note_names(self, node: SchemaNode) -> None:
        own = split_address("", node.own_id)[1] if node.own_id else None
        dynamic = "" if node.value("$recursiveAnchor") is True else node.value("$dynamicAnchor")
        for name in (own, node.value("$anchor"), dynamic):
            # An `$id` that is written as a pointer does not change where that pointer leads.
            if isinstance(name, str) and not name.startswith("/"):
                self._targets.setdefault((node.base, name), node)
        if isinstance(dynamic, str) and (node.base, dynamic) in self._targets:
            self._dynamic.setdefault(node.base, set()).add(dynamic)

    def _load(self, address: str, reference: SchemaNode) -> SchemaNode:
        if found := self._neighbours.find(address, reference):
            return found
        raise reference.fault(
            "import.external-ref",
            f"{_leads(reference)}, which is no schema file within this folder",
            "nothing is fetched from the network: save that schema beside this one",
        )


def _point(node: SchemaNode, pointer: str, reference: SchemaNode) -> SchemaNode:
    if "/" not in pointer:
        raise _dangling(reference)
    for escaped in pointer.removeprefix("/").split("/"):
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
    return reference.fault(
        "import.broken-ref", f"{_leads(reference)}, where there is nothing", help
    )


def _leads(reference: SchemaNode) -> str:
    return f"`{reference.path[-1]}` leads to `{reference.data}`"
