"""A service's health check, as probes."""

import shlex
from typing import Any, Literal

from provctl.core.data import FieldPath
from provctl.plan import addresses
from provctl.plan.config_view import CheckSettings, HealthSettings
from provctl.plan.connections import Connections
from provctl.plan.entries import Entry
from provctl.plan.model import Probe, Runtime

_OTHER_KINDS = ("command", "tcp", "grpc")
# The image is unknown, so it may have either program.
CONNECT = "nc -z {host} {port} || bash -c ': </dev/tcp/{host}/{port}'"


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
            return {"kind": "command", "command": check.command}
        if check.grpc:
            return {"kind": "grpc", "port": self._port(check.grpc, (*path, "grpc"))[1]}
        if check.tcp:
            port = self._port(check.tcp, (*path, "tcp"))[1]
            return {
                "kind": "tcp",
                "port": port,
                "script": CONNECT.format(host=self._host, port=port),
            }
        endpoint, profile = check.endpoint or "/", self._entry.profile
        own_ports = profile.health_ports if check.port is None else {}
        if own_ports:
            scheme, port = (
                self._entry.scheme,
                own_ports.get(endpoint, next(iter(own_ports.values()))),
            )
        else:
            scheme, port = self._port(check.port, (*path, "port") if check.port else path)
        headers = check.headers or {}
        words = [f"--header {shlex.quote(f'{name}: {text}')}" for name, text in headers.items()]
        words.append(shlex.quote(f"http://{addresses.with_port(self._host, port)}{endpoint}"))
        # The certificate of a service with TLS is not made out to 127.0.0.1.
        script = profile.health_command if scheme == "http" else None
        return {
            "kind": "https" if scheme == "https" else "http",
            "port": port,
            "path": endpoint,
            "headers": headers,
            "script": script and script.format(url=" ".join(words)),
        }

    def _port(self, choice: int | str | None, path: FieldPath) -> tuple[str, int]:
        """Its scheme and number. A number need not be among the ports that others may call."""
        if isinstance(choice, int):
            return self._entry.scheme, choice
        port = self._connections.port(self._entry, choice, path)
        number = port and (port.on_host if self._runtime == "host" else port.in_container)
        return self._entry.scheme_of(port), number or 1
