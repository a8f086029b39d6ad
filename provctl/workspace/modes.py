"""The execution modes, as `modes/index.ncl` states them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from provctl.check.nickel_input import NickelInput
from provctl.core.spelling import did_you_mean
from provctl.lang.convert import to_data
from provctl.lang.runtime.records import Record
from provctl.lang.session import load_shipped


@dataclass(frozen=True, eq=False)
class Mode:
    name: str
    safeguards: frozenset[str]
    errors: frozenset[str]
    _entry: Record

    @cached_property
    def preset(self) -> NickelInput:
        return shipped_input(self._entry.get("preset"))

    @cached_property
    def service_preset(self) -> NickelInput:
        """What lies under a service that has an image."""
        return shipped_input(Record({"deployment": self._entry.fields["deployment"]}))

    @property
    def deployment(self) -> Any:
        return self._entry.get("deployment")


def shipped_input(settings: Any) -> NickelInput:
    input = NickelInput(next(iter(settings.fields.values())).metadata.span.source)
    input.data = input.read(settings)
    return input


class Modes:
    """The modes by name, in the index's order."""

    def __init__(self) -> None:
        index: Any = load_shipped("modes/index.ncl")
        entries = index.get("modes")
        self._by_name = {name: _mode(name, entries.get(name)) for name in entries.fields}
        self.names = list(self._by_name)
        self.default = self._by_name[index.get("default_mode")]
        self.safeguards = frozenset[str]().union(
            *(one.safeguards for one in self._by_name.values())
        )

    def __getitem__(self, name: str) -> Mode:
        return self._by_name[name]

    def named(self, text: str) -> str | None:
        """The mode that `text` spells: `multi-user` and `multiuser` are `multi_user`."""
        return next((name for name in self.names if text in spellings(name)), None)

    def hint(self, text: str) -> str:
        return did_you_mean(text, self.names) or f"the modes are {', '.join(self.names)}"


def spellings(name: str) -> list[str]:
    return list(dict.fromkeys(name.replace("_", joint) for joint in ("_", "-", "")))


def _mode(name: str, entry: Record) -> Mode:
    def rule_ids(field: str) -> frozenset[str]:
        ids: Any = to_data(entry.lazy(field))
        return frozenset(ids)

    return Mode(name, rule_ids("safeguards"), rule_ids("errors"), entry)
