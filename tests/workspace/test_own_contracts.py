"""A Nickel layer gives a service's `config` a contract."""

import json

import pytest

import provctl

BASE = """
let { Secret, .. } = import "provctl/contracts/lib.ncl" in
let Settings = {
  release | doc "The release to serve." | String,
  workers | Number | default = 2,
  level | [| 'info, 'debug |] | optional,
  salt | Secret | optional,
}
in
{ services.custom_services.web = { image = "a.dev/web:1", config | Settings %s } }
"""
CONFIG = "services.custom_services.web.config"


@pytest.fixture(autouse=True, params=["= {}", ""])
def _typed(write, request):
    write("base.ncl", BASE % request.param)
    write("workspace.yaml", workspace("release: one, salt: plum-tree"))


def workspace(config):
    return f"platform: false\nextends: [base.ncl]\nservices: {{custom_services: {{web: {{config: {{{config}}}}}}}}}"


def test_set_reads_a_value_as_the_contract_wants():
    settings = [f"{CONFIG}.release=1.10", f"{CONFIG}.workers=3", f"{CONFIG}.salt=007"]
    config = provctl.load(settings=settings).data["services"]["custom_services"]["web"]["config"]
    assert config == {"release": "1.10", "workers": 3, "salt": "007"}


def test_explain_has_the_contract(run):
    def explain(field):
        return json.loads(run("explain", f"{CONFIG}.{field}", "--format", "json").out)

    assert explain("release")["doc"] == "The release to serve."
    assert (explain("level")["status"], explain("level")["allowed"]) == ("unset", ["info", "debug"])
    assert "release`?" in run("explain", f"{CONFIG}.relase").err


def test_a_secret_is_masked(run, write):
    other = write("other.yaml", workspace("release: one, salt: pear-tree"))
    faulty = write("faulty.yaml", workspace("release: 1, salt: fig-tree"))
    for arguments in [("explain", CONFIG), ("diff", ".", other), ("validate", faulty)]:
        output = "".join(run(*arguments)[1:])
        assert "********" in output and "-tree" not in output
    assert "-tree" not in run("diff", ".", other, "--rendered", "--mode", "multi_user").out


def test_a_secret_is_a_reference(write):
    assert [(one.code, one.path) for one in provctl.validate()] == [
        ("rule.literal-secret", f"{CONFIG}.salt")
    ]
    assert (
        provctl.validate(write("workspace.yaml", workspace("release: a, salt: '${secret:A}'")))
        == []
    )


@pytest.mark.parametrize("now", ["", ", salt: '${secret:A}'", ", salt: pear-tree"])
def test_a_former_secret_is_masked_in_the_rendered_files(run, write, now):
    run("render", "--out", "out")
    write("workspace.yaml", workspace(f"release: one{now}"))
    out = run("render", "--out", "out", "--check").out
    assert "salt: ********" in out and "-tree" not in out
