"""`provctl eval`, which is also called `export`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from provctl import formats
from provctl.cli import completion, console, flags
from provctl.core.diagnostics import ProvctlError, UsageError

if TYPE_CHECKING:
    from provctl.lang.serialize import Layout
    from provctl.reports import ReportKind


@click.command(
    "eval",
    short_help="Evaluate and merge Nickel and data files. Also called export.",
    epilog=flags.examples(
        "provctl eval config.ncl --format yaml",
        "provctl eval config.ncl --field services.web",
        "provctl eval base.ncl prod.yaml --set web.replicas=3 --output prod.json",
        "echo '1 + 1' | provctl eval -",
    ),
)
@click.argument("files", nargs=-1, type=flags.FILE_OR_PIPE, metavar="[FILE]...")
@click.option(
    "--format",
    type=click.Choice(["json", "yaml", "yaml-documents", "toml", "text"]),
    help="[default: what the extension of --output says, or json]",
)
@click.option("--field", metavar="PATH", help="Evaluate only this field, such as a.b.")
@click.option(
    "--set",
    "settings",
    metavar="FIELD=VALUE",
    multiple=True,
    help="Override a field, as `| force` does.",
)
@click.option(
    "--contract",
    "contracts",
    metavar="C",
    multiple=True,
    shell_complete=completion.contracts,
    help="Apply this contract, with its defaults. May be repeated.",
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    default="-",
    help="Replace this file with the result, whole or not at all.",
)
@flags.report
@flags.evaluation
@flags.quiet
def evaluate(
    files: tuple[str, ...],
    format: Layout | None,
    field: str | None,
    contracts: tuple[str, ...],
    output: str,
    report: ReportKind,
    quiet: bool,
    **chosen: Any,
) -> int:
    """Print the value of the FILEs, merged with `&`. `-` or no FILE is standard input."""
    from provctl.api.evaluate import export
    from provctl.api.options import Options
    from provctl.lang.stdlib.toplevel import trace_listener

    programs = [console.piped_or_named(file) for file in dict.fromkeys(files or ["-"])]
    layout = format or formats.format_of(output) or "json"
    listening = trace_listener.set(None if quiet else lambda text: console.note(text, "std.trace"))
    try:
        text, warnings = export(programs, field, layout, Options(**chosen), contracts)
        # Where the result takes standard output, these are text whichever report is chosen.
        is_text = report == "text" or output == "-"
        if is_text and warnings and not quiet:
            console.report(warnings)
        _deliver(f"{text}\n" if layout == "json" else text, output)
        if not is_text:
            console.report(warnings, report)
    except UsageError:
        raise
    except ProvctlError as error:
        console.report(error.diagnostics, report)
        return 1
    finally:
        trace_listener.reset(listening)
    return 0


def _deliver(text: str, output: str) -> None:
    if output == "-":
        console.result(text)
    else:
        from provctl.files.atomic import write_whole

        write_whole(output, text.encode())
