"""The format of the list of files that provctl wrote to a folder."""

import hashlib
import json
from pathlib import Path
from typing import NamedTuple

from provctl.core.diagnostics import Diagnostic, ProvctlError

MANIFEST = ".provctl-manifest.json"
INDEX = ".provctl-folders.json"  # of `render --all`; it has the same form, with paths for digests
_VERSION = 1


class Listing(NamedTuple):
    """Digests by relative path. `pending` has the new ones while a render is under way."""

    files: dict[str, str]
    pending: dict[str, str]


def parse(content: bytes | None, path: Path) -> Listing:
    if content is None:
        return Listing({}, {})
    try:
        manifest = json.loads(content)
    except (ValueError, RecursionError):
        manifest = None
    match manifest:
        case {"version": version, "files": dict(files)} if version == _VERSION:
            pending = manifest.get("pending")
            return Listing(files, pending if isinstance(pending, dict) else {})
        case {"version": int(version)} if version > _VERSION:
            problem, advice = "was written by a later provctl", "upgrade provctl"
        case _:
            problem = "is damaged"
            advice = "restore it (after a merge, either side will do) and render again"
    raise ProvctlError(Diagnostic("export.manifest", f"`{path}` {problem}", help=advice))


def dump(files: dict[str, str], pending: dict[str, str] | None = None) -> bytes:
    manifest: dict[str, object] = {"version": _VERSION, "files": dict(sorted(files.items()))}
    if pending:
        manifest["pending"] = pending
    return (json.dumps(manifest, indent=2) + "\n").encode()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def matches(content: bytes, listed: str) -> bool:
    """Whether a file is as it was written, but for the CRLF that git may check it out with."""
    return listed in (digest(content), digest(content.replace(b"\r\n", b"\n")))
