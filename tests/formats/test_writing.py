import json
import tomllib
from fractions import Fraction

import pytest
import ruamel.yaml
import yaml
from hypothesis import given

from provctl import formats
from provctl.core.diagnostics import ProvctlError
from provctl.formats.yaml.scalars import needs_quotes
from tests.formats.helpers import documents, load, records, seeded, strings

FORMATS = ("yaml", "json", "toml")
OTHER_READERS = {
    "yaml": [yaml.safe_load, ruamel.yaml.YAML(typ="safe", pure=True).load],
    "json": [json.loads],
    "toml": [tomllib.loads],
}


@seeded(150)
@given(strings)
def test_any_string_survives_every_reader(text):
    data = {text: [text, {"key": text}]}
    for format in FORMATS:
        written = formats.write(data, format)
        assert load(written, format) == data
        for reader in OTHER_READERS[format]:
            assert reader(written) == data


@seeded(50)
@given(records)
def test_any_data_survives(data):
    assert repr(load(formats.write(data, "yaml"), "yaml")) == repr(data)
    assert repr(load(formats.write(data, "json"), "json")) == repr(data)
    assert load(formats.write(data, "toml"), "toml") == data


def test_what_any_reader_would_misread_is_quoted():
    texts = """y n on no Off ~ null 1e3 4e512 0o17 0089 10_000 53:53 2031-04-09 2031-4-9t1:00:00Z
        = << 0b11 0o-1 -0X1F 1,000 .5 1. +.inf .NaN 1_0.5 190:20:30.15 :symbol"""
    for text in texts.split():
        assert formats.write({text: text}, "yaml") == f"'{text}': '{text}'\n"


def test_ordinary_text_is_not_quoted():
    texts = ["500m", "1Gi", "127.0.0.1", "1.2.3", "--port=80", "http://a:80/b#c", "a b", "café"]
    assert [text for text in texts if needs_quotes(text)] == []


def test_yaml_layout():
    shared = {"z": None, "a": []}
    data = {"small": Fraction(1, 10**7), "text": "a\nb\n", "long": "word " * 30 + "end"}
    assert formats.write_documents([data, [shared, shared]]) == (
        f"small: 1.0e-07\ntext: |\n  a\n  b\nlong: {data['long']}\n"
        "---\n- z: null\n  a: []\n- z: null\n  a: []\n"
    )


def test_a_stream_reads_back_as_its_documents():
    items = [{"a": "keeps\n\n"}, {"b": "---"}, "text"]
    assert [each.data for each in documents(formats.write_documents(items), "yaml")] == items


@pytest.mark.parametrize("format", ["yaml", "json"])
@pytest.mark.parametrize("digits", ["123456789012345678901234567890", "7" * 5000], ids=len)
def test_big_integers_keep_their_digits(format, digits):
    assert formats.write(load(digits, format), format) == digits + "\n"


def refusals(data, format):
    with pytest.raises(ProvctlError) as raised:
        formats.write(data, format)
    return [(fault.code, fault.path) for fault in raised.value.diagnostics]


@pytest.mark.parametrize("format", FORMATS)
def test_what_no_format_can_hold(format):
    data = {"a": [4 * 10**512, Fraction(1, 10**400), 1], "b": "caf\udce9"}
    expected = [("export.number", "a[0]"), ("export.number", "a[1]"), ("export.text", "b")]
    assert refusals(data, format) == expected
    assert [(fault.code, fault.path) for fault in formats.unwritable(data)] == expected


def test_what_toml_cannot_hold():
    data = {"a": {"b": None}, "c": 2**63}
    assert refusals(data, "toml") == [("export.null", "a.b"), ("export.number", "c")]
    assert refusals([1], "toml") == [("export.toml-root", None)]
    assert formats.unwritable(data) == []


def test_data_too_deep_to_read_back_is_not_written():
    data = []
    for _ in range(500):
        data = [data]
    assert [code for code, _ in refusals(data, "yaml")] == ["limit.nesting"]
