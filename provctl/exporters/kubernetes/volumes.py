"""A pod's volumes and their mounts. A file is mounted alone, so that it hides no other."""

from typing import NamedTuple

from provctl.core.data import Data, FieldPath, Fields, present
from provctl.exporters.kubernetes.metadata import Owner
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.model import Container, Service, Volume


class _Mounted(NamedTuple):
    path: str
    name: str
    source: Fields
    options: Fields
    origin: FieldPath


def settings_name(service: Service) -> str:
    return f"{service.workload_name}-config"


def objects(owner: Owner) -> list[Traced]:
    """What the volumes are made from."""
    settings = owner.service.main.settings
    data = Traced({**(settings.variables or {settings.name: settings.text})}, settings.origin)
    return [
        owner.new("ConfigMap", {"data": data}, suffix="-config"),
        *(
            owner.new(
                "PersistentVolumeClaim", _claim(one), suffix=f"-{one.name}", origin=one.origin
            )
            for one in owner.service.volumes
            if one.type == "persistent"
        ),
    ]


def volumes(service: Service) -> list[Data]:
    by_name = {one.name: one for each in service.containers for one in _mounted(service, each)}
    return [Traced({"name": name, **one.source}, one.origin) for name, one in by_name.items()]


def mounts(service: Service, container: Container) -> list[Data]:
    return [
        Traced({"name": one.name, "mountPath": one.path, **one.options}, one.origin)
        for one in _mounted(service, container)
    ]


def _mounted(service: Service, container: Container) -> list[_Mounted]:
    found = []
    settings = container.settings
    if not settings.variables:
        source: Fields = {"configMap": {"name": settings_name(service)}}
        found.append(_Mounted(settings.path, "config", source, _alone(settings.name), ()))
    for mount in container.mounts:
        volume = mount.volume
        found.append(_Mounted(mount.path, volume.name, _source(service, volume), {}, volume.origin))
    for file in container.files:
        key = file.secret.key
        items: Data = [{"key": key, "path": key}]
        source = {
            "secret": {"secretName": file.secret.secret, "items": items, "defaultMode": 0o440}
        }
        found.append(_Mounted(file.path, file.name, source, _alone(key), file.origin))
    # A folder is mounted before what is inside it.
    by_path = {one.path: one for one in found}
    return [by_path[path] for path in sorted(by_path)]


def _alone(name: str) -> Fields:
    return {"subPath": name, "readOnly": True}


def _source(service: Service, volume: Volume) -> Fields:
    if volume.type == "persistent":
        return {"persistentVolumeClaim": {"claimName": f"{service.workload_name}-{volume.name}"}}
    return {"emptyDir": {}}


def _claim(volume: Volume) -> Fields:
    spec: Fields = {
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": volume.storage_class,
        "resources": {"requests": {"storage": volume.size}},
    }
    return {"spec": present(spec)}
