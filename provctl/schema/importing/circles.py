"""Finds the references that lead in a circle without entering a field or an item."""

from collections.abc import Iterable

from provctl.schema.importing import constraints
from provctl.schema.importing.constraints import Definition, Reference, Schema


def closing_references(definitions: Iterable[Definition]) -> set[object]:
    """The places of some references, without which there is no circle."""
    closing: set[object] = set()
    is_open: dict[Definition, bool] = {}

    def visit(definition: Definition) -> None:
        is_open[definition] = True
        for reference in _in_place(definition.schema):
            if reference.definition not in is_open:
                visit(reference.definition)
            elif is_open[reference.definition]:
                closing.add(reference.place)
        is_open[definition] = False

    for definition in definitions:
        if definition not in is_open:
            visit(definition)
    return closing


def _in_place(schema: Schema) -> list[Reference]:
    """The references that judge the same value as `schema`."""
    found: list[Reference] = []
    for rule in schema.rules:
        match rule:
            case Reference():
                found.append(rule)
                continue
            case constraints.Not(test) | constraints.Condition(test) | constraints.Unenforced(test):
                found += _in_place(test)
        for part in constraints.consequences(rule):
            found += _in_place(part)
    return found
