"""Turns a file's bytes into a Source, however an editor saved them."""

import json
import os
import re
import stat

from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source, Span

_SAVE_AS_UTF8 = "save the file as UTF-8"
# Where Linux's links lead from `/dev/stdin` and from a shell's `<(…)`. No file has such a name.
_OPEN_PIPE = r"/proc/\d+/fd/(?:pipe|socket):\[\d+\]"


def read_source(path: str, name: str, *, shipped: bool = False) -> Source:
    """Read the regular file at `path`, which diagnostics will call `name`."""
    return decode(read_bytes(path, name), name, shipped=shipped)


def read_bytes(path: str, name: str) -> bytes:
    try:
        return _regular_file(path, name)
    except OSError as error:
        raise _unreadable(name, (error.strerror or "read error").lower()) from None
    except ValueError:
        raise _unreadable(name, "no file can have that name") from None


def _regular_file(path: str, name: str) -> bytes:
    # Opening a pipe may wait for ever, and a device may never end.
    if re.fullmatch(_OPEN_PIPE, path) or stat.S_ISFIFO((status := os.stat(path)).st_mode):
        hint = "save it to a file; the input of `validate --contract` or `eval` can be piped to `-`"
        raise file_error("input.unreadable", f"cannot read {name}: it is a pipe", name, hint)
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file"
        raise _unreadable(
            name, f"it is {kind}" if os.access(path, os.R_OK) else "permission denied"
        )
    if status.st_size > limits.FILE_BYTES:
        raise _too_large(name)
    with open(path, "rb") as file:
        return file.read()


def decode(raw: bytes, name: str, *, shipped: bool = False) -> Source:
    """Decode UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    if len(raw) > limits.FILE_BYTES:
        raise _too_large(name)
    encoding = json.detect_encoding(raw)
    try:
        return Source(name, _with_unix_lines(raw.decode(encoding)), shipped=shipped)
    except UnicodeDecodeError as error:
        raise _undecodable(raw, error, encoding, name) from None


def _with_unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n") if "\r" in text else text


def _undecodable(raw: bytes, error: UnicodeDecodeError, encoding: str, name: str) -> ProvctlError:
    source = Source(name, _with_unix_lines(raw.decode(encoding, "replace")))
    # The error's offset may leave out the byte-order mark, so it is counted from the end.
    readable = raw[: len(raw) - len(error.object) + error.start]
    start = len(_with_unix_lines(readable.decode(encoding)))
    message = f"the file is not valid {error.encoding.upper()}"
    if error.encoding == "utf-8":
        message += "; it may have been saved as Latin-1 or Windows-1252"
    span = Span(source, start, start + 1)
    return ProvctlError(Diagnostic("input.encoding", message, span, help=_SAVE_AS_UTF8))


def _unreadable(name: str, reason: str) -> ProvctlError:
    return file_error("input.unreadable", f"cannot read {name}: {reason}", name)


def _too_large(name: str) -> ProvctlError:
    message = f"{name} is larger than {limits.FILE_BYTES // 2**20} MiB"
    return file_error("limit.file-size", message, name)


def file_error(code: str, message: str, name: str, help: str | None = None) -> ProvctlError:
    return ProvctlError(Diagnostic(code, message, Span(Source(name, ""), 0, 0), help=help))
