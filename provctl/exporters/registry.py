"""Renders a resolved config: one target for standard output, or the files of a folder.

The plan is imported only where it is needed, since pydantic takes longer to load than the config
takes to render.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl import formats
from provctl.core.data import Data
from provctl.core.diagnostics import ProvctlError
from provctl.core.struct import Struct
from provctl.exporters import Target
from provctl.formats import Format

if TYPE_CHECKING:
    from provctl.plan.model import Plan, Process

_DEPLOYING: tuple[Target, ...] = ("kubernetes", "compose", "systemd")
_NOTHING: dict[Target, str] = {
    "kubernetes": "no service has `deployment: k8s`, and there are no `resources`",
    "compose": "no local or k8s service has an `image`",
    "systemd": "no local service has a `binary_path`",
}


class Rendering(Struct):
    """Texts by relative path, and what an operator has to know before using them."""

    files: dict[str, str]
    notes: list[str]


def render_target(config: dict[str, Data], target: Target | None, format: Format) -> Rendering:
    """One target as at most one text."""
    target = target or _usual_target(config, format)
    if target == "config":
        return _config(config, format)
    plan = _plan(config, target)
    if target == "kubernetes":
        from provctl.exporters import kubernetes

        objects = [each for group in kubernetes.objects(plan).values() for each in group]
        files = {f"kubernetes.{format}": _manifest(objects, format)} if objects else {}
        return _explained(target, Rendering(files, kubernetes.notes(plan)))
    rendering = _explained(target, _RENDERERS[target](plan, format))
    if len(rendering.files) > 1:
        return rendering.replace(files={target: "\n".join(rendering.files.values())})
    return rendering


def render_folder(config: dict[str, Data], target: Target | None, format: Format) -> Rendering:
    """The files of one target, or the config and all the targets that apply."""
    if target == "config":
        return _config(config, format)
    plan = _plan(config, target)
    owners: dict[Target | None, list[Process]] = {
        None: [*plan.workloads, *plan.local_services],
        "systemd": [*plan.programs],
    }
    service_files = {
        f"services/{process.name}/{process.config.name}": process.config.text
        for process in owners.get(target, [])
    }
    if target:
        parts = [_explained(target, _RENDERERS[target](plan, format))]
    else:
        # Only the config can be TOML.
        common: Format = "yaml" if format == "toml" else format
        parts = [_config(config, format), *(_RENDERERS[each](plan, common) for each in _DEPLOYING)]
    return Rendering(
        {path: text for part in parts for path, text in part.files.items()} | service_files,
        [note for part in parts for note in part.notes],
    )


def _config(config: dict[str, Data], format: Format) -> Rendering:
    return Rendering({f"config.{format}": formats.write(config, format)}, [])


def _kubernetes(plan: "Plan", format: Format) -> Rendering:
    from provctl.exporters import kubernetes

    files = {
        f"kubernetes/{name}.{format}": _manifest(objects, format)
        for name, objects in kubernetes.objects(plan).items()
    }
    if files:
        files["kustomization.yaml"] = formats.write(kubernetes.kustomization(files), "yaml")
    return Rendering(files, kubernetes.notes(plan))


def _compose(plan: "Plan", format: Format) -> Rendering:
    from provctl.exporters import compose

    if not plan.containers:
        return Rendering({}, [])
    text = formats.write(compose.project(plan), format)
    return Rendering({f"compose.{format}": text}, compose.notes(plan))


def _systemd(plan: "Plan", _format: Format) -> Rendering:
    from provctl.exporters import systemd

    files = {f"systemd/{systemd.unit_name(each)}": systemd.unit(each) for each in plan.programs}
    return Rendering(files, [note for each in plan.programs for note in systemd.notes(each)])


_RENDERERS: dict[Target, Callable[["Plan", Format], Rendering]] = {
    "kubernetes": _kubernetes,
    "compose": _compose,
    "systemd": _systemd,
}


def _plan(config: dict[str, Data], target: Target | None) -> "Plan":
    from provctl.plan import make_plan

    # Found here, such a value has its path in the config rather than one in a manifest.
    if faults := formats.unwritable(config):
        raise ProvctlError(*faults)
    return make_plan(config, with_compose=target in (None, "compose"))


def _manifest(objects: list[dict[str, Data]], format: Format) -> str:
    if format == "yaml":
        return formats.write_documents(objects)
    return formats.write({"apiVersion": "v1", "kind": "List", "items": [*objects]}, format)


def _explained(target: Target, rendering: Rendering) -> Rendering:
    if rendering.files:
        return rendering
    return Rendering({}, [f"nothing to render for {target}: {_NOTHING[target]}"])


def _usual_target(config: dict[str, Data], format: Format) -> Target:
    """Kubernetes if a service runs there, unless the format is one that only the config has."""
    is_deployed = _has_k8s_service(config.get("services"))
    return "kubernetes" if is_deployed and format != "toml" else "config"


def _has_k8s_service(services: Data) -> bool:
    if not isinstance(services, dict):
        return False
    return any(
        isinstance(service, dict) and service.get("deployment") == "k8s"
        for service in services.values()
    ) or _has_k8s_service(services.get("custom_services"))
