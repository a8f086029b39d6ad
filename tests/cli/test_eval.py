"""`provctl eval` and `provctl typecheck`."""

import json
import os
import tomllib

import pytest
import yaml

from tests.support import in_process

CONFIG = '{ web = { port = 80, tier = \'front, hosts = ["a", "no"] } }'
VALUE = {"web": {"port": 80, "tier": "front", "hosts": ["a", "no"]}}


@pytest.mark.parametrize(
    ("format", "read"), [("json", json.loads), ("yaml", yaml.safe_load), ("toml", tomllib.loads)]
)
def test_a_format_reads_back_as_the_value(run, write, format, read):
    result = run("eval", write("a.ncl", CONFIG), "--format", format)
    assert (result.code, read(result.out), result.err) == (0, VALUE, "")


def test_yaml_documents_are_the_items_of_an_array(run, write):
    result = run("eval", write("a.ncl", "[{ a = 1 }, { b = 2 }]"), "--format", "yaml-documents")
    assert list(yaml.safe_load_all(result.out)) == [{"a": 1}, {"b": 2}]


def test_text_is_printed_as_it_is(run, write):
    assert run("eval", write("a.ncl", '"a\\n\\"b"'), "--format", "text") == (0, 'a\n"b', "")


@pytest.mark.parametrize(
    ("format", "program", "code"),
    [
        ("text", "1", "export.text-root"),
        ("toml", "[1]", "export.toml-root"),
        ("toml", "{ a = null }", "export.null"),
        ("yaml-documents", "{}", "export.yaml-root"),
    ],
)
def test_a_value_that_the_format_cannot_hold_is_a_fault(run, write, format, program, code):
    result = run("eval", write("a.ncl", program), "--format", format)
    assert result.failed_with(code)


@pytest.mark.parametrize(
    ("field", "value"), [("web.port", 80), ("web.hosts[1]", "no"), ('"a.b"', 1), ("hidden", 2)]
)
def test_only_the_chosen_field_is_evaluated(run, write, field, value):
    write("a.ncl", CONFIG + ' & { "a.b" = 1, hidden | not_exported = 2, broken = 1 / 0 }')
    assert json.loads(run("eval", "a.ncl", "--field", field).out) == value


@pytest.mark.parametrize(
    ("field", "code", "words"),
    [
        ("web.prot", 1, "did you mean `port`?"),
        ("web.hosts[2]", 1, "no item 2"),
        ("web.port.x", 1, "needs a record"),
        ("web..port", 2, "not a field's path"),
    ],
)
def test_a_wrong_field_is_explained(run, write, field, code, words):
    result = run("eval", write("a.ncl", CONFIG), "--field", field)
    assert (result.code, result.out) == (code, "")
    assert words in result.err


def test_standard_input_imports_from_the_current_folder(write):
    write("two.ncl", "2")
    assert in_process("eval", "-", input='1 + (import "two.ncl")').stdout == "3\n"


def test_imports_are_sought_beside_the_file_then_in_options_then_in_the_environment(
    run, write, monkeypatch
):
    for folder, names in {"app": "a", "option": "ab", "first": "abc", "second": "abcd"}.items():
        for name in names:
            write(f"{folder}/{name}.ncl", f'"{folder}"')
    write("app/main.ncl", "[" + ", ".join(f'import "{name}.ncl"' for name in "abcd") + "]")
    assert run("eval", "app/main.ncl").err.startswith("error[import.not-found]")
    monkeypatch.setenv("NICKEL_IMPORT_PATH", os.pathsep.join(["first", "second"]))
    result = run("eval", "app/main.ncl", "-I", "option")
    assert json.loads(result.out) == ["app", "option", "first", "second"]


def test_typecheck_evaluates_nothing(run, write):
    assert run("typecheck", write("a.ncl", "(1 / 0) : Number")).code == 0


def test_typecheck_reports_every_file_and_its_imports(run, write):
    write("lib.ncl", '"a" : Number')
    files = write("a.ncl", 'import "lib.ncl"'), write("b.ncl", "1 +"), write("c.ncl", "nope")
    result = run("typecheck", *files, "--report", "json")
    found = {one["file"]: one["code"] for one in json.loads(result.out)["diagnostics"]}
    assert result.code == 1
    assert found == {
        "lib.ncl": "type.mismatch",
        "b.ncl": "syntax.unexpected",
        "c.ncl": "type.unbound",
    }


FAULTS = {
    "calls": """
        let half = fun n => n / 0 in
        let total = fun xs => std.array.fold_left (fun sum x => sum + half x) 0 xs in
        { result = total [1, 2] }""",
    "operand": """
        let greet = fun name => "Hello, " ++ name in
        { text = greet 42 }""",
    "misspelt-access": """
        let config = { replicas = 3 } in
        config.replica""",
    "field-contract": """
        let Service = { port | Number } in
        { web | Service = { port = "80" } }""",
    "missing-field": """
        let Service = { port | Number, name | String } in
        { web | Service = { port = 80 } }""",
    "extra-field": """
        let Service = { port | Number } in
        { web | Service = { prot = 80 } }""",
    "caller": """
        let double | Number -> Number = fun n => n * 2 in
        double "two" """,
    "sealed": """
        let f | forall a. a -> a = fun x => x + 1 in
        f 1""",
    "conflict": """
        { port = 80 }
        & { port = 8080 }""",
    "unequal-arrays": "{ ports = [80] } & { ports = [443] }",
    "cycle": "{ a = b + 1, b = a }",
    "no-arm": "'Blue |> match { 'Red => 1, 'Green => 2 }",
    "pattern": 'let { host } = { host = "a", port = 80 } in host',
    "extra-argument": "let add = fun a b => a + b in add 1 2 3",
    "not-data": "{ f = fun x => x }",
}


@pytest.mark.parametrize("name", FAULTS)
def test_an_error_shows_its_place_and_the_way_there(run, write, snapshot, name):
    program = "\n".join(line.strip() for line in FAULTS[name].strip().splitlines())
    result = run("eval", write("main.ncl", program))
    assert (result.code, result.out) == (1, "")
    assert result.err == snapshot
