"""The modes to choose from."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from provctl.api.options import Options
from provctl.api.plain import plain
from provctl.core.diagnostics import ProvctlError, has_errors, in_file_order
from provctl.lang.watchdog import guarded
from provctl.workspace.judge.stand_ins import sound_config
from provctl.workspace.resolver import Resolver

if TYPE_CHECKING:
    from provctl.workspace.modes import Modes


def modes_in(folder: str, resolver: Resolver | None = None) -> Modes:
    """Those of a workspace in that folder. Raises ProvctlError if some cannot be had."""
    with guarded():
        organisation = (resolver or Resolver(Options().validating_session())).organisation(
            None, folder
        )
    if has_errors(organisation.diagnostics):
        raise ProvctlError(*in_file_order(organisation.diagnostics))
    return organisation.modes


def mode_configs(folder: str) -> dict[str, dict[str, Any]]:
    """The resolved config of each mode alone. That of a team's mode also says what it is `from`."""
    configs: dict[str, dict[str, Any]] = {}
    with guarded():
        resolver = Resolver(Options().validating_session())
        for name in modes_in(folder, resolver).names:
            result = resolver.resolve(None, name, folder=folder)
            if not result.is_complete:
                raise ProvctlError(*in_file_order(result.diagnostics))
            configs[name] = plain(sound_config(result).config)
            for own in result.execution_mode.definitions[-1:]:
                # A preset may leave required settings to the workspaces.
                parent = result.execution_mode.lineage[-2]
                configs[name] = configs[parent] | configs[name] | {"from": parent}
                configs[name]["description"] = own.at("doc").value or configs[name]["description"]
    return configs
