from pathlib import Path

import pytest
from hypothesis import given

from tests.cluster.support import POD, WIDGET, check, crd, summary
from tests.exporters.strategies import rendered_if_valid, seeded, workspaces
from tests.support import marked

CASES = str(Path(__file__).with_name("together.yaml"))
SERVICE = """apiVersion: v1
kind: Service
metadata: {name: web}
spec: {selector: {app: web}, ports: [{port: 80}]}
"""


def test_each_marked_line_is_warned_of():
    found = check(CASES, together=True)
    assert [(one.file, one.line, one.code) for one in found] == marked(CASES)
    assert {one.severity for one in found} == {"warning"}
    hints = " ".join(one.help for one in found)
    assert all(f"did you mean `{name}`?" in hints for name in ("web", "colour", "http", "front"))


def test_objects_are_judged_alone_unless_asked():
    assert [one.code for one in check(CASES)] == ["contract.unchecked"]


def test_objects_meet_across_files(write):
    write("service.yaml", SERVICE)
    assert [one.code for one in check(".", together=True)] == ["rule.dangling-selector"]
    write("pod.yaml", POD.replace("{name: web}", "{name: web, labels: {app: web}}"))
    assert check(".", together=True) == []
    write("twin.yaml", SERVICE)
    [twice] = check(".", together=True)
    assert (twice.code, twice.file) == ("rule.duplicate-object", "twin.yaml")
    assert [place.file for place in twice.related] == ["service.yaml"]


@pytest.mark.parametrize(
    ("broken", "code"),
    [(POD + "  volumes: 1\n", "contract.type"), (POD + "  a: [", "input.syntax")],
)
def test_nothing_is_missing_while_an_object_is_faulty(write, broken, code):
    found = check(write("service.yaml", SERVICE), write("pod.yaml", broken), together=True)
    assert [(file, found_code) for file, _, _, found_code in summary(found)] == [("pod.yaml", code)]


@pytest.mark.parametrize(
    ("scope", "codes"), [("Cluster", ["rule.duplicate-object"]), ("Namespaced", [])]
)
def test_a_crd_says_whether_a_namespace_tells_objects_apart(write, scope, codes):
    files = [write(f"{one}.yaml", WIDGET.replace("}", f", namespace: {one}}}")) for one in "ab"]
    found = check(*files, crd=write("crd.json", crd(scope=scope)), together=True)
    assert [one.code for one in found] == codes


def test_a_secret_beside_a_warning_is_masked(run, write):
    secret = "{apiVersion: v1, kind: Secret, metadata: {name: a}, stringData: {k: Zq9hunterXk}}\n"
    _, out, err = run(
        "validate",
        "--contract",
        "kubernetes",
        "--together",
        write("s.yaml", f"{secret}---\n{secret}"),
    )
    assert "rule.duplicate-object" in err
    assert "Zq9hunterXk" not in out + err


@pytest.mark.parametrize("contract", [[], ["--contract", "tug"]])
def test_together_is_for_manifests(run, write, contract):
    code, _, err = run("validate", *contract, "--together", write("pod.yaml", POD))
    assert code == 2
    assert "need --contract kubernetes" in err


@seeded(15)
@given(workspace=workspaces)
def test_generated_objects_fit_together(write, run, workspace):
    rendered = rendered_if_valid(write, run, workspace, "kubernetes").out
    found = check(write("objects.yaml", rendered), together=True)
    assert [one for one in found if one.code.startswith("rule.d")] == []
