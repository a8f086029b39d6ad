"""Lets evaluation go on after a broken contract, so that one run finds every fault.

Nickel stops at the first blame. While a `Recovery` is active, blame on a record or array of the
input is noted instead, and checking goes on inside it. The verdict is the same either way: a
fault is noted only where Nickel would have stopped.
"""

from __future__ import annotations

from contextvars import ContextVar
from typing import TYPE_CHECKING

from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import DataString, TrackedArray, peek

if TYPE_CHECKING:
    from provctl.lang.runtime.data_origin import DataOrigin
    from provctl.lang.runtime.errors import EvalError
    from provctl.lang.runtime.values import Lazy, Value


class Recovery:
    """What one check of one input has run into."""

    def __init__(self) -> None:
        self.errors: list[EvalError] = []
        self.warnings: list[tuple[DataOrigin, Value]] = []
        # The most checked form of each part of the input. When a later contract fails on that
        # part as a whole, the faults inside it can still be found here.
        self.progress: dict[DataOrigin, Value] = {}

    def progress_of(self, lazy: Lazy) -> Value:
        origin = origin_of(lazy)
        return self.progress.get(origin) if origin else None


active: ContextVar[Recovery | None] = ContextVar("recovery", default=None)
# While this is set, advice counts as much as any contract: see `lang/beyond.py`.
heeding: ContextVar[bool] = ContextVar("heeding", default=False)


def origin_of(lazy: Lazy) -> DataOrigin | None:
    value = peek(lazy)
    return value.origin if isinstance(value, Record | TrackedArray | DataString) else None


def remember(lazy: Lazy) -> None:
    """Keep a record or array of the input as far as it has been checked."""
    recovering = active.get()
    value = peek(lazy)
    if recovering and isinstance(value, Record | TrackedArray) and value.origin:
        recovering.progress[value.origin] = value


def warn(value: Value, contract: Value) -> None:
    """Note that a contract let a part of the input pass, but has something to say about it."""
    recovering, origin = active.get(), origin_of(value)
    if recovering and origin:
        recovering.warnings.append((origin, contract))
