"""Where the grammar, contracts and modes that ship with provctl are."""

import os

IMPORT_PREFIX = "provctl/"
_FOLDERS = ("contracts", "modes", "grammar")
_PACKAGE = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
# A wheel has the data folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE if os.path.isdir(os.path.join(_PACKAGE, "grammar")) else os.path.dirname(_PACKAGE)
_PREFIXES = tuple(os.path.join(_ROOT, folder, "") for folder in _FOLDERS)


def path(relative: str) -> str:
    """The absolute path of a shipped file, such as `contracts/lib.ncl`."""
    return os.path.join(_ROOT, *relative.split("/"))


def name_of(real_path: str) -> str | None:
    """The machine-independent name (`provctl/contracts/lib.ncl`) of a shipped file, else None."""
    if not real_path.startswith(_PREFIXES):
        return None
    return IMPORT_PREFIX + real_path[len(_ROOT) + 1 :].replace(os.sep, "/")
