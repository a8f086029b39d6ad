"""Decides whether a schema's `default` may become the contract's.

To JSON Schema a default is a remark, and need not even be valid. A contract fills it in and then
checks it, so it gets only those that are sure to pass.
"""

import operator
from fractions import Fraction

from provctl.core.data import Data, same
from provctl.lang import graphemes
from provctl.lang.regex.backtracking import any_matcher
from provctl.schema.importing import constraints
from provctl.schema.importing.constraints import Constraint, Schema

_COMPARISONS = {"min": operator.ge, "max": operator.le, "above": operator.gt, "below": operator.lt}


def surely_satisfies(value: Data, schema: Schema) -> bool:
    """False when it does not, and also when that is hard to tell."""
    return _Default(value).satisfies(schema)


class _Default:
    def __init__(self, value: Data) -> None:
        self._value = value
        self._kinds = constraints.kinds_of(value)
        self._verdicts: dict[Schema, bool] = {}

    def satisfies(self, schema: Schema) -> bool:
        if schema not in self._verdicts:
            passes = (
                self._container_passes if self._kinds & constraints.CONTAINERS else self._passes
            )
            verdicts = [passes(rule) for rule in schema.rules if rule.judges & self._kinds]
            self._verdicts[schema] = self._kinds <= schema.kinds and all(verdicts)
        return self._verdicts[schema]

    def _passes(self, rule: Constraint) -> bool:
        match rule, self._value:
            case constraints.Reference() | constraints.Union(exclusive=False), _:
                verdicts = [self.satisfies(branch) for branch in constraints.consequences(rule)]
                return any(verdicts)
            case constraints.AllowedValues(values), value:
                return any(same(value, listed) for listed in values)
            case constraints.Bounds(limits), int() | Fraction() as number:
                return all(_COMPARISONS[word](number, limit) for word, limit in limits.items())
            case constraints.MultipleOf(step), int() | Fraction() as number:
                return number % step == 0
            case constraints.Pattern(regex), str() as text:
                return any_matcher(regex)(text)
            case constraints.Length() as length, str() as text:
                return length.admits(len(graphemes.clusters(text)))
        return isinstance(rule, constraints.Secret | constraints.Format | constraints.Unenforced)

    def _container_passes(self, rule: Constraint) -> bool:
        """No reference passes: the default of a record that contains itself would never end."""
        match rule, self._value:
            case constraints.Items() as items, list() as array:
                return all(surely_satisfies(item, items.at(at)) for at, item in enumerate(array))
            case constraints.FieldSchemas() as fields, dict() as record:
                present = [surely_satisfies(record[name], fields.at(name)) for name in record]
                return all(present) and all(name in record for name in fields.required)
            case constraints.Unique(), list() as array:
                return len(array) < 2
            case constraints.Length() as length, list() | dict() as container:
                return length.admits(len(container))
        return isinstance(rule, constraints.Unenforced)
