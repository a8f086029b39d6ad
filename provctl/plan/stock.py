"""What the stock images need, as `modes/stock/services.ncl` states it."""

from functools import cache
from typing import Literal

from provctl.lang.shipped_facts import shipped_data
from provctl.plan.model import FreeData, Model


class Launch(Model):
    """How a service is started. The strings may hold placeholders such as {port}."""

    args: tuple[str, ...] = ()
    env: dict[str, str] = {}
    settings: FreeData = {}
    writes_config: bool = False


class Profile(Launch):
    """What one image needs."""

    port: int | None = None
    container_port: int | None = None
    more_ports: dict[str, int] = {}
    scheme: str = "http"
    protocols: tuple[Literal["tcp", "udp"], ...] = ("tcp",)
    egress_ports: tuple[int, ...] = ()
    user: int
    capabilities: tuple[str, ...] = ()
    read_only: bool = False
    data_dir: str
    keeps_data: bool = False
    writable: dict[str, str] = {}
    config_file: str
    config_format: Literal["plain", "provisioning", "corefile", "gitea", "distribution"]
    is_platform: bool = False
    knows_custom_services: bool = False
    calls: tuple[str, ...] = ()
    health_command: str | None = None
    health_ports: dict[str, int] = {}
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
    volume_size: str
    home: str
    secret_files: tuple[SecretFile, ...]
    profiles: dict[str, Profile]


@cache
def stock() -> Stock:
    data = shipped_data("modes/stock/services.ncl")
    wanted = {key: data[key] for key in ("home", "secret_files", "profiles")}
    return Stock.model_validate(wanted | data["defaults"])
