"""The rules that apply to a workspace: those of its mode, and those of its policies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check.inputs import placed
from provctl.check.rules import Policy, read_policy
from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Span
from provctl.lang.runtime.errors import EvalError

if TYPE_CHECKING:
    from provctl.check.rules import Rule
    from provctl.files.disk import File
    from provctl.lang.convert import Tree
    from provctl.lang.session import Session
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.platform import Platform


class Rulebook:
    """Loads each policy once."""

    def __init__(self, platform: Platform, session: Session) -> None:
        self._platform = platform
        self._session = session
        self._policies: dict[str, Policy] = {}

    def of_mode(self, mode: str) -> list[Rule]:
        modes = self._platform.modes
        foreign = modes.safeguards - modes[mode].safeguards
        return [rule for rule in self._platform.rules if rule.id not in foreign]

    def of_policies(self, stack: Stack) -> Policy:
        """The rules of all the policies that the layers list."""
        if stack.data.get("policies") is None:
            return Policy([], [])
        shape = self._platform.directives.child("policies")
        checked = self._platform.checker.check(stack, ("policies",), shape)
        found, loaded = Policy([], checked.diagnostics), set[str]()
        for index, reference in enumerate(checked.tree if isinstance(checked.tree, list) else ()):
            try:
                file = self._find(stack, index, reference)
                if file and file.real not in loaded:
                    loaded.add(file.real)
                    found.rules.extend(self._load(file).rules)
                    found.faults.extend(self._load(file).faults)
            except ProvctlError as error:
                found.faults.extend(placed(error.diagnostics, stack, ("policies", index)))
        return found

    def _find(self, stack: Stack, index: int, reference: Tree) -> File | None:
        winner = stack.winner(("policies", index))
        if winner is None or not isinstance(reference, str):
            return None
        files = self._session.files
        return files.find(reference, winner.layer.file or files.given("--set"), None, search=False)

    def _load(self, file: File) -> Policy:
        """Raises ProvctlError if the file is no record."""
        if file.real not in self._policies:
            start = Span(self._session.files.read(file), 0, 0)
            try:
                self._policies[file.real] = read_policy(self._session.load_file(file), start)
            except EvalError as error:
                raise ProvctlError(error.at(start).diagnostic()) from None
        return self._policies[file.real]
