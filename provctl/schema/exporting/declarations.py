"""What the source of a contract tells and its value does not: names, and who reads whom."""

from __future__ import annotations

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from provctl.check import shapes as s
from provctl.core.struct import Struct
from provctl.lang.syntax import nodes as n
from provctl.lang.syntax.module import parse_module

if TYPE_CHECKING:
    from provctl.core.source import Source


class ContractHolder(NamedTuple):
    """The `let` or field that holds a record contract."""

    name: str | None = None
    doc: str | None = None


class Declarations:
    """`names` grows as fields are noted: in `port | values.Port`, the shape is called `Port`."""

    def __init__(self) -> None:
        self.names: dict[s.Shape, str] = {}
        self._indexes: dict[Source, _Index] = {}

    def binding(self, record: s.RecordShape) -> ContractHolder:
        spans = [field.span for field in record.fields.values() if field.span]
        found = {self._index(span.source).bindings.get(span.start) for span in spans}
        # Fields from several places were merged, and the result is none of its parts.
        binding = found.pop() if len(found) == 1 else None
        return binding or ContractHolder(self.names.get(record))

    def note(self, field: s.FieldShape) -> None:
        annotations = self._annotations(field)
        if len(annotations) == 1:
            self._name(annotations[0], field.shape)
        elif isinstance(field.shape, s.AllOf):
            self._name_each(annotations, field.shape.shapes)

    def read_by_contracts(self, field: s.FieldShape) -> set[str]:
        """The fields, of its own record or an outer one, that a field's contracts read."""
        parts = _walk(self._annotations(field))
        return {part.name for part in parts if isinstance(part, n.Variable) and part.is_field}

    def _annotations(self, field: s.FieldShape) -> list[n.Node]:
        node = field.span and self._index(field.span.source).fields.get(field.span.start)
        if not (node and node.annotation):
            return []
        return [part for part in (node.annotation.type, *node.annotation.contracts) if part]

    def _index(self, source: Source) -> _Index:
        if source not in self._indexes:
            self._indexes[source] = _Index(parse_module(source).tree)
        return self._indexes[source]

    def _name(self, node: n.Node, shape: s.Shape) -> None:
        match node, shape:
            case (n.ContractType(contract=inner), _) | (n.TypeValue(type=inner), _):
                self._name(inner, shape)
            case n.ArrayType(item=item), s.ArrayShape() as array:
                self._name(item, array.item)
            case n.DictionaryType(value=value), s.DictionaryShape() as dictionary:
                self._name(value, dictionary.value)
            case n.Call(arguments=[argument]), s.Nullable(shape=held) | s.Keys(key=held):
                self._name(argument, held)
            case n.Call(arguments=[n.Array() as array_node]), s.AllOf(shapes=shapes):
                self._name_each([*array_node.items], shapes)
            case _, s.Primitive():
                pass  # `let Name = String` does not make every string a Name
            case (n.Variable(name=name) | n.Access(name=str(name)), _) if name[:1].isupper():
                self.names.setdefault(shape, name)
            case n.Import(path=path), _:
                self.names.setdefault(shape, os.path.splitext(os.path.basename(path))[0])

    def _name_each(self, nodes: list[n.Node], shapes: list[s.Shape]) -> None:
        if len(nodes) == len(shapes):
            for node, shape in zip(nodes, shapes, strict=True):
                self._name(node, shape)


class _Index:
    """The fields of one file, and the bindings of their records, by the offset of each field."""

    def __init__(self, tree: n.Expr) -> None:
        self.fields: dict[int, n.Field] = {}
        self.bindings: dict[int, ContractHolder] = {}
        for node in _walk(tree):
            if isinstance(node, n.Field):
                self.fields[node.start] = node
                if isinstance(node.name, str):
                    self._bind(node.name, node.doc, node.value)
            elif isinstance(node, n.Let):
                for pattern, value in node.bindings:
                    if isinstance(pattern, n.AnyPattern) and pattern.name:
                        self._bind(pattern.name, None, value)

    def _bind(self, name: str, doc: str | None, value: n.Expr | None) -> None:
        if isinstance(value, n.Record):
            self.bindings |= {field.start: ContractHolder(name, doc) for field in value.fields}


def _walk(tree: object) -> Iterator[Struct]:
    stack = [tree]
    while stack:
        part = stack.pop()
        if isinstance(part, Struct):
            yield part
            stack += vars(part).values()
        elif isinstance(part, list | tuple):
            stack += part
