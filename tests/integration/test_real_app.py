"""Redis, two jobs and a web service, each started from its rendered unit."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.integration.servers import require

PROGRAMS = {
    "store": "redis-server",
    "count": "redis-cli",
    "web": sys._base_executable,
    "visit": "curl",
}
SECRETS = {
    "REDISCLI_AUTH": "test-password",
    "SECRET_PASSWORD": "test-password",
    "SECRET_NAME": "a guest",
    "web/signing-key": "test-key",
}


def follow_notes(machine, notes):
    """Do what the notes ask of an operator, and nothing else."""
    for path, names in re.findall(r"(\S+/secrets\.env) with ([^;\n]+)", notes):
        machine.put(path, "".join(f"{name}={SECRETS[name]}\n" for name in names.split(", ")))
    for name, path in re.findall(r"the secret (\S+) at ([^;\n]+)", notes):
        machine.put(path, SECRETS[name])
    for kind, paths in re.findall(r"empty (files|folders) to mount on at ([^;\n]+)", notes):
        for path in paths.split(", "):
            machine.put(path, "") if kind == "files" else machine.at(path).mkdir(parents=True)


@pytest.mark.parametrize("is_personal", [False, True], ids=["system", "user"])
def test_an_app_answers_through_its_units(machine, render, is_personal):
    shutil.copytree(Path(__file__).with_name("real_app"), "app")
    blocks = {name: {"binary_path": machine.program(one)} for name, one in PROGRAMS.items()}
    for name, block in blocks.items() if is_personal else ():
        block["config_path"] = f"~/{name}.yaml"
    services = {name: {"local_config": block} for name, block in blocks.items()}
    check = [machine.program("redis-cli"), "-e", "-p", "6390", "ping"]
    services["store"]["health_check"] = {"command": check}
    workspace = {"extends": ["app/app.yaml"], "services": {"custom_services": services}}
    rendered = render(workspace, "--target", "systemd", "--out", "out")
    assert "warning" not in rendered.err
    verify = [require("systemd-analyze"), "verify", *Path("out/systemd").iterdir()]
    assert subprocess.run(verify, capture_output=True).stderr == b""
    machine.install(rendered)
    follow_notes(machine, rendered.err)

    state = "~/.local/state" if is_personal else "/var/lib"
    for starts in (1, 2):
        machine.start_unit("provisioning-visit.service")
        answer = machine.at(f"{state}/provisioning/visit/out/answer.json").read_text()
        assert json.loads(answer) == {
            "starts": starts,
            "greeting": '100% $HOME "quoted"\n\\ é',
            "key": "test-key",
            "cache": "warmed for a guest",
            "folder": "/app",
            "has_backup": True,
            "writable": ["/cache"],
        }
        machine.stop()
