"""How far the value of a key reaches in YAML, TOML, JSON or dotenv text, well-formed or not."""

import re
from functools import cached_property

from provctl.masking.definition import Key, has_reference, is_literal
from provctl.masking.stated_patterns import Stretch

_QUOTES = "\"'\u2018\u2019\u201c\u201d"
# A string that is never closed runs to the end of the text.
_STRING = (
    r'"""(?>[^"\\]++|\\[\s\S]?|"(?!""))*+"{0,5}'
    r"|'''(?>[^']++|'(?!''))*+'{0,5}"
    r'|"(?>[^"\\]++|\\[\s\S]?)*+"?'
    r"|'(?>[^']++|'')*+'?"
)
_QUOTED = re.compile(_STRING)
_BRACKET_OR_STRING = re.compile(rf"{_STRING}|[][]")
_SEPARATOR = re.compile(rf"(\\?[{_QUOTES}])?[^\S\n]*+(?:(?:\n\s*+)?([:=]))?[^\S\n]*+")
# YAML's anchors and tags. With nothing after it, `!abc` is more likely a password than a tag.
_PROPERTIES = re.compile(r"(?>[&!]\S*+[ \t]++(?=[^\s#]))*+")
_ANCHOR = re.compile(r"(?<![^\s\[{,])&([\w-]++)(?=\s)")
_ALIAS = re.compile(r"\*([\w-]++)")
_NOTHING_MORE = re.compile(r"(?m)(?>[&!]\S*+[ \t]*+)*+(?:#(?:[ \t].*+)?)?$")
_GAP = re.compile(r"(?>\s*+#.*+){0,50}+\s*+")
_RECORD = re.compile(
    r"""(?>-[ \t]++)*+(?:(?:[\w./<-]++|"[^"\n]*+"|'[^'\n]*+'):(?:\s|\Z)|[\w.-]++ = |[]}])"""
)
_FLOW_RECORD = re.compile(r"""\{\s*+(?:\}|(?:[\w.-]++|"[^"\n]*+"|'[^'\n]*+')\s*+[:=])""")
_NO_SECRET = re.compile(
    r"""(?im)(?:true|false|null|~|""|''|\[\])(?=[ \t]*+(?:[,}\]]?$|,\s|\}| #))"""
)
_ENDS_CLEANLY = re.compile(r"(?m)[ \t]*+(?:[,}\]]|$)|[ \t]++#")
_REST_OF_LINE = re.compile(r".*+")
# It takes in a reference, a comma inside a word, and a further line that has no key.
_REST_OF_FLOW_VALUE = re.compile(
    r"(?>\$\{[^{}\s]*+\}|[^,}\n]|[,}](?=\w++(?![:=]))|\n(?![^\n,}:=]*+[:=]))*+"
)
_LINE_LEAD = re.compile(r"(?>[ \t]|-[ \t])*+")
_NEXT_LINE = re.compile(r"\s*\n([ \t]*+)(\S.*+)")
_TO_NEXT_ITEM = re.compile(
    r"""["']?[ \t]*+(?:(,)(?>\s*+#.*+)*+\s*+|(?>\s*+#.*+)*+[^\w"'-]*+-[ \t]++)"""
)
_NEXT_FLAG = re.compile(r"""["']?--[a-z]""")
_LONGEST_LEAD = 1000
_LONGEST_REFERENCE = 400


class DataText:
    def __init__(self, text: str) -> None:
        self._text = text

    def item_after(self, flag: Key) -> list[Stretch]:
        """The value of a flag in a list."""
        text = self._text
        gap = _TO_NEXT_ITEM.match(text, flag.end)
        if gap is None or _NEXT_FLAG.match(text, gap.end()):
            return []
        if gap[1]:
            return _value(text, gap.end(), in_flow=True)
        return self._after_colon(gap.end(), _lead(text, gap.end()).replace("-", ""))

    def named_in(self, secrets: list[Stretch]) -> list[Stretch]:
        """What the aliases among the secrets stand for, be it a scalar or a whole record."""
        text, found = self._text, list(secrets)
        for start, end in found:
            for name in _ALIAS.findall(text, start, end):
                found += [self._anchored_at(at) for at in self._anchors.pop(name, ())]
        return found[len(secrets) :]

    def value_of(self, key: Key) -> list[Stretch]:
        """The stretches to hide for a secret key."""
        text = self._text
        separator = _match(_SEPARATOR, text, key.end)
        start = separator.end()
        lead = _lead(text, key.start)
        opening = lead[-1:]
        if separator[2] is None:
            # The `:` or `=` may be just what is missing.
            is_entry = "{" in lead and lead.rstrip().endswith(("{", ","))
            is_first = is_entry or lead.strip(" \t-" + _QUOTES) in ("", "export")
            is_next_to_string = separator[1] and _QUOTED.match(text, start)
            has_value = start > key.end and text[start : start + 1] not in ",]}#\n"
            if not (has_value and (is_first or is_next_to_string)):
                return []
        elif separator[2] == "=" and opening in ('"', "'") and not separator[1]:
            # The whole of "DB_PASSWORD=..." is one string.
            end = _value_end(text, key.start - 1, in_flow=True)
            return _unless_reference(text, start, end - (text[end - 1] == opening))
        if separator[2] == ":":
            return self._after_colon(start, lead)
        return _value(text, start, _is_in_flow(lead))

    def _after_colon(self, start: int, lead: str) -> list[Stretch]:
        text = self._text
        indent = _match(_LINE_LEAD, lead, 0).end()
        start = _match(_PROPERTIES, text, start).end()
        nothing = _NOTHING_MORE.match(text, start)
        if nothing and (below := _value_below(text, nothing.end(), indent)) is not None:
            return below
        if nothing and not text.startswith(("&", "!"), start):
            return []
        in_flow = _is_in_flow(lead)
        if in_flow or text.startswith(('"', "'", "[", "{"), start) or _NO_SECRET.match(text, start):
            return _value(text, start, in_flow)
        return _unless_reference(text, start, block_end(text, start, indent))

    def _anchored_at(self, anchor: int) -> Stretch:
        text, lead = self._text, _lead(self._text, anchor)
        start = _match(_GAP, text, _match(_ANCHOR, text, anchor).end()).end()
        if _is_in_flow(lead) or lead.count("[") > lead.count("]"):
            return start, _value_end(text, start, in_flow=True)
        return start, block_end(text, start, indent_at(text, anchor) - lead.endswith("- "))

    @cached_property
    def _anchors(self) -> dict[str, list[int]]:
        anchors: dict[str, list[int]] = {}
        for anchor in _ANCHOR.finditer(self._text):
            anchors.setdefault(anchor[1], []).append(anchor.start())
        return anchors


