"""`provctl graph`."""

from __future__ import annotations

from typing import Any

import click

from provctl.cli import console, flags


@click.command(
    short_help="Draw the services and their connections.",
    epilog=flags.examples("provctl graph teams/shop", "provctl graph --format dot | dot -Tsvg"),
)
@click.argument("path", required=False, type=click.Path(readable=False))
@flags.mode
@flags.settings
@click.option(
    "--format", type=click.Choice(["mermaid", "dot"]), default="mermaid", show_default=True
)
@flags.evaluation
@flags.quiet
def graph(path: str | None, format: str, quiet: bool, **chosen: Any) -> None:
    """Print the services of the workspace at PATH, or here, or above, with who calls whom."""
    from provctl.api import graph
    from provctl.api.options import Options
    from provctl.reports.answers.graph import dot, mermaid

    write = mermaid if format == "mermaid" else dot
    console.result(write(graph.graph(path, Options(**chosen))))
