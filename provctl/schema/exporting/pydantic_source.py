"""Writes a graph of types as a Python module of pydantic models."""

from __future__ import annotations

import ast
import keyword
import re
import textwrap
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from pydantic import BaseModel

from provctl.formats.numbers import format_number
from provctl.lang.runtime.values import Unset
from provctl.schema.exporting import type_graph as f
from provctl.schema.exporting.naming import Names, subject
from provctl.schema.exporting.pydantic_helpers import HELPERS, IMPORTS

if TYPE_CHECKING:
    from provctl.core.data import Data

_WIDTH = 100
_GLOBALS = {*HELPERS, *(name for names in IMPORTS.values() for name in names)}
_GLOBALS |= {"ValueError", *keyword.kwlist}
# A field of one of these names would hide something that the class needs.
_NO_FIELD = {*_GLOBALS, *dir(BaseModel), "Config", "bool", "dict", "float", "int", "list", "str"}
_NO_FIELD |= {"self", "model_fields", "model_computed_fields"}


class GeneratedModule(NamedTuple):
    source: str
    root: str  # the name of the model for the whole document


def write(root: f.Use, name: str) -> GeneratedModule:
    writer = _ModelWriter(Names(root, name, _GLOBALS))
    model = writer.root(root.type)
    header = f'"""Pydantic models for `{model}`, written by `provctl schema`."""'
    return GeneratedModule(f"{header}\n\n{_with_support(writer.blocks)}\n", model)


