"""Regenerates contracts/catalog/kubernetes/ from the OpenAPI of a real API server.

    python -m scripts.generate_kubernetes

It starts the `etcd` and `kube-apiserver` on PATH, on loopback, amends the server's schemas where
they say more or less than the server does (kubernetes_amendments.py), and gives them to provctl's
importer.
"""

import json
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from provctl import formats
from provctl.core import shipped
from provctl.core.source import Source
from provctl.schema.importing import Link, import_schema
from scripts.kubernetes_amendments import (
    WRITTEN_BY_HAND,
    Schema,
    Schemas,
    amend_all,
    links_to_hand_written,
    short,
    target,
)
from tests.integration.servers import Cluster, api_server

FOLDER = Path(shipped.path("contracts/catalog/kubernetes"))
POD_TEMPLATE = "io.k8s.api.core.v1.PodTemplateSpec"
META = "io.k8s.apimachinery."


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
    kinds = served_kinds(schemas)
    roots = [name for by_kind in kinds.values() for name in by_kind.values()]
    homes = choose_files(schemas, roots)
    amended = amend_all(schemas, homes, set(reachable(schemas, roots, into_status=False)))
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


def served_kinds(schemas: Schemas) -> dict[str, dict[str, str]]:
    """The name of each kind's schema, by `apiVersion` and `kind`."""
    kinds: dict[str, dict[str, str]] = {}
    for name, schema in schemas.items():
        if not name.startswith(META):
            for kind in schema.get("x-kubernetes-group-version-kind", []):
                api_version = f"{kind['group']}/{kind['version']}".lstrip("/")
                kinds.setdefault(api_version, {})[kind["kind"]] = name
    return dict(sorted(kinds.items()))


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


def imported(file: str, schemas: Schemas, homes: dict[str, str]) -> str:
    links = links_to_hand_written()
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
