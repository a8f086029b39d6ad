"""Finds where each key and value of a TOML file is, which `tomli` does not say.

It also runs on files that `tomli` refused, to find keys that are given twice, so it stops
quietly at anything that it does not understand.
"""

import re
from typing import Literal, NamedTuple

import tomli

from provctl.core import limits
from provctl.core.data import FieldPath
from provctl.core.diagnostics import Diagnostic
from provctl.core.source import Source, Span
from provctl.formats.document import Offsets, OutlineNode
from provctl.formats.faults import duplicate_key

# Closing quotes are optional, or a search would start again at each quote of an open string.
STRING = (
    r'"""(?>[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?>[^']++|'(?!''))*+'{0,5}"
    r'|"(?>[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_KEY = re.compile(rf"[ \t]*({STRING}|[A-Za-z0-9_-]+)[ \t]*")
_SCALAR = re.compile(rf"{STRING}|\d{{4}}-\d\d-\d\d \d[\w:.+-]*|[\w:.+-]+")
_GAP = re.compile(r"(?>\s++|#.*+)*+")

# How a table came to be, which decides what may add to it. Other values are closed.
_Origin = Literal["implied", "header", "dotted", "array"]


class _Key(NamedTuple):
    name: str
    offsets: Offsets


class _MalformedError(Exception):
    pass


class TomlOutline:
    """The outline as `root`; the repeated keys as `duplicates`, and their entries as `repeats`."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._text = source.text
        self._at = 0
        self._origins: dict[OutlineNode, _Origin] = {}
        self.duplicates: list[Diagnostic] = []
        self.repeats: list[Offsets] = []
        self._skip_gap()
        self.root = OutlineNode(self._at, self._at)
        try:
            self._entries(self.root, ())
            while self._at < len(self._text):
                self._section()
        except _MalformedError:
            return

    def _section(self) -> None:
        start = self._at
        is_array = self._take("[[")
        if not is_array:
            self._expect("[")
        keys = self._dotted_key()
        self._expect("]]" if is_array else "]")
        table = OutlineNode(start, self._at)
        steps = self._declare(keys, table, is_array=is_array)
        self._skip_gap()
        self._entries(table, steps or tuple(key.name for key in keys))
        if steps is None:
            self.repeats.append((start, self._at))

    def _declare(self, keys: list[_Key], table: OutlineNode, *, is_array: bool) -> FieldPath | None:
        """Hang a header's table in the outline and give its path, or None if that is taken."""
        parent = self.root
        steps: FieldPath = ()
        for key in keys[:-1]:
            steps = (*steps, key.name)
            child = self._child(parent, key, "implied")
            if child not in self._origins:
                self._report(parent, key, steps)
                return None
            if self._origins[child] == "array":
                steps = (*steps, len(child.children) - 1)
                child = child.children[steps[-1]][1]
            parent = child

        key = keys[-1]
        steps = (*steps, key.name)
        origin: _Origin = "array" if is_array else "implied"
        known = self._child(parent, key, origin)
        if self._origins.get(known) != origin:
            self._report(parent, key, steps)
            return None
        self._origins[table] = "header"
        if is_array:
            index = len(known.children)
            known.children[index] = (None, table)
            return (*steps, index)
        table.children = known.children
        parent.children[key.name] = (key.offsets, table)
        return steps

    def _entries(self, table: OutlineNode, steps: FieldPath) -> None:
        while self._at < len(self._text) and self._text[self._at] != "[":
            start = self._at
            if not self._entry(table, steps):
                self.repeats.append((start, self._at))
            table.end = self._at
            self._skip_gap()

    def _entry(self, table: OutlineNode, steps: FieldPath) -> bool:
        """Read `a.b = value` into a table. False if the key is taken."""
        keys = self._dotted_key()
        self._expect("=")
        self._skip_gap()
        value = self._value((*steps, *[key.name for key in keys]))
        for key in keys[:-1]:
            steps = (*steps, key.name)
            child = self._child(table, key, "dotted")
            if self._origins.get(child) not in ("dotted", "implied"):
                self._report(table, key, steps)
                return False
            table = child
        key = keys[-1]
        if key.name in table.children:
            self._report(table, key, (*steps, key.name))
            return False
        table.children[key.name] = (key.offsets, value)
        return True

    def _value(self, steps: FieldPath) -> OutlineNode:
        if len(steps) > limits.NESTING + 1:
            raise _MalformedError
        node = OutlineNode(self._at, self._at)
        if self._take("["):
            self._array(node, steps)
        elif self._take("{"):
            self._inline_table(node, steps)
        else:
            node.text = _content(self._match(_SCALAR)[0])
        node.end = self._at
        return node

    def _array(self, array: OutlineNode, steps: FieldPath) -> None:
        self._skip_gap()
        while not self._take("]"):
            index = len(array.children)
            array.children[index] = (None, self._value((*steps, index)))
            self._skip_gap()
            self._take(",")
            self._skip_gap()

    def _inline_table(self, table: OutlineNode, steps: FieldPath) -> None:
        self._skip_gap()
        comma = self._at
        while not self._take("}"):
            if not self._entry(table, steps):
                self.repeats.append((comma, self._at))
            self._skip_gap()
            comma = self._at
            self._take(",")
            self._skip_gap()

    def _dotted_key(self) -> list[_Key]:
        keys: list[_Key] = []
        while not keys or self._take("."):
            part = self._match(_KEY)
            keys.append(_Key(_content(part[1]), part.span(1)))
        return keys

    def _child(self, parent: OutlineNode, key: _Key, origin: _Origin) -> OutlineNode:
        """The value under a key, which is made a table of the given origin if it is new."""
        if key.name not in parent.children:
            child = OutlineNode(*key.offsets)
            parent.children[key.name] = (key.offsets, child)
            self._origins[child] = origin
        return parent.children[key.name][1]

    def _report(self, parent: OutlineNode, key: _Key, steps: FieldPath) -> None:
        first = parent.children[key.name][0]
        assert first is not None
        places = Span(self._source, *first), Span(self._source, *key.offsets)
        self.duplicates.append(duplicate_key(steps, *places))

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        match = pattern.match(self._text, self._at)
        if match is None:
            raise _MalformedError
        self._at = match.end()
        return match

    def _skip_gap(self) -> None:
        self._match(_GAP)

    def _take(self, token: str) -> bool:
        found = self._text.startswith(token, self._at)
        if found:
            self._at += len(token)
        return found

    def _expect(self, token: str) -> None:
        if not self._take(token):
            raise _MalformedError


def _content(token: str) -> str:
    """What a quoted key or string says; any other token as it is."""
    if token[0] not in "\"'":
        return token
    if "\\" not in token and not token.startswith(('"""', "'''")):
        return token[1:-1]
    try:
        return str(tomli.loads(f"text = {token}")["text"])
    except tomli.TOMLDecodeError:
        raise _MalformedError from None
