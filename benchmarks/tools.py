"""The programs that are timed. Those in Python are installed as a user would, with bytecode."""

import shutil
import subprocess
import sys
from functools import cached_property
from pathlib import Path

RELEASE = "595e04da44057c8ad104eb1c021a55191e95b1d6"
CHECK_JSONSCHEMA = "check-jsonschema==0.40.0"
_ROOT = Path(__file__).parent.parent
_RUN_NICKEL = "import nickel; print(nickel.run(open('main.ncl').read(), import_paths=['.']))"
NICKEL = [sys.executable, "-c", _RUN_NICKEL]


class Installed:
    """A package in a folder of its own, with a cache of its own."""

    def __init__(self, folder: Path, *requirement: str | Path) -> None:
        self.folder = folder
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        _succeed(*pip, "--target", folder, *requirement)

    def python(self, *arguments: str) -> list[str]:
        environment = [f"PYTHONPATH={self.folder}", f"XDG_CACHE_HOME={self.folder / 'cache'}"]
        return ["env", *environment, sys.executable, *arguments]

    def command(self, *arguments: str) -> list[str]:
        [script] = (self.folder / "bin").glob(self.folder.name)
        return self.python(str(script), *arguments)


class Tools:
    """Each is installed under `scratch` when it is first needed."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch

    @cached_property
    def provctl(self) -> Installed:
        return self._provctl("current", _ROOT)

    @cached_property
    def release(self) -> Installed:
        archive, source = self._scratch / "release.zip", self._scratch / "source"
        _succeed("git", "-C", _ROOT, "archive", "--output", archive, RELEASE)
        shutil.unpack_archive(archive, source)
        return self._provctl("release", source)

    @cached_property
    def check_jsonschema(self) -> Installed:
        return Installed(self._scratch / "check-jsonschema", CHECK_JSONSCHEMA)

    def _provctl(self, name: str, source: Path) -> Installed:
        """Both versions run on the dependencies of this environment."""
        return Installed(
            self._scratch / name / "provctl", "--no-deps", "--no-build-isolation", source
        )


def _succeed(*command: str | Path) -> None:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"`{' '.join(map(str, command))}` failed:\n{done.stderr}")
