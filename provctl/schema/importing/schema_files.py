"""Tells a JSON Schema, an OpenAPI document and CRDs apart, and finds the schemas in each."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.formats import Document
from provctl.schema.importing import constraints, dialects
from provctl.schema.importing.constraints import NOTHING, Definition, Schema
from provctl.schema.importing.reading import Reader
from provctl.schema.importing.refusals import Refusals
from provctl.schema.importing.schema_node import SchemaNode

_NOT_A_SCHEMA = "import.not-a-schema"
_EXPECTED = "expected a JSON Schema, an OpenAPI document or a CustomResourceDefinition"
_IDLE = "the schema has only definitions, and checks nothing until `:Name` after it picks one"
_AN_APP = "to bring in a Compose file or manifests, run `provctl init DIR --from FILE`"
_HOLD_DEFINITIONS = ("$defs", "definitions")
_DEMANDS = dialects.UNDECLARED.keywords - dialects.ANNOTATIONS - set(_HOLD_DEFINITIONS)

# The root contract, or, where a file has none, its contracts by name.
Contents = Definition | dict[str, Definition]


def read_file(
    documents: Sequence[Document],
    refusals: Refusals,
    links: Mapping[str, constraints.Link],
    *,
    for_checking: bool,
    as_a_whole: bool,
) -> Contents:
    if not documents:
        raise ProvctlError(Diagnostic(_NOT_A_SCHEMA, "the schema file is empty", help=_EXPECTED))
    roots = [SchemaNode.root(document, dialects.CRD) for document in documents]
    crds = [crd for root in roots for crd in _crds(root)]
    faults = [fault for document in documents for fault in document.faults]
    if faults and (crds or not for_checking):
        raise ProvctlError(*faults)
    if crds:
        return _read_crds(crds, refusals)
    if len(roots) > 1:
        message = "the file has several documents, and none is a CustomResourceDefinition"
        hint = _AN_APP if _is_an_app(roots[0]) else "give each schema a file of its own"
        raise roots[1].fault(_NOT_A_SCHEMA, message, hint)
    root = SchemaNode.root(documents[0], _dialect(roots[0]), for_checking=for_checking)
    reader = Reader(root, refusals, links)
    named = _named_schemas(root)
    if named and as_a_whole and root.get("$schema"):
        return Definition("Root", Schema(rules=(constraints.Unenforced(NOTHING, _IDLE),)))
    contents: Contents = {name: reader.define(node, name) for name, node in named.items()}
    if not named:
        title = root.value("title")
        contents = reader.define(root, title if isinstance(title, str) else "Root")
    reader.finish()
    return contents


def _dialect(root: SchemaNode) -> dialects.Dialect:
    if root.get("swagger") or root.get("openapi"):
        version = root.document.text_at(("openapi",)) or "3.0"
        return dialects.OPENAPI_3_0 if version.startswith("3.0") else dialects.OPENAPI_3_1
    return dialects.UNDECLARED


def _named_schemas(root: SchemaNode) -> dict[str, SchemaNode]:
    """The schemas of a file that only lists them. Nothing, if the file is itself a schema."""
    demands = {*root.data} & _DEMANDS if isinstance(root.data, dict) else ()
    is_api = root.get("swagger") or root.get("openapi") or root.find("components", "schemas")
    if is_api and not demands:
        listed = root.find("components", "schemas") or root.get("definitions")
        if not (listed and listed.fields()):
            raise root.fault(_NOT_A_SCHEMA, "the document has nothing in `components.schemas`")
        return listed.fields()
    if isinstance(root.data, bool):
        return {}
    words = dialects.UNDECLARED.keywords.intersection(root.fields())
    if _is_an_app(root):
        raise root.fault(_NOT_A_SCHEMA, "the file is not a schema", _AN_APP)
    if root.data and not words:
        raise root.fault(_NOT_A_SCHEMA, "the file is not a schema", _EXPECTED)
    if demands:
        return {}
    holders = [holder for word in _HOLD_DEFINITIONS if (holder := root.get(word))]
    return {name: node for holder in holders for name, node in holder.fields().items()}


def _is_an_app(root: SchemaNode) -> bool:
    is_manifest = root.get("apiVersion") and root.get("kind")
    is_compose = root.get("services") and _DEMANDS.isdisjoint(root.fields())
    return bool(is_manifest or is_compose) and not root.get("$schema")


def _crds(node: SchemaNode) -> list[SchemaNode]:
    kind, items = node.value("kind"), node.get("items")
    if items and kind in ("List", "CustomResourceDefinitionList"):
        return [crd for item in items.items() for crd in _crds(item)]
    return [node] if kind == "CustomResourceDefinition" else []


def _read_crds(crds: list[SchemaNode], refusals: Refusals) -> Definition:
    reader = Reader(crds[0], refusals, {})
    served: dict[tuple[str, str], Definition] = {}
    for crd in crds:
        group, kind = _need(crd, "spec", "group").text(), _need(crd, "spec", "names", "kind").text()
        versions = [v for v in _need(crd, "spec", "versions").items() if v.value("served") is True]
        if not versions:
            raise _need(crd, "spec", "versions").fault(_NOT_A_SCHEMA, "no version is `served`")
        for version in versions:
            name = _need(version, "name").text()
            served[f"{group}/{name}", kind] = reader.define(
                _need(version, "schema", "openAPIV3Schema"),
                kind if len(versions) == 1 else f"{kind} {name}",
            )
    reader.finish()
    by_version: dict[str, dict[str, Schema]] = {}
    for (api_version, kind), definition in served.items():
        identity = {"apiVersion": _constant(api_version), "kind": _constant(kind)}
        pinned = replace(definition.schema, rules=(constraints.FieldSchemas(identity),))
        definition.schema = constraints.both(pinned, definition.schema)
        by_version.setdefault(api_version, {})[kind] = Schema(
            rules=(constraints.Reference(definition),)
        )
    if len(served) == 1:
        return served.popitem()[1]
    by_kind = {api_version: _chosen_by("kind", kinds) for api_version, kinds in by_version.items()}
    return Definition("Resource", _chosen_by("apiVersion", by_kind))


def _need(node: SchemaNode, *keys: str) -> SchemaNode:
    found = node.find(*keys)
    if found is None:
        raise node.fault("import.invalid-schema", f"`{'.'.join(keys)}` is missing")
    return found


def _constant(text: str) -> Schema:
    return Schema(rules=(constraints.AllowedValues([text]),))


def _chosen_by(tag: str, branches: dict[str, Schema]) -> Schema:
    if len(branches) == 1:
        return next(iter(branches.values()))
    return Schema(rules=(constraints.Tagged(tag, branches),))
