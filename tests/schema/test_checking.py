"""`validate --contract SCHEMA` takes what real projects publish, and says more than `import` can."""

import json

import pytest
import yaml

import provctl

DRAFT_4 = "$schema: 'http://json-schema.org/draft-04/schema#'\n"
DRAFT_7 = "$schema: 'http://json-schema.org/draft-07/schema#'\n"


@pytest.fixture
def check(write):
    """The diagnostics of some YAML against a schema in YAML."""

    def check(schema, data, **options):
        return provctl.validate(
            write("d.yaml", data), contract=write("s/s.yaml", schema), **options
        )

    return check


def brief(found):
    return [f"{one.line} {one.code}{'?' * (one.severity == 'warning')}" for one in found]


@pytest.mark.parametrize(
    ("pattern", "good", "bad"),
    [
        (r"^(?!www\.)[a-z.]+$", "shop.test", "www.test"),
        (r"^(?=.*\d)\w+$", "a1", "a1\n"),
        (r"(?<!\.bak|~)$", "a.txt", "a.bak"),
        (r"^(['\"])?x\1$", "x", "'x\""),
        (r"^(?<q>[ab])\k<q>$", "aa", "ab"),
        (r"^(?!-)[\w-.\p{Lu}[]+\b", "É[a", "é"),
        (r"^(?=a)a{,2}[^]$", "a{,2}\n", "aa"),
    ],
)
def test_a_pattern_may_look_around_and_refer_back(check, pattern, good, bad):
    schema = json.dumps({"items": {"pattern": pattern}})
    [fault] = check(schema, json.dumps([good, bad]))
    assert (fault.path, pattern in fault.message) == ("[1]", True)
    keyed = {"patternProperties": {pattern: {}, "^z$": {}}, "additionalProperties": False}
    [fault] = check(json.dumps(keyed), json.dumps({good: 1, bad: 1}))
    assert (fault.code, fault.steps) == ("contract.unknown-field", (bad,))


def test_backtracking_has_limits(check, monkeypatch):
    monkeypatch.setattr("provctl.core.limits.BACKTRACKING_SECONDS", 0.01)
    assert brief(check("pattern: ^(?=a)(a|aa)+$", "a" * 80 + "b")) == ["1 limit.time"]
    assert brief(check("pattern: (?=a)((a{999}){999}){999}", "a")) == [
        "1 import.unsupported-pattern"
    ]


@pytest.mark.parametrize(
    ("reference", "name", "id"),
    [
        ("https://a.invalid/x/number", "any.json", "https://a.invalid/x/number"),
        ("urn:acme:number#", "any.yaml", "urn:acme:number"),
        ("https://a.invalid/v1/port.json", "port.json", "https://b.invalid/port.json"),
        ("https://a.invalid/v1/port", "port.json", None),
        ("port#", "port.json", None),
    ],
)
def test_a_reference_finds_a_file_beside_the_schema(check, write, reference, name, id):
    write("s/number.json", '{"type": "string"}')
    write(f"s/{name}", json.dumps({"type": "integer"} | ({"$id": id} if id else {})))
    assert brief(check(f"items: {{$ref: '{reference}'}}", "- 1\n- a\n")) == ["2 contract.type"]


@pytest.mark.parametrize(
    ("part", "code"),
    [
        ("{$ref: 'https://a.invalid/s.yaml'}", "import.external-ref"),
        ("{$ref: '#/nowhere'}", "import.broken-ref"),
        ("{allOf: [{$ref: '#/properties/a'}]}", "import.broken-ref"),
        ("{not: {$ref: '#/nowhere'}}", "import.broken-ref"),
        ("{if: {type: strng}, then: false}", "import.invalid-schema"),
        ("{pattern: '[a'}", "import.unsupported-pattern"),
        ("{maxLength: 1, maxLength: 9}", "input.duplicate-key"),
    ],
)
def test_a_broken_part_fails_only_the_data_that_reaches_it(check, part, code):
    schema = f"properties:\n  a: {part}\n  b: {{type: string, title: 1, title: 2}}"
    assert check(schema, "b: x") == []
    found = check(schema, "b: 1\na: x")
    assert brief(found) == ["1 contract.type", f"2 {code}"]
    assert "s.yaml:2:" in found[1].message


