"""The options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click

from provctl.cli import completion
from provctl.core import limits
from provctl.reports import ReportKind

_F = TypeVar("_F", bound=Callable[..., Any])

FILE_OR_PIPE = click.Path(exists=True, dir_okay=False, readable=False, allow_dash=True)


def examples(*lines: str) -> str:
    """An epilog that click leaves as it is laid out."""
    return "\b\nExamples:\n" + "\n".join(f"  {line}" for line in lines)


mode = click.option(
    "--mode",
    metavar="MODE",
    shell_complete=completion.modes,
    help="Use this mode, whichever the files name.",
)
settings = click.option(
    "--set",
    "settings",
    metavar="FIELD=VALUE",
    multiple=True,
    shell_complete=completion.settings,
    help="Set a field above all files. `null` removes it.",
)
strict = click.option("--strict", is_flag=True, help="Fail on warnings too.")
tracked = click.option(
    "--tracked", is_flag=True, help="Fail if a commit needs a file that git does not track."
)
jobs = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), metavar="N", help="Use at most N processes."
)
quiet = click.option("-q", "--quiet", is_flag=True, help="Print only results and errors.")
report = click.option(
    "--report",
    type=click.Choice(get_args(ReportKind)),
    default="text",
    help="How to report faults. All but text go to standard output.",
)


def evaluation(command: _F) -> _F:
    """`-I` and `--timeout`, for every command that runs Nickel code."""
    command = click.option(
        "--timeout",
        type=click.FloatRange(min=0, min_open=True),
        default=limits.EVALUATION_SECONDS,
        metavar="SECONDS",
        help=f"Give up on one input after this long.  [default: {limits.EVALUATION_SECONDS:g}]",
    )(command)
    return click.option(
        "-I",
        "--import-path",
        "import_paths",
        type=click.Path(exists=True, file_okay=False),
        metavar="DIR",
        multiple=True,
        help="Also look for imports here, and trust this folder.",
    )(command)
