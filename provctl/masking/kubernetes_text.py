"""The data of the Kubernetes Secrets in text of any format, well-formed or not."""

import re
from collections.abc import Iterator

from provctl.masking.data_text import block_end, indent_at
from provctl.masking.definition import is_literal
from provctl.masking.stated_patterns import Stretch, stated

_KIND = re.compile(r"""kind["']?\s*+[:=]?\s*+["']?Secret\b|\bSecret(?=["']?\s*+[:=.])""")
_FIELD = re.compile(
    rf"""(?<![\w/-])({"|".join(stated("key")["secret_data"])})(?![\w/-])"""
    r"""["']?(?:(\])|(\.)|[ \t]*+[:=]?(?:[ \t]*+&\S++)?(\s*+\{)?)"""
)
_TABLE = re.compile(r"(?m)^[ \t]*+\[|\Z")
_STRING = r'''m%++"(?s:.*?)(?:"%++|\Z)|"""(?s:.*?)(?:"""|\Z)|"(?>[^"\\\n]++|\\.)*+"|'[^'\n]*+\''''
_BRACE = re.compile(rf"{_STRING}|[{{}}]|\n[ \t]*+- ")
_KEY = r"""["']?[\w.<-]++["']?(?::\s|(?<=["']):|[ ]++=)\s*+"""
_FLOW_ENTRY = re.compile(rf"((?:\A|,)\s*+{_KEY})|{_STRING}")


def secret_data(text: str) -> Iterator[Stretch]:
    """Only a Secret has `stringData`. Much else has `data`, so that needs the object's `kind`."""
    objects = iter(_secrets(text))
    current, reached = (0, 0), 0
    for field in _FIELD.finditer(text):
        while current[1] <= field.start():
            current = next(objects, (len(text), len(text) + 1))
        if field.start() >= reached and (field[1] != "data" or current[0] <= field.start()):
            reached, keys = _entries(text, field)
            edges = [field.end(), *(edge for key in keys for edge in key), reached]
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                yield from _value(text, start, end)


def _secrets(text: str) -> Iterator[Stretch]:
    """The lines around each `kind: Secret` that are indented as far, within one list item."""
    end = 0
    for kind in _KIND.finditer(text):
        if kind.start() >= end:
            indent = indent_at(text, kind.start())
            border = re.compile(rf"(?m)^(?:---|\[\[|(?! {{{indent}}}) *+[^\s#])")
            starts = [line.start() for line in border.finditer(text, end, kind.end())]
            after = border.search(text, kind.end())
            start, end = starts[-1] if starts else end, after.start() if after else len(text)
            yield start, end


def _entries(text: str, field: re.Match[str]) -> tuple[int, list[Stretch]]:
    """Where a field's record ends, and where its keys are. All else in it is hidden."""
    start = field.end()
    _, is_table, is_dotted, is_flow = field.groups()
    if is_flow:
        end = _closing_brace(text, start)
        entries = _FLOW_ENTRY.finditer(text[start:end])
        return end, [(start + one.start(), start + one.end()) for one in entries if one[1]]
    if is_table:
        end = next(_TABLE.finditer(text, start)).start()
    else:
        end = block_end(text, start, indent_at(text, field.start()))
    if is_dotted:
        key = re.compile(_KEY).match(text, start, end)
        return end, [key.span()] if key else []
    margin = re.compile(r"\n *+(?=\S)").search(text, start, end)
    keys = re.compile(f"{margin[0]}{_KEY}").finditer(text, start, end) if margin else ()
    return end, [key.span() for key in keys]


def _closing_brace(text: str, start: int) -> int:
    """A record that is never closed ends with its list item."""
    depth = 1
    for token in _BRACE.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        is_in_a_word = text[token.end() : token.end() + 1].isalnum()
        if token[0][0] == "\n" or (depth <= 0 and not is_in_a_word):
            return token.start()
    return len(text)


def _value(text: str, start: int, end: int) -> Iterator[Stretch]:
    value = text[start:end].strip().removesuffix(",")
    if len(value.split()) > 1 or is_literal(value.strip("\"'")):
        start = text.index(value, start)
        yield start, start + len(value)
