"""The folders that a service writes in."""

import posixpath
from typing import Literal

from provctl.core.data import FieldPath, Fields, value_at
from provctl.plan import quantities
from provctl.plan.config_view import VolumeSettings
from provctl.plan.connections import Connections
from provctl.plan.entries import Entry
from provctl.plan.model import Mount, Runtime, Volume
from provctl.plan.paths import in_runtime, is_within
from provctl.plan.plan_faults import PlanFaults
from provctl.plan.process import AUDIT_LOG, CACHE_DIR, written_path
from provctl.plan.stock import stock


def data_dir(entry: Entry, runtime: Runtime) -> str:
    settings, usual = entry.settings, entry.profile.data_dir
    local, k8s = settings.local, settings.k8s
    if "data" in settings.volumes and not entry.is_stated:
        return settings.volumes["data"].path.rstrip("/")
    if k8s and k8s.storage and k8s.storage.mount_path:
        return in_runtime(k8s.storage.mount_path, runtime)
    if local and local.data_dir and runtime == "host":
        return in_runtime(local.data_dir, runtime)
    # A stock image has prepared its own folder for a volume.
    if local and local.data_dir and (entry.is_custom or entry.profile.is_platform):
        return in_runtime(local.data_dir, runtime).rstrip("/") or usual
    return usual


class Storage:
    def __init__(self, config: Fields, connections: Connections, faults: PlanFaults) -> None:
        self._config = config
        self._connections = connections
        self._faults = faults

    def mounts(self, entry: Entry, runtime: Runtime) -> list[Mount]:
        """Those that it states, and of the usual ones all that are inside no other."""
        needed: list[Mount] = []
        for mount in self._usual(entry, runtime):
            is_covered = any(is_within(mount.path, other.path) for other in needed)
            # A log may be /dev/stdout, and a volume there would hide the devices.
            is_virtual = is_within(mount.path, "/dev") or is_within(mount.path, "/proc")
            if mount.path not in ("", "/") and not is_covered and not is_virtual:
                needed.append(mount)
        return self.with_stated(needed, entry, entry.settings.volumes, entry.field("volumes"))

    def with_stated(
        self, mounts: list[Mount], entry: Entry, stated: dict[str, VolumeSettings], path: FieldPath
    ) -> list[Mount]:
        """A stated volume takes the place of one with its name or at its path."""
        # An init step or a sidecar that names one of the service's volumes means that one.
        known = (
            {}
            if path == entry.field("volumes")
            else {one.volume.name: one.volume for one in mounts}
        )
        own = [
            Mount(
                origin=(*path, key),
                volume=known.get(_name(key)) or self._volume(entry, key, settings, (*path, key)),
                path=settings.path.rstrip("/"),
                read_only=settings.read_only,
            )
            for key, settings in stated.items()
        ]
        taken = {one.path for one in own} | {one.volume.name for one in own}
        return [one for one in mounts if taken.isdisjoint((one.path, one.volume.name))] + own

    def _usual(self, entry: Entry, runtime: Runtime) -> list[Mount]:
        def folder(
            name: str, type: Literal["scratch", "spare"], path: str, origin: FieldPath
        ) -> Mount:
            volume = Volume(origin=origin, name=name, owner=entry.name, type=type, in_place=True)
            return Mount(origin=origin, volume=volume, path=path)

        config, profile, data = self._config, entry.profile, data_dir(entry, runtime)
        wanted = []
        if volume := _data_volume(entry):
            wanted.append(Mount(origin=volume.origin, volume=volume, path=data))
        elif profile.keeps_data:
            wanted.append(folder("data", "scratch", data, entry.path))
        for name, path in sorted(profile.writable.items()) if runtime != "host" else ():
            wanted.append(folder(name, "spare", path, entry.path))
        if profile.is_platform:
            if value_at(config, ["security", "audit_logging"]):
                log = written_path(config, AUDIT_LOG, entry, runtime)
                wanted.append(folder("audit", "scratch", posixpath.dirname(log), AUDIT_LOG))
            cache = written_path(config, CACHE_DIR, entry, runtime)
            wanted.append(folder("cache", "scratch", cache, CACHE_DIR))
        return wanted

    def _volume(self, entry: Entry, key: str, settings: VolumeSettings, path: FieldPath) -> Volume:
        lent = settings.owner and self._borrowed(entry, key, settings.owner, (*path, "from"))
        return lent or _own_volume(entry, key, settings, path)

    def _borrowed(self, entry: Entry, key: str, lender: str, path: FieldPath) -> Volume | None:
        owner = self._connections.find(lender, path)
        if owner is None:
            return None
        lent = {one.name: one for one in filter(None, [_data_volume(owner)])} | {
            _name(name): _own_volume(owner, name, one, owner.field("volumes", name))
            for name, one in owner.settings.volumes.items()
            if one.type == "persistent" and not one.owner
        }
        if _name(key) not in lent:
            message = f"{owner.key} has no persistent volume `{key}` of its own"
            hint, meant = (
                "give this volume the name that it has there",
                self._connections.meant(key, lent),
            )
            place = path[:-1] if meant.text else path  # the name is the key that holds `from`
            self._faults.add("service.volume", message, place, hint, owner.field("volumes"), meant)
        elif _place(owner) != _place(entry):
            message = f"{owner.key} runs elsewhere, so its volume cannot be mounted here"
            hint = "run both in one place, and in Kubernetes in one namespace"
            self._faults.add("service.volume", message, path, hint, owner.block_field("namespace"))
        return lent.get(_name(key))


def _name(key: str) -> str:
    return key.replace("_", "-")


def _place(entry: Entry) -> tuple[str, str | None]:
    return entry.settings.deployment, entry.settings.k8s.namespace if entry.settings.k8s else None


def _own_volume(entry: Entry, key: str, settings: VolumeSettings, path: FieldPath) -> Volume:
    size = settings.size or (stock().volume_size if settings.type == "persistent" else None)
    # A built-in service's volume keeps its size and class, unless they are stated anew.
    usual = _data_volume(entry) if key == "data" else None
    return Volume(
        origin=path,
        name=_name(key),
        owner=entry.name,
        type=settings.type,
        size=usual.size
        if usual and usual.size and not settings.size
        else size and quantities.whole_bytes(size),
        storage_class=settings.storage_class or (usual.storage_class if usual else None),
        source=settings.source,
        given_name=settings.name,
        is_shared=settings.shared,
    )


def _data_volume(entry: Entry) -> Volume | None:
    """The one that a block asks for."""
    local, storage = (
        entry.settings.local,
        entry.settings.k8s.storage if entry.settings.k8s else None,
    )
    if not (storage or (local and (local.data_dir or entry.profile.keeps_data))):
        return None
    return Volume(
        origin=entry.block_field("storage" if storage else "data_dir"),
        name="data",
        owner=entry.name,
        type="persistent",
        size=quantities.whole_bytes(storage.size) if storage else None,
        storage_class=storage.storage_class if storage else None,
        in_place=True,
    )
