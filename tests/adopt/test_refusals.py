import os

import pytest

from provctl.core import limits

WEB = 'services:\n  web:\n    image: "web:1"\n'
POD = "apiVersion: v1\nkind: Pod\nmetadata: {name: a}\nspec:\n  containers: [{name: a, image: a}]\n"


@pytest.mark.parametrize(
    ("text", "code", "place", "words"),
    [
        ("", "adopt.unknown", "1:1", "neither"),
        ("a: 1", "adopt.unknown", "1:1", "neither"),
        ("services: {custom_services: {a: {}}}", "adopt.unknown", "1:1", "a workspace already"),
        ("services: [", "input.syntax", "1:", ""),
        ("include: [b.yaml]", "adopt.several", "1:", "docker compose config"),
        (WEB + "    extends: {service: a}", "adopt.several", "4:", "docker compose config"),
        (WEB + "---\n" + WEB, "adopt.several", "5:1", "docker compose config"),
        (WEB + "volume: {}", "adopt.invalid", "4:", "did you mean `volumes`"),
        (WEB + "    restrat: always", "adopt.invalid", "4:5", "did you mean `restart`"),
        (WEB + "    ports: [eighty]", "adopt.invalid", "4:13", "a port"),
        (WEB + "    ports: 80", "adopt.invalid", "4:12", "a list"),
        (WEB + "    command: a 'b", "adopt.invalid", "4:14", "not closed"),
        (WEB + "    command: ${A", "adopt.invalid", "4:14", "`$$`"),
        (WEB + "    hostname: a\n    ports: ['${A:?}:80', x]", "adopt.invalid", "5:26", "a port"),
        (WEB + "    depends_on: [wbe]", "adopt.invalid", "4:18", "did you mean `web`"),
        (WEB + "    depends_on: [web]", "service.cycle", "4:18", "wait for each other"),
        (WEB + "    volumes: ['data:/d']", "adopt.invalid", "4:15", "no volume `data`"),
        (WEB + "    secrets: [key]", "adopt.invalid", "4:15", "`secrets`"),
        (WEB + "    env_file: web.env", "import.not-found", "4:15", "web.env"),
        (WEB + "    healthcheck: {test: a, interval: 10}", "adopt.invalid", "4:38", "a duration"),
        ("services:\n  web: {image: Web}", "contract.value", "2:16", "an image reference"),
        ("services:\n  web: {image: $A}", "adopt.invalid", "2:16", ".env"),
        ("services:\n  web: {}", "adopt.invalid", "2:", "neither an `image`"),
        (POD + "  hostNetwrok: true", "contract.unknown-field", "6:3", "`hostNetwork`"),
    ],
)
def test_a_fault_is_shown_in_the_app_and_nothing_is_written(write, run, text, code, place, words):
    result = run("init", "new", "--from", write("app.yaml", text))
    assert result.failed_with(code), result.err
    assert f"--> app.yaml:{place}" in result.err
    assert words in result.err
    assert not os.path.exists("new")


def test_every_fault_is_reported_and_no_secret_is_shown(write, run):
    text = WEB + "    environment: [DB_PASSWORD=hunter22, {a: 1}]\n    ports: [x]\n    cpus: many\n"
    result = run("init", "new", "--from", write("app.yaml", text))
    assert result.err.count("error[adopt.invalid]") == 3
    assert "hunter22" not in result.err


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({"a.yaml": WEB, "b.yaml": WEB}, ["a.yaml", "b.yaml"], "docker compose config"),
        ({"compose.yaml": WEB, "compose.override.yaml": WEB}, ["."], "docker compose config"),
        ({"a.yaml": WEB, "b.yaml": POD}, ["a.yaml", "b.yaml"], "one or the other"),
        ({"Chart.yaml": "name: a", "templates/a.yaml": POD}, ["."], "helm template"),
        ({"kustomization.yaml": "namespace: a", "a.yaml": POD}, ["."], "kustomize build"),
    ],
)
def test_what_another_tool_has_to_put_together(write, run, files, arguments, words):
    for name, text in files.items():
        write(name, text)
    result = run("init", "new", *(word for one in arguments for word in ("--from", one)))
    assert result.failed_with("adopt.several")
    assert words in result.err


def test_an_override_file_that_is_not_read_is_named(write, run):
    write("compose.override.yml", WEB)
    assert "compose.override.yml" in run("init", "--from", write("compose.yaml", WEB)).out


def test_a_workspace_is_never_overwritten(write, run):
    write("workspace.toml", "")
    assert run("init", "--from", write("compose.yaml", WEB)).failed_with("input.usage")
    assert sorted(os.listdir()) == ["compose.yaml", "workspace.toml"]


def test_limits(write, run, monkeypatch):
    write(".env", "A0=xxxxxxxx\n" + "".join(f"A{at + 1}=$A{at}$A{at}\n" for at in range(40)))
    assert run("init", "--from", write("app.yaml", WEB)).failed_with("limit.string")
    monkeypatch.setattr(limits, "ADOPTED_WORKLOADS", 1)
    text = WEB + "  db: {image: db}"
    assert run("init", "--from", write("a/app.yaml", text)).failed_with("limit.services")


@pytest.mark.parametrize("text", [WEB, POD, f"{POD}---\n{POD}"])
def test_import_points_here(write, run, text):
    result = run("import", write("app.yaml", text))
    assert result.failed_with("import.not-a-schema")
    assert "provctl init DIR --from FILE" in result.err
