"""Reads the shape of an evaluated contract."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from provctl.check import by_evaluator
from provctl.check import shapes as s
from provctl.lang.convert import to_data
from provctl.lang.runtime import contracts, types
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.functions import call
from provctl.lang.runtime.pending_contracts import PendingContracts
from provctl.lang.runtime.records import EMPTY, Dependent, Record, evaluate_in
from provctl.lang.runtime.values import UNSET, Tag, Thunk, Unset, Variant, force

if TYPE_CHECKING:
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Lazy, Value


class Describer:
    """Gives one shape for each contract, so that a recursive contract has a recursive shape."""

    def __init__(self) -> None:
        self._known: dict[int, s.Shape] = {}

    def shape(self, lazy: Lazy) -> s.Shape:
        """A contract that fails to evaluate is opaque: the evaluator reports it if it is used."""
        try:
            contract = force(lazy)
        except EvalError:
            return _of([lazy], s.Opaque())
        if id(contract) not in self._known:
            self._known[id(contract)] = opaque = _of([contract], s.Opaque())
            try:
                self._known[id(contract)] = _of([contract], self._describe(contract) or opaque)
            except EvalError:
                return opaque
        return self._known[id(contract)]

    def sequence(self, applied: list[Value]) -> s.Shape:
        """The shape of `| A | B`."""
        shapes = [self.shape(contract) for contract in applied]
        return shapes[0] if len(shapes) == 1 else _of(applied, s.AllOf(shapes))

    def _describe(self, contract: Value) -> s.Shape | None:
        match contract:
            case Record():
                fields = {name: self._field(contract, name) for name in contract.fields}
                return s.RecordShape(fields, contract.open or contract is EMPTY)
            case contracts.Declared():
                return self._declared(contract.description)
            case contracts.AllOf():
                return s.AllOf([self.shape(one) for one in contract.contracts])
            case contracts.AnyOf():
                return s.AnyOf([self.shape(one) for one in contract.contracts])
        return self._type(contract)

    def _type(self, contract: Value) -> s.Shape | None:
        match contract:
            case types.Dyn():
                return s.Shape()
            case types.Primitive():
                is_text = contract is types.STRING
                return s.Primitive(
                    "number" if contract is types.NUMBER else "string" if is_text else "boolean"
                )
            case types.EnumOf() if not (contract.open or contract.variants):
                return s.EnumShape(contract.tags)
            case types.ArrayOf():
                return s.ArrayShape(partial(self.shape, contract.item))
            case types.DictionaryOf():
                return s.DictionaryShape(partial(self.shape, contract.value))
            case types.RecordOf():
                rows = contract.rows.items()
                fields = {name: s.FieldShape(partial(self.shape, row)) for name, row in rows}
                return s.RecordShape(fields, contract.tail is not None)
        return None

    def _field(self, record: Record, name: str) -> s.FieldShape:
        field = record.fields[name]
        metadata, has_value = field.metadata, field.value is not UNSET
        pending = field.contracts if isinstance(field.contracts, PendingContracts) else None
        return s.FieldShape(
            describe=partial(self._pending, record, name, pending),
            evaluate=partial(by_evaluator.sound_value, Thunk(record.get, name)),
            describe_value=partial(self._merging_with, record, name),
            optional=metadata.optional,
            has_value=has_value,
            is_fixed=has_value and metadata.priority >= 0,
            is_forced=has_value and metadata.priority > 0,
            is_computed=isinstance(field.value, Dependent)
            or bool(pending and pending.is_dependent()),
            not_exported=metadata.not_exported,
            doc=metadata.doc,
            span=metadata.span,
        )

    def _merging_with(self, record: Record, name: str) -> s.Shape:
        """Data may add to a record that a field holds, and may only repeat any other value."""
        definition = record.fields[name].value
        if isinstance(definition, Unset):
            return s.ANYTHING
        try:
            value = evaluate_in(record, definition)
        except EvalError:
            return s.Opaque()
        if isinstance(value, Record):
            return s.RecordShape({key: self._field(value, key) for key in value.fields}, True)
        return _choice([value]) or s.Opaque()

    def _pending(self, record: Record, name: str, pending: PendingContracts | None) -> s.Shape:
        if pending is None:
            return s.ANYTHING
        try:
            resolved = [contract for contract, _ in pending.resolve(record, name)]
        except EvalError:
            return _of([Thunk(lambda _: pending.resolve(record, name)[0][0], None)], s.Opaque())
        return self.sequence(resolved)

    def _declared(self, description: Value) -> s.Shape | None:
        if isinstance(description, Tag):
            simple = _DECLARED_BY_TAG.get(description.name)
            return simple() if simple else None
        if not isinstance(description, Variant):
            return None
        argument: Any = force(description.argument)
        match description.name:
            case "Nullable":
                return s.Nullable(self.shape(argument))
            case "ForOneKind":
                return s.ForOneKind(self.shape(argument))
            case "Keys":
                return s.Keys(self.shape(argument))
            case "Described":
                return s.Described(
                    self.shape(argument.get("contract")), **_plain(argument.get("words"))
                )
            case "Tagged":
                branches = argument.get("branches")
                branch = lambda tag: self.shape(branches.lazy(tag))  # noqa: E731
                return s.Tagged(argument.get("field"), branches.names(), branch)
            case "KeyDefaults":
                from_key = partial(_call_with_key, argument.get("from_key"))
                return s.KeyDefaults(
                    argument.get("block"), _plain(argument.get("fields")), from_key
                )
        build = _DECLARED_WITH_DATA.get(description.name)
        return build(argument) if build else None


def _of(applied: list[Any], shape: s.Shape) -> s.Shape:
    shape.contracts = applied
    return shape


def _plain(value: Value) -> Any:
    return to_data(value)


def _call_with_key(function: Value, key: str) -> Tree:
    return by_evaluator.as_tree(call(function, key))


def _choice(values: Value) -> s.Shape | None:
    tree = by_evaluator.sound_value(values)
    return s.Choice(tree) if isinstance(tree, list) else None


_DECLARED_BY_TAG: dict[str, Callable[[], s.Shape]] = {
    "Secret": s.Secret,
    "Text": s.Text,
    "Free": s.Free,
    "TagOrString": s.TagOrString,
    "NonEmptyString": lambda: s.Described(
        s.AllOf([s.Primitive("string"), s.Length(min=1)]), "a string that is not empty"
    ),
    "NonEmptyArray": lambda: s.Described(
        s.AllOf([s.ArrayShape(lambda: s.ANYTHING), s.Length(min=1)]), "an array that is not empty"
    ),
}
_DECLARED_WITH_DATA: dict[str, Callable[[Value], s.Shape | None]] = {
    "Bounded": lambda bounds: s.Bounded(**_plain(bounds)),
    "Length": lambda bounds: s.Length(**_plain(bounds)),
    "Pattern": lambda regex: s.Pattern(_plain(regex)),
    "Choice": _choice,
    "SelectedBy": lambda options: s.SelectedBy(**_plain(options)),
    "Shorthand": lambda field: s.Shorthand(_plain(field)),
    "RequiredUnless": lambda paths: s.RequiredUnless(_plain(paths)),
    "Unchecked": lambda options: s.Unchecked(**_plain(options)),
}
