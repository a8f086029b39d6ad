"""The rules that apply to a workspace: the built-in ones, and those of its policies."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.check.rules import read_policy, shipped_rules
from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Span
from provctl.lang.runtime.errors import EvalError

if TYPE_CHECKING:
    from provctl.check.rules import Policy
    from provctl.files.disk import File
    from provctl.workspace.platform import Platform


class Rulebook:
    """Loads each file of rules once."""

    def __init__(self, platform: Platform) -> None:
        self.session = platform.session
        self.built_in = shipped_rules(platform.load("contracts/rules.ncl"))
        self._policies: dict[str, Policy] = {}

    def policy(self, file: File) -> Policy:
        """Raises ProvctlError if the file is no record."""
        if file.real not in self._policies:
            start = Span(self.session.files.read(file), 0, 0)
            try:
                self._policies[file.real] = read_policy(self.session.load_file(file), start)
            except EvalError as error:
                raise ProvctlError(error.at(start).diagnostic()) from None
        return self._policies[file.real]
