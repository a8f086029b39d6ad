"""The ports that a service listens on, and the checks that ask them."""

import shlex
from typing import Literal

from provctl.plan import addresses
from provctl.plan.entries import Entry
from provctl.plan.model import FIRST_UNPRIVILEGED_PORT, Binding, Port, Probe, Runtime


def host_bindings(entries: list[Entry]) -> dict[str, Binding]:
    """Where each service is published on one machine. A k8s one gets its port if that is free."""
    bindings = {
        entry.name: Binding(address=addresses.numeric(local.bind_address), port=local.port)
        for entry in entries
        if (local := entry.settings.local)
    }
    taken = {binding.port for binding in bindings.values()}
    for entry in entries:
        if entry.settings.k8s:
            wanted = (entry.port, entry.container_port)
            free = [
                port for port in wanted if port >= FIRST_UNPRIVILEGED_PORT and port not in taken
            ]
            bindings[entry.name] = Binding(
                address=addresses.LOOPBACK, port=free[0] if free else None
            )
            taken.update(free[:1])
    return bindings


def ports(entry: Entry, runtime: Runtime, binding: Binding | None) -> tuple[Port, ...]:
    main = [
        Port(
            origin=entry.block_field("port"),
            name=f"{entry.scheme}-{protocol}" if index else entry.scheme,
            protocol=protocol,
            number=entry.port,
            target=entry.port if runtime == "host" else entry.container_port,
            published=binding,
        )
        for index, protocol in enumerate(entry.profile.protocols)
    ]
    more = [
        Port(name=name, protocol="tcp", number=number, target=number)
        for name, number in entry.profile.more_ports.items()
        if number != entry.port
    ]
    return (*main, *more)


def probes(entry: Entry) -> tuple[Probe, ...]:
    check, profile = entry.settings.health_check, entry.profile
    if check is None or not check.enabled:
        return ()

    def probe(purpose: Literal["liveness", "readiness"], path: str) -> Probe:
        usual = next(iter(profile.health_ports.values()), entry.container_port)
        port = profile.health_ports.get(path, usual)
        url = shlex.quote(f"http://{addresses.LOOPBACK}:{port}{path}")
        # The certificate of a service with TLS is not made out to 127.0.0.1.
        script = profile.health_command if entry.scheme == "http" else None
        return Probe(
            origin=entry.field("health_check"),
            purpose=purpose,
            port=port,
            path=path,
            script=script and script.format(url=url),
            interval=check.interval,
            timeout=check.timeout,
            successes=check.healthy_threshold,
            failures=check.unhealthy_threshold,
        )

    return probe("liveness", check.endpoint), probe(
        "readiness", profile.ready_path or check.endpoint
    )
