import json
from pathlib import Path

import pytest

import provctl
from provctl.api.complete import mode_names
from tests.support import errors, marked

MODES = """\
modes:
  edge: {from: staging, preset: edge.ncl}
  staging: {from: multi-user, doc: Small, preset: staging.toml, policies: [p.ncl]}
  vault: {from: enterprise}
"""
POLICY = """{
  named.check = fun c =>
    if std.record.has_field "name" c then [] else [{ message = "%{c.team_mode} needs a name" }]
}"""


@pytest.fixture(autouse=True)
def _modes(write):
    write(".provctl.yaml", MODES)
    write("staging.toml", "name = 'preset'\n[security]\naudit_logging = false\n")
    write("edge.ncl", '{ mode_name, team_mode, description = "%{team_mode} from %{mode_name}" }')
    write("p.ncl", POLICY)
    write("a/workspace.yaml", "mode: staging")


def test_a_mode_is_its_parent_and_its_preset():
    own, parent = provctl.load("a"), provctl.load("a", "multi_user").data
    parent["security"]["audit_logging"] = False
    assert (own.mode, own.data) == ("staging", parent | {"name": "preset", "team_mode": "staging"})
    assert provctl.load("a", "edge").data["description"] == "edge from multi_user"


def test_it_has_all_the_rules_of_its_parents(write):
    write(
        "a/workspace.yaml", "mode: vault\nsecurity: {audit_logging: false} #! rule.audit-required"
    )
    assert set(marked("a/workspace.yaml")) <= set(errors("a"))
    write("a/workspace.yaml", "name: null")
    assert errors("a", mode="edge") == [("a/workspace.yaml", 1, "rule.named")]
    [fault] = [one for one in provctl.validate("a", all_modes=True) if "edge needs" in one.message]
    assert fault.message.endswith("(in mode edge)")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.yaml", "modes: {staging: {name: own}, multi_user: {name: parent, description: both}}"),
        (
            "b.ncl",
            '{ modes.staging.name = "own", modes.multi_user = { name = "parent", description = "both" } }',
        ),
    ],
)
def test_the_parents_section_lies_below_its_own(write, name, text):
    data = provctl.load(write(name, text), "staging").data
    assert (data["name"], data["description"]) == ("own", "both")
    assert provctl.load(name, "multi_user").data["name"] == "parent"


def test_a_rendered_config_is_a_workspace_here_and_elsewhere(write):
    write(
        "staging.toml",
        "name = 'a'\nresources = [{apiVersion='v1', kind='ConfigMap', metadata.name='a'}]",
    )
    data = provctl.load("a").data
    config = write("out/config.yaml", provctl.render("a")["config.yaml"])
    assert (provctl.load(config).mode, provctl.load(config).data) == ("staging", data)
    assert "team_mode" not in provctl.load(config, "multi_user").data
    Path(".provctl.yaml").unlink()
    assert provctl.load(config).data == data


@pytest.mark.parametrize(
    "text",
    [
        "mode: solo\nteam_mode: staging #! merge.conflict",
        "team_mode: other #! contract.enum",
        "modes: {solo: {team_mode: staging}} #! contract.unknown-field",
        "mode: stagign #! contract.enum",
    ],
)
def test_a_workspace_cannot_feign_a_mode(write, text):
    write("a/workspace.yaml", text)
    assert errors("a") == marked("a/workspace.yaml")


@pytest.mark.parametrize(
    "text",
    [
        "modes:\n  a: {from: b}\n  b: {from: a} #! import.cycle",
        "modes:\n  b: {from: b} #! import.cycle",
        "modes:\n  multi-user: {from: solo} #! merge.conflict",
        "modes:\n  staging: {from: solo} #! merge.conflict",
        "modes:\n  a: {from: sollo} #! contract.enum\n  b: {from: a}",
        "modes:\n  B: {from: solo} #! contract.key",
        "modes:\n  b: {from: solo, preset: nowhere.yaml} #! import.not-found",
    ],
)
def test_a_faulty_mode_is_one_error(write, text):
    write("a/.provctl.yaml", text)
    write("a/workspace.yaml", "mode: b")
    assert errors("a") == errors("a", mode="b") == marked("a/.provctl.yaml")


@pytest.mark.parametrize("workspace", ["mode: solo", "mode: edge"])
@pytest.mark.parametrize("field", ["preset: nope.yaml", "policies: [nope.ncl]"])
def test_a_missing_file_is_one_error_whether_the_mode_is_used_or_not(write, field, workspace):
    write(".provctl.yaml", f"modes: {{edge: {{from: solo, {field}}}}}")
    [fault] = provctl.validate(write("workspace.yaml", f"platform: false\n{workspace}"))
    assert (fault.code, fault.file) == ("import.not-found", ".provctl.yaml")


def test_a_preset_cannot_choose_a_mode(write):
    write("staging.toml", "name = 'a'\nmode = 'solo' #! contract.unknown-field")
    assert errors("a") == marked("staging.toml")


def test_every_command_knows_it(run, changes):
    assert "Small" in run("modes").out
    assert mode_names(None)[-3:] == ["staging", "edge", "vault"]
    assert '"staging"' in run("schema").out
    assert run("init", "b", "--mode", "staging").code == 0
    assert (provctl.load("b").mode, '"edge"' in Path("b/provctl.schema.json").read_text()) == (
        "staging",
        True,
    )
    assert set(changes("multi_user", "staging")) >= {"team_mode", "security.audit_logging"}
    assert changes("a", "--mode", "edge")["team_mode"]["new"] == "edge"
    origin = json.loads(run("explain", "name", "a", "--format", "json").out)["origin"]
    assert (origin["layer"], origin["file"]) == ("mode", "staging.toml")
    assert run("validate", "--mode", "stage").failed_with("input.usage")


def test_no_call_keeps_the_modes_of_another():
    assert provctl.load("a").mode == "staging"
    Path(".provctl.yaml").unlink()
    assert errors("a") == [("a/workspace.yaml", 1, "contract.enum")]


def test_diff_marks_a_weaker_parent(write, commit, changes):
    write("a/workspace.yaml", "mode: vault")
    commit()
    write(".provctl.yaml", MODES.replace("enterprise", "solo"))
    assert changes("a")["mode_name"]["weakens_security"]
