"""Evaluates plain Nickel, with no modes and no leniency."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from provctl.api.options import Options, StrPath, as_strings
from provctl.api.plain import plain
from provctl.core import limits
from provctl.core.data import parse_path
from provctl.core.diagnostics import Diagnostic, UsageError, in_file_order
from provctl.core.source import Source, Span
from provctl.files.disk import Files
from provctl.formats import format_of
from provctl.lang.convert import to_data
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.display import wrong_type
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.frame_room import with_room
from provctl.lang.runtime.merge import merge
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import force, peek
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


def export(
    programs: Sequence[str | Source],
    field: str | None,
    layout: Layout,
    options: Options,
    contracts: Sequence[str] = (),
) -> tuple[str, list[Diagnostic]]:
    """The text of `(programs & settings) | contracts` or of one field of it, and the warnings."""
    from provctl.lang.serialize import serialize

    path, session = field_path(field), plain_session(options)

    def work() -> str:
        try:
            value = _assembled(programs, options.settings, contracts, session)
            return serialize(part_at(value, path), layout, portable_yaml=True)
        except BlameError as error:
            error.span = (_extra_field(error) if contracts else None) or error.span
            raise

    with guarded(options.timeout, Span(source_of(programs[0], session), 0, 0)):
        return with_room(work), in_file_order(session.warnings)


def _extra_field(error: BlameError) -> Span | None:
    """A merged record is written in no one place, but the field that it may not have is."""
    record = peek(error.rejection.value) if error.rejection else None
    if not (error.rejection and isinstance(record, Record)):
        return None
    given = [record.fields[name] for name in error.rejection.extra if record.has(name)]
    spans = [field.metadata.span for field in given]
    return next((span for span in spans if span and not span.source.shipped), None)


def _assembled(
    programs: Sequence[str | Source],
    settings: Sequence[str],
    references: Sequence[str],
    session: Session,
) -> Value:
    if len(programs) == 1 and not (settings or references):
        return value_of(programs[0], session)
    from provctl.api.eval_contracts import GivenContract, read_manifests
    from provctl.api.overrides import overrides

    given = [GivenContract(reference, programs, session) for reference in references]
    are_manifests = any(one.manifests for one in given)
    value, *others = [
        read_manifests(source_of(program, session), session)
        if are_manifests and isinstance(program, str) and format_of(program)
        else value_of(program, session, placed=True)
        for program in programs
    ]
    for program, other in zip(programs[1:], others, strict=True):
        try:
            value = merge(value, other)
        except EvalError as error:
            raise error.at(Span(source_of(program, session), 0, 0)) from None
    if settings and not isinstance(value, Record):
        raise wrong_type("--set", "a record", value)
    if settings:
        value = merge(value, overrides(settings, value, [one.contract for one in given]))
    for one in given:
        value = one.applied(value, source_of(programs[0], session))
    return value


def value_of(program: str | Source, session: Session, *, placed: bool = False) -> Value:
    if isinstance(program, Source):
        return session.evaluate(program)
    return session.load(program, placed=placed)


def field_path(field: str | None) -> FieldPath:
    try:
        return parse_path(field) if field else ()
    except ValueError:
        raise UsageError(f"`{field}` is not a field's path, such as a.b[0]") from None


def plain_session(options: Options) -> Session:
    return Session(Files(options.search_path()))


def source_of(program: str | Source, session: Session) -> Source:
    if isinstance(program, Source):
        return program
    return session.files.read(session.files.given(program))


def part_at(value: Value, path: FieldPath) -> Value:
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
