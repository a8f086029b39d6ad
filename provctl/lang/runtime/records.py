"""Recursive records.

A field that reads its siblings is kept as code, and is run against whichever record it ends up
in. So fields never change, records share them freely, and a merge rebinds without any work:

    let r = { a | default = 1, b = a + 1 } in [r.b, (r & { a = 5 }).b]   # [2, 6]

A field's contracts stay pending beside its raw value. They are applied when the field is read,
so they judge the value that is left after all merges.
"""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, Any, Final, Protocol

from provctl.core.diagnostics import Related
from provctl.core.source import Span
from provctl.formats.repairs import suggestion
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.values import UNSET, RecordBase, Sealed, Thunk, Unset, force

if TYPE_CHECKING:
    from provctl.lang.runtime.data_origin import DataOrigin
    from provctl.lang.runtime.values import Code, Env, Lazy, Number, Value
    from provctl.lang.syntax.nodes import Expr

DEFAULT: Final = float("-inf")
FORCE: Final = float("inf")


class Metadata:
    """What a definition says of a field, besides its value and contracts."""

    __slots__ = ("doc", "expression", "not_exported", "optional", "priority", "span", "type")

    def __init__(
        self,
        priority: Number | float = 0,
        optional: bool = False,
        not_exported: bool = False,
        doc: str | None = None,
        span: Span | None = None,
        expression: Expr | None = None,
        type: Span | None = None,
    ) -> None:
        self.priority = priority
        self.optional = optional
        self.not_exported = not_exported
        self.doc = doc
        self.span = span  # the field's name
        self.expression = expression  # the value, in the same source
        self.type = type  # the static type, as it is written

    def value_span(self) -> Span | None:
        if self.span is None or self.expression is None:
            return self.span
        return Span(self.span.source, self.expression.start, self.expression.end)


PLAIN: Final = Metadata()


class Dependent:
    """A value or contract that reads sibling fields: `code((record, env))`."""

    __slots__ = ("code", "env")

    def __init__(self, code: Code, env: Env) -> None:
        self.code = code
        self.env = env


_UNEVALUATED = frozenset([Thunk, Dependent, Unset])


def evaluate_in(record: Record, definition: Lazy | Dependent) -> Value:
    if isinstance(definition, Dependent):
        return definition.code((record, definition.env))
    return force(definition)


class Contracts(Protocol):
    """The contracts that are pending on a field. `pending` implements it, on top of merging."""

    def apply(self, record: Record, name: str, value: Lazy) -> Value: ...

    def then(self, later: Any) -> Contracts: ...

    def rebound(self, rebind: Callable[[Dependent], Dependent]) -> Contracts: ...


class Field:
    """A field's definition. `value` is UNSET when it is only declared."""

    __slots__ = ("contracts", "metadata", "value")

    def __init__(
        self,
        value: Lazy | Dependent | Unset,
        metadata: Metadata = PLAIN,
        contracts: Contracts | None = None,
    ) -> None:
        self.value = value
        self.metadata = metadata
        self.contracts = contracts

    def evaluate(self, record: Record, name: str) -> Value:
        value: Any = self.value
        if type(value) is Dependent:
            if self.contracts is None:
                return value.code((record, value.env))
            value = Thunk(value.code, (record, value.env))
        elif value is UNSET:
            raise MissingDefinitionError(name, self.metadata.span).at(record.place)
        if self.contracts is not None:
            return self.contracts.apply(record, name, value)
        return value.force() if type(value) is Thunk else value

    def is_hidden(self) -> bool:
        """An optional field without a value is in the record, but almost nothing sees it."""
        return self.value is UNSET and self.metadata.optional


