"""How the standard library's functions and contracts are declared."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Any, TypeVar

from provctl.lang.runtime.contracts import apply
from provctl.lang.runtime.display import kind_of, refuse_sealed
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.pending_contracts import FieldContract, PendingContracts
from provctl.lang.runtime.records import Record, record_of
from provctl.lang.runtime.values import (
    Contract,
    DataString,
    Function,
    Rejection,
    Tag,
    Thunk,
    TrackedArray,
    Variant,
    force,
)

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Code, Env, Lazy, Number, Value

_F = TypeVar("_F", bound=Callable[..., Any])
_T = TypeVar("_T")


class Parameter:
    """What a function takes. All but LAZY are evaluated and checked first, left to right."""

    __slots__ = ("classes", "words")

    def __init__(self, words: str, *classes: type) -> None:
        self.words = words
        self.classes = frozenset(classes)

    def take(self, function: str, argument: Lazy) -> Any:
        """Evaluate an argument, and check that it is of this kind."""
        value = argument.force() if type(argument) is Thunk else argument
        if type(value) in self.classes or self is ANY:
            return value
        if int not in self.classes and isinstance(value, tuple(self.classes)):
            return value
        raise wrong_kind(function, self.words, force(value))


ANY = Parameter("anything", str, DataString, int, bool, list, TrackedArray, Record, Tag, Variant)
LAZY = Parameter("anything, unevaluated", *ANY.classes, Thunk, Function, type(None))
NUMBER = Parameter("a number", int, Fraction)
STRING = Parameter("a string", str, DataString)
BOOL = Parameter("a boolean", bool)
ARRAY = Parameter("an array", list, TrackedArray)
RECORD = Parameter("a record", Record)
FUNCTION = Parameter("a function", Function)
TAG = Parameter("an enum tag", Tag)
ENUM = Parameter("an enum", Tag, Variant)
LABEL = Parameter("a label", BlameLabel)


class Builtin(Function):
    """A function written in Python. It takes arguments of the `usual` classes as they are."""

    __slots__ = ("function", "parameters", "usual")

    def __init__(self, name: str, function: Callable[..., Value], *parameters: Parameter) -> None:
        super().__init__(len(parameters), _body(name, function, parameters), None)
        self.function = function
        self.parameters = parameters
        self.usual = [parameter.classes for parameter in parameters]


class Predicate(Contract):
    """Accepts the values for which a Python function is true."""

    __slots__ = ("expected", "holds")
    is_type = False

    def __init__(self, expected: str, holds: Callable[[Value], bool]) -> None:
        self.expected = expected
        self.holds = holds

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        value = force(value)
        if self.holds(value):
            return value
        refuse_sealed(value)
        return Rejection(self, value, f"expected {self.expected}")


def as_function(contract: Contract) -> Function:
    """A contract in the old form, `fun label value`, which blames at once even under `any_of`."""
    return Function(2, _apply_old_form, contract)


def _apply_old_form(frame: Env) -> Value:
    value, (label, contract) = frame
    return apply(contract, value, LABEL.take("a contract", label))


class StdModule:
    """One record of `std`. Threads share `members`, so whatever holds a record is in `fresh`."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.members: dict[str, Lazy] = {}
        self.fresh: dict[str, Callable[[], Value]] = {}

    def function(self, name: str, *parameters: Parameter) -> Callable[[_F], _F]:
        def define(function: _F) -> _F:
            self.members[name] = Builtin(f"{self.name}.{name}", function, *parameters)
            return function

        return define

    def record(self) -> Record:
        fresh: dict[str, Lazy] = {name: Thunk(_make, make) for name, make in self.fresh.items()}
        return record_of(self.members | fresh)


def _make(make: Callable[[], Value]) -> Value:
    return make()


def pending(contract: Lazy, label: BlameLabel) -> PendingContracts:
    """One contract, to be put on a field."""
    return PendingContracts(([FieldContract(contract, label)],))


def bad_argument(function: str, problem: str) -> EvalError:
    return EvalError("contract.argument", f"`{function}` {problem}")


def wrong_kind(function: str, expected: str, found: Value) -> EvalError:
    refuse_sealed(found)
    return bad_argument(function, f"expects {expected}, but was given {kind_of(found)}")


def natural(function: str, what: str, number: Number) -> int:
    if type(number) is not int or number < 0:
        raise bad_argument(function, f"expects {what} to be a whole number, 0 or more")
    return number


def choose(function: str, tag: Tag, options: Mapping[str, _T]) -> _T:
    """The option that a tag names."""
    if tag.name not in options:
        raise bad_argument(function, "expects one of " + ", ".join(f"'{key}" for key in options))
    return options[tag.name]


def _body(name: str, function: Callable[..., Value], parameters: tuple[Parameter, ...]) -> Code:
    # Arguments are passed one by one, since `function(*arguments)` would use the C stack.
    # The usual argument is a value of the right class, which costs no call.
    first, second, third, fourth = (parameters * 4)[:4]

    def one(env: Env) -> Value:
        a = env[0]
        return function(a if first is LAZY or type(a) in first.classes else first.take(name, a))

    def two(env: Env) -> Value:
        b, (a, _) = env
        return function(
            a if first is LAZY or type(a) in first.classes else first.take(name, a),
            b if second is LAZY or type(b) in second.classes else second.take(name, b),
        )

    def three(env: Env) -> Value:
        c, (b, (a, _)) = env
        return function(
            a if first is LAZY or type(a) in first.classes else first.take(name, a),
            b if second is LAZY or type(b) in second.classes else second.take(name, b),
            c if third is LAZY or type(c) in third.classes else third.take(name, c),
        )

    def four(env: Env) -> Value:
        d, (c, (b, (a, _))) = env
        return function(
            a if first is LAZY else first.take(name, a),
            b if second is LAZY else second.take(name, b),
            c if third is LAZY else third.take(name, c),
            d if fourth is LAZY else fourth.take(name, d),
        )

    return (one, two, three, four)[len(parameters) - 1]
