"""A Nickel value as an input: evaluated leaf by leaf, with the place of each."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check.by_evaluator import scalar
from provctl.core.data import FAULTY, value_at
from provctl.core.source import Span
from provctl.formats import Place
from provctl.lang.convert import check_nesting
from provctl.lang.runtime.display import to_text
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.recovery import origin_of
from provctl.lang.runtime.values import force
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.core.source import Source
    from provctl.formats import Document
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.data_origin import DataOrigin
    from provctl.lang.runtime.records import Metadata
    from provctl.lang.runtime.values import Lazy, Value


class NickelInput:
    """`read` fills it. A leaf that fails is FAULTY in the data, and has an entry in `errors`."""

    def __init__(self, source: Source) -> None:
        self.data: Tree = {}
        self.errors: dict[FieldPath, EvalError] = {}
        self._places: dict[FieldPath, Place] = {(): Place(None, Span(source, 0, 0), True)}
        self._expressions: dict[FieldPath, n.Expr | None] = {}
        self._texts: dict[FieldPath, str | None] = {}
        self._imported: dict[FieldPath, tuple[Document, FieldPath]] = {}

    def read(self, lazy: Lazy, path: FieldPath = ()) -> Tree:
        check_nesting(path)
        try:
            value = force(lazy)
            self.note_origin(origin_of(value), path)
            if isinstance(value, Record):
                return self.read_record(value, path)
            if isinstance(value, list):
                return self._read_array(value, path)
            self._note_text(value, path)
            return scalar(value, path)
        except EvalError as error:
            self.errors[path] = error.with_traceback(None)
            return FAULTY

    def read_record(self, record: Record, path: FieldPath) -> Tree:
        data = {}
        for name in record.exported_names():
            self.note_field(record.fields[name].metadata, (*path, name))
            data[name] = self.read(record.lazy(name), (*path, name))
        return data

    def _read_array(self, array: list[Lazy], path: FieldPath) -> Tree:
        literal = self._expressions.get(path)
        if isinstance(literal, n.Array) and len(literal.items) == len(array):
            source = self._places[path].value.source
            for index, item in enumerate(literal.items):
                self._places[*path, index] = Place(None, Span(source, item.start, item.end), True)
                self._expressions[*path, index] = item
        return [self.read(item, (*path, index)) for index, item in enumerate(array)]

    def note_field(self, metadata: Metadata, path: FieldPath) -> None:
        value_span = metadata.value_span()
        is_foreign = value_span is not None and value_span.source.shipped
        if value_span and is_foreign <= self._places[()].value.source.shipped:
            self._places[path] = Place(metadata.span, value_span, True)
            self._expressions[path] = metadata.expression

    def note_origin(self, origin: DataOrigin | None, path: FieldPath) -> None:
        if origin and origin.document:
            self._imported[path] = (origin.document, origin.path)

    def _note_text(self, value: Value, path: FieldPath) -> None:
        is_literal = isinstance(self._expressions.get(path), n.Constant)
        typed = is_literal and not isinstance(value, str)
        self._texts[path] = self._places[path].value.text if typed else to_text(value)

    def locate(self, path: FieldPath) -> Place:
        """A value that code computed stands where the nearest field around it is defined."""
        known = path
        while known not in self._places and known not in self._imported:
            known = known[:-1]
        if known in self._imported and (known != path or known not in self._places):
            document, inner = self._imported[known]
            return document.locate(inner + path[len(known) :])
        return self._places[known]._replace(exact=known == path or path in self._texts)

    def text_at(self, path: FieldPath) -> str | None:
        if path not in self._places and path[:-1] in self._imported:
            document, inner = self._imported[path[:-1]]
            return document.text_at(inner + path[-1:])
        return self._texts.get(path)

    def is_computed(self, path: FieldPath) -> bool:
        """Whether code gives the value at a path, and no literal."""
        while path and self._expressions.get(path) is None and path not in self._imported:
            path = path[:-1]
        expression = self._expressions.get(path)
        if isinstance(expression, n.Constant):
            # `std.record.map` changes a value, and keeps the place of its literal.
            return bool(value_at(self.data, path) != expression.value)
        return not _is_literal(expression)

    def fault(self, path: FieldPath) -> Diagnostic:
        """The error at a path, as a diagnostic."""
        error = self.errors[path]
        if error.span is None or error.span.source.shipped:
            error.calls.append(self.locate(path).value)
        return error.diagnostic().replace(steps=path)


def _is_literal(expression: n.Expr | None) -> bool:
    if isinstance(expression, n.Array):
        return all(_is_literal(item) for item in expression.items)
    if isinstance(expression, n.Unary):
        return _is_literal(expression.operand)
    if isinstance(expression, n.Annotated):
        return _is_literal(expression.value)
    return expression is None or isinstance(expression, n.Constant | n.Enum | n.Record | n.Import)
