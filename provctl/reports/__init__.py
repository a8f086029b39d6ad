"""Diagnostics as text for people, and as JSON, SARIF or GitHub annotations for programs."""

from collections.abc import Sequence
from typing import Literal

from provctl.core.diagnostics import Diagnostic

__all__ = ["ReportKind", "format_report"]

ReportKind = Literal["text", "json", "sarif", "github"]


def format_report(
    diagnostics: Sequence[Diagnostic], kind: ReportKind, *, color: bool = False
) -> str:
    """The whole report, in the order given. It ends in a line break, unless it is empty."""
    if not diagnostics and kind in ("text", "github"):
        return ""
    from provctl.reports.redaction import Secrecy

    secrecy = Secrecy()
    diagnostics = [secrecy.scrubbed(diagnostic) for diagnostic in diagnostics]
    if kind == "text":
        from provctl.reports.text import text_report

        return text_report(diagnostics, secrecy, color=color)
    if kind == "json":
        from provctl.reports.json import json_report

        return json_report(diagnostics, secrecy)
    if kind == "sarif":
        from provctl.reports.sarif import sarif_report

        return sarif_report(diagnostics, secrecy)
    from provctl.reports.github import github_report

    return github_report(diagnostics, secrecy)
