"""Where today's output may differ from the release's, because the release's was wrong.

Nothing here applies to the names of objects, to selectors or to volumes, which never change.
"""

import re
from typing import NamedTuple


class Correction(NamedTuple):
    reason: str  # what did not deploy, start or stay secret
    pattern: str  # the text that was added or taken away, in YAML or JSON


CORRECTIONS = [
    Correction(
        "`docker compose up` ignored a changed config",
        r'    labels:\n      provctl\.checksum: \S+\n|,\s+"labels": \{\s+"provctl\.checksum": \S+\s+\}',
    ),
    Correction(
        "a tmpfs was root's after a restart",
        r'      tmpfs:\n        mode: 1023\n|,\s+"tmpfs": \{\s+"mode": 1023\s+\}',
    ),
]


def without_corrections(text, name=""):
    """The checksums in a folder's manifest follow from its other files."""
    patterns = [r"[0-9a-f]{64}"] if name.endswith("-manifest.json") else []
    return re.sub("|".join([*patterns, *(each.pattern for each in CORRECTIONS)]), "", text)
