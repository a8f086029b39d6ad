"""`provctl validate`."""

from __future__ import annotations

import sys
from contextlib import redirect_stdout
from typing import Any

import click

from provctl.cli import completion, console, fixing, flags
from provctl.cli.outcome import conclude
from provctl.cli.progress import ProgressBar
from provctl.reports import ReportKind


@click.command(
    short_help="Check workspaces, or any data files against a contract.",
    epilog=flags.examples(
        "provctl validate workspace",
        "provctl validate teams/ --all-modes --strict",
        "provctl validate --fix",
        "provctl validate --contract kubernetes manifests/",
        "helm template . | provctl validate --contract kubernetes --crd crds/ --together -",
        "provctl validate --contract contracts.ncl:Service service.yaml",
    ),
)
@click.argument("paths", nargs=-1, type=click.Path(readable=False), metavar="[workspace] [PATH]...")
@click.option(
    "--contract",
    "contracts",
    multiple=True,
    metavar="C",
    shell_complete=completion.contracts,
    help="Check data files against file.ncl[:Field], a JSON Schema, a CRD or a catalog name. "
    "Repeatable: all apply.",
)
@click.option(
    "--allow-tag",
    "tags",
    multiple=True,
    metavar="TAG",
    help="Let a YAML value with this tag, such as '!reference', pass unchecked. Repeatable.",
)
@click.option(
    "--crd",
    "crds",
    multiple=True,
    type=click.Path(readable=False),
    metavar="PATH",
    help="Check custom resources against the CRDs in this file or folder. Repeatable.",
)
@click.option("--together", is_flag=True, help="Warn of what the manifests name but do not hold.")
@click.option(
    "--only-manifests", is_flag=True, help="Skip named files that are no manifests, as in a folder."
)
@click.option(
    "--policy",
    "policies",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, readable=False),
    metavar="FILE",
    help="Add this policy to each workspace, or its object rules to manifests. Repeatable.",
)
@flags.mode
@click.option("--all-modes", is_flag=True, help="Check each workspace in every mode.")
@flags.settings
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what is left.")
@click.option("--diff", is_flag=True, help="Print what --fix would change, and change nothing.")
@flags.strict
@flags.tracked
@flags.report
@flags.jobs
@flags.evaluation
@flags.quiet
def validate(
    paths: tuple[str, ...],
    contracts: tuple[str, ...],
    tags: tuple[str, ...],
    crds: tuple[str, ...],
    together: bool,
    only_manifests: bool,
    all_modes: bool,
    fix: bool,
    diff: bool,
    jobs: int | None,
    strict: bool,
    report: ReportKind,
    quiet: bool,
    **chosen: Any,
) -> int:
    """Report every fault in the workspaces under each PATH, at the line that causes it.

    With no PATH, check those at or below here, or else the nearest one above. With --contract,
    the PATH `-` is standard input.
    """
    from provctl.api.options import Options
    from provctl.api.validate import STDIN, PathChecker, Request, check_all
    from provctl.core.source import Source

    if not contracts and paths[:1] == ("workspace",):
        paths = paths[1:]
    if diff and report != "text":
        raise click.UsageError("--diff and --report both write to standard output")
    if (fix or diff) and contracts and STDIN in paths:
        raise click.UsageError("standard input cannot be fixed; --report json has its fixes")
    piped = console.piped_or_named(STDIN) if contracts and STDIN in paths else None
    stdin = piped if isinstance(piped, Source) else None
    request = Request(contracts, all_modes, crds, together, only_manifests, stdin, tags)
    checker = PathChecker(Options(**chosen), request)
    checker.find(paths)
    if checker.note and not quiet:
        console.note(checker.note)
    found = checker.paths
    bar = ProgressBar(len(found), is_wanted=console.is_terminal(sys.stderr) and not quiet)
    try:
        diagnostics = check_all(checker, jobs, bar.show)
    finally:
        bar.clear()
    noun = "file" if contracts else "workspace"
    if not (fix or diff):
        return conclude(diagnostics, len(found), noun, report, strict=strict, quiet=quiet)
    from provctl.api.fix import fix_all

    fixed = fix_all(checker, diagnostics, jobs, only_writable=not diff)
    if not diff:
        fixing.write(fixed, quiet=quiet)
        return conclude(fixed.diagnostics, len(found), noun, report, strict=strict, quiet=quiet)
    fixing.show(fixed, quiet=quiet)
    if fixed.changes and not fixed.diagnostics:
        return 1
    with redirect_stdout(sys.stderr):  # standard output holds the patch alone
        code = conclude(fixed.diagnostics, len(found), noun, strict=strict, quiet=quiet)
    return code or int(bool(fixed.changes))
