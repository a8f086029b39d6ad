"""A workspace in the making, which knows where each of its parts came from."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

from provctl.check.inputs import focus
from provctl.core import limits
from provctl.core.data import FieldPath
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Span
from provctl.exporters.renderer import Renderer
from provctl.formats import Document
from provctl.workspace.judge.resolution import Resolution
from provctl.workspace.services import CUSTOM

# Unlike `Fields`, a record that is built up in place.
Record: TypeAlias = dict[str, Any]
# Judges the text of a workspace as if it were on the disk.
Judge: TypeAlias = Callable[[str], tuple[Resolution, Renderer]]


class Origin(NamedTuple):
    document: Document
    path: FieldPath

    def at(self, *steps: str | int) -> "Origin":
        return Origin(self.document, (*self.path, *steps))

    @property
    def span(self) -> Span:
        return focus(self.document.locate(self.path))

    def __str__(self) -> str:
        return f"{self.document.source.name}:{self.span.line}"


class Draft:
    def __init__(self, name: str, mode: str) -> None:
        self.services: dict[str, Record] = {}
        self.data: Record = {
            "name": name,
            "mode": mode,
            "platform": False,
            "security": {},
            "service_defaults": {},
            "services": {"custom_services": self.services},
            "compose_patch": {},
            "resources": [],
            "waive": [],
        }
        self.comments: dict[FieldPath, str] = {}
        self.origins: dict[FieldPath, Origin] = {}
        self._notes: dict[str, dict[str, dict[str, None]]] = {}

    def add_service(self, key: str, origin: Origin) -> Record:
        if len(self.services) == limits.ADOPTED_WORKLOADS:
            message = f"this app has more than {limits.ADOPTED_WORKLOADS:,} services"
            hint = "bring it in part by part"
            raise ProvctlError(Diagnostic("limit.services", message, origin.span, help=hint))
        self.origins[*CUSTOM, key] = origin
        return self.services.setdefault(key, {})

    def relax(self, level: str, reason: str) -> None:
        self.data["security"]["pod_security"] = level
        self.comments["security", "pod_security"] = reason

    def note(self, heading: str, item: str = "", detail: str = "") -> None:
        """A line of the summary, or more on that line: `heading: item (detail, detail), item`."""
        self._notes.setdefault(heading, {}).setdefault(item, {})[detail] = None

    def notes(self) -> list[str]:
        def listed(item: str, details: dict[str, None]) -> str:
            return f"{item} ({', '.join(details)})" if any(details) else item

        lists = {
            heading: ", ".join(listed(*one) for one in items.items())
            for heading, items in self._notes.items()
        }
        return [f"{heading}: {items}" if items else heading for heading, items in lists.items()]

    def origin_of(self, path: FieldPath) -> Origin | None:
        """The nearest known origin, followed further down for as long as the keys are the same."""
        known = (length for length in range(len(path), -1, -1) if path[:length] in self.origins)
        length = next(known, None)
        return None if length is None else self.origins[path[:length]].at(*path[length:])


def part(record: Record, *keys: str) -> Record:
    """The record at a path, which is made if need be."""
    for key in keys:
        record = record.setdefault(key, {})
    return record
