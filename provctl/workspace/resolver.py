"""From a workspace file to its checked config: read, layer, judge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from provctl.check.rule_runs import run_rules
from provctl.check.rules import Outcome
from provctl.core.diagnostics import has_errors
from provctl.workspace.judge import views
from provctl.workspace.judge.contracts import check_contracts
from provctl.workspace.judge.idle_nulls import idle_nulls
from provctl.workspace.judge.resolution import Resolution
from provctl.workspace.judge.rulebook import Rulebook
from provctl.workspace.judge.typed_secrets import typed_secrets
from provctl.workspace.judge.waivers import forbids_nothing, waivers_of
from provctl.workspace.layer.order import Assembler
from provctl.workspace.platform import shared_platform
from provctl.workspace.read.extends import Loader
from provctl.workspace.read.organisation import Organisations
from provctl.workspace.services import each_service

if TYPE_CHECKING:
    from provctl.check.inputs import Input
    from provctl.files.disk import File
    from provctl.lang.session import Session
    from provctl.workspace.judge.rulebook import Policies
    from provctl.workspace.read.extends import Chain
    from provctl.workspace.read.organisation import Organisation


class Resolver:
    """Resolves any number of workspaces, sharing what they have in common."""

    def __init__(
        self, session: Session, settings: Sequence[str] = (), policies: Sequence[File] = ()
    ) -> None:
        self.platform = shared_platform()
        self.files = session.files
        self._loader = Loader(self.platform, session)
        self._organisations = Organisations(session.files, self.platform.modes)
        self._assembler = cache(lambda modes: Assembler(self._loader, modes, settings))
        self._assembler(self.platform.modes)  # a malformed setting is refused at once
        self._rulebook = Rulebook(self.platform, session, policies)

    def organisation(self, file: File | None, folder: str = ".") -> Organisation:
        """That of a workspace or, with None, of a folder."""
        return self._organisations.of(file, folder)

    def files_of(self, file: File) -> set[str]:
        """The real paths of a workspace's layers and `.provctl.yaml` files, readable or not."""
        organisation, chain = self.organisation(file), self._loader.chain(file)
        assembler = self._assembler(organisation.modes)
        chain = assembler.with_presets(chain, assembler.named_mode(chain))
        # A base that does not parse is not in the chain, but its fault is.
        names = [one.file.real for one in chain.files] + [
            one.file or "" for one in chain.diagnostics
        ]
        return set(map(self.files.real_path, [*names, *organisation.paths]))

    def resolve(
        self,
        file: File | None,
        mode: str | None = None,
        *,
        part: Input | None = None,
        folder: str = ".",
    ) -> Resolution:
        """Resolve a workspace or, with None, the mode alone in `folder`. Faults are in the result.

        The workspace may be only a `part` of its file. An unknown `mode` raises ProvctlError.
        """
        organisation, chain = self.organisation(file, folder), self._loader.chain(file, part)
        if mode:
            result = self._in_mode(organisation, chain, organisation.mode(mode))
            result = replace(result, is_mode_given=True)
        else:
            named = self._assembler(organisation.modes).named_mode(chain)
            result = self._in_mode(organisation, chain, named)
            if any(layer.obscures_mode for layer in result.stack.layers):
                result = self._in_any_mode(result, chain)
        layers = [layer.file for layer in result.stack.layers if layer.file]
        return result.with_diagnostics(self._organisations.near_misses(file, folder, layers))

    def _in_any_mode(self, result: Resolution, chain: Chain) -> Resolution:
        """With the mode in doubt, anything else may only follow from a wrong guess."""
        organisation = result.organisation
        others = [name for name in organisation.modes.names if name != result.mode]
        elsewhere = [set(self._in_mode(organisation, chain, one).diagnostics) for one in others]
        common = [one for one in result.diagnostics if all(one in found for found in elsewhere)]
        kept = (*common,) if has_errors(common) else result.diagnostics
        return replace(result, diagnostics=kept, is_complete=False)

    def _in_mode(self, organisation: Organisation, chain: Chain, mode: str) -> Resolution:
        assembler = self._assembler(organisation.modes)
        chain = assembler.with_presets(chain, mode)
        stack, built_in = assembler.stack(chain, mode), organisation.modes[mode].built_in
        # With a base unknown, whatever is missing or inconsistent may be only that.
        is_complete = chain.is_complete and all(layer.is_complete for layer in stack.layers)
        checked = check_contracts(self.platform, stack, built_in, is_complete=is_complete)
        policies = self._rulebook.of_policies(organisation.enforced(mode), stack)
        faults = [*chain.diagnostics, *checked.diagnostics, *policies.faults]
        result = Resolution(
            self.platform,
            organisation,
            chain.top,
            mode,
            stack,
            checked.tree,
            checked.unselected,
            checked.faulty,
            rules=(*self._rulebook.of_mode(built_in), *policies.rules),
            enforced=(*policies.enforced,),
            presets=chain.presets,
            waivers=waivers_of(stack, checked.tree, organisation.no_waivers) if is_complete else (),
            is_complete=is_complete,
        ).with_diagnostics(organisation.with_faults(faults))
        return self._with_findings(result, policies) if is_complete else result

    def _with_findings(self, result: Resolution, policies: Policies) -> Resolution:
        built_in = self._rulebook.of_mode(result.execution_mode.built_in)
        config = views.for_built_in_rules(result.tree, self.platform)
        result = result.with_outcome(run_rules(built_in, config, [*each_service(config)]))
        if policies.rules:
            result = result.with_outcome(run_rules(policies.rules, views.for_policies(result.tree)))
        nulls = policies.dropped + idle_nulls(result.stack, self.platform)
        result = result.with_outcome(Outcome(nulls + typed_secrets(result), []))
        known = {rule.id for rule in (*self.platform.rules, *policies.rules)}
        if policies.faults or not result.organisation.is_complete:
            # A policy that did not load may have had the rule that a waiver names.
            known |= {str(waiver.rule) for waiver in result.waivers}
            unknown = []
        else:
            unknown = self._rulebook.unknown_ids(result.organisation, known)
        return result.with_diagnostics(
            [fault for waiver in result.waivers for fault in waiver.faults(known)]
            + [forbids_nothing(entry, known, result.waivers) for entry in unknown]
        )
