"""Reads a schema's keywords into rules."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import PurePath

from provctl.core.data import Data
from provctl.core.diagnostics import ProvctlError
from provctl.schema.importing import (
    circles,
    constraints,
    dialects,
    kubernetes,
    scalar_keywords,
    unevaluated,
)
from provctl.schema.importing.constraints import (
    ANYTHING,
    EVERY_KIND,
    NOTHING,
    Constraint,
    Definition,
    Kinds,
    Schema,
    both,
)
from provctl.schema.importing.references import REFERENCES, References
from provctl.schema.importing.refusals import Refusals, broken, screen
from provctl.schema.importing.schema_node import SchemaNode

_Read = Callable[[SchemaNode], Iterator[Constraint]]


class Reader:
    """`links` gives the meaning of some `$ref`s."""

    def __init__(
        self, root: SchemaNode, refusals: Refusals, links: Mapping[str, constraints.Link]
    ) -> None:
        self._references = References(root)
        self._refusals = refusals
        self._links = links
        self._definitions: dict[object, Definition] = {}
        self._places: dict[Definition, SchemaNode] = {}
        self._unread: deque[Definition] = deque()
        self._circular: set[object] = set()
        # Each with the values that it is about, which alone reach it if it is broken.
        self._readers: list[tuple[_Read, Kinds]] = [
            *[
                (read, EVERY_KIND)
                for read in (self._reference, self._logic, scalar_keywords.values)
            ],
            (scalar_keywords.numbers, constraints.NUMBER),
            (scalar_keywords.lengths, constraints.STRING | constraints.CONTAINERS),
            (scalar_keywords.pattern, constraints.STRING),
            (scalar_keywords.formatted, constraints.STRING),
            (scalar_keywords.uniqueness, constraints.ARRAY),
            *[
                (read, constraints.ARRAY)
                for read in (self._items, self._unevaluated_items, self._contains)
            ],
            *[
                (read, constraints.OBJECT)
                for read in (self._fields, self._unevaluated_fields, self._dependents)
            ],
        ]

    def define(self, node: SchemaNode, name: str) -> Definition:
        """The definition for the schema at `node`, which `finish` fills in."""
        key = node.place, self._references.anchoring(node.way)
        if key not in self._definitions:
            definition = self._definitions[key] = Definition(name)
            self._places[definition] = node
            self._unread.append(definition)
        return self._definitions[key]

    def finish(self) -> None:
        """Read every definition, and all that they refer to. Raises ProvctlError."""
        while self._unread:
            definition = self._unread.popleft()
            definition.schema = self._schema(self._places[definition])
            if not self._unread and (found := circles.closing_references(self._places)):
                self._circular |= found
                self._unread += self._places
        self._refusals.raise_any()

    def _schema(self, node: SchemaNode | None) -> Schema:
        if node is None:
            return ANYTHING
        if isinstance(node.data, bool):
            return ANYTHING if node.data else NOTHING
        try:
            return self._annotated(node, self._demands(node))
        except ProvctlError as error:
            return Schema(rules=self._refused(node, [error]))

    def _refused(
        self, node: SchemaNode, errors: list[ProvctlError], kinds: Kinds = EVERY_KIND
    ) -> tuple[Constraint, ...]:
        """For checking, a fault waits for a value of these kinds. Otherwise it is noted now."""
        if errors and node.for_checking:
            rule = broken(errors)
            only = constraints.Condition(Schema(kinds), Schema(rules=(rule,)), ANYTHING)
            return (rule if kinds == EVERY_KIND else only,)
        for error in errors:
            self._refusals.add(error)
        return ()

    def _demands(self, node: SchemaNode) -> Schema:
        if not isinstance(node.data, dict):
            raise node.malformed("a schema: a record, `true` or `false`")
        faults = node.reading_faults()
        is_lone = node.dialect.lone_references and "$ref" in node.data
        own = replace(node, data={"$ref": node.data["$ref"]}) if is_lone else node
        faults += screen(own)
        rules: list[Constraint] = []
        for read, kinds in self._readers[:1] if is_lone else self._readers:
            try:
                for rule in read(own):
                    rules.append(rule)
            except ProvctlError as error:
                if kinds == EVERY_KIND:
                    faults.append(error)
                else:
                    rules += self._refused(node, [error], kinds)
        rules += [*self._refused(node, faults), *self._unenforced(node, node.data, is_lone)]
        schema = Schema(scalar_keywords.kinds(own), tuple(rules))
        if parts := own.keyword("allOf"):
            for part in parts.items():
                schema = both(schema, self._schema(part))
        return kubernetes.apply_markers(own, schema)

    def _unenforced(
        self, node: SchemaNode, written: dict[str, Data], is_lone: bool
    ) -> Iterator[Constraint]:
        """What the author surely meant to be checked, though the schema's draft ignores it."""
        dialect = node.dialect
        words = dialect.borrowed | (dialect.keywords - {"$ref"} if is_lone else frozenset())
        ignored = {word: written[word] for word in written if word in words - dialects.ANNOTATIONS}
        if not (dialect.draft and ignored):
            return
        words_given = ", ".join(f"`{word}`" for word in ignored)
        reason = f"{dialect.draft} checks nothing by {words_given}{' beside `$ref`' * is_lone}"
        if node.for_checking:
            schema = self._schema(replace(node, data=ignored, dialect=dialects.UNDECLARED))
            if not schema.admits_all:
                yield constraints.Unenforced(schema, reason)
        elif not is_lone:
            [fault] = (
                node.fields()[next(iter(ignored))].fault("contract.unchecked", reason).diagnostics
            )
            self._refusals.warnings.append(fault.replace(severity="warning"))

    def _annotated(self, node: SchemaNode, schema: Schema) -> Schema:
        listed = node.value("enum")
        # Many validators take OpenAPI's word in any draft, and no author means anything else by it.
        is_nullable = node.value("nullable") is True if node.for_checking else node.flag("nullable")
        if is_nullable and (not isinstance(listed, list) or None in listed):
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
        for reference in filter(None, map(node.keyword, REFERENCES)):
            if reference.text() in self._links:
                yield self._links[reference.text()]
                continue
            target = self._references.follow(reference)
            if reference.place in self._circular:
                message = "`$ref` leads back to this schema without entering a field or an item"
                raise target.fault("import.broken-ref", message)
            yield constraints.Reference(self._definition(target), reference.place)

    def _definition(self, node: SchemaNode) -> Definition:
        names = [step for step in node.path if isinstance(step, str)]
        return self.define(node, names[-1] if names else PurePath(node.document.source.name).stem)

    def _uncovered(self, node: SchemaNode, word: str) -> tuple[constraints.Cover, Schema] | None:
        """What one of the `unevaluated…` keywords leaves alone, and asks of the rest."""
        if (others := self._schema(node.keyword(word))).admits_all:
            return None

        def named(branch: SchemaNode) -> Schema:
            return Schema(rules=(constraints.Reference(self._definition(branch)),))

        cover = unevaluated.Coverage(word, self._references, named).of(node)
        return None if cover.everything else (cover, others)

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
        match self._uncovered(node, "unevaluatedItems"):
            case cover, others if cover.unions or cover.items_like:
                yield constraints.UnevaluatedItems(cover, others)
            case cover, others:
                yield constraints.Items((ANYTHING,) * cover.first_items, others)

    def _contains(self, node: SchemaNode) -> Iterator[Constraint]:
        if wanted := node.keyword("contains"):
            least, most = node.count("minContains"), node.count("maxContains")
            yield constraints.Contains(self._schema(wanted), 1 if least is None else least, most)

    def _fields(self, node: SchemaNode) -> Iterator[Constraint]:
        properties = {name: self._schema(child) for name, child in _named(node, "properties")}
        patterns: dict[constraints.Pattern, Schema] = {}
        others = self._schema(node.keyword("additionalProperties"))
        for written, child in _named(node, "patternProperties"):
            try:
                pattern = scalar_keywords.matching(written, child, "patternProperties")
                patterns[pattern] = both(patterns.get(pattern, ANYTHING), self._schema(child))
            except ProvctlError as error:
                others = Schema(rules=self._refused(node, [error]))  # any of them may match it
        required = node.keyword("required")
        yield from _field_rules(properties, required.texts() if required else (), patterns, others)
        if names := node.keyword("propertyNames"):
            yield constraints.NameSchema(self._schema(names))

    def _unevaluated_fields(self, node: SchemaNode) -> Iterator[Constraint]:
        match self._uncovered(node, "unevaluatedProperties"):
            case cover, others if cover.unions:
                yield constraints.UnevaluatedFields(cover, others)
            case cover, others:
                patterns = {constraints.Pattern(regex): ANYTHING for regex in cover.patterns}
                yield from _field_rules(dict.fromkeys(cover.names, ANYTHING), (), patterns, others)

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
    patterns: dict[constraints.Pattern, Schema],
    others: Schema,
) -> Iterator[Constraint]:
    if others.admits_all:
        patterns = {one: schema for one, schema in patterns.items() if not schema.admits_all}
    if len(patterns) == 1 and not properties and not required and not others.kinds:
        [(pattern, schema)] = patterns.items()
        yield constraints.NameSchema(Schema(constraints.STRING, (pattern,)))
        yield constraints.FieldSchemas(others=schema)
    elif patterns:
        named = () if others.admits_all else tuple(properties)
        by_regex = {pattern.regex: schema for pattern, schema in patterns.items()}
        yield constraints.PatternFields(named, by_regex, others)
        yield from _field_rules(properties, required, {}, ANYTHING)
    elif properties or required or not others.admits_all:
        yield constraints.FieldSchemas(properties, required, others)
