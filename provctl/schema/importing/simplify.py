"""Rewrites one schema's rules into the fewest and plainest that mean the same.

Plain contracts read best, are checked fastest and report each fault at its own line. So `allOf`
becomes one record, and a union becomes a choice by value, by kind or by tag wherever it can.
"""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import TypeVar

from provctl.core.data import Data, same
from provctl.schema.importing import constraints
from provctl.schema.importing.analysis import Analysis, reachable
from provctl.schema.importing.constraints import Constraint, Definition, Kinds, Schema, both
from provctl.schema.importing.defaults import surely_satisfies

R = TypeVar("R", bound=Constraint)

# Copying definitions into each other can double the source at each step.
_MOST_COPIES = 2000


class Simplifier:
    def __init__(self, analysis: Analysis) -> None:
        self._analysis = analysis
        self._copies_left = _MOST_COPIES

    def simplify(self, schema: Schema) -> Schema:
        kinds = self._analysis.kinds(schema)
        rules = [rule for rule in schema.rules if rule.judges & kinds]
        unions = [rule for rule in rules if isinstance(rule, constraints.Union)]
        if single := next((u for u in unions if len(self._live(u, kinds)) == 1), None):
            rest = Schema(kinds, tuple([rule for rule in rules if rule is not single]))
            return self.simplify(both(rest, self._live(single, kinds)[0]))
        rules = _merged(
            _merged(rules, constraints.FieldSchemas, _merge_fields), constraints.Items, _merge_items
        )
        rules = _merged(rules, constraints.Bounds, _merge_bounds)
        required = [
            n for rule in rules if isinstance(rule, constraints.FieldSchemas) for n in rule.required
        ]
        rules = [plain for rule in rules for plain in self._plainer(rule, kinds, required)]
        rules = _merged(rules, constraints.AllowedValues, _merge_values)
        simple = Schema(kinds, tuple(_into_branches(_without_implied(rules))))
        return replace(simple, kinds=self._analysis.kinds(simple))

    def inline(
        self, schema: Schema, within: frozenset[Definition]
    ) -> tuple[Schema, set[Definition]]:
        """Copy in the definitions that must merge with other rules, unless we are `within` them."""
        copied: set[Definition] = set()
        while self._copies_left and (reference := self._mergeable(schema, within)):
            self._copies_left -= 1
            rest = tuple([rule for rule in schema.rules if rule != reference])
            schema = replace(schema, rules=rest)
            if reference.definition not in copied:
                schema = both(reference.definition.schema, schema)
            copied.add(reference.definition)
        return schema, copied

    def _mergeable(
        self, schema: Schema, within: frozenset[Definition]
    ) -> constraints.Reference | None:
        delayed = [rule for rule in schema.rules if self._analysis.delays(rule)]
        narrowed = not self._analysis.kinds_left_by(schema.rules) <= schema.kinds
        if len(delayed) > 1 or narrowed:
            for rule in delayed:
                if isinstance(rule, constraints.Reference) and rule.definition not in within:
                    return rule
        return None

    def _live(self, union: constraints.Union, kinds: Kinds) -> list[Schema]:
        branches = [_narrowed(branch, kinds) for branch in union.branches]
        return [branch for branch in branches if self._analysis.kinds(branch)]

    def _plainer(self, rule: Constraint, kinds: Kinds, required: list[str]) -> list[Constraint]:
        if kinds == constraints.OBJECT and (presence := _as_presence(rule)):
            return [presence]
        match rule:
            case constraints.AllowedValues(values):
                return [
                    constraints.AllowedValues(
                        [v for v in values if constraints.kinds_of(v) <= kinds]
                    )
                ]
            case constraints.Union(_, exclusive):
                return self._union(self._live(rule, kinds), exclusive, required)
            case constraints.Not(schema):
                return [constraints.Not(_narrowed(schema, kinds))]
            case constraints.Condition(test, then, otherwise):
                branches = [b if b.admits_all else _narrowed(b, kinds) for b in (then, otherwise)]
                return [constraints.Condition(_narrowed(test, kinds), *branches)]
            case constraints.DependentSchema(name, schema):
                return [constraints.DependentSchema(name, _narrowed(schema, constraints.OBJECT))]
            case constraints.NameSchema(schema):
                return [constraints.NameSchema(_narrowed(schema, constraints.STRING))]
            case constraints.Items(prefix, others) if not others.kinds:
                capped = constraints.ItemCount(most=len(prefix))
                return (
                    [constraints.Items(prefix, constraints.ANYTHING), capped]
                    if prefix
                    else [capped]
                )
        return [rule]

    def _union(
        self, branches: list[Schema], exclusive: bool, required: list[str]
    ) -> list[Constraint]:
        if (values := _as_values(branches, exclusive)) is not None:
            return [constraints.AllowedValues(values)]
        records = [b for b in branches if self._analysis.kinds(b) == constraints.OBJECT]
        if len(records) > 1 and (tagged := _as_tagged(records, required)):
            if len(records) == len(branches):
                return [tagged]
            branches = [Schema(rules=(tagged,)), *[b for b in branches if b not in records]]
        shared = frozenset().union(
            *[a & b for a, b in combinations([self._analysis.kinds(b) for b in branches], 2)]
        )
        if shared & (constraints.EVERY_KIND if exclusive else constraints.CONTAINERS):
            # `anyOf` stops at the first branch that passes, so need not reach a broken one.
            return [constraints.Union(tuple(sorted(branches, key=_is_broken)), exclusive)]
        # Branches that only name types say no more than the schema's own kinds already do.
        return [constraints.Either(tuple(branches))] if any(b.rules for b in branches) else []


