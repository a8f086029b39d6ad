"""Reads a file of `NAME=value` lines. Nothing in a value is expanded."""

import io

from dotenv.parser import parse_stream

from provctl.core.data import Data
from provctl.core.diagnostics import Diagnostic, Related
from provctl.core.source import Source, Span
from provctl.formats.document import Document, OutlineNode


def read_dotenv(source: Source) -> Document:
    values: dict[str, Data] = {}
    outline, faults, end = OutlineNode(0, len(source.text)), [], 0
    for binding in parse_stream(io.StringIO(source.text)):
        written, name = binding.original.string, binding.key
        start, end = end, end + len(written)
        if binding.error or (name is not None and binding.value is None):
            faults.append(_bad_line(source, start, written))
        elif name is not None:
            head, _, value = written.partition("=")
            key = (start + head.rfind(name), start + head.rfind(name) + len(name))
            if name in values:
                faults.append(_twice(source, name, key, outline))
            stop = start + len(written.rstrip())
            values[name] = binding.value
            outline.children[name] = (
                key,
                OutlineNode(stop - len(value.strip()), stop, binding.value),
            )
    return Document(source, values, faults, lambda: outline)


def _bad_line(source: Source, start: int, written: str) -> Diagnostic:
    span = Span(source, start + len(written) - len(written.lstrip()), start + len(written.rstrip()))
    # What cannot be read may be part of a secret.
    source.secrets.add((start + written.find("=") + 1 if "=" in written else span.start, span.end))
    hint = "close its quotes, and put nothing but a comment after them"
    if "=" not in written:
        hint = "give it a value: nothing is taken from provctl's own environment"
    return Diagnostic("input.syntax", "this line is not `NAME=value`", span, help=hint)


def _twice(source: Source, name: str, key: tuple[int, int], outline: OutlineNode) -> Diagnostic:
    first = Related("it is first set here", Span(source, *(outline.children[name][0] or key)))
    message = f"`{name}` is set twice"
    return Diagnostic("input.duplicate-key", message, Span(source, *key), (), "keep one", (first,))
