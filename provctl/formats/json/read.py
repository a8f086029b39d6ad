"""Reads JSON with the standard library's parser, and outlines it for positions."""

import json
import os
import re
from functools import partial

from provctl.core.data import FieldPath
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source, Span
from provctl.formats import doubled, faults, repairs
from provctl.formats.document import NICKEL_DIALECTS, Dialect, Document, Offsets, OutlineNode
from provctl.formats.numbers import NumberReader

# The closing quote is optional, or a search would start again at each `\"` of an open string.
_STRING = r'"(?>[^"\\]++|\\.)*+"?'
_TOKEN = rf'{_STRING}|[][{{}}]|[^][{{}}\s,:"]+'
_SURROGATE_ESCAPE = r"\\u[dD][89a-fA-F]"
_DOUBLE_QUOTES = repairs.Rewrite("Use double quotes", r"""(')[^"'\\\n]*(')""", ('"', '"'))
_BARE_KEY = r"()[\w./-]+()(?= *:)"
_BLANK = " \t\r\n"
_BLANKS = f"[{_BLANK}]*"
# The files whose own tools take comments and trailing commas.
_WITH_COMMENTS = (
    r"\.jsonc$|/(?:(?:[^/]*[.-])?[jt]sconfig(?:[._-][^/]*)?|\.vscode/[^/]*|\.?devcontainer"
    r"|devcontainer-feature|api-extractor|cspell|deno|tslint|language-configuration|rush|turbo"
    r"|typedoc)\.json$|/\.(?:babel|eslint|jshint|oxlint)rc(?:\.json)?$"
)

_REWORDED = {
    "Expecting value": "expected a value",
    "Expecting property name enclosed in double quotes": "expected a key in double quotes",
    "Expecting ':' delimiter": "expected `:` after the key",
    "Expecting ',' delimiter": "expected `,` or a closing bracket",
    "Extra data": "there is more text after the JSON value",
    "Unterminated string starting at": "this string is never closed",
    "Invalid control character at": "a string cannot hold a line break or a control character",
    "Invalid \\escape": "unknown escape; a backslash is written `\\\\`",
    "Invalid \\uXXXX escape": "`\\u` needs four hexadecimal digits",
}


def read_json(source: Source, dialect: Dialect) -> list[Document]:
    text = _as_strict_json(source.text) if _may_have_comments(source.name) else source.text
    if dialect not in NICKEL_DIALECTS and not text.strip(_BLANK):
        return []
    faults.check_brackets(source, text, _STRING)
    documents: list[Document] = []
    start = _after_blanks(text, 0)
    try:
        # kubectl takes one object after another, as jq prints them.
        while not documents or (dialect == "kubectl" and text.startswith("{", start)):
            document, end = _document(source, text, start, dialect)
            documents.append(document)
            start = _after_blanks(text, end)
        if start < len(text):
            raise json.JSONDecodeError("Extra data", text, start)
    except json.JSONDecodeError as error:
        raise ProvctlError(_syntax_fault(source, error)) from None
    _refuse_half_characters(source, text)
    return documents


def _after_blanks(text: str, start: int) -> int:
    blanks = re.compile(_BLANKS).match(text, start)
    return blanks.end() if blanks else start


def _document(source: Source, text: str, start: int, dialect: Dialect) -> tuple[Document, int]:
    """The value that starts at an offset, and where it ends."""
    numbers = NumberReader(as_double=dialect == "deserialize")
    has_duplicates, can_merge = False, dialect == "import"

    def record(pairs: list[tuple[str, object]]) -> dict[str, object]:
        nonlocal has_duplicates, can_merge
        fields = dict(pairs)
        if len(fields) < len(pairs):
            has_duplicates = True
            if dialect != "kubectl":
                fields.update(reversed(pairs))
            try:
                for key, value in pairs if can_merge else ():
                    if value is not fields[key]:
                        fields[key] = doubled.merged(fields[key], value)
            except ValueError:
                can_merge = False
        return fields

    data, end = json.JSONDecoder(
        object_pairs_hook=record,
        parse_int=numbers.integer,
        parse_float=numbers.decimal,
        parse_constant=numbers.decimal,
    ).raw_decode(text, start)
    outline = partial(_outline, source, text, (start, end))
    document = Document(source, data, [], partial(outline, []))
    if has_duplicates:
        outline(document.faults)
        if can_merge or dialect == "kubectl":
            soften = doubled.as_warning if can_merge else doubled.as_overwritten
            document.faults = [*map(soften, document.faults)]
    if numbers.faulted:
        document.data = faults.settle(document, data)
    return document, end


