"""The rules for typed code.

They are bidirectional. A literal, function or other construction is *checked* against the type
expected of it, which is how a record literal can be a dictionary and a parameter polymorphic. The
type of a name, call, access or operation is *inferred*, and must be a subtype of the expected one.
Nothing is generalised: only an annotation makes a `forall`.

The order of the steps shows in which programs pass, so it is Nickel's.
"""

from collections.abc import Callable

from provctl.lang.syntax import nodes
from provctl.lang.typecheck import errors, fields
from provctl.lang.typecheck.annotations import contracts_in, declared
from provctl.lang.typecheck.context import Context, literal_type
from provctl.lang.typecheck.patterns import Names, Patterns
from provctl.lang.typecheck.types import (
    BOOL,
    CLOSED,
    DYN,
    NO_ARGUMENT,
    NUMBER,
    STRING,
    CollectionType,
    RowKey,
    Rows,
    StaticArrow,
    StaticForall,
    Type,
    resolve,
)

CheckAnnotated = Callable[[nodes.Expr | None, nodes.Annotation | None], None]

_INFERRED = (nodes.Variable, nodes.Call, nodes.Access, nodes.Annotated, nodes.Binary, nodes.Unary)
# The type of an operator's operands, and of its result.
_OPERATORS = {
    **dict.fromkeys(["+", "-", "*", "/", "%"], (NUMBER, NUMBER)),
    **dict.fromkeys(["<", "<=", ">", ">="], (NUMBER, BOOL)),
    **dict.fromkeys(["&&", "||", "!"], (BOOL, BOOL)),
    "++": (STRING, STRING),
    "&": (DYN, DYN),
}


