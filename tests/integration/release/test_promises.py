"""What was written against the release keeps working, and what it stored opens unchanged."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from tests.integration.release import probe
from tests.integration.release.corrections import CORRECTIONS, without_corrections
from tests.support import ROOT, git

RELEASE = "595e04da44057c8ad104eb1c021a55191e95b1d6"

pytestmark = pytest.mark.xdist_group("release")


def succeed(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    """A folder in which the release, installed from the history, has run `probe`."""
    try:
        git("cat-file", "-e", RELEASE, cwd=ROOT)
    except subprocess.CalledProcessError:
        pytest.skip(f"the git history does not have the release, {RELEASE}")
    scratch = tmp_path_factory.mktemp("release")
    archive, source, site, work = (scratch / name for name in ("a.zip", "source", "site", "work"))
    git("archive", "--output", archive, RELEASE, cwd=ROOT)
    shutil.unpack_archive(archive, source)
    flags = ("--no-deps", "--no-index", "--no-build-isolation", "--no-compile", "--target", site)
    environment = os.environ | {"PYTHONPATH": str(site), "PROVCTL_CACHE_DIR": f"{scratch}/cache"}
    succeed(sys.executable, "-m", "pip", "install", *flags, source, env=environment, cwd=scratch)
    shutil.copytree(source / "examples", work / "examples")
    succeed(sys.executable, probe.__file__, env=environment, cwd=work)
    return work


@pytest.fixture
def release(stored, monkeypatch):
    monkeypatch.chdir(stored)
    record = json.loads(Path("record.json").read_text())
    assert Path(record["package"]).is_relative_to(stored.parent)
    return record


def files_in(folder):
    """The texts by path, without the list of checksums, which follows from them."""
    paths = [path for path in sorted(Path(folder).rglob("[!.]*")) if path.is_file()]
    return {path.relative_to(folder).as_posix(): path.read_bytes().decode() for path in paths}


def identities(text):
    """The names, selectors and volumes in Kubernetes manifests or a Compose file."""
    for each in filter(None, yaml.load_all(text, yaml.CSafeLoader)):
        if "metadata" in each:
            name = (each["kind"], each["metadata"].get("namespace"), each["metadata"]["name"])
            spec = each.get("spec", {})
            yield name, json.dumps([spec.get("selector"), spec.get("podSelector")], sort_keys=True)
            for volume in spec.get("template", {}).get("spec", {}).get("volumes", ()):
                yield name, volume["name"], volume.get("persistentVolumeClaim", {}).get("claimName")
        elif "kind" not in each:
            yield from ((each["name"], "volume", name) for name in each.get("volumes", ()))
            for name, service in each["services"].items():
                yield each["name"], "service", name
                yield from (
                    (name, one.get("source"), one["target"]) for one in service.get("volumes", ())
                )


def identities_in(files):
    deployed = [text for path, text in files.items() if re.match(r"kubernetes/|compose\.", path)]
    return {identity for text in deployed for identity in identities(text)}


@pytest.mark.parametrize("surface", probe.SURFACES)
def test_all_that_the_release_offered_is_still_there(release, surface):
    promised = set(release["surfaces"][surface])
    assert promised
    assert sorted(promised - set(probe.SURFACES[surface](ROOT, release["files"]))) == []


def test_its_examples_and_new_workspaces_validate(release, run):
    result = run("validate", "examples", "init")
    assert result.code == 0, result.err


@pytest.mark.parametrize("mode", probe.MODES)
def test_they_print_the_same_bytes(release, run, mode):
    printed = release["modes"][mode]["printed"]
    assert printed
    for command, text in printed:
        result = run(*command)
        assert result.code == 0, (command, result.err)
        if command[-1] in ("kubernetes", "compose"):
            assert set(identities(text)) <= set(identities(result.out)), command
        assert without_corrections(result.out) == without_corrections(text), command


def comparable(files):
    return {path: without_corrections(text, path) for path, text in files.items()}


@pytest.mark.parametrize("mode", probe.MODES)
def test_its_output_folders_are_taken_over(release, run, tmp_path, mode):
    folders = release["modes"][mode]["folders"]
    assert folders
    for command, original in folders:
        folder = shutil.copytree(original, tmp_path / original)
        before = files_in(folder)
        checked = run(*command, "--out", folder, "--check")
        assert "error[" not in checked.err, command
        written = run(*command, "--out", folder)
        assert written.code == 0, written.err
        after = files_in(folder)
        assert identities_in(before) <= identities_in(after), command
        assert comparable(after) == comparable(before), command
        assert checked.code == (0 if after == before else 1), command


def test_every_target_is_compared_and_every_correction_is_needed(release, run):
    files = files_in("out")
    for target in ("config.yaml", "kubernetes/", "compose.yaml", "systemd/"):
        assert any(f"/{target}" in path for path in files), target
    printed = [one for mode in release["modes"].values() for one in mode["printed"]]
    for each in CORRECTIONS:
        assert any(
            re.findall(each.pattern, text) != re.findall(each.pattern, run(*command).out)
            for command, text in printed
        ), each.reason
