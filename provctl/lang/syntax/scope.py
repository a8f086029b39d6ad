"""Resolves every name to its binding, once, before anything runs.

At run time the environment is a stack with one slot for each variable, and one for each enclosing
record. This pass gives each Variable its distance from the top of that stack, so the order of
`push` calls here is the order in which the compiler must push.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source, Span
from provctl.core.struct import Struct
from provctl.formats.repairs import BOOLEANS, for_bare_word, with_suggestion
from provctl.lang.syntax import nodes as n
from provctl.lang.syntax.nodes import Module, bound_names

_SUGGESTIONS = 20  # each one searches the whole scope


def resolve(tree: n.Expr, source: Source) -> Module:
    """Raises ProvctlError with every unbound name."""
    resolver = _Resolver(source)
    resolver.visit(tree)
    if resolver.faults:
        raise ProvctlError(*resolver.faults)
    return Module(tree, resolver.imports, resolver.typed, resolver.deepest, resolver.loose_defaults)


def _std_path(node: n.Expr) -> tuple[str, ...] | None:
    """The fields that lead from `std` to `node`, once its names are resolved."""
    if isinstance(node, n.Variable):
        return () if node.name == "std" and node.depth < 0 else node.std_path
    if isinstance(node, n.Access) and isinstance(node.name, str):
        start = _std_path(node.record)
        return None if start is None else (*start, node.name)
    return None


class _BoundName:
    def __init__(self, level: int, names: list[str], is_record: bool) -> None:
        self.level = level
        self.names = names
        self.is_record = is_record
        self.reads = 0
        self.std_path: tuple[str, ...] | None = None


class _Resolver:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.stack: list[_BoundName] = []
        self.bindings: dict[str, list[_BoundName]] = {}
        self.faults: list[Diagnostic] = []
        self.imports: list[n.Import] = []
        self.loose_defaults: list[n.Field] = []
        self.field: object = None  # the name of the innermost one that is being defined
        self.typed = self.in_pattern = False
        self.depth = self.deepest = 0

    def visit(self, node: object) -> None:
        if isinstance(node, list | tuple):
            for item in node:
                self.visit(item)
        elif isinstance(node, Struct) and not isinstance(node, n.Constant):
            self.depth += 1
            self.deepest = max(self.deepest, self.depth)
            _VISITORS.get(type(node), _Resolver.children)(self, node)
            self.depth -= 1

    def children(self, node: Struct) -> None:
        for child in vars(node).values():
            if not isinstance(child, int | str):
                self.visit(child)

    def push(self, names: list[str], *, is_record: bool = False) -> _BoundName:
        slot = _BoundName(len(self.stack), names, is_record)
        self.stack.append(slot)
        for name in names:
            self.bindings.setdefault(name, []).append(slot)
        return slot

    def push_pattern(self, pattern: n.Pattern) -> None:
        for name in bound_names(pattern):
            self.push([name])

    def pop_to(self, level: int) -> None:
        while len(self.stack) > level:
            for name in self.stack.pop().names:
                self.bindings[name].pop()

    def variable(self, node: n.Variable) -> None:
        if slots := self.bindings.get(node.name):
            slot = slots[-1]
            slot.reads += 1
            node.depth = len(self.stack) - 1 - slot.level
            node.is_field = slot.is_record
            if slot.std_path:
                node.std_path = slot.std_path
        elif node.name != "std" and not self.in_pattern:
            self.fault(node, "type.unbound", f"`{node.name}` is not defined", None)
            self.faults[-1] = self.with_hint(self.faults[-1], node.name)

    def with_hint(self, fault: Diagnostic, name: str) -> Diagnostic:
        if len(self.faults) > _SUGGESTIONS + 1:
            return fault
        known = ["std", "true", "false", "null", "Number", "String", "Bool", "Array", "Dyn"]
        known += [name for name, slots in self.bindings.items() if slots]
        if "-" in name and name.partition("-")[0] in known:
            return fault.replace(help="`-` can be part of a name: put spaces around an operator")
        if name.lower() in BOOLEANS.keys() - {"true", "false", "y", "n"}:
            hint = f"write `{BOOLEANS[name.lower()]}`, or quote it if it is text"
            return fault.replace(help=hint, repairs=for_bare_word(name, 0))
        # A field that is given its own name has no value.
        return with_suggestion(fault, name, [one for one in known if one != self.field])

    def record(self, node: n.Record) -> None:
        for field in node.fields:
            self.visit(field.name)
            if field.included:
                self.visit(field.value)
            is_unchecked_default = field.priority == "default" and field.annotation is None
            if is_unchecked_default and isinstance(field.value, n.Annotated):
                self.loose_defaults.append(field)
        level = len(self.stack)
        names = [] if node.from_path else [f.name for f in node.fields if isinstance(f.name, str)]
        slot = self.push(names, is_record=True)
        outer = self.field
        for field in node.fields:
            self.field = field.name
            field.annotation_reads_siblings = self.reads(slot, field.annotation)
            field.value_reads_siblings = not field.included and self.reads(slot, field.value)
        self.field = outer
        self.pop_to(level)

    def reads(self, slot: _BoundName, node: Struct | None) -> bool:
        before = slot.reads
        self.visit(node)
        return slot.reads > before

    def function(self, node: n.Function) -> None:
        level = len(self.stack)
        for parameter in node.parameters:
            if isinstance(parameter, n.AnyPattern):
                self.push([parameter.name] if parameter.name else [])
            else:
                self.visit(parameter)
                self.push_pattern(parameter)
        self.visit(node.body)
        self.pop_to(level)

    def let(self, node: n.Let) -> None:
        level = len(self.stack)
        if not node.recursive:
            self.visit(node.bindings)
        for pattern, value in node.bindings:
            self.push_pattern(pattern)
            if isinstance(pattern, n.AnyPattern) and pattern.name and not node.recursive:
                self.stack[-1].std_path = _std_path(value)
        if node.recursive:
            self.visit(node.bindings)
        self.visit(node.body)
        self.pop_to(level)

    def arm(self, node: n.Arm) -> None:
        level = len(self.stack)
        self.visit(node.pattern)
        self.push_pattern(node.pattern)
        self.visit((node.guard, node.body))
        self.pop_to(level)

    def or_pattern(self, node: n.OrPattern) -> None:
        names = [set(bound_names(alternative)) for alternative in node.alternatives]
        if uneven := sorted(set.union(*names) - set.intersection(*names)):
            message = f"`{uneven[0]}` is not bound by every alternative of this pattern"
            self.fault(node, "type.or-pattern", message, None)
        self.children(node)

    def field_pattern(self, node: n.FieldPattern) -> None:
        """As in Nickel, an unbound name in a default or a contract here fails only when read."""
        outer, self.in_pattern = self.in_pattern, True
        self.children(node)
        self.in_pattern = outer

    def annotation(self, node: n.Annotation) -> None:
        self.typed = self.typed or node.type is not None
        self.children(node)

    def imported(self, node: n.Import) -> None:
        self.imports.append(node)

    def fault(self, node: n.Node, code: str, message: str, hint: str | None) -> None:
        span = Span(self.source, node.start, node.end)
        self.faults.append(Diagnostic(code, message, span, help=hint))


_VISITORS: dict[type, Callable[[_Resolver, Any], None]] = {
    n.Variable: _Resolver.variable,
    n.Record: _Resolver.record,
    n.Function: _Resolver.function,
    n.Let: _Resolver.let,
    n.Arm: _Resolver.arm,
    n.OrPattern: _Resolver.or_pattern,
    n.FieldPattern: _Resolver.field_pattern,
    n.Annotation: _Resolver.annotation,
    n.Import: _Resolver.imported,
}
