"""Nested bindings that are never copied, yet can be read as they were at any earlier moment."""

from bisect import bisect_right
from operator import itemgetter
from typing import Generic, TypeVar

T = TypeVar("T")


class Scope(Generic[T]):
    """Each name keeps a history of what it has meant, and `now` ticks with every change."""

    def __init__(self) -> None:
        self.now = 0
        self._history: dict[str, list[tuple[int, T | None]]] = {}
        self._shadowed: list[tuple[str, T | None]] = []

    def get(self, name: str) -> T | None:
        history = self._history.get(name)
        return history[-1][1] if history else None

    def get_at(self, name: str, moment: int) -> T | None:
        history = self._history.get(name, [])
        count = bisect_right(history, moment, key=itemgetter(0))
        return history[count - 1][1] if count else None

    def bind(self, name: str, meaning: T) -> None:
        self._shadowed.append((name, self.get(name)))
        self._set(name, meaning)

    def mark(self) -> int:
        return len(self._shadowed)

    def restore(self, mark: int) -> None:
        """End the bindings made since `mark`."""
        while len(self._shadowed) > mark:
            self._set(*self._shadowed.pop())

    def _set(self, name: str, meaning: T | None) -> None:
        self.now += 1
        self._history.setdefault(name, []).append((self.now, meaning))
