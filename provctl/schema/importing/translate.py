"""Turns schemas into contracts.

Nickel checks a record's fields and an array's items only when they are read. That is how each
fault gets a place of its own, but such a contract cannot answer "does this value match?", and two
of them on one record disturb each other. So a schema has up to three forms: see `Form`.
"""

from collections import deque
from dataclasses import asdict, dataclass, replace
from enum import Enum

from provctl.schema.importing import constraints, leaves
from provctl.schema.importing.analysis import Analysis
from provctl.schema.importing.constraints import Constraint, Definition, Kinds, Schema
from provctl.schema.importing.contract_file import ContractFile, type_name
from provctl.schema.importing.defaults import surely_satisfies
from provctl.schema.importing.nickel_tree import (
    ArrayCode,
    Binding,
    BindingUse,
    Code,
    Dictionary,
    FieldCode,
    RecordCode,
    call,
    children,
    literal,
    quote,
    record,
    strings,
)
from provctl.schema.importing.simplify import Simplifier

_TYPES = {
    "'String": constraints.STRING,
    "'Number": constraints.NUMBER,
    "'Bool": constraints.BOOLEAN,
    "'Array": constraints.ARRAY,
    "'Record": constraints.OBJECT,
}
_ANY_RECORD = RecordCode(open=True)
_ANY_ARRAY = call("Array", "Dyn")
_BARE_TYPES = ("String", "Number", _ANY_ARRAY, _ANY_RECORD)
_MOST_INLINE_FIELDS = 3


class Form(Enum):
    # Record contracts as one would write them, with defaults.
    PLAIN = "plain"
    # For a value that another delayed contract judges too. A default would hide a missing field
    # from it, and a closed record would refuse the optional fields that it mentions.
    SHARED = "shared"
    # A verdict at once, for the tests of `oneOf`, `anyOf`, `not`, `if` and `contains`.
    EAGER = "eager"


@dataclass(frozen=True)
class _Context:
    form: Form
    # What to call a record here, and the definitions whose text we are in.
    name: str
    within: frozenset[Definition]

    @property
    def eager(self) -> "_Context":
        return replace(self, form=Form.EAGER)

    @property
    def shared(self) -> "_Context":
        return replace(self, form=Form.SHARED) if self.form is Form.PLAIN else self

    def named(self, name: str) -> "_Context":
        return replace(self, name=name)


