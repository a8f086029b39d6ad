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
from provctl.formats.repairs import suggestion, word_counts
from provctl.masking import mask_data
from provctl.workspace.services import CUSTOM

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic
    from provctl.workspace.layer.stack import Stack

_WORDS_SHOWN = 8
_SECONDS = {"s": 1, "m": 60, "h": 3600}
_A_CHECK = "use `health_check`, such as {endpoint: /ready}"
# By the record that they were written in, and their name there. Any entry of a record is `*`.
_OTHER_NAMES = {
    "cap_add": "capabilities go in `security.capabilities`",
    "container_name": "other names for a service go in `aliases`",
    "entrypoint": "the program is `command`, and its arguments are `args`",
    "environment": "variables go in `env`",
    "expose": "ports go in `ports`, such as {http: 8080}",
    "livenessProbe": _A_CHECK,
    "readinessProbe": _A_CHECK,
    "restart": "`auto_start: true` keeps a local service running",
    "securityContext": "use `security`, such as {user: 1000, read_only: true}",
    "stop_grace_period": "write `stop_timeout`, in seconds",
    "volumeMounts": "use `volumes`, such as {data: {path: /data}}",
    "depends_on.*.condition": "write `wait`: started, healthy or completed",
    "health_check.retries": "write `unhealthy_threshold`",
    "health_check.test": "write `command`, without `CMD`",
    "k8s_config.autoscale.maxReplicas": "write `max`",
    "k8s_config.autoscale.minReplicas": "write `min`",
    "ports.*.containerPort": "write `port`",
    "ports.*.targetPort": "the program's is `port`, and the Service's is `service_port`",
    "resources.limits": "write `cpu_limit` and `memory_limit`",
    "resources.requests": "write `cpu_request` and `memory_request`",
    "security.pod_security": "that is in the workspace's own `security`, for all services",
    "security.runAsGroup": "write `group`",
    "security.runAsUser": "write `user`",
    "volumes.*.mountPath": "write `path`",
}
_OTHER_VALUES = {
    "CronJob": "write `job`, with a `schedule`",
    "Deployment": "write `service`, or leave it out",
    "emptyDir": "write `scratch`",
    "hostPath": "write `host`",
    "service_completed_successfully": "write `completed`",
    "service_healthy": "write `healthy`",
    "service_started": "write `started`",
    "tmpfs": "write `memory`",
}


def right_form(fault: Diagnostic, stack: Stack) -> str | None:
    path = fault.steps
    if path[:1] not in (("services",), ("service_defaults",)):
        return None
    inner = [*map(str, path[3 if path[:2] == CUSTOM else 2 if path[0] == "services" else 1 :])]
    if fault.code == "contract.unknown-field":
        in_entry = ".".join([*inner[:1], "*", *inner[2:]])
        return _OTHER_NAMES.get(".".join(inner)) or _OTHER_NAMES.get(in_entry)
    value = value_at(stack.data, path)
    if isinstance(value, str):
        if hint := _for_text(value, inner, fault.code):
            return hint
    elif inner[:-1] == ["env"] and part_of(value, "valueFrom"):
        return "write `${secret:secret-name/KEY}`, or use a `patch`"
    form, kind = _FORMS.get(str(path[-1]), (None, object))
    return form(value) if form and value and isinstance(value, kind) else None


def _for_text(text: str, steps: list[str], code: str) -> str | None:
    if code == "contract.enum":
        return _OTHER_VALUES.get(text)
    if steps[-3:-2] == ["ports"] and ":" in text:
        return _ports([text])
    amount = re.fullmatch(r"(\d{1,9})([smh%])", text) if code == "contract.type" else None
    if amount and steps[:1] in (["health_check"], ["stop_timeout"]) and amount[2] in _SECONDS:
        return f"write the seconds alone: {int(amount[1]) * _SECONDS[amount[2]]}"
    return f"write the number alone: {amount[1]}" if amount and amount[2] == "%" else None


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


_FORMS: dict[str, tuple[Callable[[Any], str], type]] = {
    "args": (_words, str),
    "command": (_words, str),
    "depends_on": (_dependencies, list),
    "env": (_env, list),
    "ports": (_ports, list),
    "volumes": (_volumes, list),
}
