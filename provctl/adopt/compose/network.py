"""A Compose service's ports, and the names by which its siblings know it."""

import os
import re
from collections import ChainMap, Counter
from collections.abc import Iterator
from typing import NamedTuple

from provctl.adopt import addresses
from provctl.adopt.compose.node import Node
from provctl.adopt.compose.service import Project, Service
from provctl.adopt.draft import Record, part
from provctl.adopt.names import PORT_NAMES, fits, port_name

_RANGE = r"[0-9]{1,5}(?:-[0-9]{1,5})?"
_PORT = re.compile(
    rf"(?:(?:(?P<host_ip>.+):)?(?P<published>{_RANGE})?:)?(?P<target>{_RANGE})"
    r"(?:/(?P<protocol>(?i:tcp|udp|sctp)))?"
)
_EVERYWHERE = "0.0.0.0"
_LONGEST_RANGE = 10
_NUMBERS = {name: number for number, name in PORT_NAMES.items()}
# Compose needs no port to be declared, and a cluster does. These images' names tell theirs.
_IMAGES = {
    "postgres|postgresql|postgis|pgvector|timescaledb": "postgres",
    "mysql|mysql-server|mariadb|percona": "mysql",
    "redis|valkey|redismod": "redis",
    "mongo|mongodb": "mongodb",
    "rabbitmq": "amqp",
    "memcached": "memcached",
    "nats": "nats",
    "mssql/server|azure-sql-edge": "mssql",
}
_PORT_FLAGS = {
    "postgres": "--port|-p|-c port",
    "mysql": "--port|-P",
    "memcached": "--port|-p",
    "nats": "--port|-p",
}


class _Port(NamedTuple):
    """`targets` and `published` pair up, unless only the patch can say how it is published."""

    node: Node
    targets: range
    published: range
    address: str
    protocol: str


def read_ports(service: Service) -> None:
    ports = [one for node in service.take_settled("ports") if (one := _port(node))]
    counts = Counter(one.address for one in ports if one.published)
    address = counts.most_common(1)[0][0] if counts else None
    for one in ports:
        is_published = bool(one.published) and one.address == address
        for index, number in enumerate(one.targets):
            add_port(service, number, one.protocol, one.published[index] if is_published else None)
        if not is_published:
            service.add_to_patch("ports", one.node.kept())
    if address:
        part(service.fields, "local_config")["bind_address"] = address
    for one in filter(None, map(_port, service.take_settled("expose"))):
        for number in one.targets:
            add_port(service, number, one.protocol)
        if not one.targets:
            service.add_to_patch("expose", one.node.kept())


def _port(node: Node) -> _Port | None:
    short = None if node.is_record else _PORT.fullmatch(node.text())
    fields = short.groupdict("") if short else {}
    if node.is_record:
        fields = {key: one.text() for key, one in node.fields().items()}
    targets, published = (_range(fields.get(key, "")) for key in ("target", "published"))
    if not targets:
        node.expect("a port, such as 8080:80")
        return None
    address = fields.get("host_ip", "").strip("[]") or _EVERYWHERE
    protocol = fields.get("protocol", "").lower() or "tcp"
    if protocol not in ("tcp", "udp") or len(targets) > _LONGEST_RANGE:
        targets = range(0)
    has_more = fields.get("mode") == "host" or fields.get("app_protocol") or fields.get("name")
    if len(published) != len(targets) or has_more or not fits("Address", address):
        published = range(0)
    return _Port(node, targets, published, address, protocol)


def _range(text: str) -> range:
    ends = [*map(int, text.split("-"))] if re.fullmatch(_RANGE, text) else [0]
    return range(ends[0], ends[-1] + 1) if all(fits("Port", one) for one in ends) else range(0)


def add_port(service: Service, number: int, protocol: str, publish: int | None = None) -> None:
    ports = part(service.fields, "ports")
    same = [one for one in ports.values() if (one["port"], one["protocol"]) == (number, protocol)]
    if not same or (publish and all(one.get("publish") != publish for one in same)):
        port: Record = {"port": number, **({"publish": publish} if publish else {})}
        ports[port_name(number, protocol, ports)] = port | {"protocol": protocol}


def connect(project: Project, services: dict[str, Service]) -> None:
    """Give each service the ports at which it is called, and each caller its references."""
    by_key = {one.key: one for one in services.values()}
    for caller in services.values():
        for callee, number in _calls(caller, by_key):
            if fits("Port", number):
                add_port(by_key[callee], number, "tcp")
    for service in services.values():
        if not service.fields.get("ports") and (usual := _usual_port(service)):
            number = _commanded_port(service) or usual
            add_port(service, number, "tcp")
            project.draft.note("a guess at the port, so check it", service.key, str(number))
        _keep_its_own_address(service)
    words = {
        word
        for one in services.values()
        for text in (*one.fields.get("env", {}).values(), *_other_texts(one))
        for word in re.findall(r"[\w.-]+", text)
    }
    for service in services.values():
        addresses.refer(project.draft, service.key, project.keys)
        _declare_calls(service)
        _read_names(service, words)
        for key in service.fields.get("depends_on", ()):
            if not (by_key[key].fields.get("ports") or by_key[key].fields.get("kind")):
                project.draft.note(
                    "a cluster has no address for these until they have `ports`", key
                )


def _other_texts(service: Service) -> list[str]:
    return [*service.fields.get("command", ()), *service.fields.get("args", ()), *service.texts]


