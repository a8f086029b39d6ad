"""`render --all`."""

import json
import os
import shutil
from pathlib import Path

import pytest

ALL = ("render", "envs", "--all", "--out", "out")


@pytest.fixture(autouse=True)
def _environments(write):
    write("envs/dev/workspace.yaml", "name: dev")
    write("envs/eu/prod/workspace.yaml", "mode: multi_user")


def tree(folder="out"):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


@pytest.mark.parametrize("jobs", ["-j1", "-j2"])
def test_each_folder_is_what_a_render_of_its_workspace_gives(run, write, jobs):
    write("envs/workspace.yaml", "name: top")
    assert run(*ALL, jobs).code == 0
    for folder in ("dev", "eu/prod", "."):
        assert run("render", f"envs/{folder}", "--out", f"out/{folder}", "--check").code == 0
    assert run(*ALL, "--check", jobs).code == 0


def test_nothing_is_written_if_any_is_invalid(run, write):
    write("envs/a/workspace.yaml", "nmae: a")
    write("envs/z/workspace.yaml", "name: [")
    assert run(*ALL).failed_with("contract.unknown-field", "input.syntax")
    assert not Path("out").exists()


def test_nothing_is_written_if_a_file_is_in_the_way(run, write):
    write("out/eu/prod/config.yaml", "mine")
    assert run(*ALL).failed_with("export.foreign-file")
    assert tree() == {"eu/prod/config.yaml": "mine"}


def test_check_names_the_folder(run, write):
    run(*ALL)
    write("envs/dev/workspace.yaml", "name: other")
    before, (code, out, _) = tree(), run(*ALL, "--check")
    assert (code, "+++ b/dev/config.yaml" in out, tree()) == (1, True, before)


def test_the_files_of_a_workspace_that_is_gone_are_removed_and_no_others(run, write):
    run("render", "envs/dev", "--out", "out/by-hand")
    run(*ALL)
    shutil.rmtree("envs/eu")
    assert "--- a/eu/prod/config.yaml" in run(*ALL, "--check").out
    assert run(*ALL).code == 0
    assert sorted(os.listdir("out")) == [".provctl-folders.json", "by-hand", "dev"]
    assert run(*ALL, "--check").code == 0


def test_a_workspace_that_was_not_looked_for_is_not_gone(run):
    run(*ALL)
    before = tree()
    assert run("render", "envs/eu", "--all", "--out", "out").failed_with("export.would-remove")
    assert tree() == before
    os.rename("envs", "teams")
    assert run("render", ".", "--all", "--out", "out").code == 0
    assert sorted(os.listdir("out")) == [".provctl-folders.json", "teams"]


def test_an_edited_file_of_such_a_workspace_is_kept_and_reported(run, write):
    run(*ALL)
    shutil.rmtree("envs/dev")
    write("out/dev/config.yaml", "edited")
    assert "out/dev/config.yaml` is no longer rendered, but was kept" in run(*ALL).err
    assert (tree()["dev/config.yaml"], run(*ALL, "--check").code) == ("edited", 1)


@pytest.mark.parametrize("folder", ["../kept", "link"])
def test_the_index_leads_nowhere_outside(run, write, folder):
    run("render", "envs/dev", "--out", "kept")
    write("out/.provctl-folders.json", json.dumps({"version": 1, "files": {folder: ""}}))
    os.symlink("../kept", "out/link")
    assert run(*ALL).failed_with("export.outside")
    assert "config.yaml" in tree("kept")


def test_one_workspace_may_not_land_among_the_files_of_another(run, write):
    write("envs/eu/prod/kubernetes/workspace.yaml", "")
    assert run(*ALL).failed_with("export.foreign-file")


def test_the_hook_wants_the_index_committed(run, commit, git):
    run(*ALL)
    commit()
    assert run(*ALL, "--check", "--tracked").code == 0
    git("rm", "--cached", "out/.provctl-folders.json")
    assert run(*ALL, "--check", "--tracked").failed_with("input.untracked")


@pytest.mark.parametrize("arguments", [ALL[:3], (*ALL, "--mode", "nope")])
def test_a_wrong_request(run, arguments):
    assert run(*arguments).failed_with("input.usage")
