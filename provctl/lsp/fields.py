"""The contracts that hold at a path in a workspace file, or in a file that has one contract."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.core.data import part_of, value_at
from provctl.workspace.judge.patch_fields import kind_shape, workload_kind
from provctl.workspace.platform import shared_platform

if TYPE_CHECKING:
    from collections.abc import Callable

    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree

    ShapesAt = Callable[[FieldPath, Tree], list[s.Shape]]


def in_config(path: FieldPath) -> FieldPath:
    """A path of a file as one of the config: a mode's section holds settings like any other."""
    return path[2:] if path[:1] == ("modes",) and len(path) > 1 else path


def workspace_shapes(layered: Tree, path: FieldPath, data: Tree) -> list[s.Shape]:
    """Several, where a union leaves it open. `data` is one file's, and `layered` that of all."""
    platform = shared_platform()
    own, directives = s.declared(platform.shape), s.declared(platform.directives)
    if path != in_config(path):
        data, path = part_of(part_of(data, "modes"), path[1]), in_config(path)
        directives = {"policies": directives["policies"]}
    settings = {name: field for name, field in own.items() if name != "mode_name"}
    shapes: list[s.Shape] = [s.RecordShape(directives | settings, False)]
    for length, step in enumerate(path, 1):
        shapes, data = _children(shapes, step, data), part_of(data, step)
        if kubernetes := _kubernetes_at(path[:length], layered):
            shapes = [kubernetes]
    return _options(shapes, data)


def contract_shapes(contract: s.Shape, path: FieldPath, data: Tree) -> list[s.Shape]:
    shapes = [contract]
    for step in path:
        shapes, data = _children(shapes, step, data), part_of(data, step)
    return _options(shapes, data)


def _kubernetes_at(path: FieldPath, settings: Tree) -> s.Shape | None:
    """To the workspace's contract, objects and patches are free data."""
    platform = shared_platform()
    match path:
        case ("resources", int()):
            return platform.kubernetes.shape
        case (*service, "k8s_config", "patch"):
            fields = value_at(settings, service)
            return kind_shape(platform, workload_kind(fields if isinstance(fields, dict) else {}))
        case (*_, "k8s_config", "patch", "spec", "template"):  # in a CronJob's patch too
            job = kind_shape(platform, "Job")
            return job and job.at(("spec", "template"))
        case (*_, "k8s_config", "patches", str(kind)):
            return kind_shape(platform, kind)
    return None


def _children(shapes: list[s.Shape], step: str | int, value: Tree) -> list[s.Shape]:
    children = [shape.child(step, value) for shape in _options(shapes, value)]
    return [child for child in children if child is not s.ANYTHING]


def _options(shapes: list[s.Shape], value: Tree) -> list[s.Shape]:
    options = list(dict.fromkeys(shape.chosen(value) for shape in shapes))
    for shape in options:
        if union := shape.find(s.AnyOf):
            chosen = [one.chosen(value) for one in union.alternatives]
            options += [one for one in chosen if one not in options]
    return options
