"""A typed view of the services in a resolved config.

It forbids what it does not know, so a field that is added to the contract alone fails at once.
"""

from fractions import Fraction

from pydantic import Field

from provctl.plan.model import FreeData, Model


class LocalBlock(Model):
    binary_path: str | None = None
    image: str | None = None
    config_path: str | None = None
    data_dir: str
    port: int
    bind_address: str
    tls_enabled: bool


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


class ClusterBlock(Model):
    namespace: str
    deployment_name: str
    service_name: str
    replicas: int
    image: str
    image_pull_policy: str
    image_pull_secret: str | None = None
    port: int | None = None
    resources: ResourceSettings | None = None
    storage: StorageSettings | None = None
    ingress: IngressSettings | None = None
    patch: FreeData = Field(default_factory=dict)


class HealthSettings(Model):
    enabled: bool
    endpoint: str
    interval: int
    timeout: int
    healthy_threshold: int
    unhealthy_threshold: int


class ServiceSettings(Model):
    deployment: str
    local: LocalBlock | None = Field(None, alias="local_config")
    remote: RemoteBlock | None = Field(None, alias="remote_config")
    k8s: ClusterBlock | None = Field(None, alias="k8s_config")
    auto_start: bool
    health_check: HealthSettings | None = None
    env: dict[str, str] = Field(default_factory=dict)
    args: tuple[str, ...] = ()
    config: FreeData = Field(default_factory=dict)
