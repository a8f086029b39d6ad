"""From a workspace file to its checked config: read, layer, judge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from provctl.check.rules import run_rules
from provctl.core.diagnostics import UsageError, has_errors
from provctl.workspace.judge import views
from provctl.workspace.judge.contracts import check_contracts
from provctl.workspace.judge.resolution import Resolution
from provctl.workspace.judge.rulebook import Rulebook
from provctl.workspace.judge.waivers import waivers_of
from provctl.workspace.layer.order import Assembler
from provctl.workspace.platform import shared_platform
from provctl.workspace.read.extends import Loader

if TYPE_CHECKING:
    from provctl.files.disk import File
    from provctl.lang.session import Session
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.read.extends import Chain


class Resolver:
    """Resolves any number of workspaces, sharing what they have in common."""

    def __init__(self, session: Session, settings: Sequence[str] = ()) -> None:
        self.platform = shared_platform()
        self.files = session.files
        self._loader = Loader(self.platform, session)
        self._assembler = Assembler(self._loader, settings)
        self._rulebook = Rulebook(self.platform, session)

    def mode(self, text: str) -> str:
        """The mode that the user asked for."""
        mode = self.platform.modes.named(text)
        if mode is None:
            raise UsageError(f"`{text}` is not a mode", self.platform.modes.hint(text))
        return mode

    def resolve(self, file: File | None, mode: str | None = None) -> Resolution:
        """Resolve a workspace or, with None, the mode alone. Faults are in the result."""
        chain = self._loader.chain(file)
        if mode:
            return replace(self._in_mode(chain, self.mode(mode)), is_mode_given=True)
        result = self._in_mode(chain, self._assembler.named_mode(chain))
        is_in_doubt = any(layer.obscures_mode for layer in result.stack.layers)
        return self._in_any_mode(result, chain) if is_in_doubt else result

    def _in_mode(self, chain: Chain, mode: str) -> Resolution:
        return self._judge(chain, self._assembler.stack(chain, mode), mode)

    def _in_any_mode(self, result: Resolution, chain: Chain) -> Resolution:
        """With the mode in doubt, anything else may only follow from a wrong guess."""
        others = [name for name in self.platform.modes.names if name != result.mode]
        elsewhere = [set(self._in_mode(chain, name).diagnostics) for name in others]
        common = [one for one in result.diagnostics if all(one in found for found in elsewhere)]
        kept = (*common,) if has_errors(common) else result.diagnostics
        return replace(result, diagnostics=kept, is_complete=False)

    def _judge(self, chain: Chain, stack: Stack, mode: str) -> Resolution:
        # With a base unknown, whatever is missing or inconsistent may be only that.
        is_complete = chain.is_complete and all(layer.is_complete for layer in stack.layers)
        checked = check_contracts(self.platform, stack, mode, is_complete=is_complete)
        policies = self._rulebook.of_policies(stack)
        result = Resolution(
            self.platform,
            chain.top,
            mode,
            stack,
            checked.tree,
            checked.unselected,
            checked.faulty,
            rules=(*self._rulebook.of_mode(mode), *policies.rules),
            waivers=waivers_of(stack, checked.tree) if is_complete else (),
            is_complete=is_complete,
        ).with_diagnostics([*chain.diagnostics, *checked.diagnostics, *policies.faults])
        if not is_complete:
            return result
        # A policy that did not load may have had the rule that a waiver names.
        known = {rule.id for rule in (*self.platform.rules, *policies.rules)}
        known |= {str(waiver.rule) for waiver in result.waivers if policies.faults}
        config = views.for_built_in_rules(result.tree, self.platform)
        result = result.with_outcome(run_rules(self._rulebook.of_mode(mode), config))
        if policies.rules:
            result = result.with_outcome(run_rules(policies.rules, views.for_policies(result.tree)))
        return result.with_diagnostics(
            [fault for waiver in result.waivers for fault in waiver.faults(known)]
        )
