"""Finds the field that is being typed in YAML, which seldom parses at that moment.

The word at the cursor is replaced by a marker, and the line is finished in the likeliest ways
until the ordinary reader takes it. Where the marker turns up in the data is the cursor's path.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl import formats
from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Source

if TYPE_CHECKING:
    from provctl.core.data import Data, FieldPath

MARKER = "provctlcursor"
_LONGEST_LINE = 2_000
_HALF_TYPED = r"(?m)^ *+[\w.-]++ *+$"
_CLOSERS = {"{": "}", "[": "]", '"': '"', "'": "'"}


class Cursor(NamedTuple):
    """`path` leads to the value being typed or, `in_key`, to the record that the key is for."""

    path: FieldPath
    in_key: bool
    start: int  # of the word that a completion replaces
    end: int
    data: Any  # of the document, with the marker in it
    text: str  # the whole file, made readable


def cursor_at(text: str, offset: int) -> Cursor | None:
    line_start = text.rfind("\n", 0, offset) + 1
    head, tail = text[line_start:offset], text[offset:].partition("\n")[0]
    if len(head) > _LONGEST_LINE:
        return None
    # In a service reference, each step between the dots is a word of its own.
    breaks = r"[^\w-]" if re.search(r"\$\{service:[\w.-]*\Z", head) else r"[^\w./-]"
    typed, rest = re.split(breaks, head)[-1], re.split(breaks, tail, maxsplit=1)[0]
    start, end = offset - len(typed), offset + len(rest)
    before, after = text[:line_start], text[offset + len(tail) :]
    lines = _finished(head.removesuffix(typed), tail.removeprefix(rest))
    # A slip elsewhere must not matter: failing the whole file, try less and less of it.
    tidy = re.sub(_HALF_TYPED, "", before), re.sub(_HALF_TYPED, "", after)
    texts = [(before, after), tidy, (tidy[0], ""), (_holders(before, head), "")]
    for above, below in dict.fromkeys(texts):
        for line in lines:
            readable = above + line + below
            for data in _read(readable):
                for path, in_key in _marked(data, (), set()):
                    return Cursor(path, in_key, start, end, data, readable)
    return None


def _finished(head: str, tail: str) -> list[str]:
    """The ways to finish a line, the likeliest first."""
    closers = _closers(head)
    lines = [f"{head}{MARKER}{ending}" for ending in (tail, tail + closers, closers)]
    if re.fullmatch(r" *(?:- +)*", head) and not tail.lstrip().startswith(":"):
        lines.insert(0, f"{head}{MARKER}:")
    return list(dict.fromkeys(lines))


def _closers(head: str) -> str:
    """What closes the quotes and brackets that a line has opened."""
    open: list[str] = []
    for character in head:
        if open[-1:] == [character]:
            open.pop()
        elif character in _CLOSERS and open[-1:] not in (['"'], ["'"]):
            open.append(_CLOSERS[character])
    return "".join(reversed(open))


def _holders(before: str, line: str) -> str:
    """Only those earlier lines that `line` is indented under."""
    kept, depth = [], len(line) - len(line.lstrip(" -"))
    for earlier in reversed(before.split("\n")):
        indent = len(earlier) - len(earlier.lstrip(" -"))
        if indent < depth and earlier[indent:][:1] not in ("", "#"):
            kept.append(earlier + "\n")
            depth = indent
    return "".join(reversed(kept))


def _read(text: str) -> list[Data]:
    try:
        return [document.data for document in formats.read(Source("", text), "yaml")]
    except ProvctlError:
        return []


def _marked(data: Data, path: FieldPath, seen: set[int]) -> Iterator[tuple[FieldPath, bool]]:
    """Under `x-…` an anchor means nothing yet, so its aliases are tried first."""
    if isinstance(data, str) and MARKER in data:
        yield path, False
    elif isinstance(data, dict | list) and id(data) not in seen:
        seen.add(id(data))
        parts: list[tuple[Any, Data]] = list(
            data.items() if isinstance(data, dict) else enumerate(data)
        )
        for step, part in sorted(parts, key=lambda each: str(each[0]).startswith("x-")):
            if MARKER in str(step):
                yield path, True
            yield from _marked(part, (*path, step), seen)
