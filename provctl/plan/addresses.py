"""Where one service finds another. That depends on where both of them run."""

import ipaddress
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from provctl.core.data import Fields, text_at, value_at
from provctl.lang.shipped_facts import call_shipped
from provctl.plan.entries import Entry, Listener
from provctl.plan.model import Destination, Runtime

# What a container calls the machine that it runs on.
CONTAINER_HOST = "host.docker.internal"
LOOPBACK = "127.0.0.1"

_ask = partial(call_shipped, "contracts/addresses.ncl")
_USUAL_PORTS = {
    "amqp": 5672,
    "amqps": 5671,
    "dns": 53,
    "http": 80,
    "https": 443,
    "ldap": 389,
    "ldaps": 636,
    "mongodb": 27017,
    "mysql": 3306,
    "nats": 4222,
    "postgres": 5432,
    "postgresql": 5432,
    "redis": 6379,
    "rediss": 6379,
    "ssh": 22,
}


class Address(NamedTuple):
    """`url` has no port where its scheme implies it."""

    url: str
    host: str
    port: int | None


def parse_endpoint(text: str, *, tls: bool, port: int | None = None, scheme: str = "") -> Address:
    """Complete a URL or a `host:port`. `port` wins over the text's own, and `scheme` does not."""
    parts = _ask("parts", text)
    scheme = parts["scheme"] or scheme or ("https" if tls else "http")
    port = port or int(parts["port"] or 0)
    url = f"{scheme}://{parts['user']}{parts['host']}{f':{port}' if port else ''}{parts['rest']}"
    usual = _USUAL_PORTS.get(scheme, 443 if tls else 80)
    return Address(url, _ask("host_of", text), port or usual)


def numeric(address: str) -> str:
    return LOOPBACK if address == "localhost" else address


def ip_address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(numeric(host))
    except ValueError:
        return None


def is_own_machine(host: str) -> bool:
    """Whether an address means a different machine to everyone who uses it."""
    return bool(_ask("is_loopback", host) or _ask("is_unspecified", host))


def service_namespace(host: str) -> str:
    """The namespace in the full name of a service in a cluster, or "" for any other host."""
    return str(_ask("service_namespace", host))


def with_port(host: str, port: int | None) -> str:
    return (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")


def address_of(service: Entry, port: Listener | None, runtime: Runtime) -> Address | None:
    """Where a client in `runtime` finds a port of a service, if it can reach it."""

    def at(host: str, number: int | None) -> Address:
        return Address(f"{service.scheme_of(port)}://{with_port(host, number)}", host, number)

    local, k8s = service.settings.local, service.settings.k8s
    if service.settings.remote:
        return remote_address(service, port)
    if runtime == "containers" and service.has_container:
        return at(service.name, port and port.in_container)
    if k8s:
        outside = ingress_url(service, port) if runtime == "host" else None
        if outside:
            return parse_endpoint(outside, tls=False)
        return at(f"{k8s.service_name}.{k8s.namespace}.svc", port and port.in_cluster)
    host = local.bind_address if local else ""
    is_published = service.has_container and not service.program
    if port and is_published and not port.publish:
        return None
    if is_own_machine(host):
        if runtime == "cluster":
            return None
        host = CONTAINER_HOST if runtime == "containers" else _reachable(host)
    return at(host, port and (port.publish if is_published else port.on_host))


def is_at_endpoint(service: Entry, port: Listener | None) -> bool:
    """Whether the port that a remote endpoint gives or implies stands for this one.

    It does for the main port. Without one, it does for any, unless it is one of them.
    """
    remote = service.settings.remote
    assert remote is not None
    parts = _ask("parts", remote.endpoint)
    number = remote.port or int(parts["port"] or 0) or _USUAL_PORTS.get(parts["scheme"])
    if port is None or not number:
        return port is None
    if service.main:
        return port == service.main
    return all(one.in_cluster != number for one in service.listeners.values())


def remote_address(service: Entry, port: Listener | None) -> Address:
    remote = service.settings.remote
    assert remote is not None
    number = port.in_cluster if port and not is_at_endpoint(service, port) else remote.port
    scheme = "" if service.scheme == "http" else service.scheme
    return parse_endpoint(remote.endpoint, tls=remote.tls_enabled, port=number, scheme=scheme)


def url_of(service: Entry, runtime: Runtime) -> str | None:
    """The URL of the service's main port."""
    if service.settings.remote:
        return remote_address(service, service.main).url
    address = service.main and address_of(service, service.main, runtime)
    return address.url if address else None


def ingress_url(service: Entry, port: Listener | None) -> str | None:
    """The URL from outside, if that leads to this port."""
    ingress = service.settings.k8s.ingress if service.settings.k8s else None
    if not ingress or not port or ingress.host.startswith("*"):
        return None
    if port != service.main if ingress.port is None else not port.is_called(ingress.port):
        return None
    scheme = "https" if ingress.tls_secret or ingress.gateway else "http"
    return f"{scheme}://{ingress.host}{ingress.path.rstrip('/')}"


def directory(services: list[Entry], runtime: Runtime) -> Fields:
    """What a client in `runtime` has to know to call each service, by the service's key."""
    found: Fields = {}
    for service in services:
        if url := url_of(service, runtime):
            entry: Fields = {"url": url}
            if remote := service.settings.remote:
                entry["verify_ssl"] = remote.verify_ssl
                entry["timeout"] = remote.timeout
                entry["retries"] = remote.retries
            found[service.key] = entry
    return found


def destinations(service: Entry, ports: Iterable[Listener] = ()) -> list[Destination]:
    """Where a service outside the cluster is called: on these ports, or else on all of its own."""
    wanted: list[Listener | None] = [*(ports or service.listeners.values())] or [None]
    if service.settings.remote:
        found = [(remote_address(service, port), port) for port in wanted]
    else:
        found = [
            (at, port) for port in wanted if port and (at := address_of(service, port, "cluster"))
        ]
    return [
        Destination(
            origin=service.path,
            name=service.name if service.settings.remote else None,
            host=address.host,
            port=address.port,
            protocols=(port.protocol if port else "tcp",),
        )
        for address, port in found
    ]


def platform_destinations(config: Fields) -> list[Destination]:
    """The servers that the platform's own settings name."""
    found = []
    for section, block, field in (
        ("authentication", "oauth_config", "provider_url"),
        ("extensions", "gitea_config", "url"),
        ("extensions", "oci_registry", "endpoint"),
    ):
        settings = value_at(config, [section, block])
        if (
            settings
            and settings.get("enabled") is not False
            and config.get("platform") is not False
        ):
            tls = settings.get("tls_enabled") is not False
            address = parse_endpoint(text_at(settings, field), tls=tls)
            found.append(Destination(host=address.host, port=address.port))
    return found


def _reachable(own_address: str) -> str:
    if not _ask("is_unspecified", own_address):
        return own_address
    return "::1" if ":" in own_address else LOOPBACK
