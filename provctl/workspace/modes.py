"""The execution modes, as `modes/index.ncl` states them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from provctl.check.nickel_input import NickelInput
from provctl.core.spelling import did_you_mean
from provctl.lang.convert import to_data
from provctl.lang.session import load_shipped

if TYPE_CHECKING:
    from provctl.lang.runtime.records import Record


@dataclass(frozen=True, eq=False)
class Mode:
    name: str
    safeguards: frozenset[str]
    errors: frozenset[str]
    _entry: Record

    @cached_property
    def preset(self) -> NickelInput:
        settings: Any = self._entry.get("preset")
        preset = NickelInput(settings.fields["mode_name"].metadata.span.source)
        preset.data = preset.read(settings)
        return preset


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
