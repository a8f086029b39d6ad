"""What counts as a literal secret: by its key, by its value, and inside a longer text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from provctl.masking.stated_patterns import Searcher, Stretch, ending, stated

# One length for every secret.
MASK = "********"

# An unquoted value may have spaces and punctuation. It ends at the next setting or with its string.
_REST_OF_VALUE = r"""(?m)(?>(?![ ;&,]++(?:[\w.-]++(?: \w++)?=|--?\w|$)|["'](?:[\s,;)\]}]|$)).)*+"""


class Key(NamedTuple):
    """Where a key's name is, without its quotes."""

    start: int
    end: int


class _Definition:
    def __init__(self) -> None:
        text = stated("text")
        name = f"[A-Za-z0-9_.-]*{ending()}"
        self.secret_key = Searcher(f"{ending()}$")
        self.other_key = Searcher(*stated("key")["others"])
        self.harmless = Searcher(*stated("value")["harmless"], *stated("reference")["near_miss"])
        self.clue = Searcher(ending(), text["clues"])
        self.settings = [Searcher(one.replace("NAME", name)) for one in text["settings"]]
        self.credentials = [
            Searcher(one.replace("USER", text["user"]))
            for patterns in text["credentials"].values()
            for one in patterns
        ]


_definition = cache(_Definition)


@lru_cache(maxsize=4096)
def is_secret_key(key: str) -> bool:
    """Whether a key, in any case and spelling style, says that its value is a secret."""
    return _definition().secret_key.is_in(key) and not _definition().other_key.is_in(key)


def is_literal(value: str) -> bool:
    """Whether a value under a secret's key is the secret itself, and no switch or placeholder."""
    return not _definition().harmless.is_in(_unescaped(value))


def has_reference(text: str) -> bool:
    reference = stated("reference")
    return reference["opening"] in text and bool(re.search(reference["whole"], _unescaped(text)))


def has_clue(text: str) -> bool:
    """Whether a text is worth searching."""
    return _definition().clue.is_in(text)


def secrets_inside(text: str) -> list[Stretch]:
    """The secrets in a command line, a connection string or a config file, in order."""
    if not has_clue(text):
        return []
    found = [stretch for pattern in _definition().settings for stretch in _values(pattern, text)]
    return merged([*found, *credentials_inside(text)])


def credentials_inside(text: str) -> list[Stretch]:
    """The secrets that need no key: URLs' passwords, bearer tokens and private keys."""
    found = [groups[0] for pattern in _definition().credentials for groups in pattern.groups(text)]
    return merged((start, end) for start, end in found if is_literal(text[start:end]))


def after_names(names: Iterable[str], text: str) -> list[Stretch]:
    """The rest of each line on which one of these keys is given a value."""
    key = "|".join(map(re.escape, names))
    lines = re.finditer(rf"(?<![\w-])(?:{key})[\"']?[ \t]*[:=]\s*(.+)", text) if key else ()
    return [line.span(1) for line in lines]


def _values(setting: Searcher, text: str) -> Iterator[Stretch]:
    reached = 0
    for key, (start, end) in setting.groups(text):
        if end > reached and is_secret_key(text[slice(*key)]) and is_literal(text[start:end]):
            rest = text[start - 1] == "=" and re.compile(_REST_OF_VALUE).match(text, end)
            reached = rest.end() if rest else end
            yield start, reached


def _unescaped(text: str) -> str:
    return text.replace(stated("reference")["escaped"], "text")


def merged(stretches: Iterable[Stretch]) -> list[Stretch]:
    """In order, without the empty ones, and with those that touch joined."""
    joined: list[Stretch] = []
    for start, end in sorted(stretches):
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(joined[-1][1], end))
        elif start < end:
            joined.append((start, end))
    return joined


def mask_stretches(text: str, stretches: list[Stretch]) -> str:
    """Put the mask in place of each stretch. They are in order, and do not overlap."""
    pieces = []
    position = 0
    for start, end in stretches:
        pieces += [text[position:start], MASK]
        position = end
    return "".join(pieces) + text[position:]