def _match(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str]:
    """Match a pattern that also matches nothing."""
    match = pattern.match(text, start)
    assert match is not None
    return match


def _lead(text: str, position: int) -> str:
    """What comes before a position on its line."""
    return text[max(position - _LONGEST_LEAD, 0) : position].rpartition("\n")[2]


def indent_at(text: str, position: int) -> int:
    """How far a position's line is indented, with the dashes of list items."""
    return _match(_LINE_LEAD, _lead(text, position), 0).end()


def _is_in_flow(lead: str) -> bool:
    return lead.rstrip(" \t" + _QUOTES).endswith(("{", ",")) or lead.count("{") > lead.count("}")


def _value_below(text: str, line_end: int, indent: int) -> list[Stretch] | None:
    """The value that starts on a later line than its key; None if there is none."""
    start = _match(_GAP, text, line_end).end()
    depth = len(_lead(text, start))
    if start == len(text) or (depth < indent and text.startswith("- ", start)):
        return None
    if _RECORD.match(text, start):
        return [] if depth > indent else None
    if text.startswith(('"', "'", "[", "{"), start):
        return _value(text, start, in_flow=False)
    end = block_end(text, start, indent, is_list=text.startswith("- ", start))
    return _unless_reference(text, start, end)


def _value(text: str, start: int, in_flow: bool) -> list[Stretch]:
    if _NO_SECRET.match(text, start) or _FLOW_RECORD.match(text, start):
        return []
    return _unless_reference(text, start, _value_end(text, start, in_flow=in_flow))


def _value_end(text: str, start: int, *, in_flow: bool) -> int:
    end = start
    if string := _QUOTED.match(text, start):
        end = string.end()
    elif text.startswith("[", start):
        end = _closing_bracket(text, start)
    if end > start and _ENDS_CLEANLY.match(text, end):
        return end
    return _match(_REST_OF_FLOW_VALUE if in_flow else _REST_OF_LINE, text, end).end()


def _closing_bracket(text: str, start: int) -> int:
    depth = 0
    for token in _BRACKET_OR_STRING.finditer(text, start):
        depth += (token[0] == "[") - (token[0] == "]")
        if depth == 0:
            return token.end()
    return len(text)


def block_end(text: str, start: int, indent: int, *, is_list: bool = False) -> int:
    """The end of this line and of those that continue it. A list may align with its key."""
    end = _match(_REST_OF_LINE, text, start).end()
    # Text that is indented too little for its block scalar is still that secret's.
    is_block = text.startswith(("|", ">"), start)
    while line := _NEXT_LINE.match(text, end):
        is_item = is_list and len(line[1]) == indent and line[2].startswith("- ")
        is_stray = is_block and not re.match(r"#|- |---$|.*?:(?:\s|$)", line[2])
        if not (len(line[1]) > indent or "\t" in line[1] or is_item or is_stray):
            break
        end = line.end()
    return end


def _unless_reference(text: str, start: int, end: int) -> list[Stretch]:
    value = text[start:end].rstrip()
    bare = re.sub(" #.*", "", value)
    # Of a long text, or several lines or items, only a part may be the reference.
    is_one_value = len(value) <= _LONGEST_REFERENCE and not re.search("[\n,]", bare)
    is_harmless = " " not in bare and not is_literal(bare.strip("\"'"))
    if not value or (is_one_value and (is_harmless or has_reference(bare))):
        return []
    return [(start, start + len(value))]
