"""The plan: everything is decided here, and a target only has to write it down.

A part's `origin` is the workspace field that it came from, and `origins` has those of its own
fields. With them, a fault in what is rendered is shown at the user's line.
"""

import hashlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from provctl.core.data import Data, FieldPath

if TYPE_CHECKING:
    FreeData: TypeAlias = dict[str, Data]
    FreeItems: TypeAlias = list[Data]
else:
    # It has passed the contracts, and pydantic has no need to walk it.
    FreeData, FreeItems = dict, list

# Where services run decides their addresses and paths: on a cluster's nodes, in containers on one
# machine, or on that machine itself.
Runtime: TypeAlias = Literal["cluster", "containers", "host"]

# Below this, only root may listen, unless the system is told otherwise.
FIRST_UNPRIVILEGED_PORT = 1024


class Model(BaseModel):
    """An empty default comes from a factory: pydantic would deep-copy `{}`, ten times slower."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", arbitrary_types_allowed=True, defer_build=True
    )


class Placed(Model):
    origin: FieldPath = ()
    origins: dict[str, FieldPath] = Field(default_factory=dict)


class SecretKey(Model):
    """One value in a store of secrets."""

    secret: str
    key: str


class Home(Model):
    """The home folder of the user that a program runs as."""


# A string with holes that are filled only when the service starts.
Text: TypeAlias = tuple[str | SecretKey | Home, ...]


class OptionalSecret(Model):
    """A `setting` that a program starts without, though it should not. `reason` says why."""

    setting: str
    variable: str
    secret: SecretKey
    reason: str


class SettingsFile(Placed):
    """A service's own settings. With `variables`, it reads those instead of the text."""

    name: str
    path: str
    text: str
    variables: dict[str, str] | None = None
    is_written_to: bool = False


class MountedFile(Placed):
    """`name` tells it from the service's other files and volumes.

    One that is `in_place` is put at its path by the operator, where nothing mounts files.
    """

    name: str
    path: str
    content: str | bytes | SecretKey
    mode: int | None = None
    in_place: bool = False


class Volume(Placed):
    """A folder of the service `owner`, which is not always the one that mounts it.

    A `spare` one is scratch space that is needed only where the root cannot be written. One that
    is `in_place` is simply the folder at its path, where nothing mounts volumes.
    """

    name: str
    owner: str
    type: Literal["persistent", "scratch", "memory", "host", "spare"]
    size: str | None = None
    storage_class: str | None = None
    source: str | None = None
    given_name: str | None = None
    is_shared: bool = False
    in_place: bool = False


class Mount(Placed):
    volume: Volume
    path: str
    read_only: bool = False


class HostBinding(Model):
    """An address of the machine. With no port, the container engine picks one."""

    address: str
    port: int | None


class Port(Placed):
    """Clients use `number`, and the program listens on `target`."""

    name: str
    protocol: Literal["tcp", "udp"]
    number: int
    target: int
    published: HostBinding | None = None


class Probe(Placed):
    purpose: Literal["liveness", "readiness"]
    kind: Literal["http", "https", "tcp", "grpc", "command"]
    port: int = 0
    path: str = ""
    headers: dict[str, str] = Field(default_factory=dict)
    command: tuple[str, ...] = ()
    # A shell command that asks from beside the program, if one is likely to work there.
    script: str | None = None
    interval: int
    timeout: int
    successes: int
    failures: int
    start_period: int | None


class Resources(Placed):
    """Quantities as they were typed, by `cpu` and `memory`. What has no limit is left out."""

    requests: dict[str, str]
    limits: dict[str, str]


class Security(Placed):
    """A confined program has no capability but those listed, and cannot gain privileges."""

    user: int | None = None
    group: int | None = None
    read_only: bool = False
    capabilities: tuple[str, ...] = ()
    is_confined: bool = False
    # Neither the workspace nor a stock image has said who the user is.
    is_user_assumed: bool = False


class Build(Model):
    context: str
    dockerfile: str | None = None
    target: str | None = None
    args: dict[str, str] = Field(default_factory=dict)


class Container(Placed):
    """A process, and what it is given. On a host, one that has no `command` cannot be run."""

    name: str
    role: Literal["wait", "init", "sidecar", "main"]
    image: str | None
    build: Build | None = None
    command: tuple[Text, ...] = ()
    args: tuple[Text, ...] = ()
    env: dict[str, Text] = Field(default_factory=dict)
    optional_secret: OptionalSecret | None = None
    working_dir: str | None = None
    settings: SettingsFile | None = None
    files: tuple[MountedFile, ...] = ()
    mounts: tuple[Mount, ...] = ()
    probes: tuple[Probe, ...] = ()
    resources: Resources | None
    security: Security


