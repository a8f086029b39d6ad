"""Typed views of what planning reads: the resolved config, and modes/stock/services.ncl."""

from fractions import Fraction
from functools import cache
from typing import Literal, NamedTuple

from pydantic import Field

from provctl.core import shipped
from provctl.core.data import FieldPath
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.lang.convert import to_data
from provctl.lang.session import Session
from provctl.lang.watchdog import guarded
from provctl.plan.model import Model, Record
from provctl.plan.records import value_at


class Local(Model):
    binary_path: str | None = None
    image: str | None = None
    config_path: str | None = None
    data_dir: str
    port: int
    bind_address: str
    tls_enabled: bool


class Remote(Model):
    endpoint: str
    port: int | None = None
    tls_enabled: bool
    verify_ssl: bool
    timeout: int | Fraction
    retries: int


class Resources(Model):
    cpu_request: str
    cpu_limit: str
    memory_request: str
    memory_limit: str


class Storage(Model):
    size: str
    mount_path: str | None = None
    storage_class: str | None = Field(None, alias="class")


class Ingress(Model):
    host: str
    ingress_class: str | None = Field(None, alias="class")
    tls_secret: str | None = None


class K8s(Model):
    namespace: str
    deployment_name: str
    service_name: str
    replicas: int
    image: str
    image_pull_policy: str
    image_pull_secret: str | None = None
    port: int | None = None
    resources: Resources | None = None
    storage: Storage | None = None
    ingress: Ingress | None = None
    patch: Record = Field(default_factory=dict)


class HealthCheck(Model):
    enabled: bool
    endpoint: str
    interval: int
    timeout: int
    healthy_threshold: int
    unhealthy_threshold: int


class Settings(Model):
    """One entry of `services`."""

    deployment: str
    local: Local | None = Field(None, alias="local_config")
    remote: Remote | None = Field(None, alias="remote_config")
    k8s: K8s | None = Field(None, alias="k8s_config")
    auto_start: bool
    health_check: HealthCheck | None = None
    env: dict[str, str] = Field(default_factory=dict)
    args: list[str] = Field(default_factory=list)
    config: Record = Field(default_factory=dict)


class Launch(Model):
    """How a service is started. The strings may hold placeholders such as {port}."""

    args: list[str] = Field(default_factory=list)
    env: dict[str, str] = Field(default_factory=dict)
    settings: Record = Field(default_factory=dict)
    writes_config: bool = False


class Profile(Launch):
    """What one image needs."""

    port: int
    container_port: int | None = None
    more_ports: dict[str, int] = Field(default_factory=dict)
    scheme: str = "http"
    protocols: tuple[str, ...] = ("TCP",)
    egress_ports: list[int] = Field(default_factory=list)
    user: int
    capabilities: list[str] = Field(default_factory=list)
    read_only: bool = False
    data_dir: str
    writable: dict[str, str]
    config_file: str
    config_format: Literal["provisioning", "corefile", "gitea", "distribution"]
    is_platform: bool = False
    knows_custom_services: bool = False
    health_command: str | None = None
    health_ports: dict[str, int] = Field(default_factory=dict)
    ready_path: str | None = None
    container: Launch = Launch()
    host: Launch = Launch()


class SecretFile(Model):
    path: tuple[str, str, str]
    secret: str
    key: str


class Defaults(Model):
    resources: Resources
    namespace: str


class Stock(Model):
    defaults: Defaults
    home: str
    secret_files: list[SecretFile]
    profiles: dict[str, Profile]


@cache
def stock() -> Stock:
    with guarded():
        data = to_data(Session().load(shipped.path("modes/stock/services.ncl")))
    return Stock.model_validate(data)


class Service(NamedTuple):
    """A service that is not disabled."""

    path: FieldPath
    key: str
    settings: Settings
    profile: Profile
    is_custom: bool

    @property
    def name(self) -> str:
        return self.key.replace("_", "-")

    @property
    def port(self) -> int:
        """The port that its clients use."""
        placed = self.settings.local or self.settings.k8s
        return (placed.port if placed else None) or self.profile.port

    @property
    def container_port(self) -> int:
        return self.profile.container_port or self.port

    @property
    def image(self) -> str | None:
        placed = self.settings.local or self.settings.k8s
        return placed.image if placed else None

    @property
    def scheme(self) -> str:
        has_tls = self.settings.local and self.settings.local.tls_enabled
        return "https" if has_tls and self.profile.scheme == "http" else self.profile.scheme


def read_services(config: Record) -> list[Service]:
    """Built-in services in the contract's order, then custom ones by name."""
    built_in = value_at(config, "services")
    custom = value_at(built_in, "custom_services")
    entries: list[tuple[tuple[str, ...], object]] = []
    if isinstance(built_in, dict):
        entries += [((key,), data) for key, data in built_in.items() if key != "custom_services"]
    if isinstance(custom, dict):
        entries += [(("custom_services", key), custom[key]) for key in sorted(custom)]
    services = [_service(steps, Settings.model_validate(data)) for steps, data in entries]
    return [service for service in services if service.settings.deployment != "disabled"]


def _service(steps: tuple[str, ...], settings: Settings) -> Service:
    path, is_custom = ("services", *steps), len(steps) > 1
    if settings.deployment != "disabled" and not (
        settings.local or settings.remote or settings.k8s
    ):
        raise ProvctlError(
            Diagnostic(
                "export.incomplete",
                f"{steps[-1]} cannot be rendered without `{settings.deployment}_config`",
                steps=(*path, "deployment"),
                help="add that block: a waiver cannot stand in for it",
            )
        )
    profile = stock().profiles["custom" if is_custom else steps[-1]]
    return Service(path, steps[-1], settings, profile, is_custom)