def _is_broken(schema: Schema) -> bool:
    rules = reachable(list(schema.rules), through=(constraints.Reference,))
    return any(isinstance(rule, constraints.Broken) for rule in rules)


def _narrowed(schema: Schema, kinds: Kinds) -> Schema:
    return replace(schema, kinds=schema.kinds & kinds)


def _merged(rules: list[Constraint], kind: type[R], merge: Callable[[R, R], R]) -> list[Constraint]:
    whole: R | None = None
    for rule in rules:
        if isinstance(rule, kind):
            whole = merge(whole, rule) if whole else rule
    return [rule for rule in rules if not isinstance(rule, kind)] + ([whole] if whole else [])


def _merge_fields(
    left: constraints.FieldSchemas, right: constraints.FieldSchemas
) -> constraints.FieldSchemas:
    names = left.properties | right.properties
    return constraints.FieldSchemas(
        {name: both(left.at(name), right.at(name)) for name in names},
        left.required + right.required,
        both(left.others, right.others),
    )


def _merge_items(left: constraints.Items, right: constraints.Items) -> constraints.Items:
    length = max(len(left.prefix), len(right.prefix))
    prefix = tuple([both(left.at(index), right.at(index)) for index in range(length)])
    return constraints.Items(prefix, both(left.others, right.others))


def _merge_bounds(left: constraints.Bounds, right: constraints.Bounds) -> constraints.Bounds:
    limits = left.limits | right.limits
    for word in left.limits.keys() & right.limits.keys():
        tighter = max if word in ("min", "above") else min
        limits[word] = tighter(left.limits[word], right.limits[word])
    return constraints.Bounds(limits)


def _merge_values(
    left: constraints.AllowedValues, right: constraints.AllowedValues
) -> constraints.AllowedValues:
    return constraints.AllowedValues(
        [a for a in left.values if any(same(a, b) for b in right.values)]
    )


def _as_values(branches: list[Schema], exclusive: bool) -> list[Data] | None:
    """The values of a union whose every branch only lists some."""
    values: list[Data] = []
    for branch in branches:
        match branch.rules:
            case (constraints.AllowedValues(listed),):
                values += [value for value in listed if constraints.kinds_of(value) <= branch.kinds]
            case _:
                return None
    repeats = exclusive and any(same(a, b) for a, b in combinations(values, 2))
    return None if repeats else values


def _as_presence(rule: Constraint) -> constraints.Presence | None:
    """A `not` or a union that only asks which of some fields a record has."""
    match rule:
        case constraints.Not(schema) if names := _only_required(schema):
            return constraints.Presence(names, 0, len(names) - 1)
        case constraints.Union(branches, exclusive) if branches:
            wanted = [_only_required(branch) for branch in branches]
            if all(len(one) == 1 for one in wanted) and len(set(wanted)) == len(wanted):
                names = tuple([name for [name] in wanted])
                return constraints.Presence(names, 1, 1 if exclusive else len(names))
    return None


def _only_required(schema: Schema) -> tuple[str, ...]:
    """The fields that a record must have, if the schema asks nothing else of one."""
    match schema.rules:
        case (constraints.FieldSchemas(properties, required, others),) if (
            schema.kinds >= constraints.OBJECT
        ):
            if all(one.admits_all for one in (*properties.values(), others)):
                return tuple(dict.fromkeys(required))
    return ()


def _as_tagged(branches: list[Schema], required: list[str]) -> constraints.Tagged | None:
    tags = [_tags(branch, required) for branch in branches]
    for field in tags[0]:
        names = [name for tag in tags for name in tag.get(field, ())]
        if all(field in tag for tag in tags) and len(names) == len(set(names)):
            pairs = zip(tags, branches, strict=True)
            return constraints.Tagged(field, {name: b for tag, b in pairs for name in tag[field]})
    return None


def _tags(branch: Schema, required: list[str]) -> dict[str, list[str]]:
    """The fields that a record must have, and that hold one of a few strings."""
    rules = reachable(list(branch.rules), through=(constraints.Reference,))
    records = [rule for rule in rules if isinstance(rule, constraints.FieldSchemas)]
    tags: dict[str, list[str]] = {}
    for field in [name for record in records for name in record.required] + required:
        demands = [rule for record in records for rule in record.at(field).rules]
        for rule in reachable(demands, through=(constraints.Reference,)):
            if isinstance(rule, constraints.AllowedValues):
                names = [value for value in rule.values if isinstance(value, str)]
                if names and names == rule.values:
                    tags[field] = [name for name in tags.get(field, names) if name in names]
    return tags


def _without_implied(rules: list[Constraint]) -> list[Constraint]:
    """Drop the bounds and patterns that all the listed values satisfy anyway."""
    listed = next(
        (rule.values for rule in rules if isinstance(rule, constraints.AllowedValues)), None
    )

    def is_implied(rule: Constraint) -> bool:
        if listed is None or not isinstance(
            rule, constraints.Bounds | constraints.Length | constraints.Pattern
        ):
            return False
        return all(surely_satisfies(value, Schema(rules=(rule,))) for value in listed)

    return [rule for rule in rules if not is_implied(rule)]


def _into_branches(rules: list[Constraint]) -> list[Constraint]:
    """Move the fields that a tagged union's branches have in common into each of them."""
    fields = next((rule for rule in rules if isinstance(rule, constraints.FieldSchemas)), None)
    tagged = next((rule for rule in rules if isinstance(rule, constraints.Tagged)), None)
    if not (fields and tagged):
        return rules
    common = Schema(rules=(fields,))
    branches = {name: both(common, branch) for name, branch in tagged.branches.items()}
    rest = [rule for rule in rules if rule is not fields and rule is not tagged]
    return [*rest, constraints.Tagged(tagged.tag, branches)]
