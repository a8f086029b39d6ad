"""The four modes, and the team example that builds on them."""

import json

import pytest

import provctl
from tests.rules.support import MODES, ROOT, reference, without_placeholders


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_has_the_same_value_in_the_reference_nickel(write, mode):
    expected = reference(f'(import "modes/{mode}.ncl") | (import "contracts/config.ncl").Config')
    assert provctl.load(write("workspace.yaml", ""), mode=mode).data == expected


@pytest.mark.parametrize("mode", MODES)
def test_a_mode_alone_has_only_the_placeholder_warning(write, mode):
    found = provctl.validate(write("workspace.yaml", f"mode: {mode}"))
    assert [(each.code, each.severity) for each in found] == [("rule.placeholder", "warning")]


@pytest.mark.parametrize("format", ["yaml", "json", "toml"])
@pytest.mark.parametrize("mode", MODES)
def test_a_rendered_config_is_a_workspace_that_renders_the_same(write, run, mode, format):
    arguments = ("render", "--target", "config", "--format", format)
    first = run(*arguments, "--mode", mode)
    assert first.code == 0
    again = run(*arguments, write(f"again/workspace.{format}", first.out))
    assert (again.code, again.out) == (0, first.out)


@pytest.mark.parametrize("key", ["orchestrator", "control_center", "coredns", "gitea"])
def test_an_image_is_enough_to_move_a_service_to_kubernetes(write, run, key):
    storage = {"storage": {"size": "1Gi"}} if key == "gitea" else {}
    service = {"deployment": "k8s", "k8s_config": {"image": "a:1", **storage}}
    path = write("workspace.json", json.dumps({"services": {key: service}}))
    assert without_placeholders(provctl.validate(path)) == []
    assert f"name: {key.replace('_', '-')}\n" in run("render").out


def test_a_bad_service_key_is_one_fault(write):
    custom = {key: {"deployment": "k8s", "k8s_config": {"image": "a:1"}} for key in ("../a", "B")}
    path = write("workspace.json", json.dumps({"services": {"custom_services": custom}}))
    found = without_placeholders(provctl.validate(path))
    assert [each.steps[2:] for each in found] == [("../a",), ("B",)]


def test_the_team_example_passes_without_a_warning(run):
    assert run("validate", "--strict", ROOT / "examples/team").code == 0


def test_the_example_computes_its_pool_size_from_later_layers(run):
    billing = "services.custom_services.billing"
    result = run(
        *("render", ROOT / "examples/team/production", "--target", "config", "--format", "json"),
        *("--set", f"{billing}.k8s_config.replicas=8"),
    )
    services = json.loads(result.out)["services"]
    assert services["custom_services"]["billing"]["config"]["pool_size"] == 25


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    "key", ["orchestrator", "control_center", "coredns", "gitea", "oci_registry"]
)
def test_no_rule_fails_on_a_service_that_is_removed(write, mode, key):
    found = provctl.validate(
        write("workspace.json", json.dumps({"services": {key: None}})), mode=mode
    )
    assert [one.code for one in found if not one.code.startswith(("rule.", "contract."))] == []
