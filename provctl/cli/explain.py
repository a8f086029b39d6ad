"""`provctl explain`."""

from __future__ import annotations

import sys
from typing import Any

import click

from provctl.cli import completion, console, flags
from provctl.cli.outcome import answer


@click.command(
    short_help="Show a field's value, and which layer set it.",
    epilog=flags.examples(
        "provctl explain services.orchestrator.k8s_config.replicas teams/acme",
        "provctl explain security --mode enterprise",
        "provctl explain . --format json",
    ),
)
@click.argument("field", shell_complete=completion.fields)
@click.argument("path", required=False, type=click.Path(readable=False))
@flags.mode
@flags.settings
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@flags.evaluation
@flags.quiet
def explain(field: str, path: str | None, format: str, quiet: bool, **chosen: Any) -> int:
    """Show the final value of FIELD, each layer that sets it, and its contract.

    For a record, show every leaf with its origin; `.` is the whole. The workspace is the one at
    PATH, or here, or above. With none, explain the mode alone.
    """
    from provctl.api import explain
    from provctl.api.options import Options
    from provctl.reports.answers.explain import explanation_json, explanation_text

    explanation, diagnostics = explain.explain(field, path, Options(**chosen))
    if format == "json":
        text = explanation_json(explanation)
    else:
        text = explanation_text(explanation, color=console.has_color(sys.stdout))
    return answer(text, diagnostics, quiet=quiet)
