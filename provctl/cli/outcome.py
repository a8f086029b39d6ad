"""How a command ends: what it prints last, and its exit code."""

import sys
from collections.abc import Sequence

from provctl.cli import console
from provctl.core.diagnostics import Diagnostic, has_errors
from provctl.reports import ReportKind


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


def answer(text: str, diagnostics: Sequence[Diagnostic], *, quiet: bool) -> int:
    """Print the faults and then the answer. A rule's finding leaves it whole, so does not fail."""
    shown = [one for one in diagnostics if not quiet or one.severity == "error"]
    console.report(shown)
    console.remark("\n" * bool(shown))
    console.result(text)
    return int(has_errors(one for one in diagnostics if not one.code.startswith("rule.")))
