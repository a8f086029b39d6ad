"""A store for parsed modules and parser tables in the user's cache folder.

An entry holds its whole key and a checksum, so a hash collision, a half-written file or a damaged
one is only a miss. Nothing here ever fails: without a cache, provctl is slower and no different.
"""

import os
import pickle
import sys
import zlib
from _thread import get_ident
from contextlib import suppress
from functools import cache

from provctl.core import shipped
from provctl.core.version import __version__


def load(key: str) -> object | None:
    """What `store` last kept under `key`, if it is intact."""
    header = _header(key)
    try:
        with open(_entry(header), "rb") as file:
            content = file.read() if _is_ours(file.fileno()) else b""
    except OSError:
        return None
    payload = memoryview(content)[len(header) + 4 :]
    if not content.startswith(header + _checksum(payload)):
        return None
    value: object = pickle.loads(payload)
    return value


def store(key: str, value: object) -> None:
    """Keep `value` for later runs, if the cache folder can be written."""
    header = _header(key)
    entry = _entry(header)
    draft = f"{entry}.{os.getpid()}.{get_ident()}"
    try:
        payload = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        os.makedirs(os.path.dirname(entry), mode=0o700, exist_ok=True)
        with open(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(header + _checksum(payload) + payload)
        os.replace(draft, entry)
    except (OSError, RecursionError):
        with suppress(OSError):
            os.remove(draft)


def _entry(header: bytes) -> str:
    home = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    folder = os.environ.get("PROVCTL_CACHE_DIR") or os.path.join(home, "provctl")
    return os.path.join(folder, f"{zlib.crc32(header):08x}{zlib.adler32(header):08x}")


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
