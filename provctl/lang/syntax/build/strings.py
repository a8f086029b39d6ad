"""Builds strings: interpolation, the indentation of multiline strings, and symbolic strings.

A multiline string loses the indentation that its lines share, and its first and last lines when
they are blank. An interpolation that starts its line, and is the only one there, indents the later
lines of its value to match.
"""

import sys

from provctl.lang.syntax import nodes

Chunk = str | tuple[nodes.Expr, int]
_BLANKS = " \t"


def string(start: int, end: int, opener: str, parts: list[str | nodes.Expr], _: str) -> nodes.Expr:
    if opener == '"':
        chunks: list[Chunk] = [part if isinstance(part, str) else (part, 0) for part in parts]
    else:
        chunks = _strip_indentation(parts)
    if prefix := opener.rpartition("-s%")[0]:
        return _symbolic(start, end, prefix, chunks)
    texts = [chunk for chunk in chunks if isinstance(chunk, str)]
    if len(texts) == len(chunks):
        return nodes.Constant(start, end, "".join(texts))
    return nodes.Interpolation(start, end, [chunk for chunk in chunks if chunk])


def _strip_indentation(parts: list[str | nodes.Expr]) -> list[Chunk]:
    # Line 0 of a text that follows an interpolation goes on with that one's line.
    texts = {index: part.split("\n") for index, part in enumerate(parts) if isinstance(part, str)}
    last = len(parts) - 1
    common = _common_indentation(texts, last) if 0 in texts else 0
    for index, lines in texts.items():
        for number in range(1 if index else 0, len(lines)):
            line = lines[number]
            lines[number] = line[min(common, _indentation(line)) :]
    indents = _interpolation_indents(texts, last)
    if len(texts.get(0, ())) > 1 and not texts[0][0].strip(_BLANKS):
        del texts[0][0]
    if len(texts.get(last, ())) > 1 and not texts[last][-1].strip(_BLANKS):
        del texts[last][-1]
    return [
        "\n".join(texts[index]) if isinstance(part, str) else (part, indents.get(index, 0))
        for index, part in enumerate(parts)
    ]


def _common_indentation(texts: dict[int, list[str]], last: int) -> int:
    """The least indentation of the lines that hold text or an interpolation."""
    common = sys.maxsize
    for index, lines in texts.items():
        for number in range(1 if index else 0, len(lines)):
            indentation = _indentation(lines[number])
            before_interpolation = index < last and number == len(lines) - 1
            if before_interpolation or indentation < len(lines[number]):
                common = min(common, indentation)
    return common


def _interpolation_indents(texts: dict[int, list[str]], last: int) -> dict[int, int]:
    """By index among the parts, the indentation of each interpolation that has a line to itself."""
    indents = {}
    for index, lines in texts.items():
        starts_line = (index == 0 or len(lines) > 1) and not lines[-1].strip(_BLANKS)
        following = texts.get(index + 2)
        is_alone = index + 1 == last or (following and (len(following) > 1 or index + 2 == last))
        if starts_line and is_alone:
            indents[index + 1] = len(lines[-1])
    return indents


def _indentation(line: str) -> int:
    return len(line) - len(line.lstrip(_BLANKS))


def _symbolic(start: int, end: int, prefix: str, chunks: list[Chunk]) -> nodes.Record:
    """The record that `prefix-s%"…"%` stands for."""
    fragments = [
        nodes.Constant(start, end, chunk) if isinstance(chunk, str) else chunk[0]
        for chunk in chunks
    ]
    values = {
        "tag": nodes.Enum(start, end, "SymbolicString", None),
        "prefix": nodes.Enum(start, end, prefix, None),
        "fragments": nodes.Array(start, end, fragments),
    }
    fields = [nodes.Field(start, end, name, value) for name, value in values.items()]
    return nodes.Record(start, end, fields)
