"""`eval` of several files, settings and contracts, each beside the program that it stands for."""

import json
import os
import tomllib
from pathlib import Path

import nickel
import pytest

from tests.cluster.support import POD, WIDGET, crd

FILES = {
    "base.ncl": """{
      web = { port | Number | default = 80, url = "http://%{host}:%{port}", host | String = "a" },
      tier | [| 'front, 'back |] | default = 'back,
      version : String = "1.0",
      labels | { _ | String } = {},
      note | (import "provctl/contracts/lib.ncl").Nullable String = "none",
    }""",
    "port.yaml": "web:\n  port: 8080\n",
    "other.yaml": "web:\n  port: 9090\n",
    "extra.json": '{"extra": [1, 2]}',
    "more.toml": "[web]\ntls = true\n",
    "needs.ncl": "{ size, double = size * 2 }",
    "sized.ncl": "{ size | Number | default = 3, tag | String | optional, .. }",
    "closed.ncl": "{ size | Number }",
    "doubled.yaml": "a: {x: {p: 1}}\nb: [1]\na: {x: {q: 2}}\nb: [1]\n",
    "doubled.json": '{"a": {"x": 1}, "a": {"y": 2}}',
    "clash.yaml": "a: {x: 1}\na: {x: true}\n",
}
BASE = '(import "base.ncl")'


@pytest.fixture(autouse=True)
def _files(write):
    for name, text in FILES.items():
        write(name, text)


def by_nickel(program):
    Path("provctl").exists() or os.symlink(Path(__file__).parents[2], "provctl")
    return json.loads(nickel.run(program, ["."]))


@pytest.mark.parametrize(
    ("arguments", "program"),
    [
        ("base.ncl port.yaml", f'{BASE} & (import "port.yaml")'),
        (
            "port.yaml extra.json more.toml base.ncl",
            f'(import "port.yaml") & (import "extra.json") & (import "more.toml") & {BASE}',
        ),
        (
            "base.ncl port.yaml --set web.port=1",
            f'{BASE} & (import "port.yaml") & {{ web.port | force = 1 }}',
        ),
        ("base.ncl --set web.port=1 --set web.port=2", f"{BASE} & {{ web.port | force = 2 }}"),
        ('base.ncl --set x={"a":1} --set x.a=2', f"{BASE} & {{ x.a = 2 }}"),
        ('base.ncl --set x={"a":1} --set x.b.c=2', f"{BASE} & {{ x.a = 1, x.b.c = 2 }}"),
        ("base.ncl --set x=1 --set x.a=2 --set x=3", f"{BASE} & {{ x = 3 }}"),
        ("port.yaml --set web=1 --set web.a=2", "{ web.a = 2 }"),
        ("base.ncl --set web.host=1.10", f'{BASE} & {{ web.host | force = "1.10" }}'),
        ("base.ncl --set web.host=null", f'{BASE} & {{ web.host | force = "null" }}'),
        ("base.ncl --set note=null", f"{BASE} & {{ note | force = null }}"),
        ("base.ncl --set version=2.10", f'{BASE} & {{ version | force = "2.10" }}'),
        ("base.ncl --set labels.on=true", f'{BASE} & {{ labels.on | force = "true" }}'),
        ("base.ncl --set tier=front", f"{BASE} & {{ tier | force = 'front }}"),
        ("base.ncl --set new.list=[1,no,~]", f'{BASE} & {{ new.list | force = [1, "no", null] }}'),
        ("needs.ncl --set size=4", '(import "needs.ncl") & { size | force = 4 }'),
        ("needs.ncl --contract sized.ncl", '(import "needs.ncl") | (import "sized.ncl")'),
        (
            "extra.json --contract sized.ncl --set tag=7",
            '(import "extra.json") & { tag | force = "7" } | (import "sized.ncl")',
        ),
        ("doubled.yaml", 'import "doubled.yaml"'),
        ("doubled.json extra.json", '(import "doubled.json") & (import "extra.json")'),
    ],
)
@pytest.mark.parametrize("command", ["eval", "export"])
def test_the_result_is_nickels(run, command, arguments, program):
    result = run(command, *arguments.split())
    assert result.code == 0, result.err
    assert json.loads(result.out) == by_nickel(program)


@pytest.mark.parametrize(
    ("arguments", "program", "code", "places"),
    [
        (
            "port.yaml other.yaml",
            '(import "port.yaml") & (import "other.yaml")',
            "merge.conflict",
            ["other.yaml:2:9", "port.yaml:2:9"],
        ),
        (
            "base.ncl --set web.port=many",
            f'{BASE} & {{ web.port | force = "many" }}',
            "contract.broken",
            ["--set", "base.ncl:2"],
        ),
        (
            "needs.ncl --contract sized.ncl --contract closed.ncl",
            '(import "needs.ncl") | (import "sized.ncl") | (import "closed.ncl")',
            "contract.broken",
            ["`double`", "needs.ncl:1:9"],
        ),
        ("clash.yaml", 'import "clash.yaml"', "input.duplicate-key", ["clash.yaml:2:1"]),
    ],
)
def test_what_nickel_refuses_is_a_located_fault(run, arguments, program, code, places):
    with pytest.raises(nickel.NickelException):
        by_nickel(program)
    result = run("eval", *arguments.split())
    assert result.failed_with(code)
    assert [place for place in places if place not in result.err] == []


