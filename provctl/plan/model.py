"""The plan: everything is decided here, and a target only has to write it down.

A part's `origin` is the workspace field that it came from, and `origins` has those of its own
fields. With them, a fault in what is rendered is shown at the user's line.
"""

from typing import TYPE_CHECKING, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict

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
    model_config = ConfigDict(
        frozen=True, extra="forbid", arbitrary_types_allowed=True, defer_build=True
    )


class Part(Model):
    origin: FieldPath = ()
    origins: dict[str, FieldPath] = {}


class SecretKey(Model):
    """One value in a store of secrets."""

    secret: str
    key: str


class Home(Model):
    """The home folder of the user that a program runs as."""


# A string with holes that are filled only when the service starts.
Text: TypeAlias = tuple[str | SecretKey | Home, ...]


class SettingsFile(Part):
    """A service's own settings. With `variables`, it reads those instead of the text."""

    name: str
    path: str
    text: str
    variables: dict[str, str] | None = None
    is_written_to: bool = False


class File(Part):
    """A file from a secret. `name` tells it from the service's other files and volumes."""

    name: str
    path: str
    secret: SecretKey


class Volume(Part):
    """A `spare` one is scratch space that is needed only where the root cannot be written."""

    name: str
    type: Literal["persistent", "scratch", "spare"]
    size: str | None = None
    storage_class: str | None = None


class Mount(Model):
    volume: Volume
    path: str


class Binding(Model):
    """An address of the machine. With no port, the container engine picks one."""

    address: str
    port: int | None


class Port(Part):
    """Clients use `number`, and the program listens on `target`."""

    name: str
    protocol: Literal["tcp", "udp"]
    number: int
    target: int
    published: Binding | None = None


class Probe(Part):
    purpose: Literal["liveness", "readiness"]
    port: int
    path: str
    # A shell command that asks from inside the container, if the image has a program for it.
    script: str | None
    interval: int
    timeout: int
    successes: int
    failures: int


class Resources(Part):
    """Quantities as they were typed, by `cpu` and `memory`."""

    requests: dict[str, str]
    limits: dict[str, str]


class Security(Part):
    user: int | None = None
    read_only: bool = False
    capabilities: tuple[str, ...] = ()


class Container(Part):
    """A process, and what it is given. On a host, `command` starts it and it has no image."""

    name: str
    image: str | None
    command: tuple[Text, ...]
    args: tuple[Text, ...]
    env: dict[str, Text]
    working_dir: str | None
    settings: SettingsFile
    files: tuple[File, ...]
    mounts: tuple[Mount, ...]
    probes: tuple[Probe, ...]
    resources: Resources | None
    security: Security


class Route(Part):
    """A way in from outside, by host name."""

    host: str
    port: Port
    controller: str | None
    tls_secret: str | None


class Service(Part):
    name: str
    namespace: str
    workload_name: str
    host_name: str
    aliases: tuple[str, ...] = ()
    replicas: int = 1
    auto_start: bool
    containers: tuple[Container, ...]
    ports: tuple[Port, ...]
    routes: tuple[Route, ...] = ()
    # It may call any server on these.
    open_ports: tuple[int, ...] = ()
    pull_policy: str | None = None
    pull_secret: str | None = None
    # For whatever the target makes of the service, in the target's own words.
    patch: FreeData = {}

    @property
    def main(self) -> Container:
        return next(each for each in self.containers if each.name == self.name)

    @property
    def volumes(self) -> list[Volume]:
        mounts = [mount for container in self.containers for mount in container.mounts]
        return list({mount.volume.name: mount.volume for mount in mounts}.values())


class Destination(Part):
    """A server outside this runtime. `name` is that of the service, if it is one."""

    name: str | None
    host: str
    port: int


class Totals(Part):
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
    cluster_scoped: tuple[str, ...] = ()  # the kinds of extras that have no namespace
    is_isolated: bool
    totals: Totals
    default_resources: Resources

    def settings_files(self) -> dict[str, str]:
        return settings_files(self.services)


def settings_files(services: tuple[Service, ...]) -> dict[str, str]:
    """Each service's own settings, by their path in an output folder."""
    return {
        f"services/{one.name}/{one.main.settings.name}": one.main.settings.text for one in services
    }
