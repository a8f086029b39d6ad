"""An exported schema takes what its contract takes, and refuses the rest unless it warns."""

import json
import random

import pytest

import provctl
from provctl.api.find_contract import catalog_names
from tests.schema import export_generators as generate
from tests.schema.export_helpers import JUDGES, by_contract, by_schema

MODE_CONTRACTS = [
    "provctl/contracts/config.ncl:Config",
    "provctl/contracts/modes.ncl:ServiceConfig",
]
SHIPPED = [*catalog_names(), *MODE_CONTRACTS]


def compare(reference, documents, run, write):
    """Gives the contract's verdicts, and whether every format had to match them exactly."""
    verdicts, is_exact = by_contract(reference, documents, write), True
    for format, judge in JUDGES.items():
        exported = run("schema", reference, "--format", format)
        assert exported.code == 0, exported.err
        is_exact = is_exact and not exported.err
        pairs = zip(documents, verdicts, judge(exported.out, documents), strict=True)
        for document, expected, verdict in pairs:
            assert verdict == expected or (verdict and exported.err), (format, document)
    return verdicts, is_exact


@pytest.mark.parametrize("batch", range(3))
def test_generated_contracts(batch, run, write):
    rng, exact = random.Random(batch), []
    for _ in range(12):
        reference = write("random.ncl", generate.contract(rng))
        verdicts, is_exact = compare(reference, generate.documents(reference, rng, 40), run, write)
        exact += verdicts if is_exact else []
    assert min(exact.count(True), exact.count(False)) > 50


@pytest.mark.parametrize("reference", SHIPPED)
def test_shipped_contracts(reference, run, write):
    documents = generate.documents(reference, random.Random(1), 100)
    documents = [one for one in documents if one is not None]  # kubectl skips an empty one
    verdicts, _ = compare(reference, documents, run, write)
    assert min(verdicts.count(True), verdicts.count(False)) > 10


@pytest.mark.parametrize("mode", ["solo", "multi_user", "cicd", "enterprise"])
def test_changed_configs(mode, run, write):
    config, rng = provctl.load(None, mode).data, random.Random(mode)
    documents = [config, *(generate.mutated(config, rng) for _ in range(40))]
    verdicts = by_contract(MODE_CONTRACTS[0], documents, write)
    for format, judge in JUDGES.items():
        assert (
            judge(run("schema", MODE_CONTRACTS[0], "--format", format).out, documents) == verdicts
        )
    assert verdicts[0] and not all(verdicts)


def test_workspace_schema_refuses_only_what_provctl_refuses(run, write):
    """Rules and other layers may find more, but a file that validates is never marked."""
    config, rng = provctl.load(None, "multi_user").data, random.Random(2)
    documents = [generate.mutated(config, rng) for _ in range(80)]
    documents = [one for one in documents if isinstance(one, dict)]
    files = [write(f"w{i}/workspace.json", json.dumps(one)) for i, one in enumerate(documents)]
    errors = [one for one in provctl.validate(files) if one.severity == "error"]
    faulty = {one.file for one in errors}
    bad_values = {
        one.file
        for one in errors
        if one.code.startswith("contract.") and one.code != "contract.missing-field"
    }
    verdicts = by_schema(run("schema").out, documents)
    refused = {file for file, verdict in zip(files, verdicts, strict=True) if not verdict}
    assert bad_values <= refused <= faulty
    assert 10 < len(refused) < len(files) - 10
