"""What the stock images need, as `modes/stock/services.ncl` states it."""

from functools import cache
from typing import Literal

from pydantic import Field

from provctl.plan.model import FreeData, Model
from provctl.plan.shipped_facts import shipped_data


class Launch(Model):
    """How a service is started. The strings may hold placeholders such as {port}."""

    args: tuple[str, ...] = ()
    env: dict[str, str] = Field(default_factory=dict)
    settings: FreeData = Field(default_factory=dict)
    writes_config: bool = False


class Profile(Launch):
    """What one image needs."""

    port: int
    container_port: int | None = None
    more_ports: dict[str, int] = Field(default_factory=dict)
    scheme: str = "http"
    protocols: tuple[Literal["tcp", "udp"], ...] = ("tcp",)
    egress_ports: tuple[int, ...] = ()
    user: int
    capabilities: tuple[str, ...] = ()
    read_only: bool = False
    data_dir: str
    keeps_data: bool = False
    writable: dict[str, str]
    config_file: str
    config_format: Literal["provisioning", "corefile", "gitea", "distribution"]
    is_platform: bool = False
    knows_custom_services: bool = False
    health_command: str | None = None
    health_ports: dict[str, int] = Field(default_factory=dict)
    ready_path: str | None = None
    container: Launch | None = None
    host: Launch | None = None


class SecretFile(Model):
    path: tuple[str, str, str]
    secret: str
    key: str


class Stock(Model):
    resources: dict[str, str]
    namespace: str
    home: str
    secret_files: tuple[SecretFile, ...]
    profiles: dict[str, Profile]


@cache
def stock() -> Stock:
    data = shipped_data("modes/stock/services.ncl")
    wanted = {key: data[key] for key in ("home", "secret_files", "profiles")}
    return Stock.model_validate(wanted | data["defaults"])
