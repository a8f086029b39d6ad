"""An imported contract and the `jsonschema` library agree on generated schemas and documents."""

import json

import pytest
from jsonschema.validators import validator_for

from tests.schema.import_generators import Generator
from tests.schema.import_helpers import faults, reference_accepts

SCHEMAS_PER_TEST = 25


def cases(batch, run, write):
    """Each schema's imported source, and some documents with the library's verdict on each."""
    for seed in range(batch * SCHEMAS_PER_TEST, (batch + 1) * SCHEMAS_PER_TEST):
        generator = Generator(seed)
        schema = generator.root()
        result = run("import", write(f"schema{seed}.json", json.dumps(schema)))
        assert result.code == 0, seed
        validator = validator_for(schema)(schema)
        texts = dict.fromkeys(json.dumps([generator.near(schema)]) for _ in range(30))
        values = [json.loads(text)[0] for text in texts]
        yield seed, result.out, [(value, validator.is_valid(value)) for value in values]


@pytest.mark.parametrize("batch", range(4))
def test_provctl_agrees_with_the_library(batch, run, write):
    verdicts = []
    for seed, source, judged in cases(batch, run, write):
        # One document a line. Each is wrapped, as an empty one would be skipped.
        write(f"root{seed}.ncl", source)
        contract = write(f"contract{seed}.ncl", f'Array (import "root{seed}.ncl")')
        write("values.yaml", "".join(f"--- {json.dumps([value])}\n" for value, _ in judged))
        found = faults(run, contract, "values.yaml")
        assert all(fault["code"].startswith("contract.") for fault in found), seed
        refused = {fault["line"] for fault in found}
        for line, (value, is_valid) in enumerate(judged, 1):
            assert (line not in refused) == is_valid, (seed, value)
            verdicts.append(is_valid)
    assert min(verdicts.count(True), verdicts.count(False)) > 50


def test_the_reference_agrees_with_the_library(run, write):
    for seed, source, judged in cases(0, run, write):
        assert reference_accepts(source, [value for value, is_valid in judged if is_valid]), seed
        for value in [value for value, is_valid in judged if not is_valid][:1]:
            assert not reference_accepts(source, [value]), (seed, value)
