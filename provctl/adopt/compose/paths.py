"""Paths in a Compose file, as the workspace has to write them, and what lies there."""

import os
import re
from collections.abc import Iterator

from provctl.adopt.draft import Record
from provctl.adopt.names import fits
from provctl.core.diagnostics import ProvctlError
from provctl.files.disk import Files
from provctl.files.repository import is_inside, work_tree
from provctl.masking import literal_secrets
from provctl.workspace.services import moved

# More is a program's source or its data, and no configuration.
_MOST_FILES = 100
_URL = r"git@|github\.com/|[a-z+-]+://"


class Paths:
    """`project` is the Compose file's folder, and `home` the workspace's."""

    def __init__(self, project: str, home: str) -> None:
        self.project = os.path.realpath(project)
        self._home = os.path.realpath(home)
        self._tree = work_tree(self._home)

    def absolute(self, text: str) -> str:
        return os.path.normpath(os.path.join(self.project, text.replace("\0", "")))

    def is_near(self, text: str) -> bool:
        """Whether it belongs to the project, and the workspace may name it."""
        path = self.absolute(text)
        is_own = not os.path.isabs(text) or (is_inside(path, self.project) and self.project != "/")
        real = os.path.realpath(path)
        is_allowed = not self._tree or (
            is_inside(real, self._tree) and ".git" not in real.split("/")
        )
        return is_own and is_allowed and not text.startswith("~")

    def written(self, text: str) -> str:
        if text.startswith("~") or re.match(_URL, text):
            return f"https://{text}" if text.startswith("github.com/") else text
        path = self.absolute(text)
        return moved(path, self.project, self._home) if self.is_near(text) else path

    def configuration(self, text: str) -> dict[str, str] | None:
        """The texts of a file, or of those in a folder. None for what is more than a few texts."""
        path, files, found = self.absolute(text), Files(), dict[str, str]()
        if not self.is_near(text) or is_inside(self._home, os.path.realpath(path)):
            return None
        for count, one in enumerate(_walk(path)):
            below = one.removeprefix(path)
            is_plain = os.path.isfile(one) and self.is_near(os.path.relpath(one, self.project))
            if count == _MOST_FILES or not is_plain or not fits("MountPath", f"/a{below}"):
                return None
            try:
                found[below] = files.read_bytes(files.given(one)).decode()
            except (ProvctlError, UnicodeDecodeError):
                return None
        is_text = any(found.values()) and not any("\0" in one for one in found.values())
        return found if is_text else None


def has_secret(target: str, texts: dict[str, str]) -> bool:
    files: Record = {target + below: {"content": text} for below, text in texts.items()}
    return any(literal_secrets(files))


def _walk(path: str) -> Iterator[str]:
    """The files, and any link to a folder."""
    if not os.path.isdir(path):
        yield path
    for folder, folders, names in os.walk(path):
        links = [name for name in folders if os.path.islink(os.path.join(folder, name))]
        yield from (os.path.join(folder, name) for name in (*names, *links))