def test_a_doubled_key_earns_a_warning_in_eval_and_an_error_in_validate(run, write):
    write("main.ncl", '{ size = 1, more = [import "doubled.yaml", import "doubled.yaml"] }')
    assert run("eval", "main.ncl").err.count("warning[input.duplicate-key]") == 2
    assert run("validate", "--contract", "sized.ncl", "main.ncl").codes == ["input.duplicate-key"]


def test_with_an_output_file_the_report_has_the_warnings(run):
    code, out, err = run("eval", "doubled.json", "--report", "json", "-o", "out.json")
    assert (code, err) == (0, "")
    assert [one["code"] for one in json.loads(out)["diagnostics"]] == ["input.duplicate-key"]


def test_manifests_are_read_as_kubectl_reads_them(run, write):
    volumes = "[{name: a, secret: {secretName: a, defaultMode: 0400}}]"
    write("p.yaml", f"{POD}---\n{POD}  hostNetwork: no\n  volumes: {volumes}\n")
    spec = json.loads(run("eval", "p.yaml", "--contract", "kubernetes").out)[1]["spec"]
    assert (spec["hostNetwork"], spec["volumes"][0]["secret"]["defaultMode"]) == (False, 0o400)


@pytest.mark.parametrize(
    ("contract", "text", "code"),
    [
        ("kubernetes", POD.replace("{name: web}", "{name: Bad_}"), "rule.resource-name"),
        ("kubernetes", f"{crd()}---\n{WIDGET}spec: {{size: 4}}", "contract.cel"),
        ("crd.json", WIDGET + "spec: {size: 4}", "contract.cel"),
        ("schema.json", "mail: nobody", "contract.format"),
        ("schema.json", "shell: bsah", "contract.enum"),
    ],
)
def test_a_schema_or_kubernetes_says_what_it_says_in_validate(run, write, contract, text, code):
    shell = {"anyOf": [{"enum": ["bash"]}, {"type": "object"}]}
    write("schema.json", json.dumps({"properties": {"mail": {"format": "email"}, "shell": shell}}))
    write("crd.json", crd())
    arguments = (write("in.yaml", text), "--contract", contract)
    evaluated, validated = run("eval", *arguments), run("validate", *arguments)
    assert (evaluated.code, f"[{code}]" in evaluated.err) == (validated.code, True)
    assert evaluated.err in validated.err


def test_a_schemas_defaults_reach_the_program_and_the_next_contract(run, write):
    write("sized.json", '{"properties": {"size": {"default": 3}}}')
    write("closed.json", '{"properties": {"double": {}}, "additionalProperties": false}')
    arguments = ("eval", "needs.ncl", "--contract", "sized.json")
    assert json.loads(run(*arguments).out) == {"size": 3, "double": 6}
    for closed in ("closed.json", "closed.ncl"):
        result = run("eval", "extra.json", "--contract", "sized.json", "--contract", closed)
        assert (result.code, "sized.json" in result.err) == (1, False)


def test_a_fault_in_a_file_that_is_imported_often_is_printed_once(run, write):
    write("0.ncl", '"a" : Number')
    for level in range(1, 30):
        write(f"{level}.ncl", "[" + f'import "{level - 1}.ncl",' * 3 + "]")
    assert run("eval", "29.ncl").err.count("error[") == 1


def test_output_takes_its_format_from_its_name_and_keeps_its_mode(run, write):
    os.chmod(write("out.toml", "old"), 0o600)
    os.symlink("out.toml", "link.toml")
    assert run("eval", "port.yaml", "--output", "link.toml") == (0, "", "")
    assert tomllib.loads(Path("out.toml").read_text()) == by_nickel('import "port.yaml"')
    assert os.stat("out.toml").st_mode & 0o777 == 0o600


def test_a_failure_leaves_the_output_as_it_was(run, write):
    write("out/old.json", "old")
    assert run("eval", "needs.ncl", "-o", "out/old.json").failed_with("contract.missing-field")
    assert run("eval", "port.yaml", "-o", "out/old.json/new.json").failed_with("export.io")
    assert [(one.name, one.read_text()) for one in Path("out").iterdir()] == [("old.json", "old")]


def test_a_file_that_is_open_as_a_stream_is_written_to_and_not_replaced(run, write):
    with open(write("log", "before\n"), "a") as log:
        assert (
            run("eval", "extra.json", "--field", "extra[0]", "-o", f"/dev/fd/{log.fileno()}").code
            == 0
        )
    assert Path("log").read_text() == "before\n1\n"
