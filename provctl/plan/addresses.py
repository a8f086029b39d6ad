"""Where one service finds another. That depends on where both of them run."""

import ipaddress
from functools import partial
from typing import NamedTuple

from provctl.core.data import Fields, text_at, value_at
from provctl.plan.entries import Entry
from provctl.plan.model import Destination, Runtime
from provctl.plan.shipped_facts import call_shipped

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


class Endpoint(NamedTuple):
    url: str
    host: str
    port: int


def parse_endpoint(text: str, *, tls: bool, port: int | None = None, scheme: str = "") -> Endpoint:
    """Complete a URL or a `host:port`. `port` wins over the text's own, and `scheme` does not."""
    parts = _ask("parts", text)
    scheme = parts["scheme"] or scheme or ("https" if tls else "http")
    port = port or int(parts["port"] or 0)
    url = f"{scheme}://{parts['user']}{parts['host']}{f':{port}' if port else ''}{parts['rest']}"
    usual = _USUAL_PORTS.get(scheme, 443 if tls else 80)
    return Endpoint(url, _ask("host_of", text), port or usual)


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


def with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def url_of(service: Entry, runtime: Runtime) -> str | None:
    """The service's URL for a client in `runtime`, if that client can reach it."""
    local, k8s = service.settings.local, service.settings.k8s
    if endpoint := _remote_endpoint(service):
        return endpoint.url
    if runtime == "containers" and service.image:
        return f"{service.scheme}://{service.name}:{service.container_port}"
    if k8s:
        outside = ingress_url(service) if runtime == "host" else None
        return (
            outside or f"{service.scheme}://{k8s.service_name}.{k8s.namespace}.svc:{service.port}"
        )
    host = local.bind_address if local else ""
    if is_own_machine(host):
        if runtime == "cluster":
            return None
        host = CONTAINER_HOST if runtime == "containers" else _reachable(host)
    return f"{service.scheme}://{with_port(host, service.port)}"


def ingress_url(service: Entry) -> str | None:
    ingress = service.settings.k8s and service.settings.k8s.ingress
    if not ingress or ingress.host.startswith("*"):
        return None
    return f"{'https' if ingress.tls_secret else 'http'}://{ingress.host}"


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


def destinations(services: list[Entry], config: Fields) -> list[Destination]:
    """The servers other than workloads that the config names."""
    found = []
    for service in services:
        if endpoint := _remote_endpoint(service):
            found.append(
                Destination(
                    origin=service.path, name=service.name, host=endpoint.host, port=endpoint.port
                )
            )
        elif local := service.settings.local:
            found.append(Destination(name=None, host=local.bind_address, port=local.port))
    for section, block, field in (
        ("authentication", "oauth_config", "provider_url"),
        ("extensions", "gitea_config", "url"),
        ("extensions", "oci_registry", "endpoint"),
    ):
        settings = value_at(config, [section, block])
        if settings and settings.get("enabled") is not False:
            tls = settings.get("tls_enabled") is not False
            endpoint = parse_endpoint(text_at(settings, field), tls=tls)
            found.append(Destination(name=None, host=endpoint.host, port=endpoint.port))
    return found


def _remote_endpoint(service: Entry) -> Endpoint | None:
    remote = service.settings.remote
    if remote is None:
        return None
    scheme = "" if service.scheme == "http" else service.scheme
    return parse_endpoint(remote.endpoint, tls=remote.tls_enabled, port=remote.port, scheme=scheme)


def _reachable(own_address: str) -> str:
    if not _ask("is_unspecified", own_address):
        return own_address
    return "::1" if ":" in own_address else LOOPBACK
