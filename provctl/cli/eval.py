"""`provctl eval`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from provctl.cli import console, flags
from provctl.core.diagnostics import ProvctlError, UsageError

if TYPE_CHECKING:
    from provctl.lang.serialize import Layout
    from provctl.reports import ReportKind


@click.command(
    "eval",
    short_help="Evaluate a Nickel program.",
    epilog=flags.examples(
        "provctl eval config.ncl --format yaml",
        "provctl eval config.ncl --field services.web",
        "echo '1 + 1' | provctl eval -",
    ),
)
@click.argument("file", type=flags.FILE_OR_PIPE, default="-")
@click.option(
    "--format",
    type=click.Choice(["json", "yaml", "yaml-documents", "toml", "text"]),
    default="json",
    show_default=True,
)
@click.option("--field", metavar="PATH", help="Evaluate only this field, such as a.b.")
@flags.report
@flags.evaluation
@flags.quiet
def evaluate(
    file: str, format: Layout, field: str | None, report: ReportKind, quiet: bool, **chosen: Any
) -> int:
    """Print the value of the Nickel program in FILE, or on standard input with `-`."""
    from provctl.api.evaluate import export
    from provctl.api.options import Options
    from provctl.lang.stdlib.toplevel import trace_listener

    program = console.piped_or_named(file)
    listening = trace_listener.set(None if quiet else lambda text: console.note(text, "std.trace"))
    try:
        text = export(program, field, format, Options(**chosen))
    except UsageError:
        raise
    except ProvctlError as error:
        console.report(error.diagnostics, report)
        return 1
    finally:
        trace_listener.reset(listening)
    console.result(f"{text}\n" if format == "json" else text)
    return 0
