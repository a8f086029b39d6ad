"""What every operation can be told, and the session that follows from it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

from provctl.core import limits
from provctl.files.disk import Files
from provctl.lang.session import Session

StrPath: TypeAlias = "str | os.PathLike[str]"


@dataclass(frozen=True)
class Options:
    mode: str | None = None
    settings: tuple[str, ...] = ()  # each `FIELD=VALUE`
    import_paths: tuple[str, ...] = ()
    timeout: float = limits.EVALUATION_SECONDS
    files: Callable[..., Files] = Files  # what stands for the disk
    tracked: bool = False  # whether git must track all that a workspace is made of
    policies: tuple[str, ...] = ()  # files whose rules run besides those that a workspace has

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return replace(self, **changes)

    def search_path(self) -> list[str]:
        inherited = os.environ.get("NICKEL_IMPORT_PATH", "").split(os.pathsep)
        return [*self.import_paths, *filter(None, inherited)]

    def validating_session(self) -> Session:
        return Session(self.files(self.search_path(), confined=True), validating=True)


def as_strings(values: StrPath | Iterable[StrPath]) -> tuple[str, ...]:
    """One string or path, or several."""
    several = [values] if isinstance(values, str | os.PathLike) else values
    return tuple(os.fspath(one) for one in several)
