"""The services of a config that are not disabled, each with its settings, profile and ports."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from provctl.core.data import FieldPath, Fields, value_at
from provctl.core.diagnostics import Diagnostic
from provctl.plan.config_view import ProcessSettings, ServiceSettings
from provctl.plan.stock import Profile, StockSetting, stock
from provctl.workspace import services


class Listener(NamedTuple):
    """A port, by its number in each place."""

    name: str
    protocol: Literal["tcp", "udp"]
    in_container: int
    in_cluster: int
    on_host: int
    publish: int | None
    origin: FieldPath
    # No one stated it, so it is published wherever there is room.
    is_usual: bool = False

    def is_called(self, choice: int | str) -> bool:
        return choice in (self.name, self.in_container, self.in_cluster)


@dataclass(frozen=True, eq=False)
class Entry:
    path: FieldPath
    settings: ServiceSettings
    profile: Profile
    is_custom: bool
    # A custom service with its own image gets only what it states.
    is_stated: bool
    reads_references: bool

    @property
    def key(self) -> str:
        return str(self.path[-1])

    @cached_property
    def name(self) -> str:
        return self.key.replace("_", "-")

    def field(self, *steps: str | int) -> FieldPath:
        return (*self.path, *steps)

    def block_field(self, *steps: str | int) -> FieldPath:
        return self.field(f"{self.settings.deployment}_config", *steps)

    @property
    def image(self) -> str | None:
        block = self.settings.local or self.settings.k8s
        return (block.image or self.settings.image) if block else None

    @property
    def has_container(self) -> bool:
        return bool(self.image or (self.settings.local and self.settings.local.build))

    @property
    def program(self) -> str | None:
        return self.settings.local.binary_path if self.settings.local else None

    @cached_property
    def scheme(self) -> str:
        tls = self.profile.tls_setting
        return "https" if tls and re.search(tls.pattern, self._stated(tls)) else self._port_name

    def _stated(self, setting: StockSetting) -> str:
        """Only Gitea's image reads variables, and not the program itself."""
        env = {} if self.program and self.profile.config_format == "gitea" else self.settings.env
        return env.get(setting.variable) or str(value_at(self.settings.config, setting.path) or "")

    @property
    def _port_name(self) -> str:
        has_tls = self.settings.local and self.settings.local.tls_enabled
        return "https" if has_tls and self.profile.scheme == "http" else self.profile.scheme

    def scheme_of(self, port: Listener | None) -> str:
        return port.name if port and port.name in ("https", "ssh") else self.scheme

    @cached_property
    def listeners(self) -> dict[str, Listener]:
        stated = {
            name: Listener(
                name,
                one.protocol,
                one.port,
                one.service_port or one.port,
                one.port,
                one.publish,
                self.field("ports", name),
            )
            for name, one in (self.settings.ports or {}).items()
        }
        block = self.settings.local or self.settings.k8s
        if block is None:
            return stated
        listeners = self._usual(block.port) | stated
        main = _main(self, listeners)
        if block.port and main and main.name in stated:
            on_host = main._replace(on_host=block.port, publish=block.port)
            listeners[main.name] = (
                on_host if self.settings.local else main._replace(in_cluster=block.port)
            )
        setting = self.profile.port_setting
        moved = setting and re.search("(?:^|:)([1-9][0-9]{0,4})$", self._stated(setting))
        if main and moved:
            listeners[main.name] = listeners[main.name]._replace(
                in_container=int(moved[1]), on_host=int(moved[1])
            )
        return listeners

    def _usual(self, given: int | None) -> dict[str, Listener]:
        settings, profile = self.settings, self.profile
        is_bare = settings.ports is not None or settings.kind == "job"
        number = given or (None if self.is_custom and is_bare else profile.port)
        if number is None or (self.is_custom and settings.ports):
            return {}
        inside, publish = profile.container_port or number, number if settings.local else None
        origin, is_usual = self.block_field("port"), not self.is_stated
        names = [self._port_name, *(f"{self._port_name}-{one}" for one in profile.protocols[1:])]
        usual = [
            Listener(name, protocol, inside, number, number, publish, origin, is_usual)
            for name, protocol in zip(names, profile.protocols, strict=True)
        ]
        usual += [
            Listener(name, "tcp", port, port, port, None, self.path)
            for name, port in profile.more_ports.items()
            if port != number
        ]
        return {one.name: one for one in usual}

    @cached_property
    def main(self) -> Listener | None:
        """The port that is meant where none is named."""
        return _main(self, self.listeners)

    def processes(self) -> Iterator[tuple[FieldPath, ProcessSettings]]:
        """Its own settings, and those of its init steps and sidecars."""
        yield self.path, self.settings
        yield from ((self.field("init", name), one) for name, one in self.settings.init.items())
        yield from (
            (self.field("sidecars", name), one) for name, one in self.settings.sidecars.items()
        )


def lone(listeners: dict[str, Listener]) -> Listener | None:
    """The only port, which may be listed for both protocols."""
    is_lone = len({one.in_container for one in listeners.values()}) == 1
    return next(iter(listeners.values())) if is_lone else None


def _main(entry: Entry, listeners: dict[str, Listener]) -> Listener | None:
    return listeners.get(entry.scheme) or listeners.get("http") or lone(listeners)


def read_entries(config: Fields) -> tuple[list[Entry], list[Diagnostic]]:
    """Built-in services in the contract's order, then custom ones by name.

    The faults are of services that had to be left out. Rules report those too, but can be waived.
    """
    found = list(services.each_service(config))
    found.sort(key=lambda one: (len(one[0]), one[0][2:]))
    by_name: dict[str, Entry] = {}
    faults = []
    for entry in [_entry(*one) for one in found if one[1]["deployment"] != "disabled"]:
        if not (entry.settings.local or entry.settings.remote or entry.settings.k8s):
            faults.append(_incomplete(entry))
        elif by_name.setdefault(entry.name, entry) is not entry:
            faults.append(rendered_twice(f"the service `{entry.name}`", entry.path))
    return list(by_name.values()), faults


def rendered_twice(what: str, path: FieldPath) -> Diagnostic:
    advice = "rename one of the two: a waiver cannot make room for both"
    return Diagnostic("export.duplicate", f"{what} would be rendered twice", None, path, advice)


def _entry(path: FieldPath, data: Fields) -> Entry:
    is_custom = path[:-1] == services.CUSTOM
    is_stated = is_custom and services.has_own_image(data)
    profile = stock().profiles["stated" if is_stated else "custom" if is_custom else str(path[-1])]
    settings = ServiceSettings.model_validate(data)
    return Entry(path, settings, profile, is_custom, is_stated, services.reads_references(data))


def _incomplete(entry: Entry) -> Diagnostic:
    return Diagnostic(
        "export.incomplete",
        f"{entry.key} cannot be rendered without `{entry.settings.deployment}_config`",
        steps=entry.field("deployment"),
        help="add that block: a waiver cannot stand in for it",
    )
