"""The standard library, against the reference and within the limits."""

import json
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Source
from provctl.lang.convert import from_input, to_data
from provctl.lang.runtime.data_origin import DataOrigin
from provctl.lang.runtime.functions import call
from provctl.lang.runtime.values import force
from provctl.lang.serialize import serialize
from provctl.lang.session import Session
from provctl.lang.stdlib.toplevel import trace_listener
from provctl.lang.watchdog import guarded
from tests.lang.harness import Failure, check_case, ours, read_cases, reference, same

CASES = read_cases("std_*")
# A record contract, such as `Manifest`, is listed with its fields.
ALL_NAMES = """
let rec names = fun path record =>
  std.record.fields_with_opts record
  |> std.array.flat_map (fun name =>
    let value = std.record.get_or name null record in
    let inner = if std.is_record value then names "%{path}.%{name}" value else [] in
    [["%{path}.%{name}", std.typeof value]] @ inner
  )
in
names "std" std
"""
seeded = settings(derandomize=True, deadline=None, max_examples=40)


def evaluate(program):
    return Session().evaluate(Source("case.ncl", program))


def fault(program, format="json"):
    with pytest.raises(ProvctlError) as raised, guarded():
        serialize(evaluate(program), format)
    return raised.value.diagnostics[0]


def quoted(text):
    return '"' + "".join(f"\\u{{{ord(character):x}}}" for character in text) + '"'


def strings_of(pieces, most):
    return st.lists(st.sampled_from(pieces), max_size=most).map("".join)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.place)
def test_case(case):
    check_case(case)


def test_we_have_the_names_of_the_reference():
    expected = reference(ALL_NAMES)
    assert len(expected) > 186
    assert ours(ALL_NAMES) == expected


def test_every_name_has_a_case():
    used = {name for case in CASES for name in re.findall(r"std(?:\.\w+)+", case.program)}
    used |= {name.rpartition(".")[0] for name in used}
    is_contract_field = re.compile(r"\.[A-Z]\w*\.").search
    names = {name for name, _ in reference(ALL_NAMES) if not is_contract_field(name)}
    assert names - used == set()


# Generated programs

CHARACTERS = [*"aabAk1 \n\r-.,éÉΣς→", "\u0301", "\u212a", "🇫", "👩\u200d"]
CLASSES = [r"\w", r"\W", r"\d", r"\s", "[ab]", "[^a]", r"[\w--a]", r"\pL", "[[:upper:]]"]
ATOMS = [*"abék.^$", *CLASSES, r"\b", r"\B", "(?i)", "(?m)", "(?s)"]
patterns = st.recursive(
    strings_of(ATOMS, 3),
    lambda inner: st.builds(
        "{}({}|{}){}".format, inner, inner, inner, st.sampled_from(["", "*", "+?", "?", "{1,2}"])
    ),
    max_leaves=5,
)


@seeded
@given(patterns, strings_of(CHARACTERS, 8))
def test_regular_expressions_match_as_in_the_reference(pattern, text):
    arguments = f"{quoted(pattern)} {quoted(text)}"
    program = f"[std.string.is_match {arguments}, std.string.find_all {arguments}]"
    assert ours(program) == reference(program)


@seeded
@given(strings_of([*r"a()[]{}|*?^-,1\:& ", "(?", "i", "x", "P<", ">", r"\p", "L"], 6))
def test_we_refuse_the_patterns_that_the_reference_refuses(pattern):
    program = f'std.string.find {quoted(pattern)} "a-]1 {{a}}"'
    assert same(ours(program), reference(program))


@seeded
@given(strings_of(CHARACTERS, 2), strings_of(CHARACTERS, 8))
def test_strings_are_cut_as_in_the_reference(part, text):
    calls = [f"{name} {quoted(part)}" for name in ("split", "contains")]
    calls += [f'replace {quoted(part)} "X"', "characters", "trim", "lowercase"]
    program = f"[{', '.join(f'std.string.{one} {quoted(text)}' for one in calls)}]"
    assert ours(program) == reference(program)