class Route(Placed):
    """A way in from outside, by host name: through a `gateway`, or else a `controller`."""

    host: str
    path: str
    port: Port
    controller: str | None
    gateway: str | None
    tls_secret: str | None


class Destination(Placed):
    """A server or network outside this runtime. `name` is that of the service, if it is one.

    An empty `host` is any, and so is a `port` of None.
    """

    name: str | None = None
    host: str
    port: int | None
    protocols: tuple[Literal["tcp", "udp"], ...] = ("tcp",)
    # The port was stated in order to limit the traffic, and is not merely part of an address.
    is_port_binding: bool = False


class Connection(Placed):
    """Another service that this one calls, on the ports with these names, or waits for."""

    callee: str
    wait: Literal["none", "started", "healthy", "completed"]
    ports: tuple[str, ...]


class Scaling(Placed):
    least: int
    most: int
    # In percent of the request, by `cpu` and `memory`.
    aims: dict[str, int]


class Schedule(Placed):
    """`fields` has the minutes, hours, days, months and weekdays. None is every one."""

    text: str
    fields: tuple[tuple[int, ...] | None, ...]


class Service(Placed):
    name: str
    kind: Literal["service", "stateful", "job"]
    schedule: Schedule | None
    namespace: str
    workload_name: str
    host_name: str
    aliases: tuple[str, ...]
    # The labels by which its running copies are already known.
    identity: dict[str, str] = Field(default_factory=dict)
    replicas: int = 1
    scaling: Scaling | None = None
    auto_start: bool
    # On a host, it runs as the user who installs it, and only then may a path start with `~`.
    is_personal: bool = False
    stop_timeout: int | None
    # In the order in which they start, which puts the main one last.
    containers: tuple[Container, ...]
    ports: tuple[Port, ...]
    exposure: Literal["internal", "node", "balancer"] = "internal"
    routes: tuple[Route, ...] = ()
    connections: tuple[Connection, ...]
    egress: tuple[Destination, ...]
    pull_policy: str | None = None
    pull_secret: str | None = None
    # In the target's own words: for what it makes of the service, and by kind for the rest.
    patch: FreeData = Field(default_factory=dict)
    patches: FreeData = Field(default_factory=dict)
    # The stated fields that mean nothing in this runtime.
    unused: tuple[str, ...] = ()

    @property
    def main(self) -> Container:
        return self.containers[-1]

    @property
    def volumes(self) -> list[Volume]:
        mounts = [mount for container in self.containers for mount in container.mounts]
        return list({(one.volume.owner, one.volume.name): one.volume for one in mounts}.values())

    @property
    def files(self) -> list[MountedFile]:
        return list({file.name: file for each in self.containers for file in each.files}.values())

    def checksum(self) -> str | None:
        """Of its settings and files. Where it changes, the service has to start again."""
        settings = self.main.settings
        contents = [file.content for file in self.files if not isinstance(file.content, SecretKey)]
        if not (settings or contents):
            return None
        text = (settings.text if settings else "") + (ascii(contents) if contents else "")
        return hashlib.sha256(text.encode()).hexdigest()


class Totals(Placed):
    """The most that all services together may use, in thousandths of a core and in bytes."""

    amounts: dict[str, int]


class Plan(Model):
    """A workspace's services as they run in one runtime."""

    # The workspace's name, fit for a label.
    name: str
    services: tuple[Service, ...]
    destinations: tuple[Destination, ...]
    # The services that run on the machine itself, out of this runtime's sight.
    on_host: tuple[str, ...]
    # Where the things go that name no namespace.
    home_namespace: str
    # More things for the target, in its own words.
    extras: FreeItems
    patch: FreeData = Field(default_factory=dict)  # for the target's file as a whole
    cluster_scoped: tuple[str, ...] = ()  # the kinds of extras that have no namespace
    # With "declared", a service may use only its own connections and egress.
    isolation: Literal["none", "open", "declared"]
    name_servers: tuple[str, ...]
    confinement: Literal["restricted", "baseline", "privileged"]
    totals: Totals
    default_resources: Resources

    def settings_files(self) -> dict[str, str]:
        return settings_files(self.services)


def settings_files(services: Iterable[Service]) -> dict[str, str]:
    """Each service's own settings, by their path in an output folder."""
    found = [(service.name, service.main.settings) for service in services]
    return {f"services/{name}/{file.name}": file.text for name, file in found if file}
