"""A typed view of the services in a resolved config.

It forbids what it does not know, so a field that is added to the contract alone fails at once.
"""

from fractions import Fraction
from typing import Literal

from pydantic import Field

from provctl.plan.model import Build, FreeData, Model


class LocalBlock(Model):
    binary_path: str | None = None
    image: str | None = None
    config_path: str | None = None
    build: Build | None = None
    data_dir: str | None = None
    port: int | None = None
    bind_address: str
    tls_enabled: bool
    patch: FreeData = Field(default_factory=dict)


class RemoteBlock(Model):
    endpoint: str
    port: int | None = None
    tls_enabled: bool
    verify_ssl: bool
    timeout: int | Fraction
    retries: int


class ResourceSettings(Model):
    cpu_request: str
    cpu_limit: str
    memory_request: str
    memory_limit: str


class StorageSettings(Model):
    size: str
    mount_path: str | None = None
    storage_class: str | None = Field(None, alias="class")


class IngressSettings(Model):
    host: str
    ingress_class: str | None = Field(None, alias="class")
    tls_secret: str | None = None
    port: int | str | None = None
    path: str = "/"
    gateway: str | None = None


class AutoscaleSettings(Model):
    min: int
    max: int
    cpu: int | None = None
    memory: int | None = None


class ClusterBlock(Model):
    namespace: str
    deployment_name: str
    service_name: str
    container_name: str | None = None
    replicas: int
    image: str | None = None
    image_pull_policy: str
    image_pull_secret: str | None = None
    port: int | None = None
    resources: ResourceSettings | None = None
    storage: StorageSettings | None = None
    ingress: IngressSettings | None = None
    autoscale: AutoscaleSettings | None = None
    service_type: str | None = None
    selector: dict[str, str] = Field(default_factory=dict)
    wait_image: str | None = None
    patch: FreeData = Field(default_factory=dict)
    patches: FreeData = Field(default_factory=dict)


class CheckSettings(Model):
    enabled: bool = True
    endpoint: str | None = None
    port: int | str | None = None
    headers: dict[str, str] | None = None
    tcp: int | str | None = None
    grpc: int | str | None = None
    command: tuple[str, ...] | None = None
    interval: int | None = None
    timeout: int | None = None
    unhealthy_threshold: int | None = None


class HealthSettings(CheckSettings):
    healthy_threshold: int
    start_period: int | None = None
    liveness: CheckSettings | None = None


class PortSettings(Model):
    port: int
    service_port: int | None = None
    publish: int | None = None
    protocol: Literal["tcp", "udp"]


class DependencySettings(Model):
    wait: Literal["none", "started", "healthy", "completed"]
    ports: tuple[str, ...] = ()


class EgressSettings(Model):
    host: str | None = None
    cidr: str | None = None
    port: int | None = None
    protocol: Literal["tcp", "udp"]


class FileSettings(Model):
    # Layering has read it into one of the others, unless the two were stated together.
    source: str | None = None
    content: str | None = None
    base64: str | None = None
    secret: str | None = None
    mode: str | None = None


class VolumeSettings(Model):
    path: str
    type: Literal["persistent", "scratch", "memory", "host"] = "persistent"
    size: str | None = None
    storage_class: str | None = Field(None, alias="class")
    shared: bool = False
    name: str | None = None
    source: str | None = None
    owner: str | None = Field(None, alias="from")
    read_only: bool = False


class SecuritySettings(Model):
    user: int | None = None
    group: int | None = None
    read_only: bool | None = None
    capabilities: tuple[str, ...] = ()


class ProcessSettings(Model):
    """What a service has in common with its init steps and sidecars."""

    image: str | None = None
    command: tuple[str, ...] = ()
    args: tuple[str, ...] = ()
    working_dir: str | None = None
    env: dict[str, str] = Field(default_factory=dict)
    files: dict[str, FileSettings] = Field(default_factory=dict)
    volumes: dict[str, VolumeSettings] = Field(default_factory=dict)
    resources: ResourceSettings | None = None
    security: SecuritySettings | None = None


class ServiceSettings(ProcessSettings):
    deployment: str
    kind: Literal["service", "stateful", "job"] = "service"
    schedule: str | None = None
    local: LocalBlock | None = Field(None, alias="local_config")
    remote: RemoteBlock | None = Field(None, alias="remote_config")
    k8s: ClusterBlock | None = Field(None, alias="k8s_config")
    auto_start: bool
    ports: dict[str, PortSettings] | None = None
    health_check: HealthSettings | None = None
    # Layering has read them into `env`, unless one of the two is faulty.
    env_files: tuple[str, ...] = ()
    config: FreeData | None = None
    depends_on: dict[str, DependencySettings] | None = None
    egress: dict[str, EgressSettings] = Field(default_factory=dict)
    stop_timeout: int | None = None
    aliases: tuple[str, ...] = ()
    init: dict[str, ProcessSettings] = Field(default_factory=dict)
    sidecars: dict[str, ProcessSettings] = Field(default_factory=dict)
