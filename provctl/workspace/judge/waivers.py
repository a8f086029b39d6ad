"""Waivers: a rule that does not apply here, with the reason and perhaps a last day."""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import TYPE_CHECKING

from provctl.check.inputs import focus
from provctl.core.data import parse_path, part_of
from provctl.core.diagnostics import Diagnostic
from provctl.core.spelling import closest

if TYPE_CHECKING:
    from provctl.check.rules import Finding
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Severity
    from provctl.lang.convert import Tree
    from provctl.workspace.layer.stack import Stack


class Waiver:
    """One entry of `waive`. A faulty one still waives, so that its fault is the only one shown."""

    def __init__(self, stack: Stack, index: int, entry: dict[str, Tree]) -> None:
        self.stack = stack
        self.index = index
        self.rule = entry.get("rule")
        self.until = entry.get("until")
        self.used = False
        path = entry.get("path")
        try:
            self.path: FieldPath | None = parse_path(path) if isinstance(path, str) else ()
        except ValueError:
            self.path = None

    def covers(self, finding: Finding) -> bool:
        if self.rule != finding.rule.id:
            return False
        return not self.path or any(path[: len(self.path)] == self.path for path in finding.paths)

    def faults(self, rule_ids: Iterable[str]) -> list[Diagnostic]:
        meant = (
            closest(self.rule, rule_ids) if isinstance(self.rule, str) and not self.used else None
        )
        if self.path is None:
            hint = "write it like services.gitea or resources[0]"
            return [self._at("path", "contract.value", "this is not a field's path", hint, "error")]
        if meant and meant != self.rule:
            message, hint = f"there is no rule `{self.rule}`", f"did you mean `{meant}`?"
            return [self._at("rule", "rule.waiver-unused", message, hint, "warning")]
        return []

    def expired(self) -> list[Diagnostic]:
        if not isinstance(self.until, str) or self.until >= time.strftime("%Y-%m-%d"):
            return []
        message = f"the waiver of `{self.rule}` expired on {self.until}"
        hint = "mend what it excused, or move the date"
        if not self.used:
            hint = "it excuses nothing in this mode: remove it, or move the date"
        return [self._at("until", "rule.waiver-expired", message, hint, "error")]

    def unused(self) -> Diagnostic:
        message = f"the waiver of `{self.rule}` excuses nothing in any mode"
        return self._at("rule", "rule.waiver-unused", message, "remove it", "warning")

    def _at(self, field: str, code: str, message: str, hint: str, severity: Severity) -> Diagnostic:
        path = ("waive", self.index, field)
        return Diagnostic(code, message, focus(self.stack.locate(path)), path, hint, (), severity)


def waivers_of(stack: Stack, tree: Tree) -> list[Waiver]:
    entries = part_of(tree, "waive")
    numbered = enumerate(entries) if isinstance(entries, list) else ()
    return [Waiver(stack, index, entry) for index, entry in numbered if isinstance(entry, dict)]


def not_waived(findings: list[Finding], waivers: list[Waiver]) -> list[Finding]:
    """The findings that stand. Marks the waivers that excuse the others as used."""
    standing = []
    for finding in findings:
        covering = [waiver for waiver in waivers if waiver.covers(finding)]
        for waiver in covering:
            waiver.used = True
        if not covering:
            standing.append(finding)
    return standing
