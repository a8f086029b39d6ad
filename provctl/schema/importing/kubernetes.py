"""What a schema means to a Kubernetes API server, beyond what it means as JSON Schema."""

from dataclasses import replace

from provctl.schema.importing import constraints
from provctl.schema.importing.constraints import ANYTHING, NOTHING, FieldSchemas, Schema
from provctl.schema.importing.schema_node import SchemaNode

_TEXT = Schema(constraints.STRING)
_NAME = Schema(constraints.STRING, (constraints.StringLength(least=1),))
_KIND = Schema(
    constraints.STRING,
    (constraints.Pattern("^[A-Za-z]([-A-Za-z0-9]*[A-Za-z0-9])?$", "a kind such as `Pod`"),),
)
_LABELS = Schema(
    constraints.NULL | constraints.OBJECT,
    (FieldSchemas(others=Schema(constraints.NULL | constraints.STRING)),),
)
_METADATA = Schema(
    constraints.OBJECT, (FieldSchemas({"name": _TEXT, "labels": _LABELS, "annotations": _LABELS}),)
)
_LOGIC = frozenset({"allOf", "anyOf", "oneOf", "not"})


def apply_markers(node: SchemaNode, schema: Schema) -> Schema:
    """Give a whole resource its standard fields, and close a CRD's records."""
    if _is_resource(node):
        standard = {"apiVersion": _NAME, "kind": _KIND, "metadata": _METADATA}
        schema = _with_fields(schema, FieldSchemas(standard, ("apiVersion", "kind")))
    if not node.dialect.kubernetes:
        return schema
    own = _own_fields(schema)
    # The server fills in defaults before it looks for missing fields.
    required = tuple([name for name in own.required if not own.at(name).default])
    others = NOTHING if _is_closed(node) else own.others
    if (required, others) == (own.required, own.others):
        return schema
    return _replacing_fields(schema, FieldSchemas(own.properties, required, others))


def _is_resource(node: SchemaNode) -> bool:
    is_root = node.dialect.kubernetes and len(_steps(node)) == 0
    return is_root or node.flag("x-kubernetes-embedded-resource")


def _is_closed(node: SchemaNode) -> bool:
    """Strict validation refuses the fields that the server would otherwise drop."""
    steps = _steps(node)
    return (
        node.value("type") == "object"
        and not _preserves_unknown(node)
        and node.get("additionalProperties") is None
        and _LOGIC.isdisjoint([keyword for keyword, _ in steps])
        and not (
            steps and steps[-1] == ("properties", "metadata") and _is_resource(_above(node, 2))
        )
    )


def _preserves_unknown(node: SchemaNode) -> bool:
    """On an array, the marker holds for its items."""
    is_item = _steps(node)[-1:] == [("items", None)]
    is_marked = node.flag("x-kubernetes-preserve-unknown-fields")
    return is_marked or (is_item and _preserves_unknown(_above(node, 1)))


def _steps(node: SchemaNode) -> list[tuple[str | int, str | int | None]]:
    """The way from a CRD's root schema to `node`: each keyword, with the field that it names."""
    path = iter(node.path[node.path.index("openAPIV3Schema") + 1 :])
    return [(keyword, next(path, None) if keyword == "properties" else None) for keyword in path]


def _above(node: SchemaNode, levels: int) -> SchemaNode:
    parent = SchemaNode.root(node.document, node.dialect)
    for step in node.path[:-levels]:
        parent = parent.items()[step] if isinstance(step, int) else parent.fields()[step]
    return parent


def _own_fields(schema: Schema) -> FieldSchemas:
    return next((rule for rule in schema.rules if isinstance(rule, FieldSchemas)), FieldSchemas())


def _replacing_fields(schema: Schema, fields: FieldSchemas) -> Schema:
    own = _own_fields(schema)
    return replace(schema, rules=(fields, *[rule for rule in schema.rules if rule is not own]))


def _with_fields(schema: Schema, extra: FieldSchemas) -> Schema:
    own = _own_fields(schema)
    properties = {
        name: constraints.both(own.properties.get(name, ANYTHING), extra.at(name))
        for name in extra.properties | own.properties
    }
    return _replacing_fields(
        schema, FieldSchemas(properties, extra.required + own.required, own.others)
    )
