"""The `kubernetes` entry, and an imported CRD, against a real API server."""

import json
import re

import pytest

from scripts import generate_kubernetes
from tests.schema.import_helpers import documents_of, faults
from tests.support import ROOT

CATALOG = ROOT / "tests" / "catalog"
DRY_RUN = ("create", "--dry-run=server", "--validate=strict", "--filename=-")
REFUSALS = (
    "is invalid|cannot be handled as|no matches for kind|unable to decode|error validating data"
)


def test_the_server_admits_the_good_examples(server):
    result = server.kubectl(*DRY_RUN, input=(CATALOG / "good" / "kubernetes.yaml").read_text())
    assert result.returncode == 0, result.stderr


def test_the_server_refuses_the_bad_examples(server):
    for document in documents_of(CATALOG / "bad" / "kubernetes.yaml"):
        result = server.kubectl(*DRY_RUN, input=json.dumps(document))
        assert re.search(REFUSALS, result.stderr), (document, result.stderr)


def test_what_the_server_stores_passes(server, run, write):
    """These have every default and status that the server adds, and its `managedFields`."""
    kinds = "namespaces,services,clusterroles,flowschemas,priorityclasses,apiservices,leases"
    stored = server.kubectl("get", kinds, "-A", "--show-managed-fields", "--output=yaml").stdout
    admitted = server.kubectl(
        *DRY_RUN, "--output=yaml", input=(CATALOG / "good" / "kubernetes.yaml").read_text()
    ).stdout
    assert "kind: FlowSchema" in stored
    assert "kind: Deployment" in admitted
    assert faults(run, "kubernetes", write("objects.yaml", f"{stored}---\n{admitted}")) == []


def test_the_server_judges_a_crd_as_its_imported_contract_does(server, cluster):
    case = documents_of(ROOT / "tests" / "schema" / "import_cases.yaml")[0]["a CRD"]
    cluster.create(case["schema"])
    widgets = [
        json.dumps(
            widget | {"metadata": widget.get("metadata", {}) | {"name": f"{verdict}{index}"}}
        )
        for verdict in ("bad", "good")
        for index, widget in enumerate(case[verdict])
    ]
    result = server.kubectl(*DRY_RUN, "--output=name", input="\n".join(widgets))
    admitted = [f"widget.example.com/good{index}" for index in range(len(case["good"]))]
    assert result.stdout.split() == admitted, result.stderr


def test_the_generated_files_are_current(server):
    release = server.request("GET", "/version")[1]["gitVersion"]
    if release not in (generate_kubernetes.FOLDER / "kinds.ncl").read_text():
        pytest.skip(f"the catalog was generated from another release than {release}")
    for name, text in generate_kubernetes.generate(server).items():
        assert (generate_kubernetes.FOLDER / name).read_text() == text, name
