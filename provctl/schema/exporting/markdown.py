"""Writes a graph of types as a field reference in Markdown."""

from __future__ import annotations

import json
import re
from fractions import Fraction
from typing import TYPE_CHECKING

from provctl.check.wording import joined
from provctl.core.data import format_path
from provctl.formats.numbers import format_number
from provctl.lang.runtime.values import Unset
from provctl.schema.exporting import type_graph as f
from provctl.schema.exporting.naming import Names, as_model, subject

if TYPE_CHECKING:
    from provctl.core.data import Data

_MOST_PLACES = 8
_CODE_SPAN = re.compile(r"((?<!`)(`+)(?!`).+?(?<!`)\2(?!`))")


def write(root: f.Use, name: str) -> str:
    """A section for each record, in the order in which a reader meets them."""
    writer = _MarkdownWriter(root, Names(root, name))
    return "\n\n".join(writer.sections(subject(root.type), "#")) + "\n"


class _MarkdownWriter:
    def __init__(self, root: f.Use, names: Names) -> None:
        self._names = names
        self._linked: dict[f.Type | f.Record, None] = {names.root: None}
        self._uses: dict[f.Type | f.Case, list[f.Use]] = {}
        for use in f.uses(root):
            self._uses.setdefault(use.type.without_null or use.type, []).append(use)
            for case in use.type.cases:
                self._uses.setdefault(case, []).append(use)

    def sections(self, named: f.Type | f.Record, level: str) -> list[str]:
        known = len(self._linked)
        body = self._record(named) if isinstance(named, f.Record) else [self._sentence(named)]
        doc = named.doc if isinstance(named, f.Record) else None
        lead = " ".join(filter(None, [_prose(doc or ""), self._where(named)]))
        blocks = [f"{level} {self._names.of(named)}", lead, *body]
        for linked in list(self._linked)[known:]:
            blocks += self.sections(linked, "##")
        return [block for block in blocks if block]

    def _where(self, named: f.Type | f.Record) -> str:
        uses = [use for use in self._uses.get(named, ()) if use.path]
        places = list(dict.fromkeys(map(self._place, uses)))
        if len(places) > _MOST_PLACES:
            places[_MOST_PLACES:] = ["elsewhere"]
        return f"Found at {joined(places, 'and')}." if places else ""

    def _place(self, use: f.Use) -> str:
        """A path from the top, or from the nearest record that has several places itself."""
        for step in use.trail():
            holder = as_model(step.holder) if step.holder else None
            if holder and holder is not self._names.root and len(self._uses[holder]) > 1:
                path = format_path(use.path[len(step.path) - 1 :])
                return f"{_code(path)} in each {self._link(holder)}"
        return _code(format_path(use.path))

    def _sentence(self, type: f.Type) -> str:
        return " ".join([f"It is {self._union(type)}.", *map(_gap, type.gaps)])

    def _record(self, record: f.Record) -> list[str]:
        rows = [["Field", "Value", "Default", "Description"], ["---"] * 4]
        rows += [self._row(name, field) for name, field in record.fields.items()]
        table = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |" for row in rows]
        notes = [f"Any other field is {self._type(record.rest)}."] if record.rest else []
        if record.rest and record.rest.is_any:
            notes = ["Other fields are allowed."]
        notes += [f"Each key is {self._type(record.keys)}."] if record.keys else []
        notes += [f"It has {_count(record.size, 'field')}."] if record.size != f.ANY_SIZE else []
        notes += ["It applies only if no earlier alternative fits."] if record.unless else []
        return ["\n".join(table) if record.fields else "It has no fields.", " ".join(notes)]

    def _row(self, name: str, field: f.Field) -> list[str]:
        if not isinstance(field.default, Unset):
            is_table = isinstance(field.default, dict) and field.default == _defaults(field.type)
            default = "its fields' defaults" if is_table else _value(field.default)
        else:
            default = "**required**" if field.required else "computed" if field.computed else ""
        notes = [_prose(field.doc or ""), *map(_gap, (*field.type.gaps, *field.gaps))]
        return [_code(name), self._type(field.type), default, " ".join(filter(None, notes))]

    def _type(self, type: f.Type) -> str:
        if type.without_null and not type.is_any:
            return f"{self._type(type.without_null)}, or `null`"
        nests = any(isinstance(one, f.Array | f.Record) and not as_model(one) for one in type.cases)
        is_shared = nests and not type.is_any and self._names.counts[type] > 1
        return self._link(type) if is_shared else self._union(type)

    def _union(self, type: f.Type) -> str:
        has_parts = any(isinstance(case, f.Array | f.Record) for case in type.cases)
        if type.expected and (type.is_any or not has_parts):
            return _prose(type.expected) + (f" ({_prose(type.hint)})" if type.hint else "")
        if type.is_any:
            return "anything"
        return joined([self._case(case) for case in type.cases], "or") or "nothing"

    def _case(self, case: f.Case) -> str:
        match case:
            case f.Number():
                return _number(case)
            case f.String():
                return _string(case)
            case f.Values():
                return joined([_value(value) for value in case.values], "or")
            case f.Array():
                size = "" if case.size == f.ANY_SIZE else f" of {_count(case.size, 'item')}"
                items = "" if case.item.is_any else f", each {self._type(case.item)}"
                return f"an array{size}{items}"
            case f.Record():
                return self._dictionary(case) if case.is_dictionary else self._link(case)
        return "`null`" if case == f.NULL else "`true` or `false`"

    def _dictionary(self, record: f.Record) -> str:
        size = "" if record.size == f.ANY_SIZE else f" of {_count(record.size, 'field')}"
        parts = [("key", record.keys), ("value", record.rest)]
        words = [
            f"; each {noun} is {self._type(one)}" for noun, one in parts if one and not one.is_any
        ]
        return f"a record{size}{''.join(words)}"

    def _link(self, named: f.Type | f.Record) -> str:
        self._linked[named] = None
        name = self._names.of(named)
        return f"[{name}](#{name.lower()})"


