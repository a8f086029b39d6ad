"""A store for parsed modules and parser tables in the user's cache folder.

An entry holds its whole key and a checksum, so a hash collision, a half-written file or a damaged
one is only a miss. Nothing here ever fails: without a cache, provctl is slower and no different.

A user's file has one entry, which each edit replaces. No search can tell which of its strings is a
secret, since another file may be what makes it one, so the whole entry is sealed with the text.
"""

import os
import pickle
import re
import sys
import zlib
from _thread import get_ident
from contextlib import suppress
from functools import cache

from provctl.core import limits, shipped
from provctl.core.version import __version__


def load(key: str, file: str | None = None) -> object | None:
    """What `store` last kept under `key`, if it is intact."""
    header = _header(key)
    try:
        with open(_entry(file or key), "rb") as entry:
            content = entry.read() if _is_ours(entry.fileno()) else b""
    except OSError:
        return None
    content = _sealed(content, header) if file else content
    payload = memoryview(content)[len(header) + 4 :]
    if not content.startswith(header + _checksum(payload)):
        return None
    value: object = pickle.loads(payload)
    return value


def store(key: str, value: object, file: str | None = None) -> None:
    """Keep `value` for later runs, if the cache folder can be written.

    With `file`, the key is the text of that file of the user's.
    """
    header, entry = _header(key), _entry(file or key)
    draft = f"{entry}.{os.getpid()}.{get_ident()}"
    try:
        payload = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        content = header + _checksum(payload) + payload
        os.makedirs(os.path.dirname(entry), mode=0o700, exist_ok=True)
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as written:
            written.write(_sealed(content, header) if file else content)
        os.replace(draft, entry)
        _prune_once(os.path.dirname(entry))
    except (OSError, RecursionError):
        with suppress(OSError):
            os.remove(draft)


def _entry(name: str) -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    folder = os.environ.get("PROVCTL_CACHE_DIR") or os.path.join(home, "provctl")
    header = _header(name)
    return os.path.join(folder, f"entry-{zlib.crc32(header):08x}{zlib.adler32(header):08x}")


def _sealed(content: bytes, header: bytes) -> bytes:
    """Hides content from anyone who lacks the header. The same call brings it back."""
    from hashlib import shake_256

    stream = shake_256(header).digest(len(content))
    return (int.from_bytes(content) ^ int.from_bytes(stream)).to_bytes(len(content))


@cache
def _prune_once(folder: str) -> None:
    """Remove the oldest entries beyond the limits, and the unsealed ones of earlier versions."""
    entries = []
    for entry in list(os.scandir(folder)):
        if re.fullmatch("[0-9a-f]{16}", entry.name):
            os.remove(entry)
        elif re.fullmatch(r"entry-[0-9a-f]{16}[.0-9]*", entry.name):
            with suppress(FileNotFoundError):  # another run's draft
                entries.append((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path))
    total = 0
    for count, (_, size, path) in enumerate(sorted(entries, reverse=True), 1):
        total += size
        if count > limits.CACHE_ENTRIES or total > limits.CACHE_BYTES:
            os.remove(path)


def _header(key: str) -> bytes:
    return f"{_build()} {len(key)}\n{key}".encode(errors="surrogatepass")


def _checksum(payload: bytes | memoryview) -> bytes:
    return zlib.crc32(payload).to_bytes(4)


def _is_ours(descriptor: int) -> bool:
    """Unpickling runs code, so an entry that another user could have written is not read."""
    if not hasattr(os, "getuid"):
        return True
    status = os.fstat(descriptor)
    return status.st_uid == os.getuid() and not status.st_mode & 0o022


@cache
def _build() -> str:
    """Changes whenever the code that makes the entries does, also between two releases."""
    here = os.path.dirname(__file__)
    found = (os.path.join(folder, name) for folder, _, names in os.walk(here) for name in names)
    files = [path for path in found if path.endswith(".py")]
    checksum = 0
    for path in [*sorted(files), shipped.path("grammar/nickel.lark")]:
        with open(path, "rb") as file:
            checksum = zlib.crc32(file.read(), checksum)
    return f"{__version__} {sys.implementation.cache_tag} {checksum}"
