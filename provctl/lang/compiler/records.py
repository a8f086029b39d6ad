"""Record literals and field access."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from provctl.lang.compiler.annotations import contracts_of, guarded
from provctl.lang.runtime.display import wrong_type
from provctl.lang.runtime.errors import EvalError, NickelError
from provctl.lang.runtime.merge import merge_fields
from provctl.lang.runtime.pending_contracts import FieldContract, PendingContracts
from provctl.lang.runtime.records import DEFAULT, EMPTY, FORCE, Dependent, Field, Metadata, Record
from provctl.lang.runtime.values import UNSET, Unset, force
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.lang.compiler.unit import LazyCode, Unit
    from provctl.lang.runtime.values import Code, Env, Lazy, Value

# Takes the environment of the literal's fields, whose top slot is where the record will go.
_FieldCode = Callable[["Env"], Field]


def record(unit: Unit, node: n.Record) -> Code:
    if not node.fields and not node.open:
        return lambda _: EMPTY
    pieces: dict[str, list[n.Field]] = {}
    for one in node.fields:
        if isinstance(one.name, str):
            pieces.setdefault(one.name, []).append(one)
    named = [(name, _piecewise(unit, group)) for name, group in pieces.items()]
    computed = [
        (_name(unit, one.name), _field(unit, one), one)
        for one in node.fields
        if not isinstance(one.name, str)
    ]
    is_open = node.open

    def build(env: Env) -> Record:
        inner = (None, env)
        fields: dict[str, Field] = {}
        for name, field in named:
            fields[name] = field(inner)
        return Record(fields, is_open)

    def build_and_extend(env: Env) -> Value:
        # A field with an interpolated name reads its siblings as they are now: no merge changes it.
        result = build(env)
        for name_code, field, place in computed:
            name = name_code(env)
            if name in result.fields:
                message = f"the record already has a field `{name}`"
                raise EvalError("eval.duplicate-field", message, unit.span(place))
            result.fields[name] = field((result, env))
        return result

    return build_and_extend if computed else build


def _piecewise(unit: Unit, pieces: list[n.Field]) -> _FieldCode:
    """A field that the literal may define several times. The definitions merge."""
    if len(pieces) == 1:
        return _field(unit, pieces[0])
    first, *others = [_field(unit, piece) for piece in _share_annotations(pieces)]

    def run(env: Env) -> Field:
        field = first(env)
        for other in others:
            field = merge_fields(field, other(env))
        return field

    return run


def _share_annotations(pieces: list[n.Field]) -> list[n.Field]:
    """Give the first piece all the contracts, and each piece the type, as in `f : T, f = …`."""
    annotations = [piece.annotation for piece in pieces if piece.annotation]
    if not annotations:
        return pieces
    static = next((one.type for one in annotations if one.type), None)
    contracts = [contract for one in annotations for contract in one.contracts]
    reads_siblings = any(piece.annotation_reads_siblings for piece in pieces)
    return [
        piece.replace(
            annotation=n.Annotation(static, contracts if piece is pieces[0] else []),
            annotation_reads_siblings=reads_siblings,
        )
        for piece in pieces
    ]


def _field(unit: Unit, node: n.Field) -> _FieldCode:
    priority = {"default": DEFAULT, "force": FORCE}.get(str(node.priority), node.priority or 0)
    assert not isinstance(priority, str)
    annotation = node.annotation
    static = unit.span(annotation.type) if annotation and annotation.type else None
    place = unit.span(node), node.value
    metadata = Metadata(priority, node.optional, node.not_exported, node.doc, *place, static)
    if annotation is None and isinstance(node.value, n.Constant):
        constant = Field(node.value.value, metadata)
        return lambda _: constant
    value = _value(unit, node)
    # A type checks the value beside it, and does not stay with the field.
    if annotation is None or not annotation.contracts:
        return lambda env: Field(value(env), metadata)
    late = node.annotation_reads_siblings
    pending = contracts_of(unit, annotation.replace(type=None))
    annotations = [
        (_late(code) if late else code, label, written)
        for (code, label), written in zip(pending, annotation.contracts, strict=True)
    ]

    def run(env: Env) -> Field:
        group = [
            FieldContract(code(env), label, written, env[1]) for code, label, written in annotations
        ]
        return Field(value(env), metadata, PendingContracts((group,)))

    return run


def _value(unit: Unit, node: n.Field) -> Callable[[Env], Lazy | Dependent | Unset]:
    if node.value is None:
        return lambda _: UNSET
    typed = node.annotation if node.annotation and node.annotation.type else None
    reads_siblings = node.value_reads_siblings or (typed and node.annotation_reads_siblings)
    is_late = reads_siblings and isinstance(node.name, str)
    if is_late and not typed:
        dependent = unit.on_use(node.value, Dependent)
        return lambda env: dependent(env[1])
    value = unit.lazy(node.value, on_use=not isinstance(node.value, n.Access))
    if node.included:
        value = _outside(value)
    if typed:
        name = node.name if isinstance(node.name, str) else None
        value = guarded(unit, typed.replace(contracts=[]), value, node.value, name)
    return _late(value) if is_late else value


def _late(code: LazyCode) -> Callable[[Env], Dependent]:
    def run(env: Env) -> Value:
        return force(code(env))

    return lambda env: Dependent(run, env[1])


def _outside(code: LazyCode) -> LazyCode:
    return lambda env: code(env[1])


def _name(unit: Unit, node: n.Expr) -> Callable[[Env], str]:
    code = unit.compile(node)

    def run(env: Env) -> str:
        name = code(env)
        if type(name) is str:
            return name
        if not isinstance(name, str):
            raise wrong_type("a field's name", "a string", name, unit.span(node))
        return str(name)

    return run


def access(unit: Unit, node: n.Access) -> Code:
    target = unit.compile(node.record)

    def read(value: Value, name: str) -> Value:
        if not isinstance(value, Record):
            raise wrong_type("reading a field", "a record", value, unit.span(node.record))
        try:
            field = value.fields.get(name)
            if field is None or (field.value is UNSET and field.metadata.optional):
                raise value.no_such_field(name)
            return value.get(name)
        except NickelError as error:
            raise error.at(unit.span(node)) from None

    if not isinstance(node.name, str):
        computed = _name(unit, node.name)
        return lambda env: read(target(env), computed(env))
    name = node.name

    def run(env: Env) -> Value:
        value = target(env)
        if type(value) is Record and (known := value.values.get(name, UNSET)) is not UNSET:
            return known  # type: ignore[return-value]
        return read(value, name)

    return run
