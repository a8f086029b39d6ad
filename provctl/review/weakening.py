"""Which differences between two resolved workspaces weaken security."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING

from provctl.check.rule_runs import run_rules
from provctl.check.rules import shipped_rules
from provctl.core.data import value_at
from provctl.lang.session import load_shipped
from provctl.review.diff import compared, identity
from provctl.workspace.services import CUSTOM

if TYPE_CHECKING:
    from provctl.check.rules import Finding
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.review.diff import Change
    from provctl.workspace.judge.resolution import Resolution


def mark_weakening(changes: list[Change], old: Resolution, new: Resolution) -> list[Change]:
    """The changes, each with the reason that contracts/weakening.ncl has against it, if any."""
    checks = shipped_rules(load_shipped("contracts/weakening.ncl"))
    before, after = compared(old, old.tree), compared(new, new.tree)
    index = _Changed(changes, before, after)
    sides: Tree = {"before": before, "after": after, "brought": [*_brought(old, new, index)]}
    findings, errors = run_rules(checks, sides)
    if errors and not (old.faulty or new.faulty):
        raise errors[0][1]
    reasons: dict[int, str] = {}
    # What a rule has found is said in general words, and only where nothing else is.
    for finding in sorted(findings, key=lambda one: one.rule.id == "brought"):
        numbers = [number for path in finding.paths for number in index.at(path)]
        if finding.rule.id != "brought" or reasons.keys().isdisjoint(numbers):
            reasons.update({one: finding.message for one in numbers if one not in reasons})
    return [change._replace(weakens=reasons.get(at)) for at, change in enumerate(changes)]


def mark_weaker_than_mode(changes: list[Change], mode: Resolution, new: Resolution) -> list[Change]:
    """All of a new workspace is a change, but what its mode gives it weakens nothing."""
    return [
        change._replace(weakens=None)
        if value_at(mode.config, change.path) == change.new
        else change
        for change in mark_weakening(changes, mode, new)
    ]


class _Changed:
    """Finds changes by path. A path that starts with "before" counts items as the old side does."""

    def __init__(self, changes: list[Change], before: Tree, after: Tree) -> None:
        self._below: dict[FieldPath, list[int]] = defaultdict(list)
        self._exact: dict[FieldPath, list[int]] = defaultdict(list)
        for number, change in enumerate(changes):
            paths = [] if change.kind == "added" else [("before", *change.path)]
            if change.kind != "removed" or _is_in_place(change.path, before, after):
                paths.append(change.path)
            for path in paths:
                self._exact[path].append(number)
                for length in range(1, len(path) + 1):
                    self._below[path[:length]].append(number)

    def at(self, path: FieldPath) -> list[int]:
        """The numbers of the changes at, below or above a path."""
        above = [one for end in range(1, len(path)) for one in self._exact.get(path[:end], ())]
        return above + self._below.get(path, [])


def _is_in_place(path: FieldPath, before: Tree, after: Tree) -> bool:
    """What is removed has the old side's numbers, which may be those of other items now."""
    items = [path[:end] for end, step in enumerate(path, 1) if isinstance(step, int)]
    return all(
        (item := value_at(after, at)) is None
        or (at != path and identity(item) == identity(value_at(before, at)))
        for at in items
    )


def _brought(old: Resolution, new: Resolution, changed: _Changed) -> Iterator[Tree]:
    """The findings, waived or not, that only the new side has of a built-in rule that both have."""

    def key(finding: Finding) -> object:
        steps = [step for path in finding.paths[:1] for step in path if isinstance(step, str)]
        return finding.rule.id, finding.message, *steps

    rules = {rule.id for rule in old.rules if rule.is_built_in}
    more = Counter(map(key, new.findings)) - Counter(map(key, old.findings))
    for one in new.findings:
        if one.rule.is_built_in and one.rule.id in rules and one.paths and key(one) in more:
            # The field at fault may be one that is left out, or that follows from others.
            path = one.paths[0]
            ends = range(len(path), 2 if path[:2] == CUSTOM else 1, -1)
            path = next((path[:end] for end in ends if changed.at(path[:end])), path)
            yield {"rule": one.rule.id, "path": [*path]}
