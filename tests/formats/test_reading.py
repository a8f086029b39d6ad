from fractions import Fraction

import pytest

from provctl.core.data import FAULTY
from tests.formats.helpers import documents, faults, load

YAML_SCALARS = {
    **{text: text for text in ["NO", "yes", "on", "y", "53:53", "=", "10_000", "0b11"]},
    **{text: text for text in ["2031-04-09", "2031-13-45"]},
    **{text: text for text in ["1.2.3", "-0x1F", "tRue", "500m", "<<", "Note:\u00a0prose"]},
    "true": True,
    "FALSE": False,
    "~": None,
    "": None,
    "0": 0,
    "-12": -12,
    "7e21": 7 * 10**21,
    "0o640": 416,
    "0x1F": 31,
    "2.10": Fraction(21, 10),
    ".5": Fraction(1, 2),
    "1.0": 1,
    "4e512": 4 * 10**512,
    "123456789012345678901234567890": 123456789012345678901234567890,
    '"8080"': "8080",
    "'it''s'": "it's",
    "!!str 0640": "0640",
    "!!int '3'": 3,
    "! true": "true",
    "\u201cHi\u201d, she said": "\u201cHi\u201d, she said",
}


@pytest.mark.parametrize("anchor", ["", "&anchor "])
def test_yaml_scalars(anchor):
    values = {text: load(f"{anchor}key: {text}\n", "yaml")["key"] for text in YAML_SCALARS}
    assert repr(values) == repr(YAML_SCALARS)


@pytest.mark.parametrize(
    ("format", "text", "data"),
    [
        ("yaml", "8080: web\ntrue: a\n1.10: b", {"8080": "web", "true": "a", "1.10": "b"}),
        ("yaml", "- &a {x: 1}\n- {<<: *a, y: 2}", [{"x": 1}, {"x": 1, "y": 2}]),
        ("yaml", "{x: 0, <<: [{x: 1, y: 1}, {y: 2, z: 2}]}", {"x": 0, "y": 1, "z": 2}),
        ("yaml", "a: &k 8080\n*k : b", {"a": 8080, "8080": "b"}),
        ("yaml", "'<<': 1", {"<<": 1}),
        ("yaml", "[&a 1, *a, &a 2, *a]", [1, 1, 2, 2]),
        ("yaml", "---\n# nothing\n---\na: 1\n---\n", {"a": 1}),
        ("yaml", "--- null", None),
        ("json", '[0.1, 1e2, -0, "\\ud83d\\ude00"]', [Fraction(1, 10), 100, 0, "😀"]),
        ("toml", "a = 1_0.5\nb = 0x1F", {"a": Fraction(21, 2), "b": 31}),
        ("toml", "a = 2031-04-09\nb = 07:32:00.5", {"a": "2031-04-09", "b": "07:32:00.5"}),
        ("toml", "a = [1979-05-27 07:32:00z]", {"a": ["1979-05-27T07:32:00Z"]}),
        ("toml", "# nothing", {}),
    ],
)
def test_data(format, text, data):
    assert repr(load(text, format)) == repr(data)


@pytest.mark.parametrize(("format", "text"), [("yaml", ""), ("yaml", "# a\n---\n"), ("json", "\n")])
def test_an_empty_file_has_no_documents(format, text):
    assert documents(text, format) == []


def test_each_document_has_its_own_faults_and_positions():
    first, second = documents("a: 1\n---\n---\na: 01\n", "yaml")
    assert (first.faults, second.faults[0].line) == ([], 4)
    assert [each.locate(("a",)).key.line for each in (first, second)] == [1, 4]


