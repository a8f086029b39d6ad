"""Writes a graph of types as JSON Schema 2020-12."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from provctl import formats
from provctl.lang.runtime.values import Unset
from provctl.schema.exporting import type_graph as f
from provctl.schema.exporting.naming import Names, as_model, subject
from provctl.schema.exporting.regex import for_json_schema

if TYPE_CHECKING:
    from provctl.core.data import Data

Schema: TypeAlias = "dict[str, Data]"

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_LONG_PATTERN = 80
_KINDS = {f.Null: "null", f.Boolean: "boolean"}


def write(root: f.Use, name: str) -> str:
    writer = _SchemaWriter(Names(root, name))
    schema: Schema = {"$schema": _DIALECT, "title": name, **writer.definition(subject(root.type))}
    if writer.definitions:
        schema["$defs"] = {key: writer.definitions[key] for key in sorted(writer.definitions)}
    return formats.write(schema, "json")


class _SchemaWriter:
    """What is used once is written in place, and what is used more often under `$defs`."""

    def __init__(self, names: Names) -> None:
        self.definitions: dict[str, Schema] = {}
        self._names = names

    def definition(self, named: f.Type | f.Record) -> Schema:
        return self._record(named) if isinstance(named, f.Record) else self._union(named)

    def _type(self, type: f.Type) -> Schema:
        if type.without_null and self._is_shared(type.without_null):
            return {"anyOf": [self._type(type.without_null), {"type": "null"}]}
        if subject(type) is type and self._is_shared(type):
            return self._reference(type)
        return self._union(type)

    def _is_shared(self, type: f.Type) -> bool:
        return self._names.counts[type] > 1 and not type.is_any and any(map(_is_big, type.cases))

    def _reference(self, named: f.Type | f.Record) -> Schema:
        if named is self._names.root:
            return {"$ref": "#"}
        name = self._names.of(named)
        if name not in self.definitions:
            self.definitions[name] = {}  # it may refer to itself
            self.definitions[name] = self.definition(named)
        return {"$ref": f"#/$defs/{name}"}

    def _union(self, type: f.Type) -> Schema:
        if type.is_any:
            return {}
        tagged = [case for case in type.cases if isinstance(case, f.Record) and case.tags]
        if not _are_told_apart(tagged):
            tagged = []
        schemas = [self._case(case) for case in type.cases if case not in tagged]
        return _any_of([self._tagged(tagged, 0), *schemas] if tagged else schemas)

    def _tagged(self, records: list[f.Record], level: int) -> Schema:
        """With `if`, a validator reports the faults of the chosen branch alone."""
        if level == len(records[0].tags):
            return self._case(records[0])
        field = list(records[0].tags)[level]
        branches: dict[str, list[f.Record]] = {}
        for record in records:
            branches.setdefault(record.tags[field], []).append(record)
        return {
            "type": "object",
            "properties": {field: {"enum": [*branches]}},
            "required": [field],
            "allOf": [
                {
                    "if": {
                        "type": "object",
                        "properties": {field: {"const": tag}},
                        "required": [field],
                    },
                    "then": self._tagged(branch, level + 1),
                }
                for tag, branch in branches.items()
            ],
        }

    def _case(self, case: f.Case) -> Schema:
        match case:
            case f.Number():
                return _number(case)
            case f.String():
                return _string(case)
            case f.Values():
                return _values(case)
            case f.Array():
                items = {} if case.item.is_any else {"items": self._type(case.item)}
                return {"type": "array", **items, **sizes(case.size, "Items"), **self._unless(case)}
            case f.Record():
                is_shared = as_model(case) and (self._names.counts[case] > 1 or case.tags)
                is_outline = case not in self._names.counts
                return self._reference(case) if is_shared and not is_outline else self._record(case)
        return {"type": _KINDS[type(case)]}

    def _record(self, record: f.Record) -> Schema:
        schema: Schema = {"description": record.doc} if record.doc else {}
        schema["type"] = "object"
        if record.fields:
            schema["properties"] = {name: self._field(one) for name, one in record.fields.items()}
        if required := [name for name, field in record.fields.items() if field.required]:
            schema["required"] = [*required]
        if record.ignored_keys:
            schema["patternProperties"] = {record.ignored_keys: True}
        if not (record.rest and record.rest.is_any):
            schema["additionalProperties"] = self._type(record.rest) if record.rest else False
        if record.keys:
            schema["propertyNames"] = self._type(record.keys)
        return schema | sizes(record.size, "Properties") | self._unless(record)

    def _field(self, field: f.Field) -> Schema:
        schema = self._type(field.type)
        if description := describe(field):
            schema = {"description": description, **schema} | {"description": description}
        return schema if isinstance(field.default, Unset) else schema | {"default": field.default}

    def _unless(self, case: f.Array | f.Record) -> Schema:
        outlines = [self._case(outline) for outline in case.unless]
        return {"not": _any_of(outlines)} if outlines else {}


def describe(field: f.Field) -> str:
    """A field's doc, and the author's words for a pattern, which would be hard to read."""
    type = field.type.without_null or field.type
    has_pattern = any(isinstance(case, f.String) and case.patterns for case in type.cases)
    words = "; ".join(filter(None, (type.expected, type.hint))) if has_pattern else ""
    return "\n\n".join(filter(None, (field.doc, words and f"Expects {words}.")))


def sizes(size: f.SizeBounds, noun: str) -> Schema:
    bounds: Schema = {f"min{noun}": size.min or None, f"max{noun}": size.max}
    return {keyword: bound for keyword, bound in bounds.items() if bound is not None}


def _is_big(case: f.Case) -> bool:
    if isinstance(case, f.String):
        return sum(map(len, case.patterns)) > _LONG_PATTERN
    return isinstance(case, f.Array | f.Record)


def _are_told_apart(records: list[f.Record]) -> bool:
    same_fields = len({tuple(record.tags) for record in records}) == 1
    return same_fields and len({tuple(one.tags.values()) for one in records}) == len(records)


def _any_of(schemas: list[Schema]) -> Schema:
    """Where it can, a list of types in place of `anyOf`, which makes for vague messages."""
    if len(schemas) < 2:
        return schemas[0] if schemas else {"not": {}}
    kinds = [schema.get("type") for schema in schemas]
    detailed = [schema for schema in schemas if schema.keys() != {"type"}]
    if None in kinds or len(detailed) > 1 or len(set(map(str, kinds))) < len(kinds):
        return {"anyOf": [*schemas]}
    merged = detailed[0] if detailed else {}
    if isinstance(values := merged.get("enum"), list) and kinds[1:] == ["null"]:
        return merged | {"type": kinds, "enum": [*values, None]}
    if "const" in merged or "enum" in merged or ("integer" in kinds and "number" in kinds):
        return {"anyOf": [*schemas]}
    return merged | {"type": kinds}


def _number(number: f.Number) -> Schema:
    schema: Schema = {
        "type": "integer" if number.whole else "number",
        "minimum": number.min,
        "exclusiveMinimum": number.above,
        "maximum": number.max,
        "exclusiveMaximum": number.below,
    }
    return {keyword: value for keyword, value in schema.items() if value is not None}


def _string(string: f.String) -> Schema:
    schema: Schema = {"type": "string", **sizes(string.size, "Length")}
    patterns = [for_json_schema(regex) for regex in string.patterns]
    if patterns:
        schema["pattern"] = patterns[0].pattern
    if patterns[1:]:
        schema["allOf"] = [{"pattern": one.pattern} for one in patterns[1:]]
    if any(one.one_line for one in patterns):
        schema["not"] = {"type": "string", "pattern": r"\n"}
    return schema | {"format": "password"} if string.secret else schema


def _values(listed: f.Values) -> Schema:
    values = list(listed.values)
    schema: Schema = {"type": "string"} if all(isinstance(one, str) for one in values) else {}
    return schema | ({"const": values[0]} if len(values) == 1 else {"enum": values})
