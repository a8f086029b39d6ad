"""Nickel's regular expressions: Rust's dialect, matched in linear time by RE2.

`parser` reads a pattern into a tree, and `program` writes that tree for RE2. A match counts only
if it starts and ends between grapheme clusters:

    std.string.is_match "e" "e\\u{301}"   # false
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from provctl.lang import graphemes

if TYPE_CHECKING:
    from provctl.lang.regex.program import CompiledRegex

_SHORT = 63


class RegexMatch:
    """Offsets in code points, the clusters before the match, and its text and each group's."""

    __slots__ = ("cluster", "end", "groups", "start")

    def __init__(self, start: int, end: int, cluster: int, groups: list[str]) -> None:
        self.start = start
        self.end = end
        self.cluster = cluster
        self.groups = groups


@lru_cache(maxsize=1024)
def _compile(source: str) -> CompiledRegex:
    from provctl.lang.regex.program import CompiledRegex

    return CompiledRegex(source)


@lru_cache(maxsize=1024)
def matcher(pattern: str) -> Callable[[str], bool]:
    """`std.string.is_match pattern`. Raises an EvalError if the pattern is invalid."""
    search_ascii = _compile(pattern).search_ascii

    def is_match(text: str) -> bool:
        if text.isascii() and "\r\n" not in text:
            return search_ascii(text.encode()) is not None
        return next(find_all(pattern, text), None) is not None

    # Names and keys recur throughout a set of files, and RE2's wrapper costs ten look-ups.
    remembered = lru_cache(maxsize=256)(is_match)
    return lambda text: remembered(text) if len(text) <= _SHORT else is_match(text)


def find_all(pattern: str, text: str) -> Iterator[RegexMatch]:
    """The matches that do not overlap, in order. A group that took no part is empty."""
    compiled = _compile(pattern)
    edges = None if graphemes.is_simple(text) else graphemes.boundaries(text)
    for spans in compiled.spans(text):
        start, end = spans[0]
        if edges is None or (start in edges and end in edges):
            cluster = start if edges is None else edges[start]
            yield RegexMatch(start, end, cluster, [text[low:high] for low, high in spans])
