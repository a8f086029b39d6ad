"""`provctl import`: what its contracts take, how they read, and what it refuses."""

import json
import re
import shlex
from pathlib import Path
from textwrap import dedent

import pytest

from tests.schema.import_helpers import documents_of, faults, reference_accepts

[CASES] = documents_of(Path(__file__).with_name("import_cases.yaml"))

PETS = """\
openapi: 3.0.3
components:
  schemas:
    Pet:
      oneOf: [{$ref: "#/components/schemas/Cat"}, {$ref: "#/components/schemas/dog.v1"}]
    Named:
      type: object
      required: [name, kind]
      properties: {name: {type: string, nullable: true}}
    Cat:
      allOf:
        - $ref: "#/components/schemas/Named"
        - properties: {kind: {enum: [cat]}, lives: {type: integer, maximum: 9}}
    dog.v1:
      allOf:
        - $ref: "#/components/schemas/Named"
        - properties: {kind: {enum: [dog]}, lives: {type: integer, maximum: 1}}
"""


@pytest.fixture
def imported(run, write):
    def imported(schema):
        text = dedent(schema) if isinstance(schema, str) else json.dumps(schema)
        result = run("import", write("schema.yaml", text))
        assert result.code == 0, result.err
        return result.out

    return imported


@pytest.mark.parametrize("name", CASES)
def test_cases(name, imported, run, write):
    schema, good, bad = (CASES[name][key] for key in ("schema", "good", "bad"))
    source = imported(schema)
    write("root.ncl", source)
    write("each.ncl", 'Array (import "root.ncl")')
    lines = [json.dumps([value], ensure_ascii=False) for value in bad + good]
    write("values.yaml", "".join(f"--- {line}\n" for line in lines))
    refused = {fault["line"] for fault in faults(run, "each.ncl", "values.yaml")}
    assert refused == set(range(1, len(bad) + 1))
    assert reference_accepts(source, good)
    assert [value for value in bad if reference_accepts(source, [value])] == []


def test_the_source_reads_as_if_written_by_hand(imported):
    schema = """
        title: server
        type: object
        additionalProperties: false
        required: [host]
        properties:
          host: {type: string, minLength: 1, description: Where it listens.}
          port: {$ref: "#/$defs/port", default: 80}
          mode: {enum: [fast, safe]}
          labels: {type: object, additionalProperties: {type: [string, "null"]}}
        $defs:
          port: {type: integer, minimum: 1, maximum: 65535}
    """
    assert imported(schema) == dedent("""\
        let lib = import "provctl/contracts/lib.ncl" in
        let rec
          Server = {
            host
              | doc "Where it listens."
              | std.string.NonEmpty,
            port | Port | default = 80,
            mode | lib.Choice ["fast", "safe"] | optional,
            labels | { _ | lib.Nullable String } | optional,
          },

          Port = lib.Bounded { min = 1, max = 65535, whole = true }
        in
        Server
    """)


def test_a_plain_schema_imports_nothing(imported):
    schema = {"description": "Names.", "type": "array", "items": {"type": "string"}}
    assert imported(schema) == "# Names.\nArray String\n"


def test_a_union_with_a_tag_reports_only_the_chosen_branch(imported, run, write):
    write("pets.ncl", imported(PETS))
    write("pet.yaml", "kind: dog\nname: null\nlives: 9\n")
    for contract in ("pets.ncl:Pet", "pets.ncl:dog.v1", "schema.yaml:Pet"):
        assert [(f["line"], f["path"]) for f in faults(run, contract, "pet.yaml")] == [(3, "lives")]


def test_faults_keep_their_lines_behind_conditions_and_patterns(run, write):
    schema = """\
        properties: {tls: {type: boolean}, port: {}, name: {type: string}}
        patternProperties: {"^x-": {type: string}}
        additionalProperties: false
        if: {properties: {tls: {const: true}}}
        then: {properties: {port: {const: 443}}}
    """
    write("schema.yaml", dedent(schema))
    write("data.yaml", "tls: true\nport: 80\nx-note: 1\nnmae: a\n")
    found = faults(run, "schema.yaml", "data.yaml")
    assert [fault["line"] for fault in found] == [2, 3, 4]
    assert found[2]["help"] == "did you mean `name`?"


def test_a_union_without_a_tag_says_why_each_form_fails(run, write):
    write("schema.json", json.dumps({"anyOf": [{"required": ["a"]}, {"required": ["b"]}]}))
    [fault] = faults(run, "schema.json", write("data.yaml", "c: 1"))
    assert fault["help"] == "(1) expected `a` to be there; (2) expected `b` to be there"


def test_references_reach_files_beside_the_schema(run, write):
    write("api/parts/port.yaml", "$defs: {Port: {$ref: ../number.json}}")
    write("api/number.json", '{"type": "integer"}')
    write("api/schema.json", '{"items": {"$ref": "parts/port.yaml#/$defs/Port"}}')
    found = faults(run, "api/schema.json", write("data.yaml", "- 1\n- a\n"))
    assert [fault["line"] for fault in found] == [2]


