"""One layer of a workspace: the mode, a file, a file's section for the mode, or a `--set`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.core.source import Span
    from provctl.files.disk import File
    from provctl.formats import Place
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Value

LayerKind = Literal["mode", "file", "section", "set", "env"]


class Annotation(NamedTuple):
    """What a layer's own annotations ask of a field. If `met`, its own value has passed."""

    path: FieldPath
    contracts: list[Value]
    required: bool
    met: bool


@dataclass(frozen=True, eq=False)
class Layer:
    """The settings at `prefix` in an input, ready to be laid over others.

    In `data`, the mode is `mode_name` whichever key named it, and Text fields hold what was typed.
    `removals` are the paths of the nulls that remove a value; other nulls are values.
    """

    kind: LayerKind
    input: Input
    file: File | None
    prefix: FieldPath
    data: dict[str, Tree]
    removals: tuple[FieldPath, ...] = ()
    mode_key: str = "mode_name"
    shorthands: frozenset[FieldPath] = frozenset()  # the fields that a bare value stood for
    diagnostics: tuple[Diagnostic, ...] = ()
    faulty: tuple[FieldPath, ...] = ()
    is_complete: bool = True  # False if a fault here may have kept a base or a section out
    obscures_mode: bool = False  # True if a fault here leaves it open which mode is meant
    input_faults: tuple[Diagnostic, ...] = ()  # what the reader of the text refused
    recovered: frozenset[Span] = frozenset()  # of those, the ones that are no fault as text
    # Only a Nickel layer has these. Its failures count unless a later layer overrides them.
    locks: tuple[FieldPath, ...] = ()
    helpers: tuple[FieldPath, ...] = ()
    demands: tuple[Annotation, ...] = ()
    failures: tuple[Diagnostic, ...] = ()

    def written(self, path: FieldPath) -> FieldPath:
        """A path of the result as a path of the input."""
        path = path[:-1] if path in self.shorthands else path
        return (self.mode_key,) if path == ("mode_name",) else self.prefix + path

    def locate(self, path: FieldPath) -> Place:
        return self.input.locate(self.written(path))
