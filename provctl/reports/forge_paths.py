"""How the reports for forges name a file."""

import os

from provctl.core.source import Source
from provctl.files.repository import path_from_top


def forge_path(source: Source) -> str:
    """From the top of the repository. Such names as `<stdin>` and `--set` stay as they are."""
    is_file = not source.shipped and os.path.lexists(source.name)
    return path_from_top(source.name) if is_file else source.name
