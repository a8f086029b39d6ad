"""Turns the API server's OpenAPI schemas into what it takes, by kubernetes_refinements.py."""

import json
import re
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from provctl.schema.importing import Link
from scripts import kubernetes_refinements as refined

Schema = dict[str, Any]
Schemas = dict[str, Schema]
_T = TypeVar("_T")

COMPONENTS = "#/components/schemas/"
CRD_SCHEMA = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"

# These have a JSON form of their own, which OpenAPI does not describe. values.ncl has them.
WRITTEN_BY_HAND = {"IntOrString", "MicroTime", "Quantity", "RawExtension", "Time"}
FORMATS = {"byte": "Bytes", "int32": "Int32", "int64": "Int64"}
# What follows the name of a form of text says which file has its contract.
OR_EMPTY, OF_KEYS = "?", "{}"
TEXT_FILES = {"": "text.ncl", OR_EMPTY: "text-or-empty.ncl", OF_KEYS: "keys.ncl"}


def amend_all(schemas: Schemas, homes: dict[str, str], written: set[str]) -> Schemas:
    """`written` are the types that occur outside a `status`. New types are added to `homes`."""
    refuse_unknown_fields(schemas)
    separate_statuses(schemas, homes, written)
    amended = {name: amend(name, schemas[name], is_status=name not in written) for name in homes}
    allow_null_items(amended)
    describe_inner_schemas(amended)
    return amended


def links_to_hand_written() -> dict[str, Link]:
    by_hand = [*WRITTEN_BY_HAND, *FORMATS.values(), *refined.VALUES.values()]
    links = {name: Link("values.ncl", name) for name in by_hand}
    for form in [*refined.TEXTS.values(), *refined.KEYS.values()]:
        name = form.removesuffix(OR_EMPTY)
        links |= {name + ending: Link(home, name) for ending, home in TEXT_FILES.items()}
    return links


def short(name: str) -> str:
    return name.rpartition(".")[2]


def target(schema: Schema) -> str | None:
    """The name of the schema that a property refers to, if it is a reference."""
    reference: str | None = schema.get("allOf", [schema])[0].get("$ref")
    return reference and reference.removeprefix(COMPONENTS)


class Field(NamedTuple):
    """A field of a type, as the tables of refinements name it."""

    owner: str
    name: str

    @property
    def labels(self) -> set[str]:
        group, _, kind = self.owner.split(".")[-3:]
        return {f"{kind}.{self.name}", f"{group}/{kind}.{self.name}"}

    def is_in(self, table: set[str]) -> bool:
        return not table.isdisjoint(self.labels)

    def entry(self, table: Mapping[str, _T]) -> _T | None:
        return next((table[label] for label in self.labels if label in table), None)


def separate_statuses(schemas: Schemas, homes: dict[str, str], written: set[str]) -> None:
    """Give a `status` its own copy of each type that a spec has too, free of the refinements."""
    pending = [name for name in homes if name not in written]

    def reported(reference: re.Match[str]) -> str:
        name = reference[1]
        if name not in written or short(name) in WRITTEN_BY_HAND:
            return reference[0]
        copy = f"{name}InStatus"
        if copy not in homes:
            schemas[copy], homes[copy] = schemas[name], homes[name]
            pending.append(copy)
        return COMPONENTS + copy

    for name in pending:
        schemas[name] = json.loads(
            re.sub(f'{COMPONENTS}([^"]+)', reported, json.dumps(schemas[name]))
        )


def refuse_unknown_fields(schemas: Schemas) -> None:
    """A refinement of a field that is misspelt, or that a release removed, would do nothing."""
    fields = [Field(name, key) for name in schemas for key in schemas[name].get("properties", {})]
    tables = [table for name, table in vars(refined).items() if name[0] != "_" and name.isupper()]
    if unknown := set().union(*tables).difference(*(field.labels for field in fields)):
        raise ValueError(f"the server has no such fields: {sorted(unknown)}")


