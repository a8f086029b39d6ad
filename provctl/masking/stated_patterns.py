"""The patterns that say what a literal secret is, read from the file that the rules import.

Nothing is read or compiled before its first use.
"""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from provctl.core import shipped

Stretch = tuple[int, int]


@cache
def stated(section: str) -> dict[str, Any]:
    """One table of the file."""
    table: dict[str, Any] = _file()[section]
    return table


def ending() -> str:
    """The pattern for how a secret's key ends."""
    return f"(?i:(?:{any_of(stated('key')['words'])}){stated('key')['suffix']})"


def any_of(choices: list[str]) -> str:
    return "|".join(f"(?:{choice})" for choice in choices)


class Searcher:
    """Runs in RE2, as the rules' patterns do, and so in linear time."""

    def __init__(self, *choices: str) -> None:
        self._source = any_of(list(choices))

    def is_in(self, text: str) -> bool:
        return self._compiled.search(_as_bytes(text)) is not None

    def groups(self, text: str) -> Iterator[list[Stretch]]:
        """For each match, where the groups that took part are."""
        numbers = range(1, self._compiled.groups + 1)
        for match in self._compiled.finditer(_as_bytes(text)):
            if spans := [span for span in map(match.span, numbers) if span[0] >= 0]:
                yield spans

    @cached_property
    def _compiled(self) -> Any:
        import re2

        options = re2.Options()
        options.encoding = re2.Options.Encoding.LATIN1
        return re2.compile(self._source.encode(), options)


def _as_bytes(text: str) -> bytes:
    """One byte for each character, so that offsets hold. The patterns name only ASCII."""
    return text.encode() if text.isascii() else bytes(min(ord(one), 0xFF) for one in text)


@cache
def _file() -> dict[str, Any]:
    import tomli

    with open(shipped.path("contracts/rules/secret_patterns.toml"), "rb") as file:
        return tomli.load(file)
