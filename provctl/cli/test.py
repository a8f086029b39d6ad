"""`provctl test`."""

from __future__ import annotations

from typing import Any

import click

from provctl.cli import flags
from provctl.cli.outcome import conclude
from provctl.reports import ReportKind


@click.command(
    short_help="Run the tests of your policies.",
    epilog=flags.examples("provctl test", "provctl test policy/org.test.yaml --strict"),
)
@click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[PATH]...")
@flags.strict
@flags.report
@flags.evaluation
@flags.quiet
def test(
    paths: tuple[str, ...], strict: bool, report: ReportKind, quiet: bool, **chosen: Any
) -> int:
    """Run every *.test.yaml under each PATH, or under this folder.

    A case fails unless the rules that fire are those that it expects. A rule that no case fires
    gets a warning.
    """
    from provctl.api.options import Options
    from provctl.api.test import run_tests

    diagnostics, cases = run_tests(paths, Options(**chosen))
    return conclude(diagnostics, cases, "case", report, strict=strict, quiet=quiet)
