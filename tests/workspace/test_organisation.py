"""`.provctl.yaml`: what it enforces, and that nothing below it loosens that."""

import os
from pathlib import Path

import pytest

import provctl
from tests.support import errors, marked

WORKSPACE = "teams/a/workspace.yaml"
ALWAYS = '{ ours = { severity = \'%s, check = fun _ => [{ message = "no" }] } }'
CRD = """
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: things.a.dev}
spec:
  group: a.dev
  scope: Namespaced
  names: {kind: Thing, plural: things}
  versions:
    - name: v1
      served: true
      storage: true
      schema: {openAPIV3Schema: {type: object, properties: {size: {type: %s}}}}
"""


@pytest.fixture(autouse=True)
def _organisation(write, git):
    write(".provctl.yaml", "policies: [org.ncl]\nno_waivers: [ours]\n")
    write("org.ncl", ALWAYS % "error")
    write(WORKSPACE, "")


def codes(*paths, **options):
    return {one.code for one in provctl.validate(paths, **options)} - {"rule.placeholder"}


def is_enforced(*paths, **options):
    return "rule.ours" in {code for _, _, code in errors(*paths, **options)}


WAIVER = "waive: [{rule: ours, reason: none}]"
ATTEMPTS = {
    "null": {WORKSPACE: "policies: null"},
    "null after listing it": {
        WORKSPACE: "extends: [b.yaml]\npolicies: null",
        "teams/a/b.yaml": "policies: [../../org.ncl]",
    },
    "null in a section": {WORKSPACE: "modes: {solo: {policies: null}}"},
    "null in Nickel": {
        WORKSPACE: "extends: [b.ncl]",
        "teams/a/b.ncl": "{ policies | force = null }",
    },
    "a waiver": {WORKSPACE: WAIVER},
    "a waiver in a base": {WORKSPACE: "extends: [b.yaml]", "teams/a/b.yaml": WAIVER},
    "a waiver in a section": {WORKSPACE: f"modes: {{solo: {{{WAIVER}}}}}"},
    "a waiver in a preset": {
        WORKSPACE: "mode: lax",
        "teams/.provctl.yaml": "modes: {lax: {from: solo, preset: lax.yaml}}",
        "teams/lax.yaml": f"{WAIVER}\npolicies: null",
    },
    "a rule with the same id": {
        WORKSPACE: "policies: [p.ncl]",
        "teams/a/p.ncl": ALWAYS % "warning",
    },
    "a nearer empty file": {"teams/a/.provctl.yaml": "policies: []\nno_waivers: []"},
    "a nearer null": {"teams/a/.provctl.yaml": "policies: null\nno_waivers: null"},
    "a nearer policy of that name": {
        "teams/.provctl.yaml": "policies: [org.ncl]",
        "teams/org.ncl": "{ ours.check = fun _ => [] }",
    },
    "a nearer broken file": {"teams/.provctl.yaml": "policies: ["},
}


@pytest.mark.parametrize("files", ATTEMPTS.values(), ids=ATTEMPTS)
def test_no_file_drops_an_enforced_policy(write, run, files):
    for name, text in files.items():
        write(name, text)
    assert is_enforced()
    assert "rule.ours" in run("render", "teams/a").codes


@pytest.mark.parametrize(
    "options",
    [
        {"settings": "policies=null"},
        {"settings": "waive=[{rule: ours, reason: none}]"},
        {"mode": "cicd"},
        {"all_modes": True},
    ],
)
def test_no_option_drops_it(options):
    assert is_enforced(**options)


def test_no_way_to_name_the_workspace_drops_it(write, tmp_path, monkeypatch):
    assert is_enforced(write("teams/a/other.yaml", ""))
    monkeypatch.chdir("teams/a")
    assert is_enforced() and is_enforced("../a")
    monkeypatch.chdir(tmp_path.parent)
    assert is_enforced(tmp_path / WORKSPACE)
    with pytest.raises(provctl.ProvctlError, match=r"rule\.ours"):
        provctl.load(tmp_path / "teams/a")


def test_both_ends_of_a_symbolic_link_count(write):
    os.rename(".provctl.yaml", "teams/.provctl.yaml")
    os.rename("org.ncl", "teams/org.ncl")
    assert not is_enforced(write("free/workspace.yaml", ""))
    os.mkdir("teams/b")
    os.symlink("../../free/workspace.yaml", "teams/b/workspace.yaml")
    os.symlink("../free", "teams/c")
    os.symlink("teams/a", "d")
    assert [is_enforced(path) for path in ("teams/b", "teams/c", "d")] == [True] * 3


