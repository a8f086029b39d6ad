"""Finds the secrets in source text without parsing it, since the file at fault may not parse.

It looks for secret keys, then takes each one's value generously: hiding too much of an excerpt
costs little, and hiding too little cannot be undone.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice
from operator import itemgetter

from provctl.core.source import Source
from provctl.masking.data_text import DataText
from provctl.masking.definition import Key, has_clue, is_secret_key, secrets_inside
from provctl.masking.kubernetes_text import secret_data
from provctl.masking.nickel_text import NickelText
from provctl.masking.stated_patterns import Searcher, Stretch, ending

_Reader = DataText | NickelText

_ENDING = Searcher(f"({ending()})(?:[^A-Za-z0-9_.-]|$)")
_NAME_CHARACTERS = re.compile(r"[\w.-]*+")
_NAME_FIELD = re.compile(r"""name(?<!\wname)["']?\s*+[:=]\s*+[^\n,{}]*+\Z""")
_VALUE_FIELD = re.compile(r"""value(?<!\wvalue)(?=["']?\s*+[:=|])""")
_ITEM_BOUNDARY = re.compile(r"(?m)[{}]|^[ \t]*+(?:-\s|\[)")
# From the end of a file's path in `files` to one of its fields.
_INTO_FILE = r"""["']?\s*+[:=\].]\s*+\{?\s*+(?:"?mode\b[^,\n]*+,?\s*+)?["']?"""
_FILE_SECRET = re.compile(rf"""/[\w.-]*+{_INTO_FILE}secret["']?\s*+[:=]\s*+["']?\Z""")
_FILE_CONTENT = re.compile(rf"{_INTO_FILE}(content)\b")
_STRING = re.compile(r'"((?>[^"\\\n]++|\\.)*+)"?')
_ESCAPE = re.compile(r'\\([n"\\])')
_LONGEST_NAME = 200
# How far apart the `name` and `value` of one item may be.
_ITEM_LENGTH = 8000
# A `value` may be given twice by mistake.
_MOST_REPEATS = 3
# A key this deep inside another secret needs no search of its own, which keeps the time linear.
_WELL_INSIDE = 200


def find_secrets(source: Source) -> list[Stretch]:
    """The stretches to hide, in any order. They may overlap."""
    name, text = source.name.lower(), source.text
    if not has_clue(text) and "stringData" not in text:
        return []
    found = _scan(text, NickelText(text) if name.endswith(".ncl") else DataText(text))
    if name.startswith("--set"):
        # A setting's value is all the rest of its argument, whatever quotes and lines that has.
        field = text.partition("=")[0]
        found += [(len(field) + 1, len(text)) for _ in found[:1] if is_secret_key(field)]
    return found


def _scan(text: str, reader: _Reader) -> list[Stretch]:
    found = [
        *(one for one in secrets_inside(text) if not _is_a_field(text, one[0], reader)),
        *_under_secret_keys(text, reader),
        *secret_data(text),
        *_in_escaped_strings(text),
    ]
    found = [one for one in found if not _names_a_secret(text, one[0])]
    return found + reader.named_in(found)


def _is_a_field(text: str, start: int, reader: _Reader) -> bool:
    """In Nickel, what follows `password = ` is code, of which only a part may be the secret."""
    return isinstance(reader, NickelText) and text.endswith(" = ", 0, start)


def _names_a_secret(text: str, start: int) -> bool:
    return _FILE_SECRET.search(text, max(start - _LONGEST_NAME, 0), start) is not None


def _in_escaped_strings(text: str) -> Iterator[Stretch]:
    """A string may hold a whole config file, with its quotes and line ends escaped."""
    for string in _STRING.finditer(text) if "\\" in text else ():
        escapes = [one.start() - count for count, one in enumerate(_ESCAPE.finditer(string[1]))]
        if escapes and has_clue(string[1]):
            inner = _ESCAPE.sub(lambda escape: escape[1].replace("n", "\n"), string[1])
            for stretch in _scan(inner, DataText(inner)):
                start, end = (string.start(1) + at + bisect_left(escapes, at) for at in stretch)
                yield start, end


def _under_secret_keys(text: str, reader: _Reader) -> list[Stretch]:
    found: list[Stretch] = []
    covered = (0, 0)
    for [(start, end)] in _ENDING.groups(text):
        if covered[0] <= end < covered[1] - _WELL_INSIDE:
            continue
        key = Key(_name_start(text, start), end)
        if text.endswith("${", 0, key.start) or not is_secret_key(text[key.start : key.end]):
            continue
        stretches = reader.value_of(key)
        if text.startswith("-", key.start):
            stretches += reader.item_after(key)
        if _NAME_FIELD.search(text, max(key.start - _LONGEST_NAME, 0), key.start):
            stretches += _sibling_value(text, key, reader)
        if content := _FILE_CONTENT.match(text, key.end):
            stretches += reader.value_of(Key(*content.span(1)))
        found += stretches
        covered = max([covered, *stretches], key=itemgetter(1))
    return found


def _name_start(text: str, position: int) -> int:
    backwards = _NAME_CHARACTERS.match(text[max(position - _LONGEST_NAME, 0) : position][::-1])
    return position - (backwards.end() if backwards else 0)


def _sibling_value(text: str, name: Key, reader: _Reader) -> list[Stretch]:
    """The `value` that goes with `name: DB_PASSWORD`, after it or before."""
    boundary = _ITEM_BOUNDARY.search(text, name.end, name.end + _ITEM_LENGTH)
    end = boundary.start() if boundary else name.end + _ITEM_LENGTH
    if later := list(islice(_VALUE_FIELD.finditer(text, name.end, end), _MOST_REPEATS)):
        return [stretch for one in later for stretch in reader.value_of(Key(*one.span()))]
    earlier = list(_VALUE_FIELD.finditer(text, max(name.start - _ITEM_LENGTH, 0), name.start))
    stretches = reader.value_of(Key(*earlier[-1].span())) if earlier else []
    if stretches and _ITEM_BOUNDARY.search(text, stretches[-1][1], name.start):
        return []
    return stretches
