"""Gives the right form for what people type as they would in Compose or in Kubernetes."""

from __future__ import annotations

import json
import re
import shlex
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from provctl.core.data import part_of, value_at
from provctl.core.spelling import closest
from provctl.formats.repairs import NO_HINT, Hint, Respell, literal, split, suggestion, word_counts
from provctl.masking import mask_data
from provctl.workspace.services import CUSTOM

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic
    from provctl.workspace.layer.stack import Stack

_WORDS_SHOWN = 8
_SECONDS = {"s": 1, "m": 60, "h": 3600}
_A_CHECK = "use `health_check`, such as {endpoint: /ready}"
# By the record that they were written in, and their name there. Any entry of a record is `*`.
_OTHER_FIELDS = {
    "cap_add": "capabilities go in `security.capabilities`",
    "container_name": "other names for a service go in `aliases`",
    "entrypoint": "the program is `command`, and its arguments are `args`",
    "expose": "ports go in `ports`, such as {http: 8080}",
    "livenessProbe": _A_CHECK,
    "readinessProbe": _A_CHECK,
    "restart": "`auto_start: true` keeps a local service running",
    "securityContext": "use `security`, such as {user: 1000, read_only: true}",
    "stop_grace_period": "write `stop_timeout`, in seconds",
    "volumeMounts": "use `volumes`, such as {data: {path: /data}}",
    "health_check.test": "write `command`, without `CMD`",
    "ports.*.targetPort": "the program's is `port`, and the Service's is `service_port`",
    "resources.limits": "write `cpu_limit` and `memory_limit`",
    "resources.requests": "write `cpu_request` and `memory_request`",
    "security.pod_security": "that is in the workspace's own `security`, for all services",
}
# Likewise, for the fields that have only another name here.
_OTHER_NAMES = {
    "environment": "env",
    "depends_on.*.condition": "wait",
    "health_check.retries": "unhealthy_threshold",
    "k8s_config.autoscale.maxReplicas": "max",
    "k8s_config.autoscale.minReplicas": "min",
    "ports.*.containerPort": "port",
    "security.runAsGroup": "group",
    "security.runAsUser": "user",
    "volumes.*.mountPath": "path",
}
_OTHER_VALUES = {
    "Deployment": "service",
    "emptyDir": "scratch",
    "hostPath": "host",
    "service_completed_successfully": "completed",
    "service_healthy": "healthy",
    "service_started": "started",
    "tmpfs": "memory",
}


def right_form(fault: Diagnostic, stack: Stack) -> Hint:
    path = fault.steps
    if path[:1] not in (("services",), ("service_defaults",)):
        return NO_HINT
    inner = [*map(str, path[3 if path[:2] == CUSTOM else 2 if path[0] == "services" else 1 :])]
    if fault.code == "contract.unknown-field":
        return _for_key(inner)
    value = value_at(stack.data, path)
    if isinstance(value, str):
        if path[-1] in ("args", "command") and value:
            return Hint(_words(value), split(value) if " " in value else fault.repairs)
        return _for_text(value, inner, fault.code)
    if inner[:-1] == ["env"] and part_of(value, "valueFrom"):
        return Hint("write `${secret:secret-name/KEY}`, or use a `patch`")
    form = _FOR_LISTS.get(str(path[-1]))
    return Hint(form(value)) if form and value and isinstance(value, list) else NO_HINT


def _for_key(steps: list[str]) -> Hint:
    for place in (".".join(steps), ".".join([*steps[:1], "*", *steps[2:]])):
        if place in _OTHER_NAMES:
            return _write(steps[-1], _OTHER_NAMES[place])
        if place in _OTHER_FIELDS:
            return Hint(_OTHER_FIELDS[place])
    return NO_HINT


def _write(old: str, new: str) -> Hint:
    return Hint(f"write `{new}`", (Respell(old, new, safe=True),))


