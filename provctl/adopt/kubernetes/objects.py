"""The objects of some manifests, without what a server has added to them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from provctl import formats
from provctl.adopt.draft import Origin, Record
from provctl.cluster.objects import object_paths
from provctl.core.data import text_at, value_at, without
from provctl.core.source import Source
from provctl.exporters.kubernetes.manifests import is_global
from provctl.exporters.kubernetes.metadata import Identity, identity
from provctl.exporters.kubernetes.usage import pod_path

# Where kubectl puts what names no namespace, unless it is told otherwise.
HOME = "default"
_OF_THE_SERVER = [
    ("status",),
    *(
        ("metadata", key)
        for key in ("uid", "resourceVersion", "generation", "creationTimestamp", "managedFields")
    ),
    ("metadata", "selfLink"),
    ("metadata", "annotations", "kubectl.kubernetes.io/last-applied-configuration"),
    ("metadata", "annotations", "deployment.kubernetes.io/revision"),
]
_OF_ANY_CONTAINER = {
    "terminationMessagePath": "/dev/termination-log",
    "terminationMessagePolicy": "File",
    "resources": {},
}
# A manifest may state these, but in one from a server they are what that cluster handed out.
_JOB_LABELS = ("controller-uid", "job-name")
_HANDED_OUT = {
    "Service": [("spec", key) for key in ("clusterIPs", "ipFamilies", "ipFamilyPolicy")],
    "PersistentVolumeClaim": [("metadata", "finalizers"), ("metadata", "annotations")],
    "Job": [
        ("spec", "selector"),
        *(
            (*holder, "metadata", "labels", prefix + key)
            for holder in ((), ("spec", "template"))
            for prefix in ("", "batch.kubernetes.io/")
            for key in _JOB_LABELS
        ),
    ],
}


@dataclass(eq=False)
class Item:
    """One object. What a field has taken over in another form is removed from `data`."""

    data: Record
    origin: Origin
    id: Identity

    @property
    def kind(self) -> str:
        return self.id.kind

    @property
    def name(self) -> str:
        return self.id.name

    @property
    def is_owned(self) -> bool:
        """Whether a controller makes it."""
        has_owner = bool(value_at(self.data, ("metadata", "ownerReferences")))
        is_api = self.id == ("", "Service", HOME, "kubernetes")
        return has_owner or is_api or (self.kind, self.name) == ("ConfigMap", "kube-root-ca.crt")

    @property
    def labels(self) -> Record:
        return value_at(self.data, ("metadata", "labels")) or {}

    @property
    def pod(self) -> Record:
        steps = pod_path(self.data)
        return (value_at(self.data, steps) if steps else None) or {}

    @property
    def pod_labels(self) -> Record:
        return value_at(self.data, (*pod_path(self.data)[:-1], "metadata", "labels")) or {}

    @property
    def containers(self) -> list[Record]:
        return [*self.pod.get("initContainers", ()), *self.pod.get("containers", ())]

    def copy(self) -> "Item":
        return Item(plain(self.data), self.origin, self.id)

    def __str__(self) -> str:
        return f"{self.kind}/{self.name}"


class Inventory:
    """A copy of the objects for one attempt. The `refused` ones are to stay as they are."""

    def __init__(self, items: Sequence[Item], refused: set[Identity]) -> None:
        self.items = [one.copy() for one in items]
        self.refused = refused
        # Those that a service stands for in some other form.
        self.absorbed: set[Item] = set()
        self._named = {one.id[1:]: one for one in self.items if "." not in one.id.group}
        self._by_kind: dict[tuple[str, str], list[Item]] = defaultdict(list)
        for one in self.items:
            self._by_kind[one.kind, one.id.namespace].append(one)
        self.with_pods = [one for one in self.items if one.pod and not one.is_owned]

    def of_kind(self, kind: str, namespace: str) -> list[Item]:
        return [one for one in self._by_kind[kind, namespace] if one.id not in self.refused]

    def named(self, kind: str, namespace: str, name: str) -> Item | None:
        found = self._named.get((kind, namespace, name))
        return found if found and found.id not in self.refused else None


def read_items(sources: Sequence[Source]) -> list[Item]:
    """Of two with one name, the later one is what an apply leaves."""
    found = [one for source in sources for one in _objects(source)]
    global_kinds = [
        f"{text_at(data, 'spec', 'group')}/{text_at(data, 'spec', 'names', 'kind')}"
        for data, _ in found
        if text_at(data, "spec", "scope") == "Cluster"
    ]
    items = {}
    for data, origin in found:
        known = identity(data)
        namespace = "" if is_global(data, global_kinds) else known.namespace or HOME
        item = Item(_as_written(data), origin, known._replace(namespace=namespace))
        for container in item.containers:
            for key, usual in _OF_ANY_CONTAINER.items():
                if container.get(key) == usual:
                    del container[key]
        items[item.id if item.name else origin] = item
    return list(items.values())


def _objects(source: Source) -> Iterator[tuple[Record, Origin]]:
    for document in formats.read_as_kubectl(source):
        for path in object_paths(document.data) if document.data is not None else ():
            data, origin = plain(value_at(document.data, path)), Origin(document, path)
            if data["kind"].endswith("List") and isinstance(data.get("items"), list):
                head = {"apiVersion": data["apiVersion"], "kind": data["kind"].removesuffix("List")}
                for index, item in enumerate(data["items"]):
                    yield head | item, origin.at("items", index)
            else:
                yield data, origin


def _as_written(data: Record) -> Record:
    is_live = value_at(data, ("metadata", "uid"))
    paths = [*_OF_THE_SERVER, *(_HANDED_OUT.get(data["kind"], ()) if is_live else ())]
    if is_live and data["kind"] == "Service" and text_at(data, "spec", "clusterIP") != "None":
        paths.append(("spec", "clusterIP"))
    cleaned: Record = without(data, paths)
    return cleaned


def plain(value: Any) -> Any:
    """A copy that shares no part, as aliases do, and has no field that is null."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if item is not None}
    return [plain(item) for item in value] if isinstance(value, list) else value
