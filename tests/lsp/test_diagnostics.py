import random
import shutil
from pathlib import Path

import pytest
from lsprotocol import types as lsp

import provctl
from provctl.check.rule_memory import RuleMemory
from provctl.lang.runtime.values import force
from provctl.lsp.open_files import OpenFile, Project
from tests.lsp.conftest import uri
from tests.support import ROOT

ENDLESS = "let rec f = fun n => std.array.length (std.array.range 0 999) + f n in { name = f 0 }"


def told(fault):
    return (
        fault.line - 1,
        fault.column - 1,
        fault.code,
        "\n".join(filter(None, [fault.message, fault.help])),
    )


@pytest.mark.parametrize("format", ["yaml", "toml", "json"])
def test_unsaved_text_gets_what_the_command_line_says(editor, write, format):
    text = (ROOT / f"tests/workspace/eight_faults/faults.{format}").read_text()
    editor.open(name := f"workspace.{format}", text)
    shown = [
        (one.range.start.line, one.range.start.character, one.code, one.message)
        for one in editor.diagnostics(name)
    ]
    assert shown == [told(one) for one in provctl.validate(write(name, text))]
    assert len(shown) >= 8
    editor.close(name)
    assert editor.diagnostics(name) == []


@pytest.mark.parametrize(
    ("editor", "column"), [("utf-16", 20), ("utf-8", 26), ("utf-32", 19)], indirect=["editor"]
)
def test_a_quick_fix_lands_where_the_client_counts(editor, column):
    editor.open("workspace.yaml", '\ufeff{name: "😀\u2028",mode: sool}\r\n')
    [action] = editor.fixes("workspace.yaml")
    [edit] = action.edit.changes[uri("workspace.yaml")]
    assert (action.title, action.is_preferred) == ("Change to `solo`", True)
    assert edit.range == lsp.Range(lsp.Position(0, column), lsp.Position(0, column + 4))
    editor.type("workspace.yaml", edit.new_text, edit.range)
    assert editor.errors("workspace.yaml") == []


def test_an_edit_to_a_base_or_policy_rechecks_the_workspace(editor, write):
    write("base.yaml", "policies: [policy.ncl]")
    write("policy.ncl", "{}")
    editor.open("a/workspace.toml", 'extends = ["../base.yaml"]\nname = "a"')
    editor.open("policy.ncl", '{ never.check = fun _ => [{ paths = [["name"]], message = "no" }] }')
    assert editor.errors("a/workspace.toml") == [(2, "rule.never")]
    editor.open("base.yaml", "\nnmae: b")
    assert (editor.errors("a/workspace.toml"), editor.errors("base.yaml")) == (
        [],
        [(2, "contract.unknown-field")],
    )
    editor.close("base.yaml")
    assert (editor.errors("a/workspace.toml"), editor.errors("base.yaml")) == (
        [(2, "rule.never")],
        [],
    )


def test_an_unsaved_organisation_file_or_preset_is_checked_through_its_workspaces(editor, write):
    write("a/workspace.yaml", "mode: small")
    text = "modes: {small: {from: solo, preset: small.yaml}}\n"
    write(".provctl.yaml", text)
    editor.open(write("small.yaml", ""), "nmae: a")
    assert editor.errors("small.yaml") == [(1, "contract.unknown-field")]
    editor.open(".provctl.yaml", f"{text}polices: []")
    assert editor.errors(".provctl.yaml") == [(2, "contract.unknown-field")]


def test_a_base_that_appears_on_the_disk_is_noticed(editor, write):
    editor.open("workspace.yaml", "extends: [base.yaml]")
    assert editor.errors("workspace.yaml") == [(1, "import.not-found")]
    event = lsp.FileEvent(uri(write("base.yaml", "port: 1")), lsp.FileChangeType.Created)
    editor.notify(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lsp.DidChangeWatchedFilesParams([event]))
    assert (editor.errors("workspace.yaml"), editor.errors("base.yaml")) == (
        [],
        [(1, "contract.unknown-field")],
    )


def test_a_base_alone_is_checked_through_the_workspaces_that_extend_it(editor, write):
    write("live/workspace.ncl", '{ mode = \'enterprise, extends = ["../shared/base.yaml"] }')
    editor.open(write("shared/base.yaml", "name: ["))
    assert editor.errors("shared/base.yaml") == [(1, "input.syntax")]
    editor.type("shared/base.yaml", "workspaces: {isolation: user}")
    assert editor.errors("shared/base.yaml") == [(1, "rule.strict-isolation")]


