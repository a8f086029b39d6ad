"""Reads TOML 1.1 with `tomli`, since the standard library knows only 1.0."""

import re

import tomli

from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source, Span
from provctl.formats import faults, repairs
from provctl.formats.document import Dialect, Document, Offsets
from provctl.formats.numbers import NumberReader
from provctl.formats.toml.positions import STRING, TomlOutline

_INERT = rf"{STRING}|#.*+"
_POSITION = r"(?s)(.*) \(at (?:line (\d+), column (\d+)|end of document)\)"
# Python's own limit on the text of an integer, which `tomli` offers no way round.
_LONG_INTEGER = r"(?<![\w.])[0-9][0-9_]{640,}+(?![.eE])"

_REWORDED = {
    "Invalid value": "expected a value",
    "Invalid statement": "expected `key = value` or a `[table]` header",
    "Invalid initial character for a key part": "expected a key",
    "Expected '=' after a key in a key/value pair": "expected `=` after the key",
    "Expected newline or end of document after a statement": "expected the end of the line",
    "Unclosed array": "expected `,` or `]`",
    "Unclosed inline table": "expected `,` or `}`",
    "Illegal character '\\n'": "the string is not closed on its line",
    "Found invalid character '\\n'": "the string is not closed on its line",
    "Unescaped '\\' in a string": "unknown escape; a backslash is written `\\\\`",
}


def read_toml(source: Source, dialect: Dialect) -> list[Document]:
    faults.check_brackets(source, source.text, _INERT)
    _check_dotted_keys(source)
    duplicates: list[Diagnostic] = []
    try:
        table = _parse(source, source.text, dialect)
    except ProvctlError:
        # `tomli` stops at a repeated key. With the repeats blanked out it can read the rest.
        outline = TomlOutline(source)
        duplicates = outline.duplicates
        if not duplicates:
            raise
        try:
            table = _parse(source, _blank_out(source.text, outline.repeats), dialect)
        except ProvctlError as error:
            raise ProvctlError(*duplicates, *error.diagnostics) from None
    document = Document(source, None, duplicates, lambda: TomlOutline(source).root)
    document.data = faults.settle(document, table)
    return [document]


def _parse(source: Source, text: str, dialect: Dialect) -> dict[str, object]:
    numbers = NumberReader(as_double=dialect == "deserialize")
    try:
        try:
            return tomli.loads(text, parse_float=numbers.decimal)
        except RecursionError:
            # `tomli` stops short of our limit on nesting. Its older copy in Python does not.
            import tomllib

            return tomllib.loads(text, parse_float=numbers.decimal)
    except ValueError as error:
        if re.fullmatch(_POSITION, str(error)):
            raise ProvctlError(_syntax_fault(source, str(error))) from None
        raise ProvctlError(_long_integer_fault(source)) from None


def _check_dotted_keys(source: Source) -> None:
    """Refuse `a.a.a...` before `tomli` spends quadratic time on it."""
    if source.text.count(".") <= limits.NESTING:
        return
    dots = 0
    for token in re.finditer(rf"{_INERT}|[.=,\n]", source.text):
        if token[0] == ".":
            dots += 1
            if dots > limits.NESTING:
                raise ProvctlError(faults.too_deep(Span(source, *token.span())))
        elif token[0] in ("=", ",", "\n"):
            dots = 0


def _blank_out(text: str, stretches: list[Offsets]) -> str:
    """Replace stretches of text, which may overlap, with as many spaces."""
    pieces = []
    position = 0
    for start, end in sorted(stretches):
        if end > position:
            start = max(start, position)
            pieces += [text[position:start], re.sub(".", " ", text[start:end])]
            position = end
    return "".join(pieces) + text[position:]


def _long_integer_fault(source: Source) -> Diagnostic:
    tokens = re.finditer(rf"{_INERT}|({_LONG_INTEGER})", source.text)
    offsets = next((token.span() for token in tokens if token[1]), (0, 0))
    message = "this integer is too long for TOML"
    return Diagnostic(
        "limit.number", message, Span(source, *offsets), help="quote it if it is text"
    )


def _syntax_fault(source: Source, error: str) -> Diagnostic:
    parts = re.fullmatch(_POSITION, error)
    problem, line, column = parts.groups() if parts else (error, None, None)
    offset = len(source.text)
    if line and column:
        offset = source.line_bounds(int(line))[0] + int(column) - 1
    if fault := faults.typographic_fault(source, offset):
        return fault
    message = _REWORDED.get(problem, problem[:1].lower() + problem[1:])
    help = None
    if problem == "Invalid value" and source.text[offset : offset + 1].strip():
        help = "text needs quotes; `true` and `false` are in lower case, and there is no null"
    elif re.search(r"[=\[,]\s*[-+]?0\Z", source.text[max(0, offset - 20) : offset]) and (
        source.text[offset : offset + 1].isdigit()
    ):
        message, help = "a number cannot start with a zero", "write octal as `0o640`, or quote it"
    elif offset >= len(source.text):
        message = f"the file ends too early: {message}"
    span = faults.character_at(source, offset)
    # The parser takes the start of `info` or `512Mi` for a number, and stops after that.
    start = re.search(r"[=\[,] *+([\w.]*)\Z", source.text[max(0, offset - 20) : offset])
    word = offset - len(start[1]) if start else offset
    mends = repairs.for_bare_word(source.text, word)
    if mends and (help or word < offset):
        span, help = span._replace(start=word), help or "text needs quotes"
    else:
        mends = ()
    return Diagnostic("input.syntax", message, span, help=help, repairs=mends)