def _declare_calls(caller: Service) -> None:
    """A call by another name stays text, since a reference would change the variable's value."""
    hosts = caller.project.hosts.seen_by(caller.name)
    for variable, text in caller.fields.get("env", {}).items():
        for one in addresses.mentions(variable, text, hosts):
            if one.host not in caller.project.keys and one.callee != caller.key:
                part(caller.fields, "depends_on").setdefault(one.callee, {"wait": "none"})


def _keep_its_own_address(service: Service) -> None:
    """A program can listen at its own name only if that is also its pod's."""
    hosts = service.project.hosts.seen_by(service.name)
    for variable, text in service.fields.get("env", {}).items():
        for one in addresses.mentions(variable, text, hosts):
            if one.port and addresses.is_to_itself(one, variable, service.key):
                pod = part(service.fields, "k8s_config", "patch", "spec", "template", "spec")
                pod.setdefault("hostname", one.host)


def _calls(caller: Service, by_key: dict[str, Service]) -> Iterator[tuple[str, int]]:
    env, names = caller.fields.get("env", {}), caller.project.hosts
    hosts = ChainMap(names.seen_by(caller.name), names.owners)
    for variable, text in [*env.items(), *(("", one) for one in _other_texts(caller))]:
        for one in addresses.mentions(variable, text, hosts):
            beside = env.get(re.sub("(?i)host(_?name)?$", "PORT", variable), "")
            stated = int(beside) if re.fullmatch("[0-9]{1,5}", beside) else None
            implied = _NUMBERS.get(one.scheme or "")
            if number := one.port or stated or (implied and _moved(by_key[one.callee], implied)):
                yield one.callee, number


def _moved(service: Service, number: int) -> int:
    """Where a well-known image listens, if `number` is its usual port."""
    is_usual = _NUMBERS.get(_server(service)) == number
    return (is_usual and _commanded_port(service)) or number


def _server(service: Service) -> str:
    """The name of a well-known image's port."""
    image = "" if "kind" in service.fields else service.fields.get("image", "")
    for pattern, name in _IMAGES.items():
        if re.search(f"(?:^|/)(?:{pattern})(?:[:@][^/]*)?$", image):
            return name
    return ""


def _commanded_port(service: Service) -> int | None:
    words = " ".join([*service.fields.get("command", ()), *service.fields.get("args", ())])
    flags = _PORT_FLAGS.get(_server(service), "--port")
    found = re.search(rf"(?<!\S)(?:{flags})[ =]?([0-9]{{1,5}})(?![\w.:])", words)
    return int(found[1]) if found and fits("Port", int(found[1])) else None


def _usual_port(service: Service) -> int | None:
    """That of a well-known image, or the one that its Dockerfile exposes or its check asks."""
    if name := _server(service):
        return _NUMBERS[name]
    check = " ".join(service.fields.get("health_check", {}).get("command", ()))
    exposed = re.search(r"(?im)^EXPOSE +([0-9]{1,5})(?:/tcp)?(?!\S)", _dockerfile(service))
    itself = rf"(?:localhost|127\.0\.0\.1|//{re.escape(service.name)})"
    if found := exposed or re.search(rf"{itself}[: /]([1-9][0-9]{{1,4}})\b", check):
        return int(found[1]) if fits("Port", int(found[1])) else None
    return _NUMBERS["http"] if re.search(r"http://(?:localhost|127\.0\.0\.1)(?!:)", check) else None


def _dockerfile(service: Service) -> str:
    build = service.node["build"]
    context = (build["context"] if build.is_record else build).text()
    path = os.path.join(context or ".", build["dockerfile"].text() or "Dockerfile")
    texts = service.project.paths.configuration(path) if build else None
    return (texts or {}).get("", "")


def _read_names(service: Service, used: set[str]) -> None:
    """`used` are the words in which a sibling may have a name for it."""
    project, node = service.project, service.take("networks")
    networks: Record = {one.text(): {} for one in node.items()} if node.is_list else {}
    if not node.is_list:
        networks = {name: one.kept() if one.fields() else {} for name, one in node.fields().items()}
    is_alone = "network_mode" in service.left
    networks = networks or ({} if is_alone else {"default": {}})
    own = project.name_of(service.name)
    aliases = [
        name
        for name, is_alias in project.hosts.others[service.name].items()
        if (is_alias or name in used) and networks and name not in project.keys
        if project.hosts.owners[name] == service.key and fits("ServiceName", name)
    ]
    if "default" in networks:
        rest = [one for one in networks["default"].pop("aliases", ()) if one not in aliases]
        networks["default"] |= {"aliases": rest} if rest else {}
    if aliases:
        service.set(("aliases",), aliases, node)
    if own != service.name:
        project.draft.note("renamed, with the old name as an alias", f"{service.name} to {own}")
        for network in networks.values():
            network["aliases"] = [*network.get("aliases", ()), service.name]
    if aliases and "default" not in networks:
        service.patch["networks"] = networks | {"default": None}  # which `aliases` would join
    elif networks and networks != {"default": {}}:
        service.patch["networks"] = networks if any(networks.values()) else [*networks]
    _follow_renames(service)


def _follow_renames(service: Service) -> None:
    """The other keys that name a service."""
    name_of = service.project.name_of
    for key in ("network_mode", "ipc", "pid"):
        if service.node[key].text().startswith("service:"):
            service.patch[key] = service.project.follow(service.take(key).text())
    for key in ("links", "volumes_from"):
        for one in service.take(key).items():
            name, colon, rest = one.text().partition(":")
            service.add_to_patch(key, name_of(name) + colon + rest)
