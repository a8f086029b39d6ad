import os
from pathlib import Path

import pytest

from tests.support import ROOT, errors, git

BAD = "colour: red"


def checked(*paths):
    return [file for file, _, _ in errors(*paths)]


def test_the_repository_itself_is_valid(run, monkeypatch):
    monkeypatch.chdir(ROOT)
    count = len([*ROOT.glob("examples/**/workspace.*")])
    assert run("validate", "workspace", "--strict") == (0, f"{count} workspaces are valid\n", "")


def test_folders_are_searched_but_not_hidden_or_ignored_ones(write):
    git("init")
    for folder in ("a", "a/deep", ".hidden", "built", "a/vendor", "a/vendor-not", "b/kept", "b/c"):
        write(f"{folder}/workspace.yaml", BAD)
    write("a/workspace.yaml.bak", BAD)
    write("other/workspace.json", "[]")
    write(".gitignore", "built/")
    write(".provctlignore", "vendor/\nworkspace.json")
    write("b/.provctlignore", "/*/\n!/kept/")
    expected = ["a/deep", "a/vendor-not", "a", "b/kept"]
    assert checked() == [f"{folder}/workspace.yaml" for folder in expected]
    assert checked("a") == checked()[:3]
    assert checked("built/workspace.yaml") == ["built/workspace.yaml"]


def test_linked_folders_are_searched_once_and_within_the_tree(write, monkeypatch):
    write("outside/workspace.yaml", BAD)
    git("init", "tree")
    monkeypatch.chdir("tree")
    for folder in (".store/a", ".store/a/built", ".store/b", "teams/real", "other", ".git/x"):
        write(f"{folder}/workspace.yaml", BAD)
    write(".gitignore", "built/\n/teams/ignored")
    links = {"a": "../.store/a", "again": "a", "alias": "real", "ignored": "../.store/b"}
    links |= {"up": "..", "real/loop": "..", "out": "../../outside", "git": "../.git/x"}
    for name, target in links.items():
        os.symlink(target, f"teams/{name}")
    assert checked("teams") == ["teams/a/workspace.yaml", "teams/real/workspace.yaml"]
    assert checked(".") == ["other/workspace.yaml", *checked("teams")]
    assert checked("teams/real", "teams/alias") == ["teams/real/workspace.yaml"]


def test_with_none_below_the_nearest_above_is_used(write, run, monkeypatch):
    write("workspace.yaml", BAD)
    write("team/workspace.toml", 'name = "team"')
    monkeypatch.chdir(Path(write("team/docs/a/README", "")).parent)
    assert run("validate").code == 0
    assert "name: team" in run("render").out


def test_a_leading_workspace_is_a_keyword(write, run):
    write("workspace/workspace.yaml", "")
    write("other/workspace.yaml", BAD)
    assert run("validate", "workspace").failed_with("contract.unknown-field")
    assert run("validate", "./workspace").code == 0
    assert run("validate", "workspace", "workspace").code == 0


def test_two_workspaces_in_one_folder_are_an_error(write, run):
    write("workspace.yaml", "")
    write("workspace.toml", "")
    assert errors() == [("workspace.yaml", 1, "input.several-workspaces")]
    assert run("render").failed_with("input.several-workspaces")


@pytest.mark.parametrize(
    "arguments",
    [
        ["validate"],
        ["validate", "empty"],
        ["validate", "gone.yaml"],
        ["render", "empty"],
        ["render", "--mode", "enterprize"],
        ["render", "--check"],
        ["validate", "--contract", "kubernetes"],
        ["validate", "--contract", "kubernetes", "gone.yaml"],
        ["validate", "--contract", "kubernets", "empty/a"],
        ["validate", "--contract", "kubernetes", "--mode", "solo", "empty/a"],
        ["validate", "--mode", "solo", "--all-modes", "empty/a"],
    ],
    ids=" ".join,
)
def test_misuse_and_nothing_to_check_exit_with_2(write, run, arguments):
    git("init")
    write("empty/a", "")
    assert run(*arguments).failed_with("input.usage")


def test_an_unknown_option_exits_with_2(run):
    code, out, err = run("validate", "--nope")
    assert (code, out) == (2, "") and "No such option" in err


def test_a_workspace_named_in_several_ways_is_checked_once(write):
    path = write("a/workspace.yaml", BAD)
    assert checked("a", f"./{path}", os.path.abspath(path)) == [path]


def test_an_unreadable_folder_hides_no_other(write, monkeypatch):
    def scandir(path, real=os.scandir):
        if str(path).endswith("locked"):  # permissions would not stop root
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    write("locked/workspace.yaml", "")
    write("open/workspace.yaml", BAD)
    monkeypatch.setattr(os, "scandir", scandir)
    assert errors() == [
        ("locked", 1, "input.unreadable"),
        ("open/workspace.yaml", 1, "contract.unknown-field"),
    ]


def test_an_unreadable_file_hides_no_other(write):
    os.symlink("nowhere", Path(write("a/x", "")).with_name("workspace.yaml"))
    write("b/workspace.yaml", b"name: caf\xe9")
    write("c/workspace.yaml", BAD)
    codes = [code for _, _, code in errors()]
    assert codes == ["input.unreadable", "input.encoding", "contract.unknown-field"]


class TestConfinement:
    @pytest.fixture(autouse=True)
    def _work_tree(self, write, monkeypatch):
        write("outside/base.yaml", "name: outside")
        write("outside/policy.ncl", "{}")
        git("init", "tree")
        monkeypatch.chdir("tree")
        write(".git/base.yaml", "")
        os.symlink("../outside", "link")

    @pytest.mark.parametrize(
        ("name", "text"),
        [
            ("workspace.yaml", "extends: [../outside/base.yaml]"),
            ("workspace.yaml", "extends: [../outside/absent.yaml]"),
            ("workspace.yaml", "extends: [link/base.yaml]"),
            ("workspace.yaml", "extends: [.git/base.yaml]"),
            ("workspace.yaml", "extends: [provctl/../../outside/base.yaml]"),
            ("workspace.yaml", "policies: [link/policy.ncl]"),
            ("workspace.ncl", '{ name = import ".git/HEAD" as \'Text }'),
            ("workspace.ncl", 'import "../outside/base.yaml"'),
        ],
    )
    def test_nothing_leads_out_of_the_tree_or_into_git(self, write, run, name, text):
        write(name, text)
        assert errors() == [(name, 1, "import.outside-tree")]
        assert run("render").failed_with("import.outside-tree")

    def test_nor_does_a_workspace_that_is_a_link(self):
        os.symlink("../outside/base.yaml", "workspace.yaml")
        assert errors() == [("workspace.yaml", 1, "import.outside-tree")]

    def test_unless_the_folder_is_named(self, write, run):
        write("workspace.yaml", "extends: [link/base.yaml, provctl/modes/solo.ncl]")
        assert "name: outside" in run("render", "-I", "../outside").out

    def test_eval_is_not_confined(self, write, run):
        assert run("eval", write("a.ncl", 'import "../outside/base.yaml"')).code == 0
