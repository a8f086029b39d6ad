"""Tells the objects that the built-in rules would pass, since they were made in the usual way.

Those rules cost five times as much as all the rest of a check, and most objects are routine.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from provctl.core.data import FAULTY
from provctl.lang.shipped_facts import shipped_data
from provctl.workspace.services import CUSTOM, each_service

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.exporters.kubernetes.traced import Traced
    from provctl.workspace.judge.resolution import Resolution

# In characters, each of up to four bytes. A ConfigMap holds 1 MiB.
_SMALL_TEXT = 200_000


def routine_objects(result: Resolution, objects: list[Traced]) -> list[bool]:
    """For each object, whether it is routine."""
    # What a waiver lets through reaches the objects, and a Namespace may ask more of its pods.
    if any(waiver.is_used for waiver in result.waivers) or any(
        each.written and each.get("kind") == "Namespace" for each in objects
    ):
        return [False] * len(objects)
    fields = shipped_data("contracts/rules/objects/routine.ncl")
    unusual = {path for path, one in each_service(result.tree) if not _has_only(fields, one)}
    return [
        not (each.written or _service_at(each.origin) in unusual or _is_doubtful(each))
        for each in objects
    ]


def _has_only(fields: Any, value: Any) -> bool:
    """A faulty field is left out of the objects, or has its default there."""
    return isinstance(value, dict) and all(
        part is FAULTY or (key in fields and (fields[key] is True or _has_only(fields[key], part)))
        for key, part in value.items()
    )


def _service_at(origin: FieldPath) -> FieldPath:
    return origin[: 3 if origin[:2] == CUSTOM else 2]


def _is_doubtful(each: Any) -> bool:
    """Sound fields may still add up to too much text, or to one port twice."""
    if each["kind"] == "ConfigMap":
        return sum(map(len, each.get("data", {}).values())) > _SMALL_TEXT
    ports = each["spec"].get("ports", ()) if each["kind"] == "Service" else ()
    return len({(one["port"], one.get("protocol")) for one in ports}) < len(ports)
