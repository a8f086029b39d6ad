"""Each catalog entry takes its good examples and refuses its bad ones, in the reference too.

A comment in a bad example gives the code of the fault on its line, and words from its message.
"""

import json
import re
from pathlib import Path

import pytest

from provctl.core import shipped
from tests.schema.import_helpers import documents_of, faults, reference_accepts

HERE = Path(__file__).parent
CATALOG = Path(shipped.path("contracts/catalog"))
ENTRIES = ["juju-caas", "k1c", "kubernetes", "nodeclaim", "tug"]


def test_every_entry_is_tested():
    assert sorted(path.stem for path in CATALOG.glob("*.ncl")) == ENTRIES


@pytest.mark.parametrize("name", ENTRIES)
def test_good_examples_pass(run, name):
    result = run("validate", "--strict", "--contract", name, HERE / "good" / f"{name}.yaml")
    assert result.code == 0, result.err


@pytest.mark.parametrize("name", ENTRIES)
def test_each_fault_is_reported_at_its_line(run, name):
    path = HERE / "bad" / f"{name}.yaml"
    expected = {
        number: marker.groups()
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if (marker := re.search(r"# (contract\.[a-z-]+): (.+)", line))
    }
    found = faults(run, name, path)
    assert [(fault["line"], fault["code"]) for fault in found] == [
        (line, code) for line, (code, _) in expected.items()
    ]
    for fault in found:
        assert expected[fault["line"]][1] in f"{fault['message']} {fault['help']}"


@pytest.mark.parametrize("name", ENTRIES)
def test_the_reference_agrees(name):
    source = f'import "provctl/contracts/catalog/{name}.ncl"'
    assert reference_accepts(source, documents_of(HERE / "good" / f"{name}.yaml"))
    for document in documents_of(HERE / "bad" / f"{name}.yaml"):
        assert not reference_accepts(source, [document])


def test_the_k1c_examples_cover_all_18_kinds():
    assert len({document["kind"] for document in documents_of(HERE / "good" / "k1c.yaml")}) == 18


def test_k1c_fills_in_the_default_specs(run, write):
    write(
        "specs.ncl",
        """
        let K1c = import "provctl/contracts/catalog/k1c.ncl" in
        let base = { apiVersion = "cloudflare.k1c.io/v1alpha1", metadata.name = "a" } in
        let spec_of = fun name => (base & { kind = name } | K1c).spec in
        std.array.map spec_of ["D1Database", "DispatchNamespace", "Queue"]
        """,
    )
    assert json.loads(run("eval", "specs.ncl").out) == [{}, {}, {}]


@pytest.mark.parametrize("field", ["password", "auth", "identitytoken", "registrytoken"])
@pytest.mark.parametrize("template", ["{%s}", "{ca-cert: a, image-repo: {%s}}"])
def test_juju_credentials_are_masked(run, write, field, template):
    write("info.yaml", template % f"{field}: hunter2-swordfish, username: 7")
    result = run("validate", "--contract", "juju-caas", "info.yaml")
    assert (result.code, "contract.type" in result.codes) == (1, True)
    assert "username" in result.err
    assert "hunter2" not in result.err


@pytest.mark.parametrize(
    ("part", "good", "bad"),
    [
        (
            "tug/mesh-cidr",
            ["10.0.0.0/8", "10.64.0.7/29", "010.0.0.0/016", "0xa.1e1..0b1/ 16.0"],
            ["10.0.0.0/7", "10.0.0.0/30", "10.0.0.0", "10.0.0/8", "10.0.0.256/8", "10.0.0.0/8/8"],
        ),
        (
            "tug/mesh-cidr",
            ["0.0.0.0/16"],
            ["10.0.0.0/8.5", "a.0.0.0/8", "fd00::/16", "10.0.0.0/", 8],
        ),
        (
            "tug/secret-sentinel",
            ["@@tug:secret:DB_PASSWORD@@", "@@tug:secret:_1@@"],
            ["@@tug:secret:1@@", "@@tug:secret:a-b@@", "@@tug:secret:@@", "@@tug:secret:A@"],
        ),
        ("juju-caas/image-info", [{"image-name": "a"}], [{"image-path": "a", "image-name": "a"}]),
        ("kubernetes/pods:Container", [{"name": "a"}], [{"name": "a", "tty": 1}]),
    ],
)
def test_parts(run, write, part, good, bad):
    write("values.yaml", "".join(f"--- {json.dumps(value)}\n" for value in bad + good))
    lines = [fault["line"] for fault in faults(run, part, "values.yaml")]
    assert lines == list(range(1, len(bad) + 1))


@pytest.mark.parametrize(
    ("text", "message", "help"),
    [
        ("kind: Deployment", "lacks the required field `apiVersion`", "`apps/v1`"),
        ("{apiversion: v1, kind: Pod}", "`apiVersion`", "is `apiversion` a misspelling of it?"),
        ("apiVersion: batch/v1", "lacks the required field `kind`", "`CronJob`"),
        ("{apiVersion: v1, kind: Deployment}", "Deployment", "`apps/v1`"),
        ("{apiVersion: apps/v1, kind: Deploymnet}", "a kind of `apps/v1`", "mean `Deployment`?"),
        ("{apiVersion: batch/v1, kind: Widget}", "a kind of `batch/v1`", "it has CronJob, Job"),
        ("{apiVersion: '', kind: Pod}", "expected `v1`", ""),
        ("apiVersion: acme.dev/v1", "lacks the required field `kind`", ""),
        ("[a]", "expected a Kubernetes object", ""),
    ],
)
def test_an_object_of_no_known_type_gets_one_short_error(run, write, text, message, help):
    found = faults(run, "kubernetes", write("object.yaml", text))
    [error] = [fault for fault in found if fault["severity"] == "error"]
    assert message in error["message"]
    assert len(error["message"]) < 100
    assert help in (error["help"] or "")


def test_an_unknown_api_group_is_a_warning(run, write):
    write(
        "widget.yaml",
        "kind: Deployment\napiVersion: widgets.example.com/v1\nmetadata: {name: a}\nspec: 7\n",
    )
    [warning] = faults(run, "kubernetes", "widget.yaml")
    assert (warning["severity"], warning["line"]) == ("warning", 2)
    assert "widgets.example.com" in warning["message"]
    assert run("validate", "--contract", "kubernetes", "widget.yaml").code == 0


def test_the_example_passes(run):
    example = HERE.parents[1] / "examples" / "catalog" / "manifests.yaml"
    assert run("validate", "--strict", "--contract", "kubernetes", example).code == 0
