"""The rendered folder, as kustomize, Compose and systemd read it."""

import json
import os
import subprocess
from pathlib import Path

import pytest
import yaml
from hypothesis import given

from tests.exporters.strategies import rendered_if_valid, seeded, workspaces
from tests.exporters.support import AWKWARD, EXAMPLES, with_app
from tests.integration.servers import require
from tests.rules.support import MODES, ROOT

SOURCES = [*(("--mode", mode) for mode in MODES), *((path,) for path in EXAMPLES)]


def name_of(arguments):
    return str(arguments[-1]).removeprefix(f"{ROOT}/")


def output_of(program, *arguments, **variables):
    """What a program prints. It must succeed without a warning."""
    environment = {"PATH": os.environ["PATH"], "HOME": os.getcwd(), **variables}
    result = subprocess.run(
        [require(program), *arguments], capture_output=True, text=True, env=environment
    )
    assert (result.returncode, result.stderr) == (0, ""), result.stderr
    return result.stdout


def compose_project(rendered, *flags):
    """The project as Compose understands it, with `<NAME>` for each variable that it needs."""
    Path("compose.yaml").write_text(rendered.out)
    names = rendered.err.partition("environment variables: ")[2].partition("\n")[0].split(", ")
    variables = {name: f"<{name}>" for name in names if name}
    text = output_of("docker-compose", *flags, "config", "--format", "json", **variables)
    return json.loads(text.replace("$$", "$"))


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_kustomize_builds_what_render_prints(render, format):
    def by_name(text):
        return {(each["kind"], each["metadata"]["name"]): each for each in yaml.safe_load_all(text)}

    workspace = with_app("enterprise", env={"A": AWKWARD, "B": "0777"})
    render(workspace, "--out", "out", "--format", format)
    assert by_name(output_of("kustomize", "build", "out")) == by_name(render(workspace).out)


@pytest.mark.parametrize("arguments", SOURCES, ids=name_of)
def test_compose_accepts_every_mode_and_example(write, run, arguments):
    project = compose_project(run("render", *arguments, "--target", "compose"))
    published = [
        (port["published"], port["protocol"])
        for service in project["services"].values()
        for port in service.get("ports", ())
    ]
    assert project["services"] and len(set(published)) == len(published)


@seeded(6)
@given(workspace=workspaces)
def test_compose_accepts_a_workspace_that_validates(write, run, workspace):
    require("docker-compose")
    result = rendered_if_valid(write, run, workspace, "compose")
    assert compose_project(result)["services"]


def test_compose_reads_text_as_text_and_secrets_as_variables(render):
    env = {
        "A": AWKWARD,
        "B": "0777",
        "URL": "pg://${secret:USER}:${secret:PW}@db",
        "K": "${secret:KEY}",
    }
    workspace = with_app(
        k8s={"resources": {"cpu_limit": "1500m"}}, env=env, args=[AWKWARD], config={"a": AWKWARD}
    )
    workspace["services"]["orchestrator"] = {
        "env": {"K": "${secret:KEY}"},
        "local_config": {"bind_address": "::1"},
    }
    project = compose_project(render(workspace, "--target", "compose"))
    app, orchestrator = project["services"]["app"], project["services"]["orchestrator"]
    assert app["environment"] == {
        "A": AWKWARD,
        "B": "0777",
        "URL": "pg://<APP_SECRETS_USER>:<PW>@db",
        "K": "<APP_SECRETS_KEY>",
        "PROVISIONING_CONFIG": "/etc/provisioning/config.yaml",
    }
    assert orchestrator["environment"]["K"] == "<ORCHESTRATOR_SECRETS_KEY>"
    assert app["command"] == [AWKWARD]
    assert app["deploy"]["resources"]["limits"] == {"cpus": 1.5, "memory": str(512 * 2**20)}
    assert orchestrator["ports"][0]["host_ip"] == "::1"
    settings = yaml.safe_load(project["configs"]["app"]["content"])
    assert settings["a"] == AWKWARD
    assert settings["peers"]["orchestrator"] == {"url": "http://orchestrator:9090"}


def program(path):
    path = Path(path).resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("#!/bin/sh\n")
    path.chmod(0o755)
    return str(path)


def test_systemd_accepts_the_units(files):
    def local(data_dir, port, **more):
        place = {"binary_path": program("my bin/100%"), "data_dir": data_dir, "port": port}
        return {"deployment": "local", "local_config": place, **more}

    env = {"A": AWKWARD, "K": "${secret:K}"}
    services = {
        "orchestrator": local("~/my data", 9090, env=env, args=[AWKWARD, ";", "", "${secret:J}"]),
        "coredns": local("/var/lib/coredns", 53, auto_start=True),
        "gitea": local("/srv/100% git\\", 3000),
        "oci_registry": local("data", 5000, env={"URL": "pg://u:${secret:PW}@db"}),
    }
    rendered = files({"services": services})
    units = [f"out/{path}" for path in rendered if path.startswith("systemd/")]
    assert len(units) == 4
    assert output_of("systemd-analyze", "verify", *units) == ""


def test_a_unit_escapes_text_and_honours_auto_start(render):
    place = {"binary_path": "/opt/app", "data_dir": "/var/lib/app", "port": 7000}
    env = {"A": "$1 50%\n", "URL": "u:${secret:PW}@$db"}
    app = {"deployment": "local", "local_config": place, "env": env, "args": ["$1 50%"]}

    def unit(**more):
        return render({"services": {"custom_services": {"app": app | more}}}, "--target", "systemd")

    result = unit()
    assert {
        r'Environment="A=$1 50%%\n"',
        "EnvironmentFile=/etc/provisioning/app/secrets.env",
        'ExecStart=/usr/bin/env "URL=u:${SECRET_PW}@$$db" /opt/app "$$1 50%%"',
        "StateDirectory=app",
        "ProtectSystem=strict",
    } <= set(result.out.splitlines())
    assert "secrets.env with SECRET_PW" in result.err
    assert "[Install]" not in result.out
    assert unit(auto_start=True).out.endswith("[Install]\nWantedBy=multi-user.target\n")


def test_compose_recreates_just_the_service_whose_config_changed(render):
    def hashes(key=None, **config):
        workspace = {"mode": "multi_user", "services": {key: {"config": config}} if key else {}}
        Path("compose.yaml").write_text(render(workspace, "--target", "compose").out)
        text = output_of("docker-compose", "config", "--hash", "*", PROVISIONING_AUTH_TOKEN="t")
        return set(text.splitlines())

    before = hashes()
    for key in ("orchestrator", "coredns", "gitea", "oci_registry"):
        [changed] = hashes(key, log={"level": "warn"}) - before
        assert changed.split()[0] == key.replace("_", "-")


def test_compose_passes_giteas_key_on_only_if_it_is_set(render):
    def given(**variables):
        text = output_of("docker-compose", "config", PROVISIONING_AUTH_TOKEN="t", **variables)
        return yaml.safe_load(text)["services"]["gitea"]["environment"][key]

    key = "GITEA__security__SECRET_KEY"
    Path("compose.yaml").write_text(render({"mode": "multi_user"}, "--target", "compose").out)
    assert (given(), given(**{key: "k"})) == (None, "k")
