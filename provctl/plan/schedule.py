"""Reads a schedule as Kubernetes does, so that other targets can say the same."""

import re
from typing import NamedTuple

from provctl.core.data import FieldPath
from provctl.plan.faults import PlanFaults
from provctl.plan.model import Schedule

WEEKDAYS = ("sun", "mon", "tue", "wed", "thu", "fri", "sat")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAMED = {
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
    "@monthly": "0 0 1 * *",
    "@weekly": "0 0 * * 0",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@hourly": "0 * * * *",
}
_RANGE = re.compile(r"(?:[*?]|(\w{1,4})(?:-(\w{1,4}))?)(?:/([0-9]{1,4}))?", re.ASCII)
_LONGEST_MONTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


class _Unit(NamedTuple):
    noun: str
    first: int
    last: int
    names: tuple[str, ...] = ()


_UNITS = (
    _Unit("minute", 0, 59),
    _Unit("hour", 0, 23),
    _Unit("day", 1, 31),
    _Unit("month", 1, 12, _MONTHS),
    _Unit("weekday", 0, 6, WEEKDAYS),
)


def read_schedule(text: str, path: FieldPath, faults: PlanFaults) -> Schedule:
    words = _NAMED.get(text, text).split()
    fields: list[tuple[int, ...] | None] = []
    if len(words) != len(_UNITS):
        faults.add(
            "service.schedule",
            f"`{text}` is no schedule",
            path,
            f"use five fields, or one of {', '.join(_NAMED)}",
        )
        words = ["*"] * len(_UNITS)
    for word, unit in zip(words, _UNITS, strict=True):
        try:
            fields.append(_values(word, unit))
        except ValueError:
            hint = f"use {unit.first} to {unit.last}" + "; Sunday is 0" * (unit.names == WEEKDAYS)
            faults.add("service.schedule", f"`{word}` is no valid {unit.noun}", path, hint)
            fields.append(None)
    days, months, weekdays = fields[2:]
    if (
        days
        and months
        and not weekdays
        and days[0] > max(_LONGEST_MONTHS[one - 1] for one in months)
    ):
        faults.add(
            "service.schedule", "this day never comes", path, "choose a day that the month has"
        )
    return Schedule(origin=path, text=text, fields=(*fields,))


def _values(word: str, unit: _Unit) -> tuple[int, ...] | None:
    values: set[int] = set()
    is_every = False
    for part in word.split(","):
        match = _RANGE.fullmatch(part)
        if match is None:
            raise ValueError(part)
        start, end, step = match.groups()
        first = _number(start, unit) if start else unit.first
        last = _number(end, unit) if end else first if start and not step else unit.last
        if first > last:
            raise ValueError(part)
        values.update(range(first, last + 1, int(step or 1)))
        is_every |= not start and int(step or 1) == 1
    return None if is_every else tuple(sorted(values))


def _number(word: str, unit: _Unit) -> int:
    number = int(word) if word.isdecimal() else unit.first + unit.names.index(word.lower())
    if not unit.first <= number <= unit.last:
        raise ValueError(word)
    return number
