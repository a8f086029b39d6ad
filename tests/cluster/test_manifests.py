"""Manifests as people have them: in pipes, in mixed folders, and in kubectl's YAML."""

import json
import subprocess
import sys

import pytest

from tests.cluster.support import POD, check, summary
from tests.support import in_process

KUBERNETES = ("validate", "--contract", "kubernetes")
PATCH = "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nspec: {$patch: delete}\n"
MIXED = {
    "pod.yaml": POD,
    "chart/Chart.yaml": "apiVersion: v2\nname: web\n",
    "chart/values.yaml": "apiVersion: apps/v1\nkind: Deployment\n",
    "chart/templates/pod.yaml": "apiVersion: v1\nkind: Pod\n{{ include }}: [\n",
    "chart/charts/db/templates/pod.yaml": "apiVersion: v1\nkind: Pod\n{{ include }}: [\n",
    "base/kustomization.yaml": "resources: [pod.yaml]\npatches: [{path: patches/scale.yaml}]\n",
    "base/pod.yaml": POD,
    "base/patches/scale.yaml": PATCH,
    "datasource.yml": "apiVersion: 1\ndatasources: []\n",
    "pipeline.yml": "job: !reference [a, b]\n",
    "package.json": '{"kind": "module"}',
}


@pytest.fixture
def mixed(write):
    return [write(name, text) for name, text in MIXED.items()]


def test_a_mixed_folder_gets_one_note(run, mixed):
    code, out, err = run(*KUBERNETES, "--strict", ".")
    assert (code, out) == (0, "2 files are valid\n")
    assert err.count("note:") == 1
    for words in (
        "4 files of Helm",
        "2 files of kustomize",
        "3 files with no",
        "helm template",
        "kustomize build",
    ):
        assert words in " ".join(err.split())


@pytest.mark.parametrize(
    "more", ["crds: [pod.yaml]", "configMapGenerator: [{name: a, literals: [FILE=pod.yaml]}]"]
)
def test_a_resource_is_checked_whatever_else_names_it(write, more):
    write("kustomization.yaml", f"resources: [pod.yaml]\n{more}\n")
    write("pod.yaml", POD + "  a: 1\n")
    assert [one.code for one in check(".")] == ["contract.unknown-field"]


def test_kustomizes_plugins_and_their_patches_are_skipped(write):
    write("kustomization.yaml", "transformers: [tr]\n")
    write("tr/kustomization.yaml", "resources: [scale.yaml]\n")
    head = "apiVersion: builtin\nkind: PatchTransformer\nmetadata: {name: a}\n"
    write("tr/scale.yaml", head + "path: patch.yaml\n")
    write("patch.yaml", PATCH)
    assert check(".") == []


def test_a_named_file_is_always_checked(run, mixed):
    found = check(".", "base/patches/scale.yaml", "./package.json")
    assert {one.file for one in found} == {"base/patches/scale.yaml", "package.json"}
    assert run(*KUBERNETES, "--only-manifests", *mixed)[:2] == (0, "2 files are valid\n")


@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("a.yaml", POD.replace("apiVersion: v1\n", ""), "contract.missing-field"),
        ("a.yaml", POD + "  a: [", "input.syntax"),
        ("a.json", '{"apiVersion": "v1", "kind": "Pod",}', "input.syntax"),
        ("a.json", '{"apiVersion": "v1", "kind": "Pood"}', "contract.enum"),
    ],
)
def test_a_broken_manifest_is_not_skipped(write, name, text, code):
    write(name, text)
    assert [one.code for one in check(".")] == [code]


def test_a_fault_in_helms_output_names_its_template():
    stream = f"---\n# Source: web/templates/off.yaml\n---\n# Source: web/templates/pod.yaml\n{POD}  a: 1\n"
    done = in_process(*KUBERNETES, "-", "--report", "json", input=stream)
    [fault] = json.loads(done.stdout)["diagnostics"]
    assert (fault["file"], fault["line"], fault["code"]) == (
        "<stdin>",
        10,
        "contract.unknown-field",
    )
    assert [place["message"] for place in fault["related"]] == [
        "Helm made this from web/templates/pod.yaml"
    ]


