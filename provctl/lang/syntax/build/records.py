"""Builds records, and tells a record type from a record.

Braces hold a type when every field is just `name : type`, or when they have a `; tail`. Empty
braces are a record here; `as_type` reads them as a type where one is expected.
"""

from typing import NamedTuple

from provctl.lang.syntax import nodes
from provctl.lang.syntax.build import field_metadata
from provctl.lang.syntax.build.field_metadata import Note
from provctl.lang.syntax.build.types import as_term
from provctl.lang.syntax.errors import ParseError, RelatedText

# A field's name, with its start and end.
Name = tuple[str | nodes.Expr, int, int]


class Member(NamedTuple):
    """What stands between two commas."""

    fields: list[nodes.Field]  # several only for `include [a, b]`
    # The innermost field of `a.b : type`, when it has a static type but no value.
    declared: nodes.Field | None = None
    row_type: nodes.Type | None = None  # set when the member is just `name : type`


def plain_name(start: int, end: int, name: str) -> Name:
    return name, start, end


def quoted_name(start: int, end: int, text: nodes.Expr) -> Name:
    return (str(text.value) if isinstance(text, nodes.Constant) else text), start, end


def definition(
    start: int, end: int, path: list[Name], notes: list[Note] | None, value: nodes.Expr | None
) -> Member:
    name, name_start, name_end = path.pop()
    field = innermost = nodes.Field(name_start, name_end, name, value)
    for name, name_start, name_end in reversed(path):
        implied = nodes.Record(field.start, end, [field], False, True)
        field = nodes.Field(name_start, name_end, name, implied)
    if notes:
        field_metadata.apply_to_field(innermost, notes)
        if value is None and innermost.annotation and innermost.annotation.type:
            is_row = len(notes) == 1 and not path
            return Member([field], innermost, innermost.annotation.type if is_row else None)
    return Member([field])


def include_keyword(start: int, end: int, word: str) -> str:
    if word != "include":
        message = "expected `=` or `,` after this field name"
        raise ParseError("syntax.unexpected", message, start, end)
    return word


def include_one(
    start: int, end: int, _: str, variable: nodes.Variable, notes: list[Note] | None
) -> Member:
    field = _included(variable)
    field_metadata.apply_to_field(field, notes or [])
    return Member([field])


def include_list(
    start: int, end: int, _: str, variables: list[nodes.Variable], last: nodes.Variable | None
) -> Member:
    return Member([_included(variable) for variable in ([*variables, last] if last else variables)])


def _included(variable: nodes.Variable) -> nodes.Field:
    return nodes.Field(variable.start, variable.end, variable.name, variable, included=True)


def record(start: int, end: int, members: list[Member], last: Member | None) -> nodes.Expr:
    if last:
        members.append(last)
    if _are_rows(members):
        return _record_type(start, end, members, None)
    return nodes.Record(start, end, _fields(members))


def open_record(start: int, end: int, members: list[Member]) -> nodes.Expr:
    if _are_rows(members):
        message = "a record type cannot be left open with `..`"
        help = "end it with `; Dyn`, or make it a contract by writing `|` in place of each `:`"
        raise ParseError("syntax.type", message, start, end, help)
    return nodes.Record(start, end, _fields(members), True)


def record_with_tail(
    start: int, end: int, members: list[Member], last: Member | None, tail: nodes.Type
) -> nodes.Expr:
    return _record_type(start, end, [*members, last] if last else members, tail)


def _are_rows(members: list[Member]) -> bool:
    for member in members:
        if member.fields and not member.row_type:
            return False
    return any(member.fields for member in members)


def _record_type(
    start: int, end: int, members: list[Member], tail: nodes.Type | None
) -> nodes.Expr:
    rows: dict[str, nodes.Row] = {}
    for fields, _, row_type in members:
        for field in fields:
            if not row_type:
                message = "only a record type has a `;` tail, and its fields are all `name : type`"
                help = "to separate the fields of a record, write `,`"
                raise ParseError("syntax.type", message, field.start, field.end, help)
            if not isinstance(field.name, str):
                message = "a field's name in a record type cannot be interpolated"
                raise ParseError("syntax.type", message, field.start, field.end)
            if field.name in rows:
                raise _duplicate("this field is already in the type", field, rows[field.name])
            rows[field.name] = nodes.Row(field.start, field.end, field.name, row_type)
    return as_term(nodes.RecordType(start, end, list(rows.values()), tail))


def _fields(members: list[Member]) -> list[nodes.Field]:
    fields = [field for member in members for field in member.fields]
    if any(member.declared for member in members):
        _check_declarations(members, fields)
    if any(field.included for field in fields):
        _check_includes(fields)
    return fields


def _check_declarations(members: list[Member], fields: list[nodes.Field]) -> None:
    """`name : type` needs a `name = value`, on the spot or elsewhere in the record."""
    defined = {field.name for field in fields if field.value and not _is_path(field)}
    for own_fields, declared, _ in members:
        if declared and (declared is not own_fields[0] or declared.name not in defined):
            message = "this field has a static type but no value"
            help = f"for a contract, write `|` in place of `:`; {field_metadata.USE_EQUALS}"
            raise ParseError("syntax.type", message, declared.start, declared.end, help)


def _is_path(field: nodes.Field) -> bool:
    return isinstance(field.value, nodes.Record) and field.value.from_path


def _check_includes(fields: list[nodes.Field]) -> None:
    seen: dict[str | nodes.Expr, nodes.Field] = {}
    for field in fields:
        first = seen.setdefault(field.name, field)
        if first is not field and (first.included or field.included):
            raise _duplicate(
                f"`{field.name}` is included, so it can appear only once", field, first
            )


def _duplicate(message: str, second: nodes.Node, first: nodes.Node) -> ParseError:
    place = RelatedText("it first appears here", first.start, first.end)
    return ParseError("syntax.duplicate", message, second.start, second.end, related=place)
