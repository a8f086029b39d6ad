"""`provctl modes`."""

from __future__ import annotations

import sys

import click

from provctl.cli import console, flags


@click.command(
    short_help="Show the modes side by side.",
    epilog=flags.examples("provctl modes", "provctl diff multi_user enterprise"),
)
@flags.quiet
def modes(quiet: bool) -> None:
    """Show the execution modes side by side. `diff` lists every difference between two."""
    import shutil

    from provctl.api.modes import mode_configs
    from provctl.reports.answers.modes import modes_table

    width = shutil.get_terminal_size().columns
    console.result(modes_table(mode_configs(), width, color=console.has_color(sys.stdout)))
