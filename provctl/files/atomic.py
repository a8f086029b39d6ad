"""Replaces a file, so that no reader and no interruption ever meets half of it."""

import errno
import os
import re
import shutil
import tempfile
from contextlib import suppress

from provctl.formats.text import file_error


def write_whole(path: str, content: bytes) -> None:
    """A file keeps its mode and owner, and a symbolic link stays one."""
    try:
        if _is_stream(path):
            with open(path, "ab") as stream:
                stream.write(content)
        else:
            _replace(os.path.realpath(path), content)
    except OSError as error:
        message = f"cannot write {path}: {(error.strerror or 'write error').lower()}"
        raise file_error("export.io", message, path) from None


def is_read_only(real: str) -> bool:
    """Root could write to it all the same, but that is not what its mode asks for."""
    return os.path.exists(real) and not (os.access(real, os.W_OK) and os.stat(real).st_mode & 0o222)


def keep_access(old: str, new: str) -> None:
    """Whoever could read a file still can, and no one else."""
    if not os.path.exists(old):
        return
    status = os.stat(old)
    for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
        with suppress(OSError, AttributeError):  # only root may give a file away
            os.chown(new, owner, group)
    shutil.copymode(old, new)


def _is_stream(path: str) -> bool:
    """A pipe or a device cannot be replaced, nor may the file that standard output leads to."""
    is_open = re.fullmatch(r"/dev/std(out|err)|/(dev|proc/\w+)/fd/\d+", os.path.abspath(path))
    return bool(is_open) or (os.path.exists(path) and not os.path.isfile(path))


def _replace(real: str, content: bytes) -> None:
    if is_read_only(real):
        raise OSError(errno.EACCES, "it is read-only")
    # In a private folder, the draft can have the mode that the umask gives a new file.
    with tempfile.TemporaryDirectory(prefix=".provctl-", dir=os.path.dirname(real)) as folder:
        with open(os.path.join(folder, "draft"), "wb") as draft:
            draft.write(content)
            draft.flush()
            os.fsync(draft.fileno())
        keep_access(real, draft.name)
        os.replace(draft.name, real)
