"""The hooks, run by the real pre-commit, which installs provctl from a git URL."""

import shutil
import subprocess
import sys

import pytest
import yaml

from tests.support import ROOT, git

PACKAGE = ["pyproject.toml", "README.md", ".pre-commit-hooks.yaml"]
FOLDERS = ["provctl", "contracts", "grammar", "modes", "scripts"]
HOOKS = [
    {"id": "provctl-validate"},
    {"id": "provctl-fix"},
    {"id": "provctl-test"},
    {"id": "provctl-render-check", "args": ["team", "--out", "rendered"]},
    {"id": "provctl-contract", "args": ["--contract", "port.ncl"], "files": "^ports/"},
]


@pytest.fixture
def hooks(tmp_path_factory, write, monkeypatch):
    """Gives a function that runs one hook on what is staged in a scratch repository."""
    project = tmp_path_factory.mktemp("project")
    for name in PACKAGE:
        shutil.copy(ROOT / name, project)
    for name in FOLDERS:
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for command in (["init"], ["add", "."], ["commit", "-m", "provctl"], ["tag", "v0"]):
        git(*command, cwd=project)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    git("init")
    config = {"repos": [{"repo": project.as_uri(), "rev": "v0", "hooks": HOOKS}]}
    write(".pre-commit-config.yaml", yaml.safe_dump(config))

    def run_hook(name, adding="--all"):
        git("add", adding)
        done = subprocess.run(
            [sys.executable, "-m", "pre_commit", "run", name], capture_output=True, text=True
        )
        git("commit", "--allow-empty", "-m", "A step")
        return done.returncode, done.stdout

    return run_hook


def test_the_hooks_guard_a_repository(hooks, write, run, tmp_path):
    write("base.yaml", "policies: [policy.ncl]\nname: acme\n")
    write("policy.ncl", "{}")
    write("team/workspace.toml", 'extends = ["../base.yaml"]\nmode = "enterprise"')
    run("render", "team", "--out", "rendered")
    assert hooks("provctl-validate")[0] == hooks("provctl-render-check")[0] == 0

    write("base.yaml", "policies: [policy.ncl]\nname: acme two\n")
    code, output = hooks("provctl-render-check")
    assert (code, "+name: acme two" in output) == (1, True)

    write("base.yaml", "policies: [policy.ncl]\nname: acme\nsecurity: {audit_loging: true}\n")
    code, output = hooks("provctl-validate")
    assert (code, "--> base.yaml:3:12" in output) == (1, True)
    assert "files were modified" in hooks("provctl-fix")[1]
    assert "audit_logging" in (tmp_path / "base.yaml").read_text()

    write("base.yaml", "policies: [policy.ncl]\nname: acme\n")
    assert hooks("provctl-validate")[0] == 0
    write("base.yaml", "policies: [policy.ncl, new.ncl]\nname: acme\n")
    write("new.ncl", "{}")
    for hook in ("provctl-validate", "provctl-render-check"):
        assert "the commit needs `new.ncl`" in hooks(hook, "--update")[1]
    write("policy.ncl", '{ never.check = fun _ => [{ paths = [["name"]], message = "no" }] }')
    assert "error[rule.never]" in hooks("provctl-validate")[1]
    write("a.test.yaml", "{policies: [policy.ncl], cases: [{name: a, workspace: {}, expect: []}]}")
    assert "a: `never` fires too" in hooks("provctl-test")[1]
    (tmp_path / "policy.ncl").unlink()
    assert "error[import.not-found]" in hooks("provctl-validate")[1]

    write("port.ncl", "{ port | Number }")
    write("ports/a.yaml", "port: 80")
    assert hooks("provctl-contract")[0] == 0
    write("ports/b.json", '{"port": "80"}')
    code, output = hooks("provctl-contract")
    assert (code, "--> ports/b.json:1:10" in output) == (1, True)
