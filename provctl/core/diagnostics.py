"""The one form that every fault and warning takes, and the exception that carries them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, Self, get_args

from provctl.core.data import FieldPath, format_path
from provctl.core.fixes import Fix, Repair
from provctl.core.source import Source, Span

Severity = Literal["error", "warning"]


class Related(NamedTuple):
    """A second place that helps to understand a diagnostic."""

    message: str
    span: Span

    @property
    def file(self) -> str:
        return self.span.source.name

    @property
    def line(self) -> int:
        return self.span.line

    @property
    def column(self) -> int:
        return self.span.column


@dataclass(frozen=True, eq=False)
class Diagnostic:
    """A fault or warning. `code` is `family.detail`; `help` says how to mend it."""

    code: str
    message: str
    span: Span | None = None
    steps: FieldPath = ()
    help: str | None = None
    related: tuple[Related, ...] = ()
    severity: Severity = "error"
    repairs: tuple[Repair, ...] = ()

    def __post_init__(self) -> None:
        if self.severity not in get_args(Severity):
            raise ValueError(f'severity is "error" or "warning", not {self.severity!r}')

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return replace(self, **changes)

    @property
    def file(self) -> str | None:
        return self.span.source.name if self.span else None

    @property
    def line(self) -> int | None:
        return self.span.line if self.span else None

    @property
    def column(self) -> int | None:
        return self.span.column if self.span else None

    @property
    def end_line(self) -> int | None:
        return self.span.source.position(self.span.end)[0] if self.span else None

    @property
    def end_column(self) -> int | None:
        """The column just past the fault."""
        return self.span.source.position(self.span.end)[1] if self.span else None

    @property
    def fixes(self) -> tuple[Fix, ...]:
        """The ways to mend it. At most one is safe, and each is to a file of the user's."""
        fixes = [repair.fix_at(self.span) for repair in self.repairs] if self.span else []
        return tuple(fix for fix in fixes if fix and _is_editable(fix.edits[0].span.source))

    @property
    def path(self) -> str | None:
        """The dotted path of the field at fault."""
        return format_path(self.steps) or None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Diagnostic) and _identity(self) == _identity(other)

    def __hash__(self) -> int:
        return hash(_identity(self))

    def __str__(self) -> str:
        place = f"{self.span}: " if self.span else ""
        return f"{place}{self.severity}[{self.code}]: {self.message}"


class ProvctlError(Exception):
    """The input has faults. `diagnostics` lists all that were found."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        super().__init__(*diagnostics)
        self.diagnostics = list(diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class UsageError(ProvctlError):
    """The request itself is wrong, or there is nothing to work on."""

    def __init__(self, message: str, help: str | None = None) -> None:
        super().__init__(Diagnostic("input.usage", message, help=help))
        self.args = (message, help)


def _is_editable(source: Source) -> bool:
    """The text of an option, such as `--set`, goes by that option's name."""
    return not (source.shipped or source.name.startswith("--"))


def internal_error(error: Exception) -> Diagnostic:
    """The exception's own words are left out, since they may quote a secret."""
    import traceback

    frame = traceback.extract_tb(error.__traceback__, -1)[0]
    message = f"{type(error).__name__} in {os.path.basename(frame.filename)}:{frame.lineno}"
    hint = "this is a bug in provctl; PROVCTL_DEBUG=1 shows the details to report"
    return Diagnostic("internal.error", message, help=hint)


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


def in_file_order(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Sort by file and position, and keep one of each: many workspaces may share a faulty base."""
    return sorted(dict.fromkeys(diagnostics), key=_identity)


def _identity(diagnostic: Diagnostic) -> tuple[bool, str, int, str, str, str]:
    span = diagnostic.span
    place = (span.source.shipped, span.source.name, span.start) if span else (False, "", 0)
    return (*place, diagnostic.code, diagnostic.message, diagnostic.severity)
