"""What `explain` gives. These are part of the public API."""

from dataclasses import dataclass
from typing import Any, Literal

LayerName = Literal["default", "mode", "env file", "base", "workspace", "--set", "--mode"]
Status = Literal["set", "unset", "removed", "unselected", "invalid"]


@dataclass(frozen=True, kw_only=True)
class Origin:
    """What one layer says about a field. The command line's layers have no file or line."""

    layer: LayerName
    section: str | None = None  # the part of the file, such as `modes.enterprise`
    file: str | None = None
    line: int | None = None
    value: Any = None
    wins: bool = False  # it decides the result or, for a record, is merged into it
    removes: bool = False
    computed: bool = False
    locked: bool = False


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A field's value, and where it comes from. Secrets are masked."""

    field: str
    mode: str
    status: Status
    value: Any
    note: str | None  # why there is no value, or what else to know about it
    layers: tuple[Origin, ...]  # lowest first
    contract: str | None
    allowed: tuple[str, ...]
    default: Any
    doc: str | None
    leaves: tuple["Explanation", ...] = ()  # of a record, or of an array of records

    @property
    def origin(self) -> Origin | None:
        """The layer that wins. For a record, the highest of those that add to it."""
        return next((origin for origin in reversed(self.layers) if origin.wins), None)
