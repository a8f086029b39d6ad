"""The units of all services that have a program, in the order that their waits give."""

from collections.abc import Callable

from provctl.exporters import notes
from provctl.exporters.systemd.commands import can_run, loses_its_security
from provctl.exporters.systemd.folders import is_relative, is_within_reach
from provctl.exporters.systemd.service_unit import ServiceUnit, unit_name
from provctl.formats import Format
from provctl.plan.model import Connection, Plan, Service


class Units:
    def __init__(self, plan: Plan) -> None:
        self._services = [each for each in plan.services if each.main.command]
        self._by_name = {each.name: each for each in self._services}
        waits = {each.name: self._waits(each) for each in self._services}
        awaited = {one.callee for own in waits.values() for one in own if one.wait == "healthy"}
        self._units = [
            ServiceUnit(
                each,
                {unit_name(self._by_name[one.callee]): one.wait for one in waits[each.name]},
                self._by_name,
                is_awaited=each.name in awaited,
            )
            for each in self._services
        ]

    def files(self, format: Format) -> dict[str, str]:
        files = {
            f"systemd/{name}": text for unit in self._units for name, text in unit.texts().items()
        }
        return files | {
            path: text for unit in self._units for path, text in unit.installed_files().items()
        }

    def stream(self, format: Format) -> str:
        return "\n".join(text for unit in self._units for text in unit.texts().values())

    def notes(self) -> list[str]:
        concerns: dict[str, Callable[[Service], object]] = {
            "systemd runs no sidecars, and no init step that has its own image, for": lambda one: (
                any(not can_run(each) for each in one.containers[:-1])
            ),
            "an init step has its unit's user, group and capabilities, in": lambda one: any(
                loses_its_security(each, one) for each in one.containers
            ),
            "systemd cannot wait for what is no unit of the same manager, in": lambda one: (
                len(self._waits(one)) < sum(each.wait != "none" for each in one.connections)
            ),
            "systemd does not watch the health of": lambda one: one.main.probes,
            "a unit's volumes have no `size`, in": lambda one: any(
                each.size and each.type in ("scratch", "memory") for each in one.volumes
            ),
            "systemd has no `aliases` for": lambda one: one.aliases,
            "a unit cannot mount a relative `source`, so give an absolute one in": lambda one: any(
                map(is_relative, one.main.mounts)
            ),
            "a unit cannot mount a volume of a container or of another user, in": lambda one: (
                not all(is_within_reach(each, one, self._by_name) for each in one.main.mounts)
            ),
            "a user's unit cannot change its user or add capabilities, in": lambda one: (
                one.is_personal
                and (one.main.security.user is not None or one.main.security.capabilities)
            ),
        }
        found = [note for unit in self._units for note in unit.note()]
        found += notes.on_optional_secrets(
            self._services,
            lambda _, wanted: f"set `config.{wanted.setting}_URI` to `file:` and a key's full path",
        )
        for note, holds in concerns.items():
            found += notes.about((one.name for one in self._services if holds(one)), note)
        return found + notes.on_unused_fields(self._services, "systemd", "local_config")

    def _waits(self, service: Service) -> list[Connection]:
        """The system's units and a user's do not see each other."""
        return [
            one
            for one in service.connections
            if one.wait != "none" and one.callee in self._by_name
            if self._by_name[one.callee].is_personal == service.is_personal
        ]


export = Units