@pytest.mark.parametrize(
    ("name", "text", "errors"),
    [
        ("lib.ncl", "{ a = }", [(1, "syntax.unexpected")]),
        ("lib.ncl", '\n(1 + "a" : Number)', [(2, "type.mismatch")]),
        (
            "pod.yaml",
            "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: off}",
            [(4, "contract.type")],
        ),
        ("pod.json", '{"apiVersion": "v1", "kind": "Configmap"}', [(1, "contract.enum")]),
        ("chart/templates/a.yaml", "apiVersion: v1\nkind: {{ .Values.kind }}", []),
        ("live.yaml", "mode: solo\nnmae: a", [(2, "contract.unknown-field")]),
        ("compose.yaml", "services: {web: {image: nginx}}", []),
        ("workspace.yaml", "extends: [../outside.yaml]", [(1, "import.outside-tree")]),
        ("lib.ncl", 'import "../outside.yaml"', [(1, "import.outside-tree")]),
    ],
)
def test_each_kind_of_file_gets_its_own_check(editor, write, name, text, errors):
    write("chart/Chart.yaml", "")
    editor.open(name, text)
    assert editor.errors(name) == errors


def test_a_secret_is_not_repeated(editor):
    editor.open(
        "workspace.yaml", "services: {gitea: {env: {DB_PASSWORD: Zq9hunterXk}}}\nmode: enterprise"
    )
    found = editor.diagnostics("workspace.yaml")
    assert "rule.literal-secret" in [one.code for one in found]
    params = (
        lsp.TEXT_DOCUMENT_HOVER,
        "workspace.yaml",
        "services: {gitea: {e‸nv: {DB_PASSWORD: Zq9hunterXk}}}",
    )
    assert "Zq9" not in str(found) + editor.at_cursor(*params).contents.value


def test_a_newer_edit_ends_an_endless_check(editor):
    editor.open("workspace.ncl", ENDLESS)
    for name in ("n", "nm", "nma", "nmae"):
        editor.type("workspace.ncl", f'{{ {name} = "a" }}')
    [fault] = [
        one
        for one in editor.diagnostics("workspace.ncl")
        if one.code.startswith(("contract", "limit"))
    ]
    assert fault.message.startswith("`nmae` is not a field")


@pytest.mark.parametrize("format", ["yaml", "toml", "json", "ncl"])
def test_it_survives_any_document(editor, format):
    name = f"workspace.{format}"
    for text in [
        "‸",
        "\ud800‸",
        "\0‸",
        "a:\r b‸\r",
        "[" * 5000 + "‸",
        "&a [*a‸]",
        "- a‸",
        "? [a‸]\n: b",
        "modes: {‸1: 2}",
        "waive: {a: ‸}",
        "resources: [[‸]]",
        "---\na: 1\n---\n‸",
    ]:
        for method in (
            lsp.TEXT_DOCUMENT_COMPLETION,
            lsp.TEXT_DOCUMENT_HOVER,
            lsp.TEXT_DOCUMENT_DEFINITION,
        ):
            editor.at_cursor(method, name, text.replace("\ud800‸", "‸\ud800"))
        assert "internal.error" not in [one.code for one in editor.diagnostics(name)], text


def test_remembered_rules_say_what_fresh_ones_do(write, tmp_path):
    shutil.copytree(ROOT / "examples/team", tmp_path, dirs_exist_ok=True)
    path = str(tmp_path / "production/workspace.ncl")
    edits = [
        ("replicas = 4", "replicas = 400"),
        ('"512Mi"', '"2Gi"'),
        ('"billing",', '"nobody",'),
        ('"payments"', '"not a label"'),
        ("port = 443", "port = true"),
        ('tls_secret = "control-tls",', ""),
        ("'enterprise", "'multi_user"),
        ("config.pool_size", 'env.API_TOKEN = "Zq9hunterXk", config.pool_size'),
    ]
    sound, rng, project, on, codes = (
        Path(path).read_text(),
        random.Random(1),
        Project(),
        set(),
        set(),
    )
    for edit in rng.sample(edits * 2, 16):
        on ^= {edit}
        text = sound
        for pair in on:
            text = text.replace(*pair)
        project.update({path: OpenFile(path, text)}, {path}, lambda: False)
        fresh = [one for one in provctl.validate(write(path, text)) if one.file == path]
        assert project.diagnostics(path) == fresh
        codes |= {one.code for one in fresh}
    assert len(codes) >= 5


def test_the_workspace_file_of_another_tool_can_be_ignored(editor, write):
    write(".provctlignore", "nx/")
    for folder in ("nx", "ours"):
        editor.open(write(f"{folder}/workspace.json", '{"projects": {}}'))
    assert editor.errors("nx/workspace.json") == []
    assert editor.errors("ours/workspace.json") == [(1, "contract.unknown-field")]


def test_a_rule_is_asked_again_only_if_what_it_read_has_changed():
    memory, asked = RuleMemory(), []

    def ask(data):
        asked.append(force(data).get("a"))
        return asked[-1]

    versions = [{"a": 1, "b": 1}, {"a": 1, "b": 2}, {"a": True, "b": 2}, {"a": 1, "b": 3}, {"a": 1}]
    answers = [memory.answer("a", data, None, ask) for data in versions]
    assert (repr(answers), repr(asked)) == ("[1, 1, True, 1, 1]", "[1, True, 1]")
