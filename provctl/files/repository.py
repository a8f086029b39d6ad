"""Finds git work trees, and asks git about them."""

from __future__ import annotations

import os

from provctl.core.diagnostics import UsageError

# Git sets these for a hook. They describe the hook's repository, as seen from its top.
_HOOK_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_COMMON_DIR",
    "GIT_INDEX_FILE",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
)


class GitError(UsageError):
    """Git refuses to work. The message and the help are in its own words."""


class NoGitError(UsageError):
    """Git is not installed."""


def work_tree(folder: str) -> str | None:
    """The top of the work tree that holds `folder`, which is an absolute path."""
    while not os.path.lexists(os.path.join(folder, ".git")):
        if os.path.dirname(folder) == folder:
            return None
        folder = os.path.dirname(folder)
    return folder


def is_top(folder: str) -> bool:
    """Whether nothing above a folder belongs with it. One that an outer repository tracks does."""
    parent = os.path.dirname(folder)
    if parent == folder or not os.path.lexists(os.path.join(folder, ".git")):
        return parent == folder
    outer = work_tree(parent)
    try:
        return not (outer and list_files(outer, f":(literal){os.path.relpath(folder, outer)}"))
    except (GitError, NoGitError):
        return True


def path_from_top(path: str) -> str:
    """What a forge calls a file. One that is in no work tree keeps its name."""
    real = os.path.realpath(path)
    # The tree that we are in comes first, since the file may be in one of its submodules.
    for top in (work_tree(os.getcwd()), work_tree(os.path.dirname(real))):
        if top and is_inside(real, top):
            return os.path.relpath(real, top)
    return path


def is_inside(path: str, folder: str) -> bool:
    return os.path.join(path, "").startswith(os.path.join(folder, ""))


def list_files(folder: str, *options: str) -> set[str]:
    """What `git ls-files` gives in `folder`, as paths that start with it."""
    names = git(folder, "ls-files", "-z", *options, index=_index_of_commit(folder))
    return {os.path.normpath(os.path.join(folder, name)) for name in names.split("\0") if name}


def git(folder: str, *arguments: str, index: str | None = None) -> str:
    return os.fsdecode(git_bytes(folder, *arguments, index=index))


def git_bytes(folder: str, *arguments: str, index: str | None = None) -> bytes:
    """Git's output about the repository that holds `folder`. Raises GitError if it fails."""
    import subprocess

    env = {name: value for name, value in os.environ.items() if name not in _HOOK_VARIABLES}
    env |= {"GIT_INDEX_FILE": index} if index else {}
    command = ["git", "-c", "core.fsmonitor=false", "-C", folder, *arguments]
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env=env)
    except OSError as error:
        raise NoGitError(f"this needs git: {error.strerror}") from None
    if done.returncode:
        reason, _, advice = os.fsdecode(done.stderr).strip().partition("\n")
        raise GitError(
            f"git says: {reason.removeprefix('fatal: ')}", " ".join(advice.split()) or None
        )
    return done.stdout


def _index_of_commit(folder: str) -> str | None:
    """The temporary index of `git commit -a` or `git commit FILE`, if it is this repository's."""
    index = os.environ.get("GIT_INDEX_FILE", "")
    if not os.path.isabs(index):
        return None
    own = git(folder, "rev-parse", "--absolute-git-dir").removesuffix("\n")
    return index if os.path.realpath(os.path.dirname(index)) == os.path.realpath(own) else None
