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
    Correction(
        "Gitea's URL for cloning by SSH named localhost",
        r'\n *GITEA__server__(SSH_)?DOMAIN: \S+|,\s+"GITEA__server__(SSH_)?DOMAIN": "\S+"'
        r"|\n(SSH_)?DOMAIN = \S+",
    ),
    Correction(
        "Gitea ran with a publicly known key",
        r"\n *- name: GITEA__security__SECRET_KEY\n(.*\n){4} *optional: true"
        r'|\{\s+"name": "GITEA__security__SECRET_KEY",[^}]*"optional": true(\s+\}){3},\s+'
        r'|\n *GITEA__security__SECRET_KEY: null|\s+"GITEA__security__SECRET_KEY": null,',
    ),
    Correction(
        "Gitea's pods restart, since the settings above are part of their checksum",
        r"-rootless\W+annotations\W+checksum/config\W+[0-9a-f]{64}",
    ),
    Correction(
        "a system unit could not write below `~`, which is /root there",
        r"(ReadWritePaths=%h|StateDirectory=provisioning)/\.provisioning/oci-cache\n"
        r"|(~|/var/lib/provisioning)(?=/\.provisioning/oci-cache)"
        r"|(?<=orchestrator\nProtectHome=)(yes|read-only)",
    ),
    Correction(
        "a user's unit failed before it could make its folders, and its Gitea on writing ~/.ssh",
        r"(?<=ReadWritePaths=)-|\n(SSH_(CREATE_\w+|LISTEN_HOST|PORT)|START_SSH_SERVER) = \S+",
    ),
]


def without_corrections(text, name=""):
    """The checksums in a folder's manifest follow from its other files."""
    patterns = [r"[0-9a-f]{64}"] if name.endswith("-manifest.json") else []
    return re.sub("|".join([*patterns, *(each.pattern for each in CORRECTIONS)]), "", text)
