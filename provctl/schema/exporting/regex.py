r"""Rewrites Nickel's regular expressions, which are Rust's, for other engines.

A pattern in the syntax that all engines share stays as its author wrote it. Any other is written
anew from its parse tree, with each class spelt out: `(?i)[[:alpha:]--c-z]` becomes `[ABab]`.
"""

from __future__ import annotations

import re
import sys
from functools import cache
from typing import NamedTuple

from provctl.lang.regex.charsets import CharSet
from provctl.lang.regex.parser import Group, Node, Parser, Repeat

_ESCAPE = r"\\(?:[dDwWsSfnrtv\\^$.*+?()\[\]{}|/]|x[0-9A-Fa-f]{2})"
_MEMBER = rf"(?:{_ESCAPE}|\\-|[^\\\[\]])"
_SHORTHAND_RANGE = r"\\[dDwWsS]-[^\]]|-\\[dDwWsS]"
_ATOM = (
    rf"{_ESCAPE}|\[\^?+(?:(?!&&|--|~~|\|\||{_SHORTHAND_RANGE}){_MEMBER})+\]|[^\\\[\]{{}}()*+?|^$]"
)
_QUANTIFIER = r"(?:[*+?]|\{[0-9]+(?:,[0-9]*)?\})\??"
_SHARED = re.compile(rf"(?>(?:{_ATOM}|\))(?>{_QUANTIFIER})?+|\((?>\?:)?+|[|^$]|\\[bB])*+")
_TOKEN = re.compile(rf"{_ATOM}|\\?.", re.DOTALL)

_SURROGATES = range(0xD800, 0xE000)
_SPECIAL = frozenset(r"\^$.*+?()[]{}|")
_SPECIAL_IN_CLASS = frozenset(r"\^[]-")
_QUANTIFIERS = {(0, None): "*", (1, None): "+", (0, 1): "?"}
_GO = {r"\A": "^", r"\z": "$"}
# Python's `$` also matches before a final newline, and ECMAScript has no `\z` and no inline flags.
_END = r"$(?!\n)"
_ECMASCRIPT = {r"\A": "^", r"\z": _END, "$": _END, "(?m:^)": r"(?<![^\n])", "(?m:$)": r"(?![^\n])"}


class Portable(NamedTuple):
    """With `one_line`, the pattern is exact in Python too only if newlines are refused as well."""

    pattern: str
    one_line: bool


def for_json_schema(regex: str) -> Portable:
    """A pattern for ECMAScript with its `u` flag, and for Python's `re`."""
    parser = Parser(regex)
    first, *others = parser.parse().branches
    is_anchored = not others and first[:1] == ["^"] and first[-1:] == ["$"]
    # Look-ahead is avoided where it can be, since validators that are built on RE2 lack it.
    if is_anchored and not any(charset("\n") for charset in parser.sets):
        return Portable(_rewritten(regex, _ECMASCRIPT | {"$": "$"}), True)
    return Portable(_rewritten(regex, _ECMASCRIPT), False)


def for_go(regex: str) -> str:
    return _rewritten(regex, _GO)


def _rewritten(regex: str, assertions: dict[str, str]) -> str:
    if not _SHARED.fullmatch(regex):
        return _RegexWriter(regex, assertions).text
    changes = assertions | {".": r"[^\n]"}  # ECMAScript's `.` stops at three more characters
    return _TOKEN.sub(lambda token: changes.get(token[0], token[0]), regex)


class _RegexWriter:
    def __init__(self, regex: str, assertions: dict[str, str]) -> None:
        self._assertions = assertions
        self._parser, self._unfolded = Parser(regex), Parser(regex, fold_case=False)
        self._unfolded.parse()
        self.text = self._branches(self._parser.parse())

    def _branches(self, group: Group) -> str:
        return "|".join("".join([self._node(node) for node in nodes]) for nodes in group.branches)

    def _node(self, node: Node) -> str:
        if isinstance(node, Group):
            return f"(?:{self._branches(node)})"
        if isinstance(node, Repeat):
            item = self._node(node.item)
            return (item if isinstance(node.item, Group | int) else f"(?:{item})") + _count(node)
        if isinstance(node, str):
            return self._assertions.get(node, node)
        # Folding the case of all of Unicode takes seconds, and only a few characters have one.
        members = _members(self._unfolded.sets[node], _all_characters())
        folded = _members(self._parser.sets[node], _cased())
        for character, is_in in zip(_cased(), folded, strict=True):
            members[ord(character)] = is_in
        return _class(members)


def _count(repeat: Repeat) -> str:
    least, most = repeat.least, repeat.most
    counts = f"{{{least}}}" if least == most else f"{{{least},{'' if most is None else most}}}"
    return _QUANTIFIERS.get((least, most), counts)


@cache
def _all_characters() -> str:
    return "".join(map(chr, range(sys.maxunicode + 1)))


@cache
def _cased() -> str:
    return "".join(
        one for one in _all_characters()[:0x20000] if one.swapcase() != one or one.istitle()
    )


def _members(charset: CharSet, alphabet: str) -> bytearray:
    """A `1` or `0` for each character of the alphabet."""
    return bytearray(f"{charset(alphabet):0{len(alphabet)}b}"[::-1], "ascii")


def _class(members: bytearray) -> str:
    is_negated = members.endswith(b"1")
    listed, unlisted = (b"0", b"1") if is_negated else (b"1", b"0")
    members[_SURROGATES.start : _SURROGATES.stop] = unlisted * len(_SURROGATES)
    runs = [(run.start(), run.end() - 1) for run in re.finditer(listed + b"+", members)]
    if not runs:
        return r"[\s\S]" if is_negated else r"[^\s\S]"
    if not is_negated and runs[0][0] == runs[-1][1]:
        return _character(runs[0][0], _SPECIAL)
    return "[" + "^" * is_negated + "".join(_range(low, high) for low, high in runs) + "]"


def _range(low: int, high: int) -> str:
    ends = [_character(code, _SPECIAL_IN_CLASS) for code in dict.fromkeys((low, high))]
    return ("-" if high > low + 1 else "").join(ends)


def _character(code: int, special: frozenset[str]) -> str:
    character = chr(code)
    if code < 0x100 and not character.isprintable():
        return f"\\x{code:02x}"
    return "\\" + character if character in special else character
