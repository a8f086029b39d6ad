"""`provctl schema`, in the formats that need no server."""

import io
import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pydantic
import pytest
import yaml
from jsonschema import Draft202012Validator

import provctl
from provctl.schema.exporting.live_model import build_model
from provctl.schema.exporting.workspace import workspace_schema
from provctl.workspace.platform import shared_platform
from tests.schema import export_generators as generate
from tests.schema.export_helpers import (
    CASES,
    JUDGES,
    LIB,
    TEXTS,
    by_contract,
    by_schema,
    load_models,
    patterns,
)

ROOT = Path(__file__).parents[2]
SERVICE = """\
let Port = lib.Bounded { min = 1, max = 65535, whole = true } in
let Probe = { path | String | default = "/" } in
{
  name | doc "What it is <b>called</b> | known as." | lib.Pattern "^(a|b)+$",
  port | Port | default = 80,
  tier | [| 'web, 'batch |] | optional,
  token | lib.Secret | optional,
  ready | Probe,
  live | Probe | default = {},
}
"""


@pytest.mark.parametrize("format", JUDGES)
@pytest.mark.parametrize("name", CASES)
def test_case(name, format, run, write):
    case = CASES[name]
    good, bad, loose = (case.get(key, []) for key in ("good", "bad", "loose"))
    file, documents = write("case.ncl", LIB + case["contract"]), good + loose + bad
    code, out, err = run("schema", file, "--format", format)
    assert code == 0
    assert re.findall(r"warning\[export.inexpressible\]: `(.*?)`", err) == case.get("warns", [])
    assert by_contract(file, documents, write) == [True] * len(good) + [False] * len(loose + bad)
    assert JUDGES[format](out, documents) == [True] * len(good + loose) + [False] * len(bad)


@pytest.mark.parametrize("format", ["jsonschema", "pydantic", "markdown"])
def test_output(format, run, write, snapshot):
    code, out, err = run("schema", write("service.ncl", LIB + SERVICE), "--format", format)
    assert (code, err) == (0, "")
    assert out == snapshot


def test_schemas_are_valid(run, write):
    cases = [LIB + case["contract"] for case in CASES.values()]
    contracts = [write(f"case{index}.ncl", source) for index, source in enumerate(cases)]
    for arguments in [[], ["k1c"], *([contract] for contract in contracts)]:
        Draft202012Validator.check_schema(json.loads(run("schema", *arguments).out))


