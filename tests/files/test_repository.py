"""Asking git: from hooks, linked work trees and subfolders, and when it refuses."""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND, ROOT

BAD = "colour: red"


@pytest.fixture
def hook(git, write, monkeypatch):
    """Installs a pre-commit hook. Gives a function that commits, and returns what was printed."""
    monkeypatch.setenv("PYTHONPATH", str(ROOT))

    def hook(script):
        script = script.replace("provctl", shlex.join(COMMAND))
        os.chmod(write(".git/hooks/pre-commit", f"#!/bin/sh\n{script}\n"), 0o755)

        def commit(*arguments, cwd="."):
            command = ["git", "commit", "--allow-empty", "--message", "change", *arguments]
            done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
            return done.returncode, done.stderr

        return commit

    return hook


@pytest.fixture
def untracked(run):
    def untracked(*arguments):
        result = run(*arguments, "--tracked", "--report", "json")
        found = json.loads(result.out)["diagnostics"] if result.out else []
        errors = [one for one in found if one["severity"] == "error"]
        assert {one["code"] for one in errors} <= {"input.untracked"}
        assert result.code == bool(errors)
        return [one["file"] for one in errors]

    return untracked


def test_a_hook_in_a_linked_work_tree_skips_what_git_ignores(git, commit, write, hook):
    write("teams/a/workspace.yaml", "")
    write(".gitignore", "/teams/build/\n/linked/")
    commit()
    git("worktree", "add", "linked")
    write("linked/teams/build/workspace.yaml", BAD)
    script = "provctl validate -q teams && cd teams && provctl validate -q && echo checked"
    assert hook(script)("--all", cwd="linked") == (0, "checked\n")


def test_a_hook_may_look_at_another_repository(git, commit, write, hook):
    git("init", "other")
    write("other/workspace.yaml", "extends: [base.yaml]")
    write("other/base.yaml", "name: old")
    commit("other")
    write("other/base.yaml", "name: new")
    write("other/untracked.yaml", "")
    write(".gitignore", "/other/\n/linked/")
    commit()
    git("worktree", "add", "linked")
    write("other/workspace.yaml", "extends: [base.yaml, untracked.yaml]")
    script = "cd ../other; provctl diff; provctl validate --tracked"
    code, output = hook(script)("--all", cwd="linked")
    assert (code, "old" in output, "needs `untracked.yaml`" in output) == (1, True, True)


def test_a_hook_sees_the_index_of_the_commit(git, commit, write, hook):
    write("workspace.yaml", "")
    commit()
    write("workspace.yaml", "extends: [base.yaml]")
    write("base.yaml", "")
    attempt = hook("provctl validate --tracked workspace")
    assert "the commit needs `base.yaml`" in attempt("--all")[1]
    git("add", "base.yaml")
    assert "the commit needs `base.yaml`" in attempt("workspace.yaml")[1]
    assert attempt("--all")[0] == 0


def test_all_that_a_tracked_workspace_reads_must_be_tracked(git, write, run, untracked):
    write("a-draft/workspace.yaml", "extends: [../shared/base.yaml, own.yaml]")
    write("a-draft/own.yaml", "")
    write("team/workspace.yaml", "extends: [../link/base.yaml]")
    write("shared/base.yaml", "policies: [policy.ncl]")
    write("shared/policy.ncl", 'let _ = [import "names.json", import "fetched.ncl"] in {}')
    write("shared/names.json", "[]")
    write("vendor/fetched.ncl", "1")
    os.symlink("shared", "link")
    git("add", "team")
    assert run("validate", "-I", "vendor").code == 0
    needed = ["link", "shared/base.yaml", "shared/names.json", "shared/policy.ncl"]
    assert untracked("validate", "-I", "vendor") == needed
    git("add", *needed)
    assert untracked("validate", "-I", "vendor") == []


def test_so_must_what_is_rendered_unless_it_is_ignored(git, write, run, untracked):
    write("workspace.yaml", "")
    run("render", "--out", "out", "--target", "config")
    check = ["render", "--out", "out", "--target", "config", "--check"]
    assert untracked(*check) == []
    git("add", "workspace.yaml")
    assert untracked(*check) == ["out/.provctl-manifest.json", "out/config.yaml"]
    write(".gitignore", "out/")
    assert untracked(*check) == []


def test_the_reason_why_git_refuses_is_shown(commit, write, run, monkeypatch):
    write("workspace.yaml", "")
    commit()
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    result = run("validate")
    assert (result.code, "warning[input.git]" in result.err) == (0, True)
    for arguments in (["diff"], ["diff", "main", "."], ["validate", "--tracked"]):
        result = run(*arguments)
        assert "input.usage" in result.codes
        assert "safe.directory" in result.err


@pytest.mark.parametrize("folder", ["teams", "teams/a", "teams/b"])
def test_forges_get_paths_from_the_top(git, write, run, monkeypatch, folder):
    path = write("teams/a/workspace.yaml", BAD)
    os.mkdir("teams/b")
    named = [os.path.relpath(path, folder), os.path.abspath(path)]
    monkeypatch.chdir(folder)
    for name in named:
        assert f"::error file={path}," in run("validate", name, "--report", "github").out
        results = json.loads(run("validate", name, "--report", "sarif").out)["runs"][0]["results"]
        places = [result["locations"][0]["physicalLocation"] for result in results]
        assert {place["artifactLocation"]["uri"] for place in places} == {path}


def test_a_deleted_working_folder_is_misuse(write, run, monkeypatch):
    from provctl.cli.app import provctl

    os.mkdir("gone")
    gone = Path("gone").resolve()
    monkeypatch.chdir(gone)
    gone.rmdir()
    for command in provctl.commands:
        assert run(command).failed_with("input.usage"), command
