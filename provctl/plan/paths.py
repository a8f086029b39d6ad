"""A path of the workspace as a container sees it, or as the machine itself does."""

import posixpath
import re
from functools import lru_cache

from provctl.plan.entries import Entry
from provctl.plan.model import Home, Runtime, Text
from provctl.plan.stock import stock


@lru_cache(maxsize=1024)
def in_runtime(path: str, runtime: Runtime) -> str:
    """An absolute path or, on a host, one that may start with `~`."""
    below_home = re.sub(r"^~(?:/+|$)", "", path)
    if runtime != "host":
        path = posixpath.join(stock().home, below_home)
    if path.startswith("/"):
        return "/" + posixpath.normpath(path).lstrip("/")
    return f"~/{posixpath.normpath(below_home)}".removesuffix("/.")


def is_personal(entry: Entry) -> bool:
    """Whether, on a host, it belongs to the user in whose home folder it has its files."""
    local, settings = entry.settings.local, entry.settings
    if local is None:
        return False
    # A bare name is a program in the usual folders.
    program = local.binary_path if "/" in (local.binary_path or "") else None
    own = (program, local.data_dir, local.config_path)
    sources = [one.source or "" for _, each in entry.processes() for one in each.volumes.values()]
    return any(path and not path.startswith("/") for path in own) or any(
        path.startswith("~") for path in (settings.working_dir or "", *sources)
    )


def with_home(path: str) -> Text:
    return (Home(), path[1:]) if path == "~" or path.startswith("~/") else (path,)


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder}/")
