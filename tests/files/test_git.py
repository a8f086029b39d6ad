import shutil
from pathlib import Path

import pytest

POLICY = """{ named.check = fun config =>
  if config.name == (import "banned.json") then [{ message = "a banned name" }] else [] }"""


def names(found):
    assert list(found) == ["name"]
    return found["name"]["old"], found["name"]["new"]


def snapshot():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def changed_base(write, commit):
    write("envs/ws/workspace.yaml", "extends: [../base.yaml]")
    write("envs/base.yaml", "name: old")
    commit()
    write("envs/base.yaml", "\nname: new")


def test_a_change_in_a_base_is_shown_and_nothing_is_touched(changed_base, changes):
    before = snapshot()
    change = changes("HEAD:envs/ws", "envs/ws")["name"]
    assert (change["old"], change["old_file"], change["old_line"]) == (
        "old",
        "HEAD:envs/base.yaml",
        1,
    )
    assert (change["new"], change["file"], change["line"]) == ("new", "envs/base.yaml", 2)
    assert snapshot() == before


@pytest.mark.parametrize(
    ("folder", "arguments"),
    [
        (".", "main:envs/ws/workspace.yaml envs/ws"),
        (".", "HEAD:envs/ws/ envs/ws/"),
        (".", "HEAD@{0}:./envs/ws envs/ws"),
        (".", "HEAD^{/change|a:b}:envs/ws envs/ws"),
        (".", "HEAD envs/ws"),
        (".", "HEAD:envs/ws"),
        (".", "envs/ws"),
        ("envs", "HEAD:ws ws"),
        ("envs", "HEAD:envs/ws ws"),
        ("envs/ws", "HEAD:../ws ."),
        ("envs/ws", "HEAD: ."),
        ("envs/ws", "main"),
        ("envs/ws", ""),
        ("..", "HEAD:ROOT/envs/ws ROOT/envs/ws"),
    ],
)
def test_ways_to_name_a_revision(changed_base, changes, monkeypatch, tmp_path, folder, arguments):
    monkeypatch.chdir(folder)
    words = [word.replace("ROOT", str(tmp_path)) for word in arguments.split()]
    assert names(changes(*words)) == ("old", "new")


def test_two_revisions_need_no_work_tree(changed_base, commit, changes):
    commit()
    shutil.rmtree("envs")
    assert names(changes("HEAD~1:envs/ws", "HEAD:envs/ws")) == ("old", "new")


def test_policies_and_imports_come_from_the_revision(write, commit, run):
    write("workspace.ncl", '{ name = import "name.ncl", policies = ["policy.ncl"] }')
    write("name.ncl", '"old"')
    write("policy.ncl", POLICY)
    write("banned.json", '"old"')
    commit()
    for name in ("workspace.ncl", "name.ncl", "policy.ncl", "banned.json"):
        Path(name).unlink()
    write("workspace.toml", 'name = "new"')
    code, out, err = run("diff")
    assert code == 0 and "error[rule.named]: a banned name" in err
    assert '~ name: "old" -> "new"' in out
    assert '- policies.named: "error"  [weakens security]  (was at HEAD:policy.ncl:1)' in out


def test_a_base_that_was_never_committed_is_not_taken_from_the_disk(write, commit, run):
    write("workspace.yaml", "extends: [base.yaml]")
    commit()
    write("base.yaml", "name: new")
    code, out, err = run("diff")
    assert (code, out) == (1, "") and "cannot find `base.yaml` in HEAD" in err


def test_symbolic_links_are_the_revisions_own(write, commit, changes):
    for name in ("old", "new"):
        write(f"{name}/deep/workspace.yaml", "extends: [../link.yaml]")
        write(f"{name}/base.yaml", f"name: {name}")
        Path(name, "link.yaml").symlink_to("base.yaml")
    Path("ws").symlink_to("old/deep")
    commit()
    Path("ws").unlink()
    Path("ws").symlink_to("new/deep")
    assert names(changes("HEAD:ws", "ws")) == ("old", "new")


def test_a_submodule_is_read_at_its_recorded_commit(write, git, commit, changes):
    write("workspace.yaml", "extends: [shared/base.yaml]")
    write("shared/base.yaml", "name: old")
    git("init", "shared")
    commit("shared")
    commit()
    write("shared/base.yaml", "name: new")
    commit("shared")
    assert names(changes()) == ("old", "new")


def test_an_import_path_is_the_revisions_if_it_was_committed(write, commit, changes):
    write("workspace.ncl", '{ name = (import "ours.ncl") ++ (import "vendored.ncl") }')
    write("lib/ours.ncl", '"old"')
    commit()
    write("lib/ours.ncl", '"new"')
    write("vendor/vendored.ncl", '"!"')
    assert names(changes("-I", "lib", "-I", "vendor")) == ("old!", "new!")


@pytest.mark.parametrize(
    ("link", "target", "code"),
    [
        ("base.yaml", "OUTSIDE/workspace.yaml", "import.outside-tree"),
        ("base.yaml", ".git/config", "import.outside-tree"),
        ("base.yaml", "base.yaml", "import.not-found"),
        ("ws/workspace.yaml", "OUTSIDE/workspace.yaml", "import.outside-tree"),
    ],
)
def test_a_revision_cannot_lead_out_of_the_tree(
    write, commit, run, tmp_path_factory, link, target, code
):
    outside = tmp_path_factory.mktemp("outside")
    (outside / "workspace.yaml").write_text("name: private")
    write("ws/workspace.yaml", "extends: [../base.yaml]")
    Path(link).unlink(missing_ok=True)
    Path(link).symlink_to(target.replace("OUTSIDE", str(outside)))
    commit()
    result = run("diff", "HEAD:ws", "solo")
    assert (result.code, result.out) == (1, "") and code in result.err
    assert "private" not in result.err


def test_a_new_or_deleted_workspace_is_all_added_or_removed(changed_base, write, changes):
    write("fresh/workspace.yaml", "mode: cicd\nsecurity: {audit_logging: false}")
    added = changes("HEAD:fresh", "fresh")
    assert {change["kind"] for change in added.values()} == {"added"}
    assert [path for path in added if added[path]["weakens_security"]] == ["security.audit_logging"]
    shutil.rmtree("envs/ws")
    assert {change["kind"] for change in changes("HEAD:envs/ws", "envs/ws").values()} == {"removed"}


@pytest.mark.parametrize(
    ("side", "message"),
    [
        ("HEAD:absent", "HEAD has no workspace at `absent`"),
        ("HEAD:envs", "HEAD has no workspace at `envs`"),
        ("absent:envs/ws", "git knows no revision `absent`"),
        (":envs/ws", "git knows no revision"),
        ("^HEAD:envs/ws", "git knows no revision"),
        ("HEAD..HEAD:envs/ws", "git knows no revision"),
        ("--git-dir:envs/ws", "git knows no revision `--git-dir`"),
        ("origin/absent", "`origin/absent` is no workspace, mode or git revision"),
    ],
)
def test_a_side_that_git_does_not_have(changed_base, run, side, message):
    code, out, err = run("diff", "--", side, "envs/ws")
    assert (code, out) == (2, "") and message in err


def test_two_workspaces_in_one_folder_of_a_revision(write, commit, run):
    write("workspace.yaml", "")
    write("workspace.toml", "")
    commit()
    assert "input.several-workspaces" in run("diff", "HEAD:.", "solo").err


def test_without_git(changed_base, run, monkeypatch):
    monkeypatch.setenv("PATH", "")
    code, _, err = run("diff", "HEAD:envs/ws", "envs/ws")
    assert code == 2 and "needs git" in err
