"""What to say about a token that the grammar has no place for, and about the slip behind it.

Names, numbers and strings are described but not quoted: any of them may be a secret.
"""

import re
from contextlib import suppress

from provctl.lang.syntax import lexer
from provctl.lang.syntax.errors import ParseError, RelatedText
from provctl.lang.syntax.lexer import Token
from provctl.lang.syntax.table import END

_DESCRIPTIONS = {
    "NAME": "a name",
    "STRING": "a string",
    "QUOTE": "a string",
    "NUMBER": "a number",
    "TAG": "an enum tag",
    END: "the end of the file",
}
_OPENERS = frozenset({"(", "[", "{", "[|", "%{", "QUOTE"})
_CLOSERS = frozenset({")", "]", "}", "|]", "UNQUOTE"})
_ATOMS = frozenset({"NAME", "STRING", "NUMBER", "TAG", "LITERAL", "PRIMITIVE", "_"})
_FIELD_KEYWORDS = frozenset({"FLAG", "DOC", "PRIORITY"})
_ITEM_STARTS = _FIELD_KEYWORDS | {"NAME", "STRING", "TAG", ".."}
_LOOSE_TERMS = frozenset({"let", "if", "fun", "import", "forall", "match"})
_PUNCTUATION = ("=", "=>", "in", "then", "else", ",", ")", "]", "}", "|]")


def unexpected_token(text: str, start: int, expected: set[str]) -> ParseError:
    """The fault for the token at `start`, where only the `expected` kinds can stand."""
    *before, found = _tokens_up_to(text, start)
    kind, _, start, end = found
    if fault := _unsupported(text, before, found) or _missing_comma(text, before, found, expected):
        return fault
    if kind == END:
        # Blank lines and comments may follow; the user looks for the fault where the code stops.
        start = end = before[-1][3] if before else 0
    message = f"expected {_expectation(before, expected)}, found {_describe(text, found)}"
    help = _advice(text, before, found, expected)
    let = _open_let(before) if "in" in expected else None
    return ParseError("syntax.unexpected", message, start, end, help, let)


def runaway_string(text: str, fault: ParseError) -> ParseError | None:
    """The cause of `fault`, if an earlier string lacks its quote and ran on into the next one."""
    for kind, _, start, end in _tokens_up_to(text, fault.start):
        # What follows the quote is the content of the string that it was meant to open.
        runs_on = kind == "STRING" and text[end : end + 1] not in " \t\n,;)]}|:=&+#"
        if runs_on and "\n" in text[start:end]:
            message = 'this string has no closing `"` on its line'
            place = RelatedText("so it runs on to this quote", end - 1, end)
            return ParseError("syntax.unclosed", message, start, start + 1, related=place)
    return None


def _tokens_up_to(text: str, offset: int) -> list[Token]:
    """Lexes again, so that a good parse need not keep its tokens."""
    tokens = []
    with suppress(ParseError):
        for token in lexer.tokens(text):
            tokens.append(token)
            if token[2] >= offset:
                break
    return tokens


def _describe(text: str, token: Token) -> str:
    kind, value, start, end = token
    if kind == "QUOTE":
        return "a string with interpolation" if value == '"' else "a multiline string"
    return _DESCRIPTIONS.get(kind) or f"`{text[start:end]}`"


def _expectation(before: list[Token], expected: set[str]) -> str:
    """The expected kinds in words. What merely lengthens a whole term or pattern is left out."""
    marks = [f"`{kind}`" for kind in _PUNCTUATION if kind in expected]
    last_kind, last_value = before[-1][:2] if before else (None, None)
    if "[|" in expected and "let" not in expected and "OPERATOR" not in expected:
        wants_type = last_kind in ("|", ":", ".", "Array") or last_value == "->"
        choices = ["a type or a contract"] if wants_type else marks or ["a value"]
    elif "let" in expected:
        choices = ["a value", *marks]
    elif last_kind in _ATOMS | _CLOSERS | _FIELD_KEYWORDS and (marks or END in expected):
        choices = marks or [_DESCRIPTIONS[END]]
    else:
        choices = [*_openings(expected), *marks]
    return " or ".join([", ".join(choices[:-1]), choices[-1]] if len(choices) > 1 else choices)


def _openings(expected: set[str]) -> list[str]:
    """What can start here, where no term can."""
    if "LITERAL" in expected:
        return ["a pattern"]
    if "DOC" in expected:
        return ["a field name"]
    if "STRING" in expected:
        return ["a plain string"]
    words = [_DESCRIPTIONS[kind] for kind in ("NAME", "NUMBER", "TAG") if kind in expected]
    return words + [f"`{kind}`" for kind in ("{", ".", ":", "|") if kind in expected]