class Translator:
    def __init__(self, program: ContractFile) -> None:
        self._program = program
        self._analysis = Analysis()
        self._simplifier = Simplifier(self._analysis)
        self._bindings: dict[tuple[Definition, bool], Binding] = {}
        self._forms: dict[Binding, Form] = {}
        self._pending: deque[tuple[Definition, Binding]] = deque()
        self._records: dict[RecordCode, Binding] = {}

    def translate(self, definition: Definition) -> Binding:
        """The binding for a definition, with all those that it uses filled in."""
        result = self._bind(definition, Form.PLAIN)
        while self._pending:
            known, binding = self._pending.popleft()
            context = _Context(self._forms[binding], known.name, frozenset({known}))
            binding.value = self._all_of(self._parts(known.schema, context))
        return result

    def _bind(self, definition: Definition, form: Form) -> Binding:
        if not self._analysis.is_delayed(definition.schema):
            form = Form.PLAIN
        key = (definition, form is Form.EAGER)
        if key not in self._bindings:
            eager = Binding(f"Eager {definition.name}")
            lazy = Binding(definition.name, doc=definition.schema.doc)
            self._bindings[key] = eager if form is Form.EAGER else lazy
        binding = self._bindings[key]
        # The shared form serves wherever the plain one would, so it takes that one's place.
        if self._forms.get(binding) not in (form, Form.SHARED):
            self._forms[binding] = form
            self._pending.append((definition, binding))
        return binding

    def _all_of(self, parts: list[Code]) -> Code:
        if len(parts) > 1:
            return call(self._program.std("contract.all_of"), ArrayCode(tuple(parts)))
        return parts[0] if parts else "Dyn"

    def _one(self, schema: Schema, context: _Context) -> Code:
        return self._all_of(self._inner(schema, context))

    def _inner(self, schema: Schema, context: _Context) -> list[Code]:
        """The parts of a nested schema. A large record gets a name, which keeps the text flat."""
        return [self._named(part, context) for part in self._parts(schema, context)]

    def _named(self, code: Code, context: _Context) -> Code:
        if not isinstance(code, RecordCode) or _is_small(code):
            return code
        return BindingUse(
            self._records.setdefault(code, Binding(context.name, code, invented=True))
        )

    def _parts(self, schema: Schema, context: _Context) -> list[Code]:
        """The contracts that together mean `schema`, in the order in which they must apply."""
        if schema.admits_all:
            return []
        if context.form is not Form.EAGER:
            schema, copied = self._simplifier.inline(schema, context.within)
            context = replace(context, within=context.within | copied)
        schema = self._simplifier.simplify(schema)
        if not schema.kinds:
            return [self._program.schema("Never")]
        general = [rule for rule in schema.rules if rule.judges == constraints.EVERY_KIND]
        delayed = [rule for rule in schema.rules if self._delays(rule, context)]
        inner = context.shared if len(delayed) > 1 else context
        typed = self._by_type(schema, context, delayed)
        at_once = [self._general(rule, inner) for rule in general if rule not in delayed]
        later = [self._general(rule, inner) for rule in general if rule in delayed]
        # Whatever gives a verdict at once comes first, and sees the value as it was written.
        if all(rule in general for rule in delayed):
            parts = typed + at_once + later
        else:
            parts = at_once + later + typed
        is_layered = len(delayed) > 1 and any(
            isinstance(rule, constraints.Reference | constraints.Either | constraints.Tagged)
            for rule in delayed
        )
        return [call(self._program.schema("All"), ArrayCode(tuple(parts)))] if is_layered else parts

    def _delays(self, rule: Constraint, context: _Context) -> bool:
        is_test = context.form is Form.EAGER or isinstance(rule, constraints.Union)
        return not is_test and self._analysis.delays(rule)

    def _general(self, rule: Constraint, context: _Context) -> Code:
        program = self._program
        match rule:
            case constraints.Reference(definition):
                return BindingUse(self._bind(definition, context.form))
            case constraints.Link(file, name):
                return program.imported(file, name)
            case constraints.AllowedValues(values):
                return leaves.choice(program, values)
            case constraints.Broken():
                return call(program.schema("Broken"), literal(asdict(rule)))
            case constraints.Unenforced(schema, reason):
                test = self._one(schema, context.eager)
                return call(program.schema("Unenforced"), quote(reason), test)
        return self._logic(rule, context)

    def _logic(self, rule: Constraint, context: _Context) -> Code:
        program = self._program
        match rule:
            case constraints.Not(schema):
                return call(program.schema("Not"), self._one(schema, context.eager))
            case constraints.Condition():
                return self._condition(rule, context)
            case constraints.Union(branches, exclusive):
                tests = ArrayCode(tuple([self._one(branch, context.eager) for branch in branches]))
                return call(program.schema("OneOf" if exclusive else "AnyOf"), tests)
            case constraints.Either(branches):
                present = [branch for branch in branches if not _is_null(branch)]
                options = [self._inner(branch, context) for branch in present]
                return self._all_of(self._either(options, nullable=len(present) < len(branches)))
            case constraints.Tagged(tag, tagged):
                chosen = {name: self._one(b, context.named(name)) for name, b in tagged.items()}
                return call(program.lib("Tagged"), quote(tag), record(chosen))
        raise TypeError(f"not a rule for every kind of value: {rule}")

    def _condition(self, rule: constraints.Condition, context: _Context) -> Code:
        options = {"test": self._one(rule.test, context.eager)}
        for word, branch in (("yes", rule.then), ("no", rule.otherwise)):
            if not branch.admits_all:
                options[word] = self._one(branch, context.named(f"{context.name} case"))
        return call(self._program.schema("If"), record(options))

    def _either(self, options: list[list[Code]], *, nullable: bool) -> list[Code]:
        if not options:
            return [leaves.choice(self._program, [None])]
        parts = options[0]
        if len(options) > 1:
            branches = ArrayCode(tuple([self._all_of(option) for option in options]))
            parts = [call(self._program.std("contract.any_of"), branches)]
        return [call(self._program.lib("Nullable"), self._all_of(parts))] if nullable else parts

    def _by_type(self, schema: Schema, context: _Context, delayed: list[Constraint]) -> list[Code]:
        """The check of the value's type, with the rules that judge only values of one type."""
        options: dict[str, list[Code]] = {}
        with_rules: list[str] = []
        for tag, kinds in _TYPES.items():
            if kinds & schema.kinds:
                rules = [rule for rule in schema.rules if rule.judges == kinds]
                rivals = [rule for rule in delayed if rule.judges & kinds]
                options[tag] = self._of_type(kinds & schema.kinds, rules, context, rivals)
                with_rules += [tag] * bool(rules)
        is_type_checked = self._analysis.kinds_left_by(schema.rules) <= schema.kinds
        if is_type_checked and not with_rules:
            return []
        if is_type_checked and schema.kinds in _TYPES.values():
            return [part for part in options[with_rules[0]] if part not in _BARE_TYPES]
        if schema.kinds == constraints.EVERY_KIND:
            guard = self._program.schema("For")
            named = {tag: [self._named(p, context) for p in options[tag]] for tag in with_rules}
            return [call(guard, tag, self._all_of(parts)) for tag, parts in named.items()]
        nullable = schema.kinds >= constraints.NULL
        if nullable or len(options) > 1:
            options = {tag: [self._named(p, context) for p in options[tag]] for tag in options}
        return self._either(list(options.values()), nullable=nullable)

    def _of_type(
        self, kinds: Kinds, rules: list[Constraint], context: _Context, delayed: list[Constraint]
    ) -> list[Code]:
        if kinds == constraints.STRING:
            return leaves.string(self._program, rules)
        if kinds <= constraints.NUMBER:
            return leaves.number(self._program, kinds, rules)
        if kinds == constraints.BOOLEAN:
            return ["Bool"]
        inner = context.shared if len(delayed) > 1 else context
        main = next(
            (r for r in rules if isinstance(r, constraints.FieldSchemas | constraints.Items)), None
        )
        rest = [rule for rule in rules if rule is not main]
        rest.sort(key=lambda rule: rule in delayed)
        checks = [self._of_container(rule, inner) for rule in rest]
        if kinds == constraints.OBJECT:
            fields = (
                main if isinstance(main, constraints.FieldSchemas) else constraints.FieldSchemas()
            )
            rivals = [rule for rule in delayed if rule is not main]
            return checks + self._record(fields, context, rivals)
        items = self._array(main if isinstance(main, constraints.Items) else None, inner)
        if all(isinstance(rule, constraints.Length) for rule in rest):
            return items + checks
        return checks + items

    def _of_container(self, rule: Constraint, context: _Context) -> Code:
        program = self._program
        match rule:
            case constraints.Contains(schema, least, most):
                bounds = literal({"min": least} if most is None else {"min": least, "max": most})
                return call(program.schema("Contains"), bounds, self._one(schema, context.eager))
            case constraints.NameSchema(schema):
                return call(program.lib("Keys"), self._one(schema, context))
            case constraints.DependentSchema(name, schema):
                then = self._one(schema, context.named(f"{context.name} with {name}"))
                return call(program.schema("With"), quote(name), then)
            case constraints.PatternFields():
                return self._pattern_fields(rule, context)
            case constraints.Unevaluated(cover, others):
                is_record = rule.judges == constraints.OBJECT
                test = (
                    "null" if is_record and not others.kinds else self._one(others, context.eager)
                )
                name = "UnevaluatedFields" if is_record else "UnevaluatedItems"
                return call(program.schema(name), self._cover(cover, context.eager), test)
        return leaves.of_container(program, rule)

    def _cover(self, cover: constraints.Cover, context: _Context) -> Code:
        if cover.everything:
            return record({"all": "true"})
        lists: dict[str, list[Code]] = {
            "names": [quote(name) for name in cover.names],
            "patterns": [quote(regex) for regex in cover.patterns],
            "indices": [literal(index) for index in range(cover.first_items)],
            "pass": [self._one(schema, context) for schema in cover.items_like],
            "unions": [ArrayCode(self._branches(union, context)) for union in cover.unions],
        }
        return record({key: ArrayCode(tuple(items)) for key, items in lists.items() if items})

    def _branches(
        self, union: list[tuple[Schema, constraints.Cover]], context: _Context
    ) -> tuple[Code, ...]:
        pairs = [(self._one(test, context), self._cover(cover, context)) for test, cover in union]
        return tuple([record({"test": test, "cover": cover}) for test, cover in pairs])

    def _array(self, items: constraints.Items | None, context: _Context) -> list[Code]:
        if items is None:
            return [_ANY_ARRAY]
        context = context.named(f"{context.name} item")
        others = self._one(items.others, context)
        prefix = ArrayCode(tuple([self._one(item, context) for item in items.prefix]))
        if context.form is Form.EAGER:
            return [call(self._program.schema("EagerItems"), prefix, others)]
        if items.prefix:
            return [call(self._program.schema("Items"), prefix, others)]
        return [call("Array", others)]

    def _pattern_fields(self, rule: constraints.PatternFields, context: _Context) -> Code:
        context = context.named(f"{context.name} entry")
        if len(rule.patterns) > 1:
            context = context.shared
        options: dict[str, Code] = {"named": strings(rule.named)} if rule.named else {}
        if rule.patterns:
            patterns = {regex: self._one(s, context) for regex, s in rule.patterns.items()}
            options["patterns"] = record(patterns)
        if not rule.others.kinds:
            options["closed"] = "true"
        elif not rule.others.admits_all:
            options["others"] = self._one(rule.others, context)
        name = "EagerFields" if context.form is Form.EAGER else "Fields"
        return call(self._program.schema(name), record(options))

    def _record(
        self, fields: constraints.FieldSchemas, context: _Context, rivals: list[Constraint]
    ) -> list[Code]:
        """`rivals` are the other delayed rules for this record, which apply before its fields'."""
        if context.form is Form.EAGER:
            return self._eager_record(fields, context)
        touched = self._analysis.fields_touched(rivals) if context.form is Form.PLAIN else None
        others, names = fields.others, fields.names
        if not names and others.kinds:
            entry = (context.shared if rivals else context).named(f"{context.name} entry")
            return [_ANY_RECORD if others.admits_all else Dictionary(self._one(others, entry))]
        # A bare `{}` would not do for a record without fields: as a value, it admits any.
        is_closed = not others.kinds and bool(names) and touched is not None and touched <= {*names}
        rows = [
            self._field(
                name, fields, context.shared if touched is None or name in touched else context
            )
            for name in names
        ]
        listed = RecordCode(tuple(rows), open=not is_closed)
        if is_closed or others.admits_all:
            return [listed]
        rest = constraints.PatternFields(tuple(names), {}, others)
        return [self._pattern_fields(rest, context.shared if rivals else context), listed]

    def _field(self, name: str, fields: constraints.FieldSchemas, context: _Context) -> FieldCode:
        schema = fields.at(name)
        contracts = tuple(self._inner(schema, context.named(type_name(name)))) or ("Dyn",)
        field = FieldCode(name, contracts, doc=schema.doc, optional=name not in fields.required)
        if not (field.optional and schema.default):
            return field
        if context.form is Form.PLAIN and surely_satisfies(schema.default[0], schema):
            return replace(field, optional=False, default=literal(schema.default[0]))
        return field

    def _eager_record(self, fields: constraints.FieldSchemas, context: _Context) -> list[Code]:
        parts: list[Code] = []
        if fields.required:
            required = strings(tuple(dict.fromkeys(fields.required)))
            others = tuple([name for name in fields.properties if name not in fields.required])
            name, lists = ("HasBeside", [strings(others)]) if others else ("Has", [])
            parts.append(call(self._program.schema(name), *lists, required))
        judged = {name: s for name, s in fields.properties.items() if not s.admits_all}
        if judged:
            tests = {name: self._one(schema, context) for name, schema in judged.items()}
            parts.append(call(self._program.schema("Where"), record(tests)))
        if not fields.others.admits_all:
            rest = constraints.PatternFields(tuple(fields.properties), {}, fields.others)
            parts.append(self._pattern_fields(rest, context))
        return parts or [_ANY_RECORD]


def _is_small(code: RecordCode) -> bool:
    parts = children(code)
    for part in parts:
        parts += children(part)
    is_nested = any(isinstance(part, RecordCode) and _is_contract(part) for part in parts)
    has_docs = any(field.doc for field in code.fields)
    return len(code.fields) <= _MOST_INLINE_FIELDS and not (is_nested or has_docs)


def _is_contract(code: RecordCode) -> bool:
    return any(field.contracts for field in code.fields)


def _is_null(schema: Schema) -> bool:
    return schema.kinds == constraints.NULL and not schema.rules
