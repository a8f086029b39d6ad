"""The literals in the value of a Nickel field, well-formed or not."""

import re
from itertools import islice

from provctl.masking.definition import Key, Stretch, has_reference, is_secret_key

# A string that is never closed runs to the end of the text. Single and curly quotes make no
# string in Nickel, but someone who types them means one.
_TOKEN = re.compile(
    r"""(?x)
      (?P<literal>
          (?:m|[a-z][\w-]{0,40}-s)(?P<percents>%++)"(?s:.*?)(?:"(?P=percents)(?![%{])|\Z)
        | "(?>[^"\\%]++|\\[\s\S]?|%\{[^{}\n]*+\}|%)*+"?(?:[^\s,;)\]}|+@&=.][^\s,]*+)?
        | '[^'\s,]*+' | [\u2018\u201c].*+
        | [0-9][\w.]*+ )
    | \#.*+ | [=!<>]= | => | '?[\w-][\w'-]*+ | \S
    """
)
_AFTER_KEY = re.compile(r'"?\s*+(?=[|:"]|=(?![=>]))')
# Settings inside a string: "DB_PASSWORD=..." or a line of YAML. A type starts otherwise.
_IN_STRING = re.compile(r'=((?>[^"\\\n]|\\.)++)')
_IN_TEXT = re.compile(
    r":[ \t]*+(?!forall\b|(?:String|Number|Bool|Dyn|Array)\b|[{(\[])([^=\n]{1,1000}+=*+)$",
    re.MULTILINE,
)
# How much of a field is searched, which keeps the time linear.
_MOST_TOKENS = 300


def find_value(text: str, key: Key) -> list[Stretch]:
    """The stretches to hide for a secret key."""
    is_quoted = text.endswith('"', 0, key.start)
    embedded = (_IN_STRING if is_quoted else _IN_TEXT).match(text, key.end)
    if embedded:
        return [] if has_reference(embedded[1]) else [embedded.span(1)]
    after = _AFTER_KEY.match(text, key.end)
    if after is None or (text.startswith('"', key.end) and not _closes_name(text, key, after)):
        return []
    tokens = _field_tokens(text, after.end())
    # The annotations, with their `doc` strings and bounds, come before the `=`.
    equals = [index for index, (token, depth) in enumerate(tokens) if token[0] == "=" and not depth]
    if equals:
        tokens = tokens[equals[0] + 1 :]
    elif text.startswith("|", after.end()):
        return []
    if not tokens or tokens[0][0][0] in ("{", "fun", "import"):
        return []
    return [
        token.span()
        for token, _ in tokens
        if token["literal"] and token[0] != '""' and not has_reference(token[0])
    ]


def _closes_name(text: str, key: Key, after: re.Match[str]) -> bool:
    """Whether the quote after a key ends a field's name, rather than a string such as "a token"."""
    return after.end() > key.end and not text.startswith('"', after.end())


def _field_tokens(text: str, start: int) -> list[tuple[re.Match[str], int]]:
    """The tokens up to the end of the field, each with its depth in brackets."""
    tokens = []
    depth = lets = 0
    for token in islice(_TOKEN.finditer(text, start), _MOST_TOKENS):
        depth += (token[0] in ("(", "[", "{")) - (token[0] in (")", "]", "}"))
        lets += (token[0] == "let") - (token[0] == "in")
        if depth < 0 or lets < 0 or (token[0] == "," and not depth and not lets):
            break
        # What follows another secret key is found by that key's own search.
        if is_secret_key(token[0]) and token[0][0] != "#" and _AFTER_KEY.match(text, token.end()):
            break
        tokens.append((token, depth))
    return tokens