@pytest.mark.parametrize(
    ("line", "code", "words"),
    [
        ("$dynamicRef: '#a'", "unsupported-keyword", "`$dynamicRef`"),
        ("$schema: https://example.com/own", "unsupported-keyword", "`$schema`"),
        (
            "x-kubernetes-validations: [{rule: a}]",
            "unsupported-keyword",
            "x-kubernetes-validations",
        ),
        ("pattern: ^(?!a)", "unsupported-pattern", "looks ahead"),
        (r"patternProperties: {'(a)\1': {}}", "unsupported-pattern", "refers back"),
        ("pattern: a[b", "unsupported-pattern", "never closed"),
        ("pattern: a{9999999}", "unsupported-pattern", "too large"),
        ("$ref: https://example.com/other.json", "external-ref", "https://example.com/other.json"),
        ("$ref: ../outside.json", "external-ref", "../outside.json"),
        ("$ref: .git/kept.json", "external-ref", ".git/kept.json"),
        ("$ref: '#/properties/feild'", "broken-ref", "did you mean `field`?"),
        ("$ref: '#/properties/field'", "broken-ref", "leads back"),
        ("type: strng", "invalid-schema", "did you mean `string`?"),
        ("minLength: -1", "invalid-schema", "`minLength` must be"),
        ("required: true", "invalid-schema", "`required` must be an array"),
        ("items: string", "invalid-schema", "`items` must be a schema"),
    ],
)
def test_refusals_are_named_and_located(run, write, line, code, words):
    write("outside.json", "{}")
    write("api/.git/kept.json", "{}")
    text = f"properties:\n  field:\n    {line}\n"
    result = run("import", write("api/schema.yaml", text))
    assert (result.code, result.out) == (1, "")
    assert f"error[import.{code}]" in result.err
    assert words in result.err
    # A loop is shown at the schema that it comes back to.
    place = 2 if words == "leads back" else len(text.splitlines())
    assert f"api/schema.yaml:{place}:" in result.err
    if code != "invalid-schema":
        way_out = re.search(r"provctl (import --ignore \S+) FILE", result.err)[1]
        assert "left unchecked" in run(*shlex.split(way_out), "api/schema.yaml").out


def test_a_keyword_is_left_unchecked_only_where_it_must_be(run, write):
    schema = """\
        type: object
        x-kubernetes-validations: [{rule: self.name != self.key}]
        properties:
          name: {type: string, pattern: "^[a-z]+$"}
          key: {type: string, pattern: (?=.*1), format: password}
    """
    write("schema.yaml", dedent(schema))
    ignoring = ["--ignore", "pattern", "--ignore", "x-kubernetes-validations"]
    assert run("import", *ignoring[:2], "schema.yaml").failed_with("import.unsupported-keyword")
    assert run("import", *ignoring, "schema.yaml").out == dedent("""\
        # These keywords of the schema are left unchecked:
        # - x-kubernetes-validations
        # - properties.key.pattern

        let lib = import "provctl/contracts/lib.ncl" in
        { name | lib.Pattern "^[a-z]+$" | optional, key | lib.Secret | optional, .. }
    """)


@pytest.mark.parametrize("command", [["import"], ["validate", "data.yaml", "--contract"]])
def test_a_refusal_shows_the_way_out(run, write, command):
    write("data.yaml", "a: 1")
    write("schema.yaml", "x-kubernetes-validations: [{rule: a}]\n$dynamicRef: a\n")
    result = run(*command, "schema.yaml")
    assert result.failed_with("import.unsupported-keyword")
    assert "provctl import --ignore x-kubernetes-validations FILE" in result.err
    assert "provctl import --ignore '$dynamicRef' FILE" in result.err


def test_a_misspelt_keyword_to_ignore_is_misuse(run, write):
    result = run("import", "--ignore", "x-kubernetes-validation", write("schema.yaml", "{}"))
    assert result.code == 2
    assert "did you mean `x-kubernetes-validations`?" in result.err


@pytest.mark.parametrize(
    ("keywords", "data", "expected"),
    [
        ("oneOf: [{required: [a]}, {required: [b]}]", "{a: 1, b: 1}", "exactly one of `a` and `b`"),
        ("anyOf: [{required: [a]}, {required: [b]}]", "{}", "at least one of `a` and `b`"),
        ("not: {required: [a]}", "a: 1", "no field `a`"),
        ("not: {required: [a, b, c]}", "{a: 1, b: 1, c: 1}", "at most 2 of `a`, `b` and `c`"),
    ],
)
def test_fields_that_go_together_or_not_are_named(run, write, keywords, data, expected):
    write("schema.yaml", f"type: object\n{keywords}\n")
    [fault] = faults(run, "schema.yaml", write("data.yaml", data))
    assert fault["message"] == f"the document: expected {expected}"


def test_a_crd_may_not_have_references(run, write):
    crd = json.dumps(CASES["a CRD"]["schema"]).replace('"format": "int32"', '"$ref": "#"')
    result = run("import", write("crd.json", crd))
    assert result.failed_with("import.invalid-schema")
    assert "may not have a `$ref`" in result.err


def test_all_refusals_come_in_one_run(run, write):
    result = run("import", write("schema.yaml", "pattern: (?=a)\nitems: {$dynamicRef: a}\n"))
    assert result.err.count("error[import.") == 2


@pytest.mark.parametrize(
    "text", ["", "name: shop", "apiVersion: v1\nkind: Secret\ntype: Opaque", "openapi: 3.1.0"]
)
def test_a_file_that_is_no_schema_is_refused(run, write, text):
    result = run("import", write("file.yaml", text))
    assert result.code == 1
    assert "import.not-a-schema" in result.err
