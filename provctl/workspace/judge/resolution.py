"""The outcome of resolving one workspace in one mode."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from provctl.lang.convert import untagged

if TYPE_CHECKING:
    from provctl.check.checker import Checked
    from provctl.check.rules import Rule
    from provctl.core.data import Data, FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.files.disk import File
    from provctl.lang.convert import Tree
    from provctl.workspace.judge.selection import Unselected
    from provctl.workspace.judge.waivers import Waiver
    from provctl.workspace.layer.stack import Stack
    from provctl.workspace.platform import Platform


class Resolution:
    """One workspace in one mode. `tree` can be trusted unless `diagnostics` has errors."""

    def __init__(self, platform: Platform, file: File | None, mode: str, stack: Stack) -> None:
        self.platform = platform
        self.file = file
        self.mode = mode
        self.stack = stack
        self.tree: Tree = {}
        self.unselected: list[Unselected] = []
        self.waivers: list[Waiver] = []
        self.diagnostics: list[Diagnostic] = []
        self.faulty: list[FieldPath] = []
        self.rules: list[Rule] = []
        self.is_complete = True  # False if a base or the mode could not be had
        self.is_mode_given = False  # True if the caller chose the mode, whichever the files name

    @cached_property
    def config(self) -> dict[str, Data]:
        """The result as plain data, in the contract's order."""
        config = untagged(self.tree)
        assert isinstance(config, dict)
        return config

    def add(self, checked: Checked) -> None:
        self.diagnostics += checked.diagnostics
        self.faulty += checked.faulty

    def refuse(self, diagnostics: list[Diagnostic]) -> None:
        """Add diagnostics, and keep rules from reading the fields that they are about."""
        self.diagnostics += diagnostics
        self.faulty += [one.steps for one in diagnostics if one.steps]

    def masked(self, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
        if not diagnostics:
            return diagnostics
        from provctl.check.secrets import hide

        inputs = [layer.input for layer in self.stack.layers if layer.kind in ("file", "set")]
        return hide(diagnostics, [(one, self.platform.secret_fields(one.data)) for one in inputs])
