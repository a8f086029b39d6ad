"""`provctl eval` and `provctl typecheck`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from provctl.cli import console, options
from provctl.core.diagnostics import in_file_order

if TYPE_CHECKING:
    from provctl.reports import ReportKind

_FILE = click.Path(exists=True, dir_okay=False, readable=False, allow_dash=True)


@click.command(
    "eval",
    short_help="Evaluate a Nickel program.",
    epilog=options.examples(
        "provctl eval config.ncl --format yaml",
        "provctl eval config.ncl --field services.web",
        "echo '1 + 1' | provctl eval -",
    ),
)
@click.argument("file", type=_FILE, default="-")
@click.option(
    "--format",
    type=click.Choice(["json", "yaml", "yaml-documents", "toml", "text"]),
    default="json",
    show_default=True,
)
@click.option("--field", metavar="PATH", help="Evaluate only this field, such as a.b.")
@options.report
@options.evaluation
@options.quiet
def evaluate(file: str, **chosen: Any) -> int:
    """Print the value of the Nickel program in FILE, or on standard input with `-`."""
    from provctl.cli.evaluating import run_eval

    return run_eval(console.piped_or_named(file), **chosen)


@click.command(
    short_help="Check the static types of Nickel files.",
    epilog=options.examples("provctl typecheck lib.ncl policy.ncl"),
)
@click.argument("files", type=_FILE, nargs=-1, required=True)
@options.report
@options.evaluation
@options.quiet
def typecheck(files: tuple[str, ...], report: ReportKind, quiet: bool, **chosen: Any) -> int:
    """Check the syntax, names and static types of FILES and their imports. Nothing is run."""
    from provctl.api import evaluate
    from provctl.api.options import Options
    from provctl.cli.validating import conclude

    found = [
        one
        for file in files
        for one in evaluate.typecheck(console.piped_or_named(file), Options(**chosen))
    ]
    return conclude(in_file_order(found), len(files), "file", report, quiet=quiet)
