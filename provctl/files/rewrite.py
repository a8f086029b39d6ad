"""Changes some words of a file, and no other byte: its encoding, line ends and mode stay."""

from __future__ import annotations

import errno
import json
import os
import shutil
import tempfile
from contextlib import suppress
from typing import NamedTuple

from provctl.core.source import Source
from provctl.formats import decode
from provctl.formats.text import file_error


class Change(NamedTuple):
    """A file's text before and after. Both have the same number of lines."""

    before: Source
    after: str

    def as_saved(self, *texts: str) -> tuple[list[str], str]:
        """Texts with the file's own byte-order mark and line ends, and its codec.

        Raises ProvctlError if the file is no longer what it was.
        """
        name = self.before.name
        try:
            with open(name, "rb") as file:
                raw = file.read()
        except OSError:
            raw = b""
        if decode(raw, name).text != self.before.text:
            raise file_error("export.io", f"{name} changed while it was being fixed", name)
        codec = json.detect_encoding(raw).removesuffix("-sig")
        if codec in ("utf-16", "utf-32"):
            codec += "-le" if raw[0] == 0xFF else "-be"
        saved = raw.decode(codec)
        mark = "\ufeff" * saved.startswith("\ufeff")
        ends = ["\r\n" if line.endswith("\r") else "\n" for line in saved.split("\n")[:-1]]
        return [mark + _joined(text.split("\n"), [*ends, ""]) for text in texts], codec

    def write(self) -> None:
        """Replace the file in one step, so that nobody ever reads half of it."""
        [text], codec = self.as_saved(self.after)
        name = self.before.name
        try:
            _replace(os.path.realpath(name), text.encode(codec))
        except OSError as error:
            reason = (error.strerror or "write error").lower()
            raise file_error("export.io", f"cannot write {name}: {reason}", name) from None


def _joined(lines: list[str], ends: list[str]) -> str:
    return "".join(line + end for line, end in zip(lines, ends, strict=True))


def _replace(real: str, content: bytes) -> None:
    status = os.stat(real)
    if not (os.access(real, os.W_OK) and status.st_mode & 0o222):
        raise OSError(errno.EACCES, "it is read-only")
    descriptor, draft = tempfile.mkstemp(prefix=".provctl-", dir=os.path.dirname(real))
    try:
        with open(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        with suppress(OSError, AttributeError):  # only root may give a file away
            os.chown(draft, status.st_uid, status.st_gid)
        shutil.copymode(real, draft)
        os.replace(draft, real)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
