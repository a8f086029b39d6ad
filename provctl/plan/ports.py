"""A service's ports in one runtime, and where each is published."""

from provctl.plan import addresses
from provctl.plan.entries import Entry
from provctl.plan.model import FIRST_UNPRIVILEGED_PORT, HostBinding, Port, Runtime

Bindings = dict[tuple[Entry, str], HostBinding]


def host_bindings(entries: list[Entry]) -> Bindings:
    """Where ports are published on one machine. A k8s service's usual one is, if that is free."""
    bindings: Bindings = {}
    taken: set[int | None] = set()
    for entry in entries:
        local = entry.settings.local
        address = addresses.numeric(local.bind_address) if local else addresses.LOOPBACK
        for port in entry.listeners.values():
            if port.publish:
                bindings[entry, port.name] = HostBinding(address=address, port=port.publish)
                taken.add(port.publish)
    for entry in entries:
        usual = [port for port in entry.listeners.values() if port.is_usual and not port.publish]
        wanted = [number for port in usual for number in (port.in_cluster, port.in_container)]
        free = [one for one in wanted if one >= FIRST_UNPRIVILEGED_PORT and one not in taken]
        taken.update(free[:1])
        binding = HostBinding(address=addresses.LOOPBACK, port=free[0] if free else None)
        bindings |= {(entry, port.name): binding for port in usual}
    return bindings


def ports(entry: Entry, runtime: Runtime, bindings: Bindings) -> dict[str, Port]:
    return {
        name: Port(
            origin=one.origin,
            name=name,
            protocol=one.protocol,
            number=one.in_cluster,
            target=one.on_host if runtime == "host" else one.in_container,
            published=bindings.get((entry, name)),
        )
        for name, one in entry.listeners.items()
    }
