"""Puts a clash of types into words."""

from typing import NamedTuple

from provctl.core.fixes import Repair
from provctl.core.spelling import did_you_mean
from provctl.formats.repairs import suggestion
from provctl.lang.syntax import nodes
from provctl.lang.typecheck.type_text import show, show_name
from provctl.lang.typecheck.types import (
    DYN,
    Atom,
    CollectionType,
    Rigid,
    RowKey,
    RowKind,
    Rows,
    StaticContract,
    Type,
    resolve,
)
from provctl.lang.typecheck.unify import ClashError

_NOUNS = {"record": "field", "enum": "case"}


class TypingError(Exception):
    """A fault at `place`. It ends the checking of the innermost annotated block."""

    def __init__(self, place: nodes.Node, code: str, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.place = place
        self.code = code
        self.message = message
        self.hint = hint
        self.repairs: tuple[Repair, ...] = ()


class _Cause(NamedTuple):
    code: str
    detail: str
    hint: str | None = None


def mismatch(place: nodes.Node, expected: Type, found: Type, clash: ClashError) -> TypingError:
    message = f"expected `{show(expected)}`, found `{show(found)}`"
    cause = _cause(clash)
    if clash.inside:
        message += f": in {_describe(*clash.inside)}, {cause.detail}"
    elif cause.detail != message:
        message += f": {cause.detail}"
    return TypingError(place, cause.code, message, cause.hint)


def no_such_field(place: nodes.Node, record: Rows, name: str) -> TypingError:
    message = f"`{show_name(name)}` is not a field of `{show(record)}`"
    error = TypingError(place, "type.missing-field", message)
    error.hint, error.repairs = suggestion(name, [label.name for label in record.rows])
    return error


def contract_as_value(place: nodes.Node) -> TypingError:
    message = "in typed code, a type that holds a contract cannot be used as a value"
    hint = "define it outside the typed block, or write `(… | Dyn)`"
    return TypingError(place, "type.contract-as-value", message, hint)


def _cause(clash: ClashError) -> _Cause:
    expected, found = clash.expected, clash.found
    if clash.label and isinstance(expected, Rows) and isinstance(found, Rows):
        return _row_cause(clash, clash.label, expected, found)
    if clash.reason == "escape":
        detail = f"`{show(found)}` would leave the `forall` that introduces it"
        hint = "give a polymorphic type to what is defined outside that `forall`"
        return _Cause("type.escape", detail, hint)
    detail = f"expected `{show(expected)}`, found `{show(found)}`"
    return _Cause("type.mismatch", detail, _advice(expected, found))


def _row_cause(clash: ClashError, label: RowKey, expected: Rows, found: Rows) -> _Cause:
    row, noun = _describe(expected.kind, label), _NOUNS[expected.kind]
    if clash.reason == "repeated":
        return _Cause("type.row-conflict", f"{row} would appear twice in a polymorphic type")
    if clash.reason == "missing":
        return _Cause(f"type.missing-{noun}", f"{row} is missing")
    prefix = "'" if expected.kind == "enum" else ""
    unused = [prefix + other.name for other in expected.rows if other not in found.rows]
    name = prefix + label.name
    hint = None if name in unused else did_you_mean(name, unused)
    return _Cause(f"type.extra-{noun}", f"{row} is not expected", hint)


def _describe(kind: RowKind, label: RowKey) -> str:
    name = show_name(label.name)
    if kind == "enum":
        name = f"'{name}" if label.bare else f"'{name} _"
    return f"the {_NOUNS[kind]} `{name}`"


def _advice(expected: Type, found: Type) -> str | None:
    match resolve(expected), resolve(found):
        case (Rigid() as parameter, _) | (_, Rigid() as parameter):
            return f"`{parameter.name}` stands for any type that the caller chooses"
        case StaticContract(), StaticContract():
            return "contracts are the same type only if they have the same definition"
        case StaticContract(), _:
            return "a contract is an opaque type: apply it, as in `(value | Contract)`"
        case Rows(kind="record"), CollectionType(kind="dictionary"):
            return "a dictionary has no known fields: read one with `std.record.get`"
        case wanted, _ if wanted is DYN:
            return "typed code converts to `Dyn` only when told to: write `(value | Dyn)`"
        case wanted, given if given is DYN or isinstance(given, StaticContract):
            name = wanted.name if isinstance(wanted, Atom) else "Type"
            return f"a contract gives the value a type, checked at run time: `(value | {name})`"
    return None
