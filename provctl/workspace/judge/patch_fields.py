"""Holds each patch to the fields and types of the Kubernetes object that it is for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from provctl.core.data import nested, part_of, value_at, without
from provctl.lang.convert import name_of
from provctl.lang.shipped_facts import shipped_data
from provctl.workspace.layer.stack import View
from provctl.workspace.services import each_service, entries

if TYPE_CHECKING:
    from provctl.check.checker import Checked
    from provctl.check.shapes import Shape
    from provctl.core.data import FieldPath
    from provctl.workspace.platform import Platform

DIRECTIVE = "$patch"
_KINDS = "contracts/generated_kinds.ncl"
_TEMPLATE = ("spec", "template")


def check_patches(platform: Platform, view: View) -> Iterator[tuple[FieldPath, Checked]]:
    """Each verdict with the path of its `k8s_config`."""
    for path, service in each_service(view.data):
        block, settings = (*path, "k8s_config"), service.get("k8s_config")
        if isinstance(part_of(settings, "patch"), dict):
            place = (*block, "patch")
            for checked in _workload_patch(
                platform, _undirected(view, place), place, workload_kind(service)
            ):
                yield block, checked
        for place, _ in entries(part_of(settings, "patches"), (*block, "patches")):
            if shape := kind_shape(platform, str(place[-1])):
                fields = _undirected(view, place)
                yield block, platform.kubernetes.check(fields, place, shape, partial=True)


def _undirected(view: View, path: FieldPath) -> View:
    """A patch without its directives, which are no fields of the object."""
    patch = value_at(view.data, path)
    found = [*_directives(patch, ())]
    return View(view.stack, nested(path, without(patch, found))) if found else view


def _directives(value: Any, path: FieldPath) -> Iterator[FieldPath]:
    if part_of(value, DIRECTIVE) in ("delete", "replace"):
        yield (*path, DIRECTIVE)
    if isinstance(value, dict | list):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _directives(part, (*path, step))


def _workload_patch(
    platform: Platform, view: View, path: FieldPath, kind: str
) -> Iterator[Checked]:
    """`spec.template` is the pod's template in a CronJob too, so that one patch serves any kind."""
    checker, template = platform.kubernetes, (*path, *_TEMPLATE)
    if kind == "CronJob" and isinstance(value_at(view.data, template), dict):
        job = kind_shape(platform, "Job")
        yield checker.check(view, template, job and job.at(_TEMPLATE), partial=True)
        view = View(view.stack, without(view.data, [template]))
    yield checker.check(view, path, kind_shape(platform, kind), partial=True)


def workload_kind(service: dict[str, Any]) -> str:
    by_kind = shipped_data(_KINDS, "by_service_kind")
    key = name_of(service.get("kind"))
    key = "scheduled" if key == "job" and "schedule" in service else key
    return str(by_kind.get(key, by_kind["service"]))


def kind_shape(platform: Platform, kind: str) -> Shape | None:
    """None for a kind that is not built in."""
    whole = platform.kubernetes.shape
    shape = whole.chosen({"apiVersion": shipped_data(_KINDS, "versions").get(kind), "kind": kind})
    return None if shape is whole else shape
