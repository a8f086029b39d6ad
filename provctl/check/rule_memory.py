"""Spares an editor, or a run over many workspaces or services, the rules whose answer is known.

A rule is a pure function, and its data is lazy. So it is given data that notes what is seen of it,
and it says the same of any data that looks the same there. Rules are most of a whole check.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from provctl.lang.convert import from_data
from provctl.lang.runtime.records import Field, Record
from provctl.lang.runtime.values import Thunk, force

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Lazy, Value

_T = TypeVar("_T")

# Half-typed text is faulty for a while, and then much as it was before.
_ANSWERS_KEPT = 3
_CHECKS_KEPT = 50
# After this many new answers in a row, only every so many is kept: noting doubles the work.
_PATIENCE = 16

# The parts of some data that have been read, each with those of its own parts.
_Seen: TypeAlias = "dict[str | int, _Seen]"


class _Answer(NamedTuple):
    """What a rule `found` in `data[0]`."""

    data: list[Any]
    seen: _Seen
    found: Any


class _Question:
    __slots__ = ("answers", "misses")

    def __init__(self) -> None:
        self.answers: list[_Answer] = []  # the one that served last is first
        self.misses = 0


class RuleMemory:
    """The last few answers to each question, with what each has seen of its data."""

    def __init__(self) -> None:
        self._questions: dict[Hashable, _Question] = {}
        self._earlier: dict[Hashable, _Question] = {}
        self._made: list[tuple[object, Any, Any]] = []
        self._checks = 0

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """For one check. In time, a question that is no longer asked is forgotten."""
        self._checks += 1
        if self._checks % _CHECKS_KEPT == 0:
            self._earlier, self._questions = self._questions, {}
        token = active.set(self)
        try:
            yield
        finally:
            active.reset(token)

    def answer(self, key: Hashable, data: Any, value: Lazy, ask: Callable[[Lazy], _T]) -> _T:
        """What `ask`, which `key` stands for, says of some data. `value` is that data in Nickel."""
        question = self._questions.get(key)
        if question is None:
            question = self._questions[key] = self._earlier.pop(key, _Question())
        answers, held = question.answers, [data]
        for index, known in enumerate(answers):
            if _looks_alike(known.seen, known.data, held):
                if index:
                    answers.insert(0, answers.pop(index))
                question.misses = 0
                found: _T = known.found
                return found
        question.misses += 1
        if question.misses > _PATIENCE and question.misses % _PATIENCE:
            return ask(value)
        seen: _Seen = {}
        found = ask(Thunk(_noted, (held, 0, seen)))
        question.answers = [_Answer(held, seen, found), *answers][:_ANSWERS_KEPT]
        return found

    def made(self, make: Callable[[Any], _T], data: Any) -> _T:
        """`make(data)`, which is pure. Most keystrokes change no value."""
        # `==` soon tells most data apart, and `repr` then sees the order of keys, and True from 1.
        alike = (one for one in self._made if one[:2] == (make, data))
        entry = next((one for one in alike if repr(one[1]) == repr(data)), None)
        entry = entry or (make, data, make(data))
        self._made = [entry, *(one for one in self._made if one is not entry)][:_ANSWERS_KEPT]
        made: _T = entry[2]
        return made


active: ContextVar[RuleMemory | None] = ContextVar("rule_memory", default=None)


def _looks_alike(seen: _Seen, old: Any, new: Any) -> bool:
    """Whether the parts that were seen have the same scalar, keys or length in two holders."""
    for step, inner in seen.items():
        before, now = old[step], new[step]
        if before is now:
            continue
        if type(before) is not type(now):  # to Python, True equals 1
            return False
        if isinstance(before, dict):
            is_alike = before.keys() == now.keys()
        else:
            is_alike = len(before) == len(now) if isinstance(before, list) else before == now
        if not is_alike or (inner and not _looks_alike(inner, before, now)):
            return False
    return True


def _noted(part: tuple[Any, str | int, _Seen]) -> Value:
    holder, step, above = part
    data = holder[step]
    seen = above[step] = {}
    if isinstance(data, dict):
        return Record({key: Field(Thunk(_noted, (data, key, seen))) for key in data})
    if isinstance(data, list):
        return [Thunk(_noted, (data, index, seen)) for index in range(len(data))]
    return force(from_data(data))
