import json
import re
import shlex
import tomllib
from pathlib import Path

import jsonschema
import pytest
import yaml

import provctl

MODES = ["solo", "multi_user", "cicd", "enterprise"]
FORMATS = ["yaml", "toml", "ncl"]


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("mode", MODES)
def test_a_new_workspace_is_valid_and_shows_all_there_is_to_fill_in(write, run, mode, format):
    write("acme/provctl.schema.json", "{}")  # it has its own test, and takes long to make
    assert run("init", "acme", "--mode", mode, "--format", format).code == 0
    path = Path(f"acme/workspace.{format}")
    text = path.read_text()
    assert len(text.splitlines()) < 35
    data = provctl.load(path).data
    key = data["services"]["gitea"].pop("config", None)
    assert data == {"name": "acme"} | provctl.load(mode=mode).data
    if data["services"]["gitea"]["deployment"] == "k8s":
        assert key == {"security": {"SECRET_KEY": "${secret:SECRET_KEY}"}}
    assert {one.code for one in provctl.validate(path, all_modes=True)} == {"rule.placeholder"}

    filled = text.replace("example.com", "acme.dev")
    head, comment, example = filled.partition("never the value.\n")
    path.write_text(head + comment + re.sub(r"(?m)^( *)# ", r"\1", example))
    workspace = provctl.load(path)
    assert workspace.warnings == [] and "billing" in workspace.data["services"]["custom_services"]


@pytest.mark.parametrize(("format", "read"), [("yaml", yaml.safe_load), ("toml", tomllib.loads)])
def test_editors_get_a_schema_that_fits(write, run, format, read):
    run("init", "--format", format, "--mode", "cicd")
    text = Path(f"workspace.{format}").read_text()
    link = re.match(r"(?:# yaml-language-server: \$schema=|#:schema )(\S+)", text)[1]
    validator = jsonschema.Draft202012Validator(json.loads(Path(link).read_text()))
    assert validator.is_valid(read(text))
    assert not validator.is_valid(read(text) | {"servics": {}})


@pytest.mark.parametrize("folder", [".", "a/b", "it's here", "workspace", "-x", '%{"\\}', "true"])
def test_the_next_command_works(write, run, folder):
    format = "ncl" if "%" in folder else "yaml"
    out = run("init", "--format", format, "--", folder).out
    if folder != ".":
        write("other/workspace.yaml", "broken: [")
    assert run(*shlex.split(out.splitlines()[-1])[1:]).code == 0


@pytest.mark.parametrize("existing", ["workspace.yaml", "workspace.yml", "workspace.ncl"])
def test_a_folder_with_a_workspace_is_left_alone(write, run, existing):
    write(existing, "mine")
    code, _, err = run("init")
    assert code == 2 and f"`{existing}` is already there" in err
    assert {path.name: path.read_text() for path in Path().iterdir()} == {existing: "mine"}


def test_nothing_else_is_overwritten_or_followed(write, run):
    write("a/provctl.schema.json", "mine")
    assert run("init", "a", "--quiet") == (0, "", "")
    assert Path("a/provctl.schema.json").read_text() == "mine"
    Path("workspace.yaml").symlink_to("elsewhere")
    assert run("init").failed_with("input.usage") and not Path("elsewhere").exists()


def test_a_request_that_cannot_be_met_leaves_nothing(write, run):
    assert "did you mean `enterprise`?" in run("init", "a", "--mode", "enterprize").err
    assert not Path("a").exists()
    write("file", "")
    assert "is a file" in run("init", "file").err
    assert run("init", "file/below").failed_with("export.io")


@pytest.mark.parametrize("width", [66, 80, 120])
def test_modes_fit_the_terminal(run, monkeypatch, width):
    monkeypatch.setenv("COLUMNS", str(width))
    lines = run("modes").out.splitlines()
    assert lines[0].split() == MODES and max(map(len, lines)) <= width


def test_modes_shows_the_presets_and_not_the_workspace_here(write, run, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    write("workspace.yaml", "workspaces: {isolation: strict}")
    cells = [re.split(r"  +", line) for line in run("modes").out.splitlines()]
    rows = {label: values for label, *values in cells}
    assert rows["authentication"] == ["none", "token, 24 h", "token, 1 h, no refresh", "mtls"]
    assert rows["orchestrator"] == ["local", "k8s, 2 pods", "local", "k8s, 3 pods"]
    assert rows["isolation"] == ["none", "user", "strict", "strict"]
    assert rows["servers"] == ["no limit", "10 per user", "5 per user", "10 per user, 200 in all"]
