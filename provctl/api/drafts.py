"""What `--fix` and the language server share: checking text that is not on the disk."""

from __future__ import annotations

import os
from collections.abc import Mapping
from functools import partial

from provctl.api.options import Options
from provctl.core.diagnostics import UsageError
from provctl.files import find
from provctl.files.drafts import DraftFiles
from provctl.files.repository import work_tree


def with_drafts(options: Options, drafts: Mapping[str, str], used: set[str]) -> Options:
    """Options under which `drafts` stand for those files, and `used` learns what a run needs."""
    return options.replace(files=partial(DraftFiles, drafts, used))


def workspaces_around(real: str, folder: str) -> list[str]:
    """All that could use a file: those of its work tree or, without one, those under `folder`."""
    try:
        return find.workspaces([work_tree(os.path.dirname(real)) or folder])
    except UsageError:
        return []
