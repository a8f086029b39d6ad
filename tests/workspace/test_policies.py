"""The engine that runs rules and waivers. The built-in rules have their cases in tests/rules."""

import pytest

import provctl
from tests.support import errors, marked, only_error

NAMED = """{
  named = {
    check = fun config =>
      if config.name == "bad" then
        [{ paths = [["description"], ["name"]], message = "a bad name", help = "rename it" }]
      else
        [],
  },
}"""


def codes(**options):
    return [one.code for one in provctl.validate(**options) if one.code != "rule.placeholder"]


def test_a_finding_is_shown_where_the_highest_layer_set_one_of_its_paths(write):
    write("shared/policy.ncl", NAMED)
    write("shared/base.yaml", "policies: [policy.ncl]\ndescription: d")
    write("workspace.yaml", "extends: [shared/base.yaml]\nname: bad\npolicies: [shared/policy.ncl]")
    error = only_error()
    assert (error.code, error.file, error.line) == ("rule.named", "workspace.yaml", 2)
    assert (error.path, error.help) == ("name", "rename it")
    assert [(one.file, one.line) for one in error.related] == [("shared/base.yaml", 2)]


def test_a_finding_about_nothing_that_the_user_wrote_is_still_in_their_file(write):
    write("policy.ncl", '{ r.check = fun _ => [{ paths = [["description"]], message = "m" }] }')
    write("workspace.yaml", "policies: [policy.ncl]\nmode: cicd")
    assert errors() == [("workspace.yaml", 2, "rule.r")]


def test_a_rule_that_needs_a_faulty_field_stays_silent(write):
    write("policy.ncl", NAMED)
    path = write("workspace.yaml", "policies: [policy.ncl]\nname: [bad] #! contract.type")
    assert errors() == marked(path)


@pytest.mark.parametrize(
    "policy",
    [
        "[] #! contract.policy",
        "{ r = 1 } #! contract.policy",
        "{ r = {\n chek = fun _ => [] } } #! contract.policy",
        "{ r = { check = fun _ => [],\n severity = 'fatal } } #! contract.policy",
        "{ r.check = fun _ => true } #! contract.policy",
        '{ r.check = fun _ => [{ paths = ["name"], message = "m" }] } #! contract.policy',
        "{ r.check = fun config =>\n config.nmae } #! eval.missing-field",
        "{ r.check = fun config => nope } #! type.unbound",
    ],
)
def test_a_mistake_in_a_policy_is_shown_in_the_policy(write, policy):
    write("workspace.yaml", "policies: [policy.ncl]")
    path = write("policy.ncl", policy)
    assert errors() == marked(path)


def test_strict_fails_on_a_warning(write, run):
    write("policy.ncl", '{ r = { severity = \'warning, check = fun _ => [{ message = "m" }] } }')
    write("workspace.yaml", "policies: [policy.ncl]\nwaive: [{rule: placeholder, reason: r}]")
    assert run("validate").code == 0
    for command in ("validate", "render"):
        result = run(command, "--strict")
        assert result.failed_with() and "warning[rule.r]" in result.err


@pytest.mark.parametrize(
    ("waiver", "expected"),
    [
        ("{rule: named, reason: r}", []),
        ("{rule: named, reason: r, path: name, until: 2999-01-01}", []),
        ("{rule: named, reason: r, path: services}", ["rule.named"]),
        ("{rule: nmed, reason: r}", ["rule.named", "rule.waiver-unused"]),
        ("{rule: named}", ["contract.missing-field"]),
        ("{rule: named, reason: r, path: a..b}", ["contract.value"]),
        ("{rule: named, reason: r, until: 2020-01-01}", ["rule.waiver-expired"]),
    ],
)
def test_waivers(write, waiver, expected):
    write("policy.ncl", NAMED)
    write("workspace.yaml", f"policies: [policy.ncl]\nname: bad\nwaive: [{waiver}]")
    assert codes() == expected


def test_a_contract_cannot_be_waived(write):
    write("workspace.yaml", "description: 1\nwaive: [{rule: contract.type, reason: r}]")
    assert codes() == ["contract.type", "rule.waiver-unused"]


def test_an_expired_waiver_stops_rendering_but_not_loading(write, run):
    write("workspace.yaml", "waive: [{rule: placeholder, reason: r, until: 2020-01-01}]")
    assert run("render").failed_with("rule.waiver-expired")
    assert provctl.load().warnings == []


def test_only_the_workspaces_own_unused_waiver_is_a_warning_and_only_in_all_modes(write):
    write("base.yaml", "waive: [{rule: pinned-image, reason: r}]")
    own = "waive:\n- {rule: placeholder, reason: r}\n- {rule: literal-secret, reason: r}"
    write("workspace.yaml", f"extends: [base.yaml]\n{own}")
    assert codes() == []
    [warning] = provctl.validate(all_modes=True)
    assert (warning.code, warning.file, warning.line) == ("rule.waiver-unused", "workspace.yaml", 4)


def test_a_waiver_that_one_mode_needs_is_not_unused(write):
    web = "services: {custom_services: {web: {image: web}}}"
    write("workspace.yaml", "waive: [{rule: pinned-image, reason: r}]\nplatform: false\n" + web)
    assert provctl.validate(all_modes=True) == []


def test_a_malformed_rule_hides_no_other(write):
    policy = """{
      a = 1, #! contract.policy
      b.chek = fun _ => [], #! contract.policy
      c.check = fun _ => [{ paths = [["name"]], message = "m" }],
    }"""
    paths = (
        write("policy.ncl", policy),
        write("workspace.yaml", "policies: [policy.ncl]\nname: n #! rule.c"),
    )
    assert errors() == [*marked(paths[0]), *marked(paths[1])]


def test_a_finding_names_each_generated_object(write):
    rule = (
        'if o.kind == "Deployment" then [{ paths = [["spec", "paused"]], message = "no" }] else []'
    )
    write("p.ncl", f"{{ paused.check_object = fun o => {rule} }}")
    text = """
    mode: multi_user
    platform: false
    policies: [p.ncl]
    service_defaults: {k8s_config: {patch: {spec: {paused: true}}}}
    services: {custom_services: {a: {image: "a:1"}, b: {image: "b:1"}}}
    """
    messages = [one.message for one in provctl.validate(write("workspace.yaml", text))]
    assert messages == [f"no (Deployment provisioning/{name})" for name in "ab"]
