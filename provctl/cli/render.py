"""`provctl render`."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, get_args

import click

from provctl.cli import console, flags
from provctl.cli.outcome import conclude
from provctl.core.diagnostics import ProvctlError, UsageError
from provctl.exporters.registry import TARGET_NAMES
from provctl.formats import Format

if TYPE_CHECKING:
    from provctl.api.render import Rendered
    from provctl.reports import ReportKind


@click.command(
    short_help="Validate a workspace, then write its config or manifests.",
    epilog=flags.examples(
        "provctl render --mode enterprise",
        "provctl render teams/acme --target config --format json",
        "provctl render teams/acme --out rendered",
        "provctl render teams/acme --out rendered --check",
    ),
)
@click.argument("path", required=False, type=click.Path(readable=False))
@flags.mode
@flags.settings
@click.option(
    "--target",
    type=click.Choice(TARGET_NAMES),
    help="What to render. By default Kubernetes if a service runs there, else (or as TOML) the "
    "config; with --out, all that apply.",
)
@click.option("--format", type=click.Choice(get_args(Format)), default="yaml", show_default=True)
@click.option("--out", type=click.Path(file_okay=False), metavar="DIR", help="Write files here.")
@click.option("--check", is_flag=True, help="Write nothing; fail if --out is out of date.")
@flags.strict
@flags.tracked
@flags.report
@flags.evaluation
@flags.quiet
def render(
    path: str | None,
    target: str | None,
    format: Format,
    out: str | None,
    check: bool,
    strict: bool,
    report: ReportKind,
    quiet: bool,
    **chosen: Any,
) -> int:
    """Render the workspace at PATH, or here, or above. With none, render the mode alone."""
    from provctl.api.options import Options
    from provctl.api.render import render_workspace

    if out == "" or (check and out is None):
        raise UsageError("name a folder with --out DIR")
    try:
        rendered = render_workspace(
            path,
            Options(**chosen),
            target,
            format,
            as_folder=bool(out),
            out=out,
            with_secrets=check,
        )
    except UsageError:
        raise
    except ProvctlError as error:
        return conclude(error.diagnostics, 1, "workspace", report, quiet=quiet)
    if strict and rendered.warnings:
        return conclude(rendered.warnings, 1, "workspace", report, strict=True, quiet=quiet)
    if out and not check and report != "text":
        console.report(rendered.warnings, report)
    elif not quiet:
        console.report(rendered.warnings)  # as text, since standard output is taken
    if out and check:
        return _check(out, rendered, target, quiet)
    notes = rendered.notes
    if out:
        notes = [*notes, _write(out, rendered.files, target)]
    else:
        console.result("".join(rendered.files.values()))
    for note in [] if quiet else notes:
        console.note(note)
    return 0


def _write(out: str, files: dict[str, str], target: str | None) -> str:
    from provctl.exporters import output_folder

    with _terminating_cleanly():
        changes = output_folder.write(out, files, target)
    _note_kept(out, changes.kept)
    for name in changes.overwritten:
        console.note(f"`{os.path.join(out, name)}` had been edited, and was replaced")
    counts = f"{len(changes.written)} written, {len(changes.unchanged)} unchanged"
    return f"{out}: {counts}" + f", {len(changes.removed)} removed" * bool(changes.removed)


@contextmanager
def _terminating_cleanly() -> Iterator[None]:
    """Take SIGTERM, which cancels a CI job, as Ctrl-C: the files written aside are removed."""
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, previous)


def _check(out: str, rendered: Rendered, target: str | None, quiet: bool) -> int:
    from provctl.exporters import output_folder

    drift = output_folder.drift(out, rendered.files, target, rendered.secrets)
    difference = drift.difference
    console.result(console.harmless(difference) if console.is_terminal(sys.stdout) else difference)
    _note_kept(out, drift.kept)
    if difference:
        console.remark(f"{out} is out of date: render again without --check\n")
    elif drift.kept:
        console.remark(f"{out} is out of date\n")
    elif not quiet:
        console.remark(f"{out} is up to date\n")
    return int(bool(difference or drift.kept))


def _note_kept(out: str, names: list[str]) -> None:
    """Also under --quiet, since such a file would still be deployed."""
    for name in names:
        console.note(
            f"`{os.path.join(out, name)}` is no longer rendered, but was kept since it has been "
            "edited: delete it, or rename it to make it yours"
        )
