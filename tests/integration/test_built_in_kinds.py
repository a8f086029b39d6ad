"""Our verdict on objects of the built-in kinds, against a real API server's strict dry run."""

import json
import os
import random
import re
from http.client import RemoteDisconnected
from pathlib import Path

import pytest

import provctl
from tests.integration.mutants import SOUND, edges, mutants
from tests.schema.import_helpers import documents_of

EXAMPLES = int(os.environ.get("PROVCTL_EXAMPLES", "100"))  # 40000 tries every case
# The server's verdict on these depends on its address ranges, and not on the object alone.
OF_THE_CLUSTER = "failed to allocate|not configured on this cluster|not in the valid range"


@pytest.fixture
def accepts(cluster):
    """Whether the server would create an object. None where that depends on what else it has."""
    cluster.create({"apiVersion": "v1", "kind": "ServiceAccount", "metadata": {"name": "default"}})

    def accepts(each):
        namespace = (each.get("metadata") or {}).get("namespace") or "default"
        if namespace != "default" and each["kind"] != "Namespace":
            return None
        path = f"{cluster.collection(each | {'metadata': {}})}?fieldValidation=Strict"
        try:
            status, answer, _ = cluster.server.request("POST", f"{path}&dryRun=All", each)
        except RemoteDisconnected:
            return None  # a few malformed objects make its handler panic
        if status < 300 and not all(0 <= port < 2**16 for port in node_ports(answer)):
            # A dry run takes any number for a node port.
            status, answer, _ = cluster.server.request("POST", path, each)
            assert status == 422
            return False
        if status in (403, 409) or re.search(OF_THE_CLUSTER, answer.get("message") or ""):
            return None
        return status < 300

    return accepts


def node_ports(each):
    ports = each["spec"].get("ports", []) if each["kind"] == "Service" else []
    return [port.get("nodePort", 0) for port in ports]


def compare(cases, accepts, folder):
    """The cases that we refuse in vain, those that we miss, and how many were compared."""
    known = [
        (name, each, verdict) for name, each in cases if (verdict := accepts(each)) is not None
    ]
    files = [folder / f"{index}.json" for index in range(len(known))]
    for file, (_, each, _) in zip(files, known, strict=True):
        file.write_text(json.dumps(each))
    errors = {}
    for one in provctl.validate(files, contract="kubernetes"):
        assert one.file.endswith(".json"), one  # and not a rule that failed
        if one.severity == "error":
            errors[int(Path(one.file).stem)] = one.message
    judged = [
        (name, is_sound, errors.get(index)) for index, (name, _, is_sound) in enumerate(known)
    ]
    refused = [f"{name}: {error}" for name, is_sound, error in judged if is_sound and error]
    missed = [name for name, is_sound, error in judged if not is_sound and not error]
    return refused, missed, len(known)


def test_the_sound_objects_are_sound(accepts):
    assert [each for each in SOUND if not accepts(each)] == []


def test_mutants_get_the_servers_verdict(accepts, tmp_path):
    cases = mutants(EXAMPLES)
    refused, missed, compared = compare(cases, accepts, tmp_path)
    assert refused == []
    assert compared > 0.95 * len(cases)
    assert len(missed) <= compared / 100, missed


def test_edge_cases_get_the_servers_verdict(accepts, tmp_path):
    cases = list(edges())
    cases = random.Random(0).sample(cases, min(EXAMPLES, len(cases)))
    assert compare(cases, accepts, tmp_path) == ([], [], len(cases))


def test_the_server_refuses_each_example_of_a_message(accepts):
    examples = documents_of(Path(__file__).parents[1] / "cluster" / "refused.yaml")
    assert [each for each in examples if accepts(each) is not False] == []
