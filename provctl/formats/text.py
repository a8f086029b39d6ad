"""Turns a file's bytes into a Source, however an editor saved them."""

import codecs
import os
import stat

from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source, Span

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF8, "UTF-8"),
    (codecs.BOM_UTF32_LE, "UTF-32-LE"),
    (codecs.BOM_UTF32_BE, "UTF-32-BE"),
    (codecs.BOM_UTF16_LE, "UTF-16-LE"),
    (codecs.BOM_UTF16_BE, "UTF-16-BE"),
)
_SAVE_AS_UTF8 = "save the file as UTF-8"


def read_source(path: str, name: str, *, shipped: bool = False) -> Source:
    """Read the regular file at `path`, which diagnostics will call `name`."""
    try:
        raw = _read_bytes(path, name)
    except OSError as error:
        raise _unreadable(name, (error.strerror or "read error").lower()) from None
    except ValueError:
        raise _unreadable(name, "no file can have that name") from None
    return decode(raw, name, shipped=shipped)


def _read_bytes(path: str, name: str) -> bytes:
    status = os.stat(path)
    # Opening a pipe may wait for ever, and a device may never end.
    if not stat.S_ISREG(status.st_mode):
        kind = "a folder" if stat.S_ISDIR(status.st_mode) else "not a regular file"
        raise _unreadable(
            name, f"it is {kind}" if os.access(path, os.R_OK) else "permission denied"
        )
    if status.st_size > limits.FILE_BYTES:
        raise _too_large(name)
    # `open` makes twice as many system calls, which shows on thousands of small files.
    descriptor = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0))
    try:
        raw = os.read(descriptor, status.st_size + 1)
        while len(raw) != status.st_size and (more := os.read(descriptor, limits.FILE_BYTES)):
            raw += more
    finally:
        os.close(descriptor)
    return raw


def decode(raw: bytes, name: str, *, shipped: bool = False) -> Source:
    """Decode UTF-8, or the encoding that a byte-order mark names."""
    if len(raw) > limits.FILE_BYTES:
        raise _too_large(name)
    encoding = "UTF-8"
    for mark, marked in _MARKS if raw[:1] in b"\xef\xff\xfe\0" else ():
        if raw.startswith(mark):
            raw, encoding = raw[len(mark) :], marked
            break
    else:
        if len(raw) > 1 and 0 in raw[:2]:
            message = "the file is binary, or UTF-16 without a byte-order mark"
            raise file_error("input.encoding", message, name, _SAVE_AS_UTF8)
    try:
        return Source(name, _with_unix_lines(raw.decode(encoding)), shipped=shipped)
    except UnicodeDecodeError as error:
        raise _undecodable(raw, error.start, encoding, name) from None


def _with_unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n") if "\r" in text else text


def _undecodable(raw: bytes, bad_byte: int, encoding: str, name: str) -> ProvctlError:
    source = Source(name, _with_unix_lines(raw.decode(encoding, "replace")))
    start = len(_with_unix_lines(raw[:bad_byte].decode(encoding)))
    message = f"the file is not valid {encoding}"
    if encoding == "UTF-8":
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
