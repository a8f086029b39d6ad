"""`provctl init`."""

from __future__ import annotations

import os

import click

from provctl.cli import completion, console, flags


@click.command(
    short_help="Start a workspace.",
    epilog=flags.examples(
        "provctl init",
        "provctl init teams/acme --mode multi_user --format toml",
        "provctl init shop --from compose.yaml",
        "helm template chart | provctl init shop --from -",
    ),
)
@click.argument("folder", metavar="[DIR]", default=".", type=click.Path(file_okay=False))
@click.option(
    "--from",
    "sources",
    multiple=True,
    metavar="PATH",
    type=click.Path(exists=True, readable=False, allow_dash=True),
    help="Bring in a Compose file, or Kubernetes manifests in a file or folder. "
    "`-` is standard input. May be repeated.",
)
@click.option(
    "--mode",
    metavar="MODE",
    shell_complete=completion.modes,
    help="The mode to start from; `provctl modes` compares them.  "
    "[default: solo, or multi_user for manifests]",
)
@click.option(
    "--format", type=click.Choice(["yaml", "toml", "ncl"]), default="yaml", show_default=True
)
@flags.quiet
def init(folder: str, sources: tuple[str, ...], mode: str | None, format: str, quiet: bool) -> None:
    """Write a short, valid workspace in DIR, or here. No file is ever overwritten."""
    if sources and format != "yaml":
        raise click.UsageError("--from writes YAML, so it takes no other --format")
    lines = _adopt(folder, sources, mode) if sources else _start(folder, mode, format)
    if not quiet:
        console.result(console.harmless("\n".join(lines)) + "\n")


def _start(folder: str, mode: str | None, format: str) -> list[str]:
    from provctl.api.init import start_workspace

    workspace, *schema = start_workspace(folder, mode, format)
    return [
        f"created {workspace}",
        *[f"created {path}, from which editors complete it" for path in schema],
        "replace its example.com placeholders, then run:",
        _how_to_validate(workspace),
    ]


def _adopt(folder: str, sources: tuple[str, ...], mode: str | None) -> list[str]:
    from textwrap import TextWrapper

    from provctl.api.init import adopt_app
    from provctl.reports.text import counted

    made = adopt_app(folder, [*map(console.piped_or_named, dict.fromkeys(sources))], mode)
    warnings = (
        f", with {counted(made.warnings, 'warning')} that this shows" if made.warnings else ""
    )
    wrapper = TextWrapper(100, "  - ", "    ", break_long_words=False, break_on_hyphens=False)
    return [
        f"created {made.path} with {counted(len(made.services), 'service')}",
        *[wrapper.fill(note) for note in made.notes],
        f"it is valid{warnings}:",
        _how_to_validate(made.path),
    ]


def _how_to_validate(workspace: str) -> str:
    import shlex

    # `validate` would take some folders' names for its keyword or for an option.
    place = os.path.dirname(workspace)
    target = os.path.join(".", place) if place == "workspace" or place[:1] == "-" else place
    return f"  provctl validate {shlex.quote(target or 'workspace')}"