def test_a_broken_part_is_not_reached_by_another_kind_or_after_a_passing_branch(check):
    assert check("items: {required: true, type: string}", "[a]") == []
    assert check("anyOf: [{$ref: gone.json}, {required: [a]}]", "a: 1") == []


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("date", ["2028-02-29"], ["2030-02-29", "2030-1-1"]),
        (
            "date-time",
            ["2030-01-31t12:00:00.5z", "2030-01-31 12:00:00+0100"],
            ["soon", "2030-01-31"],
        ),
        ("time", ["23:59:60Z", "12:00:00"], ["24:00:00Z"]),
        ("duration", ["P1DT2H", "P2W"], ["P", "1h"]),
        ("email", ["a.b+c@acme.dev"], ["a", "a..b@acme.dev", "a@acme", "é@acme.dev"]),
        ("idn-email", ["é@bücher.test"], ["é"]),
        ("hostname", ["a-1.test.", "localhost"], ["a_b", "-a", "a" * 64]),
        ("ipv4", ["10.0.0.1"], ["300.1.1.1", "010.0.0.1"]),
        ("ipv6", ["::1"], ["1::2::3", "fe80::1%eth0"]),
        (
            "uri",
            ["https://a.test/b?c#d", "urn:a"],
            ["a.test", "https://a.test/b c", "https://a.test\n"],
        ),
        ("uri-reference", ["", "../a#b"], ["a b", "\\a"]),
        ("iri", ["https://bücher.test/é"], ["é"]),
        ("uri-template", ["/a/{id}{?q,r}"], ["/a/{id"]),
        ("uuid", ["123e4567-e89b-12d3-a456-426614174000"], ["123e4567"]),
        ("json-pointer", ["", "/a~1b"], ["a", "/~"]),
        ("regex", [r"(?<n>\p{L})[^]", "(?i)a"], ["(a", "[a", "*"]),
        ("semver", ["anything"], []),
    ],
)
def test_a_broken_format_is_a_warning(check, name, good, bad):
    found = check(f"items: {{format: {name}}}", json.dumps([*bad, *good, 7]))
    assert [one.steps for one in found] == [(index,) for index in range(len(bad))]
    assert set(brief(found)) <= {"1 contract.format?"}


HOST = "additionalProperties: {type: string, oneOf: [{format: ipv4}, {format: hostname}]}\n"
SHAPES = """
oneOf:
  - {required: [r], properties: {kind: {const: circle}, r: {type: number}}}
  - {required: [r], properties: {kind: {const: ring}, r: {type: number}}}
"""


@pytest.mark.parametrize(
    ("schema", "data", "expected"),
    [
        (HOST, "a: shop.test", []),
        (HOST, "a: not a host", ["1 contract.type"]),
        (HOST + "properties: {b: {format: uri}}", "a: shop.test\nb: x", ["2 contract.format?"]),
        ("anyOf: [{format: uri}, {pattern: ^x}]", "x", []),
        ("anyOf: [{format: uri}, {pattern: ^x}]", "y", ["1 contract.format?"]),
        ("anyOf: [{items: {format: uri}}, {maxItems: 1}]", "- a:b\n- c", ["2 contract.format?"]),
        ("not: {format: ipv4}", "shop.test", []),
        ("propertyNames: {format: ipv4}", "a: 1", ["1 contract.key?"]),
        ("{format: uri, maxLength: 2}", "abc", ["1 contract.value"]),
        ("properties: {a: {format: uri, default: ''}}", "b: 1", []),
        (DRAFT_4 + "properties: {a: {const: 1}}", "a: 1", []),
        (DRAFT_4 + "properties: {a: {const: 1}}", "a: 2", ["1 contract.unchecked?"]),
        (DRAFT_4 + SHAPES, "kind: ring\nr: 1", []),
        (
            DRAFT_7 + "items: {$ref: '#/n', minimum: 1}\nn: {type: number}",
            "- 1\n- 0\n- a",
            ["2 contract.unchecked?", "3 contract.type"],
        ),
        (DRAFT_7 + "items: {$ref: '#/n', type: strng}\nn: {}", "[1]", []),
        ("$schema: https://a.invalid/own\ntype: array", "1", ["1 contract.type"]),
    ],
)
def test_what_a_draft_does_not_enforce_only_warns_and_chooses(check, schema, data, expected):
    assert brief(check(schema, data)) == expected


def test_import_says_where_const_checks_nothing(run, write):
    result = run("import", write("s.yaml", DRAFT_4 + "items: {const: 1}"))
    assert "draft 4 checks nothing by `const`" in result.err
    assert "# - items.const" in result.out


JOB = """
oneOf:
  - {type: string, enum: [skip, inherit]}
  - type: object
    required: [steps]
    additionalProperties: false
    properties:
      name: {type: string}
      steps:
        items:
          anyOf:
            - {required: [run], properties: {run: {type: string}, timeout: {type: number}}, additionalProperties: false}
            - {required: [image], properties: {image: {}, token: {format: password, minLength: 20}}}
  - {type: object, required: [uses], additionalProperties: false, properties: {name: {}, uses: {type: string}}}
"""
VERSIONS = """
anyOf:
  - properties: {api: {const: v1beta1}}
  - properties: {api: {const: v1beta2}, size: {type: number}}
"""
UNEVALUATED = """
unevaluatedProperties: false
oneOf: [{required: [run], properties: {run: {type: string}, shell: {}}}, {required: [uses], properties: {uses: {}}}]
"""


