import json
import os
import shutil

import pytest


@pytest.fixture(autouse=True)
def _environments(write, commit):
    write("base.yaml", "description: one")
    write(".provctlignore", "drafts/")
    for name in ("a", "b/east"):
        write(f"envs/{name}/workspace.yaml", f"extends: [{'../' * (name.count('/') + 2)}base.yaml]")
    for name in ("same", "gone", "drafts", ".hidden"):
        write(f"envs/{name}/workspace.yaml", f"name: x{name}")
    commit()


def changed(run, *arguments):
    code, out, err = run("diff", *arguments, "--all", "--format", "json")
    assert code == 0, err
    found = json.loads(out)["workspaces"]
    return [(one["new"]["workspace"], one["old"]["mode"], one["new"]["mode"]) for one in found]


@pytest.mark.parametrize("arguments", [("main", "envs"), ("main", "envs", "-j2"), ("main",), ()])
def test_changed_added_and_removed_workspaces(run, write, arguments):
    write("base.yaml", "description: two")
    write("envs/new/workspace.toml", "mode = 'cicd'")
    write("envs/drafts/workspace.yaml", "name: other")
    shutil.rmtree("envs/gone")
    assert changed(run, *arguments) == [
        ("envs/a/workspace.yaml", "solo", "solo"),
        ("envs/b/east/workspace.yaml", "solo", "solo"),
        ("envs/gone", "solo", None),
        ("envs/new/workspace.toml", None, "cicd"),
    ]
    headline = run("diff", *arguments, "--all", "--format", "markdown").out.splitlines()[0]
    assert headline == "### 4 workspaces change, 1 added, 1 removed"


def test_a_new_workspace_is_weaker_only_where_it_leaves_its_mode(write, changes):
    write("envs/new/workspace.yaml", "mode: multi_user\nsecurity: {encryption_in_transit: false}")
    marked = [path for path, one in changes("main", "envs/new").items() if one["weakens_security"]]
    assert marked == ["security.encryption_in_transit"]


def test_exit_code(run, write):
    assert run("diff", "--all", "--exit-code") == (0, "", "no workspace changes\n")
    write("base.yaml", "description: two")
    assert run("diff", "--all", "--exit-code").code == 1


def test_an_unreadable_workspace_hides_no_other(run, write):
    write("envs/a/workspace.yaml", "name: [")
    write("envs/same/workspace.yaml", "name: other")
    result = run("diff", "main", "envs", "--all")
    assert (result.code, result.codes) == (1, ["input.syntax"])
    assert '"xsame" -> "other"' in result.out
    summary = run("diff", "main", "envs", "--all", "--format", "markdown").out
    assert "changes, 1 could not be read" in summary and "`envs/a` could not be read" in summary
    assert json.loads(run("diff", "--all", "--format", "json").out)["unread"] == ["envs/a"]


def test_each_side_has_its_own_ignore_files_and_links(run, write, commit):
    write("shared/workspace.yaml", "")
    os.symlink("../shared", "envs/linked")
    os.symlink("..", "envs/up")
    commit()
    os.remove("envs/linked")
    write("envs/.provctlignore", "same")
    assert changed(run, "main", "envs") == [
        ("envs/linked", "solo", None),
        ("envs/same", "solo", None),
    ]


def test_a_branch_may_have_the_name_of_a_mode(run, write, git):
    git("branch", "cicd")
    write("envs/same/workspace.yaml", "name: other")
    assert changed(run, "cicd", "envs") == [("envs/same/workspace.yaml", "solo", "solo")]


def test_a_whole_folder_may_be_gone(run):
    shutil.rmtree("envs")
    assert [mode for _, _, mode in changed(run, "main", "envs")] == [None] * 4


@pytest.mark.parametrize(
    "sides",
    [
        ("main", "nowhere"),
        ("mian", "envs"),
        (".git", "envs"),
        ("solo", "cicd"),
        ("main", "base.yaml"),
    ],
)
def test_both_sides_are_folders_of_workspaces(run, sides):
    assert run("diff", *sides, "--all").failed_with("input.usage")