# The text, then the code and place of its one fault, and words of its message or help.
YAML_FAULTS = [
    ("mode: 0640", "input.ambiguous-number 1:7", "`0o640` for octal, `640` for decimal"),
    ("a: [-0089]", "input.ambiguous-number 1:5", "leading zero"),
    ("a: -.inf", "input.not-finite 1:4", "infinity"),
    ("token: !vault abc", "input.tag 1:8", "`!vault`"),
    ("a: &x !!set {b}", "input.tag 1:7", "`!!set`"),
    ("a: !!int x", "input.tag 1:4", "not a `!!int`"),
    ("a: &x [1, *x]", "input.alias 1:11", "inside the anchor"),
    ("a: *x", "input.alias 1:4", "no anchor"),
    ("a: &x 1\n---\nb: *x", "input.alias 3:4", "no anchor"),
    ("<<: 1", "input.merge-key 1:1", "neither"),
    ("<<: {}\n<<: {}", "input.duplicate-key 2:1", "[*a, *b]"),
    ("a: {{ template }}", "input.key 1:5", "quotes"),
    ("a:\n\tb: 1", "input.syntax 2:1", "tab"),
    ("a:\n  b: 1\n\tc: 2", "input.syntax 3:1", "tab"),
    ("a: \u201cb\u201d", "input.syntax 1:4", "curly"),
    ("\u201ca\u201d: b", "input.syntax 1:1", "curly"),
    ("a: \u201cb: c\u201d", "input.syntax 1:4", "curly"),
    ("a:\u00a0b", "input.syntax 1:3", "no-break"),
    ("a:\u00a0b\nc: d", "input.syntax 1:3", "no-break"),
    ("a:\u00a0b\n\n# comment\nc: d", "input.syntax 1:3", "no-break"),
    ("a: b\nc:\u00a0d\ne: f", "input.syntax 2:3", "no-break"),
    ("a:\n\u00a0\u00a0b: 1", "input.syntax 2:1", "no-break"),
    ("a:\n  -\u00a0b", "input.syntax 2:4", "no-break"),
    ("env: {A: ${secret:KEY}}", "input.syntax 1:10", "quote it"),
    ("args: [a, x${secret:db/key}]", "input.syntax 1:12", "quote it"),
    ('a: "open\nb: 1', "input.syntax 1:4", "never closed"),
    ("a: 1\nb\nc: 2", "input.syntax 2:1", "expected `: `"),
    ("a:\n    b: 1\n  c: 2", "input.syntax 3:3", "indentation"),
    ("a: b: c", "input.syntax 1:5", "needs quotes"),
    ("a: [1, 2", "input.syntax 1:9", "expected `,` or `]`"),
    ("```yaml\na: 1\n```", "input.syntax 1:1", "Markdown"),
    ("a: `b`", "input.syntax 1:4", "quotes"),
    ("a: @b", "input.syntax 1:4", "quotes"),
    ("é: \x1b", "input.syntax 1:4", "U+001B"),
    ("a: 1e999999999", "limit.number 1:4", "digits"),
]
OTHER_FAULTS = [
    ("json", '{\n  // why\n  "a": 1}', "input.syntax 2:3", "comments"),
    ("json", '{"a": 1 /* why */}', "input.syntax 1:9", "comments"),
    ("json", '{"a": 1,\n}', "input.syntax 1:8", "trailing comma"),
    ("json", "[1, 2, ]", "input.syntax 1:6", "trailing comma"),
    ("json", "{'a': 1}", "input.syntax 1:2", "double quotes"),
    ("json", "{\u201ca\u201d: 1}", "input.syntax 1:2", "curly"),
    ("json", '{"a":\u00a01}', "input.syntax 1:6", "no-break"),
    ("json", '{"a": 1\n', "input.syntax 1:8", "ends too early"),
    ("json", '{"a": [-Infinity]}', "input.not-finite 1:8", "infinity"),
    ("json", '["\\ud800"]', "input.encoding 1:2", "surrogate"),
    ("json", "[1e-999999999]", "limit.number 1:2", "digits"),
    ("toml", "a = 1\nb = nan", "input.not-finite 2:5", "NaN"),
    ("toml", "a = \u2018b\u2019", "input.syntax 1:5", "curly"),
    ("toml", "a\u00a0= 1", "input.syntax 1:2", "no-break"),
    ("json", "```json\n{}\n```", "input.syntax 1:1", "Markdown"),
    ("toml", "```toml\na = 1\n```", "input.syntax 1:1", "Markdown"),
    ("toml", "a = 1\rb = 2", "input.syntax 1:6", "carriage return"),
    ("toml", "a = yes", "input.syntax 1:5", "needs quotes"),
    ("toml", "mode = 0640", "input.syntax 1:9", "0o640"),
    ("toml", 'a = "open\nb = 1', "input.syntax 1:10", "not closed"),
    ("toml", "a = 1e999999999", "limit.number 1:5", "digits"),
]


def assert_fault(format, text, expected, words):
    (fault,) = faults(text, format)
    assert f"{fault.code} {fault.line}:{fault.column}" == expected
    assert words in f"{fault.message} {fault.help}"


@pytest.mark.parametrize(("text", "expected", "words"), YAML_FAULTS)
def test_yaml_faults(text, expected, words):
    assert_fault("yaml", text, expected, words)


@pytest.mark.parametrize(("format", "text", "expected", "words"), OTHER_FAULTS)
def test_json_and_toml_faults(format, text, expected, words):
    assert_fault(format, text, expected, words)


@pytest.mark.parametrize(
    ("format", "text", "places"),
    [
        ("yaml", "a:\n  b: 1\n  'b': 2", "2:3 3:3"),
        ("json", '{"a": {"b": 1,\n"\\u0062": 2}}', "1:8 2:1"),
        ("toml", "[a]\nb = 1\n'b' = 2", "2:1 3:1"),
        ("toml", "a = {b = 1, b = 2}", "1:6 1:13"),
        ("toml", "a.b = 1\na.b.c = 2", "1:3 2:3"),
        ("toml", "a.b = 1\n[a.b]\nc = 2", "1:3 2:4"),
        ("toml", "[a]\nb = 1\n[a]\nb = 2", "1:2 3:2"),
        ("toml", "[a]\nb = 1\n[[a]]", "1:2 3:3"),
        ("toml", "a = {b = 1}\na.c = 2", "1:1 2:1"),
    ],
)
def test_a_repeated_key_shows_both_places_and_the_first_is_kept(format, text, places):
    (document,) = documents(text, format)
    (fault,) = document.faults
    (first,) = fault.related
    assert fault.code == "input.duplicate-key"
    assert f"{first.line}:{first.column} {fault.line}:{fault.column}" == places
    assert document.data == {"a": {"b": 1}}


def test_a_repeated_toml_key_does_not_hide_a_syntax_error():
    found = faults("a = 1\na = 2\nb = ?", "toml")
    assert [(fault.code, fault.line) for fault in found] == [
        ("input.duplicate-key", 2),
        ("input.syntax", 3),
    ]


def test_faults_leave_the_rest_readable():
    (document,) = documents("a: [1, 0640]\nb: {<<: {c: .nan}, d: !x y}\ne: ok", "yaml")
    assert document.data == {"a": [1, FAULTY], "b": {"c": FAULTY, "d": FAULTY}, "e": "ok"}
    assert [fault.path for fault in document.faults] == ["a[1]", "b.c", "b.d"]


@pytest.mark.parametrize("value", ["0731", "!zq731", "*zq731", '"\\q731"', "!zq731!x", "&zq731!"])
def test_a_fault_does_not_quote_what_may_be_a_password(value):
    (fault,) = faults(f"password: {value}", "yaml")
    assert "731" not in f"{fault.message} {fault.help}"
