"""What the workspace's contracts accept, and names that they do."""

import re
from collections.abc import Container
from typing import Any

from provctl.lang.runtime.values import UNSET
from provctl.lang.session import load_shipped
from provctl.workspace.platform import shared_platform

PORT_NAMES = {
    22: "ssh",
    25: "smtp",
    53: "dns",
    80: "http",
    443: "https",
    1433: "mssql",
    2181: "zookeeper",
    3306: "mysql",
    4222: "nats",
    5432: "postgres",
    5672: "amqp",
    6379: "redis",
    9092: "kafka",
    11211: "memcached",
    27017: "mongodb",
}
_OFTEN_HTTP = (3000, 5000, 8000, 8080)


def fits(contract: str, value: Any) -> bool:
    """Whether a contract of values.ncl accepts a value."""
    values: Any = load_shipped("contracts/values.ncl")
    checker = shared_platform().checker
    return checker.accepted(value, checker.describer.shape(values.get(contract))) is not UNSET


def label(text: str, instead: str) -> str:
    """A name that any Kubernetes object may have."""
    words = "-".join(re.findall("[a-z0-9]+", text.lower()))
    name = words if words[:1].isalpha() else f"{instead}-{words}"
    return name[:56].rstrip("-")


def numbered(name: str, taken: Container[str]) -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}-{number}"
    return candidate


def port_name(number: int, protocol: str, taken: Container[str]) -> str:
    known = PORT_NAMES.get(number, "http" if number in _OFTEN_HTTP and protocol == "tcp" else "")
    if protocol == "udp" and known:
        known += "-udp"
    return known if known and known not in taken else numbered(f"{protocol}-{number}", taken)


def as_text(text: str) -> str:
    """For a field in which references are read, text that only looks like one."""
    return re.sub(r"\$\{(?:secret|service):", r"$\g<0>", text)


def hides_a_default(folder: str, names: Container[str]) -> bool:
    """Whether a mount is there to hide the image's own file too, which `files` would leave."""
    return folder.rstrip("/").endswith("/nginx/conf.d") and "default.conf" not in names
