"""Finds what a misspelt name was meant to be, and whether anything else could have been meant."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

_LONGEST = 200
_SHORTEST = 3  # a shorter name is one slip away from almost anything
_LONG = 8  # from here on, a name is still itself after two slips
_FAR = 4
_FEW = 100


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` most likely means, ignoring case and `-` or `_`."""
    names = tuple(candidates)
    return (_kept_closest if len(names) <= _FEW else _closest)(word[:_LONGEST], names)


def _closest(word: str, candidates: tuple[str, ...]) -> str | None:
    from difflib import get_close_matches

    names = {_fold(candidate): candidate for candidate in candidates}
    typed = _fold(word)
    near = [name for name in names if _is_slip(typed, name)]
    if near:
        return names[min(near, key=lambda name: (_slips(typed, name), name))]
    matches = get_close_matches(typed, names, n=1, cutoff=0.72)
    return names[matches[0]] if matches else None


# One slip is often made in many places, and each report of it asks several times.
_kept_closest = lru_cache(maxsize=256)(_closest)


def did_you_mean(word: str, candidates: Iterable[str]) -> str | None:
    match = closest(word, candidates)
    return None if match is None else f"did you mean `{match}`?"


def is_only_reading(word: str, meant: str, candidates: Iterable[str]) -> bool:
    """Whether `word` is a slip for `meant`, and every other candidate is clearly further off."""
    typed, name = _fold(word), _fold(meant)
    if (typed != name and _family(word) == _family(meant)) or not _is_slip(typed, name):
        return False
    slips = _slips(typed, name)
    margin = slips + 1 if slips else 0
    return all(_slips(typed, _fold(other)) > margin for other in candidates if other != meant)


def _family(name: str) -> str:
    """What names of two things may share: `db1` and `db2`, `size_mb` and `size_gb`, `http(s)`."""
    return _fold(re.sub(r"(?i)\d+|(?<=[_-])[a-z]{1,2}(?=\.|$)|https?", "0", name[:_LONGEST]))


def _fold(name: str) -> str:
    return name[:_LONGEST].lower().replace("_", "").replace("-", "")


def _is_slip(typed: str, name: str) -> bool:
    slips = _slips(typed, name)
    if slips == 2:
        # Side by side, two changed letters make another word: `min` and `max`, `in-secure`.
        return len(name) >= _LONG and max(map(len, _differing(typed, name))) > 2
    return slips == 0 or (slips == 1 and len(name) >= _SHORTEST)


def _differing(one: str, other: str) -> tuple[str, str]:
    """Both words without the start and the end that they share."""
    for _ in range(2):
        shared = len([*takewhile(bool, map(str.__eq__, one, other))])
        one, other = one[shared:][::-1], other[shared:][::-1]
    return one, other


def _slips(one: str, other: str, most: int = _FAR) -> int:
    """How many letters were added, lost, changed or swapped. It counts no further than `most`."""
    if abs(len(one) - len(other)) >= most or len({*one} ^ {*other}) >= 2 * most:
        return most
    one, other = _differing(one, other)
    if not (one and other):
        return len(one + other)
    rests = [(one[1:], other[1:]), (one[1:], other), (one, other[1:])]
    if one[:2] == other[1::-1]:
        rests.append((one[2:], other[2:]))
    return 1 + min(_slips(*rest, most - 1) for rest in rests)
