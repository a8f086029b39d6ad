"""`render --out` and `--check`."""

import json
import os
import signal
import stat
import threading
from pathlib import Path

import pytest

from provctl.exporters import output_folder
from tests.exporters.support import with_app

MANIFEST = Path("out/.provctl-manifest.json")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path("out").rglob("*")}


def test_every_target_that_applies_is_written(files):
    workspace = with_app()
    workspace["services"]["orchestrator"] = {"local_config": {"binary_path": "/opt/orchestrator"}}
    assert list(files(workspace)) == [
        ".provctl-manifest.json",
        "compose.yaml",
        "config.yaml",
        "kubernetes/00-namespaces.yaml",
        "kubernetes/30-app.yaml",
        "kustomization.yaml",
        "services/app/config.yaml",
        "services/oci-registry/config.yml",
        "services/orchestrator/config.yaml",
        "systemd/provisioning-orchestrator.service",
    ]


def test_the_bytes_do_not_depend_on_the_place(files, monkeypatch):
    here = files(with_app("enterprise"))
    os.mkdir("elsewhere")
    monkeypatch.chdir("elsewhere")
    assert files(with_app("enterprise")) == here


def test_only_its_own_unedited_stale_files_are_removed(files, write):
    files(with_app())
    write("out/kubernetes/mine.yaml", "mine")
    write("out/kubernetes/30-app.yaml", "edited")
    left = files({})
    assert [path for path in left if "ku" in path] == [
        "kubernetes/30-app.yaml",
        "kubernetes/mine.yaml",
    ]
    assert not Path("out/services/app").exists()


def test_a_file_of_someone_else_stops_everything(write, run):
    write("out/compose.yaml", "mine")
    before = contents()
    result = run("render", "--mode", "solo", "--out", "out")
    assert result.code == 1
    assert "export.foreign-file" in result.err
    assert contents() == before


@pytest.mark.parametrize("link", ["services", "config.yaml", MANIFEST.name])
def test_a_link_does_not_lead_outside(write, run, link):
    os.makedirs("out")
    os.mkdir("outside")
    os.symlink("../outside" if link == "services" else "../outside/file", f"out/{link}")
    result = run("render", "--mode", "solo", "--out", "out")
    assert result.code == 1
    assert "export.outside" in result.err
    assert os.listdir("outside") == []


def test_a_manifest_cannot_name_files_outside(files, write):
    copy = files({})["config.yaml"]
    manifest = json.loads(MANIFEST.read_text())
    victims = [write(name, copy) for name in ("victim", "out/.git/victim")]
    for name in ("../victim", os.path.abspath("victim"), ".git/victim"):
        manifest["files"][name] = manifest["files"]["config.yaml"]
    MANIFEST.write_text(json.dumps(manifest))
    files({})
    assert all(map(os.path.exists, victims))


@pytest.mark.parametrize(
    ("text", "problem"),
    [("<<<<<<<", "damaged"), ("[]", "damaged"), ('{"version": 2}', "later provctl")],
)
def test_an_unreadable_manifest_is_an_error(write, run, text, problem):
    write(str(MANIFEST), text)
    result = run("render", "--mode", "solo", "--out", "out")
    assert result.code == 1
    assert problem in result.err


def test_a_full_disk_changes_nothing(files, write, run, monkeypatch):
    files({})
    before = contents()

    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[: len(content) // 2])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    result = run("render", "--mode", "enterprise", "--out", "out")
    assert result.code == 1
    assert "No space left" in result.err
    assert contents() == before


@pytest.mark.parametrize("renames", [0, 1, 4])
def test_the_next_render_finishes_an_interrupted_one(files, run, monkeypatch, renames):
    expected = files({})
    replace, done = os.replace, []

    def interrupted(source, target):
        if Path(target).parts[0] == "out":
            if len(done) == renames:
                raise KeyboardInterrupt
            done.append(target)
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", interrupted)
        assert run("render", "--mode", "enterprise", "--out", "out").code != 0
    assert files({}) == expected


def test_a_cancelled_render_leaves_nothing_aside(files, run, monkeypatch):
    files({})
    before = contents()
    monkeypatch.setattr(Path, "write_bytes", lambda *_: signal.raise_signal(signal.SIGTERM))
    assert run("render", "--mode", "enterprise", "--out", "out").code == 130
    assert contents() == before
    assert list(Path("out").glob(".provctl-staging-*")) == []


def test_the_next_render_clears_up_after_a_killed_one(files, write):
    expected = files({})
    write("out/.provctl-staging-x/0", "half a fi")
    assert files({}) == expected


def test_check_shows_drift_and_writes_nothing(files, write, run):
    files(with_app(env={"PASSWORD": "hunter2-old"}))
    assert run("render", "--out", "out", "--check").code == 0
    before = contents()
    write(
        "workspace.json", json.dumps(with_app(k8s={"replicas": 2}, env={"PASSWORD": "hunter2-new"}))
    )
    result = run("render", "--out", "out", "--check")
    assert result.code == 1
    assert "--- a/kubernetes/30-app.yaml\n+++ b/kubernetes/30-app.yaml\n" in result.out
    assert "-  replicas: 1\n+  replicas: 2\n" in result.out
    assert "-          value: ********\n+          value: ********\n" in result.out
    assert "hunter2" not in result.out + result.err
    assert contents() == before


def test_no_target_shows_a_secret_in_the_diff(write, run):
    place = {"binary_path": "/opt/app", "image": "a:1", "data_dir": "/data", "port": 7000}
    secrets = {
        "env": {"A_TOKEN": 'hunter2 "hunter2"\nhunter2', "URL": "pg://u:hunter2@db"},
        "config": {"db": {"password": "hunter2\nhunter2"}, "api_key": ["hunter2"]},
    }
    workspace = with_app("multi_user", **secrets)
    workspace["services"]["custom_services"]["other"] = {
        "deployment": "local",
        "local_config": place,
        **secrets,
    }
    workspace["services"]["gitea"] = {"config": {"database": {"PASSWD": "hunter2 # hunter2"}}}
    write("workspace.json", json.dumps(workspace))
    result = run("render", "--out", "out", "--check")
    assert "+++ b/systemd/provisioning-other.service" in result.out
    assert [line for line in result.out.splitlines() if "hunter2" in line] == []


def test_check_counts_missing_and_stale_files(files, write, run):
    files(with_app())
    os.remove("out/config.yaml")
    write("workspace.json", "{}")
    result = run("render", "--out", "out", "--check")
    assert "--- /dev/null\n+++ b/config.yaml\n" in result.out
    assert "--- a/kustomization.yaml\n+++ /dev/null\n" in result.out


def with_programs(*names):
    workspace = with_app()
    for port, name in enumerate(names, 7000):
        place = {"binary_path": f"/opt/{name}", "data_dir": f"/data/{name}", "port": port}
        service = {"deployment": "local", "local_config": place}
        workspace["services"]["custom_services"][name] = service
    return workspace


@pytest.mark.parametrize("check", [[], ["--check"]])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ([], "systemd"),
        ([], "kubernetes"),
        ([], "config"),
        (["--target", "kubernetes"], "compose"),
        (["--target", "config"], "systemd"),
    ],
)
def test_a_target_does_not_remove_what_another_wrote(render, run, first, second, check):
    render(with_app(), "--out", "out", *first)
    before = contents()
    result = run("render", "--out", "out", "--target", second, *check)
    assert result.failed_with("export.would-remove")
    assert "its own folder" in result.err
    assert contents() == before


