"""Checks plain Nickel without running it."""

from provctl.api.evaluate import plain_session, source_of
from provctl.api.options import Options
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source, Span
from provctl.lang.watchdog import guarded


def static_faults(
    program: str | Source, options: Options, *, confined: bool = False
) -> list[Diagnostic]:
    """What can be found in a file or source without evaluating it."""
    session = options.validating_session() if confined else plain_session(options)
    try:
        source = source_of(program, session)
        with guarded(options.timeout, Span(source, 0, 0)):
            session.typecheck(source)
    except ProvctlError as error:
        return error.diagnostics
    return []