def test_it_reaches_into_a_submodule_and_no_other_repository(write, git, commit):
    git("init", "teams/a")
    assert not is_enforced("teams/a")
    commit("teams/a")
    git("submodule", "add", "./teams/a", "teams/a")
    assert is_enforced("teams/a")


def test_a_stray_git_folder_does_not_end_the_work_tree(commit):
    commit()
    os.mkdir("teams/a/.git")
    assert is_enforced("teams/a")


def test_a_forbidden_waiver_is_an_error_that_shows_both_lines(write):
    write(WORKSPACE, WAIVER)
    [fault] = [one for one in provctl.validate() if one.code == "rule.waiver-forbidden"]
    assert (fault.severity, fault.file, fault.related[0].line) == ("error", WORKSPACE, 2)
    write(".provctl.yaml", "policies: [org.ncl]")
    assert codes() == set()


def test_a_misspelt_id_does_not_let_a_waiver_through(write):
    write(".provctl.yaml", "policies: [org.ncl]\nno_waivers: [our]")
    assert "rule.waiver-unknown" in codes()
    write(WORKSPACE, WAIVER)
    assert errors() == [(".provctl.yaml", 2, "rule.waiver-unknown")]


@pytest.mark.parametrize(
    "text",
    [
        "polices: [org.ncl] #! contract.unknown-field",
        "policies: org.ncl #! contract.type",
        "policies: #! contract.type",
        "policies: [orgg.ncl] #! import.not-found",
        "policies: [../outside.ncl] #! import.outside-tree",
        "- org.ncl #! contract.type",
        "crds: []\n---\npolicies: [org.ncl] #! input.several-documents",
        "crds: [nowhere] #! import.not-found",
        "modes: {a: {from: solo, policy: [org.ncl]}} #! contract.unknown-field",
        "modes: {a: {from: 3}} #! contract.type",
        "modes: {a: 3} #! contract.type",
    ],
)
def test_a_faulty_file_fails_at_its_line(write, text):
    assert errors() and write(".provctl.yaml", text)
    assert errors() == marked(".provctl.yaml")


def test_a_link_that_leads_nowhere_fails():
    os.remove(".provctl.yaml")
    os.symlink("gone.yaml", ".provctl.yaml")
    assert errors() == [(".provctl.yaml", 1, "input.unreadable")]


@pytest.mark.parametrize(
    "name", ["provctl.yaml", ".provclt.yaml", ".Provctl.yaml", ".provctl.toml"]
)
def test_a_misnamed_file_is_pointed_out(name):
    os.rename(".provctl.yaml", name)
    assert codes() == {"input.misnamed"}


def test_other_names(write):
    os.rename(".provctl.yaml", ".provctl.yml")
    for name in (".provctlignore", ".protolint.yaml", ".provctl.yaml.bak", "provctl.yaml"):
        write(name, "")
    write(WORKSPACE, "extends: [../../provctl.yaml]")
    assert codes() == {"rule.ours"}


def test_its_crds_win_over_those_of_a_workspace(write):
    write(".provctl.yaml", "crds: [crds/]")
    write("crds/thing.yaml", CRD % "integer")
    write("teams/a/lax.yaml", CRD % "string")
    thing = "{apiVersion: a.dev/v1, kind: Thing, metadata: {name: a}, size: big}"
    write(WORKSPACE, f"crds: [lax.yaml]\nresources: [{thing}] #! contract.type")
    assert errors() == marked(WORKSPACE)


def test_a_commit_needs_it(git, run):
    git("add", WORKSPACE)
    assert run("validate", "--tracked").err.count("error[input.untracked]") == 2


@pytest.mark.parametrize(
    ("text", "weaker"),
    [
        ("policies: [org.ncl]", {"organisation.no_waivers.ours"}),
        ("no_waivers: [ours]", {"organisation.enforced.ours"}),
        ("policies: [org.ncl]\nno_waivers: [ours, pinned-image]", set()),
    ],
)
def test_diff_reads_the_revisions_file_and_marks_a_loosening(write, commit, changes, text, weaker):
    write(WORKSPACE, "policies: [../../org.ncl]")
    commit()
    write(".provctl.yaml", text)
    found = changes("teams/a")
    assert found and {path for path in found if found[path]["weakens_security"]} == weaker


def test_dropping_the_policy_of_a_base_is_a_warning(write):
    Path(".provctl.yaml").unlink()
    write("base.yaml", "policies: [org.ncl]")
    write(WORKSPACE, "extends: [../../base.yaml]\npolicies: null\nplatform: false")
    [warning] = provctl.validate()
    assert (warning.code, warning.severity, warning.line) == ("rule.dropped-policy", "warning", 2)
    assert codes(settings="waive=[{rule: dropped-policy, reason: ours differ}]") == set()
    assert codes(settings="policies=[org.ncl]") == {"rule.ours"}