def amend(name: str, schema: Schema, *, is_status: bool) -> Schema:
    """What the server takes under strict field validation. It ignores a new object's `status`."""
    if "properties" not in schema:
        return {"type": schema["type"]} if "type" in schema else {}
    # Go writes the `items` of an empty list as `null`.
    needed = [] if is_status or name.endswith("List") else schema.get("required", [])
    properties, required = {}, []
    for key, described in schema["properties"].items():
        field = Field(name, key)
        value = plain(described, field)
        if "enum" in value and (is_status or field.is_in(refined.MAY_BE_EMPTY)):
            value["enum"] = [*value["enum"], ""]
        if field.is_in(refined.REQUIRED) or (
            key in needed and not field.is_in(refined.NOT_REQUIRED)
        ):
            required.append(key)
            value = value if field.is_in(refined.MERGED_INTO) else not_empty(value)
        takes_null = key not in required or field.is_in(refined.DELETABLE)
        properties[key] = or_null(value) if takes_null else value
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def plain(schema: Schema, field: Field) -> Schema:
    """A property without its description, default and markers, and with its refinements."""
    if "items" in schema:
        item = plain(schema["items"], field)
        most = field.entry(refined.MOST_ITEMS)
        array = {"type": "array", "items": item}
        return array | ({"maxItems": most} if most else {})
    if "additionalProperties" in schema:
        entry = plain(schema["additionalProperties"], field)
        key = field.entry(refined.KEYS)
        record = {"type": "object", "additionalProperties": or_null(entry)}
        return {"allOf": [record, {"$ref": key + OF_KEYS}]} if key else record
    return scalar(schema, field)


def scalar(schema: Schema, field: Field) -> Schema:
    if by_hand := field.entry(refined.VALUES) or field.entry(refined.TEXTS):
        return {"$ref": by_hand}
    if choices := field.entry(refined.CHOICES):
        return {"type": "string", "enum": list(choices)}
    if bounds := field.entry(refined.RANGES):
        return {"type": "integer", "minimum": bounds[0], "maximum": bounds[1]}
    if name := target(schema):
        return {"$ref": name if short(name) not in WRITTEN_BY_HAND else short(name)}
    if by_hand := FORMATS.get(schema.get("format", "")):
        return {"$ref": by_hand}
    return {word: schema[word] for word in ("type", "enum") if word in schema}


def allow_null_items(schemas: Schemas) -> None:
    """Go reads a `null` in a list as the zero value, which is sound wherever that is."""

    def takes_zero(item: Schema) -> bool:
        name = item.get("$ref", "")
        is_bare = name in schemas and not schemas[name].get("required")
        return is_bare or name.endswith((OR_EMPTY, "Count")) or item == {"type": "string"}

    for name, schema in schemas.items():
        for value in () if name.endswith("List") else schema.get("properties", {}).values():
            array = value.get("anyOf", [value])[-1]
            if "items" in array and takes_zero(array["items"]):
                array["items"] = or_null(array["items"])


def describe_inner_schemas(schemas: Schemas) -> None:
    """Under a CRD's `items` and `additionalProperties`, the server overlooks unknown fields."""
    inner = f"{CRD_SCHEMA}OrArray"
    text = json.dumps(schemas[CRD_SCHEMA]).replace(f'"{CRD_SCHEMA}"', f'"{inner}"')
    schemas[inner] = json.loads(text) | {"additionalProperties": True}
    schemas[f"{CRD_SCHEMA}OrBool"] = {"anyOf": [{"type": "boolean"}, {"$ref": inner}]}


def not_empty(schema: Schema) -> Schema:
    """The server cannot tell an empty string or list from one that is missing."""
    if schema == {"type": "string"}:
        return {"$ref": "Text"}
    return schema | {"minItems": 1} if "items" in schema else schema


def or_null(schema: Schema) -> Schema:
    return {"anyOf": [{"type": "null"}, schema]}
