"""The `kubernetes` entry, and an imported CRD, against a real API server."""

import json
from pathlib import Path

import pytest

from scripts import generate_kubernetes
from tests.integration.servers import api_server
from tests.schema.import_helpers import documents_of, faults

HERE = Path(__file__).parent
DRY_RUN = ("create", "--dry-run=server", "--validate=strict", "--filename=-")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


def test_the_server_admits_the_good_examples(cluster):
    result = cluster.kubectl(*DRY_RUN, input=(HERE / "good" / "kubernetes.yaml").read_text())
    assert result.returncode == 0, result.stderr


def test_the_server_refuses_the_bad_examples(cluster):
    for document in documents_of(HERE / "bad" / "kubernetes.yaml"):
        assert cluster.kubectl(*DRY_RUN, input=json.dumps(document)).returncode == 1, document


def test_what_the_server_stores_passes(cluster, run, write):
    """These have every default and status that the server adds, and its `managedFields`."""
    kinds = "namespaces,services,clusterroles,flowschemas,priorityclasses,apiservices,leases"
    stored = cluster.kubectl("get", kinds, "-A", "--show-managed-fields", "--output=yaml").stdout
    admitted = cluster.kubectl(
        *DRY_RUN, "--output=yaml", input=(HERE / "good" / "kubernetes.yaml").read_text()
    ).stdout
    assert "kind: FlowSchema" in stored
    assert "kind: Deployment" in admitted
    assert faults(run, "kubernetes", write("objects.yaml", f"{stored}---\n{admitted}")) == []


def test_the_server_judges_a_crd_as_its_imported_contract_does(cluster):
    case = documents_of(HERE.parent / "schema" / "import_cases.yaml")[0]["a CRD"]
    created = cluster.kubectl("create", "--filename=-", input=json.dumps(case["schema"]))
    assert created.returncode == 0, created.stderr
    assert cluster.kubectl("wait", "--for=condition=Established", "crd", "--all").returncode == 0
    widgets = [
        json.dumps(
            widget | {"metadata": widget.get("metadata", {}) | {"name": f"{verdict}{index}"}}
        )
        for verdict in ("bad", "good")
        for index, widget in enumerate(case[verdict])
    ]
    result = cluster.kubectl(*DRY_RUN, "--output=name", input="\n".join(widgets))
    admitted = [f"widget.example.com/good{index}" for index in range(len(case["good"]))]
    assert result.stdout.split() == admitted, result.stderr


def test_the_generated_files_are_current(cluster):
    release = cluster.request("GET", "/version")[1]["gitVersion"]
    if release not in (generate_kubernetes.FOLDER / "kinds.ncl").read_text():
        pytest.skip(f"the catalog was generated from another release than {release}")
    for name, text in generate_kubernetes.generate(cluster).items():
        assert (generate_kubernetes.FOLDER / name).read_text() == text, name
