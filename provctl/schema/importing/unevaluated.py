"""Works out which fields and items `unevaluatedProperties` and `unevaluatedItems` leave alone."""

from collections.abc import Callable
from contextlib import suppress

from provctl.core.diagnostics import ProvctlError
from provctl.schema.importing import constraints, scalar_keywords
from provctl.schema.importing.constraints import ANYTHING, Cover, Schema
from provctl.schema.importing.references import REFERENCES, References
from provctl.schema.importing.schema_node import SchemaNode

_Union = list[tuple[Schema, Cover]]


def item_schemas(schema: SchemaNode) -> tuple[list[SchemaNode], SchemaNode | None]:
    """The schemas of an array's first items and of the others, in either draft's spelling."""
    items = schema.keyword("items")
    if items and isinstance(items.data, list):
        return items.items(), schema.keyword("additionalItems")
    prefix = schema.keyword("prefixItems")
    return prefix.items() if prefix else [], items


class Coverage:
    """For one of the two keywords, `word`. `named` gives a reference to the schema at a node."""

    def __init__(
        self, word: str, references: References, named: Callable[[SchemaNode], Schema]
    ) -> None:
        self._word = word
        self._references = references
        self._named = named
        self._within: list[object] = []

    def of(self, schema: SchemaNode) -> Cover:
        """It has no `unions` if it does not depend on the value."""
        cover = self._cover(schema)
        cover.unions = [union for union in cover.unions if _adds_to(cover, union)]
        return cover

    def _cover(self, *nodes: SchemaNode | None) -> Cover:
        cover = Cover()
        for node in filter(None, nodes):
            self._add(node, cover)
        return cover

    def _add(self, node: SchemaNode, cover: Cover) -> None:
        if node.place in self._within:
            return
        cover.everything |= bool(self._within and node.keyword(self._word))
        self._within.append(node.place)
        # Whatever is malformed is reported where it is read for its own sake.
        with suppress(ProvctlError):
            (self._add_items if self._word.endswith("Items") else self._add_fields)(node, cover)
            parts = [self._references.follow(one) for one in map(node.keyword, REFERENCES) if one]
            for part in parts + (listed.items() if (listed := node.keyword("allOf")) else []):
                self._add(part, cover)
            cover.unions += self._unions(node)
        self._within.pop()

    def _add_fields(self, node: SchemaNode, cover: Cover) -> None:
        cover.everything |= node.keyword("additionalProperties") is not None
        if listed := node.keyword("properties"):
            cover.names += [name for name in listed.fields() if name not in cover.names]
        if listed := node.keyword("patternProperties"):
            for pattern, child in listed.fields().items():
                try:
                    rule = scalar_keywords.matching(pattern, child, "patternProperties")
                    cover.patterns.append(rule.regex)
                except ProvctlError:
                    cover.everything = True  # any field may be one of those

    def _add_items(self, node: SchemaNode, cover: Cover) -> None:
        prefix, others = item_schemas(node)
        cover.everything |= others is not None
        cover.first_items = max(cover.first_items, len(prefix))
        if "prefixItems" in node.dialect.keywords and (wanted := node.keyword("contains")):
            cover.items_like.append(self._named(wanted))

    def _unions(self, node: SchemaNode) -> list[_Union]:
        unions = [
            [(self._named(branch), self._cover(branch)) for branch in listed.items()]
            for listed in map(node.keyword, ("anyOf", "oneOf"))
            if listed
        ]
        if test := node.keyword("if"):
            passes = self._named(test)
            yes, no = self._cover(test, node.keyword("then")), self._cover(node.keyword("else"))
            unions.append([(passes, yes), (Schema(rules=(constraints.Not(passes),)), no)])
        for listed in filter(None, map(node.keyword, ("dependentSchemas", "dependencies"))):
            for name, dependent in listed.fields().items():
                has = Schema(rules=(constraints.FieldSchemas(required=(name,)),))
                unions.append([(has, self._cover(dependent)), (ANYTHING, Cover())])
        return unions


def _adds_to(known: Cover, union: _Union) -> bool:
    return True in [
        cover.everything
        or cover.first_items > known.first_items
        or bool({*cover.names} - {*known.names} or {*cover.patterns} - {*known.patterns})
        or bool(cover.items_like)
        or True in [_adds_to(known, inner) for inner in cover.unions]
        for _, cover in union
    ]
