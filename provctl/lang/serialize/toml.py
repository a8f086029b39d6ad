"""Nickel's TOML layout: in each table, the plain values and then the tables inside it."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from provctl.lang.serialize.literals import literal

if TYPE_CHECKING:
    from provctl.core.data import Data

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")
_ESCAPES = {code: f"\\u{code:04X}" for code in (*range(0x20), 0x7F)} | str.maketrans(
    {"\b": r"\b", "\t": r"\t", "\n": r"\n", "\f": r"\f", "\r": r"\r", "\\": r"\\", '"': r"\""}
)
_MULTILINE_ESCAPES = {code: text for code, text in _ESCAPES.items() if chr(code) not in '\n"'}


def write_toml(table: dict[str, Data]) -> str:
    sections: list[str] = []
    _add_sections(sections, table, "", in_array=False)
    return "\n".join(sections)


def _add_sections(sections: list[str], table: dict[str, Data], name: str, in_array: bool) -> None:
    lines = []
    children: list[tuple[str, dict[str, Data], bool]] = []
    for key in sorted(table):
        value = table[key]
        if tables := _tables_in(value):
            path = f"{name}.{_key(key)}" if name else _key(key)
            children += [(path, child, isinstance(value, list)) for child in tables]
        else:
            lines.append(f"{_key(key)} = {_inline(value)}\n")
    if in_array:
        sections.append(f"[[{name}]]\n" + "".join(lines))
    elif lines or (name and not children):
        sections.append((f"[{name}]\n" if name else "") + "".join(lines))
    for path, child, is_item in children:
        _add_sections(sections, child, path, is_item)


def _tables_in(value: Data) -> list[dict[str, Data]]:
    """The tables that a field's value is written as. With none, it is written in line."""
    if not isinstance(value, list):
        return [value] if isinstance(value, dict) else []
    tables = [item for item in value if isinstance(item, dict)]
    return tables if len(tables) == len(value) else []


def _inline(value: Data) -> str:
    if isinstance(value, str):
        return _string(value)
    if isinstance(value, dict):
        fields = [f"{_key(key)} = {_inline(value[key])}" for key in sorted(value)]
        return f"{{ {', '.join(fields)} }}" if fields else "{}"
    if not isinstance(value, list):
        return literal(value, exponents=False)
    if len(value) < 2:
        return f"[{_inline(value[0])}]" if value else "[]"
    return "[\n" + "".join([f"    {_inline(item)},\n" for item in value]) + "]"


@lru_cache(maxsize=1024)
def _key(key: str) -> str:
    if _BARE_KEY.fullmatch(key):
        return key
    return f"'{key}'" if _suits_single_quotes(key) else f'"{key.translate(_ESCAPES)}"'


def _suits_single_quotes(text: str) -> bool:
    """Whether single quotes can hold the text, and save an escape."""
    if "'" in text or "\n" in text or _CONTROL.search(text):
        return False
    return '"' in text or "\\" in text


def _string(text: str) -> str:
    """The simplest of TOML's four kinds of string that holds `text` without escapes, if any."""
    if _suits_single_quotes(text):
        return f"'{text}'"
    first_line = "\n" if "\n" in text else ""
    if _CONTROL.search(text):
        multiline = bool(first_line)
    elif "\\" not in text and '"""' not in text:
        multiline = bool(first_line) or '"' in text
    elif "'''" not in text:
        return f"'''{first_line}{text}'''"
    else:
        multiline = bool(first_line)
    if not multiline:
        return f'"{text.translate(_ESCAPES)}"'
    escaped = text.translate(_MULTILINE_ESCAPES).replace('"""', '""\\"')
    return f'"""{first_line}{escaped}"""'
