"""Waivers: a rule that does not apply here, with the reason and perhaps a last day."""

from __future__ import annotations

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from provctl.check.inputs import focus
from provctl.core.data import parse_path, part_of, text_at
from provctl.core.diagnostics import Diagnostic, Related
from provctl.core.spelling import closest, is_only_reading
from provctl.formats.repairs import Respell, with_suggestion

if TYPE_CHECKING:
    from provctl.check.own_file import OwnValue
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
    forbidden_by: OwnValue | None  # an entry of `no_waivers`
    is_used: bool = False

    def covers(self, finding: Finding) -> bool:
        if self.rule != finding.rule.id or self.forbidden_by:
            return False
        return not self.path or any(path[: len(self.path)] == self.path for path in finding.paths)

    def faults(self, rule_ids: Collection[str]) -> list[Diagnostic]:
        if self.forbidden_by:
            message, hint = f"`{self.rule}` cannot be waived", "remove this, and mend what it finds"
            fault = self._at("rule", "rule.waiver-forbidden", message, hint, "error")
            return [fault.replace(related=(Related("it is listed here", self.forbidden_by.span),))]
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


def waivers_of(stack: Stack, tree: Tree, no_waivers: Sequence[OwnValue]) -> tuple[Waiver, ...]:
    entries, forbidden = part_of(tree, "waive"), {one.value: one for one in reversed(no_waivers)}
    return tuple(
        Waiver(
            stack,
            index,
            entry.get("rule"),
            entry.get("until"),
            _scope(entry.get("path")),
            forbidden.get(text_at(entry, "rule")),
        )
        for index, entry in enumerate(entries if isinstance(entries, list) else ())
        if isinstance(entry, dict)
    )


def forbids_nothing(
    entry: OwnValue, rule_ids: Collection[str], waivers: Sequence[Waiver]
) -> Diagnostic:
    """For an id in `no_waivers` that no rule has: an error if the one that it means is waived."""
    name = entry.value.removeprefix("rule.")
    meant = name if name in rule_ids else closest(name, rule_ids)
    hint = f"did you mean `{meant}`?" if meant else "name a rule, as in `rule.NAME` of a report"
    fault = entry.fault("rule.waiver-unknown", f"there is no rule `{entry.value}`", hint)
    if meant:
        fault = fault.replace(
            repairs=(Respell(entry.value, meant, is_only_reading(name, meant, rule_ids)),)
        )
    is_waived = meant and any(waiver.rule == meant for waiver in waivers)
    return fault if is_waived else fault.replace(severity="warning")


def _scope(path: Tree) -> FieldPath | None:
    try:
        return parse_path(path) if isinstance(path, str) else ()
    except ValueError:
        return None
