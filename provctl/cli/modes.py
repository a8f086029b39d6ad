"""`provctl modes`."""

from __future__ import annotations

import sys

import click

from provctl.cli import console, flags


@click.command(
    short_help="Show the modes side by side.",
    epilog=flags.examples("provctl modes", "provctl diff multi_user enterprise"),
)
@click.argument(
    "folder", metavar="[DIR]", default=".", type=click.Path(exists=True, file_okay=False)
)
@flags.quiet
def modes(folder: str, quiet: bool) -> None:
    """Show the execution modes side by side, with those of your own that apply in DIR or here.

    `diff` lists every difference between two.
    """
    import shutil

    from provctl.api.modes import mode_configs
    from provctl.reports.answers.modes import modes_table

    width = shutil.get_terminal_size().columns
    console.result(modes_table(mode_configs(folder), width, color=console.has_color(sys.stdout)))
