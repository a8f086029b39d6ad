"""What can be told of a schema without a value to judge."""

from provctl.schema.importing import constraints
from provctl.schema.importing.constraints import Constraint, Kinds, Schema


class Analysis:
    """Remembers its answers, as many schemas may refer to the same one."""

    def __init__(self) -> None:
        self._kinds: dict[Schema, Kinds] = {}
        self._delays: dict[Schema, bool] = {}

    def kinds(self, schema: Schema) -> Kinds:
        """No value of any other kind satisfies the schema."""
        if schema not in self._kinds:
            self._kinds[schema] = schema.kinds & self.kinds_left_by(schema.rules)
        return self._kinds[schema]

    def kinds_left_by(self, rules: tuple[Constraint, ...]) -> Kinds:
        kinds = constraints.EVERY_KIND
        for rule in rules:
            match rule:
                case constraints.AllowedValues(values):
                    kinds &= frozenset().union(*[constraints.kinds_of(value) for value in values])
                case constraints.Tagged():
                    kinds &= constraints.OBJECT
                case constraints.Reference() | constraints.Union() | constraints.Either():
                    kinds &= frozenset().union(
                        *[self.kinds(s) for s in constraints.consequences(rule)]
                    )
        return kinds

    def is_delayed(self, schema: Schema) -> bool:
        """Whether its plain contract may leave a field or an item to be checked when it is read."""
        if schema not in self._delays:
            kinds = self.kinds(schema) & constraints.CONTAINERS
            rules = [rule for rule in schema.rules if rule.judges & kinds and self.delays(rule)]
            self._delays[schema] = bool(rules)
        return self._delays[schema]

    def delays(self, rule: Constraint) -> bool:
        if isinstance(
            rule,
            constraints.FieldSchemas
            | constraints.PatternFields
            | constraints.Items
            | constraints.Link,
        ):
            return True
        # A list, not a generator: recursion through `any` would use up the C stack.
        return True in [self.is_delayed(schema) for schema in constraints.consequences(rule)]

    def fields_touched(self, rules: list[Constraint]) -> set[str] | None:
        """The fields on which the rules may leave a check. None if it could be any."""
        names: set[str] = set()
        for rule in reachable(rules, through=(Constraint,)):
            match rule:
                case constraints.FieldSchemas(others=others) if not self.is_delayed(others):
                    names.update(rule.names)
                case constraints.PatternFields(_, patterns, others):
                    if any(self.is_delayed(schema) for schema in (*patterns.values(), others)):
                        return None
                case constraints.FieldSchemas() | constraints.Link():
                    return None
        return names


def reachable(rules: list[Constraint], through: tuple[type[Constraint], ...]) -> list[Constraint]:
    """The rules, with all that those of the classes `through` apply to the same value."""
    found = list(rules)
    visited: set[Schema] = set()
    for rule in found:
        for schema in constraints.consequences(rule) if isinstance(rule, through) else ():
            if schema not in visited:
                visited.add(schema)
                found += schema.rules
    return found
