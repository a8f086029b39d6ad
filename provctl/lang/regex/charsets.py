"""Sets of characters.

A set is never listed in full. It is asked which characters of one small alphabet it holds, ASCII
or those of the text at hand, and answers with a bit mask. So Unicode classes and set operations
are exact, and cost RE2 nothing.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Final, TypeAlias

# From the characters of an alphabet, in order, to a mask with one bit for each.
CharSet: TypeAlias = Callable[[str], int]

ASCII: Final = bytes(range(128)).decode()
_FOLDING_TO_ASCII = "\u017f\u212a"
_LAST_CASED = 0x1E943

# Each pair of characters is a range.
POSIX_CLASSES: Final = {
    "alnum": "09AZaz",
    "alpha": "AZaz",
    "ascii": "\x00\x7f",
    "blank": "\t\t  ",
    "cntrl": "\x00\x1f\x7f\x7f",
    "digit": "09",
    "graph": "!~",
    "lower": "az",
    "print": " ~",
    "punct": "!/:@[`{~",
    "space": "\t\r  ",
    "upper": "AZ",
    "word": "09AZ__az",
    "xdigit": "09AFaf",
}
_PERL_CLASSES = {
    "d": ("digit", r"\p{Nd}"),
    "s": ("space", r"\p{White_Space}"),
    "w": ("word", r"[\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}]"),
}


@lru_cache(maxsize=1024)
def span(low: str, high: str) -> CharSet:
    return lambda alphabet: (1 << bisect_right(alphabet, high)) - (1 << bisect_left(alphabet, low))


def union(parts: list[CharSet]) -> CharSet:
    def members(alphabet: str) -> int:
        mask = 0
        for part in parts:
            mask |= part(alphabet)
        return mask

    return members


def complement(charset: CharSet) -> CharSet:
    return lambda alphabet: charset(alphabet) ^ ((1 << len(alphabet)) - 1)


def combine(operator: str, left: CharSet, right: CharSet) -> CharSet:
    """`&&`, `--` or `~~`."""
    if operator == "~~":
        return lambda alphabet: left(alphabet) ^ right(alphabet)
    other = right if operator == "&&" else complement(right)
    return lambda alphabet: left(alphabet) & other(alphabet)


def posix(name: str) -> CharSet:
    ends = POSIX_CLASSES[name]
    return union([span(ends[index], ends[index + 1]) for index in range(0, len(ends), 2)])


def perl(letter: str, *, unicode: bool) -> CharSet:
    r"""`\d`, `\s` or `\w`."""
    name, source = _PERL_CLASSES[letter]
    narrow = posix(name)
    if not unicode:
        return narrow

    def members(alphabet: str) -> int:
        # Importing `regex` takes 10 ms, and every pattern that ignores case asks about these two.
        if alphabet.endswith(_FOLDING_TO_ASCII) and alphabet[:-2].isascii():
            return narrow(alphabet) | (0b11 << len(alphabet) - 2 if letter == "w" else 0)
        return narrow(alphabet) if alphabet.isascii() else _scan(source, alphabet)

    return members


def unicode_class(name: str) -> CharSet | None:
    r"""`\p{name}`, if Unicode has such a class."""
    import regex

    source = rf"\p{{{name}}}"
    if not regex.fullmatch(r"[\w -]+(?:[=:][\w .-]+)?", name):
        return None
    try:
        regex.compile(source)
    except regex.error:
        return None
    return lambda alphabet: _scan(source, alphabet)


def _scan(source: str, alphabet: str) -> int:
    import regex

    runs = regex.finditer(source + "+", alphabet)
    return sum((1 << run.end()) - (1 << run.start()) for run in runs)


def ignoring_case(charset: CharSet, *, unicode: bool) -> CharSet:
    """The characters that are in a set themselves, or in another case."""

    def members(alphabet: str) -> int:
        wider, _ = _case_groups(alphabet, unicode)
        return _with_other_cases(charset(wider), alphabet, unicode)

    return members


@lru_cache(maxsize=256)
def _with_other_cases(found: int, alphabet: str, unicode: bool) -> int:
    """Kept, since a pattern has the same few letters many times."""
    _, groups = _case_groups(alphabet, unicode)
    return sum(1 << index for index, group in enumerate(groups) if found & group)


_ASCII_CASES = {letter: letter + letter.swapcase() for letter in ASCII if letter.isalpha()}
# The long s and the Kelvin sign are the only other characters that fold to ASCII.
_CASES_OF_ASCII = _ASCII_CASES | {
    letter: cases for cases in ("sS\u017f", "kK\u212a") for letter in cases[:2]
}


@lru_cache(maxsize=8)
def _case_groups(alphabet: str, unicode: bool) -> tuple[str, list[int]]:
    """The alphabet with all its other cases, and in that the mask of each character's cases."""
    cases = _ASCII_CASES if not unicode else _CASES_OF_ASCII if alphabet.isascii() else _cases()
    groups = [cases.get(character, character) for character in alphabet]
    wider = "".join(sorted(set("".join(groups))))
    bits = {character: 1 << index for index, character in enumerate(wider)}
    return wider, [sum(bits[character] for character in group) for group in groups]


@cache
def _cases() -> dict[str, str]:
    """For each character that has other cases, all of them, by Unicode's simple folding."""
    groups: dict[str, str] = {}
    for character in map(chr, range(_LAST_CASED + 1)):
        folded = character.casefold()
        if folded != character:
            groups[folded] = groups.get(folded, folded if len(folded) == 1 else "") + character
    return {character: group for group in groups.values() for character in group}
