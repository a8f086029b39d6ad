"""From a workspace file to its checked config: layers, then contracts, then rules."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from provctl.check.inputs import placed
from provctl.check.rules import run_rules
from provctl.core.data import part_of
from provctl.core.diagnostics import Diagnostic, ProvctlError, UsageError, has_errors
from provctl.workspace.judge.contracts import check_contracts
from provctl.workspace.judge.findings import as_diagnostic
from provctl.workspace.judge.locks import broken_locks
from provctl.workspace.judge.resolution import Resolution
from provctl.workspace.judge.rulebook import Rulebook
from provctl.workspace.judge.waivers import not_waived, waivers_of
from provctl.workspace.layer.order import Assembler, reading_faults
from provctl.workspace.layer.stack import Stack
from provctl.workspace.platform import Platform
from provctl.workspace.read.extends import Loader

if TYPE_CHECKING:
    from provctl.check.rules import Rule
    from provctl.files.disk import File
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.errors import EvalError
    from provctl.lang.session import Session
    from provctl.workspace.read.extends import Chain


class Resolver:
    """Resolves any number of workspaces, sharing what they have in common."""

    def __init__(self, session: Session, settings: Sequence[str] = ()) -> None:
        self.platform = Platform(session)
        self._loader = Loader(self.platform)
        self._assembler = Assembler(self._loader, settings)
        self._rulebook = Rulebook(self.platform)

    def mode(self, text: str) -> str:
        """The mode that the user asked for."""
        mode = self.platform.mode_named(text)
        if mode is None:
            raise UsageError(f"`{text}` is not a mode", self.platform.mode_hint(text))
        return mode

    def resolve(self, file: File | None, mode: str | None = None) -> Resolution:
        """Resolve a workspace or, with None, the mode alone. Faults are in the result."""
        chain = self._loader.chain(file)
        result = self._in_mode(
            chain, self.mode(mode) if mode else self._assembler.named_mode(chain)
        )
        result.is_mode_given = bool(mode)
        if not mode and any(layer.obscures_mode for layer in result.stack.layers):
            self._keep_what_holds_in_any_mode(result, chain)
        return result

    def _keep_what_holds_in_any_mode(self, result: Resolution, chain: Chain) -> None:
        """With the mode in doubt, anything else may only follow from a wrong guess."""
        others = [name for name in self.platform.mode_names if name != result.mode]
        elsewhere = [set(self._in_mode(chain, name).diagnostics) for name in others]
        common = [one for one in result.diagnostics if all(one in found for found in elsewhere)]
        if has_errors(common):
            result.diagnostics = common
        result.is_complete = False

    def _in_mode(self, chain: Chain, mode: str) -> Resolution:
        layers = self._assembler.layers(chain, mode)
        result = Resolution(self.platform, chain.top, mode, Stack(layers))
        result.diagnostics += chain.diagnostics + reading_faults(layers)
        result.faulty += [path for layer in layers for path in layer.faulty]
        result.refuse(broken_locks(layers))
        # With a base unknown, whatever is missing or inconsistent may be only that.
        result.is_complete = chain.complete and all(layer.complete for layer in layers)
        check_contracts(result)
        result.rules = self._rules(result)
        if result.is_complete:
            self._check_rules(result)
        result.diagnostics = result.masked(result.diagnostics)
        return result

    def _rules(self, result: Resolution) -> list[Rule]:
        stack, rules = result.stack, list(self._rulebook.built_in)
        if part_of(stack.data, "policies") is None:
            return rules
        shape = self.platform.directives.child("policies")
        checked = self.platform.checker.check(stack, ("policies",), shape)
        result.diagnostics += checked.diagnostics
        loaded: set[str] = set()
        for index, reference in enumerate(checked.tree if isinstance(checked.tree, list) else ()):
            try:
                file = self._policy_file(stack, index, reference)
                if file and file.real not in loaded:
                    loaded.add(file.real)
                    policy = self._rulebook.policy(file)
                    rules += policy.rules
                    result.diagnostics += policy.faults
            except ProvctlError as error:
                result.diagnostics += placed(error.diagnostics, stack, ("policies", index))
        return rules

    def _policy_file(self, stack: Stack, index: int, reference: Tree) -> File | None:
        winner = stack.winner(("policies", index))
        if winner is None or not isinstance(reference, str):
            return None
        files = self.platform.session.files
        return files.find(reference, winner.layer.file or files.given("--set"), None, search=False)

    def _check_rules(self, result: Resolution) -> None:
        is_faulty = has_errors(result.diagnostics)
        findings, errors = run_rules(result.rules, result.tree)
        for rule, error in errors:
            if not (is_faulty and rule.is_built_in):
                result.diagnostics.append(_rule_error(rule, error))
        faulty = set(result.faulty)
        sound = [one for one in findings if faulty.isdisjoint(one.paths)]
        result.waivers = waivers_of(result.stack, result.tree)
        for finding in not_waived(sound, result.waivers):
            result.diagnostics.append(as_diagnostic(finding, result.stack))
        rule_ids = [rule.id for rule in result.rules]
        for waiver in result.waivers:
            result.diagnostics += waiver.faults(rule_ids)


def _rule_error(rule: Rule, error: EvalError) -> Diagnostic:
    """A mistake in a policy is shown in the policy."""
    diagnostic = error.at(rule.span).diagnostic()
    if error.code == "contract.policy":
        return diagnostic
    return diagnostic.replace(message=f"the rule `{rule.id}` failed: {diagnostic.message}")
