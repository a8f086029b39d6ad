"""A pod's folders and claims as `volumes`. They keep their names, so a patch can add to them."""

from provctl.adopt.draft import Record, part
from provctl.adopt.kubernetes.containers import quantity_text
from provctl.adopt.kubernetes.objects import Inventory, Item
from provctl.adopt.kubernetes.workload import Workload
from provctl.adopt.names import fits
from provctl.core.data import present, value_at, without

_NOT_OF_A_TEMPLATE = [("apiVersion",), ("kind",), ("status",)]


class Volumes:
    def __init__(self, inventory: Inventory) -> None:
        self._inventory = inventory
        # For each claim, the service that has it, and the name of its volume there.
        self._owners: dict[Item, tuple[str, str]] = {}

    def read(self, workload: Workload) -> None:
        sources = {one["name"]: one for one in workload.pod.get("volumes", ())}
        templates = workload.spec.get("volumeClaimTemplates", [])
        templates[:] = [without(one, _NOT_OF_A_TEMPLATE) for one in templates]
        per_pod = {value_at(one, ("metadata", "name")): one for one in templates}
        volumes = part(workload.fields, "volumes")
        mounts = _first_mounts(workload.main)
        # The claims' templates cannot change, and that holds for their order too.
        for name in sorted(mounts, key=lambda name: [*per_pod, name].index(name)):
            source = sources.get(name, {})
            kind = _claim(per_pod[name]) if name in per_pod else self._kind(workload, name, source)
            if kind is not None:
                volumes[name] = _place(mounts[name]) | kind
        for container in workload.companions:
            group = "sidecars" if "restartPolicy" in container else "init"
            for name, mount in _first_mounts(container).items():
                if name in volumes and _place(mount) != _place(mounts[name]):
                    part(workload.fields, group, container["name"], "volumes")[name] = _place(mount)

    def _kind(self, workload: Workload, name: str, source: Record) -> Record | None:
        if "emptyDir" in source or [*source] == ["name"]:
            folder = source.get("emptyDir", {})
            size = quantity_text(folder.get("sizeLimit", ""))
            scratch = {"type": "memory" if folder.get("medium") == "Memory" else "scratch"}
            return scratch | ({"size": size} if fits("StorageSize", size) else {})
        if (path := value_at(source, ("hostPath", "path"))) and fits("AbsolutePath", path):
            return {"type": "host", "source": path}
        wanted = value_at(source, ("persistentVolumeClaim", "claimName"))
        claim = self._inventory.named("PersistentVolumeClaim", workload.namespace, wanted or "")
        if claim is None or (kind := _claim(claim.data)) is None:
            return None
        owner, known_as = self._owners.setdefault(claim, (workload.key, name))
        if (owner, known_as) != (workload.key, name):
            return {"from": owner} if known_as == name else None
        is_shared = "ReadWriteMany" in claim.data["spec"]["accessModes"]
        is_usual = claim.name == f"{workload.item.name}-{name}"
        needs_name = not is_usual or (workload.item.kind == "StatefulSet" and not is_shared)
        return kind | present(
            {"shared": is_shared or None, "name": claim.name if needs_name else None}
        )


def _first_mounts(container: Record) -> dict[str, Record]:
    mounts: dict[str, Record] = {}
    for one in container.get("volumeMounts", ()):
        one["mountPath"] = one["mountPath"].rstrip("/") or "/"
        if fits("MountPath", one["mountPath"]):
            mounts.setdefault(one["name"], one)
    return mounts


def _place(mount: Record) -> Record:
    return {"path": mount["mountPath"], **({"read_only": True} if mount.get("readOnly") else {})}


def _claim(claim: Record) -> Record | None:
    size = quantity_text(value_at(claim, ("spec", "resources", "requests", "storage")) or "")
    if not fits("StorageSize", size):
        return None
    return present({"size": size, "class": claim["spec"].get("storageClassName") or None})
