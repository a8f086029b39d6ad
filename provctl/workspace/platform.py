"""The shipped contracts and modes, loaded once for any number of workspaces."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from provctl.check import shapes as s
from provctl.check.checker import Checker
from provctl.check.nickel_input import NickelInput
from provctl.core import shipped
from provctl.core.data import part_of
from provctl.core.spelling import did_you_mean
from provctl.lang.runtime.records import Record

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.values import Value
    from provctl.lang.session import Session


class Platform:
    """What `contracts/` and `modes/` say."""

    def __init__(self, session: Session) -> None:
        self.session = session
        contracts = self.load("contracts/config.ncl")
        assert isinstance(contracts, Record)
        self.checker = Checker(contracts.get("Config"), "the workspace")
        self.shape = self.checker.shape
        self.directives = self.checker.describer.shape(contracts.get("Directives"))
        names = self.shape.child("mode_name").find(s.EnumShape)
        assert names is not None
        self.mode_names = list(names.tags)
        self.default_mode = self.mode_names[0]
        self._presets: dict[str, NickelInput] = {}

    def load(self, relative: str) -> Value:
        return self.session.load(shipped.path(relative))

    @cached_property
    def kubernetes(self) -> Checker:
        return Checker(self.load("contracts/catalog/kubernetes.ncl"))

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

    def preset(self, mode: str) -> NickelInput:
        if mode not in self._presets:
            file = self.session.files.given(shipped.path(f"modes/{mode}.ncl"))
            preset = NickelInput(self.session.files.read(file))
            preset.data = preset.read(self.session.load_file(file))
            self._presets[mode] = preset
        return self._presets[mode]

    def mode_named(self, text: str) -> str | None:
        """The mode that `text` spells: `multi-user` and `multiuser` are `multi_user`."""
        for name in self.mode_names:
            if text in (name, name.replace("_", "-"), name.replace("_", "")):
                return name
        return None

    def mode_hint(self, text: str) -> str:
        return did_you_mean(text, self.mode_names) or f"the modes are {', '.join(self.mode_names)}"
