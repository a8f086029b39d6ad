"""The modes side by side, in a table that fits the terminal."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any

from provctl.reports.answers.columns import columns
from provctl.reports.terminal import paint, visible

_NARROWEST_COLUMN = 10


def modes_table(configs: Mapping[str, dict[str, Any]], width: int, *, color: bool) -> str:
    """`configs` has each mode's resolved config, by its name."""
    summaries = [_summary(config) for config in configs.values()]
    labels = [label for label in summaries[0] if any(one.get(label) for one in summaries)]
    room = (width - max(map(len, labels))) // len(configs) - len("  ")
    rows = [("", *configs)]
    for label in labels:
        cells = [
            textwrap.wrap(one.get(label, ""), max(room, _NARROWEST_COLUMN)) for one in summaries
        ]
        rows += zip_longest([label], *cells, fillvalue="")
    heading, *lines = columns(rows)
    return "\n".join([paint(heading, "strong", color), *lines]) + "\n"


def _summary(config: dict[str, Any]) -> dict[str, str]:
    workspaces, security = config["workspaces"], config["security"]
    limits = config.get("resource_limits", {})
    services = [one for one in config["services"].items() if one[0] != "custom_services"]
    return {
        "for": visible(config["description"]),
        "from": config.get("from", ""),
        "authentication": _authentication(config["authentication"]),
        "SSH keys": config["authentication"]["ssh_key_storage"],
        **{name: _service(service) for name, service in services},
        "extensions": config["extensions"]["source"],
        "locking": _joined(workspaces["locking"], workspaces.get("lock_provider")),
        "git": workspaces["git_integration"],
        "isolation": workspaces["isolation"],
        "encrypt at rest": _switch(security["encryption_at_rest"]),
        "encrypt traffic": _switch(security["encryption_in_transit"]),
        "audit log": _switch(security["audit_logging"]),
        "isolate network": _switch(security["network_isolation"]),
        "DNS changes": security["dns_modification"],
        "servers": _quota(limits, "servers"),
        "CPU cores": _quota(limits, "cpu_cores"),
        "memory, GB": _quota(limits, "memory_gb"),
        "storage, GB": _quota(limits, "storage_gb"),
    }


def _authentication(settings: dict[str, Any]) -> str:
    token = settings.get("token_config")
    if token is None:
        return str(settings["auth_type"])
    lifetime = f"{token['expiry_seconds'] / 3600:g} h"
    refresh = None if token["refresh_enabled"] else "no refresh"
    return _joined(settings["auth_type"], lifetime, refresh)


def _service(service: dict[str, Any]) -> str:
    pods = service.get("k8s_config", {}).get("replicas")
    return _joined(service["deployment"], pods and f"{pods} pod{'s' * (pods != 1)}")


def _quota(limits: dict[str, Any], resource: str) -> str:
    each, total = limits.get(f"max_{resource}_per_user"), limits.get(f"max_total_{resource}")
    return _joined(each and f"{each} per user", total and f"{total} in all") or "no limit"


def _switch(is_on: bool) -> str:
    return "on" if is_on else "off"


def _joined(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))
