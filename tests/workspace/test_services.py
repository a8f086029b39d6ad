"""How a service's fields are layered, and the files that they name are read."""

import base64
import json
import os
from pathlib import Path

import pytest

import provctl
from tests.exporters.support import app_of
from tests.rules.support import MODES
from tests.support import errors, marked, only_error

HEAD = "platform: false\nservices:\n  custom_services:\n"


def services(path="workspace.yaml", **options):
    return provctl.load(path, **options).data["services"]["custom_services"]


def web(write, fields, name="workspace.yaml"):
    """Write a workspace whose line 4 is the service `web`."""
    return write(name, f"{HEAD}    web: {{image: 'web:1', {fields}}}\n")


@pytest.mark.parametrize("mode", MODES)
def test_an_image_is_a_whole_service_in_every_mode(write, run, mode):
    web(write, "ports: {http: 80}")
    assert run("validate", "--strict", "--mode", mode).code == 0
    usual = "local" if mode in ("solo", "cicd") else "k8s"
    assert services(mode=mode)["web"]["deployment"] == usual


def test_a_shorthand_is_expanded_before_layering(write):
    web(write, "ports: {http: 8080, old: 1}, volumes: {data: /data}", "base.yaml")
    write(
        "workspace.yaml",
        "extends: [base.yaml]\n"
        "services: {custom_services: {web: {ports: {http: {publish: 80}, old: null}}}}",
    )
    found = services(settings="services.custom_services.web.volumes.data.size=2Gi")["web"]
    assert found["ports"] == {"http": {"port": 8080, "publish": 80, "protocol": "tcp"}}
    assert found["volumes"] == {"data": {"path": "/data", "size": "2Gi"}}


def test_a_later_shorthand_keeps_the_rest_of_the_record(write):
    web(write, "ports: {http: {port: 1, publish: 80}}", "base.yaml")
    write(
        "workspace.ncl",
        '{ extends = ["base.yaml"], services.custom_services.web.ports.http = 8080 }',
    )
    port = services("workspace.ncl")["web"]["ports"]["http"]
    assert (port["port"], port["publish"]) == (8080, 80)


def test_defaults_lie_under_custom_services_once_all_layers_are_in_place(write):
    write(
        "base.yaml",
        "services: {custom_services: {a: {image: 'a:1', env: {X: own}}, b: {image: 'b:1', env: {Y: null}}}}",
    )
    write("workspace.yaml", "extends: [base.yaml]\nservice_defaults: {env: {X: usual, Y: usual}}")
    assert services()["a"]["env"] == {"X": "own", "Y": "usual"}
    assert services()["b"]["env"] == {"X": "usual"}
    assert "env" not in provctl.load().data["services"]["orchestrator"]


def test_a_fault_in_the_defaults_is_reported_once_at_its_line(write):
    write(
        "workspace.yaml",
        "service_defaults:\n  stop_timeout: soon  #! contract.type\n"
        "services: {custom_services: {a: {image: 'a:1'}, b: {image: 'b:1'}}}",
    )
    assert errors("workspace.yaml") == marked("workspace.yaml")


def test_without_the_platform_every_other_rule_of_the_mode_stays(write):
    workspace = app_of("enterprise", web={"image": "web:latest"})
    workspace["security"] = {"network_isolation": False}
    found = errors(write("workspace.json", json.dumps(workspace)))
    assert {code for *_, code in found} == {"rule.pinned-image", "rule.network-isolation-required"}


def test_turning_on_a_built_in_service_without_the_platform_is_not_ignored_in_silence(write):
    write("workspace.yaml", "platform: false\nservices:\n  gitea: {deployment: local}")
    assert [(one.code, one.line) for one in provctl.validate(["."])] == [("merge.ignored", 3)]


def test_a_later_env_file_wins_and_env_wins_over_all(write):
    write(
        "app/a.env", "\ufeff# note\r\nexport A=first\r\nB = 'x #y'\r\nC=${HOME}\r\nD=1\r\nE=1\r\n"
    )
    write("app/b.env", 'A="two\\nlines"')
    web(write, "env_files: [a.env, b.env], env: {D: own, E: null}", "app/base.yaml")
    write("workspace.yaml", "extends: [app/base.yaml]")
    assert services()["web"]["env"] == {"A": "two\nlines", "B": "x #y", "C": "${HOME}", "D": "own"}


def test_a_fault_in_an_env_file_is_shown_there_with_the_secret_masked(write, run):
    write("web.env", "LEVEL=debug\nDB_PASSWORD=Zq9hunterXk  #! rule.literal-secret\n")
    web(write, "env_files: [web.env]")
    assert errors(".", mode="enterprise") == marked("web.env")
    assert "Zq9hunterXk" not in run("validate", "--mode", "enterprise").err


def test_explain_names_the_env_file(write, run):
    write("web.env", "\nLEVEL=debug\n")
    web(write, "env_files: [web.env]")
    answer = run("explain", "services.custom_services.web.env.LEVEL", "--format", "json").out
    origin = json.loads(answer)["origin"]
    assert (origin["file"], origin["line"]) == ("web.env", 2)


