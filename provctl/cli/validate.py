"""`provctl validate`."""

from __future__ import annotations

import sys
from typing import Any

import click

from provctl.cli import completion, console, flags
from provctl.cli.outcome import conclude
from provctl.cli.progress import ProgressBar
from provctl.reports import ReportKind


@click.command(
    short_help="Check workspaces, or any data files against a contract.",
    epilog=flags.examples(
        "provctl validate workspace",
        "provctl validate teams/ --all-modes --strict",
        "provctl validate --contract kubernetes manifests/",
        "provctl validate --contract contracts.ncl:Service service.yaml",
    ),
)
@click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[workspace] [PATH]...")
@click.option(
    "--contract",
    metavar="C",
    shell_complete=completion.contracts,
    help="Check data files against file.ncl[:Field], a JSON Schema, a CRD or a catalog name.",
)
@flags.mode
@click.option("--all-modes", is_flag=True, help="Check each workspace in every mode.")
@flags.settings
@flags.strict
@flags.tracked
@flags.report
@click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Use at most N processes."
)
@flags.evaluation
@flags.quiet
def validate(
    paths: tuple[str, ...],
    contract: str | None,
    all_modes: bool,
    jobs: int | None,
    strict: bool,
    report: ReportKind,
    quiet: bool,
    **chosen: Any,
) -> int:
    """Report every fault in the workspaces under each PATH, at the line that causes it.

    With no PATH, check those at or below here, or else the nearest one above.
    """
    from provctl.api.options import Options
    from provctl.api.validate import PathChecker, check_all

    if contract is None and paths[:1] == ("workspace",):
        paths = paths[1:]
    checker = PathChecker(Options(**chosen), contract, all_modes)
    found = checker.find(paths)
    bar = ProgressBar(len(found), is_wanted=console.is_terminal(sys.stderr) and not quiet)
    try:
        diagnostics = check_all(checker, found, jobs, bar.show)
    finally:
        bar.clear()
    noun = "workspace" if contract is None else "file"
    return conclude(diagnostics, len(found), noun, report, strict=strict, quiet=quiet)
