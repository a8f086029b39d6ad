"""Writes a parsed pattern for RE2, and runs it.

RE2 only ever sees ASCII's meaning of `\\w`, `\\b` and the rest. Other text is first translated:
characters that the pattern cannot tell apart become one stand-in, which is a word character just
when they are. The offsets stay the same, and the program stays small.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import chain, count
from typing import TypeAlias

import re2

from provctl.lang.regex import charsets
from provctl.lang.regex.charsets import ASCII
from provctl.lang.regex.parser import Group, Node, Parser, Repeat, invalid

Span: TypeAlias = tuple[int, int]

_NO_SPAN = (-1, -1)
# RE2 refuses counts above this, and nested counts whose product is.
_MOST_REPEATS = 1000
# Rust refuses a program of 10 MiB, which is about this many steps.
_MOST_STEPS = 330_000
_MOST_MEMORY = 64 * 2**20

_WORD = charsets.perl("w", unicode=True)
_ASCII_WORD = charsets.posix("word")
_WORD_CODES = [code for code in range(128) if _ASCII_WORD(chr(code))]
_OTHER_CODES = [code for code in range(128) if code not in _WORD_CODES and code != ord("\n")]

# What a pattern can know of a character: a "0" or "1" for newline, word, and each of its sets.
Signature: TypeAlias = str


class CompiledRegex:
    """A valid pattern, with an RE2 program for each kind of text that it has met."""

    def __init__(self, source: str) -> None:
        parser = Parser(source)
        self._tree = parser.parse()
        if _steps(self._tree) > _MOST_STEPS:
            raise invalid("it is too large")
        self._sets = parser.sets
        self._group_count = parser.group_count
        self._word = _WORD if parser.has_unicode_boundary else _ASCII_WORD
        self._ascii_classes = [_ascii_class(charset(ASCII)) for charset in self._sets]
        self._translated = lru_cache(maxsize=64)(self._compile_for)
        # Whether ASCII text has a match is quicker to learn without the groups.
        self.search_ascii = self._compile(self._ascii_classes, captures=False).search

    @cached_property
    def _ascii(self) -> _Re2Program:
        return self._compile(self._ascii_classes)

    def spans(self, text: str) -> Iterator[list[Span]]:
        """For each match in turn, its offsets and then those of each group."""
        if text.isascii():
            # Most texts have no match, and then the program with groups is never built.
            return self._ascii.spans(text) if self.search_ascii(text.encode()) else iter(())
        alphabet = "".join(sorted(set(text)))
        sets = [charsets.span("\n", "\n"), self._word, *self._sets]
        rows = [f"{charset(alphabet):0{len(alphabet)}b}"[::-1] for charset in sets]
        signatures = ["".join(column) for column in zip(*rows, strict=True)]
        program, stand_ins = self._translated(frozenset(signatures))
        table = {ord(one): stand_ins[key] for one, key in zip(alphabet, signatures, strict=True)}
        return program.spans(text.translate(table))

    def _compile_for(self, signatures: frozenset[Signature]) -> tuple[_Re2Program, dict[str, int]]:
        # Past ASCII's 63 word characters, a stand-in is no longer a word character to `\b`.
        spare = count(0x10000)
        words, others = chain(_WORD_CODES, spare), chain(_OTHER_CODES, spare)
        stand_ins = {
            key: ord("\n") if key[0] == "1" else next(words if key[1] == "1" else others)
            for key in sorted(signatures)
        }
        classes = [
            _class([(code, code) for key, code in stand_ins.items() if key[index + 2] == "1"])
            for index in range(len(self._sets))
        ]
        return self._compile(classes), stand_ins

    def _compile(self, classes: list[str], captures: bool = True) -> _Re2Program:
        writer = _Re2Writer(classes, captures)
        return _Re2Program(writer.write(self._tree), writer.groups, self._group_count)


class _Re2Program:
    def __init__(self, source: str, groups: list[int], group_count: int) -> None:
        options = re2.Options()
        options.log_errors = False
        options.max_mem = _MOST_MEMORY
        try:
            self.search = re2.compile(source.encode(), options).search
        except re2.error:
            raise invalid("it is too large") from None
        self._numbers = range(len(groups) + 1)
        # The pattern's number for each of RE2's groups. Writing out a large count copies some.
        self._groups = None if groups == list(range(1, group_count + 1)) else [0, *groups]
        self._group_count = group_count

    def spans(self, text: str) -> Iterator[list[Span]]:
        data = text.encode()
        offsets = None if len(data) == len(text) else _offsets(text)
        position, previous_end = 0, -1
        while position <= len(data):
            match = self.search(data, position)
            if match is None:
                return
            spans = [match.span(number) for number in self._numbers]
            start, end = spans[0]
            position = end + (start == end)
            # Rust skips an empty match that touches the match before it.
            if end != previous_end and (offsets is None or end in offsets):
                if offsets:
                    spans = [(offsets[low], offsets[high]) for low, high in spans]
                yield self._renumbered(self._groups, spans) if self._groups else spans
            previous_end = end

    def _renumbered(self, groups: list[int], spans: list[Span]) -> list[Span]:
        latest = [_NO_SPAN] * (self._group_count + 1)
        for number, span in zip(groups, spans, strict=True):
            latest[number] = max(latest[number], span)
        return latest


def _offsets(text: str) -> dict[int, int]:
    """From offsets in UTF-8 to offsets in code points."""
    offsets, position = {-1: -1, 0: 0}, 0
    for index, character in enumerate(text, 1):
        position += len(character.encode())
        offsets[position] = index
    return offsets


@lru_cache(maxsize=512)
def _ascii_class(mask: int) -> str:
    ranges = []
    while mask:
        lowest = mask & -mask
        carried = mask + lowest
        ranges.append((lowest.bit_length() - 1, (carried & -carried).bit_length() - 2))
        mask &= carried
    return _class(ranges)


def _class(ranges: list[Span]) -> str:
    listed = "".join([rf"\x{{{low:x}}}-\x{{{high:x}}}" for low, high in ranges])
    return f"[{listed}]" if listed else r"[^\x00-\x{10ffff}]"


class _Re2Writer:
    """Writes a tree in RE2's syntax, and notes the number of each group that captures."""

    def __init__(self, classes: list[str], captures: bool) -> None:
        self.groups: list[int] = []
        self._classes = classes
        self._captures = captures

    def write(self, node: Node) -> str:
        if isinstance(node, int):
            return self._classes[node]
        if isinstance(node, str):
            return node
        if isinstance(node, Repeat):
            return "".join([self._repeat(node, least, most) for least, most in _pieces(node)])
        opener = "(?:"
        if node.number and self._captures:
            self.groups.append(node.number)
            opener = "("
        branches = ["".join([self.write(item) for item in branch]) for branch in node.branches]
        return f"{opener}{'|'.join(branches)})"

    def _repeat(self, node: Repeat, least: int, most: int | None) -> str:
        counts = f"{{{least},{'' if most is None else most}}}"
        return f"(?:{self.write(node.item)}){counts}{'' if node.greedy else '?'}"


def _pieces(node: Repeat) -> list[tuple[int, int | None]]:
    """The counts of a repetition, cut into a sequence of counts that RE2 takes."""
    size = _MOST_REPEATS // _weight(node.item)
    least, most = node.least, node.most
    pieces: list[tuple[int, int | None]] = []
    while (least if most is None else most) > size:
        pieces.append((min(least, size), size))
        least, most = max(least - size, 0), None if most is None else most - size
    return [*pieces, (least, most)]


def _weight(node: Node) -> int:
    """The greatest product of nested counts, once they are cut."""
    if isinstance(node, Group):
        return max([1] + [_weight(item) for branch in node.branches for item in branch])
    if isinstance(node, Repeat):
        inner = _weight(node.item)
        return inner * min(max(node.most or node.least, 1), _MOST_REPEATS // inner)
    return 1


def _steps(node: Node) -> int:
    if isinstance(node, Group):
        return max(1, sum([_steps(item) for branch in node.branches for item in branch]))
    if isinstance(node, Repeat):
        return _steps(node.item) * max(node.most or node.least, 1)
    return 1
