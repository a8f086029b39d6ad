"""A container's probes as a health check."""

import re

from provctl.adopt.draft import Record
from provctl.adopt.kubernetes.workload import Workload
from provctl.adopt.names import as_text, fits
from provctl.exporters.kubernetes.pods import STARTUP_PERIOD, STARTUP_SECONDS

PROBES = ("readinessProbe", "livenessProbe", "startupProbe")
# Each with the server's default.
_TIMING = {
    "interval": ("periodSeconds", 10),
    "timeout": ("timeoutSeconds", 1),
    "unhealthy_threshold": ("failureThreshold", 3),
}


def read_probes(workload: Workload) -> None:
    ready, live, start = probes = [workload.main.get(key, {}) for key in PROBES]
    numbers = port_numbers(workload.main)
    for probe in probes:
        for request in (probe[key] for key in ("httpGet", "tcpSocket") if key in probe):
            request["port"] = numbers.get(request["port"], request["port"])
    asked, alive, started = (_question(one, workload.fields) if one else None for one in probes)
    if not (asked or alive) or (ready and not asked) or (live and not alive):
        return
    check = (asked or alive or {}) | _timing(ready or live)
    check["healthy_threshold"] = ready.get("successThreshold") or 1
    own = {key: one for key, one in _timing(live).items() if check[key] != one} if live else {}
    if not alive:
        own = {"enabled": False}
    elif asked and asked != alive:
        own = _other_question(alive, asked, live) | own
    if live and (seconds := _start_period(live, start)) != STARTUP_SECONDS:
        check["start_period"] = seconds
    workload.fields["health_check"] = check | ({"liveness": own} if own else {})
    # The rendered commands have their dollar signs doubled, and mean the same.
    for probe in (ready, live, start if started == alive else {}):
        probe.pop("exec", None)


def port_numbers(container: Record) -> dict[str, int]:
    return {
        one["name"]: one["containerPort"] for one in container.get("ports", ()) if "name" in one
    }


def _question(probe: Record, service: Record) -> Record | None:
    if words := probe.get("exec", {}).get("command"):
        is_expanded = any(
            re.search(r"\$\([A-Z_][A-Z0-9_]*\)", one.replace("$$", "")) for one in words
        )
        return (
            None if is_expanded else {"command": [as_text(one.replace("$$", "$")) for one in words]}
        )
    for key, field in (("tcpSocket", "tcp"), ("grpc", "grpc")):
        if key in probe:
            return {field: probe[key]["port"]} if fits("Port", probe[key]["port"]) else None
    request = probe.get("httpGet", {})
    request["path"] = "/" + request.get("path", "").removeprefix("/")
    headers = {one["name"]: one["value"] for one in request.get("httpHeaders", ())}
    is_plain = all(fits("HeaderName", name) and fits("Name", one) for name, one in headers.items())
    if not (is_plain and fits("Port", request.get("port")) and fits("UrlPath", request["path"])):
        return None
    ports = service.get("ports", {})
    usual = ports.get("http") or (next(iter(ports.values())) if len(ports) == 1 else {})
    question = {"endpoint": request["path"]}
    question |= {} if usual.get("port") == request["port"] else {"port": request["port"]}
    return question | ({"headers": headers} if headers else {})


def _other_question(alive: Record, asked: Record, live: Record) -> Record:
    """What liveness leaves out is as in the check, so it has to take back a port or headers."""
    if "endpoint" not in alive:
        return alive
    taken_back = {"port": live["httpGet"]["port"], "headers": {}}
    own = {key: one for key, one in taken_back.items() if key in asked} | alive
    return {key: one for key, one in own.items() if asked.get(key) != one}


def _timing(probe: Record) -> Record:
    return {field: probe.get(key) or usual for field, (key, usual) in _TIMING.items()}


def _start_period(live: Record, start: Record) -> int:
    """No less than the program had before."""
    probe = start or live
    timing = _timing(probe)
    seconds = (
        probe.get("initialDelaySeconds", 0) + timing["interval"] * timing["unhealthy_threshold"]
    )
    is_exact = start and timing["interval"] == STARTUP_PERIOD
    return int(seconds if is_exact else STARTUP_SECONDS if start else max(seconds, STARTUP_SECONDS))
