"""Pairs the items of two arrays, keeping their order, in about linear time.

`difflib` is quadratic where many items are alike. This is patience diff instead: items that occur
once on each side are the anchors, and the gaps between them are aligned on their own.
"""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Hashable, Iterator, Sequence

# Something to tell items apart by: a value for each old item, and for each new one.
Keys = tuple[Sequence[Hashable], Sequence[Hashable]]
_Pairs = Iterator[tuple[int | None, int | None]]


def aligned(*keys: Keys) -> _Pairs:
    """Pairs of indices. Items pair by the first keys, and those between by the next."""
    passes = [(each, only_unique) for each in keys for only_unique in (True, False)]
    old, new = keys[0]
    return _aligned(range(len(old)), range(len(new)), passes)


def _aligned(lefts: range, rights: range, passes: list[tuple[Keys, bool]]) -> _Pairs:
    if not (passes and lefts and rights):
        yield from ((index, None) for index in lefts)
        yield from ((None, index) for index in rights)
        return
    (old, new), only_unique = passes[0]
    sides = old[lefts.start : lefts.stop], new[rights.start : rights.stop]
    start = first = 0
    for left, right in _anchors(*sides, only_unique):
        yield from _aligned(lefts[start:left], rights[first:right], passes[1:])
        yield lefts[left], rights[right]
        start, first = left + 1, right + 1
    yield from _aligned(lefts[start:], rights[first:], passes[1:])


def _anchors(
    old: Sequence[Hashable], new: Sequence[Hashable], only_unique: bool
) -> list[tuple[int, int]]:
    """The common start and end and, between them, the n-th of a value with its n-th."""
    head = _common_start(old, new)
    tail = _common_start(old[head:][::-1], new[head:][::-1])
    lefts, rights = range(head, len(old) - tail), range(head, len(new) - tail)
    places: dict[Hashable, deque[int]] = defaultdict(deque)
    for right in rights:
        places[new[right]].append(right)
    if only_unique:
        counts = Counter(old[left] for left in lefts)
        places = {key: at for key, at in places.items() if len(at) == counts[key] == 1}
    middle = [(left, places[old[left]].popleft()) for left in lefts if places.get(old[left])]
    return [
        *((index, index) for index in range(head)),
        *_longest_in_order(middle),
        *((lefts.stop + index, rights.stop + index) for index in range(tail)),
    ]


def _common_start(old: Sequence[Hashable], new: Sequence[Hashable]) -> int:
    shorter = min(len(old), len(new))
    return next((index for index in range(shorter) if old[index] != new[index]), shorter)


def _longest_in_order(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs whose right indices rise as their left ones do."""
    ends: list[int] = []  # the lowest right index at which a run of each length ends
    lengths = []
    for _, right in pairs:
        lengths.append(length := bisect_left(ends, right))
        ends[length : length + 1] = [right]
    run: list[tuple[int, int]] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - len(run) - 1:
            run.append(pair)
    return run[::-1]
