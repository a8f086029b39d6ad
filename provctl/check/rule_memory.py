"""Spares an editor, or a run over many workspaces, the rules whose answer is known.

A rule is a pure function, and its data is lazy. So it is given data that notes what is seen of it,
and it says the same of any data that looks the same there. Rules are four fifths of a whole check.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeVar, cast

from provctl.core.data import value_at
from provctl.lang.convert import from_data
from provctl.lang.runtime.records import Field, Record
from provctl.lang.runtime.values import Thunk, force

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.runtime.values import Lazy, Value

_T = TypeVar("_T")

# Half-typed text is faulty for a while, and then much as it was before.
_ANSWERS_KEPT = 3
_CHECKS_KEPT = 50


class _Answer:
    """What a rule `found` in some data, of which it has `seen` some paths."""

    def __init__(self, data: Any) -> None:
        self.data = data
        self.found: object = None
        self.seen: set[FieldPath] = set()
        # To Python, True equals 1. So the type of each such value is kept too.
        self.bits: list[tuple[FieldPath, type]] = []


class RuleMemory:
    """The last few answers to each question, with what each has seen of its data."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, list[_Answer]] = {}
        self._earlier: dict[Hashable, list[_Answer]] = {}
        self._made: dict[Hashable, Any] = {}
        self._checks = 0

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """For one check. In time, a question that is no longer asked is forgotten."""
        self._checks += 1
        if self._checks % _CHECKS_KEPT == 0:
            self._earlier, self._answers = self._answers, {}
        token = active.set(self)
        try:
            yield
        finally:
            active.reset(token)

    def answer(self, question: Hashable, version: Version, ask: Callable[[Lazy], _T]) -> _T:
        """What `ask`, which `question` stands for, says of some data."""
        answers = self._answers.get(question) or self._earlier.pop(question, [])
        known = next((one for one in answers if version.looks_as_to(one)), None)
        if known is None:
            known = _Answer(version.data)
            known.found = ask(Thunk(_noted, (version.data, (), known)))
        known.data = version.data
        others = [one for one in answers if one is not known]
        self._answers[question] = [known, *others][:_ANSWERS_KEPT]
        return cast("_T", known.found)

    def made(self, make: Callable[[Any], _T], data: Any) -> _T:
        """`make(data)`, which is pure. Most keystrokes change no value."""
        key = make, repr(data)
        made: _T = self._made.pop(key) if key in self._made else make(data)
        self._made = dict([*self._made.items(), (key, made)][-_ANSWERS_KEPT:])
        return made


active: ContextVar[RuleMemory | None] = ContextVar("rule_memory", default=None)


class Version:
    """Data as it is now. Many rules last saw the same earlier data, which is compared once."""

    def __init__(self, data: Any) -> None:
        self.data = data
        self._compared: dict[int, tuple[Any, set[FieldPath]]] = {}

    def looks_as_to(self, answer: _Answer) -> bool:
        """Whether a rule would see here what it saw when it gave an answer."""
        earlier = answer.data
        if earlier is self.data:
            return True
        if id(earlier) not in self._compared:
            self._compared[id(earlier)] = earlier, set(_changes(earlier, self.data, ()))
        return answer.seen.isdisjoint(self._compared[id(earlier)][1]) and all(
            type(value_at(self.data, path)) is kind for path, kind in answer.bits
        )


def _changes(old: Any, new: Any, path: FieldPath) -> Iterator[FieldPath]:
    """Where a reader would see a difference: in a scalar, a record's keys or an array's length."""
    if old == new:
        return
    steps: Iterable[str | int] = ()
    is_same = False
    if isinstance(old, dict) and isinstance(new, dict):
        steps, is_same = old.keys() & new.keys(), old.keys() == new.keys()
    elif isinstance(old, list) and isinstance(new, list):
        steps, is_same = range(min(len(old), len(new))), len(old) == len(new)
    if not is_same:
        yield path
    for step in steps:
        yield from _changes(old[step], new[step], (*path, step))


def _noted(part: tuple[Any, FieldPath, _Answer]) -> Value:
    data, path, answer = part
    answer.seen.add(path)
    if isinstance(data, dict):
        return Record(
            {key: Field(Thunk(_noted, (data[key], (*path, key), answer))) for key in data}
        )
    if isinstance(data, list):
        return [Thunk(_noted, (one, (*path, index), answer)) for index, one in enumerate(data)]
    if data in (0, 1):
        answer.bits.append((path, type(data)))
    return force(from_data(data))
