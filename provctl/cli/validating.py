"""What `validate` does, apart from how its arguments are read."""

from __future__ import annotations

import sys
import time
from collections.abc import Sequence

from provctl.api.options import Options
from provctl.api.validate import PathChecker, check_all
from provctl.cli import console
from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, has_errors
from provctl.reports import ReportKind

_PATIENCE_SECONDS = 0.5
_BAR_WIDTH = 30


def run_validate(
    paths: Sequence[str],
    *,
    contract: str | None = None,
    mode: str | None = None,
    all_modes: bool = False,
    settings: tuple[str, ...] = (),
    import_paths: tuple[str, ...] = (),
    timeout: float = limits.EVALUATION_SECONDS,
    jobs: int | None = None,
    strict: bool = False,
    report: ReportKind = "text",
    quiet: bool = False,
) -> int:
    if contract is None and list(paths[:1]) == ["workspace"]:
        paths = paths[1:]
    checker = PathChecker(Options(mode, settings, import_paths, timeout), contract, all_modes)
    found = checker.find(paths)
    bar = _ProgressBar(len(found), is_wanted=console.is_terminal(sys.stderr) and not quiet)
    try:
        diagnostics = check_all(checker, found, jobs, bar.show)
    finally:
        bar.clear()
    noun = "workspace" if contract is None else "file"
    return conclude(diagnostics, len(found), noun, report, strict=strict, quiet=quiet)


def conclude(
    diagnostics: list[Diagnostic],
    checked: int,
    noun: str,
    report: ReportKind = "text",
    *,
    strict: bool = False,
    quiet: bool = False,
) -> int:
    """Report, close with a summary, and give the exit code."""
    failed = has_errors(diagnostics) or (strict and bool(diagnostics))
    if quiet and report == "text":
        console.report([one for one in diagnostics if strict or one.severity == "error"])
        return int(failed)
    console.report(diagnostics, report)
    if report == "text":
        from provctl.reports.text import summary

        stream, write = (sys.stderr, console.remark) if failed else (sys.stdout, console.result)
        line = summary(diagnostics, checked, noun, color=console.has_color(stream))
        reason = "; --strict makes warnings fail" * (failed and not has_errors(diagnostics))
        console.remark("\n" * bool(diagnostics))
        write(f"{line}{reason}\n")
    return int(failed)


class _ProgressBar:
    """Appears only once a run has taken long enough to wonder about it."""

    def __init__(self, total: int, *, is_wanted: bool) -> None:
        self.total = total
        self.is_wanted = is_wanted
        self.next_draw = time.monotonic() + _PATIENCE_SECONDS
        self.is_drawn = False

    def show(self, done: int) -> None:
        if self.is_wanted and time.monotonic() >= self.next_draw and done < self.total:
            filled = "#" * (_BAR_WIDTH * done // self.total)
            console.remark(f"\r[{filled:-<{_BAR_WIDTH}}] {done:,}/{self.total:,}")
            self.next_draw, self.is_drawn = time.monotonic() + 0.1, True

    def clear(self) -> None:
        if self.is_drawn:
            console.remark("\r\x1b[K")
