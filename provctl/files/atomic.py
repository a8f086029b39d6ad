"""Replaces a file, so that no reader and no interruption ever meets half of it."""

import os
import shutil
import tempfile

from provctl.core.diagnostics import Diagnostic, ProvctlError


def write_whole(path: str, content: bytes) -> None:
    """A file keeps its mode, and a symbolic link stays one."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # such as a pipe, which cannot be replaced
                device.write(content)
        else:
            _replace(os.path.realpath(path), content)
    except OSError as error:
        message = f"cannot write {path}: {(error.strerror or 'write error').lower()}"
        raise ProvctlError(Diagnostic("export.io", message)) from None


def _replace(real: str, content: bytes) -> None:
    # In a private folder, the draft can have the mode that the umask gives a new file.
    with tempfile.TemporaryDirectory(prefix=".provctl-", dir=os.path.dirname(real)) as folder:
        with open(os.path.join(folder, "draft"), "wb") as draft:
            draft.write(content)
            draft.flush()
            os.fsync(draft.fileno())
        if os.path.exists(real):
            shutil.copymode(real, draft.name)
        os.replace(draft.name, real)