class Inference:
    """Checks typed terms. `annotated` checks a value against its own annotation."""

    def __init__(self, context: Context, annotated: CheckAnnotated) -> None:
        self._context = context
        self._annotated = annotated
        self._unifier = context.unifier
        self._fresh = context.unifier.fresh

    def check(self, term: nodes.Expr, expected: Type) -> None:
        expected = resolve(expected)
        if isinstance(expected, StaticForall):
            mark = self._context.mark()
            self.check(term, self._unifier.enter(expected))
            self._context.restore(mark)
        elif isinstance(term, _INFERRED):
            self._context.subsume(term, expected, self._infer(term))
        else:
            self._check_construction(term, expected)

    def _check_construction(self, term: nodes.Expr, expected: Type) -> None:
        match term:
            case nodes.Record():
                self._record(term, expected)
            case nodes.Function():
                self._function(term, expected)
            case nodes.Let():
                self._let(term, expected)
            case nodes.Match():
                self._match(term, expected)
            case nodes.Enum():
                self._enum(term, expected)
            case nodes.If():
                self.check(term.condition, BOOL)
                self.check(term.consequent, expected)
                self.check(term.alternative, expected)
            case nodes.Array():
                self._array(term, expected)
            case nodes.Import():
                self._context.unify(term, expected, self._context.type_of_import(term))
            case nodes.TypeValue():
                # Nickel has no type for types, and lets one pass for anything.
                if contracts := contracts_in(term.type):
                    raise errors.contract_as_value(contracts[0])
            case _:
                self._literal(term, expected)

    def _literal(self, term: nodes.Expr, expected: Type) -> None:
        self._context.unify(term, expected, literal_type(term) or DYN)
        if isinstance(term, nodes.Interpolation):
            for chunk in term.chunks:
                if not isinstance(chunk, str):
                    self.check(chunk[0], STRING)

    def _array(self, array: nodes.Array, expected: Type) -> None:
        item_type = self._fresh()
        self._context.unify(array, expected, CollectionType("array", item_type))
        for item in array.items:
            self.check(item, item_type)

    def _enum(self, enum: nodes.Enum, expected: Type) -> None:
        label = RowKey(enum.tag, bare=enum.argument is None)
        row = self._unifier.row(expected, "enum", label)
        if row is None:
            row = NO_ARGUMENT if label.bare else self._fresh()
            self._context.unify(enum, expected, Rows("enum", {label: row}, self._fresh()))
        if enum.argument:
            self.check(enum.argument, row)

    def _function(self, function: nodes.Function, expected: Type) -> None:
        context = self._context
        names: Names = {}
        patterns = Patterns(context, typed=True)
        domains = [patterns.read_binding(parameter, names) for parameter in function.parameters]
        result = self._fresh()
        context.unify(function, expected, _arrows(domains, result))
        mark = context.mark()
        context.bind(names)
        self.check(function.body, result)
        context.restore(mark)

    def _match(self, match: nodes.Match, expected: Type) -> None:
        context = self._context
        patterns = Patterns(context, typed=True)
        argument, result = self._fresh(), _plain_codomain(expected) or self._fresh()
        matched = []
        for arm in match.arms:
            names: Names = {}
            matched.append(patterns.read(arm.pattern, names))
            mark = context.mark()
            context.bind(names)
            if arm.guard:
                self.check(arm.guard, BOOL)
            self.check(arm.body, result)
            context.restore(mark)
        for arm, type_ in zip(match.arms, matched, strict=True):
            patterns.add_arm(argument, arm.pattern, type_)
        patterns.close_enums()
        context.unify(match, expected, StaticArrow(argument, result))

    def _let(self, let: nodes.Let, expected: Type) -> None:
        context = self._context
        patterns = Patterns(context, typed=True)
        names: Names = {}
        values: dict[str, nodes.Expr] = {}
        types = []
        for pattern, value in let.bindings:
            bound: Names = {}
            types.append(patterns.read_binding(pattern, bound))
            names |= bound
            values |= dict.fromkeys(bound, value)
        for index, (_, value) in enumerate(let.bindings):
            is_alias = let.recursive and isinstance(value, nodes.Variable) and value.name in names
            if not is_alias and (known := context.typed_binding(value, None)):
                context.unify(value, types[index], known)
        mark = context.mark()
        if let.recursive:
            context.bind(names)
        for (_, value), type_ in zip(let.bindings, types, strict=True):
            self.check(value, type_)
        if not let.recursive:
            context.bind(names)
        context.define(values)
        self.check(let.body, expected)
        context.restore(mark)

    def _record(self, record: nodes.Record, expected: Type) -> None:
        is_dictionary = isinstance(expected, CollectionType) and expected.kind == "dictionary"
        if is_dictionary or fields.interpolated_fields(record):
            self._dictionary(record, expected)
            return
        context = self._context
        static = fields.static_fields(record)
        rows: dict[RowKey, Type] = {RowKey(name): self._fresh() for name in static}
        context.unify(record, expected, Rows("record", dict(rows), CLOSED))
        known = {name: context.typed_binding(*fields.signature(static[name])) for name in static}
        siblings = {name: type_ or self._fresh() for name, type_ in known.items()}
        for name, (first, *_) in static.items():
            if first.included:
                self._annotation(first.value, first.annotation)
                context.unify(first, rows[RowKey(name)], siblings[name])
        mark = context.mark()
        context.bind(siblings)
        for name, pieces in static.items():
            if known[name] is None:
                context.unify(pieces[0], rows[RowKey(name)], siblings[name])
            if not pieces[0].included:
                self._field(pieces, rows[RowKey(name)])
        context.restore(mark)

    def _dictionary(self, record: nodes.Record, expected: Type) -> None:
        context = self._context
        item = self._fresh()
        context.unify(record, expected, CollectionType("dictionary", item))
        static = fields.static_fields(record)
        interpolated = fields.interpolated_fields(record)
        for name, _ in interpolated:
            self.check(name, STRING)
        for pieces in static.values():
            if pieces[0].included:
                self._field(pieces, item)
        mark = context.mark()
        if interpolated:
            context.bind(dict.fromkeys(static, item))
        elif not record.from_path:
            context.bind({name: item for name, pieces in static.items() if not pieces[0].included})
        for pieces in [[field] for _, field in interpolated] + list(static.values()):
            if not pieces[0].included:
                self._field(pieces, item)
        context.restore(mark)

    def _field(self, pieces: list[nodes.Field], expected: Type) -> None:
        if len(pieces) > 1:
            # The pieces are operands of a merge. Nickel lets its result pass for any type.
            for piece in pieces:
                self._field([piece], DYN)
            return
        (field,) = pieces
        if field.value and not declared(field.annotation):
            self.check(field.value, expected)
        else:
            self._context.subsume(field, expected, self._annotation(field.value, field.annotation))

    def _infer(self, term: nodes.Expr) -> Type:
        match term:
            case nodes.Variable():
                return self._context.type_of(term.name) or DYN
            case nodes.Call():
                return self._call(term)
            case nodes.Access():
                return self._access(term)
            case nodes.Annotated():
                return self._annotation(term.value, term.annotation)
            case nodes.Binary():
                return self._operation(term.operator, [term.left, term.right])
            case nodes.Unary():
                return self._operation(term.operator, [term.operand])
        type_ = self._fresh()
        self.check(term, type_)
        return type_

    def _annotation(self, value: nodes.Expr | None, annotation: nodes.Annotation | None) -> Type:
        written = declared(annotation)
        if written is None:
            return self._infer(value) if value else DYN
        self._annotated(value, annotation)
        return self._context.convert(written)

    def _call(self, call: nodes.Call) -> Type:
        function = self._unifier.instantiate(self._infer(call.function))
        domains: list[Type] = [self._fresh() for _ in call.arguments]
        result = self._fresh()
        self._context.unify(call.function, _arrows(domains, result), function)
        for argument, domain in zip(call.arguments, domains, strict=True):
            self.check(argument, domain)
        return result

    def _access(self, access: nodes.Access) -> Type:
        field = self._fresh()
        if not isinstance(access.name, str):
            self.check(access.name, STRING)
            self.check(access.record, CollectionType("dictionary", field))
            return field
        label = RowKey(access.name)
        wanted = Rows("record", {label: field}, self._fresh())
        if not isinstance(access.record, _INFERRED):
            self.check(access.record, wanted)
            return field
        record = self._unifier.instantiate(self._infer(access.record))
        if row := self._unifier.row(record, "record", label):
            return self._unifier.instantiate(row)
        if isinstance(record, Rows) and record.kind == "record":
            raise errors.no_such_field(access, record, access.name)
        self._context.subsume(access.record, wanted, record)
        return field

    def _operation(self, operator: str, operands: list[nodes.Expr]) -> Type:
        if operator in ("==", "!="):
            for operand in operands:
                self.check(operand, self._fresh())
            return BOOL
        array = CollectionType("array", self._fresh())
        domain, result = (array, array) if operator == "@" else _OPERATORS[operator]
        for operand in operands:
            self.check(operand, domain)
        return result


def _arrows(domains: list[Type], result: Type) -> Type:
    for domain in reversed(domains):
        result = StaticArrow(domain, result)
    return result


def _plain_codomain(function: Type) -> Type | None:
    """Knowing this early changes no verdict, and puts a wrong arm's fault on that arm."""
    codomain = resolve(function.codomain) if isinstance(function, StaticArrow) else None
    return codomain if codomain in (NUMBER, BOOL, STRING) else None
