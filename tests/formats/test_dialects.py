"""TOML 1.1, JSON with comments, and the YAML that libyaml alone would misread."""

import pytest

from provctl import formats
from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Source

COMMENTED = '// head\n{\n  "a": "//, ]", /* "b": 1,\n [ */\n  "c": [1, 2, /* more */ ], // "\n}\n'


def read(name, text):
    return formats.read_any(Source(name, text))[0]


def refusal(name, text):
    with pytest.raises(ProvctlError) as raised:
        read(name, text)
    [fault] = raised.value.diagnostics
    assert fault.code == "input.syntax"
    return fault


def test_toml_1_1():
    document = read(
        "a.toml", 'a = {\n  b = "\\e\\x41", # why\n  c = 07:32,\n  d = 2030-01-31 07:32+01:00,\n}\n'
    )
    assert document.data == {"a": {"b": "\x1bA", "c": "07:32:00", "d": "2030-01-31T07:32:00+01:00"}}
    assert document.locate(("a", "c")).value.line == 3


@pytest.mark.parametrize(
    "name",
    [
        "a.jsonc",
        "web/tsconfig.json",
        "tsconfig.build.json",
        "jsconfig.json",
        ".vscode/tasks.json",
        ".devcontainer.json",
        ".babelrc",
        ".eslintrc.json",
        "web/.jshintrc",
    ],
)
def test_some_json_files_may_have_comments_and_trailing_commas(name):
    document = read(name, COMMENTED)
    assert document.data == {"a": "//, ]", "c": [1, 2]}
    assert document.locate(("c", 1)).value.line == 5


def test_a_files_folder_counts_though_its_name_leaves_it_out(tmp_path, monkeypatch):
    (tmp_path / ".vscode").mkdir()
    monkeypatch.chdir(tmp_path / ".vscode")
    assert read("tasks.json", COMMENTED).faults == []


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("package.json", COMMENTED, "JSON has no comments"),
        ("a.jsonc", "[1] /* open", "never closed"),
        ("a.jsonc", "[,]", "expected a value"),
        ("a.yaml", "tag: &image:tag v1", "anchor's name"),
        ("a.yaml", "tag: !!str &a?b v1", "anchor's name"),
        ("a.yaml", "queries: [?page]", "starts with `?`"),
        ("a.yaml", "{?a: 1}", "starts with `?`"),
    ],
)
def test_what_cannot_be_read_for_sure_is_refused(name, text, words):
    assert words in refusal(name, text).message


def test_question_marks_and_anchors_that_are_clear_are_read():
    text = "?a: &x [&y b, *y]\n? c\n: {? d : a?b}\ne: &z\n  f?: *x\n"
    assert read("a.yaml", text).data == {
        "?a": ["b", "b"],
        "c": {"d": "a?b"},
        "e": {"f?": ["b", "b"]},
    }