def test_a_folder_is_read_file_by_file(write):
    write("app/site/a.txt", "text\r\n")
    write("app/site/deep/logo.png", b"\x89PNG\0")
    write("app/site/own.txt", "from the folder")
    os.chmod(write("app/site/run", "#!/bin/sh"), 0o755)
    web(write, "files: {/srv: {source: site}, /srv/own.txt: {content: own}}", "app/base.yaml")
    write("workspace.yaml", "extends: [app/base.yaml]")
    assert services()["web"]["files"] == {
        "/srv/a.txt": {"content": "text\r\n"},
        "/srv/deep/logo.png": {"base64": base64.b64encode(b"\x89PNG\0").decode()},
        "/srv/own.txt": {"content": "own"},
        "/srv/run": {"content": "#!/bin/sh", "mode": "0755"},
    }


@pytest.mark.parametrize("field", ["env_files: [PATH]", "files: {/a: {source: PATH}}"])
@pytest.mark.parametrize(
    ("path", "code"), [("missing", "import.not-found"), ("../outside", "import.outside-tree")]
)
def test_a_file_that_cannot_be_read_is_a_fault_at_its_line(write, git, field, path, code):
    write("../outside", "A=1")
    web(write, field.replace("PATH", path))
    assert errors(".") == [("workspace.yaml", 4, code)]


def test_a_file_is_limited_in_size(write):
    write("big", b"x" * (8 * 2**20 + 1))
    web(write, "files: {/a: {source: big}}")
    assert errors(".") == [("workspace.yaml", 4, "limit.file-size")]


def test_the_rendered_config_stands_alone(write, run):
    write("web.env", "A=$${service:x}")
    write("a.conf", "${service:web.url}")
    web(write, "env_files: [web.env], files: {/a: {source: a.conf}}, ports: {http: 80}")
    first = run("render", "--target", "compose")
    assert "warning[merge.ignored]" in first.err
    run("render", "--out", "out")
    Path("web.env").unlink(), Path("a.conf").unlink()
    assert run("render", "out/config.yaml", "--target", "compose").out == first.out


def test_a_build_context_is_relative_to_the_file_that_states_it(write):
    web(write, "local_config: {build: web}", "app/base.yaml")
    write("dev/workspace.yaml", "extends: [../app/base.yaml]")
    assert services("dev")["web"]["local_config"]["build"] == {"context": "../app/web"}


@pytest.mark.parametrize(
    ("habit", "right_form"),
    [
        ("env: [A=1]", "{A: …}"),
        ("env: [{name: A, value: b}]", "{A: …}"),
        ("ports: ['8080:80']", "{http: {port: 80, publish: 8080}}"),
        ("ports: {http: '53:53/udp'}", "{port: 53, publish: 53, protocol: udp}"),
        ("ports: [{containerPort: 80}]", "{http: 80}"),
        ("command: serve --port 'a b'", '[serve, --port, "a b"]'),
        ("command: a && b", '[sh, -c, "a && b"]'),
        ("depends_on: [db]", "{db: started}"),
        ("volumes: ['data:/var/lib/db']", "{data: {path: /var/lib/db}}"),
        ("volumes: ['./a.conf:/etc/a.conf:ro']", "files: {/etc/a.conf: {source: ./a.conf}}"),
        ("environment: {A: b}", "`env`"),
        ("env: {A: {valueFrom: {secretKeyRef: {name: a}}}}", "${secret:"),
        ("health_check: {command: [a], interval: 2m}", "120"),
        ("health_check: {command: [a], retries: 2}", "`unhealthy_threshold`"),
        ("ports: {a: {port: 1, targetPort: 2}}", "`service_port`"),
        ("volumes: {a: {path: /a, type: emptyDir}}", "`scratch`"),
    ],
)
def test_a_habit_gets_the_right_form(write, habit, right_form):
    error = only_error(web(write, habit))
    assert error.code.startswith("contract.") and right_form in error.help


def test_a_misspelt_service_in_an_override_is_one_fault(write):
    write("base.yaml", HEAD + "    billing: {image: 'a:1'}")
    write("workspace.yaml", "extends: [base.yaml]\n" + HEAD + "    biling: {env: {A: b}}\n")
    error = only_error(".")
    assert (error.line, error.help) == (5, "did you mean `billing`?")
    assert [fix.title for fix in error.fixes] == ["Change to `billing`"]


def test_a_null_that_misses_its_name_by_a_slip_is_a_warning(write):
    web(write, "env: {LEVEL: a, A1: b}", "base.yaml")
    env = "{LEVLE: null, OTHER: null, A1: null}"
    write("workspace.yaml", f"extends: [base.yaml]\n{HEAD}    web: {{env: {env}}}\n    wbe: null")
    found = [(one.code, one.line, one.help) for one in provctl.validate(["."])]
    assert found == [
        ("rule.idle-null", 5, "did you mean `LEVEL`?"),
        ("rule.idle-null", 6, "did you mean `web`?"),
    ]


def test_a_null_does_not_take_from_a_sidecar_what_its_service_has(write):
    text = """\
    web:
      image: a:1
      env: {A: a, B: b}
      files: {/a: {content: a}}
      sidecars:
        log: {image: "b:1", env: {A: null, OTHER: null}}
      init:
        first: {command: [a], files: null}
service_defaults: {sidecars: {log: {env: {B: null}}}}
"""
    write("workspace.yaml", HEAD + text)
    found = [(one.code, one.message.split()[0]) for one in provctl.validate(["."])]
    assert found == [("rule.idle-null", name) for name in ("`A`", "`files`", "`B`")]