def _for_text(text: str, steps: list[str], code: str) -> Hint:
    if code == "contract.enum" and text in _OTHER_VALUES:
        return _write(text, _OTHER_VALUES[text])
    if code == "contract.enum":
        return Hint("write `job`, with a `schedule`") if text == "CronJob" else NO_HINT
    if steps[-3:-2] == ["ports"] and ":" in text:
        return Hint(_ports([text]))
    amount = re.fullmatch(r"(\d{1,9})([smh%])", text) if code == "contract.type" else None
    if amount and steps[:1] in (["health_check"], ["stop_timeout"]) and amount[2] in _SECONDS:
        return _number_alone("seconds", int(amount[1]) * _SECONDS[amount[2]])
    return _number_alone("number", int(amount[1])) if amount and amount[2] == "%" else NO_HINT


def _number_alone(noun: str, number: int) -> Hint:
    return Hint(f"write the {noun} alone: {number}", (literal(str(number)),))


def for_missing(fault: Diagnostic, stack: Stack) -> Diagnostic:
    """A service that lacks its essentials is most often a misspelt override of another."""
    path = fault.steps
    if path[:2] != CUSTOM or path[3:] not in (("deployment",), ("k8s_config", "image")):
        return fault
    services, name = value_at(stack.data, CUSTOM), str(path[2])
    first = next(one.layer for one in stack.assignments(path[:3]) if one.path == path[:3])
    earlier = [value_at(one.data, CUSTOM) for one in stack.layers[: stack.layers.index(first)]]
    known = {key for record in earlier if isinstance(record, dict) for key in record}
    names = {*known, *value_at(stack.data, ["services"])} - {name, CUSTOM[1]}
    if meant := closest(name, names):
        where = meant if meant in services else f"services.{meant}"
        message = f"there is no service `{name}` to change, and a new one needs an `image`"
        span = stack.locate(path[:3]).key or fault.span
        # A built-in service stands at another level, where no respelling takes it.
        repairs = suggestion(name, names, "", word_counts(stack.data)).repairs * (where == meant)
        return fault.replace(
            message=message, span=span, help=f"did you mean `{where}`?", repairs=repairs
        )
    if path[3:] == ("deployment",):
        return fault.replace(help="give it an `image`, or a `deployment` with its block")
    return fault


def _words(text: str) -> str:
    words = ["sh", "-c", text]
    if not re.search(r"[|&;<>`]|\$(?!\{(secret|service):)", text):
        with suppress(ValueError):
            words = shlex.split(text)
    shown: Any = mask_data([*words[:_WORDS_SHOWN]])
    items = [
        one if re.fullmatch(r"[A-Za-z/.-][\w/.=-]*", one) else json.dumps(one) for one in shown
    ]
    return f"write a list of words: [{', '.join(items + ['…'] * (len(words) > _WORDS_SHOWN))}]"


def _env(items: list[Any]) -> str:
    name = part_of(items[0], "name") or str(items[0]).partition("=")[0]
    shown = name if isinstance(name, str) and re.fullmatch(r"[\w.-]{1,60}", name) else "NAME"
    return f"write a record of names and values: {{{shown}: …}}"


def _ports(items: list[Any]) -> str:
    first = part_of(items[0], "containerPort") or items[0]
    parts = re.search(r"(?:(\d+):)?(\d+)(/udp)?(?:/tcp)?$", str(first)[-60:])
    outside, inside, udp = parts.groups() if parts else (None, "8080", None)
    more = f", publish: {outside}" * bool(outside) + ", protocol: udp" * bool(udp)
    return f"name each port: {{http: {f'{{port: {inside}{more}}}' if more else inside}}}"


def _dependencies(items: list[Any]) -> str:
    return f"say what to wait for: {{{items[0] if isinstance(items[0], str) else 'db'}: started}}"


def _volumes(items: list[Any]) -> str:
    source, _, path = (items[0] if isinstance(items[0], str) else "").partition(":")
    path = path.partition(":")[0]
    if path and source.startswith("."):
        return f"for a file or folder of yours, write `files: {{{path}: {{source: {source}}}}}`"
    if path and source.startswith(("/", "~")):
        return f"name each volume: {{data: {{type: host, source: {source}, path: {path}}}}}"
    return f"name each volume: {{{source if path else 'data'}: {{path: {path or '/data'}}}}}"


_FOR_LISTS: dict[str, Callable[[list[Any]], str]] = {
    "depends_on": _dependencies,
    "env": _env,
    "ports": _ports,
    "volumes": _volumes,
}
