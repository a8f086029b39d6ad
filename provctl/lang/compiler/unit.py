"""What the parts of the compiler share: the module being compiled, and the way to its subterms."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from provctl.core.source import Source, Span
from provctl.lang.compiler import eager_arithmetic, variables
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import UNSET, Tag, Thunk, Unset
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Code, Env, Lazy, Value

# Code that gives a value or a thunk at once, and cannot fail.
LazyCode: TypeAlias = "Callable[[Env], Lazy]"
Rule: TypeAlias = "Callable[[Unit, Any], Code]"
_T = TypeVar("_T")


class Unit:
    """One module. `rules` says how to compile each class of node."""

    def __init__(
        self,
        source: Source,
        rules: dict[type, Rule],
        std: Record,
        load_import: Callable[[n.Import], Value],
        wildcards: dict[int, n.Type],
    ) -> None:
        self.source = source
        self.rules = rules
        self.std = std
        self.load_import = load_import
        self.wildcards = wildcards
        self.special: dict[int, Rule] = {}  # for single nodes, by `id`, until they are compiled

    def span(self, node: n.Node) -> Span:
        return Span(self.source, node.start, node.end)

    def compile(self, node: n.Expr) -> Code:
        value = self.constant(node)
        if isinstance(value, Unset):
            return self.special.pop(id(node), self.rules[type(node)])(self, node)
        return lambda _: value

    def on_use(self, node: n.Expr, delay: Callable[[Code, Env], _T]) -> Callable[[Env], _T]:
        """Code that delays `node`, which is compiled only when it first runs.

        A run reads few of a large library's fields, and pays to compile only those.
        """
        code: Code

        def compile_and_run(env: Env) -> Value:
            nonlocal code
            if code is compile_and_run:
                code = self.compile(node)
            return code(env)

        code = compile_and_run
        return lambda env: delay(code, env)

    def lazy(self, node: n.Expr, *, on_use: bool = False) -> LazyCode:
        """Code that delays `node`. Whatever is cheaper to compute than a thunk is not delayed."""
        if type(node) is n.Variable and node.depth >= 0:
            return variables.lazy(node)
        if type(node) in (n.Constant, n.Enum) or (type(node) is n.Function and not on_use):
            return self.compile(node)
        if isinstance(node, n.Array) and self.constant(node) is not UNSET:
            return self.compile(node)
        if on_use:
            return self.on_use(node, Thunk)
        code = self.compile(node)
        return eager_arithmetic.arithmetic(node, code) or (lambda env: Thunk(code, env))

    def constant(self, node: n.Expr) -> Value | Unset:
        """The value of a literal, or of a member of `std`."""
        if type(node) is n.Constant:
            return node.value
        if type(node) not in (n.Enum, n.Array, n.Variable, n.Access):
            return UNSET  # most nodes, and `match` is slow to tell
        match node:
            case n.Enum(argument=None):
                return Tag(node.tag)
            case n.Array() if all(type(item) is n.Constant for item in node.items):
                return [item.value for item in node.items if type(item) is n.Constant]
            case n.Variable(name="std", depth=-1):
                return self.std
            case n.Variable(std_path=tuple(path)):
                return _member(self.std, path)
            case n.Access(name=str(name), record=n.Variable() | n.Access()):
                return _member(self.constant(node.record), (name,))
        return UNSET


def _member(value: Value | Unset, path: tuple[str, ...]) -> Value | Unset:
    for name in path:
        value = value.get(name) if isinstance(value, Record) and value.has(name) else UNSET
    return value
