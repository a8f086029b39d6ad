"""A pod's volumes and their mounts. A file is mounted alone, so that it hides no other."""

import base64
import posixpath
from typing import NamedTuple

from provctl.core.data import Data, FieldPath, Fields, present
from provctl.exporters.kubernetes.metadata import Owner
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.model import Container, MountedFile, SecretKey, Service, Volume
from provctl.plan.paths import is_within

_FILES = "provctl-files"


class _Mounted(NamedTuple):
    path: str
    name: str
    source: Fields  # none for a claim that each pod gets from a template
    options: Fields
    origin: FieldPath


def settings_name(service: Service) -> str:
    return f"{service.workload_name}-config"


def single_node_claims(service: Service) -> list[Volume]:
    """Those that all its pods mount, though only one node can."""
    claims = [one for one in service.volumes if one.type == "persistent" and not one.is_shared]
    return [one for one in claims if not _is_per_pod(one, service)]


def objects(owner: Owner) -> list[Traced]:
    """What the volumes are made from."""
    service, found = owner.service, []
    if settings := service.main.settings:
        data = Traced({**(settings.variables or {settings.name: settings.text})}, settings.origin)
        found.append(owner.new("ConfigMap", {"data": data}, suffix="-config"))
    if stored := _stored(service):
        found.append(
            owner.new(
                "ConfigMap", _file_data(stored), suffix="-files", origin=stored[0].origin[:-1]
            )
        )
    for one in service.volumes:
        if one.type == "persistent" and one.owner == service.name and not _is_per_pod(one, service):
            named_by = (*one.origin, "name") if one.given_name else service.origins["workload_name"]
            name = _claim_name(one, service)
            found.append(
                owner.named("PersistentVolumeClaim", name, named_by, _claim(one), one.origin)
            )
    return found


def claim_templates(service: Service) -> list[Data]:
    """They cannot change, so they have no labels, which might."""
    return [
        Traced({"metadata": {"name": one.name}, **_claim(one)}, one.origin)
        for one in service.volumes
        if _is_per_pod(one, service)
    ]


def volumes(owner: Owner) -> list[Data]:
    mounted = [one for each in owner.service.containers for one in _mounted(owner, each)]
    by_name = {one.name: one for one in mounted if one.source}
    return [Traced({"name": name, **one.source}, one.origin) for name, one in by_name.items()]


def mounts(owner: Owner, container: Container) -> list[Data]:
    return [
        Traced({"name": one.name, "mountPath": one.path, **one.options}, one.origin)
        for one in _mounted(owner, container)
    ]


def _mounted(owner: Owner, container: Container) -> list[_Mounted]:
    service, settings, found = owner.service, container.settings, []
    if settings and not settings.variables:
        name = (
            "provctl-config" if any(one.name == "config" for one in service.volumes) else "config"
        )
        source: Fields = {"configMap": {"name": settings_name(service)}}
        found.append(_Mounted(settings.path, name, source, _alone(settings.name), ()))
    for mount in container.mounts:
        volume, options = mount.volume, present({"readOnly": mount.read_only or None})
        found.append(
            _Mounted(mount.path, volume.name, _source(owner, volume), options, mount.origin)
        )
    if stored := _stored(service):
        source = _stored_source(service, stored)
        own = [file for file in container.files if not isinstance(file.content, SecretKey)]
        found += [
            _Mounted(file.path, _FILES, source, _alone(file.name), file.origin) for file in own
        ]
    found += _secrets(service, container)
    # A folder is mounted before what is inside it.
    by_path = {one.path: one for one in found}
    return [by_path[path] for path in sorted(by_path)]


def _alone(name: str) -> Fields:
    return {"subPath": name, "readOnly": True}


def _stored(service: Service) -> list[MountedFile]:
    return [file for file in service.files if not isinstance(file.content, SecretKey)]


def _file_data(files: list[MountedFile]) -> Fields:
    texts: Fields = {one.name: one.content for one in files if isinstance(one.content, str)}
    binaries: Fields = {
        one.name: base64.b64encode(one.content).decode()
        for one in files
        if isinstance(one.content, bytes)
    }
    return present({"data": texts, "binaryData": binaries})


