"""`render --out` and `--check`."""

import json
import os
import signal
from pathlib import Path

import pytest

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
