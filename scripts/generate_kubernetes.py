"""Regenerates contracts/catalog/kubernetes/ from the OpenAPI of a real API server.

    python -m scripts.generate_kubernetes

It starts the `etcd` and `kube-apiserver` on PATH, on loopback, amends the server's schemas where
they say more or less than the server does (kubernetes_refinements.py), and gives them to provctl's
importer.
"""

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from provctl import formats
from provctl.core import shipped
from provctl.core.source import Source
from provctl.schema.importing import Link, import_schema
from scripts import kubernetes_refinements as refined
from tests.integration.servers import Cluster, api_server

Schema = dict[str, Any]
Schemas = dict[str, Schema]
_T = TypeVar("_T")

FOLDER = Path(shipped.path("contracts/catalog/kubernetes"))
COMPONENTS = "#/components/schemas/"
POD_TEMPLATE = "io.k8s.api.core.v1.PodTemplateSpec"
CRD_SCHEMA = "io.k8s.apiextensions-apiserver.pkg.apis.apiextensions.v1.JSONSchemaProps"
META = "io.k8s.apimachinery."

# These have a JSON form of their own, which OpenAPI does not describe. values.ncl has them.
WRITTEN_BY_HAND = {"IntOrString", "MicroTime", "Quantity", "RawExtension", "Time"}
FORMATS = {"byte": "Bytes", "int32": "Int32", "int64": "Int64"}
# What follows the name of a form of text says which file has its contract.
OR_EMPTY, OF_KEYS = "?", "{}"
TEXT_FILES = {"": "text.ncl", OR_EMPTY: "text-or-empty.ncl", OF_KEYS: "keys.ncl"}

