"""Who calls whom: `depends_on`, and the `${service:…}` references that stand for addresses."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any, NamedTuple

from provctl.core.data import FieldPath, Fields
from provctl.formats.repairs import NO_HINT, Hint, suggestion, word_counts
from provctl.plan import addresses
from provctl.plan.entries import Entry, Listener, lone
from provctl.plan.model import Connection, Runtime
from provctl.plan.plan_faults import PlanFaults
from provctl.workspace.services import CUSTOM, each_service

_OPENING = "${service:"
_TOKEN = re.compile(r"\$(\$\{service:)|\$\{service:([^{}\s]{0,200})(\}?)")
PARTS = ("host", "port", "address", "url")
_MOST_CYCLES = 20
_MOST_HINTS = 20


class _Reference(NamedTuple):
    callee: Entry
    port: Listener | None
    part: str


class Connections:
    def __init__(self, entries: list[Entry], config: Fields, faults: PlanFaults) -> None:
        self._faults = faults
        self._config = config
        self.by_name = {entry.name: entry for entry in entries}
        self._paths = {_name(str(path[-1])): path for path, _ in each_service(config)}
        self._at_endpoint: dict[Entry, Listener] = {}
        self._references: dict[tuple[Entry, str], _Reference] = {}
        self._service_hints: dict[tuple[str, str], Hint] = {}
        placed = [entry for entry in entries if not entry.settings.remote]
        self._connections = {entry: self._connect(entry) for entry in placed}
        self._refuse_cycles()

    def of(self, caller: Entry) -> tuple[Connection, ...]:
        return self._connections.get(caller, ())

    def meant(self, word: str, names: Collection[str], prefix: str = "") -> Hint:
        return suggestion(word, names, prefix, self._uses)

    @cached_property
    def _uses(self) -> Counter[str]:
        return word_counts(self._config)

    def find(self, key: str, path: FieldPath, prefix: str = "") -> Entry | None:
        """The service that the field at `path` names, in a reference after `prefix`."""
        name = _name(key)
        if name in self.by_name:
            return self.by_name[name]
        if known := self._paths.get(name):
            hint = "deploy it, or remove this with `null`"
            self._faults.add(
                "service.unknown", f"the service `{key}` is disabled", path, hint, known
            )
        else:
            meant = self._meant_service(key, prefix)
            hint = "a server outside the workspace goes in `egress`"
            self._faults.add(
                "service.unknown", f"there is no service `{key}`", path, hint, (*CUSTOM, key), meant
            )
        return None

    def _meant_service(self, key: str, prefix: str) -> Hint:
        """Each search goes through all the services, so only the first few slips get one."""
        hints = self._service_hints
        if (key, prefix) not in hints and len(hints) < _MOST_HINTS:
            keys = [entry.key for entry in self.by_name.values()]
            hints[key, prefix] = self.meant(key, keys, prefix)
        return hints.get((key, prefix), NO_HINT)

    def port(
        self, service: Entry, choice: int | str | None, path: FieldPath, prefix: str = ""
    ) -> Listener | None:
        """The port of a service that the field at `path` names, or else its main one."""
        ports = service.listeners
        found = (
            next((one for one in ports.values() if one.is_called(choice)), None)
            if choice
            else service.main
        )
        if found is None:
            self._refuse_port(service, choice, path, "`port`", prefix)
        return found

    def tcp_port(
        self, service: Entry, choice: int | str | None, path: FieldPath
    ) -> Listener | None:
        """As `port`, for a check or an ingress."""
        found, ports = self.port(service, choice, path), service.listeners.values()
        over_tcp = {one.in_container for one in ports if one.protocol == "tcp"}
        if found and found.in_container not in over_tcp:
            message = f"this needs TCP, and the port `{found.name}` of {service.key} is UDP"
            self._faults.add("service.port", message, path, "name another port", found.origin)
        return found

    def fill(self, caller: Entry, text: str, runtime: Runtime) -> str:
        """`text` with each reference as the address that it has in a runtime."""

        def filled(token: re.Match[str]) -> str:
            reference = self._references.get((caller, token[0]))
            return _part(reference, runtime) if reference else token[1] or token[0]

        return _TOKEN.sub(filled, text) if caller.reads_references and _OPENING in text else text

    def fill_data(self, caller: Entry, value: Any, runtime: Runtime) -> Any:
        if isinstance(value, dict):
            return {key: self.fill_data(caller, item, runtime) for key, item in value.items()}
        if isinstance(value, list):
            return [self.fill_data(caller, item, runtime) for item in value]
        if not isinstance(value, str):
            return value
        text, whole = self.fill(caller, value, runtime), self._references.get((caller, value))
        return int(text) if whole and whole.part == "port" and text.isdigit() else text

    def _connect(self, caller: Entry) -> tuple[Connection, ...]:
        """A callee is called on the ports that are named anywhere, or else on all of its own."""
        first: dict[Entry, tuple[FieldPath, Any]] = {}
        named: dict[Entry, list[Listener | None]] = {}
        for key, dependency in (caller.settings.depends_on or {}).items():
            path = caller.field("depends_on", key)
            if callee := self.find(key, path):
                first[callee] = path, dependency.wait
                choices = enumerate(dependency.ports)
                named[callee] = [
                    self.port(callee, one, (*path, "ports", at)) for at, one in choices
                ]
                self._check_wait(callee, dependency.wait, (*path, "wait"))
        for path, (callee, port, _) in self._read_references(caller):
            first.setdefault(callee, (path, "none"))
            named.setdefault(callee, []).append(port)
        for key in caller.profile.calls:
            peer = self.by_name.get(_name(key))
            if peer and not peer.is_custom:
                first.setdefault(peer, (caller.path, "none"))
        connections = []
        for callee, (path, wait) in first.items():
            ports = [one for one in named.get(callee, ()) if one] or [*callee.listeners.values()]
            # A port that is listed for both protocols is one port.
            numbers = {one.in_container for one in ports}
            names = tuple(
                one.name for one in callee.listeners.values() if one.in_container in numbers
            )
            connections.append(Connection(origin=path, callee=callee.name, wait=wait, ports=names))
            if caller.settings.k8s and callee.settings.local and path != caller.path:
                message = (
                    f"{caller.key} runs in Kubernetes, and cannot reach the local {callee.key}"
                )
                hint = f"run {callee.key} there too, or make it `remote`"
                self._faults.add("service.unreachable", message, path, hint)
        return (*connections,)

    def _read_references(self, caller: Entry) -> Iterator[tuple[FieldPath, _Reference]]:
        for path, text in _texts(caller) if caller.reads_references else ():
            for token in _TOKEN.finditer(text) if _OPENING in text else ():
                if not token[1] and (reference := self._reference(token, path)):
                    self._references[caller, token[0]] = reference
                    self._check_reach(caller, reference, path)
                    yield path, reference

    def _reference(self, token: re.Match[str], path: FieldPath) -> _Reference | None:
        key, *rest = token[2].split(".")
        if not (token[3] and key and len(rest) in (1, 2) and rest[-1] in PARTS):
            stem = token[0].rpartition(".")[0]
            meant = (
                suggestion(rest[-1], PARTS, f"{stem}.")
                if token[3] and rest and rest[-1] not in PARTS
                else NO_HINT
            )
            hint = (
                "write `${service:NAME.url}` or `${service:NAME.PORT.url}`, with host, port, "
                "address or url; `$${service:` is plain text"
            )
            self._faults.add(
                "service.reference", "this service reference is malformed", path, hint, (), meant
            )
            return None
        callee, part = self.find(key, path, _OPENING), rest[-1]
        if callee is None:
            return None
        if rest[1:]:
            choice = int(rest[0]) if rest[0].isdecimal() else rest[0]
            port = self.port(callee, choice, path, f"{_OPENING}{key}.")
            return _Reference(callee, port, part) if port else None
        port = lone(callee.listeners) if callee.is_custom else callee.main
        if port or part == "host" or (callee.settings.remote and not callee.listeners):
            return _Reference(callee, None if part == "host" else port, part)
        self._refuse_port(callee, None, path, f"`${{service:{key}.PORT.{part}}}`")
        return None

    def _refuse_port(
        self, service: Entry, choice: int | str | None, path: FieldPath, how: str, prefix: str = ""
    ) -> None:
        names, meant = ", ".join(service.listeners), NO_HINT
        if not names:
            message, hint = f"{service.key} has no port", "give it `ports`, such as {http: 8080}"
        elif choice is None:
            message, hint = f"{service.key} has several ports", f"choose one with {how}: {names}"
        else:
            message = f"{service.key} has no port `{choice}`"
            hint, meant = f"it has {names}", self.meant(str(choice), service.listeners, prefix)
        self._faults.add("service.port", message, path, hint, service.field("ports"), meant)

    def _check_reach(self, caller: Entry, reference: _Reference, path: FieldPath) -> None:
        callee, port, _ = reference
        is_nameless = callee.settings.k8s and not callee.listeners
        if callee.settings.remote and port and addresses.is_at_endpoint(callee, port):
            if (other := self._at_endpoint.setdefault(callee, port)) != port:
                names = f"`{other.name}` and `{port.name}`"
                message = f"the endpoint of {callee.key} has only one port for {names}"
                hint = "give each its `service_port` there, and one of them the endpoint's"
                self._faults.add("service.port", message, path, hint, callee.field("ports"))
        elif is_nameless and not caller.settings.local:
            self._refuse_port(callee, None, path, "")  # with no Service, its name leads nowhere
        elif caller.program and addresses.address_of(callee, port, "host") is None:
            message = (
                f"{caller.key} runs on the host, where this port of {callee.key} is not published"
            )
            hint = f"give the port a `publish`, or give {callee.key} a `binary_path`"
            self._faults.add("service.unreachable", message, path, hint, callee.field("ports"))

    def _check_wait(self, callee: Entry, wait: str, path: FieldPath) -> None:
        settings, name = callee.settings, callee.key
        if settings.remote or wait == "none":
            return
        is_job = settings.kind == "job"
        if settings.schedule or (wait == "completed" and not is_job):
            message = f"{name} is no one-off job, so it never counts as {wait}"
            hint = "use `none`" if settings.schedule else "wait for `started` or `healthy`"
            self._faults.add("service.wait", message, path, hint, callee.field("kind"))
        elif wait == "healthy" and is_job:
            message = f"{name} is a job, which ends and so does not stay healthy"
            self._faults.add("service.wait", message, path, "wait for `completed`")
        elif wait == "healthy" and not (settings.health_check and settings.health_check.enabled):
            message = f"{name} has no health check, so it never counts as healthy"
            hint = f"give {name} a `health_check`, or wait for `started`"
            self._faults.add("service.wait", message, path, hint, callee.field("health_check"))

    def _refuse_cycles(self) -> None:
        waits = {
            caller.name: {one.callee: one.origin for one in connections if one.wait != "none"}
            for caller, connections in self._connections.items()
        }
        for _ in range(_MOST_CYCLES):
            try:
                TopologicalSorter(waits).prepare()
                return
            except CycleError as error:
                cycle = error.args[1][::-1]
            message = f"these services wait for each other: {' -> '.join(cycle)}"
            hint = (
                "set one wait to `none`: services may call each other, but one has to start first"
            )
            paths = [waits[caller].pop(callee) for caller, callee in pairwise(cycle)]
            self._faults.add("service.cycle", message, paths[0], hint)


def _name(key: str) -> str:
    return key.replace("_", "-")


def _part(reference: _Reference, runtime: Runtime) -> str:
    callee, port, part = reference
    address = addresses.address_of(callee, port, runtime)
    if address is None:
        return ""
    whole = addresses.with_port(address.host, address.port)
    return {"host": address.host, "port": str(address.port), "address": whole, "url": address.url}[
        part
    ]


def _texts(entry: Entry) -> Iterator[tuple[FieldPath, str]]:
    """The strings in which references are read."""
    for path, process in entry.processes():
        yield from _strings(process.env, (*path, "env"))
        yield from _strings([*process.command], (*path, "command"))
        yield from _strings([*process.args], (*path, "args"))
        for target, file in process.files.items():
            yield from _strings(file.content, (*path, "files", target, "content"))
    yield from _strings(entry.settings.config, entry.field("config"))


def _strings(value: Any, path: FieldPath) -> Iterator[tuple[FieldPath, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(item, (*path, step))
