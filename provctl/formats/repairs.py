"""Repairs that keep to the syntax of YAML, TOML, JSON and Nickel.

None repeats the user's own text: quoting a value is two insertions. So none can hold a secret.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING, NamedTuple

from provctl.core.fixes import Edit, Fix, Repair
from provctl.core.source import Span
from provctl.core.spelling import closest, is_only_reading

if TYPE_CHECKING:
    from provctl.core.diagnostics import Diagnostic
    from provctl.formats.document import Place

BOOLEANS = {
    **dict.fromkeys(["true", "yes", "y", "on", "1"], "true"),
    **dict.fromkeys(["false", "no", "n", "off", "0"], "false"),
}
_MOST_WORDS = 50
_NAME = r"[A-Za-z_][A-Za-z0-9_-]*"
_FLOW_SAFE = r""" *: *(?:[\w./:@ -]+|["'\[{].*)"""
_BARE_WORD = r"(?:[A-Za-z][\w.+/@:-]*+|[0-9.]++(?:[KMGTP]i?B?|m))(?=[ \t]*(?:[]},#\n]|\Z))"
_ATOM = r"""(?s)[\w.'-]+|"(?:[^"\\]|\\.)*"|m%+".*"%+"""
# A name, a path or a size: text to every YAML reader, also between brackets.
_PLAIN = r"(?:[A-Za-z_/]|\.\.?/|[0-9.]+[KMGTPkm])[\w./-]*"


class Hint(NamedTuple):
    """How to mend a fault, in words and as changes to the text."""

    text: str | None = None
    repairs: tuple[Repair, ...] = ()


NO_HINT = Hint()


class Rewrite(NamedTuple):
    """Puts `texts` in place of the groups of a pattern that matches from the fault's place on."""

    title: str
    pattern: str
    texts: tuple[str, ...]
    safe: bool = True

    def fix_at(self, span: Span) -> Fix | None:
        match = re.compile(self.pattern).match(span.source.text, span.start)
        if match is None or match.end() < span.end:
            return None
        places = [Span(span.source, *match.span(index + 1)) for index in range(len(self.texts))]
        return Fix(self.title, self.safe, tuple(map(Edit, places, self.texts)))


class Respell(NamedTuple):
    """Changes a key, a string or a tag, or some words in a string. `at` is another place for it."""

    old: str
    new: str
    safe: bool
    at: Span | None = None

    def fix_at(self, span: Span) -> Fix | None:
        import json

        source, start, end = self.at or span
        written, text, safe = source.text[start:end], self.new, self.safe
        if written in (self.old, f"'{self.old}"):
            places = [(end - len(self.old), end)]
            text = text if _can_be_bare(text, source.name) else json.dumps(text, ensure_ascii=False)
        elif re.search(r"""["'\\\x00-\x1f]|%\{|: | #""", text):
            return None  # how to escape it depends on the kind of string
        else:
            places = [(start + first, start + last) for first, last in _words(self.old, written)]
            # In a longer expression, the word may as well be what a condition asks about.
            is_code = source.name.lower().endswith(".ncl") and not re.fullmatch(_ATOM, written)
            safe = safe and not is_code
        edits = tuple(Edit(Span(source, *place), text) for place in places)
        return Fix(f"Change to `{self.new}`", safe, edits) if edits else None


class Nest(NamedTuple):
    """Puts a field inside some records, in its own place. It is never safe: it is a guess."""

    holders: tuple[str, ...]
    value: Span
    is_holder_there: bool  # only a dotted key can add to a record that is written elsewhere

    def fix_at(self, span: Span) -> Fix | None:
        source, name = span.source, span.source.name.lower()
        opening, closing = "".join(f"{holder}." for holder in self.holders), ""
        if not all(re.fullmatch(_NAME, holder) for holder in self.holders):
            return None
        if name.endswith((".toml", ".ncl")):
            is_possible = True
        else:
            form = '"{}": {{' if name.endswith(".json") else "{}: {{"
            opening, closing = "".join(map(form.format, self.holders)), "}" * len(self.holders)
            # Between braces, YAML reads a comma or a bracket in bare text as syntax.
            entry = source.text[span.end : self.value.end]
            is_possible = not self.is_holder_there and bool(re.fullmatch(_FLOW_SAFE, entry))
        edits = [Edit(span._replace(end=span.start), opening)]
        edits += [Edit(self.value._replace(start=self.value.end), closing)] * bool(closing)
        title = f"Move it into `{'.'.join(self.holders)}`"
        return Fix(title, False, (*edits,)) if is_possible else None


def _words(old: str, written: str) -> list[tuple[int, int]]:
    """Where `old` stands on one line, and is not escaped or part of a longer name."""
    if not old or "\n" in old:
        return []
    before = r"(?<![\w-])" if old[0].isalnum() else r"(?<!\$)" * (old[0] == "$")
    after = r"(?![\w-])" * old[-1].isalnum()
    # The first line of a YAML block may have a comment.
    start = written.find("\n") if written.startswith(("|", ">")) else 0
    pattern = re.compile(before + re.escape(old) + after)
    return [found.span() for found in pattern.finditer(written, start)]


def _can_be_bare(text: str, filename: str) -> bool:
    if filename.lower().endswith((".toml", ".ncl")):
        return re.fullmatch(_NAME, text) is not None
    return re.fullmatch(_PLAIN, text) is not None and text.lower() not in (*BOOLEANS, "null")


def respelling(word: str, meant: str, names: Collection[str], at: Span | None = None) -> Respell:
    """`meant` is the one of `names` that a message suggests for `word`."""
    return Respell(word, meant, is_only_reading(word, meant, names), at)


def suggestion(
    word: str, names: Collection[str], prefix: str = "", uses: Counter[str] | None = None
) -> Hint:
    """The name that is close to `word`, if any. In a longer string, `prefix` stands before it.

    A name that the user chose may be the typo itself. So with `uses`, the fix is safe only if the
    name is written again somewhere, and the word is not.
    """
    meant = closest(word, names)
    if meant is None:
        return NO_HINT
    safe = is_only_reading(word, meant, names) and (uses is None or uses[word] <= 1 < uses[meant])
    return Hint(f"did you mean `{meant}`?", (Respell(prefix + word, prefix + meant, safe),))


def word_counts(config: object) -> Counter[str]:
    """A field such as `service_name` is left out, since it only echoes its service's key."""
    return Counter(re.findall(r"'\w+_name': '[\w-]+|([\w-]+)", str(config)))


def with_suggestion(fault: Diagnostic, word: str, names: Collection[str]) -> Diagnostic:
    """A fault keeps its own help only if no name is close to `word`."""
    help, repairs = suggestion(word, names)
    return fault.replace(help=help, repairs=repairs) if help else fault


def aimed(repairs: tuple[Repair, ...], place: Place) -> tuple[Repair, ...]:
    """Repairs that knew only a field's path, at its key or its value, whichever has their word."""

    def at_place(repair: Respell) -> Respell:
        key, value = (span and span.text.strip("\"'") for span in place[:2])
        return repair._replace(at=place.key if key == repair.old != value else place.value)

    return tuple(at_place(one) for one in repairs if isinstance(one, Respell) and place.exact)


def literal(text: str, *, safe: bool = True) -> Rewrite:
    """Puts a number or a Boolean in place of a word, quoted or not."""
    return Rewrite(
        f"Change to `{text}`", r"""("[\w.+%-]+"|'[\w.+%-]+'?|[\w.+%-]+)""", (text,), safe
    )


QUOTE = Rewrite("Put it in quotes", r"()[\w.+/@-]+(?::[\w.+/@-]+)*()", ('"', '"'))
UNQUOTE = Rewrite("Drop the quotes", r"""(["'])[\w.+-]+(\1)""", ("", ""))
TAG_TO_STRING = Rewrite("Write it as a string", rf"('){_NAME}()", ('"', '"'))
STRING_TO_TAG = Rewrite("Write it as a tag", rf'("){_NAME}(")', ("'", ""))
BRACKET = Rewrite(
    "Make it a list of one",
    r"""()(?:"[^"\n]*"|'[^'\n]*'|[\w./@=-]+(?::[\w./@=-]+)*)()""",
    ("[", "]"),
)


def split(text: str) -> tuple[Rewrite, ...]:
    """Makes a list of a command line, if all its words are plain."""
    words = text.split(" ")
    if not 1 < len(words) < _MOST_WORDS:
        return ()
    pattern = "([\"']?)" + "( )".join([r"[\w./:=@+-]+"] * len(words)) + r"(\1)"
    return (
        Rewrite("Make it a list of words", pattern, ('["', *['", "'] * (len(words) - 1), '"]')),
    )


def for_bare_word(text: str, offset: int) -> tuple[Rewrite, ...]:
    """Outside YAML, a word without quotes is a Boolean gone wrong, or else a string."""
    found = re.compile(_BARE_WORD).match(text, offset)
    if found is None:
        return ()
    word = found[0].lower()
    if BOOLEANS.get(word, word) != word:
        # `NO` may be a country. Where a contract wants a Boolean, that is the next fix.
        return QUOTE, literal(BOOLEANS[word], safe=False)
    meant = closest(word, ["true", "false"])
    if meant and is_only_reading(word, meant, ()):
        # One changed letter may be another word, such as `tree`.
        is_word = len(word) == len(meant) and {*word} != {*meant}
        return literal(meant, safe=not is_word), QUOTE._replace(safe=False)
    return (QUOTE._replace(safe=closest(word, ["null", "none", "nil"]) is None),)
