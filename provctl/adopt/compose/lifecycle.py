"""When a Compose service starts, restarts and counts as healthy."""

import math

from provctl.adopt.addresses import mentions
from provctl.adopt.compose.node import Node
from provctl.adopt.compose.service import Service
from provctl.adopt.draft import Record, part
from provctl.core.spelling import did_you_mean
from provctl.exporters.compose.project import CONDITIONS

_WAITS = {condition: wait for wait, condition in CONDITIONS.items()}
# Docker's own, for a check that states none.
_USUAL_SECONDS = {"interval": 30, "timeout": 30, "start_period": 0}


def read_check(service: Service) -> None:
    """Without a program, the check changes or turns off that of the image, as only Compose can."""
    node = service.node["healthcheck"]
    rest = {key: one for key, one in node.fields().items() if one}
    test = rest.pop("test", node["test"])
    if test.is_list:
        kind, *words = [service.with_references(one) for one in test.items()] or ["NONE"]
    else:
        kind, words = "CMD-SHELL", [service.with_references(test)]
    if kind not in ("CMD", "CMD-SHELL", "NONE"):
        test.refuse("a check's list starts with CMD, CMD-SHELL or NONE")
    if not any(words) or kind == "NONE" or node["disable"].is_true():
        return
    check: Record = {"command": words if kind == "CMD" else ["/bin/sh", "-c", " ".join(words)]}
    for key, usual in _USUAL_SECONDS.items():
        seconds = node[key].seconds() or usual
        check |= {key: math.ceil(seconds)} if seconds else {}
        if seconds == math.ceil(seconds):
            rest.pop(key, None)
    if retries := rest.pop("retries", node["retries"]).count():
        check["unhealthy_threshold"] = retries
    patch = {key: one.kept() for key, one in rest.items()}
    if not node["timeout"] and check["timeout"] > check["interval"]:
        # Compose keeps its own, and a cluster gets one that is sound.
        check["timeout"], patch["timeout"] = check["interval"], None
    service.set(("health_check",), check, service.take("healthcheck"))
    if patch:
        service.patch["healthcheck"] = patch
    own = service.project.name_of(service.name)
    if any(mentions("", " ".join(words), {own: own})):
        # Its name would lead to its Service, which leads to no pod until the check has passed.
        part(service.fields, "k8s_config", "patch", "spec", "template", "spec")["hostname"] = own


def read_restart(service: Service) -> None:
    policy, is_job = service.node["restart"].text(), service.fields.get("kind") == "job"
    if policy in ("always", "unless-stopped") and not is_job:
        service.fields["auto_start"] = True
    if policy in ("", "no", "false") or (policy == "unless-stopped" and not is_job):
        service.take("restart")
    seconds = service.node["stop_grace_period"].seconds()
    if seconds is not None and seconds.denominator == 1:
        service.set(("stop_timeout",), int(seconds), service.take("stop_grace_period"))


def read_profiles(service: Service) -> None:
    """A profile that `.env` turns on would be off for the rendered file, which lies elsewhere."""
    node = service.node["profiles"]
    active = node.reading.variables.values.get("COMPOSE_PROFILES", "").replace(",", " ").split()
    if any(one.text() in active or "*" in active for one in node.items()):
        service.take("profiles")
        service.project.draft.note("always run, since .env turns their profile on", service.key)
    elif node.items():
        service.project.draft.note("a cluster has no profiles, and would always run", service.key)


def read_waits(services: dict[str, Service]) -> None:
    """What another service waits to complete is a job."""
    waits = [
        (caller, services[name], node)
        for caller in services.values()
        for name, node in _dependencies(caller, services).items()
    ]
    for _, callee, node in waits:
        if _wait(node) == "completed":
            callee.fields["kind"] = "job"
    for caller, callee, node in waits:
        wait, rest = _wait(node), node.kept() if node.is_record else {}
        can_be_healthy = "health_check" in callee.fields and "kind" not in callee.fields
        if wait == "healthy" and not can_be_healthy:
            wait = "started"  # the image has a check of its own, which only Compose knows
        else:
            rest.pop("condition", None)
        if node["required"].is_true():
            del rest["required"]
        caller.set(("depends_on", callee.key), {"wait": wait}, node)
        if rest:
            part(caller.patch, "depends_on")[caller.project.name_of(callee.name)] = rest


def _dependencies(caller: Service, services: dict[str, Service]) -> dict[str, Node]:
    node = caller.take("depends_on")
    found = {one.text(): one for one in node.items()} if node.is_list else node.fields()
    for name, one in found.items():
        if name not in services:
            one.refuse(f"there is no service `{name}`", did_you_mean(name, services))
    return {name: one for name, one in found.items() if name in services}


def _wait(node: Node) -> str:
    condition = node["condition"].text() or CONDITIONS["started"]
    if condition not in _WAITS:
        node["condition"].expect(f"one of {', '.join(_WAITS)}")
    return _WAITS.get(condition, "started")
