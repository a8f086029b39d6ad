"""What a Nickel program says of one field. Neither its siblings nor its own fields are run."""

from __future__ import annotations

import re
from functools import reduce
from typing import TYPE_CHECKING

from provctl.api.evaluate import field_path, part_at, plain_session, source_of, value_of
from provctl.core.diagnostics import Diagnostic
from provctl.core.source import Source, Span
from provctl.lang.convert import to_data
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.frame_room import with_room
from provctl.lang.runtime.merge import merge_records
from provctl.lang.runtime.pending_contracts import FieldContract, PendingContracts
from provctl.lang.runtime.records import DEFAULT, FORCE, Field, MissingDefinitionError, Record
from provctl.lang.runtime.values import UNSET
from provctl.lang.watchdog import guarded

if TYPE_CHECKING:
    from provctl.api.options import Options
    from provctl.core.data import Data, FieldPath
    from provctl.lang.runtime.values import Value

_PRIORITIES: dict[object, str] = {DEFAULT: "default", FORCE: "force"}


def query(
    program: str | Source, field: str | None, options: Options
) -> tuple[dict[str, Data], list[Diagnostic]]:
    """The facts that the field has, by name, and the warnings."""
    path, session = field_path(field), plain_session(options)
    with guarded(options.timeout, Span(source_of(program, session), 0, 0)):
        facts = with_room(lambda: _facts(value_of(program, session), path, session.warnings))
    return facts, session.warnings


def _facts(root: Value, path: FieldPath, warnings: list[Diagnostic]) -> dict[str, Data]:
    parent = _holder(root, path[:-1])
    if not (path and isinstance(parent, Record) and isinstance(name := path[-1], str)):
        return _content(part_at(parent, path[-1:]), path)
    if name not in parent.fields:
        raise parent.no_such_field(name)
    facts = _metadata(parent.fields[name])
    try:
        return facts | _content(_holder(parent, (name,)), path)
    except MissingDefinitionError as error:
        if parent.fields[name].value is not UNSET:
            message = f"the value is not known yet, as {error.message}"
            warnings.append(error.diagnostic().replace(message=message, severity="warning"))
        return facts


def _holder(value: Value, path: FieldPath) -> Value:
    """The value at a path. A field that has none stands for its record contracts."""
    for step in path:
        records = _record_contracts(value, str(step)) if isinstance(value, Record) else []
        value = reduce(merge_records, records) if records else part_at(value, (step,))
    return value


def _record_contracts(record: Record, name: str) -> list[Record]:
    field = record.fields.get(name)
    if not (field and field.value is UNSET and isinstance(field.contracts, PendingContracts)):
        return []
    return [one for one, _ in field.contracts.resolve(record, name) if isinstance(one, Record)]


def _metadata(field: Field) -> dict[str, Data]:
    metadata, pending = field.metadata, field.contracts
    groups = pending.groups if isinstance(pending, PendingContracts) else ()
    facts: dict[str, Data] = {
        "doc": metadata.doc,
        "contracts": [*dict.fromkeys([_written(one) for group in groups for one in group])],
        "type": metadata.type.text if metadata.type else None,
    }
    if field.value is not UNSET:
        priority = metadata.priority
        facts["priority"] = _PRIORITIES[priority] if isinstance(priority, float) else priority
    return {name: fact for name, fact in facts.items() if fact is not None and fact != []}


def _written(contract: FieldContract) -> str:
    """A contract's text. One that came through a dictionary has that of the whole annotation."""
    text = contract.label.span.text if contract.label.span else "Dyn"
    inner = re.fullmatch(r"(?s)\{\s*_\s*\|\s*(.*?)\s*\}", text)
    return inner[1] if inner and contract.written is None else text


def _content(value: Value, path: FieldPath) -> dict[str, Data]:
    if isinstance(value, Record):
        return {"fields": [*sorted(value.fields)]}
    try:
        return {"value": to_data(value, path)}
    except EvalError as error:
        if error.code != "export.not-data":
            raise
        return {}  # a function or a contract has nothing to show