def test_models_pass_mypy(run, write):
    cases = [LIB + case["contract"] for case in CASES.values()]
    contracts = [write(f"case{index}.ncl", source) for index, source in enumerate(cases)]
    arguments = [[], ["k1c"], ["juju-caas"], *([contract] for contract in contracts)]
    files = [
        write(f"models{index}.py", run("schema", *contract, "--format", "pydantic").out)
        for index, contract in enumerate(arguments)
    ]
    mypy = [sys.executable, "-m", "mypy", "--strict", *files]
    result = subprocess.run(mypy, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def test_model_fills_defaults_and_hides_secrets(run, write):
    source = run("schema", write("service.ncl", LIB + SERVICE), "--format", "pydantic").out
    service = load_models(source).Service(name="a", token="hunter2", ready={})
    assert (service.port, service.tier, service.live.path) == (80, None, "/")
    assert "hunter2" not in repr(service)


def test_built_model_holds_the_resolved_config():
    model = build_model(shared_platform().shape, "Config")
    data = provctl.load(ROOT / "examples/team/production").data
    config = model.model_validate(data)
    assert config.model_dump(by_alias=True, exclude_unset=True) == data
    with pytest.raises(pydantic.ValidationError, match="frozen"):
        config.services.orchestrator.k8s_config.replicas = 0


def test_warning_points_into_the_contract(run, write):
    even = "let Even = std.contract.from_predicate (fun n => n % 2 == 0) in\n"
    file = write("c.ncl", even + "{\n  a | Even,\n  b | Array Even,\n}")
    code, out, err = run("schema", file)
    assert code == 0
    assert "`a` has a custom contract, which JSON Schema cannot express\n  --> c.ncl:3:3" in err
    assert "`b.*` has a custom contract, which JSON Schema cannot express\n  --> c.ncl:4:3" in err
    assert run("schema", file, "--quiet") == (0, out, "")
    assert run("schema", file, "--strict") == (1, "", err)


def test_warning_about_a_shipped_contract_points_at_its_use(run, write):
    modes = 'let modes = import "provctl/contracts/modes.ncl" in\n'
    err = run("schema", write("c.ncl", modes + "{ mode | modes.ExecutionMode }")).err
    assert "`mode.services.orchestrator.k8s_config.service_name` has a default that comes" in err
    assert set(re.findall("--> (.*)", err)) == {"c.ncl:2:3"}


@pytest.mark.parametrize("format", [["pydantic"], ["crd", "--group=a.dev", "--kind=A"]])
@pytest.mark.parametrize(
    "body",
    [
        "{ a | T (n + 1), b | T (n + 2), c | T (n + 3), d | T (n + 4) }",
        "std.contract.any_of [Array (T (n + 1)), { _ | T (n + 2) }]",
        'lib.Tagged "kind" { a = T (n + 1), b = T (n + 2) }',
    ],
)
def test_endless_contract_ends(body, format, run, write):
    file = write("c.ncl", f"{LIB} let rec T = fun n => {body} in T 0")
    code, _, err = run("schema", file, "--format", *format)
    assert code == 0
    assert "unfolds without end" in err


def test_patterns_mean_the_same_in_python(run, write):
    schema, expected = patterns(run, write)
    for name, verdicts in zip(schema["properties"], expected, strict=True):
        assert by_schema(json.dumps(schema), [{name: text} for text in TEXTS]) == verdicts
        assert any(verdicts)


@pytest.fixture(scope="module")
def editor_schema():
    return workspace_schema()


@pytest.mark.parametrize(
    ("text", "is_valid"),
    [
        ("{}", True),
        ("{mode: multi-user, x-notes: [1], $schema: a.json, name: 2024}", True),
        ("{mode_name: multiuser, resource_limits: null, extends: null}", True),
        ("modes: {multi-user: {x-a: 1, services: {gitea: {k8s_config: {replicas: 1}}}}}", True),
        ("services: {orchestrator: {env: {A: 1, B: true, C: null}, args: [-p, 80]}}", True),
        ("services: {orchestrator: {k8s_config: {patch: {spec: null}}}}", True),
        ("waive: [{rule: pinned-image, reason: none yet, until: null}]", True),
        ("mode: multi", False),
        ("modes: {prod: {}}", False),
        ("modes: {solo: {mode: cicd}}", False),
        ("modes: {solo: {extends: [a.yaml]}}", False),
        ("services: {x-notes: 1}", False),
        ("services: {orchestrator: {k8s_config: {replica: 1}}}", False),
        ("services: {orchestrator: {local_config: {port: 0}}}", False),
        ("services: {orchestrator: {args: [null]}}", False),
        ("services: {custom_services: {Bad: {deployment: disabled}}}", False),
        ("waive: [{rule: pinned-image}]", False),
    ],
)
def test_workspace_file(text, is_valid, editor_schema, run, write):
    assert by_schema(editor_schema, [yaml.safe_load(text)]) == [is_valid]
    assert (run("validate", write("workspace.yaml", text)).code == 0) == is_valid


def test_editors_get_the_schema_that_the_command_prints(run):
    assert run("schema") == (0, workspace_schema(), "")


def test_field_reference_is_current(run):
    reference = (ROOT / "docs/fields.md").read_text(encoding="utf-8")
    remedy = "run: provctl schema --format markdown > docs/fields.md"
    assert run("schema", "--format", "markdown") == (0, reference, ""), remedy


@pytest.mark.parametrize("contract", ["k1c", "tug", "case.ncl"])
def test_every_link_in_a_reference_leads_somewhere(contract, run, write):
    write("case.ncl", LIB + CASES["recursion with no record"]["contract"])
    text = run("schema", contract, "--format", "markdown").out
    headings = re.findall("^#+ (.*)", text, re.MULTILINE)
    assert set(re.findall(r"\]\(#(.*?)\)", text)) | {headings[0].lower()} == {
        one.lower() for one in headings
    }


def test_imported_schema_exports_again(run, write):
    schema = run("schema", write("service.ncl", LIB + SERVICE)).out
    imported = write("imported.ncl", run("import", write("schema.json", schema)).out)
    documents = generate.documents("service.ncl", random.Random(0), 60)
    verdicts = by_contract("service.ncl", documents, write)
    assert by_contract(imported, documents, write) == verdicts
    assert by_schema(run("schema", imported).out, documents) == verdicts


def test_import_from_standard_input(run, write, monkeypatch):
    schema = '{"type": "object", "required": ["port"], "properties": {"port": {"type": "integer"}}}'
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(schema.encode())))
    contract = write("c.ncl", run("import", "-").out)
    assert by_contract(contract, [{"port": 1}, {"port": "1"}, {}], write) == [True, False, False]


def test_warning_about_a_schema_file_points_at_that_file(run, write):
    code, _, err = run("schema", write("s.yaml", "type: array\nuniqueItems: true\n"))
    assert code == 0
    assert re.findall("--> (.*)", err) == ["s.yaml:1:1"]
