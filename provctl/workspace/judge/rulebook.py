"""The rules that apply to a workspace: those of its mode, and those of its policies."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, NamedTuple

from provctl.check.inputs import focus
from provctl.check.own_file import OwnValue
from provctl.check.rules import Finding, Policy, load_policy
from provctl.core.diagnostics import ProvctlError

if TYPE_CHECKING:
    from provctl.check.rules import Rule
    from provctl.core.diagnostics import Diagnostic
    from provctl.files.disk import File
    from provctl.lang.session import Session
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.layer.value import Layer
    from provctl.workspace.platform import Platform
    from provctl.workspace.read.organisation import Organisation


class Policies(NamedTuple):
    """`enforced` are among the `rules`. `dropped` says which policies a `null` has removed."""

    rules: list[Rule]
    enforced: list[Rule]
    faults: list[Diagnostic]
    dropped: list[Finding]


class Rulebook:
    """Loads each policy once. The `given` ones apply to every workspace."""

    def __init__(self, platform: Platform, session: Session, given: Sequence[File]) -> None:
        self._platform = platform
        self._session = session
        self._given = given
        self._policies: dict[str, Policy] = {}

    def of_mode(self, built_in: str) -> list[Rule]:
        modes = self._platform.modes
        foreign = modes.safeguards - modes[built_in].safeguards
        return [rule for rule in self._platform.rules if rule.id not in foreign]

    def of_policies(self, enforced: Sequence[OwnValue], stack: Stack) -> Policies:
        """All of them run, whichever ids they share, so that no rule can stand in for another."""
        listed, faults = self._listed(stack)
        own = self._files_of(enforced, faults)
        files = own | {file.real: file for file in self._given} | self._files_of(listed, faults)
        loaded = {real: self._load(file) for real, file in files.items()}
        return Policies(
            [rule for policy in loaded.values() for rule in policy.rules],
            [rule for real in own for rule in loaded[real].rules],
            faults + [fault for policy in loaded.values() for fault in policy.faults],
            self._dropped(stack, files),
        )

    def unknown_ids(self, organisation: Organisation, known: Collection[str]) -> list[OwnValue]:
        """The entries of `no_waivers` that name no rule, not even one of another mode."""
        unknown = [entry for entry in organisation.no_waivers if entry.value not in known]
        modes = organisation.modes.names if unknown else []
        files = self._files_of([one for mode in modes for one in organisation.enforced(mode)], [])
        elsewhere = {rule.id for file in files.values() for rule in self._load(file).rules}
        return [entry for entry in unknown if entry.value not in elsewhere]

    def _listed(self, stack: Stack) -> tuple[list[OwnValue], list[Diagnostic]]:
        if stack.data.get("policies") is None:
            return [], []
        shape = self._platform.directives.child("policies")
        references, faults, _ = self._platform.checker.check(stack, ("policies",), shape)
        entries = [
            OwnValue(self._file_of(winner.layer), stack, ("policies", index))
            for index, reference in enumerate(references if isinstance(references, list) else ())
            if isinstance(reference, str) and (winner := stack.winner(("policies", index)))
        ]
        return entries, faults

    def _dropped(self, stack: Stack, kept: Collection[str]) -> list[Finding]:
        removing = [one for one in stack.layers if ("policies",) in one.removals]
        below = stack.layers[: stack.layers.index(removing[-1])] if removing else ()
        entries = [
            entry
            for layer in below
            for entry in OwnValue(self._file_of(layer), layer.input, layer.prefix).strings(
                "policies"
            )
        ]
        names = [
            file.name for real, file in self._files_of(entries, []).items() if real not in kept
        ]
        if not names:
            return []
        rule = self._platform.rule("dropped-policy")
        message = f"this drops the rules of {', '.join(names)}, which a layer below lists"
        hint = "remove it, and waive only the rules that do not apply here"
        span = focus(removing[-1].locate(("policies",)))
        return [Finding(rule, [("policies",)], message, rule.severity, hint, span=span)]

    def _file_of(self, layer: Layer) -> File:
        return layer.file or self._session.files.given("--set")

    def _files_of(self, entries: Sequence[OwnValue], faults: list[Diagnostic]) -> dict[str, File]:
        """By their real paths. `faults` is added to."""
        files = []
        for entry in entries:
            try:
                files.append(entry.find(self._session.files))
            except ProvctlError as error:
                faults += error.diagnostics
        return {file.real: file for file in files}

    def _load(self, file: File) -> Policy:
        if file.real not in self._policies:
            try:
                self._policies[file.real] = load_policy(file, self._session)
            except ProvctlError as error:
                self._policies[file.real] = Policy([], error.diagnostics)
        return self._policies[file.real]
