"""Writes a graph of types as a CustomResourceDefinition."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from provctl import formats
from provctl.core.diagnostics import UsageError
from provctl.schema.exporting import type_graph as f
from provctl.schema.exporting.algebra import admits
from provctl.schema.exporting.structural import Schema, Writer

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic

_LABEL = "[a-z](?:[a-z0-9-]{0,61}[a-z0-9])?"
_GROUP = r"(?=.{1,189}$)[a-z0-9](?:[a-z0-9-]*[a-z0-9])?(?:\.[a-z0-9](?:[a-z0-9-]*[a-z0-9])?)+"
_KIND = "[A-Za-z][A-Za-z0-9]{0,58}"  # `List` must still fit behind it
_PROTECTED_GROUPS = (".k8s.io", ".kubernetes.io")
# The server checks these itself, and a schema may say next to nothing about them.
_STANDARD: Schema = {
    "apiVersion": {"type": "string"},
    "kind": {"type": "string"},
    "metadata": {"type": "object"},
}


class Resource(NamedTuple):
    """How the custom resource is served. What is None comes from the contract, or a default."""

    group: str | None = None
    kind: str | None = None
    version: str | None = None
    plural: str | None = None
    scope: str | None = None
    status_subresource: bool = False


def write(root: f.Use, wanted: Resource) -> tuple[str, list[Diagnostic]]:
    objects = _objects(root.type, wanted.kind)
    group, kind, version, plural = _names(objects, wanted)
    writer = Writer()
    if objects:
        _check_standard_fields(root, objects, writer, f"{group}/{version}", kind)
        schema = _whole_object(root, objects, writer, wanted.status_subresource)
    else:
        schema = _around_spec(root, writer)
    served: Schema = {"name": version, "served": True, "storage": True}
    if wanted.status_subresource:
        if "status" not in schema["properties"]:
            raise UsageError("--status-subresource needs a contract with `spec` and `status`")
        served["subresources"] = {"status": {}}
    metadata: Schema = {"name": f"{plural}.{group}"}
    if f".{group}".endswith(_PROTECTED_GROUPS):
        metadata["annotations"] = {"api-approved.kubernetes.io": "unapproved"}
    names = {"kind": kind, "listKind": f"{kind}List", "plural": plural, "singular": kind.lower()}
    definition: Schema = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": metadata,
        "spec": {
            "group": group,
            "names": names,
            "scope": wanted.scope or "Namespaced",
            "versions": [served | {"schema": {"openAPIV3Schema": schema}}],
        },
    }
    return formats.write(definition, "yaml"), writer.warnings


def _objects(type: f.Type, kind: str | None) -> list[f.Record]:
    """The contract's records, if they are whole objects. Of several, those of the wanted kind."""
    records = [case for case in type.cases if isinstance(case, f.Record)]
    if not any(_is_whole_object(record) for record in records):
        return []
    return [one for one in records if kind and _takes(one, "kind", kind)] or records


def _is_whole_object(record: f.Record) -> bool:
    names = record.fields.keys()
    return "apiVersion" in names or "spec" in names or names >= {"kind", "metadata"}


def _takes(record: f.Record, name: str, value: str) -> bool:
    field = record.fields.get(name)
    return field is None or any(admits(case, value) for case in field.type.cases)


def _fixed(objects: list[f.Record], name: str) -> str:
    """The one string that a field may be, or else nothing."""
    types = [one.fields[name].type if name in one.fields else f.ANY for one in objects]
    cases = [case for type in types for case in type.cases if case != f.NULL]
    values = [one for case in cases for one in (case.values if isinstance(case, f.Values) else [0])]
    is_fixed = values and all(one == values[0] for one in values)
    return values[0] if is_fixed and isinstance(values[0], str) else ""


def _names(objects: list[f.Record], wanted: Resource) -> tuple[str, str, str, str]:
    group, _, version = _fixed(objects, "apiVersion").rpartition("/")
    kind = _checked(wanted.kind or _fixed(objects, "kind"), "kind", _KIND, "NodeClaim")
    return (
        _checked(wanted.group or group, "group", _GROUP, "compute.acme.dev"),
        kind,
        _checked(wanted.version or version or "v1alpha1", "version", _LABEL, "v1beta1"),
        _checked(wanted.plural or _plural(kind.lower()), "plural", _LABEL, "nodeclaims"),
    )


def _checked(name: str, what: str, pattern: str, example: str) -> str:
    if not re.fullmatch(pattern, name):
        message = f"`{name}` cannot be the {what} of a CRD" if name else f"a CRD needs a {what}"
        raise UsageError(message, f"give one such as --{what} {example}")
    return name


def _plural(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("s", "x", "z", "ch", "sh")) else "s")


def _around_spec(root: f.Use, writer: Writer) -> Schema:
    schema: Schema = {"type": "object", "properties": _STANDARD | {"spec": writer.schema(root)}}
    records = [case for case in root.type.cases if isinstance(case, f.Record)]
    if records and not any(field.required for one in records for field in one.fields.values()):
        return schema
    return schema | {"required": ["spec"]}


def _check_standard_fields(
    root: f.Use, objects: list[f.Record], writer: Writer, api_version: str, kind: str
) -> None:
    for record in objects:
        for name, value in (("apiVersion", api_version), ("kind", kind)):
            if not _takes(record, name, value):
                writer.warn(root, f"asks for another `{name}` than `{value}`")
        if "metadata" in record.fields and _has_rules(record.fields["metadata"].type):
            writer.warn(root.at(record, "metadata"), "has a contract of its own")


def _whole_object(
    root: f.Use, objects: list[f.Record], writer: Writer, status_apart: bool
) -> Schema:
    bodies = tuple(_body(record, status_apart) for record in objects)
    schema = dict(writer.schema(root._replace(type=f.Type(cases=bodies))))
    schema.pop("additionalProperties", None)
    schema["properties"] = _STANDARD | schema.get("properties", {})
    # The server would count its own fields too, and takes no union beside a status subresource.
    for keyword in ["minProperties", "maxProperties"] + ["anyOf"] * status_apart:
        if schema.pop(keyword, None) is not None:
            writer.warn(root, "has a contract that spans its top-level fields")
    return {"description": objects[0].doc, **schema} if objects[0].doc else schema


def _has_rules(metadata: f.Type) -> bool:
    records = [case for case in metadata.cases if isinstance(case, f.Record)]
    return any(one.fields or one.keys or not (one.rest and one.rest.is_any) for one in records)


def _body(record: f.Record, status_apart: bool) -> f.Record:
    fields = {name: field for name, field in record.fields.items() if name not in _STANDARD}
    if status_apart and "status" in fields:  # a new object has none: the server sets it aside
        fields["status"] = replace(fields["status"], required=False)
    rest = f.ANY if record.rest and not fields else record.rest
    return replace(record, fields=fields, rest=rest)
