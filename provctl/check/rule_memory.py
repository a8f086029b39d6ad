"""Spares an editor the rules that an edit cannot have affected.

A rule is a pure function, and its data is lazy. So it is given data that notes what is seen of it,
and it says the same of any data that looks the same there. Rules are four fifths of a whole check.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from provctl.lang.convert import from_data
from provctl.lang.runtime.records import Field, Record
from provctl.lang.runtime.values import Thunk, force

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.runtime.values import Lazy, Value

_T = TypeVar("_T")
# What a reader sees at each path before it reads further: a scalar, some keys, or a length.
Looks: TypeAlias = "dict[FieldPath, object]"

# Half-typed text is faulty for a while, and then much as it was before.
_ANSWERS_KEPT = 3
_CHECKS_KEPT = 50


class RuleMemory:
    """The last few answers to each question, with what each has seen of its data."""

    def __init__(self) -> None:
        self._answers: dict[Hashable, list[tuple[Looks, Any]]] = {}
        self._earlier: dict[Hashable, list[tuple[Looks, Any]]] = {}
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

    def answer(self, question: Hashable, data: Any, looks: Looks, ask: Callable[[Lazy], _T]) -> _T:
        """What `ask`, which `question` stands for, says of data with these `looks`."""
        answers = self._answers.get(question) or self._earlier.pop(question, [])
        fitting = (one for one in answers if one[0].items() <= looks.items())
        found: tuple[Looks, _T] | None = next(fitting, None)
        if found is None:
            seen: set[FieldPath] = set()
            answer = ask(Thunk(_noted, (data, (), seen)))
            found = {path: looks[path] for path in seen}, answer
        others = [one for one in answers if one is not found]
        self._answers[question] = [found, *others][:_ANSWERS_KEPT]
        return found[1]


active: ContextVar[RuleMemory | None] = ContextVar("rule_memory", default=None)


def looks_of(data: Any) -> Looks:
    looks: Looks = {}
    pending: list[tuple[FieldPath, Any]] = [((), data)]
    for path, part in pending:
        if type(part) is str:
            looks[path] = part
        elif isinstance(part, dict):
            looks[path] = list(part)
            pending += [((*path, key), one) for key, one in part.items()]
        elif isinstance(part, list):
            looks[path] = len(part)
            pending += [((*path, index), one) for index, one in enumerate(part)]
        else:
            looks[path] = type(part), part  # to Python, True is 1
    return looks


def _noted(part: tuple[Any, FieldPath, set[FieldPath]]) -> Value:
    data, path, seen = part
    seen.add(path)
    if isinstance(data, dict):
        items = data.items()
        return Record({key: Field(Thunk(_noted, (one, (*path, key), seen))) for key, one in items})
    if isinstance(data, list):
        return [Thunk(_noted, (one, (*path, index), seen)) for index, one in enumerate(data)]
    return force(from_data(data))
