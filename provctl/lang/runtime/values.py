"""The values of a running program.

`null`, booleans, numbers, strings and arrays are Python's own. A number is an int when whole and
a Fraction otherwise; test it with `type(x) is int`, since `True` is an int too. Test strings and
arrays with `isinstance`, since each has a subclass here. No value is ever changed in place.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Final, TypeAlias

from provctl.lang.runtime.errors import EvalError

if TYPE_CHECKING:
    from provctl.lang.runtime.data_origin import DataOrigin
    from provctl.lang.runtime.labels import BlameLabel

Number: TypeAlias = "int | Fraction"
Value: TypeAlias = (
    "bool | Number | str | list[Lazy] | RecordBase | Tag | Variant | Function | Contract"
    " | BlameLabel | Sealed | None"
)
Lazy: TypeAlias = "Value | Thunk"
# The bindings in scope, as nested pairs `(innermost, (next, …))`. `scope` has counted the way to
# each one, so their types are known by construction and not to the type checker.
Env: TypeAlias = Any
Code: TypeAlias = "Callable[[Env], Value]"


class Unset:
    """The type of `UNSET`, which marks the absence of a value where None would mean `null`."""

    __slots__ = ()


UNSET: Final = Unset()


class Thunk:
    """`code(env)`, computed at most once and only when it is needed."""

    __slots__ = ("code", "env", "value")
    value: Value

    def __init__(self, code: Code, env: Env) -> None:
        self.code: Code | None = code
        self.env = env

    def force(self) -> Value:
        code = self.code
        if code is None:
            return self.value
        self.code = _needs_itself
        try:
            self.value = value = code(self.env)
            code = self.env = None
        finally:
            self.code = code
        return value


def _needs_itself(_: Env) -> Value:
    raise EvalError("eval.infinite-recursion", "infinite recursion: this value needs itself")


def force(lazy: Lazy) -> Value:
    return lazy.force() if type(lazy) is Thunk else lazy  # type: ignore[return-value]


def peek(lazy: Lazy) -> Lazy:
    """The value if it is known already, else the thunk."""
    return lazy.value if type(lazy) is Thunk and lazy.code is None else lazy


class Tag:
    """`'name`."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        self.name = name

    def __eq__(self, other: object) -> bool:
        return type(other) is Tag and other.name == self.name

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"'{self.name}"


class Variant:
    """`'name argument`."""

    __slots__ = ("argument", "name")

    def __init__(self, name: str, argument: Lazy) -> None:
        self.name = name
        self.argument = argument


class RecordBase:
    """A record's place among the values. Its one subclass, `records.Record`, builds on them all."""

    __slots__ = ()


class Function:
    """Runs `body` once `arity` more arguments have been pushed onto `env`."""

    __slots__ = ("arity", "body", "env")

    def __init__(self, arity: int, body: Code, env: Env) -> None:
        self.arity = arity
        self.body = body
        self.env = env


class Contract:
    """A type or a custom contract. Records and two-argument functions also act as contracts."""

    __slots__ = ()
    is_type = True

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        """Do the immediate checks, and return the value with the delayed ones attached."""
        raise NotImplementedError

    def same_as(self, other: Contract) -> bool:
        """Whether the two are known to be one contract. False is always a safe answer."""
        return self is other


class Rejection:
    """An immediate failure. It is no error yet, since `any_of` or `not` may expect one."""

    # When only a record's field names are wrong: those names, and the record without them.
    extra: Sequence[str] = ()
    missing: Sequence[str] = ()
    rest: RecordBase | None = None
    # In a sequence of contracts: this one's label, and those that have not had their turn.
    label: BlameLabel | None = None
    remaining: Sequence[tuple[Lazy, BlameLabel]] = ()

    def __init__(
        self,
        contract: Contract | RecordBase,
        value: Lazy,
        message: str | None = None,
        notes: tuple[str, ...] = (),
    ) -> None:
        self.contract = contract
        self.value = value
        self.message = message
        self.notes = notes


class Sealed:
    """A value that a `forall` contract hides from the function that it guards."""

    __slots__ = ("hidden", "key", "label")

    def __init__(self, key: object, hidden: Lazy, label: BlameLabel) -> None:
        self.key = key
        self.hidden = hidden
        self.label = label


class DataString(str):
    """A string from a data file under validation. An enum contract turns it into a tag."""

    __slots__ = ("origin",)
    origin: DataOrigin


class TrackedArray(list["Lazy"]):
    """An array that knows where it came from, and which contracts its items already carry."""

    __slots__ = ("contracts", "origin")

    def __init__(
        self, items: list[Lazy], origin: DataOrigin | None, contracts: tuple[Lazy, ...] = ()
    ) -> None:
        super().__init__(items)
        self.origin = origin
        self.contracts = contracts


def is_number(value: object) -> bool:
    return type(value) is int or type(value) is Fraction
