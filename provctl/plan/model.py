"""The deployment plan: everything is decided here, and a target only has to write it down."""

from typing import TYPE_CHECKING, TypeAlias

from pydantic import BaseModel, ConfigDict

from provctl.core.data import Data

if TYPE_CHECKING:
    Record: TypeAlias = dict[str, Data]
else:
    # Free data has passed the contracts, and pydantic has no need to walk it.
    Record = dict


# Below this, only root may listen, unless the system is told otherwise.
FIRST_UNPRIVILEGED_PORT = 1024


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, arbitrary_types_allowed=True, defer_build=True)


class SecretKey(Model):
    """One value in a Secret."""

    secret: str
    key: str


class Home(Model):
    """The home folder of the user that a program runs as."""


# A string with holes that are filled only when the service starts.
Text: TypeAlias = tuple[str | SecretKey | Home, ...]


class ConfigFile(Model):
    """A service's own settings. With `variables`, a container reads those instead of the text."""

    name: str
    path: str
    text: str
    variables: dict[str, str] | None = None


class Process(Model):
    """A service as one target runs it."""

    name: str
    args: list[Text]
    env: dict[str, Text]
    config: ConfigFile
    data_dir: str
    # Folders by the name of their volume. `data` is `data_dir`.
    writable: dict[str, str]
    secret_files: dict[str, SecretKey]


class Port(Model):
    """Clients use `number`, and the container listens on `target`."""

    name: str
    protocol: str
    number: int
    target: int


class Probe(Model):
    path: str
    port: int


class Health(Model):
    live: Probe
    ready: Probe
    # A shell command that asks from inside the container, if the image has a program for it.
    command: str | None
    interval: int
    timeout: int
    healthy_threshold: int
    unhealthy_threshold: int


class Size(Model):
    """CPU in thousandths of a core, and memory in bytes."""

    cpu: int
    memory: int


class Container(Process):
    image: str
    ports: list[Port]
    health: Health | None
    capabilities: list[str]
    # Whether the image is known to write nowhere but in `writable`.
    read_only: bool


class Storage(Model):
    size: str
    storage_class: str | None


class Ingress(Model):
    host: str
    ingress_class: str | None
    tls_secret: str | None


class Workload(Container):
    """A service in Kubernetes."""

    namespace: str
    deployment_name: str
    service_name: str
    replicas: int
    user: int
    pull_policy: str
    pull_secret: str | None
    requests: dict[str, str]
    limits: dict[str, str]
    # The limits of one pod, sidecars included.
    pod_size: Size
    storage: Storage | None
    ingress: Ingress | None
    egress_ports: list[int]
    patch: Record


class ComposeService(Container):
    """A service on a laptop."""

    host_address: str
    # None leaves the choice to the container engine.
    host_port: int | None
    is_stopped: bool
    restarts: bool
    keeps_data: bool
    pull_policy: str | None
    limits: Size | None
    aliases: list[str]
    needs_host: bool


class Program(Process):
    """A local service on its host. Without a `binary_path`, only its config file is rendered."""

    binary_path: str | None
    port: int
    auto_start: bool
    writes_config: bool
    # Whether it keeps its files in a user's home folder.
    is_personal: bool


class Destination(Model):
    """A server outside the workloads. `name` is that of the service, if it is one."""

    name: str | None
    host: str
    port: int


class Totals(Model):
    """The most that all pods together may use, in the units of `Size`."""

    cpu: int | None
    memory: int | None


class Plan(Model):
    # The workspace's name, fit for a label.
    name: str
    # Where the objects go that name no namespace.
    home_namespace: str
    workloads: list[Workload]
    containers: list[ComposeService]
    local_services: list[Program]
    destinations: list[Destination]
    resources: list[Record]
    network_isolation: bool
    totals: Totals
    default_requests: dict[str, str]
    default_limits: dict[str, str]
    # The local services that listen on loopback, where no pod reaches them.
    out_of_reach: list[str]

    @property
    def programs(self) -> list[Program]:
        return [each for each in self.local_services if each.binary_path]
