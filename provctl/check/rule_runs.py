"""Runs rules over a config, its services, or Kubernetes objects."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from provctl.check import rule_memory
from provctl.check.rules import Outcome, outcome_of
from provctl.core.data import text_at
from provctl.lang.convert import from_data
from provctl.lang.runtime.values import Thunk, force

if TYPE_CHECKING:
    from provctl.check.rules import Rule
    from provctl.core.data import Data, FieldPath
    from provctl.lang.convert import Tree

# From this many on, enough services are alike to pay for noting what the rules read of them.
_MANY_SERVICES = 20


def run_rules(
    rules: Sequence[Rule], config: Tree, services: Sequence[tuple[FieldPath, Tree]] = ()
) -> Outcome:
    outcome, memory = Outcome([], []), rule_memory.active.get()
    _Function(rules, "check", memory).run(config, "", outcome)
    are_many = len(services) >= _MANY_SERVICES
    if are_many:
        memory = memory or rule_memory.RuleMemory()
    on_each = _Function(rules, "check_service", memory)
    for place, (path, service) in enumerate(services):
        # Among many, a custom service is like its siblings. Among a few, it is more like the one
        # that had its place in the last check, before an edit or in another environment.
        on_each.run([[*path], service], (path[:2], None if are_many else place), outcome)
    return outcome


def run_object_rules(
    rules: Sequence[Rule],
    objects: Sequence[Data],
    is_routine: Sequence[bool] = (),
    context: Tree = None,
) -> Outcome:
    """A path into an object starts with the object's index.

    Only a policy's `check_object` gets the routine objects. With a `context`, the objects are one
    deployable set, and `check_objects` gets the context's fields beside them.
    """
    outcome, memory = Outcome([], []), rule_memory.active.get()
    every_rule = _Function(rules, "check_object", memory)
    policies = _Function([rule for rule in rules if not rule.is_built_in], "check_object", None)
    for index, each in enumerate(objects):
        chosen = policies if is_routine and is_routine[index] else every_rule
        if not chosen.rules:
            continue
        own = Outcome([], outcome.errors)
        chosen.run(each, (text_at(each, "kind"), text_at(each, "metadata", "name")), own)
        for one in own.findings:
            paths = [(index, *path) for path in one.paths or [()]]
            outcome.findings.append(one if one.span else one._replace(paths=paths))
    if isinstance(context, dict):
        whole = {**context, "objects": [*objects]}
        _Function(rules, "check_objects", memory).run(whole, "", outcome)
    return outcome


class _Function:
    """The function of one name, in all the rules that have it."""

    def __init__(
        self, rules: Iterable[Rule], name: str, memory: rule_memory.RuleMemory | None
    ) -> None:
        # A policy is read afresh each time, and may have been edited, so it is not remembered.
        self.rules = [
            (
                rule.id,
                partial(outcome_of, rule, name),
                memory if rule.is_built_in else None,
            )
            for rule in rules
            if name in rule.checks
        ]
        self._name = name

    def run(self, data: Any, subject: Hashable, outcome: Outcome) -> None:
        """Add to `outcome`. Data of the same `subject` is likely to be alike."""
        value = Thunk(lambda _: force(from_data(data)), None)
        for id, ask, memory in self.rules:
            findings, errors = (
                memory.answer((id, self._name, subject), data, value, ask) if memory else ask(value)
            )
            if findings or errors:
                outcome.findings.extend(findings)
                outcome.errors.extend(errors)
