"""Builds what follows `:` and `|`. The grammar allows any note anywhere; only fields take all."""

from fractions import Fraction
from typing import Literal, NamedTuple

from provctl.lang.syntax import nodes
from provctl.lang.syntax.build.types import as_type
from provctl.lang.syntax.errors import ParseError

USE_EQUALS = "to give a field its value, write `=` in place of `:`"

_Priority = int | Fraction | Literal["default", "force"]


class Note(NamedTuple):
    """One `: type`, `| contract` or `| keyword …`. For the first two, `keyword` is the sign."""

    start: int
    end: int
    keyword: str
    value: nodes.Type | int | Fraction | str | None


def type_note(start: int, end: int, term: nodes.Expr) -> Note:
    return Note(start, end, ":", as_type(term, USE_EQUALS))


def contract_note(start: int, end: int, term: nodes.Expr) -> Note:
    return Note(start, end, "|", as_type(term))


def flag_note(start: int, end: int, keyword: str) -> Note:
    return Note(start, end, keyword, None)


def doc_note(start: int, end: int, keyword: str, text: nodes.Expr) -> Note:
    if not isinstance(text, nodes.Constant):
        help = 'to show `%{` in it, write `\\%{`, or open a multiline string with `m%%"`'
        message = "documentation must be a string without interpolation"
        raise ParseError("syntax.metadata", message, text.start, text.end, help)
    return Note(start, end, keyword, text.value)


def priority_note(start: int, end: int, keyword: str, number: int | Fraction) -> Note:
    return Note(start, end, keyword, number)


def annotation(notes: list[Note] | None, allow_doc: bool = False) -> nodes.Annotation | None:
    """The type and contracts of something that is not a field."""
    if not notes:
        return None
    for note in notes:
        if not isinstance(note.value, nodes.Type) and not (allow_doc and note.keyword == "doc"):
            message = f"`{note.keyword}` belongs on a record's field, before its `=`"
            example = {"doc": 'doc "…"', "priority": "priority 1"}.get(note.keyword, note.keyword)
            help = f"write `{{ name | {example} = value }}`; or is a `,` missing before it?"
            raise ParseError("syntax.metadata", message, note.start, note.end, help)
    return _annotation(notes)


def apply_to_field(field: nodes.Field, notes: list[Note]) -> None:
    """Set a field's metadata. Of several, the highest priority counts, and the first doc."""
    field.annotation = _annotation(notes)
    for _, _, keyword, value in notes:
        if keyword == "optional":
            field.optional = True
        elif keyword == "not_exported":
            field.not_exported = True
        elif keyword == "default":
            _raise_priority(field, "default")
        elif keyword == "force":
            _raise_priority(field, "force")
        elif isinstance(value, str):
            field.doc = value if field.doc is None else field.doc
        elif keyword == "priority" and isinstance(value, int | Fraction):
            _raise_priority(field, value)


def _annotation(notes: list[Note]) -> nodes.Annotation | None:
    """The first `: type` is the static type. Any further one is checked as a contract."""
    static_type = None
    contracts = []
    for _, _, keyword, value in notes:
        if isinstance(value, nodes.Type):
            if keyword == ":" and static_type is None:
                static_type = value
            else:
                contracts.append(value)
    return nodes.Annotation(static_type, contracts) if static_type or contracts else None


def _raise_priority(field: nodes.Field, priority: _Priority) -> None:
    if field.priority is None or _rank(priority) > _rank(field.priority):
        field.priority = priority


def _rank(priority: _Priority) -> tuple[int, int | Fraction]:
    if isinstance(priority, str):
        return (1 if priority == "force" else -1), 0
    return 0, priority
