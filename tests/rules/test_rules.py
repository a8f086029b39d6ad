"""The built-in rules, on the workspaces in rules.yaml."""

import json
import re
from pathlib import Path

import pytest

import provctl
from provctl.api.pipeline import judge
from provctl.lang.convert import untagged
from provctl.lang.session import Session
from provctl.lang.watchdog import guarded
from provctl.review.object_rules import context_of
from provctl.workspace.resolver import Resolver
from tests.rules.support import CASES, ROOT, reference, without_placeholders, workspace_of

EACH_CASE = [
    pytest.param(rule, case, id=f"{rule}-{number}")
    for rule, cases in CASES.items()
    for number, case in enumerate(cases, 1)
]
ENUM_FIELDS = "mode_name|auth_type|deployment|source|locking|lock_provider|isolation|dns_modification|connections|pod_security|kind|type|protocol"


def in_full(path):
    path = re.sub(r"^pod\.", "app.k8s_config.patch.spec.template.spec.", path)
    return re.sub(r"^app\.", "services.custom_services.app.", path)


def expected_of(case):
    return [
        (severity, in_full(path))
        for severity in ("error", "warning")
        for path in case.get(f"x-{severity}s", [])
    ]


def validated(write, workspace):
    return provctl.validate(write("workspace.json", json.dumps(workspace, indent=1)))


@pytest.fixture(scope="module")
def findings(tmp_path_factory):
    """The diagnostics of every case, by its id. One run for them all loads the rules once."""
    root = tmp_path_factory.mktemp("cases")
    for each in EACH_CASE:
        (root / each.id).mkdir()
        text = json.dumps(workspace_of(each.values[1]), indent=1)
        (root / each.id / "workspace.json").write_text(text)
    found = {each.id: [] for each in EACH_CASE}
    for diagnostic in provctl.validate(root):
        found[Path(diagnostic.file).parent.name].append(diagnostic)
    return found


@pytest.mark.parametrize(("rule", "case"), EACH_CASE)
def test_rule(request, findings, rule, case):
    found = findings[request.node.callspec.id]
    if rule != "placeholder":
        found = without_placeholders(found)
    assert [(each.code, each.severity, each.path) for each in found] == [
        (f"rule.{rule}", *finding) for finding in expected_of(case)
    ]
    for each in found:
        assert each.help
        assert "hunter2" not in each.message + each.help


def test_every_rule_has_cases_and_is_documented():
    rules = reference('std.record.fields (import "contracts/rules.ncl")')
    # These are tested elsewhere.
    found_by_python = [
        "unchecked-resource",
        "dropped-policy",
        "dropped-patch",
        "idle-null",
        "tag-comparison",
    ]
    assert sorted([*CASES, *found_by_python]) == rules
    for rule, cases in CASES.items():
        assert {bool(expected_of(case)) for case in cases} == {True, False}, rule
    manual = (ROOT / "docs/rules.md").read_text()
    assert sorted(re.findall(r"(?m)^\| `([a-z-]+)` \|", manual)) == rules


def rule_input(path):
    """What the rules are given for a workspace, as Nickel source."""
    with guarded():
        resolver = Resolver(Session())
        result, renderer = judge(resolver, resolver.files.given(path), None)
    manifests = renderer.kubernetes
    data = untagged(
        context_of(result, manifests, [], [False] * len(manifests.objects))
        | {"objects": manifests.objects}
    )
    return f"(std.deserialize 'Json {json.dumps(json.dumps(data, default=float))})", result


def test_the_reference_nickel_finds_the_same(write):
    runs, expected = [], []
    for rule, cases in CASES.items():
        workspace = workspace_of(next(filter(expected_of, cases)))
        source, result = rule_input(write("workspace.json", json.dumps(workspace)))
        runs.append(f"run rules.{rule} {source}")
        expected.append({one.message for one in result.findings if one.rule.id == rule})
    found = reference(f"""
        let rules = import "contracts/rules.ncl" in
        let is_enum = std.string.is_match "^({ENUM_FIELDS})$" in
        let rec tagged = std.record.map (fun key value =>
          if std.is_record value then tagged value
          else if is_enum key && std.is_string value then std.string.to_enum value
          else value
        ) in
        let rec flat = fun x => if std.is_array x then std.array.flat_map flat x else [x.message] in
        let run = fun rule given =>
          let config = tagged given.config, part = fun name => std.record.get_or name (fun _ => []) rule in
          flat [
            part "check" config,
            (import "contracts/lib.ncl").each_service (std.record.get_or "check_service" (fun _ _ => []) rule) config,
            std.array.map (part "check_object") given.objects,
            part "check_objects" (std.record.update "config" config given),
          ]
        in
        [{", ".join(runs)}]
    """)
    for ours, theirs in zip(expected, found, strict=True):
        assert ours
        assert ours <= set(theirs)


