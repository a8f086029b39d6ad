"""The services of a config that are not disabled, each with its settings and its profile."""

from dataclasses import dataclass
from typing import Any

from provctl.core.data import FieldPath, Fields, value_at
from provctl.core.diagnostics import Diagnostic
from provctl.plan.config_view import ServiceSettings
from provctl.plan.stock import Profile, stock


@dataclass(frozen=True, eq=False)
class Entry:
    path: FieldPath
    key: str
    settings: ServiceSettings
    profile: Profile
    is_custom: bool

    @property
    def name(self) -> str:
        return self.key.replace("_", "-")

    def field(self, *steps: str | int) -> FieldPath:
        return (*self.path, *steps)

    def block_field(self, *steps: str | int) -> FieldPath:
        return self.field(f"{self.settings.deployment}_config", *steps)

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


def read_entries(config: Fields) -> tuple[list[Entry], list[Diagnostic]]:
    """Built-in services in the contract's order, then custom ones by name.

    The faults are of services that had to be left out. Rules report those too, but can be waived.
    """
    built_in = dict(value_at(config, ["services"]) or {})
    custom = built_in.pop("custom_services", {})
    entries = [_entry(("services", key), data) for key, data in built_in.items()]
    entries += [_entry(("services", "custom_services", key), custom[key]) for key in sorted(custom)]
    by_name: dict[str, Entry] = {}
    faults = []
    for entry in entries:
        settings = entry.settings
        if settings.deployment == "disabled":
            continue
        if not (settings.local or settings.remote or settings.k8s):
            faults.append(_incomplete(entry))
        elif by_name.setdefault(entry.name, entry) is not entry:
            faults.append(rendered_twice(f"the service `{entry.name}`", entry.path))
    return list(by_name.values()), faults


def rendered_twice(what: str, path: FieldPath) -> Diagnostic:
    advice = "rename one of the two: a waiver cannot make room for both"
    return Diagnostic("export.duplicate", f"{what} would be rendered twice", None, path, advice)


def _entry(path: tuple[str, ...], data: Any) -> Entry:
    is_custom = path[1] == "custom_services"
    profile = stock().profiles["custom" if is_custom else path[-1]]
    return Entry(path, path[-1], ServiceSettings.model_validate(data), profile, is_custom)


def _incomplete(entry: Entry) -> Diagnostic:
    return Diagnostic(
        "export.incomplete",
        f"{entry.key} cannot be rendered without `{entry.settings.deployment}_config`",
        steps=entry.field("deployment"),
        help="add that block: a waiver cannot stand in for it",
    )
