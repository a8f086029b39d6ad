"""Nickel's YAML layout: block style, no folded lines, and quotes only where YAML 1.2 needs them.

PyYAML's emitter comes close, but escapes emoji and ends some documents with `...`.
"""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

from provctl.formats.yaml.scalars import needs_quotes
from provctl.lang.serialize.literals import literal

if TYPE_CHECKING:
    from provctl.core.data import Data

_LONGEST_SIMPLE_KEY = 128
_NOT_A_STRING = re.compile(
    r"|~|null|Null|NULL|true|True|TRUE|false|False|FALSE"
    r"|[-+]?(?:0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+|\.(?:inf|Inf|INF))|\.(?:nan|NaN|NAN)"
    r"|[-+]?(?:[0-9]++(?:\.[0-9]*+)?|\.[0-9]++)(?:[eE][-+]?[0-9]++)?"
)
_NOT_PLAIN = re.compile(r"""\A(?:[][{},#&*!|>'"%@` ]|[-?](?: |\Z)|---|\.\.\.)|: | #|[: ]\Z""")
# Control characters, and those that are line breaks to some readers only.
_UNPRINTABLE = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff"
_LINE_BREAK = re.compile(r"[\n\r\x85\u2028\u2029]")
_NEEDS_ESCAPES = re.compile(f"[{_UNPRINTABLE}]")
_ESCAPED = re.compile(rf'[{_UNPRINTABLE}\n"\\]')
_SHORT_ESCAPES = dict(
    zip('\0\a\b\t\n\v\f\r\x1b"\\\x85\u2028\u2029', '0abtnvfre"\\NLP', strict=True)
)


def write_yaml(data: Data, portable: bool) -> str:
    writer = _YamlWriter(portable)
    writer.write(data, "")
    return "".join(writer.parts)


class _YamlWriter:
    def __init__(self, portable: bool) -> None:
        self.parts: list[str] = []
        self._portable = portable
        # Most keys and many values repeat.
        self._key = cache(self._simple_key)
        self._string = cache(self._quoted)

    def write(self, data: Data, indent: str) -> None:
        """Write a value from the current column, which is `indent`, to the end of its last line."""
        parts, inner = self.parts, indent + "  "
        if isinstance(data, dict) and data:
            self._fields(data, indent, inner)
        elif isinstance(data, list) and data:
            for index, item in enumerate(data):
                parts.append(indent + "- " if index else "- ")
                self.write(item, inner)
        elif not isinstance(data, str):
            parts.append(self._literal(data) + "\n")
        elif "\n" in data and self._suits_block(data):
            parts.append(_block(data, indent or inner))
        else:
            parts.append(self._string(data) + "\n")

    def _fields(self, data: dict[str, Data], indent: str, inner: str) -> None:
        parts, lead = self.parts, ""
        for key in sorted(data):
            value, name = data[key], self._key(key)
            if name is None:
                parts.append(lead + "? ")
                self.write(key, inner)
                parts.append(indent + ": ")
            elif value and (type(value) is dict or type(value) is list):
                parts.append(f"{lead}{name}:\n{indent if type(value) is list else inner}")
            else:
                parts.append(f"{lead}{name}: ")
            self.write(value, indent if name and type(value) is list else inner)
            lead = indent

    def _simple_key(self, key: str) -> str | None:
        """None for a key that needs the form `? key`."""
        if _LINE_BREAK.search(key) or len(key.encode(errors="replace")) > _LONGEST_SIMPLE_KEY:
            return None
        return self._quoted(key)

    def _literal(self, data: Data) -> str:
        if isinstance(data, (dict, list)):
            return "{}" if isinstance(data, dict) else "[]"
        text = literal(data)
        if not self._portable or isinstance(data, bool) or "e" not in text:
            return text
        # To YAML 1.1, a float has a point and its exponent has a sign.
        mantissa, _, exponent = text.partition("e")
        return f"{mantissa}{'' if '.' in mantissa else '.0'}e{int(exponent):+}"

    def _suits_block(self, text: str) -> bool:
        if self._portable and text[0].isspace():
            return False  # readers differ on the indentation of such a block
        return not (text.endswith(" ") or " \n" in text or _NEEDS_ESCAPES.search(text))

    def _quoted(self, text: str) -> str:
        if "\n" in text or _NEEDS_ESCAPES.search(text):
            return f'"{_ESCAPED.sub(_escape, text)}"'
        is_ambiguous = self._portable and needs_quotes(text)
        if is_ambiguous or _NOT_A_STRING.fullmatch(text) or _NOT_PLAIN.search(text):
            return "'" + text.replace("'", "''") + "'"
        return text


def _escape(match: re.Match[str]) -> str:
    code = ord(match[0])
    return "\\" + _SHORT_ESCAPES.get(match[0], f"x{code:02X}" if code < 0x100 else f"u{code:04X}")


def _block(text: str, indent: str) -> str:
    width = "2" if text[0] in " \n" else ""
    keeps_all = text == "\n" or text.endswith("\n\n")
    ending = "+" if keeps_all else "" if text.endswith("\n") else "-"
    lines = [f"{indent}{line}\n" if line else "\n" for line in text.removesuffix("\n").split("\n")]
    return f"|{width}{ending}\n" + "".join(lines)
