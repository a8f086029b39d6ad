"""A document's data, and the way back from any of its values to the text.

Reading keeps no positions. The first `locate` parses the text again into an outline.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple

from provctl.core.data import Data, FieldPath
from provctl.core.diagnostics import Diagnostic
from provctl.core.source import Source, Span

# Who reads: provctl itself, kubectl, or a Nickel program by `import` or `std.deserialize`.
Dialect = Literal["data", "kubectl", "import", "deserialize"]
NICKEL_DIALECTS = ("import", "deserialize")
Offsets = tuple[int, int]


class OutlineNode:
    """Where one value is written. In YAML, the aliases of an anchor share its node."""

    __slots__ = ("children", "end", "start", "text")

    def __init__(self, start: int, end: int, text: str | None = None) -> None:
        self.start = start
        self.end = end
        # A scalar as typed, or a string's content. Records and arrays have none.
        self.text = text
        # Each child comes with the offsets of its key, which an array's items lack.
        self.children: dict[str | int, tuple[Offsets | None, OutlineNode]] = {}


class Place(NamedTuple):
    """Where a path leads. If it is not `exact`, this is its nearest ancestor in the file."""

    key: Span | None
    value: Span
    exact: bool


class Document:
    """One document of a data file. `faults` are those that left the rest of it readable."""

    __slots__ = ("_build_outline", "_outline", "data", "faults", "source")

    def __init__(
        self,
        source: Source,
        data: Data,
        faults: list[Diagnostic],
        build_outline: Callable[[], OutlineNode],
    ) -> None:
        self.source = source
        self.data = data
        self.faults = faults
        self._build_outline = build_outline
        self._outline: OutlineNode | None = None

    def locate(self, path: FieldPath) -> Place:
        """Where the value at `path` is written."""
        key, node, exact = self._find(path)
        value = Span(self.source, node.start, node.end)
        return Place(Span(self.source, *key) if key else None, value, exact)

    def text_at(self, path: FieldPath) -> str | None:
        """The scalar at `path` as typed (`1.10`, `True`), without a string's quotes and escapes."""
        _, node, exact = self._find(path)
        return node.text if exact else None

    def field_at(self, offset: int) -> tuple[FieldPath, Span] | None:
        """The path of the key or scalar at an offset, and where that is written.

        Of an anchor's places, the last is taken: the first is often only its home under `x-…`.
        """
        pending: list[tuple[FieldPath, OutlineNode]] = [((), self._find(())[1])]
        seen: set[OutlineNode] = set()
        while pending:
            path, node = pending.pop()
            if path and node.text is not None and node.start <= offset <= node.end:
                return path, Span(self.source, node.start, node.end)
            for step, (key, child) in () if node in seen else node.children.items():
                if key and key[0] <= offset <= key[1]:
                    return (*path, step), Span(self.source, *key)
                pending.append(((*path, step), child))
            seen.add(node)
        return None

    def _find(self, path: FieldPath) -> tuple[Offsets | None, OutlineNode, bool]:
        if self._outline is None:
            self._outline = self._build_outline()
        key, node = None, self._outline
        for step in path:
            if step not in node.children:
                return key, node, False
            key, node = node.children[step]
        return key, node, True
