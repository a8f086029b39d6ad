"""The execution modes, as `modes/index.ncl` states them and as `.provctl.yaml` adds to them."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from provctl.check.nickel_input import NickelInput
from provctl.core.spelling import did_you_mean
from provctl.lang.convert import to_data
from provctl.lang.runtime.records import Record
from provctl.lang.session import load_shipped

if TYPE_CHECKING:
    from provctl.check.own_file import OwnValue


@dataclass(frozen=True, eq=False)
class Mode:
    """A team's mode has all that its built-in one has, and the `definitions` that lead from it."""

    built_in: str
    safeguards: frozenset[str]
    errors: frozenset[str]
    _entry: Record
    definitions: tuple[OwnValue, ...] = ()

    @cached_property
    def lineage(self) -> list[str]:
        """The built-in mode's name first, and this one's last."""
        return [self.built_in, *(str(entry.path[-1]) for entry in self.definitions)]

    @property
    def name(self) -> str:
        return self.lineage[-1]

    def derived(self, definition: OwnValue) -> Mode:
        return replace(self, definitions=(*self.definitions, definition))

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
        self.is_organised = False  # whether a `.provctl.yaml` applies
        self.default = self._by_name[index.get("default_mode")]
        self.safeguards = frozenset[str]().union(
            *(one.safeguards for one in self._by_name.values())
        )

    def __getitem__(self, name: str) -> Mode:
        return self._by_name[name]

    def organised(self) -> Modes:
        """A copy that may be added to."""
        modes = copy(self)
        modes._by_name, modes.names, modes.is_organised = {**self._by_name}, [*self.names], True
        return modes

    def add(self, mode: Mode) -> None:
        self._by_name[mode.name] = mode
        self.names.append(mode.name)

    def named(self, text: str) -> str | None:
        """The mode that `text` spells: `multi-user` and `multiuser` are `multi_user`."""
        return next((name for name in self.names if text in spellings(name)), None)

    def hint(self, text: str, others: Iterable[str] = ()) -> str:
        names = list(dict.fromkeys([*self.names, *others]))
        return did_you_mean(text, names) or f"the modes are {', '.join(names)}"


def spellings(name: str) -> list[str]:
    return list(dict.fromkeys(name.replace("_", joint) for joint in ("_", "-", "")))


def _mode(name: str, entry: Record) -> Mode:
    def rule_ids(field: str) -> frozenset[str]:
        ids: Any = to_data(entry.lazy(field))
        return frozenset(ids)

    return Mode(name, rule_ids("safeguards"), rule_ids("errors"), entry)
