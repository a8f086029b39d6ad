"""Reads the documents of a YAML file."""

from functools import partial

from provctl.core.source import Source
from provctl.formats.document import NICKEL_DIALECTS, Dialect, Document, OutlineNode
from provctl.formats.yaml.build import build_documents
from provctl.formats.yaml.positions import outline_yaml


def read_yaml(source: Source, dialect: Dialect) -> list[Document]:
    outlines = _Outlines(source)
    documents = [
        Document(source, data, faults, partial(outlines.get, number))
        for number, data, faults in build_documents(source, dialect)
    ]
    if dialect in NICKEL_DIALECTS and not documents:
        return [Document(source, None, [], partial(OutlineNode, 0, 0, ""))]
    return documents


class _Outlines:
    """The outlines of all of a file's documents, which one pass makes when the first is needed."""

    __slots__ = ("_roots", "_source")

    def __init__(self, source: Source) -> None:
        self._source = source
        self._roots: list[OutlineNode] = []

    def get(self, number: int) -> OutlineNode:
        if not self._roots:
            self._roots = outline_yaml(self._source)
        return self._roots[number]
