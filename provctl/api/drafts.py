"""What `--fix` and the language server share: checking text that is not on the disk."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from provctl.api.load import confined_file
from provctl.api.options import Options
from provctl.core import limits
from provctl.core.diagnostics import ProvctlError, UsageError
from provctl.files import find
from provctl.files.drafts import DraftFiles
from provctl.files.repository import work_tree
from provctl.lang.watchdog import guarded
from provctl.workspace.judge.resolution import Resolution
from provctl.workspace.resolver import Resolver


def with_drafts(options: Options, drafts: Mapping[str, str], used: set[str]) -> Options:
    """Options under which `drafts` stand for those files, and `used` learns what a run needs."""
    return options.replace(files=partial(DraftFiles, drafts, used))


def workspaces_around(real: str, folder: str) -> list[str]:
    """All that could use a file: those of its work tree or, without one, those under `folder`."""
    try:
        return find.workspaces([work_tree(os.path.dirname(real)) or folder])
    except UsageError:
        return []


def workspaces_extending(real: str, options: Options) -> list[str]:
    """The nearest few workspaces of which a file is a base, a preset or a `.provctl.yaml`."""
    folder = os.path.dirname(real)
    paths = workspaces_around(real, folder)
    paths.sort(key=lambda path: -len(os.path.commonpath([path, folder])))
    found: list[str] = []
    with suppress(ProvctlError), guarded(options.timeout):
        resolver = Resolver(options.validating_session())
        for path in paths:
            with suppress(ProvctlError):
                found += [path] * (real in resolver.files_of(confined_file(path, resolver.files)))
            if len(found) == limits.EDITOR_WORKSPACES:
                break
    return found


def resolved(path: str, options: Options, mode: str) -> Resolution:
    """A workspace that need not be on the disk yet, without the verdict on its objects.

    Unless `mode` names one, it is resolved in its own.
    """
    resolver = Resolver(options.validating_session())
    file = confined_file(path, resolver.files)
    return resolver.resolve(file, resolver.organisation(file).modes.named(mode))
