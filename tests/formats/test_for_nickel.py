import json
from fractions import Fraction

import nickel
import pytest
from hypothesis import given
from hypothesis import strategies as st

from provctl import formats
from provctl.core.source import Source
from tests.formats.helpers import seeded


def read(text, format, **options):
    documents = formats.read_for_nickel(Source("input", text), format, **options)
    assert not any(document.faults for document in documents)
    return documents[0].data if len(documents) == 1 else [each.data for each in documents]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# nothing",
        "---\n---\na: 1\n---\n",
        "a: 1\n---\nnull\n---\n",
        "[no, 0777, -0089, 1_000, +1, 0x1F, 0o17, 0b11, True, NULL, 1e3]",
        "a: \u201cb\u201d",
    ],
)
def test_yaml_is_read_as_the_reference_reads_it(text):
    program = f"std.deserialize 'Yaml {json.dumps(text, ensure_ascii=False)}"
    assert read(text, "yaml") == json.loads(nickel.run(program))


@pytest.mark.parametrize(("format", "text"), [("json", '{"a": 0.%s}'), ("toml", "a = 0.%s")])
def test_only_deserialize_simplifies_decimals(format, text):
    threes = "3" * 16
    assert read(text % threes, format) == {"a": Fraction(f"0.{threes}")}
    assert read(text % threes, format, deserialize=True) == {"a": Fraction(1, 3)}


@seeded(25)
@given(st.decimals(-(10**6), 10**6, places=9))
def test_deserialized_decimals_are_the_reference_fractions(decimal):
    ours = Fraction(read(f"{decimal:f}", "json", deserialize=True))
    program = f'(std.deserialize \'Json "{decimal:f}") == {ours.numerator} / {ours.denominator}'
    assert nickel.run(program).strip() == "true"
