"""Stands in for the entry point of Gitea's rootless image, which no package has.

It makes app.ini once, lays the `GITEA__` variables over it at each start, and then runs its
arguments as the whole command.
"""

import configparser
import os
import re
import sys
from pathlib import Path

settings = configparser.ConfigParser(interpolation=None, default_section="unused")
settings.optionxform = str
path = Path(os.environ["GITEA_APP_INI"])
for folder in (path.parent, Path(os.environ["HOME"]), Path("/tmp/gitea")):
    folder.mkdir(parents=True, exist_ok=True)
    folder.chmod(0o700)
first = "[server]\nSTART_SSH_SERVER = true\nSSH_PORT = 2222\nSSH_DOMAIN = localhost\n"
first += "BUILTIN_SSH_SERVER_USER = git\n"
settings.read_string("[DEFAULT]\n" + (path.read_text() if path.exists() else first))
for name, value in os.environ.items():
    if name.startswith("GITEA__"):
        name = re.sub("_0X(..)_", lambda code: chr(int(code[1], 16)), name)
        _, section, key = name.split("__")
        settings.read_dict({section or "DEFAULT": {key: value}})
with path.open("w") as file:
    settings.write(file)
path.write_text(path.read_text().removeprefix("[DEFAULT]\n"))
command = sys.argv[1:] or ["gitea", "web"]
os.execvp(command[0], command)
