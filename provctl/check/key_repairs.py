"""Repairs for a key that is misspelt or misplaced, which depend on what stands around it."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.core.data import value_at
from provctl.core.spelling import closest, is_only_reading
from provctl.formats.repairs import Nest, Respell, respelling

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.core.fixes import Repair
    from provctl.lang.convert import Tree


def renaming(input: Input, path: FieldPath, name: str, record: s.RecordShape) -> Respell:
    """Gives the key at `path` a field's name. That is not safe if its record has it already."""
    rivals = _fields_for(record.fields, value_at(input.data, path))
    repair = respelling(str(path[-1]), name, rivals)
    twin, source = (*path[:-1], name), input.locate(path).value.source
    # TOML and Nickel let several keys add to one record.
    adds_up = source.name.lower().endswith((".toml", ".ncl")) and isinstance(
        value_at(input.data, twin), dict
    )
    return repair._replace(safe=False) if _is_beside(input, path, twin) and not adds_up else repair


def nesting(input: Input, path: FieldPath, meant: FieldPath) -> tuple[Repair, ...]:
    """For a key that belongs further in. One that belongs further out must be moved by hand."""
    parent, holders = path[:-1], meant[len(path) - 1 : -1]
    if meant != (*parent, *holders, path[-1]):
        return ()
    is_there = _is_beside(input, path, (*parent, holders[0]))
    return (Nest((*map(str, holders),), input.locate(path).value, is_there),)


def _is_beside(input: Input, path: FieldPath, other: FieldPath) -> bool:
    """Whether two keys of one record are written in one piece of it, and not in two layers."""
    source, start, end = input.locate(path[:-1]).value
    return all(
        exact and key and key.source is source and start <= key.start < end
        for key, _, exact in map(input.locate, (path, other))
    )


def misspelt(input: Input, missing: Diagnostic, strays: Collection[str]) -> Diagnostic:
    """An open record refuses no key, so one of its `strays` may be the missing field."""
    *parent, name = missing.steps
    similar = closest(str(name), strays)
    if similar is None:
        return missing
    is_lone = is_only_reading(similar, str(name), ()) and not closest(
        str(name), {*strays} - {similar}
    )
    repair = Respell(similar, str(name), is_lone, input.locate((*parent, similar)).key)
    return missing.replace(help=f"is `{similar}` a misspelling of it?", repairs=(repair,))


def _fields_for(fields: dict[str, s.FieldShape], value: Tree) -> list[str]:
    """The fields that are not for another kind of value: `ports` takes a record, `port` none."""
    scalars = (s.Primitive, s.Bounded, s.Pattern, s.EnumShape, s.Choice, s.TagOrString)
    others = scalars if isinstance(value, dict) else (s.RecordShape, s.DictionaryShape)
    return [name for name, field in fields.items() if not any(map(field.shape.find, others))]
