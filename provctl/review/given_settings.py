"""Finds in the objects what each built-in service is really given in place of its settings.

A patch, a file or an entry of `resources` can change the ConfigMap, the mount or the variable that
leads to the settings. The safeguards then judge what is found at the end of that way.
"""

from __future__ import annotations

import posixpath
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from provctl import formats
from provctl.core.data import records_at, text_at, value_at
from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Source
from provctl.exporters.kubernetes.metadata import identity
from provctl.exporters.kubernetes.traced import origin_of
from provctl.exporters.kubernetes.usage import pod_path
from provctl.plan.paths import is_within
from provctl.workspace.services import CUSTOM

if TYPE_CHECKING:
    from provctl.core.data import Data, FieldPath, Fields
    from provctl.exporters.kubernetes.traced import Traced
    from provctl.plan.model import Service, SettingsFile


class _Found(NamedTuple):
    """`text` is None if the objects do not have it. `origin` is a field of the workspace."""

    text: str | None
    origin: FieldPath


def given_settings(services: Sequence[Service], objects: Sequence[Traced]) -> Fields:
    """By each service's key: the `position` of its workload, the `variables` of its container, and
    in `files` the one that stands where the generated file should, if any.

    A setting whose variable a patch has removed is empty.
    """
    built_in = {one.origin: one for one in services if one.origin[:-1] != CUSTOM}
    maps = {identity(one)[2:]: one for one in objects if one.get("kind") == "ConfigMap"}
    found: Fields = {}
    for position, each in enumerate(objects):
        service = built_in.get(each.origin)
        if service and pod_path(each) and (settings := service.main.settings):
            container = _Container(service, each, maps)
            lost = _Found("", service.origins["patches" if service.patches else "patch"])
            generated = settings.variables if service.patch or service.patches else None
            variables = dict.fromkeys(generated or (), lost) | container.variables
            found[str(service.origin[-1])] = {
                "position": position,
                "variables": {
                    name: {"value": text, "path": [*origin]}
                    for name, (text, origin) in variables.items()
                },
                "files": [*_other_file(container, service, settings)],
            }
    return found


def _other_file(container: _Container, service: Service, settings: SettingsFile) -> Iterator[Data]:
    if settings.variables:
        return
    name = "PROVISIONING_CONFIG"
    found = _Found(settings.path, ())
    if name in service.main.env:
        found = container.variables.get(name, _Found(None, service.origins["patch"]))
    if found.text is not None:
        pointer = () if found.text == settings.path else found.origin
        found = container.file(posixpath.normpath(found.text), pointer)
    if found.text != settings.text:
        yield {"path": [*found.origin], "values": _parsed(found.text)}


def _parsed(text: str | None) -> Data:
    """None for what is not one YAML record."""
    try:
        documents = [] if text is None else formats.read(Source("settings", text), "yaml")
    except ProvctlError:
        return None
    is_sound = len(documents) == 1 and not documents[0].faults
    return documents[0].data if is_sound and isinstance(documents[0].data, dict) else None


class _Container:
    """A service's own container in its workload."""

    def __init__(
        self, service: Service, workload: Traced, maps: dict[tuple[str, str], Traced]
    ) -> None:
        self._service, self._workload, self._maps = service, workload, maps
        self._pod = pod_path(workload)
        own = self._items(*self._pod, "containers")
        self._steps = next((at for at, one in own if one.get("name") == service.name), self._pod)
        self.variables = dict(self._variables())

    def _items(self, *steps: str | int) -> list[tuple[FieldPath, Fields]]:
        return [((*steps, at), one) for at, one in enumerate(records_at(self._workload, *steps))]

    def _entries(self, name: str) -> dict[str, _Found]:
        holder = self._maps.get((self._service.namespace, name))
        data = value_at(holder, ["data"])
        return {
            key: _Found(text_at(data, key), origin_of(holder, ("data", key)))
            for key in (data if isinstance(data, dict) else ())
        }

    def _variables(self) -> Iterator[tuple[str, _Found]]:
        """A later one wins."""
        for _, source in self._items(*self._steps, "envFrom"):
            entries = self._entries(text_at(source, "configMapRef", "name"))
            yield from ((text_at(source, "prefix") + key, one) for key, one in entries.items())
        for steps, item in self._items(*self._steps, "env"):
            text = None if "valueFrom" in item else text_at(item, "value")
            yield text_at(item, "name"), _Found(text, origin_of(self._workload, steps))

    def file(self, path: str, pointer: FieldPath) -> _Found:
        """`pointer` is the field that has chosen this path, if one has."""
        mounts = [
            one
            for one in records_at(self._workload, *self._steps, "volumeMounts")
            if is_within(path, text_at(one, "mountPath") or path)
        ]
        mount = max(mounts, key=lambda one: len(text_at(one, "mountPath")), default={})
        inside = posixpath.relpath(path, text_at(mount, "mountPath") or path)
        name = posixpath.normpath(posixpath.join(text_at(mount, "subPath"), inside))
        origin = pointer or self._service.origins["patch"]
        for steps, volume in self._items(*self._pod, "volumes"):
            if volume.get("name") == mount.get("name"):
                items = records_at(volume, "configMap", "items")
                keys = {text_at(one, "path"): text_at(one, "key") for one in items}
                entries = self._entries(text_at(volume, "configMap", "name"))
                if found := entries.get(keys.get(name, "") if keys else name):
                    return found
                origin = pointer or origin_of(self._workload, steps)
        return _Found(None, origin)
