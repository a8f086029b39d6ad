"""Applying contracts.

A contract has an immediate part, which `check` reports as a Rejection, and delayed parts inside
the value that it returns, which blame when they are read. `any_of` commits to the first branch
whose immediate part passes, so it must never catch an error:

    { a = 1 } | any_of [{ b | String }, { a | Number }]   # passes: `a` is extra in the first
    { a = 1 } | any_of [{ a | String }, { a | Number }]   # fails when `a` is read
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from provctl.lang.runtime import merge, recovery
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.display import kind_of, refuse_sealed, wrong_type
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.functions import call2
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.records import DEFAULT, EMPTY, Field, Metadata, Record
from provctl.lang.runtime.values import (
    Contract,
    Function,
    Rejection,
    Thunk,
    Variant,
    force,
    peek,
)

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Env, Lazy, Value


def check(contract: Value, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
    """Run the immediate part of any kind of contract."""
    if isinstance(contract, Contract):
        return contract.check(value, label)
    if isinstance(contract, Record):
        return _check_record(contract, force(value), label)
    if isinstance(contract, Function):
        return call2(contract, label, value)
    raise wrong_type("an annotation", "a contract", contract, label.span)


def check_each(contracts: Sequence[tuple[Lazy, BlameLabel]], value: Lazy) -> Lazy | Rejection:
    """Let each contract check the result of the one before."""
    recovering = recovery.active.get()
    for index, (contract, label) in enumerate(contracts):
        known = recovering and recovering.progress_of(value)
        try:
            result = check(force(contract), value, label)
        except EvalError:
            # What the failing contract had checked itself has come further than `value`.
            if recovering and recovering.progress_of(value) is known:
                recovery.remember(value)
            raise
        if isinstance(result, Rejection):
            result.label = result.label or label
            result.remaining = [*result.remaining, *contracts[index + 1 :]]
            return result
        value = result
    return value


def apply(contract: Value, value: Lazy, label: BlameLabel) -> Value:
    """Check a value, and blame if it is rejected."""
    result = check(contract, value, label)
    return blame(result, value, label) if isinstance(result, Rejection) else force(result)


def apply_each(contracts: Sequence[tuple[Lazy, BlameLabel]], value: Lazy) -> Value:
    result = check_each(contracts, value)
    return blame(result, value, contracts[0][1]) if isinstance(result, Rejection) else force(result)


def blame(rejection: Rejection, value: Lazy, label: BlameLabel) -> Value:
    """Raise a rejection of `value`. Under recovery, first look for what it would hide."""
    error = BlameError(rejection.label or label, rejection)
    error.origin = recovery.origin_of(rejection.value)
    recovering = recovery.active.get()
    if recovering is None or error.origin is None or _is_final(rejection):
        raise error
    recovering.errors.append(error)
    rest = rejection.rest or peek(rejection.value)
    is_whole_value = error.origin == recovery.origin_of(value)
    if is_whole_value and rejection.rest:
        return apply_each(rejection.remaining, rest)
    recovery.remember(rest)
    if is_whole_value:
        # These may count on the contract that failed, so an error of theirs proves nothing.
        with suppress(EvalError):
            recovery.remember(apply_each(rejection.remaining, rest))
    raise error


def _is_final(rejection: Rejection) -> bool:
    """Whether there is nothing more to find inside the value."""
    if not isinstance(peek(rejection.value), Record | list):
        return True
    contract = rejection.contract
    return rejection.rest is None and (not isinstance(contract, Contract) or contract.is_type)


def guard(contract: Lazy, value: Lazy, label: BlameLabel) -> Lazy:
    """`apply`, delayed until the value is read."""
    return Thunk(_apply_later, (contract, value, label))


def _apply_later(arguments: Env) -> Value:
    contract, value, label = arguments
    return apply(force(contract), value, label)


def _check_record(contract: Record, value: Value, label: BlameLabel) -> Lazy | Rejection:
    if not isinstance(value, Record):
        return reject_kind(contract, value, "a record")
    if contract is EMPTY:
        return value
    if contract.open or value.fields.keys() <= contract.fields.keys():
        merged = merge.merge_records(contract, value, left_is_contract=True)
        if merged is contract:
            merged = Record(contract.fields, contract.open)
        merged.place = None if value.origin else label.value_span
        return merged
    known = {name: field for name, field in value.fields.items() if name in contract.fields}
    extra = [name for name in value.fields if name not in known]
    rejection = Rejection(contract, value, name_list("extra field", extra))
    rejection.extra = extra
    rest = Record(known, origin=value.origin)
    rejection.rest = merge.merge_records(contract, rest, left_is_contract=True)
    return rejection


def reject_kind(contract: Contract | Record, value: Value, expected: str) -> Rejection:
    refuse_sealed(value)
    return Rejection(contract, value, f"expected {expected}, found {kind_of(value)}")


def name_list(noun: str, names: list[str]) -> str:
    return f"{noun}{'s' * (len(names) > 1)} " + ", ".join(f"`{name}`" for name in names)


class Primitive(Contract):
    """`Number`, `String` or `Bool`."""

    __slots__ = ("classes", "words")

    def __init__(self, words: str, *classes: type) -> None:
        self.words = words
        self.classes = classes

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        value = force(value)
        return value if type(value) in self.classes else reject_kind(self, value, self.words)


class CustomContract(Contract):
    """A function from a label and a value to `'Ok value` or `'Error {message, notes}`."""

    __slots__ = ("function",)
    is_type = False

    def __init__(self, function: Value) -> None:
        self.function = function

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        result = call2(self.function, label, value)
        if isinstance(result, Variant) and result.name == "Ok":
            return result.argument
        if isinstance(result, Variant) and result.name == "Error":
            return rejection_from(force(result.argument), self, value)
        expected = "`'Ok value` or `'Error {…}` as its result"
        raise wrong_type("a custom contract", expected, result, label.span)


class _ErrorData(Record):
    """The argument of `'Error` for a rejection, which stays whole if a contract passes it on."""

    __slots__ = ("rejection",)

    def __init__(self, rejection: Rejection) -> None:
        replaceable = Metadata(DEFAULT)
        fields = {}
        if rejection.message is not None:
            fields["message"] = Field(rejection.message, replaceable)
        if rejection.notes:
            fields["notes"] = Field(list(rejection.notes), replaceable)
        super().__init__(fields)
        self.rejection = rejection


def as_variant(result: Lazy | Rejection) -> Variant:
    """The outcome of `check`, as a Nickel program sees it."""
    if isinstance(result, Rejection):
        return Variant("Error", _ErrorData(result))
    return Variant("Ok", result)


def rejection_from(data: Value, contract: Contract, value: Lazy) -> Rejection:
    """The rejection that `'Error data` stands for."""
    if isinstance(data, _ErrorData):
        return data.rejection
    if not isinstance(data, Record):
        raise wrong_type("`'Error`", "a record", data)
    if extra := [
        name for name in data.fields if name not in ("message", "notes", "blame_location")
    ]:
        problem = f"`'Error` takes a `message` and `notes`, not the {name_list('field', extra)}"
        raise EvalError("eval.type", problem, data.fields[extra[0]].metadata.span)
    try:
        message = data.get("message") if data.has("message") else None
        notes = data.get("notes") if data.has("notes") else []
        texts = [force(note) for note in notes] if isinstance(notes, list) else []
    except EvalError as error:
        # Under `any_of` or `not` nobody reads the message, so a fault in it must not count.
        return Rejection(contract, value, f"the contract's own message is faulty: {error}")
    return Rejection(
        contract,
        value,
        message if isinstance(message, str) else None,
        tuple(text for text in texts if isinstance(text, str)),
    )


class AllOf(Contract):
    """`std.contract.all_of` and `Sequence`: each contract checks the result of the one before."""

    __slots__ = ("contracts",)
    is_type = False

    def __init__(self, contracts: list[Lazy]) -> None:
        self.contracts = contracts

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        return check_each([(contract, label) for contract in self.contracts], value)


class AnyOf(Contract):
    """`std.contract.any_of`: the first contract that does not reject the value at once."""

    __slots__ = ("contracts",)
    is_type = False

    def __init__(self, contracts: list[Lazy]) -> None:
        self.contracts = contracts

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        for contract in self.contracts:
            result = check(force(contract), value, label)
            if not isinstance(result, Rejection):
                return result
        return Rejection(self, value, "the value matches none of the alternatives")


class Declared(Contract):
    """A contract with a description that provctl understands: see `contracts/declare.ncl`."""

    __slots__ = ("contract", "description")
    is_type = False

    def __init__(self, description: Value, contract: Lazy) -> None:
        self.description = description
        self.contract = contract

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        contract = force(self.contract)
        result = check(contract, value, label)
        if isinstance(result, Rejection) and result.contract is contract:
            result.contract = self
        if isinstance(self.description, Variant) and self.description.name == "Unchecked":
            recovery.warn(force(value), self)
        return result


def same_contract(left: Lazy, right: Lazy) -> bool:
    """Whether applying `right` after `left` can be skipped. False is always a safe answer."""
    left, right = peek(left), peek(right)
    if left is right:
        return True
    return isinstance(left, Contract) and isinstance(right, Contract) and left.same_as(right)
