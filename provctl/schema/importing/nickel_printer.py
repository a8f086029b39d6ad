"""Lays code out in lines: on one where it fits, else one field or item to a line."""

import re
import textwrap
from collections.abc import Mapping

from provctl.schema.importing.nickel_tree import (
    ArrayCode,
    Binding,
    BindingUse,
    CallCode,
    Code,
    Dictionary,
    FieldCode,
    RecordCode,
    field_name,
    quote,
)

WIDTH = 100
_STEP = "  "
_NARROWEST_TEXT = 40


class Layout:
    def __init__(self, names: Mapping[Binding, str]) -> None:
        self._names = names

    def code(self, code: Code, indent: str, taken: int) -> str:
        """`code`, starting `taken` columns into a line that is indented by `indent`."""
        line = self._line(code)
        if line is not None and (taken + len(line) < WIDTH or isinstance(code, str | BindingUse)):
            return line
        match code:
            case CallCode():
                return self._call(code, indent, taken)
            case ArrayCode(items) if items:
                return _block("[]", self._items(items, indent + _STEP), indent)
            case RecordCode(fields, is_open) if fields:
                rows = [self._field(field, indent + _STEP) + "," for field in fields]
                return _block("{}", rows + [".."] * is_open, indent)
            case Dictionary(contract):
                inner = indent + _STEP
                return _block("{}", ["_ | " + self.code(contract, inner, len(inner) + 4)], indent)
        return line or ""

    def binding(self, binding: Binding, indent: str) -> str:
        head = self._names[binding]
        if not binding.doc:
            return f"{head} = {self.code(binding.value, indent, len(indent + head) + 3)}"
        inner = indent + _STEP
        value = self.code(binding.value, inner, len(inner) + 2)
        return f"{head}\n{inner}| doc {_doc(binding.doc, inner)}\n{inner}= {value}"

    def _line(self, code: Code) -> str | None:
        """`code` on one line, or None if it has docs, which always take lines of their own."""
        match code:
            case str():
                return code
            case BindingUse(binding, member):
                return self._names[binding] + (member and "." + member)
            case CallCode(function, arguments):
                words = [self._line(function), *[self._argument_line(a) for a in arguments]]
                return _joined("", words, " ", "")
            case ArrayCode(items):
                return _joined("[", [self._line(item) for item in items], ", ", "]")
            case Dictionary(contract):
                return _joined("{ _ | ", [self._line(contract)], "", " }")
            case RecordCode(fields, is_open):
                rows = [self._field_line(field) for field in fields] + [".."] * is_open
                return _joined("{ ", rows, ", ", " }") if rows else "{}"

    def _argument_line(self, argument: Code) -> str | None:
        line = self._line(argument)
        return f"({line})" if line and isinstance(argument, CallCode) else line

    def _field_line(self, field: FieldCode) -> str | None:
        if field.doc:
            return None
        words = [_joined(lead, [self._line(code)], "", "") for lead, code in _annotations(field)]
        return _joined("", [field_name(field.name), *words], " ", "")

    def _call(self, code: CallCode, indent: str, taken: int) -> str:
        text = self.code(code.function, indent, taken)
        for argument in code.arguments:
            column = len(text.rpartition("\n")[2]) + (0 if "\n" in text else taken) + 2
            laid_out = self.code(argument, indent, column)
            text += f" ({laid_out})" if isinstance(argument, CallCode) else f" {laid_out}"
        return text

    def _items(self, items: tuple[Code, ...], indent: str) -> list[str]:
        rows: list[str] = []
        packed = all(isinstance(item, str | BindingUse) for item in items)
        for item in items:
            text = self.code(item, indent, len(indent)) + ","
            if packed and rows and len(indent + rows[-1] + text) < WIDTH:
                rows[-1] += " " + text
            else:
                rows.append(text)
        return rows

    def _field(self, field: FieldCode, indent: str) -> str:
        line = self._field_line(field)
        if line is not None and len(indent + line) < WIDTH:
            return line
        name = field_name(field.name)
        if field.value is not None:
            return f"{name} = {self.code(field.value, indent, len(indent + name) + 3)}"
        inner = indent + _STEP
        rows = [f"| doc {_doc(field.doc, inner)}"] if field.doc else []
        for lead, code in _annotations(field):
            rows.append(lead + self.code(code, inner, len(inner + lead)))
        return f"\n{inner}".join([name, *rows])


def comment(text: str) -> str:
    return "".join(f"# {row}".rstrip() + "\n" for row in _wrapped(text, WIDTH - 2))


def _wrapped(text: str, width: int) -> list[str]:
    """The lines of some prose, without what a terminal or Nickel would not take as text."""
    rows: list[str] = []
    for line in text.strip().expandtabs(4).splitlines():
        visible = "".join(character if character.isprintable() else " " for character in line)
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        rows += wrapper.wrap(visible) or [""]
    return rows


def _doc(text: str, indent: str) -> str:
    if "\n" not in text and len(indent + quote(text)) + len("| doc ,") <= WIDTH:
        return quote(text)
    rows = _wrapped(text, max(WIDTH - len(indent + _STEP), _NARROWEST_TEXT))
    # With more percent signs than the text has in a row, nothing in it interpolates or closes.
    fence = "%" * (1 + max(map(len, re.findall("%+", text)), default=0))
    body = "".join(f"{indent}{_STEP}{row}\n" if row else "\n" for row in rows)
    return f'm{fence}"\n{body}{indent}"{fence}'


def _annotations(field: FieldCode) -> list[tuple[str, Code]]:
    """The default comes last: a contract after it would bind to the default alone."""
    parts: list[tuple[str, Code | None]] = [
        *[("| ", contract) for contract in field.contracts],
        ("| ", "optional" if field.optional else None),
        ("| default = ", field.default),
        ("= ", field.value),
    ]
    return [(lead, code) for lead, code in parts if code is not None]


def _joined(opening: str, lines: list[str | None], separator: str, closing: str) -> str | None:
    present = [line for line in lines if line is not None]
    return opening + separator.join(present) + closing if len(present) == len(lines) else None


def _block(brackets: str, rows: list[str], indent: str) -> str:
    body = "".join(f"{indent}{_STEP}{row}\n" for row in rows)
    return f"{brackets[0]}\n{body}{indent}{brackets[1]}"
