import gc
import json
import os
import re
import subprocess
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.exporters.support import objects_in


@pytest.fixture(scope="session", autouse=True)
def _private_cache(tmp_path_factory):
    """Keep the tests out of the user's own cache, and their settings out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PROVCTL_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        for name in ("NICKEL_IMPORT_PATH", "NO_COLOR", "FORCE_COLOR"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture(scope="session", autouse=True)
def _collect_as_the_program_does():
    """Python's default thresholds slow these many short runs down."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 20, 50)
    yield
    gc.set_threshold(*thresholds)


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def codes(self):
        """The codes of the errors in a text report, each once and sorted."""
        return sorted(set(re.findall(r"(?m)^error\[([\w.-]+)\]", self.err)))

    def failed_with(self, *codes):
        """Whether these errors, and no others, stopped the command before it printed a result."""
        status = 2 if "input.usage" in codes else 1
        return (self.code, self.out, self.codes) == (status, "", sorted(codes))


@pytest.fixture
def run(capsys):
    """Run the command line in this process: `run("validate", path)`."""
    from provctl.cli import run as run_command

    def run(*arguments):
        capsys.readouterr()
        code = run_command([os.fspath(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write files into a scratch folder, which is also the current one: `write(name, text)`."""
    monkeypatch.chdir(tmp_path)

    def write(name, text):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return write


@pytest.fixture
def git(write, monkeypatch):
    """Run git in the scratch folder, which is a new repository: `git("status")`."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for role in ("AUTHOR", "COMMITTER"):
        monkeypatch.setenv(f"GIT_{role}_NAME", "test")
        monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.com")

    def git(*arguments):
        done = subprocess.run(["git", *arguments], check=True, capture_output=True, text=True)
        return done.stdout

    git("init", "--initial-branch", "main")
    return git


@pytest.fixture
def commit(git):
    def commit(folder="."):
        git("-C", folder, "add", "--all")
        git("-C", folder, "commit", "--message", "change")

    return commit


@pytest.fixture
def changes(run):
    """What `diff` says as JSON, by path, when it succeeds."""

    def changes(*arguments):
        code, out, err = run("diff", *arguments, "--format", "json")
        assert code == 0, err
        return {change["path"]: change for change in json.loads(out)["changes"]}

    return changes


@pytest.fixture
def render(write, run):
    """Render a workspace given as data: `render(workspace, "--target", "compose")`."""

    def render(workspace, *arguments):
        result = run("render", write("workspace.json", json.dumps(workspace)), *arguments)
        assert result.code == 0, result.err
        return result

    return render


@pytest.fixture
def manifests(render):
    """A workspace's Kubernetes objects, by `Kind/name`."""

    def manifests(workspace):
        objects = objects_in(render(workspace, "--target", "kubernetes").out)
        return {f"{each['kind']}/{each['metadata']['name']}": each for each in objects}

    return manifests


@pytest.fixture
def files(render):
    """A workspace's `--out` folder, as texts by path."""

    def files(workspace):
        render(workspace, "--out", "out")
        paths = sorted(path for path in Path("out").rglob("*") if path.is_file())
        return {path.relative_to("out").as_posix(): path.read_text() for path in paths}

    return files
