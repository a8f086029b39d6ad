"""Evaluates plain Nickel, with no modes and no leniency."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from provctl.api.options import Options, StrPath, as_strings
from provctl.api.plain import plain
from provctl.core import limits
from provctl.core.data import parse_path
from provctl.core.diagnostics import UsageError
from provctl.core.source import Source, Span
from provctl.files.disk import Files
from provctl.lang.convert import to_data
from provctl.lang.runtime.display import wrong_type
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.frame_room import with_room
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import force
from provctl.lang.session import Session
from provctl.lang.watchdog import guarded

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.runtime.values import Value
    from provctl.lang.serialize import Layout


def evaluate(
    source: str,
    *,
    import_paths: StrPath | Iterable[StrPath] = (),
    timeout: float = limits.EVALUATION_SECONDS,
) -> Any:
    """The value of a Nickel program, as exporting it gives. Raises ProvctlError if it fails."""
    program = Source("<source>", source.removeprefix("\ufeff").replace("\r\n", "\n"))
    session = plain_session(Options(import_paths=as_strings(import_paths)))
    with guarded(timeout, Span(program, 0, 0)):
        return plain(with_room(lambda: to_data(session.evaluate(program))))


def export(program: str | Source, field: str | None, layout: Layout, options: Options) -> str:
    """The text of a file's or a source's value, or of one of its fields."""
    from provctl.lang.serialize import serialize

    try:
        path = parse_path(field) if field else ()
    except ValueError:
        raise UsageError(f"`{field}` is not a field's path, such as a.b[0]") from None
    session = plain_session(options)

    def work() -> str:
        value = session.evaluate(program) if isinstance(program, Source) else session.load(program)
        return serialize(_at(value, path), layout, portable_yaml=True)

    with guarded(options.timeout, Span(source_of(program, session), 0, 0)):
        return with_room(work)


def plain_session(options: Options) -> Session:
    return Session(Files(options.search_path()))


def source_of(program: str | Source, session: Session) -> Source:
    if isinstance(program, Source):
        return program
    return session.files.read(session.files.given(program))


def _at(value: Value, path: FieldPath) -> Value:
    for step in path:
        if isinstance(step, str) and isinstance(value, Record):
            value = value.get(step)
        elif isinstance(step, int) and isinstance(value, list):
            if step >= len(value):
                raise EvalError("eval.missing-field", f"the array has no item {step}")
            value = force(value[step])
        else:
            raise wrong_type("--field", "a record" if isinstance(step, str) else "an array", value)
    return value
