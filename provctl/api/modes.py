"""The modes to choose from."""

from typing import Any

from provctl.api.options import Options
from provctl.api.plain import plain
from provctl.lang.watchdog import guarded
from provctl.workspace.resolver import Resolver


def mode_configs() -> dict[str, dict[str, Any]]:
    """The resolved config of each mode alone."""
    with guarded():
        resolver = Resolver(Options().validating_session())
        names = resolver.platform.modes.names
        return {name: plain(resolver.resolve(None, name).config) for name in names}
