"""`provctl init`."""

from __future__ import annotations

import os

import click

from provctl.cli import completion, console, flags


@click.command(
    short_help="Start a workspace.",
    epilog=flags.examples(
        "provctl init", "provctl init teams/acme --mode multi_user --format toml"
    ),
)
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False))
@click.option(
    "--mode",
    metavar="MODE",
    shell_complete=completion.modes,
    help="The mode to start from; `provctl modes` compares them.  [default: solo]",
)
@click.option(
    "--format", type=click.Choice(["yaml", "toml", "ncl"]), default="yaml", show_default=True
)
@flags.quiet
def init(folder: str, mode: str | None, format: str, quiet: bool) -> None:
    """Write a short, valid workspace in DIR, or here. No file is ever overwritten."""
    import shlex

    from provctl.api.init import start_workspace

    workspace, *schema = start_workspace(folder, mode, format)
    if quiet:
        return
    # `validate` would take some folders' names for its keyword or for an option.
    place = os.path.dirname(workspace)
    target = os.path.join(".", place) if place == "workspace" or place[:1] == "-" else place
    lines = [
        f"created {workspace}",
        *[f"created {path}, from which editors complete it" for path in schema],
        "replace its example.com placeholders, then run:",
        f"  provctl validate {shlex.quote(target or 'workspace')}",
    ]
    console.result(console.harmless("\n".join(lines)) + "\n")
