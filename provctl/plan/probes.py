"""A service's health check, as probes."""

import re
import shlex
from typing import Any, Literal

from provctl.core.data import FieldPath, overlay
from provctl.plan import addresses, config_files
from provctl.plan.config_view import CheckSettings, HealthSettings
from provctl.plan.connections import Connections
from provctl.plan.entries import Entry
from provctl.plan.model import Probe, Runtime
from provctl.plan.paths import in_runtime

_OTHER_KINDS = ("command", "tcp", "grpc")
# The image is unknown, so it may have either program.
_CONNECT = "nc -z {host} {port} || bash -c ': </dev/tcp/{host}/{port}'"


def probes(entry: Entry, connections: Connections, runtime: Runtime) -> tuple[Probe, ...]:
    check = entry.settings.health_check
    if check is None or not check.enabled:
        return ()
    path, ready_path = entry.field("health_check"), entry.profile.ready_path
    maker = _Maker(entry, check, connections, runtime)
    ready = check.model_copy(update={"endpoint": ready_path}) if ready_path else check
    readiness = maker.probe("readiness", ready, path)
    if check.liveness is None:
        return maker.probe("liveness", check, path), readiness
    own = check.liveness.model_dump(exclude_unset=True)
    if own.keys() & {"endpoint", *_OTHER_KINDS}:
        own = dict.fromkeys(_OTHER_KINDS) | own
        path = (*path, "liveness")
    live = check.model_copy(update=own)
    return (maker.probe("liveness", live, path), readiness) if live.enabled else (readiness,)


class _Maker:
    def __init__(
        self, entry: Entry, check: HealthSettings, connections: Connections, runtime: Runtime
    ) -> None:
        self._entry = entry
        self._check = check
        self._connections = connections
        self._runtime = runtime
        local = entry.settings.local
        self._host = addresses.LOOPBACK
        if runtime == "host" and local and not addresses.is_own_machine(local.bind_address):
            self._host = local.bind_address

    def probe(
        self, purpose: Literal["liveness", "readiness"], check: CheckSettings, path: FieldPath
    ) -> Probe:
        timing: dict[str, Any] = {
            "interval": check.interval,
            "timeout": check.timeout,
            "successes": self._check.healthy_threshold,
            "failures": check.unhealthy_threshold,
            "start_period": self._check.start_period,
        }
        return Probe(origin=path, purpose=purpose, **timing, **self._question(check, path))

    def _question(self, check: CheckSettings, path: FieldPath) -> dict[str, Any]:
        if check.command:
            return {"kind": "command", "command": self._command(check.command)}
        if check.grpc:
            return self._connection("grpc", self._port(check.grpc, (*path, "grpc"))[1])
        if check.tcp:
            return self._connection("tcp", self._port(check.tcp, (*path, "tcp"))[1])
        endpoint, profile, host = check.endpoint or "/", self._entry.profile, self._host
        if not profile.endpoints or check.port is not None:
            scheme, port = self._port(check.port, (*path, "port") if check.port else path)
        elif served := self._served():
            endpoint = endpoint if endpoint in served else next(iter(served))
            scheme, (host, port) = self._entry.scheme, served[endpoint]
        else:
            return self._connection("tcp", self._port(None, path)[1])
        headers = check.headers or {}
        words = [f"--header {shlex.quote(f'{name}: {text}')}" for name, text in headers.items()]
        words.append(shlex.quote(f"http://{addresses.with_port(host, port)}{endpoint}"))
        # The certificate of a service with TLS is not made out to 127.0.0.1.
        script = profile.health_command if scheme == "http" else None
        return {
            "kind": "https" if scheme == "https" else "http",
            "port": port,
            "path": endpoint,
            "headers": headers,
            "script": script.format(url=" ".join(words)) if script else self._knock(host, port),
        }

    def _command(self, words: tuple[str, ...]) -> tuple[str, ...]:
        """On a host, the service's program takes the place of the image's."""
        program = self._entry.program if self._runtime == "host" else None
        if not program or words[:1] != self._entry.settings.command[:1]:
            return words
        return in_runtime(program, "host") if "/" in program else program, *words[1:]

    def _connection(self, kind: str, port: int) -> dict[str, Any]:
        # An image that lacks a command for its health has no shell either.
        has_shell = kind == "tcp" and self._entry.profile.health_command
        script = _CONNECT.format(host=self._host, port=port) if has_shell else None
        return {"kind": kind, "port": port, "script": script or self._knock(self._host, port)}

    def _knock(self, host: str, port: int) -> str | None:
        """A host can at least see whether the port is open."""
        return _CONNECT.format(host=host, port=port) if self._runtime == "host" else None

    def _served(self) -> dict[str, tuple[str, int]]:
        """The host and port of each path that the Corefile's plugins serve within reach."""
        profile, served = self._entry.profile, {}
        base = overlay(profile.settings, profile.launch(self._runtime).settings)
        for plugin, usual in profile.endpoints.items():
            words = config_files.plugin_arguments(base, self._entry.settings.config or {}, plugin)
            address = words[0] if words else f"{usual.host}:{usual.port}"
            found = re.fullmatch(r"\[?([\w.:-]*)\]?:([1-9][0-9]{0,4})", address, re.ASCII)
            if words is None or found is None:
                continue
            if found[1] in ("", "0.0.0.0", "::"):
                served[usual.path] = addresses.LOOPBACK, int(found[2])
            elif self._runtime == "host":  # a node asks at the pod's own address
                served[usual.path] = addresses.numeric(found[1]), int(found[2])
        return served

    def _port(self, choice: int | str | None, path: FieldPath) -> tuple[str, int]:
        """Its scheme and number. A number need not be among the ports that others may call."""
        if isinstance(choice, int):
            return self._entry.scheme, choice
        port = self._connections.tcp_port(self._entry, choice, path)
        number = port and (port.on_host if self._runtime == "host" else port.in_container)
        return self._entry.scheme_of(port), number or 1
