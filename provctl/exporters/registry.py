"""The targets. A new one is a module with an `export(plan)`, and an entry here."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol, get_args

from provctl.core.diagnostics import UsageError
from provctl.formats import Format

if TYPE_CHECKING:
    from provctl.plan.model import Runtime


class Export(Protocol):
    """What a target has made of a plan."""

    def files(self, format: Format) -> dict[str, str]:
        """The texts for a folder, by relative path."""

    def stream(self, format: Format) -> str:
        """The same as one text, for standard output."""

    def notes(self) -> list[str]:
        """What an operator has to know, and what of the plan this target cannot honour."""


class Target(NamedTuple):
    """`module` is imported only when needed, since it brings pydantic with it."""

    module: str
    runtime: Runtime
    why_empty: str
    refuses_toml: bool = True


CONFIG = "config"
TARGETS = {
    "kubernetes": Target(
        "provctl.exporters.kubernetes.manifests",
        "cluster",
        "no service has `deployment: k8s`, and there are no `resources`",
    ),
    "compose": Target(
        "provctl.exporters.compose.project",
        "containers",
        "no local or k8s service has an `image` or a `build`",
    ),
    "systemd": Target(
        "provctl.exporters.systemd.units",
        "host",
        "no local service has a `binary_path`",
        refuses_toml=False,
    ),
}
TARGET_NAMES = (CONFIG, *TARGETS)


def check_request(target: str | None, format: str) -> None:
    """Raises UsageError unless that target can be written in that format."""
    for value, allowed in ((target or CONFIG, TARGET_NAMES), (format, get_args(Format))):
        if value not in allowed:
            raise UsageError(f"`{value}` is not one of {', '.join(allowed)}")
    if format == "toml" and target in TARGETS and TARGETS[target].refuses_toml:
        advice = "use `--format yaml` or `--format json`, or `--target config`"
        raise UsageError(f"the {target} target cannot be written as TOML", advice)