def _may_have_comments(name: str) -> bool:
    path = os.path.abspath(name).lower().replace(os.sep, "/")
    return re.search(_WITH_COMMENTS, path) is not None


def _as_strict_json(text: str) -> str:
    """Blanks out comments, and then trailing commas, so that every offset stays."""

    def blank(token: re.Match[str]) -> str:
        return " " * len(token[0]) if token["extra"] else token[0]

    # The second alternatives pass over what is amiss, and leave it for the parser to report.
    text = re.sub(rf"{_STRING}|(?P<extra>//.*|/\*[\s\S]*?\*/)|/\*[\s\S]*", blank, text)
    return re.sub(rf"{_STRING}|[\[{{]\s*+,|(?P<extra>,)(?=\s*+[]}}])", blank, text)


def _refuse_half_characters(source: Source, text: str) -> None:
    if not re.search(_SURROGATE_ESCAPE, text):
        return
    for string in re.finditer(_STRING, text):
        if faults.has_surrogate(_content(string[0])):
            raise ProvctlError(faults.HALF_CHARACTER.replace(span=Span(source, *string.span())))


def _content(token: str) -> str:
    if not token.startswith('"'):
        return token
    return str(json.loads(token)) if "\\" in token else token[1:-1]


def _outline(
    source: Source, strict: str, part: Offsets, duplicates: list[Diagnostic]
) -> OutlineNode:
    """Outline a part that is known to be JSON, and add its repeated keys to `duplicates`."""
    top = OutlineNode(0, 0)
    # The containers now open, each with its path and whether it is a record.
    stack: list[tuple[OutlineNode, FieldPath, bool]] = [(top, (), False)]
    key: Offsets | None = None
    for token in re.compile(_TOKEN).finditer(strict, *part):
        text = token[0]
        parent, steps, in_record = stack[-1]
        if text in ("]", "}"):
            parent.end = token.end()
            stack.pop()
        elif in_record and key is None:
            key = token.span()
        else:
            step = _content(source.text[key[0] : key[1]]) if key else len(parent.children)
            node = OutlineNode(*token.span())
            first_key, first = parent.children.setdefault(step, (key, node))
            if key and first_key and first is not node:
                places = Span(source, *first_key), Span(source, *key)
                duplicates.append(faults.duplicate_key((*steps, step), *places))
            if text in ("[", "{"):
                stack.append((node, () if parent is top else (*steps, step), text == "{"))
            else:
                node.text = _content(text)
            key = None
    return top.children[0][1]


def _syntax_fault(source: Source, error: json.JSONDecodeError) -> Diagnostic:
    text, offset = source.text, error.pos
    if fault := faults.typographic_fault(source, offset):
        return fault
    before = text[:offset].rstrip(_BLANK)
    message, help = _REWORDED.get(error.msg, error.msg), None
    mends: tuple[repairs.Rewrite, ...] = ()
    if text.startswith("/*", offset) and _may_have_comments(source.name):
        message = "this comment is never closed"
    elif text.startswith(("//", "/*", "#"), offset):
        message, help = "JSON has no comments", "remove the comment, or use YAML or TOML"
    elif "trailing comma" in error.msg or (
        before.endswith(",") and text.startswith(("]", "}"), offset)
    ):
        # Python 3.13 names this fault and points at the comma; earlier ones point past it.
        offset = text.rindex(",", 0, offset + 1)
        message, help = "JSON allows no trailing comma", "remove this comma"
        mends = faults.DELETE
    elif text.startswith("'", offset):
        message, help = "JSON has no single-quoted strings", 'use double quotes: "..."'
        mends = (_DOUBLE_QUOTES,)
    elif offset >= len(text):
        message = f"the file ends too early: {message}"
    elif error.msg == "Expecting value" and text[offset].isalpha():
        help = "text needs double quotes; `true`, `false` and `null` are in lower case"
        mends = repairs.for_bare_word(text, offset)
    elif error.msg.startswith("Expecting property name"):
        mends = (repairs.Rewrite("Put it in quotes", _BARE_KEY, ('"', '"')),)
    span = faults.character_at(source, offset)
    return Diagnostic("input.syntax", message, span, help=help, repairs=mends)
