"""`provctl typecheck`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from provctl.cli import console, flags
from provctl.cli.outcome import conclude
from provctl.core.diagnostics import in_file_order

if TYPE_CHECKING:
    from provctl.reports import ReportKind


@click.command(
    short_help="Check the static types of Nickel files.",
    epilog=flags.examples("provctl typecheck lib.ncl policy.ncl"),
)
@click.argument("files", type=flags.FILE_OR_PIPE, nargs=-1, required=True)
@flags.report
@flags.evaluation
@flags.quiet
def typecheck(files: tuple[str, ...], report: ReportKind, quiet: bool, **chosen: Any) -> int:
    """Check the syntax, names and static types of FILES and their imports. Nothing is run."""
    from provctl.api.options import Options
    from provctl.api.typecheck import static_faults

    found = [
        one
        for file in files
        for one in static_faults(console.piped_or_named(file), Options(**chosen))
    ]
    return conclude(in_file_order(found), len(files), "file", report, quiet=quiet)
