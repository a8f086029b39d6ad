"""What is said of the built-in kinds, and where. tests/integration holds it to a real server."""

import json
import re
from pathlib import Path

import pytest

import provctl
from tests.cluster.support import WIDGET, check
from tests.integration.mutants import edges
from tests.rules.support import reference
from tests.schema.import_helpers import reference_accepts

REFUSED = Path(__file__).with_name("refused.yaml")
SOUND = Path(__file__).parents[1] / "integration" / "sound"


def config_map(metadata=None, **fields):
    return {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "a"} | (metadata or {}),
    } | fields


def test_each_fault_is_reported_at_its_line():
    expected = {
        number: marker.groups()
        for number, line in enumerate(REFUSED.read_text().splitlines(), 1)
        if (marker := re.search(r" # ([a-z.-]+): (.+)", line))
    }
    found = check(REFUSED)
    assert [(one.line, one.code) for one in found] == [
        (line, code) for line, (code, _) in expected.items()
    ]
    for one in found:
        assert one.help or one.code.startswith("contract.")
        assert expected[one.line][1] in f"{one.message} {one.help}"


def test_sound_objects_draw_no_word():
    assert list(check(SOUND)) == []


@pytest.mark.parametrize(
    ("manifest", "words"),
    [
        (config_map(data={"a": "é" * 2**19}), None),
        (config_map(data={"a": "é" * 2**19}, binaryData={"b": "AA=="}), "at most 1 MiB"),
        (config_map({"annotations": {"a": "x" * (2**18 - 1)}}), None),
        (config_map({"annotations": {"a": "x" * 2**18}}), "larger than 256 KiB"),
    ],
)
def test_sizes_are_counted_in_bytes(write, manifest, words):
    found = check(write("big.json", json.dumps(manifest)))
    assert [words in one.message for one in found] == ([True] if words else [])


def test_a_custom_resource_has_its_metadata_checked(write):
    text = WIDGET.replace("{name: one}", "{name: One, labels: {a: b c}, finalizers: [a b, plain]}")
    found = [
        (one.code, one.path) for one in check(write("w.yaml", text)) if one.severity == "error"
    ]
    assert found == [
        ("rule.resource-name", "metadata.name"),
        ("rule.valid-labels", "metadata.labels.a"),
        ("rule.valid-object", "metadata.finalizers[0]"),
    ]


def test_what_only_a_dry_run_accepts_is_a_warning(write):
    service = "apiVersion: v1\nkind: Service\nmetadata: {name: a}\n"
    service += "spec: {type: NodePort, ports: [{port: 80, nodePort: 8080}]}\n"
    (found,) = check(write("service.yaml", service))
    assert (found.severity, found.path) == ("warning", "spec.ports[0].nodePort")


def test_a_malformed_registry_login_is_not_shown(run, write):
    secret = "apiVersion: v1\nkind: Secret\nmetadata: {name: a}\ntype: kubernetes.io/dockercfg\n"
    write("secret.yaml", secret + "stringData: {.dockercfg: 'user:hunter2'}\n")
    result = run("validate", "--contract", "kubernetes", "secret.yaml")
    assert "does not hold a JSON object" in result.err
    assert "hunter2" not in result.err


def test_a_workspace_refuses_a_binding_whose_account_has_no_namespace(write):
    binding = {
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "ClusterRoleBinding",
        "metadata": {"name": "a"},
        "roleRef": {"kind": "ClusterRole", "name": "view"},
        "subjects": [{"kind": "ServiceAccount", "name": "a"}],
    }
    found = provctl.validate(write("workspace.json", json.dumps({"resources": [binding]})))
    errors = [(one.code, one.path) for one in found if one.severity == "error"]
    assert errors == [("rule.valid-object", "resources[0].subjects[0]")]


def test_the_reference_nickel_finds_the_same(write):
    cases = [each for _, each in edges()][::3]
    files = [write(f"{index}.json", json.dumps(each)) for index, each in enumerate(cases)]
    ours = [[] for _ in cases]
    for one in check(*files):
        ours[int(Path(one.file).stem)].append(one)
    typed = [
        index
        for index, found in enumerate(ours)
        if all(one.code.startswith("rule.") for one in found)
    ]
    objects = [cases[index] for index in typed]
    assert reference_accepts('import "provctl/contracts/catalog/kubernetes.ncl"', objects)
    data = json.dumps(json.dumps(objects)).replace("%{", r"\%{")
    theirs = reference(f"""
        let rules = std.record.values (import "contracts/rules/server.ncl") in
        let rec flat = fun x => if std.is_array x then std.array.flat_map flat x else [x.message] in
        std.deserialize 'Json {data}
        |> std.array.map (fun object => flat (std.array.map (fun rule => rule.check_object object) rules))
    """)
    assert any(theirs)
    assert [set(each) for each in theirs] == [
        {one.message for one in ours[index]} for index in typed
    ]
