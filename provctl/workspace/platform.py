"""The shipped contracts, modes and rules, loaded once for any number of workspaces."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl.check.checker import Checker
from provctl.check.rules import shipped_rules
from provctl.core.data import part_of
from provctl.lang.convert import to_data
from provctl.lang.runtime.records import Record
from provctl.lang.session import load_shipped
from provctl.lang.watchdog import per_thread
from provctl.workspace.modes import Modes, shipped_input

if TYPE_CHECKING:
    from provctl.check.nickel_input import NickelInput
    from provctl.check.rules import Rule
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree


class NoPlatform(NamedTuple):
    """What `platform: false` lays over a workspace, and the fields that nothing reads then."""

    settings: NickelInput
    unread: list[FieldPath]


class Platform:
    """What `contracts/` and `modes/` say. It holds nothing of a user's."""

    def __init__(self) -> None:
        contracts = load_shipped("contracts/config.ncl")
        assert isinstance(contracts, Record)
        self._contract = contracts.get("Config")
        self.checker = self.new_checker()
        self.shape = self.checker.shape
        self.directives = self.checker.describer.shape(contracts.get("Directives"))
        self.modes = Modes()

    def new_checker(self) -> Checker:
        """For a user's own contracts, which a checker would keep for as long as it lives."""
        return Checker(self._contract, "the workspace")

    @cached_property
    def rules(self) -> list[Rule]:
        return shipped_rules(load_shipped("contracts/rules.ncl"))

    def rule(self, id: str) -> Rule:
        [rule] = [one for one in self.rules if one.id == id]
        return rule

    @cached_property
    def no_platform(self) -> NoPlatform:
        record: Any = load_shipped("modes/no_platform.ncl")
        unread: Any = to_data(record.lazy("unread"))
        return NoPlatform(shipped_input(record.get("settings")), [*map(tuple, unread)])

    @cached_property
    def kubernetes(self) -> Checker:
        return Checker(load_shipped("contracts/catalog/kubernetes.ncl"))

    def secret_fields(self, settings: Tree, path: FieldPath = ()) -> list[FieldPath]:
        """The fields that a contract calls `Secret`, such as the data of a Kubernetes Secret."""
        from provctl.check.secrets import secret_fields

        paths = secret_fields(settings, self.shape, path)
        resources, sections = part_of(settings, "resources"), part_of(settings, "modes")
        # A lone object where an array belongs is a fault, whose excerpt may hold its data.
        if isinstance(resources, dict):
            paths += secret_fields(resources, self.kubernetes.shape, (*path, "resources"))
        for index, resource in enumerate(resources if isinstance(resources, list) else ()):
            paths += secret_fields(resource, self.kubernetes.shape, (*path, "resources", index))
        for key, section in sections.items() if isinstance(sections, dict) else ():
            paths += self.secret_fields(section, (*path, "modes", key))
        return paths


shared_platform = per_thread(Platform)
