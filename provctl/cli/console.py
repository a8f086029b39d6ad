"""Standard output is for results, and standard error for everything else."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, internal_error
from provctl.core.source import Source
from provctl.formats import decode
from provctl.reports import ReportKind, format_report
from provctl.reports.terminal import visible


class OutputError(Exception):
    """The output cannot be written, on a full disk for instance."""


class ClosedPipeError(Exception):
    """The reader has gone. This is no OSError, since click would make an exit code of that."""


def use_utf8() -> None:
    """Results are files, whose bytes must not depend on the locale or the platform."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def piped_or_named(file: str) -> str | Source:
    """What is on standard input for `-`, and any other name as it is."""
    if file != "-":
        return file
    return decode(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "<stdin>")


def result(text: str) -> None:
    _write(sys.stdout, text)


def remark(text: str) -> None:
    _write(sys.stderr, text)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None or not text:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # Otherwise Python would try again at exit, and complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(error, BrokenPipeError):
            raise ClosedPipeError from None
        raise OutputError(error.strerror) from None


def note(text: str, heading: str = "note") -> None:
    remark(f"{heading}: {harmless(text)}\n")


def harmless(text: str) -> str:
    """Lines of a user's text, in a form that cannot take control of a terminal."""
    return "\n".join(map(visible, text.split("\n")))


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


def has_color(stream: TextIO | None) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or is_terminal(stream)


def report(diagnostics: Sequence[Diagnostic], kind: ReportKind = "text") -> None:
    if kind == "text":
        remark(format_report(diagnostics, kind, color=has_color(sys.stderr)))
    else:
        result(format_report(diagnostics, kind))


def report_bug(error: Exception) -> None:
    import traceback

    report([internal_error(error)])
    if os.environ.get("PROVCTL_DEBUG"):
        remark("".join(traceback.format_exception(error, limit=-100)))