@pytest.mark.parametrize("rule", CASES)
def test_whatever_is_waived_what_passes_renders(write, rule):
    waiver = {"waive": [{"rule": rule, "reason": "to see what happens"}]}
    for case in [case for case in CASES[rule] if case.get("x-errors")][:3]:
        errors = [
            each
            for each in validated(write, workspace_of(case) | waiver)
            if each.severity == "error"
        ]
        assert f"rule.{rule}" not in {each.code for each in errors}
        assert errors or provctl.render("workspace.json")


def test_a_faulty_service_hides_no_other_finding(write):
    def local(port, image="a:1"):
        settings = {"data_dir": "/data", "port": port, "image": image}
        return {"deployment": "local", "local_config": settings}

    custom = {"a": local(1), "b": local(99999, "NO"), "c": 3, "d": local(1, "unpinned")}
    found = without_placeholders(validated(write, {"services": {"custom_services": custom}}))
    assert [(each.code.partition(".")[0], each.path.split(".", 2)[2]) for each in found] == [
        ("contract", "b.local_config.port"),
        ("contract", "b.local_config.image"),
        ("contract", "c"),
        ("rule", "d.local_config.port"),
        ("rule", "d.local_config.image"),
    ]


def test_a_misspelt_key_in_a_patch_is_one_fault(write):
    sidecar = {"name": "side", "imag": "a:1", "ports": [{"containerport": 80}]}
    found = without_placeholders(
        validated(write, workspace_of({"x-pod": {"containers": [sidecar]}}))
    )
    assert [each.code for each in found] == ["contract.unknown-field"] * 2


def test_what_a_patch_adds_must_be_whole(write):
    added = {"name": "app", "ports": [{"name": "web"}], "volumeMounts": [{"name": "tmp"}]}
    found = without_placeholders(validated(write, workspace_of({"x-pod": {"containers": [added]}})))
    assert [(each.code, each.path) for each in found] == [
        ("contract.missing-field", in_full("pod.containers[0].ports[0].containerPort"))
    ]


def test_a_faulty_field_hides_no_fault_in_the_objects(write):
    case = {"x-app": {"k8s_config": {"replica": 2}, "args": 3}, "x-pod": {"hostPID": True}}
    found = without_placeholders(validated(write, workspace_of(case)))
    assert {each.code for each in found} == {
        "contract.unknown-field",
        "contract.type",
        "rule.pod-security",
    }


def test_a_custom_kind_is_not_taken_for_the_built_in_one(write):
    service = {"apiVersion": "serving.knative.dev/v1", "kind": "Service"}
    workspace = {"mode": "multi_user", "resources": [service | {"metadata": {"name": "gitea"}}]}
    assert [each for each in validated(write, workspace) if each.severity == "error"] == []


def test_clashes_are_found_among_many_services(write):
    custom = {
        f"app{number}": {"deployment": "k8s", "k8s_config": {"image": "a:1"}}
        for number in range(100)
    }
    custom["app7"]["k8s_config"]["service_name"] = "app50"
    custom["app3"]["k8s_config"]["service_name"] = "Faulty"
    found = without_placeholders(validated(write, {"services": {"custom_services": custom}}))
    assert [(each.code, each.path) for each in found] == [
        ("contract.value", "services.custom_services.app3.k8s_config.service_name"),
        ("rule.unique-name", "services.custom_services.app7.k8s_config.service_name"),
    ]


def test_a_config_too_large_for_a_config_map_is_refused(write):
    case = {"x-app": {"config": {"blob": "é" * 400_000}}}
    found = without_placeholders(validated(write, workspace_of(case)))
    assert [each.code for each in found] == ["rule.service-config"]


def test_the_policies_in_the_manual_work(write):
    blocks = re.findall(r"(?s)```nickel\n(.*?)```", (ROOT / "docs/policies.md").read_text())
    policies = [write(f"policy{number}.ncl", block) for number, block in enumerate(blocks)]
    case = {"mode": "multi_user", "policies": policies, "x-app": {}, "name": "acme"}
    found = without_placeholders(validated(write, workspace_of(case)))
    assert {each.code for each in found} == {"rule.our-registry", "rule.short-tokens"}


def test_the_items_of_a_custom_kind_are_checked_as_kubectl_applies_them(write):
    pod = {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "a"}, "spec": 3}
    bundle = {"apiVersion": "acme.dev/v1", "kind": "Bundle", "items": [pod]}
    found = validated(write, {"resources": [bundle]})
    assert [(each.code, each.path) for each in found if each.severity == "error"] == [
        ("contract.type", "resources[0].items[0].spec")
    ]


def test_a_list_is_rendered_as_its_items(manifests):
    item = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}}
    found = manifests({"resources": [{"apiVersion": "v1", "kind": "List", "items": [item]}]})
    assert [*found] == ["Namespace/provisioning", "ConfigMap/a"]
    assert found["ConfigMap/a"]["metadata"]["namespace"] == "provisioning"
