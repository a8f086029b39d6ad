"""The fast path, the evaluator and the reference Nickel agree on generated contracts and data."""

import json
import os

import nickel
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from provctl import formats
from provctl.check.by_evaluator import Partly
from provctl.check.checker import Checker
from provctl.core.source import Source
from provctl.lang.convert import untagged
from provctl.lang.runtime.values import UNSET
from provctl.lang.session import Session
from provctl.lang.watchdog import guarded
from provctl.workspace.platform import shared_platform
from tests.support import ROOT

EXAMPLES = int(os.environ.get("PROVCTL_EXAMPLES", "150"))
SCALARS = [None, True, False, 0, 1, 2, -1, 0.5, "", "a", "b", "ab", "e\u0301", "a\n", 2**64, "\0"]
KEYS = st.sampled_from("abk")
ANYTHING = st.recursive(
    st.sampled_from(SCALARS),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=4,
)
# Each contract comes with data that is likely to satisfy it.
LEAVES = {
    "Dyn": SCALARS,
    "Number": [0, 0.5],
    "String": ["", "a"],
    "Bool": [True],
    "[| 'a, 'b |]": ["a", "b"],
    "std.enum.TagOrString": ["a"],
    "std.number.Nat": [0, 1],
    "std.string.NonEmpty": ["a"],
    "std.array.NonEmpty": [[1]],
    "lib.Secret": ["a"],
    "(lib.Bounded { min = 0, below = 2 })": [0, 0.5],
    "(lib.Bounded { above = 0, max = 2, whole = true })": [1, 2],
    '(lib.Pattern "^a+$")': ["a"],
    "(lib.Length { min = 1, max = 1 })": ["e\u0301", [1], {"a": 1}, 0],
    '(lib.Choice [1, "a", false, null])': [1, "a", False, None],
    '(lib.Keys (lib.Pattern "a|b"))': [{"a": 1}],
    "(std.contract.from_predicate (fun x => x != 1))": [0, "a"],
    "(std.contract.not Number)": ["a", None],
    "std.number.PosNat": [1],
    "std.number.Integer": [-1, 2**64],
}


@st.composite
def records(draw, inner):
    fields = draw(st.dictionaries(KEYS, inner, max_size=3))
    notes = st.sampled_from(
        [
            "",
            "| optional",
            "| default = 1",
            '| default = "a"',
            "= 1",
            '= "a"',
            "= { a = 1 }",
            "| not_exported | default = 1",
        ]
    )
    parts = [f"{name} | {contract} {draw(notes)}" for name, (contract, _) in fields.items()]
    parts += [".."] * draw(st.booleans())
    return "{" + ", ".join(parts) + "}", {name: data for name, (_, data) in fields.items()}


def combined(inner):
    pairs = st.tuples(inner, inner, st.integers(0, 1))
    return st.one_of(
        records(inner),
        records(inner),
        inner.map(lambda c: (f"(Array {c[0]})", [c[1]])),
        inner.map(lambda c: (f"{{ _ | {c[0]} }}", {"a": c[1]})),
        inner.map(lambda c: (f"{{ _ : {c[0]} }}", {"a": c[1]})),
        inner.map(lambda c: (f"{{ a : {c[0]} }}", {"a": c[1]})),
        inner.map(lambda c: (f"(lib.Nullable {c[0]})", c[1])),
        inner.map(lambda c: (f'(lib.Described {{ expected = "x" }} {c[0]})', c[1])),
        inner.map(
            lambda c: (f'(lib.Tagged "k" {{ a = {{ k, b | {c[0]} }} }})', {"k": "a", "b": c[1]})
        ),
        pairs.map(lambda p: (f"(std.contract.any_of [{p[0][0]}, {p[1][0]}])", p[p[2]][1])),
        pairs.map(lambda p: (f"(std.contract.all_of [{p[0][0]}, {p[1][0]}])", p[p[2]][1])),
    )


CONTRACTS = st.recursive(
    st.sampled_from([(contract, data) for contract, fitting in LEAVES.items() for data in fitting]),
    combined,
    max_leaves=6,
)


@st.composite
def damaged(draw, data):
    """The data, with one part of it perhaps replaced or removed."""
    if isinstance(data, dict) and data and draw(st.integers(0, 4)):
        key = draw(st.sampled_from(list(data)))
        if draw(st.integers(0, 4)) == 0:
            return {name: value for name, value in data.items() if name != key}
        return data | {key: draw(damaged(data[key]))}
    if isinstance(data, list) and data and draw(st.booleans()):
        return [draw(damaged(data[0])), *data[1:]]
    return draw(st.just(data) | ANYTHING)


def compare(checker, data):
    """Check both ways, and give the result if there is no fault."""
    [document] = formats.read(Source("a.json", json.dumps(data)), "json")
    quick = checker.check(document)
    thorough = checker.diagnose(document, (), checker.shape, Partly(), partial=False)
    assert quick.diagnostics == thorough.diagnostics
    assert repr(quick.tree) == repr(thorough.tree)
    return UNSET if thorough.diagnostics else untagged(thorough.tree)


@pytest.fixture(scope="module")
def session():
    return Session(validating=True)


@settings(max_examples=EXAMPLES * 3, derandomize=True, deadline=None)
@given(CONTRACTS, st.data())
def test_generated_contracts(session, pair, data):
    program = f'let lib = import "provctl/contracts/lib.ncl" in {pair[0]}'
    with guarded():
        checker = Checker(session.evaluate(Source("c.ncl", program)))
        compare(checker, pair[1])
        compare(checker, data.draw(damaged(pair[1])))


@settings(max_examples=EXAMPLES // 2, derandomize=True, deadline=None)
@given(
    CONTRACTS.filter(lambda pair: "[|" not in pair[0] and "not_exported" not in pair[0]), st.data()
)
def test_the_verdict_and_the_value_are_nickels(session, pair, data):
    program = f'let lib = import "{ROOT}/contracts/lib.ncl" in {pair[0]}'
    value = data.draw(damaged(pair[1]))
    with guarded():
        ours = compare(Checker(session.evaluate(Source("c.ncl", program))), value)
    try:
        text = json.dumps(json.dumps(value), ensure_ascii=False)
        expected = json.loads(nickel.run(f"std.deserialize 'Json {text} | ({program})"))
    except nickel.NickelException:
        expected = UNSET
    assert ours == expected


@pytest.fixture(scope="module")
def platform(session):
    return shared_platform()


@settings(max_examples=EXAMPLES // 2, derandomize=True, deadline=None)
@given(st.data())
def test_the_mode_contracts(platform, data):
    preset = untagged(platform.modes[data.draw(st.sampled_from(platform.modes.names))].preset.data)
    with guarded():
        assert platform.checker.accepted(preset, platform.shape) is not UNSET
        compare(platform.checker, data.draw(damaged(preset)))
