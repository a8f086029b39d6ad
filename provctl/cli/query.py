"""`provctl query`."""

from __future__ import annotations

from typing import Any

import click

from provctl.cli import console, flags


@click.command(
    short_help="Show the doc, contracts and default of a Nickel field.",
    epilog=flags.examples(
        "provctl query config.ncl",
        "provctl query config.ncl --field server.port --format json",
    ),
)
@click.argument("file", type=flags.FILE_OR_PIPE)
@click.option("--field", metavar="PATH", help="The field to describe, such as a.b.")
@click.option("--format", type=click.Choice(["text", "json"]), default="text", show_default=True)
@flags.evaluation
@flags.quiet
def query(file: str, field: str | None, format: str, quiet: bool, **chosen: Any) -> int:
    """Describe a field of the Nickel program in FILE, and evaluate no more than that takes."""
    from provctl.api.options import Options
    from provctl.api.query import query as ask
    from provctl.reports.answers.query import as_json, as_text

    facts, warnings = ask(console.piped_or_named(file), field, Options(**chosen))
    console.report([] if quiet else warnings)
    console.result(as_json(facts) if format == "json" else as_text(facts))
    return 0
