"""A value as a CEL rule sees it: typed by its schema, and with its fields' names escaped."""

import base64
import re
from fractions import Fraction
from typing import Any, NamedTuple

from provctl.cluster.structure import CrdSchema, schema_of
from provctl.core.data import Faulty, part_of
from provctl.formats.numbers import fits_double

_ESCAPES = {"__": "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__"}
_RESERVED = frozenset(
    """as break const continue else false for function if import in let loop namespace null
    package return true var void while""".split()  # noqa: SIM905
)
# In seconds, by how a unit's name starts. Those that start alike are in the order to try them.
_UNITS = {
    "n": 1e-9,
    "u": 1e-6,
    "µ": 1e-6,
    "mic": 1e-6,
    "ms": 1e-3,
    "mil": 1e-3,
    "s": 1,
    "m": 60,
    "h": 3600,
    "d": 86400,
    "w": 604800,
}


class TimeText(NamedTuple):
    """A duration or timestamp, which the CEL function of that name makes from the text."""

    function: str
    text: str


def escaped(name: str) -> str:
    return re.sub("__|[./-]", lambda found: _ESCAPES[found[0]], name)


def as_seen_by_rules(value: Any, schema: CrdSchema | None, *, is_resource: bool = False) -> Any:
    schema = schema or {}
    if isinstance(value, list):
        return [as_seen_by_rules(item, schema_of(schema, 0)) for item in value]
    if isinstance(value, dict):
        return _record(value, schema, is_resource or "x-kubernetes-embedded-resource" in schema)
    if isinstance(value, str):
        return _formatted(value, schema.get("format") if schema.get("type") == "string" else None)
    if isinstance(value, Fraction) or (type(value) is int and schema.get("type") == "number"):
        return float(value) if fits_double(value) else None
    return None if isinstance(value, Faulty) else value


def _record(record: dict[str, Any], schema: CrdSchema, is_resource: bool) -> dict[str, Any]:
    if "properties" not in schema and not is_resource:
        return {key: as_seen_by_rules(item, schema_of(schema, key)) for key, item in record.items()}
    fields = {}
    for name, item in record.items():
        is_standard = is_resource and name in ("apiVersion", "kind", "metadata")
        if item is not None and (is_standard or name in schema.get("properties", ())):
            inner = None if is_standard else schema_of(schema, name)
            fields[escaped(name)] = as_seen_by_rules(item, inner)
            if name in _RESERVED:  # both spellings are in use
                fields[f"__{name}__"] = fields[name]
    if is_resource and "metadata" in fields:
        names = {key: part_of(fields["metadata"], key) for key in ("name", "generateName")}
        fields["metadata"] = {key: name for key, name in names.items() if name is not None}
    return fields


def _formatted(text: str, format: object) -> Any:
    if format == "duration":
        return TimeText("duration", f"{_seconds(text):.9f}s")
    if format == "date":
        return TimeText("timestamp", f"{text}T00:00:00Z")
    if format == "date-time":
        return TimeText("timestamp", text.upper())
    if format == "byte":
        try:
            return base64.b64decode(text)
        except ValueError:
            return None
    return text


def _seconds(duration: str) -> float:
    """A field of this format also takes days and weeks, which CEL's own function does not."""
    total = 0.0
    for amount, unit in re.findall(r"([0-9]++\.?[0-9]*+|\.[0-9]++)\s*+([a-zµ]*)", duration.lower()):
        total += float(amount) * next((_UNITS[key] for key in _UNITS if unit.startswith(key)), 0)
    return -total if duration.startswith("-") else total
