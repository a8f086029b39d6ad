"""`validate --contract`, with the contracts that people write."""

import pytest

import provctl
from tests.support import errors, marked, only_error

PRELUDE = """let lib = import "provctl/contracts/lib.ncl" in
let { all_of, any_of, apply, check, custom, from_predicate, from_validator, .. } = std.contract in
let Positive = from_predicate (fun x => x > 0) in
let Range = { low | Number, high | Number, unit | [| 'ms, 's |] | default = 's } in
let Ordered = from_validator (fun r => if r.low <= r.high then 'Ok else 'Error { message = "m" }) in
"""
RANGES = """
- {low: 1, high: 2, unit: ms}
- low: x #! contract.type
  high: 2
  unit: h #! contract.enum
- low: 3 #! contract.broken
  high: 2
  colour: red #! contract.unknown-field
  unit: h #! contract.enum
- low: 1 #! contract.missing-field
"""

CASES = {
    "every depth and element": (
        "{ a | Array { b | { _ | Array Number }, c | String } }",
        """
a:
  - b: #! contract.missing-field
      x:
        - 1
        - no #! contract.type
        - [] #! contract.type
      y: 1 #! contract.type
  - {b: {}, c: 1, d: 1, e: 1} #! contract.type #! contract.unknown-field #! contract.unknown-field
z: 1 #! contract.unknown-field
""",
    ),
    "a validator after a record": ("Array (all_of [Range, Ordered])", RANGES),
    "a validator inside a longer sequence": (
        "Array (all_of [{ .. }, all_of [Range, Ordered]])",
        RANGES,
    ),
    "a validator inside a custom contract": (
        "Array (custom (fun label value => check Ordered label (apply Range label value)))",
        RANGES,
    ),
    "a sequence behind a custom contract": (
        "Array (lib.Nullable (custom (check (std.contract.Sequence [Range, Ordered]))))",
        RANGES,
    ),
    "a validator of the whole that reads a faulty field": (
        "all_of [Range, Ordered]",
        "low: x #! contract.type\nhigh: 2\nunit: h #! contract.enum",
    ),
    "a failed length hides no item": (
        "{ a | lib.Length { max = 1 } | Array Positive }",
        "a: #! contract.value\n- 0 #! contract.broken\n- 1\n- x #! eval.type",
    ),
    "one fault for one scalar": ("{ a | Number | Positive }", "a: x #! contract.type"),
    "a record type": (
        "{ a : Number, b : { c : Bool }, d : Number }",
        "a: x #! contract.missing-field #! contract.type\nb: {c: 1} #! contract.type\nz: 1 #! contract.unknown-field",
    ),
    "an old-style contract": (
        "{ _ | (fun label v => if v == 1 then v else std.contract.blame label) }",
        "a: 2 #! contract.broken\nb: 1\nc: 3 #! contract.broken",
    ),
    "a field checked by hand": (
        "custom (fun label v => 'Ok { port = apply Positive label v.port })",
        "host: h\nport: -1 #! contract.broken",
    ),
    "a contract that reads a sibling": (
        "{ kind | [| 'n, 's |], value | (if kind == 'n then Number else String) }",
        "kind: n\nvalue: x #! contract.type\n---\nkind: z #! contract.enum\nvalue: 1",
    ),
    "a default computed from a faulty field": (
        "{ port | Number, next | Number | default = port + 1 }",
        "port: x #! contract.type\n---\nport: 1",
    ),
    "a fixed value": (
        '{ kind = "Job", tag = \'A }',
        "kind: Jb #! contract.enum\ntag: A",
    ),
    "an enum among alternatives": (
        "Array (any_of [Number, [| 'auto |]])",
        "- 1\n- auto\n- manual #! contract.type",
    ),
    "a tagged union reports its chosen branch": (
        'Array (lib.Tagged "kind" { A = { kind, a | Number }, B = { kind, b | String } })',
        """
- {kind: A, a: x} #! contract.type
- {kind: B, b: x}
- {kind: C} #! contract.enum
- {a: 1} #! contract.missing-field
- 3 #! contract.type
""",
    ),
    "every bad key": (
        'all_of [lib.Keys (lib.Pattern "^[a-z]+$"), { _ | Number }]',
        "A: 1 #! contract.key\nb: x #! contract.type\nC: 1 #! contract.key",
    ),
    "a recursive contract": (
        "let rec Node = { name | String, children | Array Node | default = [] } in Node",
        "name: a\nchildren:\n- name: b\n  children: [{name: 1}] #! contract.type",
    ),
    "a field that is not exported": (
        "{ a | Number | not_exported }",
        "a: x #! contract.type",
    ),
    "faults of reading hide no others": (
        "{ a | Number, b | Number, c | Number }",
        "a: 0640 #! input.ambiguous-number\nb: x #! contract.type\nc: 1\nc: 2 #! input.duplicate-key",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_all_faults(write, name):
    contract, data = CASES[name]
    path = write("data.yaml", data)
    assert errors(path, contract=write("c.ncl", PRELUDE + contract)) == marked(path)


def test_a_custom_contracts_words_are_kept(write):
    contract = (
        '{ a | std.contract.from_validator (fun _ => \'Error { message = "m", notes = ["n"] }) }'
    )
    error = only_error(write("a.toml", "a = 1"), contract=write("c.ncl", contract))
    assert (error.message, error.help, error.path) == ("a: m", "n", "a")
    assert [one.file for one in error.related] == ["c.ncl"]


def test_so_are_those_of_its_label(write):
    label = '(std.contract.label.with_message "not a port" label)'
    contract = f"{{ a | (fun label value => std.contract.apply Number {label} value) }}"
    error = only_error(write("a.yaml", "a: x"), contract=write("c.ncl", contract))
    assert error.message == "a: not a port: expected a number, found a string"


def test_a_fault_in_the_contract_is_shown_once_in_the_contract(write):
    contract = write("c.ncl", "{\n  a | std.number.Natural, #! eval.missing-field\n}")
    assert errors(write("a.yaml", "a: 1"), write("b.yaml", "a: 2"), contract=contract) == marked(
        contract
    )


def test_a_field_of_a_file_is_a_contract(write, run):
    write("c.ncl", "{ Outer.Inner = { a | Number }, Other = String }")
    assert run("validate", "--contract", "c.ncl:Outer.Inner", write("a.json", '{"a": 1}')).code == 0
    assert "did you mean `Outer`?" in run("validate", "--contract", "c.ncl:Outr", "a.json").err
    assert "as in c.ncl:Outer" in run("validate", "--contract", "c.ncl", "a.json").err


def test_our_own_contracts_can_be_named(write):
    contract = "provctl/contracts/modes.ncl:HealthCheck"
    assert only_error(write("a.yaml", "interval: 0"), contract=contract).path == "interval"


def test_a_nickel_file_is_data_too_and_its_strings_stay_strings(write):
    contract = write("c.ncl", "{ _ | [| 'a |] }")
    error = only_error(write("d.ncl", '{\n  x = \'a,\n  y = "a",\n}'), contract=contract)
    assert (error.line, error.help) == (3, "in Nickel, write the tag 'a")


def test_eval_stays_strict_about_enums(write, run):
    write("a.yaml", "x: a")
    assert run("eval", write("c.ncl", '(import "a.yaml") | { x | [| \'a |] }')).failed_with(
        "contract.broken"
    )


def test_a_folder_means_its_data_files(write):
    for name in ("d/a.yaml", "d/e/b.json", "d/README.md"):
        write(name, "[]")
    found = errors("d", contract=write("c.ncl", "{}"))
    assert [file for file, _, _ in found] == ["d/a.yaml", "d/e/b.json"]


def test_a_contract_after_a_default_is_warned_about_once(write):
    contract = write("c.ncl", "{\n  a | default = 1 | Number,\n  b | default = 1 | Number,\n}")
    [warning] = provctl.validate(
        [write("a.yaml", "a: x"), write("b.yaml", "b: x")], contract=contract
    )
    assert (warning.code, warning.severity, warning.line) == (
        "contract.loose-default",
        "warning",
        2,
    )
