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
from provctl.cli.progress import progress_bar
from provctl.core.diagnostics import ProvctlError, UsageError, has_errors
from provctl.exporters.registry import TARGET_NAMES
from provctl.formats import Format

if TYPE_CHECKING:
    from provctl.api.render_all import Order
    from provctl.core.diagnostics import Diagnostic
    from provctl.exporters.output_folder import Changes, Drift
    from provctl.reports import ReportKind


@click.command(
    short_help="Validate a workspace, then write its config or manifests.",
    epilog=flags.examples(
        "provctl render --mode enterprise",
        "provctl render teams/acme --target config --format json",
        "provctl render teams/acme --out rendered",
        "provctl render teams/acme --out rendered --check",
        "provctl render teams --all --out rendered",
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
@click.option(
    "--all", "every", is_flag=True, help="Render each workspace under PATH to its folder in --out."
)
@flags.strict
@flags.tracked
@flags.report
@flags.jobs
@flags.evaluation
@flags.quiet
def render(
    path: str | None,
    target: str | None,
    format: Format,
    out: str | None,
    check: bool,
    every: bool,
    strict: bool,
    report: ReportKind,
    jobs: int | None,
    quiet: bool,
    **chosen: Any,
) -> int:
    """Render the workspace at PATH, or here, or above. With none, render the mode alone."""
    from provctl.api.options import Options
    from provctl.api.render import render_workspace

    if out == "" or ((check or every) and out is None):
        raise UsageError("name a folder with --out DIR")
    if every and out:
        from provctl.api.render_all import Order

        order = Order(path or ".", out, Options(**chosen), target, format, with_secrets=check)
        return _render_all(order, jobs, report, check=check, strict=strict, quiet=quiet)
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
    _warn(rendered.warnings, report if out and not check else "text", quiet)
    notes = rendered.notes
    if out:
        from provctl.exporters import output_folder

        if check:
            drift = output_folder.drift(out, rendered.files, target, rendered.secrets)
            return _show_drift(out, drift, quiet)
        with _terminating_cleanly():
            changes = output_folder.write(out, rendered.files, target)
        notes = [*notes, _summary(out, changes)]
    else:
        console.result("".join(rendered.files.values()))
    for note in [] if quiet else notes:
        console.note(note)
    return 0


def _render_all(
    order: Order, jobs: int | None, report: ReportKind, *, check: bool, strict: bool, quiet: bool
) -> int:
    from provctl.api.render_all import render_all
    from provctl.exporters import output_tree
    from provctl.masking.difference import Known

    with progress_bar(quiet=quiet) as progress:
        by_folder, diagnostics, total = render_all(order, jobs, progress)
    if has_errors(diagnostics) or (strict and diagnostics):
        return conclude(diagnostics, total, "workspace", report, strict=strict, quiet=quiet)
    _warn(diagnostics, "text" if check else report, quiet)
    out, files = order.out, {folder: one.files for folder, one in by_folder.items()}
    if check:
        secrets = Known.together([one.secrets for one in by_folder.values()])
        drift = output_tree.drift(order.top, out, files, order.target, secrets)
        return _show_drift(out, drift, quiet)
    with _terminating_cleanly():
        changes = output_tree.write(order.top, out, files, order.target)
    folders: dict[str, list[str]] = {}
    for folder, rendered in by_folder.items():
        for note in rendered.notes:
            folders.setdefault(note, []).append(folder or ".")
    notes = [f"{_some(names)}: {note}" for note, names in folders.items()]
    notes.append(f"{_summary(out, changes)}, for {total} workspace{'s' * (total != 1)}")
    for note in [] if quiet else notes:
        console.note(note)
    return 0


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + f" and {len(names) - 3} more" * (len(names) > 3)


def _warn(warnings: list[Diagnostic], report: ReportKind, quiet: bool) -> None:
    """Only text will do if standard output is taken."""
    if report != "text" or not quiet:
        console.report(warnings, report)


def _summary(out: str, changes: Changes) -> str:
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


def _show_drift(out: str, drift: Drift, quiet: bool) -> int:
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