class Record(RecordBase):
    """`fields` are the definitions; `values` holds those read so far, UNSET while being read."""

    __slots__ = ("fields", "open", "origin", "place", "tail", "values")

    def __init__(
        self,
        fields: dict[str, Field],
        open: bool = False,
        origin: DataOrigin | None = None,
        tail: Sealed | None = None,
    ) -> None:
        self.fields = fields
        self.values: dict[str, Value | Unset] = {}
        self.open = open
        self.origin = origin
        self.tail = tail  # the fields that a row variable hides
        self.place: Span | None = None  # where it was written, if it has met a record contract

    def get(self, name: str) -> Value:
        """The value of a field, with its contracts applied."""
        values = self.values
        if name in values:
            value = values[name]
            if value is UNSET:
                raise self._needs_itself(name)
            return value  # type: ignore[return-value]
        field = self.fields.get(name)
        if field is None:
            raise self.no_such_field(name)
        if field.contracts is None and type(field.value) not in _UNEVALUATED:
            values[name] = value = field.value  # type: ignore[assignment]
            return value  # type: ignore[return-value]
        values[name] = UNSET
        try:
            values[name] = value = field.evaluate(self, name)
        except BaseException as error:
            del values[name]
            if isinstance(error, EvalError) and error.origin is None and self.origin:
                error.origin = self.origin.child(name)
            raise
        return value

    def lazy(self, name: str) -> Lazy:
        """A field that exists, without evaluating it."""
        field = self.fields[name]
        value: Any = field.value
        is_plain = field.contracts is None and type(value) is not Dependent and value is not UNSET
        if not is_plain or self.origin:
            value = self.values.get(name, UNSET)
        return Thunk(self.get, name) if value is UNSET else value

    def has(self, name: str) -> bool:
        field = self.fields.get(name)
        return field is not None and (field.value is not UNSET or not field.metadata.optional)

    def names(self) -> list[str]:
        """The visible fields, in order of definition."""
        return [
            name
            for name, field in self.fields.items()
            if field.value is not UNSET or not field.metadata.optional
        ]

    def exported_names(self) -> list[str]:
        return [name for name in self.names() if not self.fields[name].metadata.not_exported]

    def refuse_sealed_tail(self) -> None:
        if self.tail is not None:
            message = "the record has fields that a polymorphic contract has sealed"
            raise BlameError(self.tail.label.replace(message=message))

    def no_such_field(self, name: str) -> EvalError:
        hidden = self.tail and force(self.tail.hidden)
        if self.tail and isinstance(hidden, Record) and name in hidden.fields:
            message = f"`{name}` is sealed by a polymorphic contract"
            return BlameError(self.tail.label.replace(message=message))
        error = EvalError("eval.missing-field", f"the record has no field `{name}`")
        error.help, error.repairs = suggestion(name, self.names())
        return error

    def _needs_itself(self, name: str) -> EvalError:
        message = f"infinite recursion: `{name}` needs its own value"
        return EvalError("eval.infinite-recursion", message, self.fields[name].metadata.span)


# The literal `{}`. Nickel merges it without looking at the other record, and so, as a contract
# that is held in a variable, it lets every record pass.
EMPTY: Final = Record({})


class MissingDefinitionError(EvalError):
    """A field was read that is declared but has no value."""

    def __init__(self, name: str, declaration: Span | None) -> None:
        related = (Related("it is declared here", declaration),) if declaration else ()
        super().__init__("contract.missing-field", f"`{name}` has no value", related=related)
        self.name = name


def record_of(values: dict[str, Lazy]) -> Record:
    """A record of plain fields."""
    return Record({name: Field(value) for name, value in values.items()})


def without(record: Record, names: Collection[str]) -> Record:
    """The record less some fields. The others stay recursive, and can still read those."""
    removed = {name: record.fields[name] for name in names if name in record.fields}

    def evaluate(frame: Env) -> Value:
        current, definition = frame
        return evaluate_in(Record(removed | current.fields), definition)

    def rebind(definition: Dependent) -> Dependent:
        return Dependent(evaluate, definition)

    fields = {
        name: Field(
            rebind(field.value) if isinstance(field.value, Dependent) else field.value,
            field.metadata,
            field.contracts and field.contracts.rebound(rebind),
        )
        for name, field in record.fields.items()
        if name not in removed
    }
    return Record(fields, record.open, record.origin, record.tail)
