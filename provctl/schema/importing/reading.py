"""Reads a schema's keywords into rules."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter
from pathlib import PurePath

from provctl.core.data import FieldPath
from provctl.core.diagnostics import ProvctlError
from provctl.formats import Document
from provctl.schema.importing import constraints, kubernetes, scalar_keywords, unevaluated
from provctl.schema.importing.constraints import (
    ANYTHING,
    NOTHING,
    Constraint,
    Definition,
    Schema,
    both,
)
from provctl.schema.importing.references import References, SchemaNode
from provctl.schema.importing.refusals import Refusals


class Reader:
    """`links` gives the meaning of some `$ref`s."""

    def __init__(
        self, root: SchemaNode, refusals: Refusals, links: Mapping[str, constraints.Link]
    ) -> None:
        self._references = References(root)
        self._refusals = refusals
        self._links = links
        self._definitions: dict[tuple[Document, FieldPath], Definition] = {}
        self._places: dict[Definition, SchemaNode] = {}
        self._unread: deque[Definition] = deque()

    def define(self, node: SchemaNode, name: str) -> Definition:
        """The definition for the schema at `node`, which `finish` fills in."""
        if (node.document, node.path) not in self._definitions:
            definition = self._definitions[node.document, node.path] = Definition(name)
            self._places[definition] = node
            self._unread.append(definition)
        return self._definitions[node.document, node.path]

    def finish(self) -> None:
        """Read every definition, and all that they refer to. Raises ProvctlError."""
        while self._unread:
            definition = self._unread.popleft()
            definition.schema = self._schema(self._places[definition])
        self._refusals.raise_any()
        applied = {known: _applied_in_place(known.schema) for known in self._places}
        try:
            TopologicalSorter(applied).prepare()
        except CycleError as error:
            raise self._places[error.args[1][0]].fault(
                "import.broken-ref",
                "`$ref` leads back to this schema without entering a field or an item",
            ) from None

    def _schema(self, node: SchemaNode | None) -> Schema:
        if node is None:
            return ANYTHING
        if isinstance(node.data, bool):
            return ANYTHING if node.data else NOTHING
        try:
            return self._annotated(node, self._demands(node))
        except ProvctlError as error:
            self._refusals.add(error)
            return ANYTHING

    def _demands(self, node: SchemaNode) -> Schema:
        if not isinstance(node.data, dict):
            raise node.malformed("a schema: a record, `true` or `false`")
        if node.dialect.lone_references and node.keyword("$ref"):
            return Schema(rules=tuple(self._reference(node)))
        self._refusals.screen(node)
        readers: list[Callable[[SchemaNode], Iterator[Constraint]]] = [
            *(
                self._reference,
                self._logic,
                scalar_keywords.values,
                scalar_keywords.numbers,
                scalar_keywords.lengths,
            ),
            *(scalar_keywords.pattern, scalar_keywords.formatted, scalar_keywords.uniqueness),
            *(self._items, self._unevaluated_items, self._contains),
            *(self._fields, self._unevaluated_fields, self._dependents),
        ]
        rules: list[Constraint] = []
        for read in readers:
            try:
                for rule in read(node):
                    rules.append(rule)
            except ProvctlError as error:
                self._refusals.add(error)
        schema = Schema(scalar_keywords.kinds(node), tuple(rules))
        if parts := node.keyword("allOf"):
            for part in parts.items():
                schema = both(schema, self._schema(part))
        return kubernetes.apply_markers(node, schema)

    def _annotated(self, node: SchemaNode, schema: Schema) -> Schema:
        listed = node.value("enum")
        if node.flag("nullable") and (not isinstance(listed, list) or None in listed):
            schema = Schema(rules=(constraints.Union((Schema(constraints.NULL), schema)),))
        # The title of a whole file is the name of its contract.
        doc = node.value("description") or (node.path and node.value("title"))
        default = node.keyword("default")
        return replace(
            schema,
            doc=doc.strip() if isinstance(doc, str) else schema.doc,
            default=(default.data,) if default else schema.default,
        )

    def _reference(self, node: SchemaNode) -> Iterator[Constraint]:
        reference = node.keyword("$ref")
        if reference and reference.text() in self._links:
            yield self._links[reference.text()]
        elif reference:
            target = self._references.follow(reference)
            names = [step for step in target.path if isinstance(step, str)]
            name = names[-1] if names else PurePath(target.document.source.name).stem
            yield constraints.Reference(self.define(target, name))

    def _logic(self, node: SchemaNode) -> Iterator[Constraint]:
        for word in ("anyOf", "oneOf"):
            if listed := node.keyword(word):
                branches = tuple([self._schema(branch) for branch in listed.items()])
                yield constraints.Union(branches, exclusive=word == "oneOf")
        if negated := node.keyword("not"):
            yield constraints.Not(self._schema(negated))
        then, otherwise = node.keyword("then"), node.keyword("else")
        if (test := node.keyword("if")) and (then or otherwise):
            yield constraints.Condition(
                self._schema(test), self._schema(then), self._schema(otherwise)
            )

    def _items(self, node: SchemaNode) -> Iterator[Constraint]:
        prefix, others = unevaluated.item_schemas(node)
        if prefix or others:
            yield constraints.Items(
                tuple([self._schema(item) for item in prefix]), self._schema(others)
            )

    def _unevaluated_items(self, node: SchemaNode) -> Iterator[Constraint]:
        keyword = node.keyword("unevaluatedItems")
        if keyword is None or (others := self._schema(keyword)).admits_all:
            return
        seen = unevaluated.items_seen(node, keyword, self._references)
        if seen is not None:
            yield constraints.Items((ANYTHING,) * len(seen), others)

    def _contains(self, node: SchemaNode) -> Iterator[Constraint]:
        if wanted := node.keyword("contains"):
            least, most = node.count("minContains"), node.count("maxContains")
            yield constraints.Contains(self._schema(wanted), 1 if least is None else least, most)

    def _fields(self, node: SchemaNode) -> Iterator[Constraint]:
        properties = {name: self._schema(child) for name, child in _named(node, "properties")}
        patterns: dict[str, Schema] = {}
        for pattern, child in _named(node, "patternProperties"):
            regex = scalar_keywords.regex(pattern, child, "patternProperties")
            patterns[regex] = both(patterns.get(regex, ANYTHING), self._schema(child))
        required = node.keyword("required")
        others = self._schema(node.keyword("additionalProperties"))
        yield from _field_rules(properties, required.texts() if required else (), patterns, others)
        if names := node.keyword("propertyNames"):
            yield constraints.NameSchema(self._schema(names))

    def _unevaluated_fields(self, node: SchemaNode) -> Iterator[Constraint]:
        keyword = node.keyword("unevaluatedProperties")
        if keyword is None or (others := self._schema(keyword)).admits_all:
            return
        seen = unevaluated.fields_seen(node, keyword, self._references)
        if seen is not None:
            properties = {str(name): ANYTHING for word, name in seen if word == "properties"}
            patterns = {
                scalar_keywords.regex(str(name), child, word): ANYTHING
                for (word, name), child in seen.items()
                if word == "patternProperties"
            }
            yield from _field_rules(properties, (), patterns, others)

    def _dependents(self, node: SchemaNode) -> Iterator[Constraint]:
        for word in ("dependencies", "dependentRequired", "dependentSchemas"):
            for name, child in _named(node, word):
                if word == "dependentRequired" or isinstance(child.data, list):
                    yield constraints.Needs(name, child.texts())
                else:
                    yield constraints.DependentSchema(name, self._schema(child))


def _named(node: SchemaNode, word: str) -> list[tuple[str, SchemaNode]]:
    listed = node.keyword(word)
    return list(listed.fields().items()) if listed else []


def _field_rules(
    properties: dict[str, Schema],
    required: tuple[str, ...],
    patterns: dict[str, Schema],
    others: Schema,
) -> Iterator[Constraint]:
    if others.admits_all:
        patterns = {regex: schema for regex, schema in patterns.items() if not schema.admits_all}
    if len(patterns) == 1 and not properties and not required and not others.kinds:
        [(regex, schema)] = patterns.items()
        yield constraints.NameSchema(Schema(constraints.STRING, (constraints.Pattern(regex),)))
        yield constraints.FieldSchemas(others=schema)
    elif patterns:
        yield constraints.PatternFields(
            () if others.admits_all else tuple(properties), patterns, others
        )
        yield from _field_rules(properties, required, {}, ANYTHING)
    elif properties or required or not others.admits_all:
        yield constraints.FieldSchemas(properties, required, others)


def _applied_in_place(schema: Schema) -> list[Definition]:
    """The definitions that judge the same value as `schema`. A loop among these never ends."""
    found: list[Definition] = []
    for rule in schema.rules:
        match rule:
            case constraints.Reference(definition):
                found.append(definition)
                continue
            case constraints.Not(test) | constraints.Condition(test):
                found += _applied_in_place(test)
        for part in constraints.consequences(rule):
            found += _applied_in_place(part)
    return found
