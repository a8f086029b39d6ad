"""Changes some words of a file, and no other byte: its encoding, line ends and mode stay."""

from __future__ import annotations

import json
from typing import NamedTuple

from provctl.core.source import Source
from provctl.files.atomic import write_whole
from provctl.formats import decode
from provctl.formats.text import file_error


class ChangedFile(NamedTuple):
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
        write_whole(self.before.name, text.encode(codec))


def _joined(lines: list[str], ends: list[str]) -> str:
    return "".join(line + end for line, end in zip(lines, ends, strict=True))
