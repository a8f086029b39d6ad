"""Writes a type as a structural schema, the subset of OpenAPI that Kubernetes takes.

Such a schema has no references, and gives each field one type. A union is therefore a skeleton
that fits all its branches, with an `anyOf` that holds what each branch asks beyond that.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeAlias

from provctl.lang.runtime.values import Unset
from provctl.schema.exporting import type_graph as f
from provctl.schema.exporting.json_schema import describe, sizes
from provctl.schema.exporting.regex import for_go

if TYPE_CHECKING:
    from provctl.core.data import Data
    from provctl.core.diagnostics import Diagnostic
    from provctl.lang.runtime.values import Number

Schema: TypeAlias = dict[str, Any]

PRESERVE = "x-kubernetes-preserve-unknown-fields"
_INT_OR_STRING = "x-kubernetes-int-or-string"
_ANYTHING: Schema = {PRESERVE: True, "nullable": True}
# What may not stand inside an `anyOf`, or is compared part by part.
_SKELETON = {"type", "description", "default", "nullable", "additionalProperties", "format"}
_SKELETON |= {"properties", "items", PRESERVE, _INT_OR_STRING}
_KINDS: dict[type, str] = {
    str: "string",
    bool: "boolean",
    int: "integer",
    Fraction: "number",
    list: "array",
    dict: "object",
}
# The server holds bounds as doubles, and compares integers in 64 bits.
_LARGEST_BOUND = 2**63 - 1024
# Each use of a shared type is written out, and an object in etcd has room for about this many.
_MOST_CONTAINERS = 20_000


class Writer:
    def __init__(self) -> None:
        self._warnings: dict[tuple[object, str], Diagnostic] = {}
        self._containers = 0

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self._warnings.values())

    def warn(self, use: f.Use, gap: str) -> None:
        """Once for each field, however many paths lead to it."""
        self._warnings.setdefault((use.field or use.holder, gap), use.warning(gap, "a CRD"))

    def schema(self, use: f.Use) -> Schema:
        if use.type.is_any:
            return dict(_ANYTHING)
        cases = [case for case in use.type.cases if case != f.NULL]
        schemas = [schema for case in cases for schema in self._case(use, case)]
        schema = self._union(use, schemas) if schemas else {PRESERVE: True, "not": {}}
        return _nullable(schema) if f.NULL in use.type.cases else schema

    def _union(self, use: f.Use, schemas: list[Schema]) -> Schema:
        gap = "is a union whose branches differ in their types or defaults"
        skeleton = _join(schemas, lambda: self.warn(use, gap))
        checks = [_beyond(schema, skeleton) for schema in schemas]
        if "type" in skeleton or not any(checks):
            return skeleton | {"anyOf": checks} if all(checks) else skeleton
        # A keyword judges only values of its own type, so those of different types can be pooled.
        is_pooled = len({schema.get("type") for schema in schemas}) == len(schemas)
        if is_pooled and not any("enum" in check for check in checks):
            return skeleton | {key: value for check in checks for key, value in check.items()}
        if all("enum" in check for check in checks):
            return skeleton | {"enum": [value for check in checks for value in check["enum"]]}
        self.warn(use, gap)
        return skeleton

    def _case(self, use: f.Use, case: f.Case) -> list[Schema]:
        match case:
            case f.Number():
                return [_number(case)]
            case f.String():
                return [_string(case)]
            case f.Values():
                return _values(case.values)
            case f.Array() | f.Record():
                return [self._container(use, case)]
        return [{"type": "boolean"}]

    def _container(self, use: f.Use, case: f.Array | f.Record) -> Schema:
        self._containers += 1
        is_recursive = any(one.holder is case for one in use.trail())
        if is_recursive or self._containers > _MOST_CONTAINERS:
            self.warn(use, "is recursive" if is_recursive else "has too many parts")
            return _unchecked("array" if isinstance(case, f.Array) else "object")
        if case.unless:
            self.warn(use, "is a union whose first fitting branch wins")
        if isinstance(case, f.Record):
            return self._record(use, case)
        items = self.schema(use.into(case, case.item))
        return {"type": "array", "items": items, **sizes(case.size, "Items")}

    def _record(self, use: f.Use, record: f.Record) -> Schema:
        schema: Schema = {"type": "object"}
        if record.fields:
            schema["properties"] = {key: self._field(use.at(record, key)) for key in record.fields}
        if required := [name for name, field in record.fields.items() if field.required]:
            schema["required"] = required
        if record.rest and record.is_dictionary and not record.rest.is_any:
            schema["additionalProperties"] = self.schema(use.into(record, record.rest))
        elif record.rest:
            schema[PRESERVE] = True
            if not record.rest.is_any:
                self.warn(use, "has both listed fields and a contract for the others")
        if record.keys:
            self.warn(use, "has a contract for its keys")
        return schema | sizes(record.size, "Properties")

    def _field(self, use: f.Use) -> Schema:
        assert use.field is not None
        schema, description, default = self.schema(use), describe(use.field), use.field.default
        if default is not None and not isinstance(default, Unset):
            schema["default"] = default
        return {"description": description, **schema} if description else schema


def _unchecked(kind: str) -> Schema:
    inside: dict[str, Schema] = {"array": {"items": _ANYTHING}, "object": {PRESERVE: True}}
    return {"type": kind, **inside.get(kind, {})}


def _nullable(schema: Schema) -> Schema:
    """The server finds null in no `enum`, not even one that lists it, but skips `allOf` for it."""
    listed = {"allOf": [{"enum": schema["enum"]}]} if "enum" in schema else {}
    return {k: v for k, v in schema.items() if k != "enum"} | listed | {"nullable": True}


def _number(number: f.Number) -> Schema:
    schema: Schema = {"type": "integer" if number.whole else "number"}
    schema |= _bound("minimum", 1, number.min, number.above, whole=number.whole)
    return schema | _bound("maximum", -1, number.max, number.below, whole=number.whole)


def _bound(
    keyword: str, sign: int, inclusive: Number | None, exclusive: Number | None, *, whole: bool
) -> Schema:
    """The tighter of two bounds. With a `sign` of -1, an upper bound is treated as a lower one."""
    given = [(inclusive, False), (exclusive, True)]
    bounds: list[tuple[Number, bool]] = [(sign * end, out) for end, out in given if end is not None]
    if not bounds:
        return {}
    bound, is_exclusive = max(bounds)
    if whole:
        bound = math.floor(bound) + 1 if is_exclusive else math.ceil(bound)
        return {keyword: sign * bound} if abs(bound) <= _LARGEST_BOUND else {}
    strictly = {f"exclusive{keyword.title()}": True}
    # To judge a whole number, the server cuts off the bound's fraction. So it takes 0 to be "at
    # least 0.5", and -2 not to be "above -2.5".
    if bound.denominator > 1 and bound > 0 and not is_exclusive:
        return {keyword: sign * bound, "allOf": [{keyword: sign * int(bound), **strictly}]}
    if bound.denominator > 1 and bound < 0 and is_exclusive:
        return {keyword: sign * Fraction(math.nextafter(bound, 0))}
    return {keyword: sign * bound} | (strictly if is_exclusive else {})


def _string(string: f.String) -> Schema:
    patterns = [{"pattern": for_go(regex)} for regex in string.patterns]
    schema: Schema = {"type": "string", **sizes(string.size, "Length")}
    schema |= {"format": "password"} if string.secret else {}
    return schema | ({"allOf": patterns} if patterns[1:] else patterns[0] if patterns else {})


def _values(values: tuple[Data, ...]) -> list[Schema]:
    kinds: dict[str, list[Data]] = {}
    for value in values:
        kinds.setdefault(_KINDS[type(value)], []).append(value)
    return [_unchecked(kind) | {"enum": listed} for kind, listed in kinds.items()]


def _join(schemas: list[Schema], on_loss: Callable[[], None]) -> Schema:
    """A skeleton that takes and keeps whatever one of the schemas does."""
    first = schemas[0]
    if all(schema == first for schema in schemas):
        return first
    shared = {
        key: first[key]
        for key in ("description", "default")
        if key in first and all(key in one and one[key] == first[key] for one in schemas)
    }
    if "default" not in shared and any("default" in schema for schema in schemas):
        on_loss()
    skeleton = shared | _join_types(schemas, on_loss)
    if skeleton.get("type") == "string" and all("enum" in schema for schema in schemas):
        skeleton["enum"] = list(dict.fromkeys(one for schema in schemas for one in schema["enum"]))
    return skeleton | {"nullable": True} if any("nullable" in one for one in schemas) else skeleton


def _join_types(schemas: list[Schema], on_loss: Callable[[], None]) -> Schema:
    kinds = {_INT_OR_STRING if _INT_OR_STRING in one else one.get("type") for one in schemas}
    if kinds == {"object"}:
        return _join_objects(schemas, on_loss)
    if kinds == {"array"}:
        return {"type": "array", "items": _join([one["items"] for one in schemas], on_loss)}
    if kinds in ({"string"}, {"boolean"}, {"integer"}, {"number"}):
        return {"type": kinds.pop()}
    if kinds <= {"integer", "string", _INT_OR_STRING}:
        return {_INT_OR_STRING: True}
    on_loss()
    return {"type": "number"} if kinds == {"integer", "number"} else {PRESERVE: True}


def _join_objects(schemas: list[Schema], on_loss: Callable[[], None]) -> Schema:
    others = [one.get("additionalProperties", _ANYTHING) for one in schemas if _is_open(one)]
    names = dict.fromkeys(name for one in schemas for name in one.get("properties", ()))
    skeleton: Schema = {"type": "object"}
    for name in names:
        own = [one["properties"][name] for one in schemas if name in one.get("properties", ())]
        lacking = [one for one in schemas if name not in one.get("properties", ())]
        rests = [one.get("additionalProperties", _ANYTHING) for one in lacking if _is_open(one)]
        field = _join(own + rests, on_loss)
        if lacking and "default" in field:  # the server would fill it in for every branch
            on_loss()
            field = {key: value for key, value in field.items() if key != "default"}
        skeleton.setdefault("properties", {})[name] = field
    if others and not names and all(one == others[0] != _ANYTHING for one in others):
        return skeleton | {"additionalProperties": others[0]}
    if any(one != _ANYTHING for one in others) or 0 < len(others) < len(schemas):
        on_loss()
    return skeleton | {PRESERVE: True} if others else skeleton


def _is_open(schema: Schema) -> bool:
    return PRESERVE in schema or "additionalProperties" in schema


def _beyond(schema: Schema, skeleton: Schema) -> Schema:
    """What a schema asks beyond its skeleton, in the keywords that an `anyOf` may hold."""
    if schema == skeleton:
        return {}
    check = {k: v for k, v in schema.items() if k not in _SKELETON and skeleton.get(k) != v}
    if schema.get("type") in ("array", "object") and "type" not in skeleton:
        check.pop("anyOf", None)  # it speaks of fields that the skeleton lacks
    if "items" in skeleton and (items := _beyond(schema["items"], skeleton["items"])):
        check["items"] = items
    own, foreign = schema.get("properties", {}), []
    for name, field in skeleton.get("properties", {}).items():
        if name in own and (more := _beyond(own[name], field)):
            check.setdefault("properties", {})[name] = more
        elif name not in own and not _is_open(schema):
            foreign.append({"required": [name]})
    return check | {"not": {"anyOf": foreign}} if foreign else check