def test_any_contract_reads_a_pipe(write):
    arguments = ("validate", "--contract", write("c.ncl", "{ a | Number }"), "-")
    assert in_process(*arguments, input='{"a": 1}').returncode == 0
    for text in ("a: x", "{a: x}", json.dumps({"a": "😀"})):
        assert "error[contract.type]" in in_process(*arguments, input=text).stderr
    assert "needs --contract" in in_process("validate", "-", input="a: 1").stderr
    empty = in_process(*arguments, input="")
    assert (empty.returncode, "standard input is empty" in empty.stderr) == (2, True)


@pytest.mark.parametrize("arguments", ["/dev/stdin", "--crd /dev/stdin p.yaml", "--crd - p.yaml"])
def test_a_pipe_in_a_files_place_is_pointed_to_standard_input(write, arguments):
    write("p.yaml", POD)
    done = in_process(*KUBERNETES, *arguments.split(), input=POD)
    assert done.returncode and "pipe" in done.stderr and "`-`" in done.stderr


@pytest.mark.parametrize("name", ["a.json", "a.yaml", "a"])
def test_json_objects_may_follow_each_other(write, name):
    head = '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": '
    parts = [json.dumps({"a": "😀"}), '{"a": 1}', '{"a": 1, "a": "b"}']
    text = "".join(f"{head}{part}}}\n" for part in parts)
    assert summary(check(write(name, text))) == [
        (name, 2, "error", "contract.type"),
        (name, 3, "warning", "input.duplicate-key"),
    ]
    assert summary(check(write(name, text + "{]"))) == [(name, 4, "error", "input.syntax")]


@pytest.mark.parametrize(
    ("entry", "codes"),
    [
        ("a: !!binary YQ==", []),
        ("a: !!binary IQ==", ["rule.valid-labels"]),
        ("a: !!binary YQ", ["input.tag"]),
        ("a: !!timestamp 2020-01-01", []),
        ("a: !!timestamp soon", ["input.tag"]),
        ("null: a", ["input.key"]),
    ],
)
def test_tags_and_keys_are_kubectls(write, entry, codes):
    text = POD.replace("{name: web}", f"{{name: web, labels: {{{entry}}}}}")
    assert [one.code for one in check(write("p.yaml", text))] == codes


@pytest.mark.parametrize("bare", ["off", "NO", "y", "0644", "089", "1_000", "0b11", "1e3"])
def test_what_kubectl_reads_as_no_string_needs_quotes(write, bare):
    [fault] = check(write("p.yaml", f"{POD}  schedulerName: {bare}\n"))
    assert (fault.code, fault.line, fault.help) == ("contract.type", 6, f'quote it: "{bare}"')


def test_kubectls_spellings_pass(write):
    volume = "{name: a, secret: {secretName: a, defaultMode: 0644}}"
    text = f"{POD}  hostNetwork: no\n  priority: 1_000\n  volumes: [{volume}]\n"
    text += "  schedulerName: 12e4567\n"
    assert check(write("p.yaml", text)) == []


def test_kubectl_passes_over_a_null_and_gives_items_the_kind_of_their_list(write):
    listed = "apiVersion: v1\nkind: ConfigMapList\nitems:\n- {metadata: {name: a}, data: {a: %s}}\n"
    assert check(write("l.yaml", "null\n---\n" + listed % "b")) == []
    assert summary(check(write("l.yaml", listed % "1"))) == [
        ("l.yaml", 4, "error", "contract.type")
    ]


def test_the_servers_rules_reach_into_lists(write):
    item = "{apiVersion: v1, kind: ConfigMap, metadata: {name: Not_A_Name}}"
    for kind, text in (("List", item), ("ConfigMapList", "{metadata: {name: Not_A_Name}}")):
        [fault] = check(write("l.yaml", f"apiVersion: v1\nkind: {kind}\nitems: [{text}]"))
        assert (fault.code, fault.path) == ("rule.resource-name", "items[0].metadata.name")


def test_what_kubectl_changes_in_silence_is_a_warning(write):
    text = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata:\n  on: a\n  80: b\n  c: 1\n  c: d\n"
    assert summary(check(write("c.yaml", text))) == [
        ("c.yaml", 5, "warning", "input.key"),
        ("c.yaml", 8, "warning", "input.duplicate-key"),
    ]


def test_built_in_kinds_import_nothing_that_only_crds_need(write):
    script = (
        "import sys, provctl; assert provctl.validate('p.yaml', contract='kubernetes') == [];"
        "print(*sys.modules)"
    )
    write("p.yaml", POD)
    loaded = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert {"pydantic", "cel_expr_python", "provctl.schema"}.isdisjoint(loaded.stdout.split())
