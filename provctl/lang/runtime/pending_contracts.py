"""The contracts that travel with a field through merges, until the field is read."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from provctl.lang.runtime.contract_equality import written_alike
from provctl.lang.runtime.contracts import Primitive, apply, apply_each, same_contract
from provctl.lang.runtime.data_origin import CONTRACT_ITSELF
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.records import Dependent, evaluate_in
from provctl.lang.runtime.values import Thunk

if TYPE_CHECKING:
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.records import Record
    from provctl.lang.runtime.values import Env, Lazy, Value
    from provctl.lang.syntax import nodes as n


class FieldContract(NamedTuple):
    """One `| contract` on a field."""

    contract: Lazy | Dependent
    label: BlameLabel
    written: n.Type | None = None
    env: Env = None  # the bindings around the field's record

    def is_written_like(self, other: FieldContract, record: Record) -> bool:
        return self.written is not None and written_alike(
            self.written, (record, self.env), other.written, (record, other.env)
        )


class PendingContracts:
    """Annotations in groups, one for each definition that was merged into the field.

    A contract that an earlier group has is skipped, while one written twice runs twice:

        { a | C = 0 } & { a | C }   # applies C once
        { a | C | C = 0 }           # applies C twice
    """

    __slots__ = ("groups",)

    def __init__(self, groups: tuple[list[FieldContract], ...]) -> None:
        self.groups = groups

    def then(self, later: PendingContracts) -> PendingContracts:
        known = set(map(id, self.groups))
        new = [group for group in later.groups if id(group) not in known]
        return PendingContracts((*self.groups, *new))

    def rebound(self, rebind: Callable[[Dependent], Dependent]) -> PendingContracts:
        """The same contracts, with `rebind` applied to those that read sibling fields."""
        if not self.is_dependent():
            return self
        groups = [
            [
                FieldContract(
                    rebind(contract) if isinstance(contract, Dependent) else contract, label
                )
                for contract, label, _, _ in group
            ]
            for group in self.groups
        ]
        return PendingContracts(tuple(groups))

    def is_dependent(self) -> bool:
        return any(isinstance(one.contract, Dependent) for group in self.groups for one in group)

    def apply(self, record: Record, name: str, value: Lazy) -> Value:
        groups = self.groups
        if len(groups) > 1 or len(groups[0]) > 1:
            return apply_each(self.resolve(record, name), value)
        definition, label, _, _ = groups[0][0]
        if isinstance(definition, Primitive):  # the usual case, which needs no label to pass
            value = value.force() if type(value) is Thunk else value
            if type(value) in definition.classes:
                return value  # type: ignore[return-value]
        place = record.fields[name].metadata.value_span() if name in record.fields else None
        return apply(_evaluate(record, definition), value, label.for_field(name, place))

    def resolve(self, record: Record, name: str) -> list[tuple[Value, BlameLabel]]:
        """The distinct contracts as they are in `record`, labelled with the field's value."""
        value_span = record.fields[name].metadata.value_span() if name in record.fields else None
        kept: list[tuple[Value, FieldContract]] = []
        for group in self.groups:
            earlier = kept[:]
            for one in group:
                contract = _evaluate(record, one.contract)
                for old, other in earlier:
                    if same_contract(old, contract) or one.is_written_like(other, record):
                        break
                else:
                    kept.append((contract, one))
        return [(contract, one.label.for_field(name, value_span)) for contract, one in kept]


def _evaluate(record: Record, contract: Lazy | Dependent) -> Value:
    try:
        return evaluate_in(record, contract)
    except EvalError as error:
        error.origin = error.origin or CONTRACT_ITSELF
        raise
