"""Types as the checker sees them: a graph whose variables are filled in as it learns more.

The graph may have cycles. Nickel has no syntax for a recursive type, but it accepts a function
such as `let rec depth = fun tree => 1 + depth tree.child`, whose inferred type is one.

A level counts the `forall`s being checked around a place. A variable may not stand for the
parameter of a `forall` that is deeper than itself, as it could carry that parameter out.
"""

import sys
from collections.abc import Collection
from typing import Literal, NamedTuple

from provctl.lang.syntax import nodes

RowKind = Literal["record", "enum"]
NO_NAMES: frozenset[str] = frozenset()
ANY_LEVEL = sys.maxsize


class Type:
    """`level` bounds that of the variables inside; `free` names the `Bound`s that nothing binds."""

    __slots__ = ("free", "level")

    def __init__(self, parts: Collection["Type"] = ()) -> None:
        self.level: int = 0
        self.free: frozenset[str] = NO_NAMES
        for part in parts:
            self.level = max(self.level, part.level)
            if part.free:
                self.free |= part.free


class Atom(Type):
    """A type that equals only itself."""

    __slots__ = ("name",)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name


DYN, NUMBER, BOOL, STRING = Atom("Dyn"), Atom("Number"), Atom("Bool"), Atom("String")
CLOSED = Atom("")  # the tail of rows that have no more
NO_ARGUMENT = Atom("")  # what a bare enum tag holds


class Bound(Atom):
    """The parameter of an enclosing `StaticForall`."""

    __slots__ = ()

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.free = frozenset([name])


class Rigid(Atom):
    """The parameter of a `forall` while a term is checked against it: some type, but not ours."""

    __slots__ = ("depth",)

    def __init__(self, name: str, depth: int) -> None:
        super().__init__(name)
        self.depth = depth


class StaticVariable(Type):
    """A type or tail, unknown until `link` is set. A tail cannot hold the rows it `lacks`."""

    __slots__ = ("lacks", "link")

    def __init__(self, level: int, lacks: frozenset[str] = NO_NAMES) -> None:
        self.level = level
        self.free = NO_NAMES
        self.lacks = lacks
        self.link: Type | None = None


class StaticContract(Type):
    """A contract used as a type. It is opaque, and equals those of the same `identity`."""

    __slots__ = ("moment", "term")

    def __init__(self, term: nodes.Expr, moment: int) -> None:
        super().__init__()
        self.term = term
        self.moment = moment  # where in the `Scope` of definitions its names are looked up


class CollectionType(Type):
    """`Array item` or `{ _ : item }`."""

    __slots__ = ("item", "kind")

    def __init__(self, kind: Literal["array", "dictionary"], item: Type) -> None:
        super().__init__((item,))
        self.kind = kind
        self.item = item


class StaticArrow(Type):
    """A function type."""

    __slots__ = ("codomain", "domain")

    def __init__(self, domain: Type, codomain: Type) -> None:
        super().__init__((domain, codomain))
        self.domain = domain
        self.codomain = codomain


class RowKey(NamedTuple):
    """A field's name or an enum's tag. `'A` and `'A x` are different cases."""

    name: str
    bare: bool = False


class Rows(Type):
    """A record or enum type. Its tail is CLOSED, DYN or stands for more rows."""

    __slots__ = ("kind", "open_after", "rows", "tail")

    def __init__(self, kind: RowKind, rows: dict[RowKey, Type], tail: Type) -> None:
        super().__init__((*rows.values(), tail))
        self.kind = kind
        self.rows = rows
        self.tail = tail
        # How many rows came before a tail that was unknown; `flatten` appends the later ones.
        self.open_after = len(rows) if isinstance(tail, StaticVariable) else None

    def flatten(self) -> Type:
        """Take in the rows that the tail has turned out to hold, and return what remains of it."""
        tail = resolve(self.tail)
        while isinstance(tail, Rows):
            for label, row in tail.rows.items():
                self.rows.setdefault(label, row)
            tail = resolve(tail.tail)
        self.tail = tail
        return tail


class StaticForall(Type):
    """`forall name. body`. A row parameter `lacks` the rows that stand beside it."""

    __slots__ = ("body", "kind", "lacks", "name")

    def __init__(
        self, name: str, kind: Literal["type", "record", "enum"], lacks: frozenset[str], body: Type
    ) -> None:
        super().__init__((body,))
        self.free -= {name}
        self.name = name
        self.kind = kind
        self.lacks = lacks
        self.body = body

    def apply(self, argument: Type) -> Type:
        return _substitute(self.body, self.name, argument)


def resolve(type_: Type) -> Type:
    """What a type is known to be. Shortens the links it follows."""
    root = type_
    while isinstance(root, StaticVariable) and root.link is not None:
        root = root.link
    while isinstance(type_, StaticVariable) and type_.link is not None:
        type_.link, type_ = root, type_.link
    return root


def lower(type_: Type, level: int) -> None:
    """Bring every variable in a type down to `level`."""
    pending = [type_]
    while pending:
        current = pending.pop()
        if current.level > level:
            current.level = level
            pending.extend(_parts(current))


def _parts(type_: Type) -> Collection[Type]:
    match type_:
        case (
            StaticVariable(link=Type() as part)
            | CollectionType(item=part)
            | StaticForall(body=part)
        ):
            return (part,)
        case StaticArrow():
            return type_.domain, type_.codomain
        case Rows():
            return *type_.rows.values(), type_.tail
    return ()


def _substitute(type_: Type, name: str, argument: Type) -> Type:
    if name not in type_.free:
        return type_
    match type_:
        case CollectionType():
            return CollectionType(type_.kind, _substitute(type_.item, name, argument))
        case StaticArrow():
            domain = _substitute(type_.domain, name, argument)
            return StaticArrow(domain, _substitute(type_.codomain, name, argument))
        case Rows():
            rows = {label: _substitute(row, name, argument) for label, row in type_.rows.items()}
            return Rows(type_.kind, rows, _substitute(type_.tail, name, argument))
        case StaticForall():
            body = _substitute(type_.body, name, argument)
            return StaticForall(type_.name, type_.kind, type_.lacks, body)
    return argument
