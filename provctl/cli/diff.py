"""`provctl diff`."""

from __future__ import annotations

import sys
from typing import Any

import click

from provctl.cli import completion, console, flags
from provctl.cli.outcome import answer


@click.command(
    short_help="Show what changes between workspaces, modes or git revisions.",
    epilog=flags.examples(
        "provctl diff HEAD:teams/acme teams/acme",
        "provctl diff origin/main teams/acme --format markdown",
        "provctl diff teams/acme --mode enterprise",
        "provctl diff multi_user enterprise",
    ),
)
@click.argument("sides", nargs=-1, metavar="[A] [B]", shell_complete=completion.sides)
@click.option(
    "--mode",
    "modes",
    metavar="MODE",
    multiple=True,
    shell_complete=completion.modes,
    help="Use this mode on both sides or, given twice, one for each.",
)
@flags.settings
@click.option(
    "--format", type=click.Choice(["text", "json", "markdown"]), default="text", show_default=True
)
@click.option("--exit-code", is_flag=True, help="Exit with 1 if anything changes.")
@flags.evaluation
@flags.quiet
def diff(
    sides: tuple[str, ...],
    modes: tuple[str, ...],
    format: str,
    exit_code: bool,
    quiet: bool,
    **chosen: Any,
) -> int:
    """Show how the resolved config changes from A to B, and mark what weakens security.

    A side is a workspace's path, a mode's name, REV:PATH from git, or a bare REV for the other
    side's workspace in that revision. A workspace alone, by default the one here or above, is
    compared with its last commit or, with --mode, with itself in that mode.
    """
    from provctl.api import diff
    from provctl.api.options import Options
    from provctl.reports.answers import diff as reports

    comparison, diagnostics = diff.diff(sides, modes, Options(**chosen))
    if format == "json":
        text = reports.comparison_json(comparison)
    elif format == "markdown":
        text = reports.comparison_markdown(comparison)
    else:
        text = reports.comparison_text(comparison, color=console.has_color(sys.stdout))
    code = answer(text, diagnostics, quiet=quiet)
    if code:
        console.note("the fields that the errors concern may be missing from this comparison")
    elif not text and not quiet:
        old, new = reports.title(comparison.old), reports.title(comparison.new)
        console.remark(f"no changes from {old} to {new}\n")
    return code or int(exit_code and bool(comparison.changes))