class _ModelWriter:
    """Writes each definition before its first use, or else quotes that use."""

    def __init__(self, names: Names) -> None:
        self.blocks: list[str] = []
        self._names = names
        self._started: set[f.Type | f.Record] = set()
        self._unfinished: set[str] = set()

    def root(self, type: f.Type) -> str:
        named = subject(type)
        name = self._names.of(named)
        if isinstance(named, f.Record) and not (named.keys or named.size != f.ANY_SIZE):
            return self._model(named)
        # The root model takes the name, and the type that it holds gets another.
        self._names.rename(named, f"{name}Value")
        held = self._alias(type) if named is type else self._union(type)
        self.blocks.append(f"class {name}(RootModel[{held}]):\n    model_config = _STRICT")
        return name

    def _type(self, type: f.Type) -> str:
        if type.is_any:
            return "Any"
        if type.without_null and f.NULL not in type.without_null.cases:
            return f"{self._type(type.without_null)} | None"
        type = type.without_null or type
        holds_more = any(isinstance(case, f.Array | f.Record) for case in type.cases)
        is_shared = type.name or (holds_more and self._names.counts[type] > 1)
        return self._alias(type) if is_shared and subject(type) is type else self._union(type)

    def _alias(self, type: f.Type) -> str:
        name = self._names.of(type)
        if type not in self._started:
            self._started.add(type)
            self._unfinished.add(name)
            value = self._union(type)
            if self._is_early(value):
                block = _call(f"{name} = TypeAliasType", [_text(name), _text(value)], "")
            else:
                block = _assignment(f"{name}: TypeAlias =", value)
            self._unfinished.remove(name)
            words = type.expected and f"{type.expected[:1].upper()}{type.expected[1:]}."
            self.blocks.append(f"{block}\n{_docstring(words, '')}" if words else block)
        return name

    def _union(self, type: f.Type) -> str:
        if type.is_any:
            return "Any"
        tagged = [case for case in type.cases if isinstance(case, f.Record) and case.tags]
        field = _discriminator(tagged)
        options = [self._case(case) for case in type.cases if not (field and case in tagged)]
        if field:
            models = " | ".join([self._case(case) for case in tagged])
            options.insert(0, _annotated(models, [f"Field(discriminator={_text(field)})"]))
        return " | ".join(dict.fromkeys(options)) or "Annotated[Any, _one_of()]"

    def _case(self, case: f.Case) -> str:
        match case:
            case f.Number():
                bounds = _field(ge=case.min, gt=case.above, le=case.max, lt=case.below)
                return _annotated("Whole" if case.whole else "float", bounds)
            case f.String():
                first, *others = case.patterns or [None]
                more = [f"_also({self._case(f.String((one,)))})" for one in others if one]
                return _annotated("str", _sized(case.size, pattern=first) + more)
            case f.Values():
                return _values(case.values)
            case f.Array():
                checks = _sized(case.size) + self._unless(case)
                return _annotated(f"list[{self._type(case.item)}]", checks)
            case f.Record():
                return self._record(case)
        return "None" if case == f.NULL else "bool"

    def _record(self, record: f.Record) -> str:
        if record.rest and record.is_dictionary:
            keys = self._type(record.keys) if record.keys else "str"
            checks = _sized(record.size) + self._unless(record)
            return _annotated(f"dict[{keys}, {self._type(record.rest)}]", checks)
        checks = self._unless(record)
        if record.keys or record.size != f.ANY_SIZE:
            checks.append(f"_also({self._record(f.Record({}, f.ANY, record.keys, record.size))})")
        return _annotated(self._model(record), checks)

    def _unless(self, case: f.Array | f.Record) -> list[str]:
        return [f"_unless({self._outline(outline)})" for outline in case.unless]

    def _outline(self, outline: f.Array | f.Record) -> str:
        if isinstance(outline, f.Array) or outline.is_dictionary:
            return self._case(outline)
        if (
            outline.keys
            or not outline.fields
            or any(one.required for one in outline.fields.values())
        ):
            return self._case(replace(outline, name="Outline"))
        keys = f.Type(cases=(f.Values(tuple(outline.fields)),))
        return self._case(f.Record({}, f.ANY, keys, outline.size))

    def _model(self, record: f.Record) -> str:
        name = self._names.of(record)
        if record in self._started:
            return name
        self._started.add(record)
        self._unfinished.add(name)
        annotations = {key: self._annotation(field) for key, field in record.fields.items()}
        attributes = _attributes(list(record.fields), _names_in(*annotations.values()))
        lines = [
            _declaration(attributes[key], self._quoted(annotations[key]), key, field)
            for key, field in record.fields.items()
        ]
        if record.rest and not record.rest.is_any:
            extra = self._quoted(f"dict[str, {self._type(record.rest)}]")
            # A type checker would take it for an argument. `Field(init=False)` says that it is
            # none, but pydantic 2.7.0 refuses that.
            lines.append(f"    if not TYPE_CHECKING:\n        __pydantic_extra__: {extra}")
        self._unfinished.remove(name)
        parts = [_docstring(record.doc, "    ") if record.doc else "", "\n".join(lines)]
        body = "\n\n".join(filter(None, parts)) or "    pass"
        self.blocks.append(f"class {name}({'_Open' if record.rest else '_Closed'}):\n{body}")
        return name

    def _annotation(self, field: f.Field) -> str:
        type = self._type(field.type)
        is_omissible = not field.required and isinstance(field.default, Unset)
        return f"Omissible[{type}]" if is_omissible and f.NULL not in field.type.cases else type

    def _quoted(self, annotation: str) -> str:
        return _text(annotation) if self._is_early(annotation) else annotation

    def _is_early(self, annotation: str) -> bool:
        return not self._unfinished.isdisjoint(_names_in(annotation))


def _names_in(*sources: str) -> set[str]:
    """The names that some Python reads, also in quoted annotations."""
    names = set()
    for node in [node for source in sources for node in ast.walk(ast.parse(source))]:
        match node:
            case ast.Name(id=name, ctx=ast.Load()):
                names.add(name)
            case (
                ast.AnnAssign(annotation=ast.Constant(value=str(quoted)))
                | ast.Call(
                    func=ast.Name(id="TypeAliasType"), args=[_, ast.Constant(value=str(quoted))]
                )
            ):
                names |= _names_in(quoted)
    return names


def _with_support(blocks: list[str]) -> str:
    needed = _names_in(*blocks)
    for name, helper in reversed(HELPERS.items()):
        if name in needed:
            blocks = [helper, *blocks]
            needed |= _names_in(helper)
    imports = {
        module: f"from {module} import {', '.join(used)}\n"
        for module, names in IMPORTS.items()
        if (used := [name for name in names if name in needed])
    }
    groups = [imports.pop("typing", ""), "".join(imports.values())]
    return "\n".join(filter(None, groups)) + "\n" + "\n\n\n".join(blocks)


