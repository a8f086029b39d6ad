"""Walks a custom resource beside its CRD's schema, as the server does before it judges."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from provctl.core.data import FieldPath, part_of

# One level of an `openAPIV3Schema`. The importer has checked its form, but for `x-` keywords.
CrdSchema: TypeAlias = dict[str, Any]


class DescribedValue(NamedTuple):
    path: FieldPath
    value: Any
    schema: CrdSchema


def schema_of(schema: CrdSchema, step: str | int) -> CrdSchema | None:
    """The schema of a field or item, if it has one."""
    if isinstance(step, int):
        found = schema.get("items")
    else:
        found = part_of(schema.get("properties"), step)
        found = schema.get("additionalProperties") if found is None else found
    return found if isinstance(found, dict) else None


def defaulted(value: Any, schema: CrdSchema | None) -> Any:
    """A null that the schema does not allow counts as absent, and what is absent gets defaults."""
    if schema is None:
        return value
    if value is None and not schema.get("nullable"):
        value = schema.get("default")
    if isinstance(value, list):
        return [defaulted(item, schema_of(schema, 0)) for item in value]
    if not isinstance(value, dict):
        return value
    defaults = {
        name: default
        for name, field in schema.get("properties", {}).items()
        if name not in value and (default := part_of(field, "default")) is not None
    }
    result = {}
    for name, item in (value | defaults).items():
        field = schema_of(schema, name)
        item = defaulted(item, field)
        if item is not None or field is None or field.get("nullable"):
            result[name] = item
    return result


def described_values(
    value: Any, schema: CrdSchema, path: FieldPath = ()
) -> Iterator[DescribedValue]:
    """Each value that the schema describes, from the top down, but for nulls."""
    if value is None:
        return
    yield DescribedValue(path, value, schema)
    if isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            if inner := schema_of(schema, step):
                yield from described_values(item, inner, (*path, step))