def _unsupported(text: str, before: list[Token], found: Token) -> ParseError | None:
    kind, _, start, end = found
    if primitive := re.compile(r"%[a-z_][a-z0-9_/]*%").match(text, start):
        message = "provctl does not run Nickel's internal `%…%` operators"
        help = "call the function in `std` that does the same"
        return ParseError("syntax.unsupported", message, start, primitive.end(), help)
    if kind == "rec" and before and before[-1][0] == "|":
        message = "Nickel 1.18 has no `rec default` or `rec force`"
        help = "put `| default` or `| force` on each inner field"
        return ParseError("syntax.unsupported", message, start, end, help)
    return None


def _missing_comma(
    text: str, before: list[Token], found: Token, expected: set[str]
) -> ParseError | None:
    """Without its comma, the next field or arm reads as an argument, until its `=` or `=>`."""
    if "," not in expected:
        return None
    gaps = []
    if found[0] in ("=", "=>"):
        gaps = _gaps(before)
    elif found[0] in _ITEM_STARTS and "\n" in text[before[-1][3] : found[2]]:
        gaps = [(before[-1][3], found[2])]
    if not gaps:
        return None
    line_breaks = [(start, end) for start, end in gaps if "\n" in text[start:end]]
    start, end = (line_breaks or gaps)[0]
    place = RelatedText("what follows starts here", end, end + 1)
    return ParseError("syntax.unexpected", "a `,` is missing here", start, start, related=place)


def _gaps(tokens: list[Token]) -> list[tuple[int, int]]:
    """The spaces between two operands in the value that `tokens` end with, from last to first."""
    gaps = []
    depth = 0
    for index in range(len(tokens) - 1, 0, -1):
        kind, _, start, _ = tokens[index]
        depth += (kind in _CLOSERS) - (kind in _OPENERS)
        if depth < 0 or (depth == 0 and kind in (",", "=", "=>")):
            break
        left_kind, _, _, left_end = tokens[index - 1]
        if depth == 0 and kind in _ATOMS | _OPENERS and left_kind in _ATOMS | _CLOSERS:
            gaps.append((left_end, start))
    return gaps


def _advice(text: str, before: list[Token], found: Token, expected: set[str]) -> str | None:
    kind, _, start, end = found
    word = text[start:end]
    recent = [token[0] for token in before[-2:]]
    if text.startswith(("//", "/*"), start) or (word in ("/", "*") and text[start - 1] == "/"):
        return "a comment starts with `#`"
    if kind == ";" or ";" in recent:
        return "fields and items are separated by `,`, and a `let` is followed by `in`"
    if word in ("=", "->") and "=>" in expected:
        return "write `=>` between the pattern and its result"
    if "=" in expected and (kind == ":" or recent[:1] == [":"]):
        return "to give a name its value, write `=` in place of `:`"
    if kind == "=" and expected & {"then", ")", "]"}:
        return "to compare two values, write `==`"
    if kind == "=" and END in expected:
        return "fields go between braces, `{ name = value }`, and variables after `let`"
    if recent == ["import", "STRING"]:
        return 'to go on after an import, put it in parentheses: `(import "file.ncl")`'
    return _keyword_advice(kind, word, expected)


def _keyword_advice(kind: str, word: str, expected: set[str]) -> str | None:
    if "in" in expected and kind in {END} | _LOOSE_TERMS | _CLOSERS:
        return "a binding is written `let name = value in …`"
    if "else" in expected and kind in {END, ","} | _CLOSERS:
        return "every `if` needs an `else`"
    if kind in _DESCRIPTIONS or not word.isidentifier() or kind == "_":
        return None
    if kind in _LOOSE_TERMS and "[|" in expected:
        return f"to use `{word}` here, put it in parentheses"
    if "DOC" in expected and "[|" not in expected:
        return f'`{word}` is a keyword; as a field name it needs quotes: `"{word}"`'
    if kind in _FIELD_KEYWORDS or ("NAME" in expected and "[|" not in expected):
        return f"`{word}` is a keyword, so it cannot be a variable's name"
    return None


def _open_let(tokens: list[Token]) -> RelatedText | None:
    """The last `let` that has had no `in`."""
    waiting = []
    for kind, _, start, end in tokens:
        if kind == "let":
            waiting.append(RelatedText("this `let` has no `in` yet", start, end))
        elif kind == "in":
            waiting.pop()
    return waiting[-1]
