"""The rendered files that a difference compares, line by line with their secrets masked."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from provctl.core.source import Source
from provctl.masking.definition import after_names, is_literal, is_secret_key
from provctl.masking.masked_source import MaskedSource
from provctl.masking.messages import copies_of
from provctl.masking.stated_patterns import Stretch

_UNENDED = "\n\\ No newline at end of file\n"


class Known(NamedTuple):
    """What only the workspaces tell: their secrets, whose keys may not be rendered, and the names
    of the fields that a contract calls `Secret`, whose former values they no longer have."""

    secrets: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()

    @staticmethod
    def together(each: "Sequence[Known]") -> "Known":
        return Known(*(frozenset().union(*sets) for sets in zip(*each, strict=True)))


class MaskedFiles:
    """Takes every file of both sides, changed or not, by name: one may hold a copy of another's
    secret under a key that does not tell."""

    def __init__(self, files: list[tuple[str, bytes | None]], known: Known) -> None:
        self._files = files
        self._known = known

    def lines(self, content: bytes | None) -> tuple[list[str], list[str]]:
        """One file's lines as they are, and as they may be shown."""
        source = self._sources[content]
        source.secrets.update(self._find_copies(source.text))
        masked = MaskedSource(source)
        lines = list(re.finditer(r"([^\n]*+)\n|([^\n]++)", source.text))
        shown = [
            masked.show(*line.span(2)) + _UNENDED if line[2] else masked.show(*line.span(1)) + "\n"
            for line in lines
        ]
        return [line[0] for line in lines], shown

    @cached_property
    def _sources(self) -> dict[bytes | None, Source]:
        sources: dict[bytes | None, Source] = {}
        for name, content in self._files:
            text = (content or b"").decode(errors="replace")
            source = sources.setdefault(content, Source("rendered", text))
            source.secrets.update(after_names(self._known.names, text))
            if is_secret_key(f"/{name}") and is_literal(text.strip()):
                source.secrets.add((0, len(text)))
        return sources

    @cached_property
    def _find_copies(self) -> Callable[[str], list[Stretch]]:
        masked = map(MaskedSource, self._sources.values())
        return copies_of(chain(self._known.secrets, *(one.secrets() for one in masked)))
