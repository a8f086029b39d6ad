"""The files that a service is given."""

import base64
import posixpath
import re
from collections.abc import Callable

from provctl.core.data import FieldPath, Fields
from provctl.plan import secret_references
from provctl.plan.config_view import FileSettings
from provctl.plan.entries import Entry
from provctl.plan.model import MountedFile, Runtime, SecretKey
from provctl.plan.process import platform_path
from provctl.plan.stock import stock


def platform_files(entry: Entry, config: Fields, runtime: Runtime) -> list[MountedFile]:
    """The platform's tokens and certificates."""
    # One file may serve twice, as a certificate and its key do. The first field names it.
    by_path: dict[str, MountedFile] = {}
    for one in stock().secret_files if entry.profile.is_platform else ():
        if path := platform_path(config, one.path, runtime):
            secret, name = SecretKey(secret=one.secret, key=one.key), one.key.replace(".", "-")
            file = MountedFile(origin=one.path, name=name, path=path, content=secret, in_place=True)
            by_path.setdefault(path, file)
    return list(by_path.values())


class StatedFiles:
    """Names one service's files apart. `fill` puts the addresses into a text."""

    def __init__(self, entry: Entry, fill: Callable[[str], str]) -> None:
        self._entry = entry
        self._fill = fill
        self._names: set[str] = set()

    def over(
        self, files: list[MountedFile], stated: dict[str, FileSettings], path: FieldPath
    ) -> list[MountedFile]:
        """A stated file takes the place of one at its path."""
        self._names.update(file.name for file in files)
        own = [self._file(target, settings, (*path, target)) for target, settings in stated.items()]
        return list({file.path: file for file in (*files, *own)}.values())

    def _file(self, target: str, settings: FileSettings, origin: FieldPath) -> MountedFile:
        target = target.rstrip("/")
        content: str | bytes | SecretKey = self._fill(settings.content or "")
        if settings.secret:
            reference = secret_references.parse(f"${{secret:{settings.secret}}}", self._entry.name)
            content = secret_references.only_secret(reference) or ""
        elif settings.base64:
            content = base64.b64decode(settings.base64)
        name = re.sub(r"[^A-Za-z0-9_.-]", "_", posixpath.basename(target))[-100:].lstrip(".")
        return MountedFile(
            origin=origin,
            name=secret_references.unused(name or "file", self._names),
            path=target,
            content=content,
            mode=int(settings.mode, 8) if settings.mode else None,
        )
