"""Gives each record and shared type of a graph a name of its own."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, count

from provctl.schema.exporting import type_graph as f


class Names:
    """A name from the contract if there is one, else one from the field that leads there."""

    def __init__(self, root: f.Use, root_name: str, reserved: Iterable[str] = ()) -> None:
        self._taken = set(reserved)
        self._names: dict[f.Type | f.Record, str] = {}
        self._first_uses: dict[f.Type | f.Record, f.Use] = {}
        self.counts: Counter[f.Type | f.Record] = Counter()
        for use in f.uses(root):
            self._count(use)
        self.root = subject(root.type)
        self._names[self.root] = self._claim([pascal_case(root_name)])
        for one in self._first_uses:
            if one.name and (isinstance(one, f.Record) or subject(one) is one):
                self.of(one)

    def _count(self, use: f.Use) -> None:
        type = use.type.without_null or use.type
        self._first_uses.setdefault(type, use)
        self.counts[type] += 1
        # The records of a union are written once for the union, however often that is used.
        if self.counts[type] == 1 or subject(type) is not type:
            for record in filter(None, map(as_model, type.cases)):
                self._first_uses.setdefault(record, use)
                self.counts[record] += 1

    def of(self, named: f.Type | f.Record) -> str:
        if named not in self._names:
            use = self._first_uses.get(named, f.Use(f.ANY))
            owner = next((one for one in use.trail() if one.field), use)
            field = owner.path[-1] if owner.path else ""
            own = pascal_case(named.name or (field if use is owner else f"{field} item"))
            parent = self._names.get(owner.holder) if isinstance(owner.holder, f.Record) else None
            self._names[named] = self._claim([own, parent + own] if parent else [own])
        return self._names[named]

    def rename(self, named: f.Type | f.Record, wish: str) -> None:
        """The old name stays taken."""
        self._names[named] = self._claim([wish])

    def _claim(self, wishes: list[str]) -> str:
        numbered = (f"{wishes[0]}{number}" for number in count(2))
        name = next(one for one in chain(wishes, numbered) if one not in self._taken)
        self._taken.add(name)
        return name


def as_model(case: f.Case) -> f.Record | None:
    """The case, if it is a record of listed fields."""
    return case if isinstance(case, f.Record) and not case.is_dictionary else None


def subject(type: f.Type) -> f.Type | f.Record:
    """What bears the name: the record, for a type that is nothing else."""
    return (as_model(type.cases[0]) if len(type.cases) == 1 else None) or type


def pascal_case(text: str) -> str:
    name = "".join(word[0].upper() + word[1:] for word in re.findall("[A-Za-z0-9]+", text))
    return name if name[:1].isalpha() else f"Value{name}"
