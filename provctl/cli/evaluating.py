"""What `eval` does, apart from how its arguments are read."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.api.evaluate import export
from provctl.api.options import Options
from provctl.cli import console
from provctl.core import limits
from provctl.core.diagnostics import ProvctlError, UsageError
from provctl.lang.stdlib.toplevel import trace_listener

if TYPE_CHECKING:
    from provctl.core.source import Source
    from provctl.lang.serialize import Layout
    from provctl.reports import ReportKind


def run_eval(
    program: str | Source,
    *,
    format: Layout = "json",
    field: str | None = None,
    import_paths: tuple[str, ...] = (),
    timeout: float = limits.EVALUATION_SECONDS,
    report: ReportKind = "text",
    quiet: bool = False,
) -> int:
    listening = trace_listener.set(None if quiet else lambda text: console.note(text, "std.trace"))
    try:
        text = export(program, field, format, Options(import_paths=import_paths, timeout=timeout))
    except UsageError:
        raise
    except ProvctlError as error:
        console.report(error.diagnostics, report)
        return 1
    finally:
        trace_listener.reset(listening)
    console.result(f"{text}\n" if format == "json" else text)
    return 0
