"""The command line: the only part of provctl that prints or exits."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Sequence

from provctl.cli import console
from provctl.cli.app import run_command
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError

FAULT, MISUSE, BUG = 1, 2, 70
# What a shell reports for a program that SIGINT or SIGPIPE has ended.
_INTERRUPTED, _CLOSED_PIPE = 130, 141


def main() -> None:
    # A run makes millions of small objects and few cycles: the default of 700 doubles its time.
    # Starting up makes 300,000 that all stay, so this one spares a short run any collection.
    gc.set_threshold(500_000, 10, 50)
    # pydantic would search every installed package for plugins.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")
    console.use_utf8()
    code = run(sys.argv[1:])
    gc.freeze()  # nothing is gained by collecting on the way out
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Run one command, and give its exit code."""
    try:
        return _run_reporting_faults(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except console.ClosedPipeError:
        return _CLOSED_PIPE
    except console.OutputError as error:
        console.report([Diagnostic("export.io", f"cannot write the output: {error}")])
        return FAULT
    except Exception as error:
        console.report_bug(error)
        return BUG


def _run_reporting_faults(arguments: Sequence[str]) -> int:
    try:
        return run_command(arguments)
    except ProvctlError as error:
        console.report(error.diagnostics)
        if error.diagnostics[0].code.startswith("internal."):
            return BUG
        return MISUSE if isinstance(error, UsageError) else FAULT
