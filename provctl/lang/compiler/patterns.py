"""Patterns. A matcher tests a value and fills in a list with what the pattern's names stand for."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl.lang.compiler.annotations import contracts_of
from provctl.lang.runtime.contracts import name_list
from provctl.lang.runtime.display import refuse_sealed
from provctl.lang.runtime.equality import equal
from provctl.lang.runtime.pending_contracts import FieldContract, PendingContracts
from provctl.lang.runtime.records import Field, Metadata, Record, without
from provctl.lang.runtime.values import UNSET, Tag, Thunk, Variant, force
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.lang.compiler.unit import Unit
    from provctl.lang.runtime.values import Env, Lazy, Value

_Matcher = Callable[["Lazy", "Env", "list[Lazy]"], bool]


def matcher(unit: Unit, pattern: n.Pattern) -> Callable[[Lazy, Env], list[Lazy] | None]:
    """Code that gives the values of `bound_names(pattern)`, or None if the value does not match."""
    slots = {name: index for index, name in enumerate(n.bound_names(pattern))}
    matches = _Patterns(unit, slots).compile(pattern)
    blank: list[Lazy] = [None] * len(slots)

    def run(value: Lazy, env: Env) -> list[Lazy] | None:
        found = blank.copy()
        return found if matches(value, env, found) else None

    return run


def misfit(pattern: n.Pattern, value: Value) -> str | None:
    """Why a value does not match, if its outermost shape tells."""
    if isinstance(pattern, n.AliasPattern):
        return misfit(pattern.pattern, value)
    if isinstance(pattern, n.ArrayPattern) and isinstance(value, list):
        return f"its length is {len(value)}"
    if isinstance(pattern, n.RecordPattern) and isinstance(value, Record):
        listed = {field.name: field for field in pattern.fields}
        if missing := [name for name in listed if not (listed[name].default or value.has(name))]:
            return f"it lacks the {name_list('field', missing)}"
        if not pattern.rest and (extra := [name for name in value.names() if name not in listed]):
            return f"it also has the {name_list('field', extra)}: end the pattern with `..`"
    return None


class _Patterns:
    def __init__(self, unit: Unit, slots: dict[str, int]) -> None:
        self.unit = unit
        self.slots = slots

    def compile(self, pattern: n.Pattern) -> _Matcher:
        match pattern:
            case n.AliasPattern():
                bind, inner = self.name(pattern.name), self.compile(pattern.pattern)
                return lambda v, env, found: inner(v, env, found) and bind(v, env, found)
            case n.ConstantPattern():
                return lambda value, _env, _found: equal(force(value), pattern.value)
            case n.EnumPattern():
                return self.enum(pattern)
            case n.RecordPattern():
                return self.record(pattern)
            case n.ArrayPattern():
                return self.array(pattern)
            case n.OrPattern():
                return self.either(pattern)
        assert isinstance(pattern, n.AnyPattern)
        return self.name(pattern.name)

    def name(self, name: str | None) -> _Matcher:
        if name is None:
            return lambda _value, _env, _found: True
        slot = self.slots[name]

        def bind(value: Lazy, _: Env, found: list[Lazy]) -> bool:
            found[slot] = value
            return True

        return bind

    def enum(self, pattern: n.EnumPattern) -> _Matcher:
        tag = pattern.tag

        def is_tag(value: Lazy, _env: Env, _found: list[Lazy]) -> bool:
            value = force(value)
            return value.name == tag if type(value) is Tag else _other_kind(value)

        if pattern.argument is None:
            return is_tag
        argument = self.compile(pattern.argument)

        def is_variant(value: Lazy, env: Env, found: list[Lazy]) -> bool:
            value = value.force() if type(value) is Thunk else value
            if type(value) is not Variant:
                return _other_kind(value)
            return value.name == tag and argument(value.argument, env, found)

        return is_variant

    def either(self, pattern: n.OrPattern) -> _Matcher:
        alternatives = [self.compile(alternative) for alternative in pattern.alternatives]

        def run(value: Lazy, env: Env, found: list[Lazy]) -> bool:
            index = 0
            while index < len(alternatives) and not alternatives[index](value, env, found):
                index += 1
            return index < len(alternatives)

        return run

    def array(self, pattern: n.ArrayPattern) -> _Matcher:
        items = list(enumerate([self.compile(item) for item in pattern.items]))
        count, is_open = len(items), pattern.rest is not None
        rest = self.name(pattern.rest.name) if pattern.rest and pattern.rest.name else None

        def run(value: Lazy, env: Env, found: list[Lazy]) -> bool:
            # The rest of an earlier match is not copied, so recursion on `[x, ..rest]` is linear.
            if isinstance(value, Thunk) and value.code is _rest_of:
                array, start = value.env
            else:
                array, start = force(value), 0
            if not isinstance(array, list):
                return _other_kind(array)
            length = len(array) - start
            if length < count or (length > count and not is_open):
                return False
            for index, item in items:
                if not item(array[start + index], env, found):
                    return False
            return rest is None or rest(Thunk(_rest_of, (array, start + count)), env, found)

        return run

    def record(self, pattern: n.RecordPattern) -> _Matcher:
        parts = [(field.name, self.compile(field.pattern)) for field in pattern.fields]
        names, is_open = {field.name for field in pattern.fields}, pattern.rest is not None
        rest = self.name(pattern.rest.name) if pattern.rest and pattern.rest.name else None
        amendments = [
            self.amendment(field) for field in pattern.fields if field.default or field.annotation
        ]

        def run(value: Lazy, env: Env, found: list[Lazy]) -> bool:
            record = force(value)
            if not isinstance(record, Record):
                return _other_kind(record)
            for amend in amendments:
                record = amend(record, env)
            fields = record.fields
            # The shape is settled before any field is evaluated.
            for name in names:
                if name not in fields or fields[name].value is UNSET:
                    return False
            if not is_open and len(fields) > len(names) and len(record.names()) > len(names):
                return False
            for name, part in parts:
                if not part(record.lazy(name), env, found):
                    return False
            return rest is None or rest(without(record, names), env, found)

        return run

    def amendment(self, pattern: n.FieldPattern) -> Callable[[Record, Env], Record]:
        """Code that puts a field's default and contracts in the record, for siblings to see."""
        name, default = pattern.name, pattern.default and self.unit.lazy(pattern.default)
        absent = Field(UNSET, Metadata(span=self.unit.span(pattern), expression=pattern.default))
        # As in Nickel, a type in a pattern is for the type checker alone.
        annotation = pattern.annotation and pattern.annotation.replace(type=None)
        contracts = contracts_of(self.unit, annotation) if annotation else []

        def run(record: Record, env: Env) -> Record:
            old = record.fields.get(name, absent)
            value, pending = old.value, old.contracts
            if default and value is UNSET:
                value = default(env)
            elif not contracts:
                return record
            if contracts:
                record.refuse_sealed_tail()
                group = [FieldContract(contract(env), label) for contract, label in contracts]
                added = PendingContracts((group,))
                pending = pending.then(added) if pending else added
            fields = record.fields | {name: Field(value, old.metadata, pending)}
            return Record(fields, record.open, record.origin, record.tail)

        return run


def _rest_of(place: tuple[list[Lazy], int]) -> Value:
    array, start = place
    return array[start:]


def _other_kind(value: Lazy) -> bool:
    """No match, unless the kind of the value is not for this function to know."""
    refuse_sealed(force(value))
    return False
