"""Spares an editor the rules that an edit cannot have affected.

A rule is a pure function, and its data is lazy. So it is given data that notes which parts are
read, and it says the same as long as none of those parts changes. Rules are four fifths of the
time of a check.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from provctl.core.data import value_at
from provctl.lang.convert import from_data
from provctl.lang.runtime.records import Field, Record
from provctl.lang.runtime.values import Thunk, force

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.runtime.values import Lazy, Value

_T = TypeVar("_T")


class Memory(Generic[_T]):
    """The answers that were given about some data, each with the paths that it rests on."""

    def __init__(self) -> None:
        self._data: Any = None
        self._answers: dict[Hashable, tuple[_T, set[FieldPath]]] = {}

    def turn_to(self, data: Any) -> None:
        """Forget the answers that may not hold for this data."""
        changed = set(_changes(self._data, data, ()))
        kept = {key: one for key, one in self._answers.items() if one[1].isdisjoint(changed)}
        self._data, self._answers = data, kept

    def answer(self, key: Hashable, path: FieldPath, ask: Callable[[Lazy], _T]) -> _T:
        """What `ask`, which `key` stands for, says of the part at a path."""
        if key not in self._answers:
            read = {path[:length] for length in range(len(path))}
            self._answers[key] = ask(Thunk(_noted, (value_at(self._data, path), path, read))), read
        return self._answers[key][0]


Memories = dict[str, Memory[Any]]
active: ContextVar[Memories | None] = ContextVar("memories", default=None)


@contextmanager
def remembering(memories: Memories) -> Iterator[None]:
    """Let the built-in rules keep what they find in `memories`, which start empty."""
    token = active.set(memories)
    try:
        yield
    finally:
        active.reset(token)


def _noted(part: tuple[Any, FieldPath, set[FieldPath]]) -> Value:
    data, path, read = part
    read.add(path)
    if isinstance(data, dict):
        items = data.items()
        return Record({key: Field(Thunk(_noted, (one, (*path, key), read))) for key, one in items})
    if isinstance(data, list):
        return [Thunk(_noted, (one, (*path, index), read)) for index, one in enumerate(data)]
    return force(from_data(data))


def _changes(old: Any, new: Any, path: FieldPath) -> Iterator[FieldPath]:
    """Where a reader would see a difference: in a scalar, a record's keys or an array's length."""
    if isinstance(old, dict) and isinstance(new, dict):
        steps: Any = [key for key in old if key in new]
        is_same = list(old) == list(new)
    elif isinstance(old, list) and isinstance(new, list):
        steps, is_same = range(min(len(old), len(new))), len(old) == len(new)
    else:
        steps, is_same = (), type(old) is type(new) and old == new  # to Python, True is 1
    if not is_same:
        yield path
    for step in steps:
        one, other = old[step], new[step]
        if one is not other and not (type(one) is str and one == other):
            yield from _changes(one, other, (*path, step))
