"""Where a config has its services, and which of their fields are paths in the repository."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any

from provctl.core.data import FieldPath, part_of, value_at, with_values

CUSTOM = ("services", "custom_services")
BLOCKS = ("local_config", "k8s_config")


def entries(value: Any, path: FieldPath) -> Iterator[tuple[FieldPath, dict[str, Any]]]:
    """The records in a record, with their paths."""
    for key, item in value.items() if isinstance(value, dict) else ():
        if isinstance(item, dict):
            yield (*path, key), item


def each_service(config: Any) -> Iterator[tuple[FieldPath, dict[str, Any]]]:
    for path, service in entries(part_of(config, "services"), ("services",)):
        yield from entries(service, path) if path == CUSTOM else [(path, service)]


def each_container(path: FieldPath, service: Any) -> Iterator[tuple[FieldPath, dict[str, Any]]]:
    """A service's own settings, and those of its init steps and sidecars."""
    yield path, service
    for group in ("init", "sidecars"):
        yield from entries(service.get(group), (*path, group))


def has_own_image(service: Any) -> bool:
    return "image" in service or value_at(service, ("local_config", "build")) is not None


def reads_references(service: Any) -> bool:
    """In any other service `${service:` is text, as it was before there were references."""
    return has_own_image(service) or "depends_on" in service


def relative_paths(path: FieldPath, service: Any) -> Iterator[tuple[FieldPath, str]]:
    """The paths in the repository that are passed on to a target, and not read."""
    context = ("local_config", "build", "context")
    found = [((*path, *context), value_at(service, context))]
    for holder, container in each_container(path, service):
        volumes = entries(container.get("volumes"), (*holder, "volumes"))
        found += [((*place, "source"), volume.get("source")) for place, volume in volumes]
    for place, text in found:
        if isinstance(text, str) and text and not re.match(r"[/~]|git@|[a-z+]+://|.*\0", text):
            yield place, text


def moved(text: str, old: str, new: str) -> str:
    """A path that is relative to the folder `old`, as seen from `new`."""
    path = os.path.relpath(os.path.join(old, text), new).replace(os.sep, "/")
    return path if re.match(r"\.\.?(/|$)", path) else f"./{path}"


def seen_from(config: Any, old: str, new: str) -> Any:
    """A config whose relative paths count from another folder. With none, the very same one."""
    found = [one for path, service in each_service(config) for one in relative_paths(path, service)]
    return with_values(config, {place: moved(text, old, new) for place, text in found})