@pytest.mark.parametrize(
    ("schema", "data", "expected"),
    [
        (JOB, "steps:\n- run: a\n  timeuot: 5", {3: "did you mean `timeout`?"}),
        (JOB, "name: 1\nsteps:\n- run: a\n  timeout: '5'", {1: "quote it", 4: "drop the quotes"}),
        (JOB, "name: a\nuess: b", {2: "did you mean `uses`?"}),
        (JOB, "steps:\n- imgae: a", {2: "is `imgae` a misspelling"}),
        (JOB, "name: a", {1: "expected `steps` or else `uses` to be there"}),
        (JOB, "inhert", {1: "did you mean `inherit`?"}),
        (JOB, "5", {1: "or a record, found the number 5"}),
        (
            SHAPES.replace("required: [r], ", ""),
            "r: 1\nkind: square",
            {2: "one of `circle` or `ring`"},
        ),
        (VERSIONS, "api: v1beta2\nsize: big", {2: "expected a number"}),
        (UNEVALUATED, "run: a\nshel: b", {2: "did you mean `shell`?"}),
        (UNEVALUATED, "shell: b\nrun: 1", {2: "expected a string"}),
    ],
)
def test_a_union_reports_inside_the_branch_that_fits_best(check, schema, data, expected):
    found = {one.line: f"{one.message} {one.help}" for one in check(schema, data)}
    assert found.keys() == expected.keys()
    assert [found[line] for line, words in expected.items() if words not in found[line]] == []


def test_a_password_inside_a_union_is_not_shown(run, write):
    write("s.yaml", JOB.replace("token", "knock"))
    result = run(
        "validate",
        "--contract",
        "s.yaml",
        write("d.yaml", "steps:\n- {image: a, knock: Zq9hunterXk}"),
    )
    assert result.failed_with("contract.value")
    assert "Zq9hunterXk" not in result.err


def test_a_deep_fault_in_a_recursive_union_is_found(check):
    node = {"required": ["of"], "properties": {"of": {"$ref": "#"}}}
    schema = {"anyOf": [{"type": "number"}, node, {"required": ["text"], "type": "object"}]}
    [fault] = check(yaml.dump(schema), "{of: " * 40 + "{txet: a}" + "}" * 40)
    assert fault.steps == ("of",) * 40 + ("text",)


def test_many_records_are_told_apart(check):
    items = [{"a": index, "b": 0} for index in range(120)]
    assert check("uniqueItems: true", json.dumps(items)) == []
    twice = json.dumps([*items, {"b": 0, "a": 7.0}])
    assert brief(check("uniqueItems: true", twice)) == ["1 contract.broken"]


def test_every_contract_applies_and_keeps_its_secrets(run, write):
    write("a.json", '{"properties": {"knock": {"format": "password"}, "n": {"type": "string"}}}')
    write("b.ncl", "{ knock | Number, .. }")
    write("d.yaml", "n: 1\nknock: Zq9hunterXk")
    assert brief(provctl.validate("d.yaml", contract=["a.json", "b.ncl"])) == [
        "1 contract.type",
        "2 contract.type",
    ]
    result = run("validate", "--contract", "b.ncl", "--contract", "a.json", "d.yaml")
    assert (result.err.count("error[contract.type]"), "Zq9hunterXk" in result.err) == (2, False)


def test_a_contract_of_ones_own_applies_beside_the_catalog(write):
    write("own.json", '{"properties": {"metadata": {"required": ["labels"]}}}')
    write("m.yaml", "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndaat: {}")
    found = provctl.validate("m.yaml", contract=["own.json", "kubernetes"], together=True)
    assert brief(found) == ["3 contract.missing-field", "4 contract.unknown-field"]


def test_an_allowed_tag_passes_and_hides_no_other_fault(check):
    data = "steps:\n- !reference [.setup, 0640]\n- run: !vault a\n  timeout: soon\nname: !other a"
    found = check(JOB, data, allow_tag=["!reference", "vault"])
    assert brief(found) == ["4 contract.type", "5 input.tag"]
    assert "--allow-tag" in found[1].help


def test_composes_own_tags_pass_only_under_its_contract(run, write):
    write("c.yaml", "services:\n  a:\n    ports: !override\n    - 80\n    build: !reset null\n")
    assert run("validate", "--contract", "tug", "c.yaml").code == 0
    assert run("validate", "--contract", write("any.ncl", "Dyn"), "c.yaml").failed_with("input.tag")
    assert run("validate", "--allow-tag", "!reset", "c.yaml").failed_with("input.usage")


def test_a_schema_of_definitions_alone_passes_all_and_says_so(check):
    [warning] = check(DRAFT_7 + "definitions: {port: {type: integer}}", "a: b")
    assert brief([warning]) == ["1 contract.unchecked?"]
    assert "`:Name`" in f"{warning.message} {warning.help}"
    assert brief(provctl.validate("d.yaml", contract="s/s.yaml:port")) == ["1 contract.type"]
