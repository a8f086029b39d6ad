"""The literals in the value of a Nickel field, well-formed or not."""

import re
from functools import cached_property
from itertools import islice

from provctl.masking.definition import Key, has_reference, is_secret_key
from provctl.masking.stated_patterns import Stretch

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
_TO_NEXT_ITEM = re.compile(r'"\s*+,(?!\s*+"--[a-z])')
_INTERPOLATED = re.compile(r"%\{(?>[\w'-]++\.)*+([\w'-]++)\}")
_BINDING = re.compile(
    r"(?:\blet\s++(?:rec\s++)?|[{,.]\s*+|\n[ ]*+)([\w'-]++)(?=\s*+[=|]|\s++:|:\s)"
)
_PATTERN = re.compile(r"\b(?:fun\s|let\s*+\{)([^=]{0,400}+)")
_NO_TEXT = {"{", "fun", "import"}
# A value that starts otherwise, and with no known name, is a secret that lacks its quotes.
_STARTS = {"(", "[", "if", "let", "std", "match", "true", "false", "null"}
_UNQUOTED = re.compile(r"(?m)(?>(?![ ]*+(?:[,}\]]++(?:\s|$)|in\s)).){1,400}+")
# How much of a field is searched, which keeps the time linear.
_MOST_TOKENS = 300


class NickelText:
    def __init__(self, text: str) -> None:
        self._text = text
        self._names: list[str] = []  # those met in the values of secrets

    def value_of(self, key: Key) -> list[Stretch]:
        """The stretches to hide for a secret key."""
        text = self._text
        is_quoted = text.endswith('"', 0, key.start)
        embedded = (_IN_STRING if is_quoted else _IN_TEXT).match(text, key.end)
        if embedded:
            return [] if has_reference(embedded[1]) else [embedded.span(1)]
        after = _AFTER_KEY.match(text, key.end)
        if after is None or (text.startswith('"', key.end) and not _closes_name(text, key, after)):
            return []
        tokens = _field_tokens(text, after.end())
        # The annotations, with their `doc` strings and bounds, come before the `=`.
        equals = [at for at, (token, depth) in enumerate(tokens) if token[0] == "=" and not depth]
        if equals:
            return self._literals([token for token, _ in tokens[equals[0] + 1 :]])
        if text.startswith("|", after.end()):
            return []
        return _strings([token for token, _ in tokens])

    def item_after(self, flag: Key) -> list[Stretch]:
        """The value of a flag in an array."""
        gap = _TO_NEXT_ITEM.match(self._text, flag.end)
        tokens = _field_tokens(self._text, gap.end()) if gap else []
        return self._literals([token for token, _ in tokens])

    def named_in(self, secrets: list[Stretch]) -> list[Stretch]:
        """The literals that the names in secrets are bound to, as in `let pw = "…" in`."""
        found: list[Stretch] = []
        for start, end in secrets:
            self._names += _INTERPOLATED.findall(self._text, start, end)
        followed = set()
        for name in self._names:
            if name not in followed:
                followed.add(name)
                found += [one for key in self._bound.get(name, ()) for one in self.value_of(key)]
        return found

    def _literals(self, tokens: list[re.Match[str]]) -> list[Stretch]:
        if not tokens or tokens[0][0] in _NO_TEXT:
            return []
        self._names += [token[0] for token in tokens]
        first = tokens[0]
        is_bound = self._bound.get(first[0]) not in (None, [first.span()])
        is_code = is_bound or first[0] in _STARTS or first[0][0] in "'\""
        if is_code or first["percents"] or not (bare := _UNQUOTED.match(self._text, first.start())):
            return _strings(tokens)
        return [bare.span(), *_strings(tokens)]

    @cached_property
    def _bound(self) -> dict[str, list[Key]]:
        """The names that the text defines, with the places that give them a value."""
        bound: dict[str, list[Key]] = {}
        for binding in _BINDING.finditer(self._text):
            bound.setdefault(binding[1], []).append(Key(*binding.span(1)))
        for names in _PATTERN.findall(self._text):
            bound |= {name: [] for name in re.findall(r"[\w'-]++", names) if name not in bound}
        return bound


def _strings(tokens: list[re.Match[str]]) -> list[Stretch]:
    if tokens and tokens[0][0] in _NO_TEXT:
        return []
    return [
        token.span()
        for token in tokens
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