def _stored_source(service: Service, files: list[MountedFile]) -> Fields:
    items: list[Data] = [
        present({"key": one.name, "path": one.name, "mode": one.mode}) for one in files
    ]
    has_modes = any(one.mode is not None for one in files)
    return {
        "configMap": present({"name": f"{service.workload_name}-files", "items": items * has_modes})
    }


def _secrets(service: Service, container: Container) -> list[_Mounted]:
    """A folder that is only for secrets is mounted whole, since only then are they kept fresh."""
    # Without a group of its own, the pod cannot be given the files.
    mode = 0o444 if service.main.security.group is None else 0o440
    found, folders = [], dict[str, list[Data]]()
    places = [file.name for file in service.files if isinstance(file.content, SecretKey)]
    for file in container.files:
        if not isinstance(secret := file.content, SecretKey):
            continue
        folder, name = posixpath.split(file.path)
        if not file.in_place and _is_for_secrets(folder, service, container):
            item = present({"key": secret.key, "path": name, "mode": file.mode})
            folders.setdefault(folder, []).append(
                {"secret": {"name": secret.secret, "items": [item]}}
            )
            continue
        items: Data = [{"key": secret.key, "path": secret.key}]
        fields: Fields = {
            "secretName": secret.secret,
            "items": items,
            "defaultMode": mode if file.mode is None else file.mode,
        }
        name = file.name if file.in_place else f"provctl-secret-{places.index(file.name) + 1}"
        found.append(_Mounted(file.path, name, {"secret": fields}, _alone(secret.key), file.origin))
    for number, (folder, sources) in enumerate(folders.items(), 1):
        name = f"provctl-secrets-{service.containers.index(container) + 1}-{number}"
        source: Fields = {"projected": {"defaultMode": mode, "sources": sources}}
        found.append(_Mounted(folder, name, source, {"readOnly": True}, container.origin))
    return found


def _is_for_secrets(folder: str, service: Service, container: Container) -> bool:
    """Nothing can be mounted inside it afterwards, and a patch may bring a token's mount there."""
    others = [mount.path for mount in container.mounts]
    others += [
        file.path
        for file in container.files
        if not isinstance(file.content, SecretKey) or posixpath.dirname(file.path) != folder
    ]
    is_free = not any(is_within(path, folder) for path in others)
    return "secrets" in folder.split("/") and is_free and not (service.patch or service.patches)


def _is_per_pod(volume: Volume, service: Service) -> bool:
    is_own = volume.type == "persistent" and volume.owner == service.name
    return is_own and service.kind == "stateful" and not (volume.is_shared or volume.given_name)


def _claim_name(volume: Volume, holder: Service) -> str:
    if _is_per_pod(volume, holder):
        return f"{volume.name}-{holder.workload_name}-0"
    given = volume.given_name and volume.given_name.replace("_", "-").lower()
    return given or f"{holder.workload_name}-{volume.name}"


def _source(owner: Owner, volume: Volume) -> Fields:
    if _is_per_pod(volume, owner.service):
        return {}
    if volume.type == "persistent":
        holder = owner.peers.get(volume.owner, owner.service)
        return {"persistentVolumeClaim": {"claimName": _claim_name(volume, holder)}}
    if volume.type == "host":
        return {"hostPath": {"path": volume.source}}
    return {
        "emptyDir": present(
            {"medium": "Memory" if volume.type == "memory" else None, "sizeLimit": volume.size}
        )
    }


def _claim(volume: Volume) -> Fields:
    spec: Fields = {
        "accessModes": ["ReadWriteMany" if volume.is_shared else "ReadWriteOnce"],
        "storageClassName": volume.storage_class,
        "resources": {"requests": Traced({"storage": volume.size}, (*volume.origin, "size"))},
    }
    return {"spec": Traced(present(spec), fields={"storageClassName": (*volume.origin, "class")})}
