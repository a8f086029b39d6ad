"""Waivers: a rule that does not apply here, with the reason and perhaps a last day."""

from __future__ import annotations

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING

from provctl.check.inputs import focus
from provctl.core.data import parse_path, part_of
from provctl.core.diagnostics import Diagnostic
from provctl.formats.repairs import with_suggestion

if TYPE_CHECKING:
    from provctl.check.rules import Finding
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Severity
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.stack import Stack


@dataclass(frozen=True)
class Waiver:
    """One entry of `waive`. A faulty one still waives, so that its fault is the only one shown."""

    stack: Stack
    index: int
    rule: Tree
    until: Tree
    path: FieldPath | None  # None if it cannot be read
    is_used: bool = False

    def covers(self, finding: Finding) -> bool:
        if self.rule != finding.rule.id:
            return False
        return not self.path or any(path[: len(self.path)] == self.path for path in finding.paths)

    def faults(self, rule_ids: Collection[str]) -> list[Diagnostic]:
        if self.path is None:
            hint = "write it like services.gitea or resources[0]"
            return [self._at("path", "contract.value", "this is not a field's path", hint, "error")]
        if isinstance(self.rule, str) and self.rule not in rule_ids:
            hint = "name a rule, as in `rule.NAME` of a report"
            message = f"there is no rule `{self.rule}`"
            fault = self._at("rule", "rule.waiver-unused", message, hint, "warning")
            return [with_suggestion(fault, self.rule, rule_ids)]
        return []

    def expired(self) -> list[Diagnostic]:
        if not isinstance(self.until, str) or self.until >= time.strftime("%Y-%m-%d"):
            return []
        message = f"the waiver of `{self.rule}` expired on {self.until}"
        hint = "mend what it excused, or move the date"
        if not self.is_used:
            hint = "it excuses nothing in this mode: remove it, or move the date"
        return [self._at("until", "rule.waiver-expired", message, hint, "error")]

    def unused(self) -> Diagnostic:
        message = f"the waiver of `{self.rule}` excuses nothing in any mode"
        return self._at("rule", "rule.waiver-unused", message, "remove it", "warning")

    def _at(self, field: str, code: str, message: str, hint: str, severity: Severity) -> Diagnostic:
        path = ("waive", self.index, field)
        return Diagnostic(code, message, focus(self.stack.locate(path)), path, hint, (), severity)


def waivers_of(stack: Stack, tree: Tree) -> tuple[Waiver, ...]:
    entries = part_of(tree, "waive")
    return tuple(
        Waiver(stack, index, entry.get("rule"), entry.get("until"), _scope(entry.get("path")))
        for index, entry in enumerate(entries if isinstance(entries, list) else ())
        if isinstance(entry, dict)
    )


def _scope(path: Tree) -> FieldPath | None:
    try:
        return parse_path(path) if isinstance(path, str) else ()
    except ValueError:
        return None