def test_a_target_removes_its_own_files_but_not_the_last(render, write, run):
    arguments = ["--out", "out", "--target", "systemd"]
    assert "nothing to render" in render(with_programs(), *arguments).err
    assert not os.path.exists("out")
    render(with_programs("a", "b"), *arguments)
    render(with_programs("a"), *arguments)
    assert os.listdir("out/systemd") == ["provisioning-a.service"]
    before = contents()
    write("workspace.json", "{}")
    result = run("render", *arguments)
    assert result.failed_with("export.would-remove")
    assert "would empty `out`" in result.err
    assert contents() == before


def test_a_target_may_change_its_format_or_grow_into_all(render):
    render(with_app(), "--out", "out", "--target", "compose")
    render(with_app(), "--out", "out", "--target", "compose", "--format", "json")
    assert sorted(os.listdir("out")) == [MANIFEST.name, "compose.json"]
    render(with_app(), "--out", "out")
    assert "compose.json" not in os.listdir("out")


def test_a_second_render_waits_for_the_first(write, monkeypatch):
    second = threading.Thread(target=output_folder.write, args=("out", {"second": "2"}))
    replace = os.replace

    def start_the_second_midway(source, target):
        if second.ident is None:
            second.start()
            second.join(0.3)
            assert second.is_alive()
        replace(source, target)

    monkeypatch.setattr(os, "replace", start_the_second_midway)
    output_folder.write("out", {"first": "1"})
    second.join()
    assert sorted(os.listdir("out")) == [MANIFEST.name, "second"]


def test_a_kept_file_is_reported_until_it_is_gone(files, render, write, run):
    fresh = files({})
    files(with_app())
    edited = write("out/kubernetes/30-app.yaml", "edited")
    note = f"`{edited}` is no longer rendered, but was kept"
    for _ in range(2):
        assert note in render({}, "--out", "out").err
        result = run("render", "--out", "out", "--check")
        assert (result.code, note in result.err) == (1, True)
    os.remove(edited)
    assert run("render", "--out", "out", "--check").code == 0
    assert files({}) == fresh


def test_replacing_an_edited_file_is_said(render, write):
    render({}, "--out", "out")
    assert "edited" not in render({"name": "other"}, "--out", "out").err
    write("out/config.yaml", "edited")
    assert "`out/config.yaml` had been edited" in render({}, "--out", "out").err


def test_what_an_interrupted_render_wrote_is_not_taken_for_an_edit(write, monkeypatch):
    output_folder.write("out", {"a": "1", "b": "1"})
    replace = os.replace

    def stop_before_b(source, target):
        if target.name == "b":
            raise KeyboardInterrupt
        replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", stop_before_b)
        output_folder.write("out", {"a": "2", "b": "2"})
    assert output_folder.write("out", {"c": "3"}).removed == ["a", "b"]


def test_line_ends_that_git_converted_are_no_change(files, git, commit, write, run, monkeypatch):
    files(with_app())
    commit()
    git("clone", "--config", "core.autocrlf=true", ".", "clone")
    monkeypatch.chdir("clone")
    assert b"\r\n" in Path("out/config.yaml").read_bytes()
    assert run("render", "--out", "out", "--check").code == 0
    assert "0 written" in run("render", "--out", "out").err
    write("workspace.json", json.dumps(with_app() | {"name": "renamed"}))
    assert "\r" not in run("render", "--out", "out", "--check").out
    assert "kubernetes/30-app.yaml" not in files({})


def test_a_replaced_file_keeps_its_mode(files):
    files({})
    os.chmod("out/config.yaml", 0o600)
    assert "renamed" in files({"name": "renamed"})["config.yaml"]
    assert stat.S_IMODE(os.stat("out/config.yaml").st_mode) == 0o600