texts = strings_of([*"a1 \n\t\"'\\:#-.e_é", "no", '"""', "'''", "\x85", "😀", "0x", "---"], 4)
data = st.recursive(
    texts | st.booleans() | st.integers(-99, 99) | st.sampled_from([0.25, 1e-7, 1e30]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=10,
)


def as_nickel(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{quoted(k)} = {as_nickel(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(as_nickel, value)) + "]"
    return quoted(value) if isinstance(value, str) else json.dumps(value)


@seeded
@given(st.dictionaries(texts, data, max_size=3))
def test_serializing_gives_the_bytes_of_the_reference(record):
    write = f"fun format => std.serialize format {as_nickel(record)}"
    program = f"std.array.map ({write}) ['Json, 'Yaml, 'Toml]"
    assert ours(program) == reference(program)


@seeded
@given(data)
def test_portable_yaml_means_the_same_to_an_old_reader(value):
    text = serialize(evaluate(as_nickel(value)), "yaml", portable_yaml=True)
    assert yaml.safe_load(text) == value


# What the reference cannot check


def test_portable_yaml_quotes_more():
    value = evaluate('["no", "12:30", "plain", 1e-7]')
    assert serialize(value, "yaml") == "- no\n- 12:30\n- plain\n- 1e-7\n"
    assert serialize(value, "yaml", portable_yaml=True) == "- 'no'\n- '12:30'\n- plain\n- 1.0e-7\n"


def test_exporting_skips_hidden_fields_unevaluated():
    assert serialize(evaluate("{ a | not_exported = 1/0 }"), "json") == "{}"


def test_text_is_a_string_as_it_is():
    assert serialize(evaluate('"a\\n\\"b"'), "text") == 'a\n"b'
    assert fault("1", "text").code == "export.text-root"


@pytest.mark.parametrize(
    ("item", "format", "code"),
    [
        ("null", "toml", "export.null"),
        ("1e400", "json", "export.number"),
        ("fun x => x", "yaml", "export.not-data"),
    ],
)
def test_an_export_fault_names_the_path_and_points_at_the_field(item, format, code):
    program = f"{{ outer = {{ inner = [1, {item}] }} }}"
    found = fault(program, format)
    assert found.code == code
    assert "outer.inner[1]" in found.message
    assert program[found.span.start : found.span.end] == "inner"


def test_trace_goes_to_the_listener_and_nowhere_else(capfd):
    messages = []
    assert ours('std.trace "unheard" 1') == 1
    token = trace_listener.set(messages.append)
    try:
        assert ours('std.trace "first" (std.trace "second" 2)') == 2
    finally:
        trace_listener.reset(token)
    assert messages == ["first", "second"]
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    "program",
    [
        '"hunter2" | std.string.BoolLiteral',
        '"hunter2" | std.string.Matches "^a"',
        '"hunter2" | std.contract.Equal "other"',
        '"other" | std.contract.Equal "hunter2"',
        '"hunter2" | std.package.Semver',
        'std.string.to_number "hunter2"',
        'std.string.base64_decode \'Standard "hunter2"',
        'std.array.length "hunter2"',
        'std.array.filter (fun _ => "hunter2") [1]',
    ],
)
def test_messages_do_not_quote_values(program):
    found = fault(program)
    assert found.code.startswith("contract.")
    assert "hunter2" not in found.message


@pytest.mark.parametrize(
    "function",
    [
        "map (fun _ x => x)",
        "map_values (fun x => x)",
        "filter (fun _ _ => true)",
        'insert "b" 1',
        'update "a" 1',
        'remove "a"',
        "freeze",
    ],
)
def test_a_rebuilt_record_remembers_where_it_came_from(function):
    origin = DataOrigin(None, ("services",))
    record = force(from_input({"a": 1}, origin))
    assert call(evaluate(f"std.record.{function}"), record).origin == origin


@pytest.mark.parametrize(
    ("name", "bounds"),
    [("Integer", {}), ("Nat", {"min": 0}), ("PosNat", {"min": 1})],
)
def test_whole_numbers_are_described_as_bounds(name, bounds):
    description = evaluate(f"std.number.{name}").description
    assert description.name == "Bounded"
    assert to_data(description.argument) == {"whole": True, **bounds}


THOUSANDS = "(std.array.replicate 10000 {})".format
LONG_TEXT = f'(std.string.join "" {THOUSANDS(quoted("a"))})'


@pytest.mark.parametrize(
    ("program", "code"),
    [
        ("std.array.range 0 1e12", "limit.array"),
        ("std.array.range_step 0 1 1e-12", "limit.array"),
        ("std.array.generate (fun x => x) 1e12", "limit.array"),
        ("std.array.replicate 1e12 0", "limit.array"),
        (f"std.array.flatten {THOUSANDS(THOUSANDS(0))}", "limit.array"),
        (f"std.array.flat_map (std.function.const {THOUSANDS(0)}) {THOUSANDS(0)}", "limit.array"),
        (f'std.string.join "" {THOUSANDS(LONG_TEXT)}', "limit.string"),
        (f'std.string.replace "a" {LONG_TEXT} {LONG_TEXT}', "limit.string"),
        (f'std.string.replace_regex "a" {LONG_TEXT} {LONG_TEXT}', "limit.string"),
        (f"std.serialize 'Json {THOUSANDS(LONG_TEXT)}", "limit.string"),
        ("std.number.pow 10 1e12", "limit.number"),
        ("std.number.pow 0.5 (-1e12)", "limit.number"),
        ('std.string.to_number "1e999999999"', "limit.number"),
        ("let rec endless = [endless] in std.serialize 'Yaml endless", "limit.nesting"),
        ("std.number.pow 0 (-1)", "eval.division-by-zero"),
    ],
)
def test_sizes_are_checked_before_any_work(program, code):
    assert ours(program) == Failure(code)


@pytest.mark.parametrize(
    "step",
    [
        "std.array.fold_left (fun _ _ => NEXT) null [0]",
        "std.array.all (fun _ => NEXT) [0]",
        "std.array.elem true (std.array.map (fun _ => NEXT) [0])",
        "std.seq (std.array.sort (fun _ _ => std.seq NEXT 'Equal) [0, 1]) true",
        "(std.record.filter (fun _ _ => NEXT) { a = true }).a",
        'std.string.join "" [std.to_string NEXT] == "true"',
        "(true | std.contract.from_predicate (fun _ => NEXT))",
    ],
)
def test_recursion_through_a_callback_does_not_use_the_c_stack(step):
    body = step.replace("NEXT", "(deep (n - 1))")
    assert ours(f"let rec deep = fun n => n == 0 || {body} in deep 30000") is True