def _attributes(keys: list[str], in_use: set[str]) -> dict[str, str]:
    """`class` is `class_`, and `x-tug` is `x_tug`. A key that will do as it is has first claim."""
    taken = _NO_FIELD | in_use
    attributes = {key: key for key in keys if _identifier(key) == key and key not in taken}
    taken |= attributes.keys()
    for key in [key for key in keys if key not in attributes]:
        name = _identifier(key)
        while name in taken:
            name += "_"
        attributes[key] = name
        taken.add(name)
    return attributes


def _identifier(key: str) -> str:
    name = re.sub("[^A-Za-z0-9_]+", "_", key).lstrip("_")
    return name if name[:1].isalpha() else f"field_{name}"


def _discriminator(records: list[f.Record]) -> str | None:
    """The field by which pydantic can pick a branch, and so report its faults alone."""
    if len(records) < 2 or any(one.unless or one.keys or one.size != f.ANY_SIZE for one in records):
        return None
    for field in records[0].tags:
        is_literal = all(field in one.tags and one.fields[field].type.cases for one in records)
        is_plain = field.islower() and _attributes([field], set())[field] == field
        if is_literal and is_plain and len({one.tags[field] for one in records}) == len(records):
            return field
    return None


def _declaration(attribute: str, annotation: str, key: str, field: f.Field) -> str:
    default = None if isinstance(field.default, Unset) else field.default
    arguments = [] if field.required else [f"default={_literal(default)}"]
    arguments += ["validate_default=True"] * isinstance(default, list | dict)
    arguments += [f"alias={_text(key)}"] * (attribute != key)
    arguments += ["repr=False"] * field.type.is_secret
    arguments += [f"description={_text(field.doc)}"] if field.doc else []
    line = f"    {attribute}: {annotation}"
    if arguments == [f"default={_literal(default)}"]:
        return f"{line} = {_literal(default)}"
    return _call(f"{line} = Field", arguments, "    ") if arguments else line


def _values(values: tuple[Data, ...]) -> str:
    """Only strings are a Literal, since Python takes `True` for `1`."""
    kinds: dict[str, list[str]] = {}
    for value in values:
        kinds.setdefault(_KINDS[type(value)], []).append(_literal(value))
    return " | ".join(
        f"Literal[{', '.join(listed)}]"
        if kind == "str"
        else f"Annotated[{kind}, _one_of({', '.join(listed)})]"
        for kind, listed in kinds.items()
    )


_KINDS: dict[type, str] = {
    str: "str",
    bool: "bool",
    int: "Whole",
    Fraction: "float",
    list: "list[Any]",
    dict: "dict[str, Any]",
}


def _annotated(type: str, checks: list[str]) -> str:
    return f"Annotated[{type}, {', '.join(checks)}]" if checks else type


def _sized(size: f.SizeBounds, pattern: str | None = None) -> list[str]:
    return _field(min_length=size.min or None, max_length=size.max, pattern=pattern)


def _field(**limits: Data) -> list[str]:
    given = [f"{name}={_literal(value)}" for name, value in limits.items() if value is not None]
    return [f"Field({', '.join(given)})"] if given else []


def _literal(value: Data) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join([f"{_text(k)}: {_literal(v)}" for k, v in value.items()]) + "}"
    if isinstance(value, list):
        return "[" + ", ".join([_literal(item) for item in value]) + "]"
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        return format_number(value)
    return _text(value) if isinstance(value, str) else repr(value)


def _text(text: str) -> str:
    if '"' in text:
        return repr(text)
    if "\\" in text and text.isprintable() and not text.endswith("\\"):
        return f'r"{text}"'
    return '"' + repr(text)[1:-1] + '"'


def _call(function: str, arguments: list[str], indent: str) -> str:
    joined = ", ".join(arguments)
    if len(f"{function}({joined})") <= _WIDTH:
        return f"{function}({joined})"
    inner = f"{indent}    "
    lines = [joined] if len(inner + joined) <= _WIDTH else [f"{one}," for one in arguments]
    return f"{function}(\n" + "".join(f"{inner}{line}\n" for line in lines) + f"{indent})"


def _assignment(target: str, value: str) -> str:
    return f"{target} {value}" if len(target + value) < _WIDTH else f"{target} (\n    {value}\n)"


def _docstring(text: str, indent: str) -> str:
    is_plain = all(line.isprintable() for line in text.split("\n")) and not set(text) & set('\\"')
    if not is_plain:
        return indent + _text(text)
    return textwrap.indent(f'"""{text}\n"""' if "\n" in text else f'"""{text}"""', indent)
