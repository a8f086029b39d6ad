"""Nickel's static type checking.

Code is untyped until a `:` annotation, and again under a `|` contract. In untyped code the checker
only looks for annotations, and gives names their apparent types on the way:

    let n = 1 in let m = n + 1 in [(n : Number), (m : Number)]    # `n` is a Number, `m` is Dyn

That is this module's job; `inference` has the rules for typed code.
"""

from provctl.core.diagnostics import Diagnostic, ProvctlError, Related, in_file_order
from provctl.core.source import Source, Span
from provctl.lang.syntax import nodes
from provctl.lang.typecheck import fields, wildcards
from provctl.lang.typecheck.annotations import contracts_in, wildcards_in
from provctl.lang.typecheck.context import Context, Imported
from provctl.lang.typecheck.errors import TypingError
from provctl.lang.typecheck.inference import Inference
from provctl.lang.typecheck.patterns import Names, Patterns, whole_names


def check(tree: nodes.Expr, source: Source, imported: Imported) -> dict[int, nodes.Type]:
    """Check a module whose names are all bound, and raise its faults: one at most for each block.

    `imported` gives the tree of an imported Nickel file, and None for any other. The result has the
    type inferred for each `_` of a static annotation, by its offset, unless that is `Dyn`.
    """
    walker = _Walker(source, Context(imported))
    walker.walk(tree)
    if walker.diagnostics:
        raise ProvctlError(*in_file_order(walker.diagnostics))
    return walker.inferred_wildcards()


class _Walker:
    def __init__(self, source: Source, context: Context) -> None:
        self.diagnostics: list[Diagnostic] = []
        self._source = source
        self._context = context
        self._inference = Inference(context, self.annotated)
        self._wildcards: list[nodes.Type] = []

    def inferred_wildcards(self) -> dict[int, nodes.Type]:
        variables = self._context.annotations.wildcards
        types = {hole.start: wildcards.written(hole, variables[hole]) for hole in self._wildcards}
        return {offset: type_ for offset, type_ in types.items() if type_}

    def walk(self, term: nodes.Expr) -> None:
        match term:
            case nodes.Constant() | nodes.Variable():
                pass
            case nodes.Annotated():
                self.annotated(term.value, term.annotation)
            case nodes.Record():
                self._record(term)
            case nodes.Let():
                self._let(term)
            case nodes.Function():
                self._under(term.parameters, [term.body])
            case nodes.Match():
                for arm in term.arms:
                    self._under([arm.pattern], [arm.guard, arm.body] if arm.guard else [arm.body])
            case _:
                for part in _subterms(term):
                    self.walk(part)

    def annotated(self, value: nodes.Expr | None, annotation: nodes.Annotation | None) -> None:
        """Check a value against its own annotation, which is the same job in both kinds of code."""
        static = annotation.type if annotation else None
        for written in (static, *annotation.contracts) if annotation else ():
            for contract in contracts_in(written) if written else ():
                self.walk(contract)
        if value and static:
            self._block(value, static)
        elif value:
            self.walk(value)

    def _block(self, value: nodes.Expr, written: nodes.Type) -> None:
        self._wildcards += wildcards_in(written)
        mark = self._context.mark()
        try:
            self._inference.check(value, self._context.convert(written))
        except TypingError as error:
            self._report(error, Related("checked because of this annotation", self._span(written)))
            self._context.restore(mark)

    def _record(self, record: nodes.Record) -> None:
        context = self._context
        static = fields.static_fields(record)
        interpolated = fields.interpolated_fields(record)
        for name, _ in interpolated:
            self.walk(name)
        pieces = [piece for group in static.values() for piece in group]
        for field in pieces:
            if field.included and field.value and field.annotation and field.annotation.type:
                self._block(field.value, field.annotation.type)
        siblings = {}
        for key, group in static.items():
            value, annotation = fields.signature(group)
            siblings[key] = context.untyped_binding(value, annotation)
        mark = context.mark()
        context.bind(siblings)
        for field in pieces + [field for _, field in interpolated]:
            self.annotated(None if field.included else field.value, field.annotation)
        context.restore(mark)

    def _let(self, let: nodes.Let) -> None:
        context = self._context
        names: Names = {}
        values: dict[str, nodes.Expr] = {}
        for pattern, value in let.bindings:
            bound = self._names(pattern)
            bound |= dict.fromkeys(whole_names(pattern), context.untyped_binding(value, None))
            names |= bound
            values |= dict.fromkeys(bound, value)
        mark = context.mark()
        if let.recursive:
            context.bind(names)
        for _, value in let.bindings:
            self.walk(value)
        if not let.recursive:
            context.bind(names)
        context.define(values)
        self.walk(let.body)
        context.restore(mark)

    def _under(self, patterns: list[nodes.Pattern], terms: list[nodes.Expr]) -> None:
        mark = self._context.mark()
        for pattern in patterns:
            self._context.bind(self._names(pattern))
        for term in terms:
            self.walk(term)
        self._context.restore(mark)

    def _names(self, pattern: nodes.Pattern) -> Names:
        names: Names = {}
        try:
            Patterns(self._context, typed=False).read(pattern, names)
        except TypingError as error:
            self._report(error)
        return names

    def _report(self, error: TypingError, *related: Related) -> None:
        span = self._span(error.place)
        fault = Diagnostic(error.code, error.message, span, help=error.hint, related=related)
        self.diagnostics.append(fault.replace(repairs=error.repairs))

    def _span(self, node: nodes.Node) -> Span:
        return Span(self._source, node.start, node.end)


def _subterms(term: nodes.Expr) -> list[nodes.Expr]:
    """The parts of a term that binds no names."""
    match term:
        case nodes.Call():
            return [term.function, *term.arguments]
        case nodes.Access():
            return [term.record] if isinstance(term.name, str) else [term.record, term.name]
        case nodes.Array():
            return term.items
        case nodes.Binary():
            return [term.left, term.right]
        case nodes.If():
            return [term.condition, term.consequent, term.alternative]
        case nodes.Interpolation():
            return [chunk[0] for chunk in term.chunks if not isinstance(chunk, str)]
        case nodes.Unary(operand=part) | nodes.Enum(argument=nodes.Expr() as part):
            return [part]
        case nodes.TypeValue():
            return contracts_in(term.type)
    return []
