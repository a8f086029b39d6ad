"""Finds the secrets in source text without parsing it, since the file at fault may not parse.

It looks for secret keys, then takes each one's value generously: hiding too much of an excerpt
costs little, and hiding too little cannot be undone.
"""

import re
from collections.abc import Callable, Iterator
from operator import itemgetter

from provctl.core.source import Source
from provctl.masking.definition import SECRET_ENDING, Key, Stretch, is_secret_key, url_passwords

_ValueFinder = Callable[[str, Key], list[Stretch]]

_ENDING = re.compile(SECRET_ENDING + r"(?!\w)")
_NAME_CHARACTERS = re.compile(r"[\w.-]*+")
_NAME_FIELD = re.compile(r"""name(?<!\wname)["']?\s*+[:=]\s*+[^\n,{}]*+\Z""")
_VALUE_FIELD = re.compile(r"""value(?<!\wvalue)(?=["']?\s*+[:=|])""")
_ITEM_BOUNDARY = re.compile(r"(?m)[{}]|^[ \t]*+(?:-\s|\[)")
_LONGEST_NAME = 200
# How far apart the `name` and `value` of one item may be.
_ITEM_LENGTH = 8000
# A key this deep inside another secret needs no search of its own, which keeps the time linear.
_WELL_INSIDE = 200


def find_secrets(source: Source) -> list[Stretch]:
    """The stretches to hide, in any order. They may overlap."""
    name = source.name.lower()
    found = url_passwords(source.text)
    for finder in _finders(name, source.text) if _ENDING.search(source.text) else ():
        stretches = _under_secret_keys(source.text, finder)
        # A setting's value is all the rest of its argument, whatever quotes and lines that has.
        is_setting = name.startswith("--set")
        found += [(start, len(source.text) if is_setting else end) for start, end in stretches]
    return found


def _finders(name: str, text: str) -> Iterator[_ValueFinder]:
    """Each is imported only when needed, since its patterns take milliseconds to compile."""
    if not name.endswith(".ncl"):
        from provctl.masking.data_text import DataText

        yield DataText(text).find_value
    if not name.endswith((".yaml", ".yml", ".json", ".toml")):
        from provctl.masking.nickel_text import find_value

        yield find_value


def _under_secret_keys(text: str, find_value: _ValueFinder) -> list[Stretch]:
    found: list[Stretch] = []
    covered = (0, 0)
    for ending in _ENDING.finditer(text):
        if covered[0] <= ending.end() < covered[1] - _WELL_INSIDE:
            continue
        key = Key(_name_start(text, ending.start()), ending.end())
        if text.endswith("${", 0, key.start) or not is_secret_key(text[key.start : key.end]):
            continue
        stretches = find_value(text, key)
        if _NAME_FIELD.search(text, max(key.start - _LONGEST_NAME, 0), key.start):
            stretches += _sibling_value(text, key, find_value)
        found += stretches
        covered = max([covered, *stretches], key=itemgetter(1))
    return found


def _name_start(text: str, position: int) -> int:
    backwards = _NAME_CHARACTERS.match(text[max(position - _LONGEST_NAME, 0) : position][::-1])
    return position - (backwards.end() if backwards else 0)


def _sibling_value(text: str, name: Key, find_value: _ValueFinder) -> list[Stretch]:
    """The `value` that goes with `name: DB_PASSWORD`, after it or before."""
    after = _VALUE_FIELD.search(text, name.end, name.end + _ITEM_LENGTH)
    if after and not _ITEM_BOUNDARY.search(text, name.end, after.start()):
        return find_value(text, Key(*after.span()))
    earlier = list(_VALUE_FIELD.finditer(text, max(name.start - _ITEM_LENGTH, 0), name.start))
    stretches = find_value(text, Key(*earlier[-1].span())) if earlier else []
    if stretches and _ITEM_BOUNDARY.search(text, stretches[-1][1], name.start):
        return []
    return stretches
