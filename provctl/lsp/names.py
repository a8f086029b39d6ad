"""The names that no contract has, since the workspace gives them: services, ports and rules."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any

from provctl.check.shapes import declared
from provctl.core.data import value_at
from provctl.lang.convert import name_of
from provctl.lsp.fields import in_config
from provctl.plan.connections import PARTS
from provctl.workspace.services import each_service

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.workspace.judge.resolution import Resolution


def keys(path: FieldPath, result: Resolution) -> list[str]:
    """For the record at a path of a file."""
    if path == ("modes",):
        return result.organisation.modes.names
    path = in_config(path)
    if path[-1:] == ("depends_on",):
        return [name for name in _services(result) if name != path[-2]]
    if declared(result.platform.shape.at(path)) or any(isinstance(step, int) for step in path):
        return []
    layered = value_at(result.stack.data, path)  # what other layers have there, to override
    return list(layered) if isinstance(layered, dict) else []


def values(path: FieldPath, result: Resolution) -> list[str]:
    """For the field at a path of a file."""
    match in_config(path):
        case ("mode",):
            return result.organisation.modes.names
        case ("waive", int(), "rule"):
            return [rule.id for rule in (*result.rules, *result.platform.rules)]
        case ("services", *_, "volumes", _, "from"):
            return list(_services(result))
        case (*_, "depends_on", str(callee), "ports", int()):
            return _ports(callee, result)
        case (*_, str(own), "health_check", "port" | "tcp" | "grpc"):
            return _ports(own, result)
        case (*_, str(own), "k8s_config", "ingress", "port"):
            return _ports(own, result)
    return []


def in_reference(opening: str, result: Resolution) -> list[str]:
    """The words that may follow a string's `opening`, if that ends inside a `${…}`."""
    opened = re.search(r"(?<!\$)\$\{(?:(secret|service):([\w.-]*))?\Z", opening)
    if opened is None:
        return []
    if opened[1] is None:
        return ["secret:", "service:"]
    if opened[1] == "secret":
        return re.findall(r"\$\{secret:([\w./-]+)\}", str(result.stack.data))
    service, *steps = opened[2].split(".")
    if not steps:
        return list(_services(result))
    return [*(_ports(service, result) if len(steps) == 1 else ()), *PARTS]


def _services(result: Resolution) -> dict[str, Any]:
    return {
        str(path[-1]): service
        for path, service in each_service(result.stack.data)
        if name_of(service.get("deployment")) != "disabled"
    }


def _ports(service: str, result: Resolution) -> list[str]:
    ports = value_at(_services(result), (service, "ports"))
    return list(ports) if isinstance(ports, dict) else []
