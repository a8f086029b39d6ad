"""Rules over objects, `--policy`, and `provctl test`."""

import json

import pytest

import provctl
from tests.support import errors, marked

POLICY = """\
let { each_container, each_image, get, require, .. } = import "provctl/contracts/lib.ncl" in
{
  no-nginx.check = each_image (fun path image => require (image != "nginx") path "no nginx"),
  probed.check_object =
    each_container (fun path each => require (get ["readinessProbe"] 0 each != 0) path "no probe"),
  no-nodes.check_object = fun object =>
    require (get ["spec", "type"] "" object != "NodePort") ["spec", "type"] "no node ports",
}
"""
WORKSPACE = """\
mode: multi_user
platform: false
services:
  custom_services:
    fine: {image: "a:1", ports: {http: 80}, health_check: {endpoint: /}}
    bare: {image: "a:1"} #! rule.probed
    open:
      image: a:1
      ports: {http: 80}
      health_check: {endpoint: /}
      k8s_config:
        patches:
          Service: {spec: {type: NodePort}} #! rule.no-nodes
resources:
  - apiVersion: v1
    kind: Service
    metadata: {name: mine}
    spec: {type: NodePort, ports: [{port: 80}]} #! rule.no-nodes
"""
SERVICE = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {type: NodePort, ports: [{port: 80}]}}"
NGINX = "{platform: false, services: {custom_services: {web: {image: nginx}}}}"


@pytest.fixture(autouse=True)
def _policy(write):
    write("p.ncl", POLICY)


def test_object_rules_see_generated_patched_and_given_objects(write):
    write("workspace.yaml", WORKSPACE)
    assert (errors(), errors(policy="p.ncl")) == ([], marked("workspace.yaml"))


def test_a_list_hides_no_object(write):
    write("workspace.yaml", f"resources: [{{apiVersion: v1, kind: List, items: [{SERVICE}]}}]")
    assert errors(policy="p.ncl") == [("workspace.yaml", 1, "rule.no-nodes")]


def test_a_built_in_error_does_not_hide_a_policys(write):
    write("q.ncl", POLICY.replace('path "no probe"', '(path @ ["image"]) "no probe"'))
    write("workspace.yaml", "mode: enterprise\n" + NGINX[1:-1].replace(", s", "\ns", 1))
    assert {"rule.pinned-image", "rule.probed"} <= {one[2] for one in errors(policy="q.ncl")}


def test_they_judge_plain_manifests(write, run):
    write("m.yaml", f"{SERVICE} #! rule.no-nodes")
    assert errors("m.yaml", contract="kubernetes", policy="p.ncl") == marked("m.yaml")
    assert run("validate", "m.yaml", "--contract", "tug", "--policy", "p.ncl").failed_with(
        "input.usage"
    )
    write("p.ncl", "{ a.check_object = fun object => object.nothing }")
    assert errors("m.yaml", contract="kubernetes", policy="p.ncl") == [
        ("p.ncl", 1, "eval.missing-field")
    ]


@pytest.mark.parametrize(
    ("code", "warns"),
    [
        ('check = fun c => if c.mode_name == "multi_user" then [] else []', True),
        ('check = fun c => if std.array.elem c.mode_name ["multi_user"] then [] else []', True),
        ('check = fun c => c.mode_name |> match { "multi_user" => [], _ => [] }', True),
        ("check_object = fun o => if o.kind != 'Service then [] else []", True),
        ("check = fun c => if c.mode_name == 'multi_user then [] else []", False),
        ('check = fun c => if std.to_string c.mode_name == "multi_user" then [] else []', False),
    ],
)
def test_a_tag_compared_with_a_string(write, code, warns):
    write("p.ncl", f"{{ a = {{\n{code}\n}} }}")
    write("workspace.yaml", "mode: multi_user")
    found = [one for one in provctl.validate(policy="p.ncl") if one.file == "p.ncl"]
    expected = [("rule.tag-comparison", "warning", 2)] * warns
    assert [(one.code, one.severity, one.line) for one in found] == expected


@pytest.fixture
def tested(write, run):
    def tested(*cases):
        write("a/p.test.yaml", "\n  - ".join(["policies: [../p.ncl]\ncases:", *cases]))
        code, out, _ = run("test", "--report", "json")
        found = json.loads(out)["diagnostics"]
        return code, [(one["code"], one["file"], one["line"]) for one in found]

    return tested


PASSING = [
    f"{{name: a, workspace: {NGINX}, expect: [no-nginx]}}",
    f"{{name: b, object: {SERVICE}, expect: [no-nodes]}}",
    "{name: c, workspace: {mode: multi_user, platform: false, "
    "services: {custom_services: {web: {image: 'a:1'}}}}, expect: [probed]}",
]


def test_cases_that_pass(tested):
    assert tested(*PASSING) == (0, [])


def test_a_rule_that_no_case_fires_is_named(tested):
    assert tested(*PASSING[1:]) == (0, [("test.unfired", "p.ncl", 3)])


@pytest.mark.parametrize(
    ("case", "code"),
    [
        (f"workspace: {NGINX}, expect: []", "test.failed"),
        ("object: {kind: ConfigMap}, expect: [probed]", "test.failed"),
        ("object: {kind: ConfigMap}, expect: [prbed]", "test.failed"),
        ("workspace: {nmae: a}, expect: []", "contract.unknown-field"),
        ("workspace: {}, object: {}, expect: []", "contract.value"),
        ("workspace: {}", "contract.missing-field"),
    ],
)
def test_a_case_that_fails(tested, case, code):
    assert tested(*PASSING, f"{{name: d, {case}}}") == (1, [(code, "a/p.test.yaml", 6)])


def test_only_the_listed_policies_count(tested, write):
    write(".provctl.yaml", "policies: [p.ncl, q.ncl]")
    write("q.ncl", '{ probed.check = fun _ => [{ message = "always" }] }')
    assert tested(*PASSING) == (0, [])


def test_no_test_is_no_success(run):
    assert run("test").failed_with("input.usage")
