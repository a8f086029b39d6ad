"""Works out which fields and items `unevaluatedProperties` and `unevaluatedItems` leave alone.

That is only known beforehand if no branch which may or may not apply looks at any others.
"""

from collections.abc import Callable
from typing import TypeAlias

from provctl.schema.importing.references import References, SchemaNode

# What a schema looks at: (keyword, a name, pattern or index), or all that there is.
Seen: TypeAlias = dict[tuple[str, str | int], SchemaNode]
_EVERYTHING = ("everything", "")


def fields_seen(schema: SchemaNode, keyword: SchemaNode, references: References) -> Seen | None:
    """The `properties` and `patternProperties` that apply to a record. None is all its fields."""

    def looks_at(node: SchemaNode) -> Seen:
        inner = node.path != schema.path and node.keyword("unevaluatedProperties")
        if inner or node.keyword("additionalProperties"):
            return {_EVERYTHING: node}
        return {
            (word, name): child
            for word in ("properties", "patternProperties")
            if (listed := node.keyword(word))
            for name, child in listed.fields().items()
        }

    return _settled(schema, keyword, references, looks_at)


def items_seen(schema: SchemaNode, keyword: SchemaNode, references: References) -> Seen | None:
    """The leading items of an array that other keywords judge. None is all its items."""

    def looks_at(node: SchemaNode) -> Seen:
        prefix, others = item_schemas(node)
        if others or (node.path != schema.path and node.keyword("unevaluatedItems")):
            return {_EVERYTHING: node}
        seen: Seen = {("prefixItems", index): item for index, item in enumerate(prefix)}
        return seen | {("contains", ""): node} if node.keyword("contains") else seen

    return _settled(schema, keyword, references, looks_at)


def item_schemas(schema: SchemaNode) -> tuple[list[SchemaNode], SchemaNode | None]:
    """The schemas of an array's first items and of the others, in either draft's spelling."""
    items = schema.keyword("items")
    if items and isinstance(items.data, list):
        return items.items(), schema.keyword("additionalItems")
    prefix = schema.keyword("prefixItems")
    return prefix.items() if prefix else [], items


def _settled(
    schema: SchemaNode,
    keyword: SchemaNode,
    references: References,
    looks_at: Callable[[SchemaNode], Seen],
) -> Seen | None:
    seen: dict[bool, Seen] = {True: {}, False: {}}
    visited = set()
    pending = [(schema, True)]
    while pending:
        node, is_certain = pending.pop()
        if (place := (node.document, node.path, is_certain)) not in visited:
            visited.add(place)
            seen[is_certain] |= looks_at(node)
            pending += [(part, is_certain) for part in _always_applied(node, references)]
            pending += [(part, False) for part in _sometimes_applied(node)]
    if _EVERYTHING in seen[True]:
        return None
    if seen[False].keys() - seen[True].keys() or ("contains", "") in seen[True]:
        raise keyword.fault(
            "import.unsupported-keyword",
            f"`{keyword.path[-1]}` cannot be imported where what it covers depends on the value",
            "list beside it all that the branches list, or close each branch by itself",
        )
    return seen[True]


def _always_applied(schema: SchemaNode, references: References) -> list[SchemaNode]:
    reference, parts = schema.keyword("$ref"), schema.keyword("allOf")
    return ([references.follow(reference)] if reference else []) + (parts.items() if parts else [])


def _sometimes_applied(schema: SchemaNode) -> list[SchemaNode]:
    parts: list[SchemaNode] = []
    for word in ("anyOf", "oneOf"):
        if branches := schema.keyword(word):
            parts += branches.items()
    if schema.keyword("if"):
        parts += [part for word in ("if", "then", "else") if (part := schema.keyword(word))]
    for word in ("dependentSchemas", "dependencies"):
        if dependents := schema.keyword(word):
            parts += dependents.fields().values()
    return parts
