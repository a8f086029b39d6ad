"""The outcome of resolving one workspace in one mode."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from provctl.core.diagnostics import has_errors
from provctl.lang.convert import untagged
from provctl.workspace.judge.findings import as_diagnostic, rule_error
from provctl.workspace.layer.own_contracts import OwnContracts

if TYPE_CHECKING:
    from provctl.check.rules import Finding, Outcome, Rule
    from provctl.core.data import FieldPath, Fields
    from provctl.core.diagnostics import Diagnostic
    from provctl.files.disk import File
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.selection import Unselected
    from provctl.workspace.judge.waivers import Waiver
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.modes import Mode
    from provctl.workspace.platform import Platform
    from provctl.workspace.read.organisation import Organisation


@dataclass(frozen=True, eq=False)
class Resolution:
    """One workspace in one mode. `tree` can be trusted unless `diagnostics` has errors."""

    platform: Platform
    organisation: Organisation
    file: File | None
    mode: str  # a team's mode has its own name here
    stack: Stack
    tree: Tree
    unselected: tuple[Unselected, ...]
    faulty: tuple[FieldPath, ...]
    rules: tuple[Rule, ...]
    enforced: tuple[Rule, ...]  # those of the rules that the organisation's policies have
    presets: tuple[File, ...]  # those of the layers' files that a team's mode brings
    waivers: tuple[Waiver, ...]
    is_complete: bool  # False if a base or the mode could not be had
    is_mode_given: bool = False  # True if the caller chose the mode, whichever the files name
    findings: tuple[Finding, ...] = ()  # the waived ones too
    diagnostics: tuple[Diagnostic, ...] = ()

    @cached_property
    def config(self) -> Fields:
        """The result as plain data, in the contract's order."""
        config = untagged(self.tree)
        assert isinstance(config, dict)
        return config

    @property
    def execution_mode(self) -> Mode:
        return self.organisation.modes[self.mode]

    @property
    def standing(self) -> list[Finding]:
        return [finding for finding in self.findings if not self._is_waived(finding)]

    def _is_waived(self, finding: Finding) -> bool:
        return any(waiver.covers(finding) for waiver in self.waivers)

    def with_diagnostics(self, diagnostics: Sequence[Diagnostic]) -> Resolution:
        if not diagnostics:
            return self
        return replace(self, diagnostics=(*self.diagnostics, *self.masked([*diagnostics])))

    def with_outcome(self, outcome: Outcome) -> Resolution:
        """Add what some rules found, less what is waived or only follows from a faulty field."""
        if not (outcome.findings or outcome.errors):
            return self
        faulty, strict = set(self.faulty), self.execution_mode.errors
        findings = [
            one._replace(severity="error")
            if one.rule.id in strict and one.rule.is_built_in
            else one
            for one in outcome.findings
            if faulty.isdisjoint(one.paths)
        ]
        standing = [one for one in findings if not self._is_waived(one)]
        waivers = [
            replace(waiver, is_used=True) if any(map(waiver.covers, findings)) else waiver
            for waiver in self.waivers
        ]
        is_faulty = has_errors(self.diagnostics)
        errors = [
            rule_error(*one) for one in outcome.errors if not (is_faulty and one[0].is_built_in)
        ]
        result = replace(self, findings=(*self.findings, *findings), waivers=(*waivers,))
        return result.with_diagnostics(
            errors + [as_diagnostic(one, self.stack) for one in standing]
        )

    @cached_property
    def own_contracts(self) -> OwnContracts:
        return OwnContracts(self.platform.shape, self.stack.layers)

    def secret_fields(self, settings: Tree) -> list[FieldPath]:
        """The fields that a contract calls `Secret`, be it provctl's or a layer's own."""
        return self.platform.secret_fields(settings) + self.own_contracts.secret_fields(settings)

    def masked(self, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        from provctl.check.secrets import hide

        inputs = [
            layer.input for layer in self.stack.layers if layer.kind in ("file", "set", "env")
        ]
        return hide(diagnostics, [(one, self.secret_fields(one.data)) for one in inputs])
