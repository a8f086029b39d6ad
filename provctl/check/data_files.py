"""Checks data files against one contract: `validate --contract`."""

from __future__ import annotations

from itertools import product
from typing import TYPE_CHECKING

from provctl import formats
from provctl.check.checker import Checker
from provctl.check.inputs import as_input
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Span

if TYPE_CHECKING:
    from collections.abc import Callable, Collection, Sequence

    from provctl.check.inputs import Input
    from provctl.check.shapes import Shape
    from provctl.core.source import Source
    from provctl.formats import Document
    from provctl.lang.session import Session


def check_file(
    file: str | Source, checkers: Sequence[Checker], session: Session, tags: Collection[str] = ()
) -> list[Diagnostic]:
    """Every fault in every document of a file, by each contract."""
    shapes = [checker.shape for checker in checkers]
    inputs, diagnostics = read_inputs(file, session, shapes, formats.read_any, tags)
    return check_inputs(inputs, checkers, diagnostics)


def check_inputs(
    inputs: Sequence[Input], checkers: Sequence[Checker], unread: Sequence[Diagnostic] = ()
) -> list[Diagnostic]:
    """`unread` has the faults in reading them, whose secrets must be hidden too."""
    diagnostics, shapes = [*unread], [checker.shape for checker in checkers]
    for input, checker in product(inputs, checkers):
        diagnostics += checker.check(input).diagnostics
    if not diagnostics:
        return diagnostics
    from provctl.check.secrets import hide, secret_fields

    return hide(
        diagnostics,
        [(one, secret_fields(one.data, shape)) for one, shape in product(inputs, shapes)],
    )


def read_inputs(
    file: str | Source,
    session: Session,
    shapes: Sequence[Shape],
    read: Callable[[Source], list[Document]],
    tags: Collection[str],
) -> tuple[list[Input], list[Diagnostic]]:
    """The documents of a file, and the faults in reading them.

    The `shapes` know what is secret. A value with one of the YAML `tags` is left unchecked.
    """
    try:
        if isinstance(file, str) and file.lower().endswith(".ncl"):
            return _read_nickel(file, session)
        source = (
            session.files.read_once(session.files.given(file)) if isinstance(file, str) else file
        )
        documents = read(source)
    except ProvctlError as error:
        from provctl.check.secrets import hide_in_unreadable

        for source in {one.span.source for one in error.diagnostics if one.span}:
            for shape in shapes:
                hide_in_unreadable(source, shape)
        return [], error.diagnostics
    faults = [fault for document in documents for fault in _faults(document, tags)]
    return [*map(as_input, documents)], faults if documents else [_empty(source)]


def _faults(document: Document, tags: Collection[str]) -> list[Diagnostic]:
    """A tagged value is FAULTY, which no contract judges. So allowing it only drops its fault."""
    names = {tag if tag.startswith("!") else f"!{tag}" for tag in tags}
    tagged = [one for one in document.faults if one.code == "input.tag" and one.span]
    allowed = {one.steps for one in tagged if one.span and one.span.text in names}
    hint = "write the value itself, or let it pass unchecked with --allow-tag"
    return [
        one.replace(help=hint) if one.message.startswith("the tag ") else one
        for one in document.faults
        if not any(one.steps[:length] in allowed for length in range(len(one.steps) + 1))
    ]


def _read_nickel(path: str, session: Session) -> tuple[list[Input], list[Diagnostic]]:
    from provctl.check.nickel_input import NickelInput

    file = session.files.given(path)
    nickel = NickelInput(session.files.read(file))
    nickel.data = nickel.read(session.load_file(file))
    return [nickel], [nickel.fault(steps) for steps in nickel.errors]


def _empty(source: Source) -> Diagnostic:
    message = "the file has no document to check"
    return Diagnostic("input.empty", message, Span(source, 0, 0), severity="warning")


def loose_default_warnings(session: Session) -> list[Diagnostic]:
    """One warning for each loaded file with `f | default = v | T`."""
    return [
        Diagnostic(
            "contract.loose-default",
            f"{_fields(len(fields))} any value: in `f | default = v | T`, `T` checks only `v`",
            Span(
                source, fields[0].start, fields[0].value.end if fields[0].value else fields[0].end
            ),
            help="write `f | T | default = v`",
            severity="warning",
        )
        for source, module in session.modules()
        if (fields := sorted(module.loose_defaults, key=lambda field: field.start))
        and not source.shipped
    ]


def _fields(count: int) -> str:
    return "a field accepts" if count == 1 else f"{count} fields accept"
