"""A fast path for the YAML that most files are: one key or item on a line, and nothing at fault.

It knows block records and lists, comments, `---`, and values that end on their line. At anything
else, such as an anchor, an escape, a block scalar or any fault, it gives up, and libyaml reads the
file. The tests hold the two to the same result.

It is five times as fast as building data from libyaml's events, and it spares a run the 19 ms that
importing PyYAML takes.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from provctl.core.data import Data
from provctl.core.diagnostics import Diagnostic
from provctl.formats.numbers import NumberReader
from provctl.formats.yaml.scalars import NUMBER_STARTS, WORDS, resolve

_LONGEST_LINE = 1000
_DEEPEST = 100
_CHUNK = 2**16

_QUOTED = r""""[^"\\]*+"|'[^']*+'"""
_KEY = rf"[\w$/][\w$/.-]*+|{_QUOTED}"
# Most lines are a key with a word, a path, a quantity or a small whole number.
_USUAL_WORD = r"[A-Za-z/][\w/.:@-]*+(?<!:)|[1-9]\d*+[mKMG]i?"
_USUAL_LINE = re.compile(rf"(?a)( *+)(\w[\w.-]*+): (?:({_USUAL_WORD})|([1-9]\d{{0,9}}))")
_LINE = re.compile(rf"( *+(?>-(?: ++|$))*+)(?:({_KEY}):(?: ++|$))?(.*)")
_FLOW_TOKEN = rf" *+(?:({_KEY}): ++)?([][{{}},]|{_QUOTED}|(?>[^][{{}},:?#]|:(?=[\w/]))++|.)"
_PLAIN_STARTS = frozenset("_/.$~+(")

# An entry is a level, a key ("" for a list's item), a value, and one of these kinds of value.
# A level is twice the column, plus one for a dash: a list may stand in the column of its key.
_SCALAR, _FLOW, _BELOW = range(3)
_Entry = tuple[int, str, Data, int]
_NEW_DOCUMENT: _Entry = (-1, "", None, _BELOW)


class _NotSimpleError(Exception):
    pass


def read_simple(text: str) -> list[Data] | None:
    """The documents, with None for an empty one; or None if the text needs the full parser."""
    lines = chain.from_iterable(_chunks_of_lines(text))
    try:
        documents = _assemble(chain.from_iterable(map(_entries, lines)))
    except _NotSimpleError:
        return None
    return documents[1:] if documents[0] is None else documents


def _chunks_of_lines(text: str) -> Iterator[list[str]]:
    """Splitting a large file all at once would take more memory than its data."""
    start = 0
    while (end := text.find("\n", start + _CHUNK)) >= 0:
        yield text[start:end].split("\n")
        start = end + 1
    yield text[start:].split("\n")


def _assemble(entries: Iterator[_Entry]) -> list[Data]:
    documents: list[Data] = [None]
    node: Any = documents  # a record at an even level, and a list at an odd one
    parents: list[tuple[int, Any]] = []
    level, last_key, _, last_kind = _NEW_DOCUMENT
    for entry_level, key, value, kind in entries:
        if entry_level != level:
            if entry_level > level:
                if last_kind != _BELOW or len(parents) > _DEEPEST:
                    raise _NotSimpleError
                parents.append((level, node))
                level, parent, node = entry_level, node, {} if key else []
                parent[last_key or -1] = node
            while entry_level < level:
                level, node = parents.pop()
            if entry_level != level:
                raise _NotSimpleError
        if kind == _FLOW:
            value = _copy(value)
        if not key:
            node.append(value)
        elif key in node:
            raise _NotSimpleError
        else:
            node[key] = value
        last_key, last_kind = key, kind
    return documents


@lru_cache(maxsize=4096)
def _entries(line: str) -> tuple[_Entry, ...]:
    """What one line adds. Configuration repeats its lines, so most are parsed, and stored, once."""
    if len(line) <= _LONGEST_LINE and (usual := _USUAL_LINE.fullmatch(line)):
        indent, key, word, digits = usual.groups()
        return ((2 * len(indent), key, WORDS.get(word, word) if word else int(digits), _SCALAR),)
    return _other_entries(line)


def _other_entries(line: str) -> tuple[_Entry, ...]:
    parts = _LINE.fullmatch(line)
    if parts is None or len(line) > _LONGEST_LINE or not line.isprintable():
        raise _NotSimpleError
    lead, key, rest = parts.groups()
    if not rest or rest[0] == "#":
        value, kind = None, _BELOW
    elif not key and "-" not in lead:
        if line.partition(" #")[0].rstrip() != "---":
            raise _NotSimpleError
        return (_NEW_DOCUMENT,)
    elif rest[0] in "[{":
        value, kind = _flow(rest), _FLOW
    else:
        value, kind = _scalar(rest), _SCALAR

    entries = [(2 * len(lead), _unquoted_key(key), value, kind)] if key else []
    if "-" in lead:
        levels = [2 * column + 1 for column, mark in enumerate(lead) if mark == "-"]
        entries = entries or [(levels.pop(), "", value, kind)]
        return (*[(level, "", None, _BELOW) for level in levels], *entries)
    return tuple(entries)


def _unquoted_key(key: str) -> str:
    if key in ('""', "''"):
        raise _NotSimpleError
    return key[1:-1] if key[0] in "\"'" else key


def _scalar(text: str) -> Data:
    """The value of a scalar, which a comment may follow."""
    first = text[0]
    if first in "\"'":
        content, closed, rest = text[1:].partition(first)
        if not closed or (first == '"' and "\\" in content):
            raise _NotSimpleError
        _require_end(rest)
        return content
    text = text.partition(" #")[0].rstrip()
    may_start = first.isalnum() or first in _PLAIN_STARTS or (first == "-" and text[1:2].strip())
    if not may_start or ": " in text or text[-1] == ":":
        raise _NotSimpleError
    if first not in NUMBER_STARTS:
        return WORDS.get(text, text)
    value = resolve(text, NumberReader(long_digits=0))
    if isinstance(value, Diagnostic):
        raise _NotSimpleError
    return value


def _require_end(rest: str) -> None:
    if rest.partition(" #")[0].strip():
        raise _NotSimpleError


def _flow(text: str) -> Data:
    """A `[...]` or `{...}` that ends on its line."""
    if text.count("[") + text.count("{") > _DEEPEST:
        raise _NotSimpleError
    tokens = re.finditer(_FLOW_TOKEN, text)
    value, end = _flow_value(next(tokens), tokens)
    _require_end(text[end:])
    return value


def _flow_value(first: re.Match[str], tokens: Iterator[re.Match[str]]) -> tuple[Data, int]:
    """The value that starts at a token, and where it ends."""
    if first[2] not in ("[", "{"):
        return _scalar(first[2]), first.end()
    is_record = first[2] == "{"
    fields: dict[str, Data] = {}
    items: list[Data] = []
    wants_comma = False
    for token in tokens:
        key, text = token.groups()
        if text == ("}" if is_record else "]") and not key:
            return fields if is_record else items, token.end()
        if wants_comma:
            if text != "," or key:
                break
        elif not key and not is_record:
            items.append(_flow_value(token, tokens)[0])
        elif key and is_record and (name := _unquoted_key(key)) not in fields:
            fields[name] = _flow_value(token, tokens)[0]
        else:
            break
        wants_comma = not wants_comma
    raise _NotSimpleError


def _copy(value: Data) -> Data:
    """Each use of a remembered line gets records and lists of its own."""
    if isinstance(value, dict):
        return {key: _copy(item) for key, item in value.items()}
    return [_copy(item) for item in value] if isinstance(value, list) else value
