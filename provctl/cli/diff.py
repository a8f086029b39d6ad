"""`provctl diff`."""

from __future__ import annotations

import sys
from functools import partial
from typing import Any

import click

from provctl.cli import completion, console, flags
from provctl.cli.outcome import answer
from provctl.cli.progress import progress_bar


@click.command(
    short_help="Show what changes between workspaces, modes or git revisions.",
    epilog=flags.examples(
        "provctl diff HEAD:teams/acme teams/acme",
        "provctl diff origin/main teams/acme --format markdown",
        "provctl diff origin/main teams --all --rendered",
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
@click.option("--all", "every", is_flag=True, help="Compare every workspace under the folder.")
@click.option("--rendered", is_flag=True, help="Compare Kubernetes objects in place of configs.")
@click.option(
    "--format", type=click.Choice(["text", "json", "markdown"]), default="text", show_default=True
)
@click.option("--exit-code", is_flag=True, help="Exit with 1 if anything changes.")
@flags.jobs
@flags.evaluation
@flags.quiet
def diff(
    sides: tuple[str, ...],
    modes: tuple[str, ...],
    every: bool,
    rendered: bool,
    format: str,
    exit_code: bool,
    jobs: int | None,
    quiet: bool,
    **chosen: Any,
) -> int:
    """Show how the resolved config changes from A to B, and mark what weakens security.

    A side is a workspace's path, a mode's name, REV:PATH from git, or a bare REV for the other
    side's workspace in that revision. A workspace alone, by default the one here or above, is
    compared with its last commit or, with --mode, with itself in that mode.
    """
    from provctl.api import diff, diff_all
    from provctl.api.options import Options
    from provctl.reports.answers import diff as reports

    options, color = Options(**chosen), console.has_color(sys.stdout)
    if every:
        with progress_bar(quiet=quiet) as progress:
            changed, unread, diagnostics = diff_all.diff_all(
                sides, modes, options, rendered=rendered, jobs=jobs, progress=progress
            )
        writers = {"json": reports.all_json, "markdown": reports.all_markdown}
        text = writers.get(format, partial(reports.all_text, color=color))(changed, unread)
        nothing = "no workspace changes"
    else:
        one, diagnostics = diff.diff(sides, modes, options, rendered=rendered)
        changed = [one] if one.changes else []
        forms = {"json": reports.comparison_json, "markdown": reports.comparison_markdown}
        text = forms.get(format, partial(reports.comparison_text, color=color))(one)
        nothing = f"no changes from {reports.title(one.old)} to {reports.title(one.new)}"
    code = answer(text, diagnostics, quiet=quiet)
    if code:
        console.note("the fields that the errors concern may be missing from this comparison")
    elif not text and not quiet:
        console.remark(f"{nothing}\n")
    return code or int(exit_code and bool(changed))
