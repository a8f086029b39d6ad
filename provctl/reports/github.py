"""The report as GitHub Actions workflow commands, which annotate a pull request's lines."""

from collections.abc import Sequence

from provctl.core.diagnostics import Diagnostic
from provctl.reports.forge_paths import forge_path
from provctl.reports.redaction import Secrecy
from provctl.reports.terminal import visible


def github_report(diagnostics: Sequence[Diagnostic], secrecy: Secrecy) -> str:
    return "".join(_command(diagnostic, secrecy) for diagnostic in diagnostics)


def _command(diagnostic: Diagnostic, secrecy: Secrecy) -> str:
    properties: dict[str, str | int] = {}
    if span := diagnostic.span:
        properties = {"file": forge_path(span.source), "line": span.line, "col": span.column}
        # GitHub takes columns only for an annotation within one line.
        end = secrecy.end_of(span)
        if end and end[0] == span.line:
            properties["endColumn"] = max(end[1] - 1, span.column)
    properties["title"] = diagnostic.code
    lines = [diagnostic.message]
    if diagnostic.help:
        lines.append(f"help: {diagnostic.help}")
    lines += [
        f"{forge_path(place.source)}:{place.line}:{place.column}: {message}"
        for message, place in diagnostic.related
    ]
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items())
    message = _data("\n".join(lines))
    return f"::{diagnostic.severity} {listed}::{message}\n"


def _data(text: str) -> str:
    """Escape so that no text can end the command and start another."""
    return visible(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))


def _property(text: str) -> str:
    return _data(text).replace(":", "%3A").replace(",", "%2C")
