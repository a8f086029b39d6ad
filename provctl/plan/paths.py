"""A path of the workspace as a container sees it, or as the machine itself does."""

import posixpath
import re

from provctl.plan.model import Home, Runtime, Text
from provctl.plan.stock import stock


def in_runtime(path: str, runtime: Runtime) -> str:
    """An absolute path or, on a host, one that may start with `~`."""
    below_home = re.sub(r"^~(?:/+|$)", "", path)
    if runtime != "host":
        path = posixpath.join(stock().home, below_home)
    if path.startswith("/"):
        return "/" + posixpath.normpath(path).lstrip("/")
    return f"~/{posixpath.normpath(below_home)}".removesuffix("/.")


def with_home(path: str) -> Text:
    return (Home(), path[1:]) if path == "~" or path.startswith("~/") else (path,)


def is_within(path: str, folder: str) -> bool:
    return f"{path}/".startswith(f"{folder}/")