def _defaults(type: f.Type) -> Data:
    record = subject(type)
    fields = record.fields.items() if isinstance(record, f.Record) else ()
    return {name: one.default for name, one in fields if not isinstance(one.default, Unset)} or None


def _gap(gap: str) -> str:
    return f"It {gap}."


def _number(number: f.Number) -> str:
    noun = "a whole number" if number.whole else "a number"
    ends = {
        "at least": number.min,
        "above": number.above,
        "at most": number.max,
        "below": number.below,
    }
    given = {word: format_number(end) for word, end in ends.items() if end is not None}
    if list(given) == ["at least", "at most"]:
        return f"{noun} from {given['at least']} to {given['at most']}"
    return ", ".join([noun, *(f"{word} {end}" for word, end in given.items())])


def _string(string: f.String) -> str:
    noun = "a secret string" if string.secret else "a string"
    size = "" if string.size == f.ANY_SIZE else f" of {_count(string.size, 'character')}"
    patterns = joined([_code(pattern) for pattern in string.patterns], "and")
    return f"{noun}{size}" + (f" that matches {patterns}" if patterns else "")


def _count(size: f.SizeBounds, noun: str) -> str:
    if size.max is None:
        return f"at least {size.min} {noun}{'s' * (size.min != 1)}"
    least = "" if size.min == size.max else f"{size.min} to " if size.min else "at most "
    return f"{least}{size.max} {noun}{'s' * (size.max != 1)}"


def _value(value: Data) -> str:
    """A string goes without quotes where it cannot be taken for anything else."""
    is_bare = isinstance(value, str) and re.fullmatch(r"(?!(true|false|null)$)[A-Za-z/~]\S*", value)
    if isinstance(value, Fraction):
        return _code(format_number(value))
    return _code(str(value) if is_bare else json.dumps(value, ensure_ascii=False, default=float))


def _code(text: str) -> str:
    shown = "".join(one if one.isprintable() else json.dumps(one)[1:-1] for one in text) or '""'
    fence = "`" * (max(map(len, re.findall("`+", shown)), default=0) + 1)
    return f"{fence} {shown} {fence}" if "`" in shown else f"{fence}{shown}{fence}"


def _prose(text: str) -> str:
    """A doc is Markdown. It is put on one line, and kept from opening an HTML element."""
    parts = _CODE_SPAN.split(" ".join(text.split()))
    plain, spans = [part.replace("<", "&lt;") for part in parts[::3]], [*parts[1::3], ""]
    return "".join(one + span for one, span in zip(plain, spans, strict=True))