# The kinds that provctl generates, and that a workspace can therefore patch.
PATCHED_KINDS = {
    "ConfigMap",
    "CronJob",
    "Deployment",
    "HorizontalPodAutoscaler",
    "Ingress",
    "Job",
    "Namespace",
    "NetworkPolicy",
    "PersistentVolumeClaim",
    "PodDisruptionBudget",
    "Service",
    "ServiceAccount",
    "StatefulSet",
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, api_server(folder) as cluster:
        files = generate(cluster)
    for stale in FOLDER.glob("*.ncl"):
        if stale.read_text().startswith("# Generated"):
            stale.unlink()
    for name, text in files.items():
        (FOLDER / name).write_text(text)
    print(f"wrote {len(files)} files to {FOLDER}")


def generate(cluster: Cluster) -> dict[str, str]:
    """The text of each generated file, by name."""
    release = get(cluster, "/version")["gitVersion"]
    schemas = download(cluster)
    refuse_unknown_fields(schemas)
    kinds = served_kinds(schemas)
    roots = [name for by_kind in kinds.values() for name in by_kind.values()]
    written = set(reachable(schemas, roots, into_status=False))
    homes = choose_files(schemas, roots)
    separate_statuses(schemas, homes, written)
    amended = {name: amend(name, schemas[name], is_status=name not in written) for name in homes}
    allow_null_items(amended)
    describe_inner_schemas(amended)
    files = {file: imported(file, amended, homes) for file in sorted(set(homes.values()))}
    files["kinds.ncl"] = kind_table(kinds, homes)
    files["scopes.ncl"] = scope_table(cluster, kinds)
    files["merge-keys.ncl"] = merge_key_table(schemas, roots)
    header = f"# Generated from Kubernetes {release} by scripts/generate_kubernetes.py.\n"
    return {name: header + text for name, text in files.items()}


def get(cluster: Cluster, path: str) -> Schema:
    request: Callable[[str, str], tuple[int, Schema, list[str]]] = cluster.request
    return request("GET", path)[1]


def download(cluster: Cluster) -> Schemas:
    schemas: Schemas = {}
    for path in get(cluster, "/openapi/v3")["paths"]:
        # The list still has the groups of custom resources for a while after they are deleted.
        if "." not in path or ".k8s.io" in path:
            document = get(cluster, f"/openapi/v3/{path}")
            schemas |= document.get("components", {}).get("schemas", {})
    # A server may also have custom resources, which are not named after Kubernetes' own packages.
    built_in = ("io.k8s.api", "io.k8s.kube-aggregator.")
    return {name: schemas[name] for name in sorted(schemas) if name.startswith(built_in)}


def short(name: str) -> str:
    return name.rpartition(".")[2]


def served_kinds(schemas: Schemas) -> dict[str, dict[str, str]]:
    """The name of each kind's schema, by `apiVersion` and `kind`."""
    kinds: dict[str, dict[str, str]] = {}
    for name, schema in schemas.items():
        if not name.startswith(META):
            for kind in schema.get("x-kubernetes-group-version-kind", []):
                api_version = f"{kind['group']}/{kind['version']}".lstrip("/")
                kinds.setdefault(api_version, {})[kind["kind"]] = name
    return dict(sorted(kinds.items()))


def target(schema: Schema) -> str | None:
    """The name of the schema that a property refers to, if it is a reference."""
    reference: str | None = schema.get("allOf", [schema])[0].get("$ref")
    return reference and reference.removeprefix(COMPONENTS)


def reachable(schemas: Schemas, roots: list[str], *, into_status: bool = True) -> Iterator[str]:
    pending, seen = list(roots), set(roots)
    while pending:
        name = pending.pop()
        yield name
        for field, schema in schemas[name].get("properties", {}).items():
            while inner := schema.get("items") or schema.get("additionalProperties"):
                schema = inner
            found = target(schema)
            if found and found not in seen and (into_status or field != "status"):
                seen.add(found)
                pending.append(found)


def choose_files(schemas: Schemas, roots: list[str]) -> dict[str, str]:
    """A file for each API group version. Pods have their own, as every workload needs just that."""
    of_pods = set(reachable(schemas, [POD_TEMPLATE]))
    homes = {}
    for name in sorted(reachable(schemas, roots)):
        group, version = name.split(".")[-3:-1]
        if short(name) not in WRITTEN_BY_HAND:
            is_of_pods = name in of_pods and group == "core"
            homes[name] = "pods.ncl" if is_of_pods else f"{group}-{version}.ncl"
    return homes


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


def imported(file: str, schemas: Schemas, homes: dict[str, str]) -> str:
    by_hand = [*WRITTEN_BY_HAND, *FORMATS.values(), *refined.VALUES.values()]
    links = {name: Link("values.ncl", name) for name in by_hand}
    for form in [*refined.TEXTS.values(), *refined.KEYS.values()]:
        name = form.removesuffix(OR_EMPTY)
        links |= {name + ending: Link(home, name) for ending, home in TEXT_FILES.items()}
    links |= {name: Link(home, short(name)) for name, home in homes.items() if home != file}
    # The `$id` lets each reference be a schema's full name, whichever file it leads to.
    own = {short(name): schemas[name] | {"$id": name} for name in homes if homes[name] == file}
    text = json.dumps({"$defs": own})
    documents = formats.read(Source(file, text), "json")
    return import_schema(documents, links=links, library="../../").source


def kind_table(kinds: dict[str, dict[str, str]], homes: dict[str, str]) -> str:
    lines = ["{"]
    for api_version, by_kind in kinds.items():
        lines.append(f'  "{api_version}" = {{')
        lines += [
            f'    {kind} = (import "{homes[name]}").{short(name)},'
            for kind, name in by_kind.items()
        ]
        lines.append("  },")
    return "\n".join([*lines, "}", ""])


def scope_table(cluster: Cluster, api_versions: Iterable[str]) -> str:
    names = set()
    for api_version in api_versions:
        group = api_version.rpartition("/")[0]
        listing = get(cluster, f"/apis/{api_version}" if group else f"/api/{api_version}")
        names |= {
            f"{group}/{resource['kind']}"
            for resource in listing.get("resources", [])
            if not resource["namespaced"] and "/" not in resource["name"]
        }
    comment = '# The kinds that have no namespace, as "group/Kind". The core group is "".'
    return "\n".join([comment, "[", *(f'  "{name}",' for name in sorted(names)), "]", ""])


def merge_key_table(schemas: Schemas, roots: list[str]) -> str:
    keys = dict(
        entry for name in roots if short(name) in PATCHED_KINDS for entry in merged(schemas, name)
    )
    comment = [
        '# The lists that a patch merges, as "parentField.listField" (".listField" at the top of',
        "# an object), with the fields that tell their items apart. A list of scalars has none.",
    ]
    rows = [f'  "{place}" = {json.dumps(keys[place])},' for place in sorted(keys)]
    return "\n".join([*comment, "{", *rows, "}", ""])


def merged(schemas: Schemas, name: str, parent: str = "") -> Iterator[tuple[str, list[str]]]:
    for field, schema in schemas[name].get("properties", {}).items():
        if "merge" in schema.get("x-kubernetes-patch-strategy", "") and "items" in schema:
            yield f"{parent}.{field}", schema.get("x-kubernetes-list-map-keys", [])
        if field != "status" and (inner := target(schema.get("items", schema))):
            yield from merged(schemas, inner, field)


if __name__ == "__main__":
    main()
