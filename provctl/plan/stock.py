"""What the stock images need, as `modes/stock/services.ncl` states it."""

from functools import cache
from typing import Literal

from pydantic import Field

from provctl.lang.shipped_facts import shipped_data
from provctl.plan.model import FreeData, Model, Runtime


class Launch(Model):
    """How a service is started. The strings may hold placeholders such as {port}."""

    args: tuple[str, ...] = ()
    env: dict[str, str] = Field(default_factory=dict)
    settings: FreeData = Field(default_factory=dict)
    writes_config: bool = False
    before_flags: tuple[str, ...] = ()


class StockSetting(Model):
    """One of a program's settings, by its place in `config` and by the variable that wins."""

    path: tuple[str, ...]
    variable: str
    pattern: str = "."
    reason: str = ""


class Endpoint(Model):
    """Where a plugin answers, unless it is given an address."""

    path: str
    port: int
    host: str = ""


class Profile(Launch):
    """What one image needs."""

    port: int | None = None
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
    writable: dict[str, str] = Field(default_factory=dict)
    config_file: str
    config_format: Literal["plain", "provisioning", "corefile", "gitea", "distribution"]
    is_platform: bool = False
    knows_custom_services: bool = False
    calls: tuple[str, ...] = ()
    health_command: str | None = None
    endpoints: dict[str, Endpoint] = Field(default_factory=dict)
    ready_path: str | None = None
    container: Launch | None = None
    host: Launch | None = None
    with_tls: FreeData = Field(default_factory=dict)
    with_port: dict[str, FreeData] = Field(default_factory=dict)
    port_setting: StockSetting | None = None
    tls_setting: StockSetting | None = None
    optional_secret: StockSetting | None = None

    def launch(self, runtime: Runtime) -> Launch:
        return (self.host if runtime == "host" else self.container) or Launch()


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
    storage_options: tuple[str, ...]


@cache
def stock() -> Stock:
    data = shipped_data("modes/stock/services.ncl")
    wanted = {key: data[key] for key in ("home", "secret_files", "profiles", "storage_options")}
    return Stock.model_validate(wanted | data["defaults"])
