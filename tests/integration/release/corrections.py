"""Where today's output may differ from the release's, because the release's was wrong.

Nothing here applies to the names of objects, to selectors or to volumes, which never change.
"""

import re
from typing import NamedTuple


class Correction(NamedTuple):
    """`re.sub(old, new)` on each text that the release printed or wrote."""

    reason: str  # what did not deploy, start or stay secret
    old: str
    new: str


CORRECTIONS: list[Correction] = []


def corrected(text):
    for each in CORRECTIONS:
        text = re.sub(each.old, each.new, text)
    return text
