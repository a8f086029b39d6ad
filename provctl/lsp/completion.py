"""What can be typed at a place in a YAML file."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from provctl.check import shapes as s
from provctl.check import wording
from provctl.core.data import value_at
from provctl.formats.yaml.scalars import needs_quotes
from provctl.lsp import names
from provctl.lsp.cursor import MARKER

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.lsp.cursor import Cursor
    from provctl.lsp.fields import ShapesAt
    from provctl.workspace.judge.resolution import Resolution


class Proposal(NamedTuple):
    """A `part` of a string is written as it is, and a `value` with the quotes that it needs."""

    label: str
    kind: Literal["key", "value", "part"]
    detail: str | None = None
    doc: str | None = None


def proposals(cursor: Cursor, shapes_at: ShapesAt, result: Resolution | None) -> list[Proposal]:
    """`result` is that of the workspace, if the file is a layer of one."""
    path, data = cursor.path, cursor.data
    written = value_at(data, path)
    if not cursor.in_key:
        opening = str(written).partition(MARKER)[0]
        if result and "${" in opening:
            return _each_once(
                [Proposal(one, "part") for one in names.in_reference(opening, result)]
            )
        return _each_once(_values(path, data, shapes_at, result))
    keys = [
        *_keys(shapes_at(path, data)),
        *(Proposal(one, "key") for one in (names.keys(path, result) if result else ())),
    ]
    found = [key for key in keys if key.label not in written]
    # After a dash, the word may be the whole item.
    if path and isinstance(path[-1], int) and len(written) == 1:
        found += _values(path, data, shapes_at, result)
    return _each_once(found)


def as_typed(proposal: Proposal, before: str, after: str) -> str:
    """The text to insert between two stretches of a line."""
    label, is_quoted = proposal.label, before.endswith(("'", '"'))
    if proposal.kind != "part" and not is_quoted and needs_quotes(label):
        label = f'"{label}"'
    has_colon = is_quoted or after.lstrip().startswith(":")
    return f"{label}: " if proposal.kind == "key" and not has_colon else label


def _each_once(found: list[Proposal]) -> list[Proposal]:
    first: dict[str, Proposal] = {}
    for one in found:
        if MARKER not in one.label:
            first.setdefault(one.label, one)
    return list(first.values())


def _keys(shapes: list[s.Shape]) -> Iterator[Proposal]:
    for shape in shapes:
        for name, field in s.declared(shape).items():
            if not field.not_exported:
                yield Proposal(name, "key", wording.expected(field.shape), field.doc)
        if union := shape.find(s.Tagged):
            yield Proposal(union.field, "key")
        if keys := shape.find(s.Keys):
            yield from (Proposal(name, "key") for name in wording.allowed(keys.key))


def _values(
    path: FieldPath, data: Tree, shapes_at: ShapesAt, result: Resolution | None
) -> list[Proposal]:
    found = [Proposal(one, "value") for one in (names.values(path, result) if result else ())]
    for holder in shapes_at(path[:-1], data) if path else ():
        if union := holder.find(s.Tagged):
            found += [Proposal(tag, "value") for tag in _tags(union, path[-1])]
    for written in shapes_at(path, data):
        short = written.find(s.Shorthand)
        shape = written.child(short.field) if short else written
        choice, primitive = shape.find(s.Choice), shape.find(s.Primitive)
        is_text = not choice or all(isinstance(one, str) for one in choice.values)
        found += [Proposal(name, "value" if is_text else "part") for name in wording.allowed(shape)]
        if primitive and primitive.kind == "boolean":
            found += [Proposal("true", "part"), Proposal("false", "part")]
    return found


def _tags(union: s.Tagged, field: str | int) -> list[str]:
    """In a union of unions, the inner tag may be typed first: `kind` before `apiVersion`."""
    if union.field == field:
        return union.tags
    inner = [union.branch(tag).find(s.Tagged) for tag in union.tags]
    return [tag for one in inner if one and one.field == field for tag in one.tags]
