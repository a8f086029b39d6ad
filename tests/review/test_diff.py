import json
from pathlib import Path

import nickel
import pytest
import yaml

WEAKENING = yaml.safe_load(Path(__file__).with_name("weakening.yaml").read_text())
REPLICAS = "services.orchestrator.k8s_config.replicas"
MODES = ["solo", "multi_user", "cicd", "enterprise"]


def marked(found):
    return [path for path, change in found.items() if change["weakens_security"]]


def values(found):
    return {path: (change["old"], change["new"]) for path, change in found.items()}


@pytest.fixture
def pair(write):
    """Write the workspaces `a.json` and `b.json`."""

    def pair(old, new, mode="solo"):
        write("a.json", json.dumps({"mode": mode} | old, indent=1))
        write("b.json", json.dumps({"mode": mode} | new, indent=1))
        return "a.json", "b.json"

    return pair


@pytest.mark.parametrize("case", WEAKENING, ids=lambda case: "".join(case["marked"][:1]))
def test_what_weakens_security_is_marked(write, pair, changes, case):
    write("strict.ncl", "{ ours.check = fun _ => [] }")
    write("lenient.ncl", "{ ours = { severity = 'warning, check = fun _ => [] } }")
    old, new = pair(case.get("old", {}), case.get("new", {}), case.get("mode", "enterprise"))
    found = changes(old, new)
    assert found and marked(found) == case["marked"]
    assert marked(changes(new, old)) == (case["marked"] if case.get("both_ways") else [])


@pytest.mark.parametrize("mode", MODES[:-1])
def test_only_leaving_enterprise_weakens(write, changes, mode):
    assert marked(changes(mode, "enterprise")) == []
    assert {"mode_name", "authentication.auth_type"} < set(marked(changes("enterprise", mode)))


def test_the_reference_nickel_marks_the_same(write, changes):
    program = """
        let resolved = fun mode => mode | (import "contracts/config.ncl").Config in
        let sides = {
          before = resolved (import "modes/enterprise.ncl"),
          after = resolved (import "modes/solo.ncl"),
        } in
        let rec reasons = fun found =>
          if std.is_array found then std.array.flat_map reasons found else [found.message] in
        std.record.values (import "contracts/weakening.ncl")
        |> std.array.flat_map (fun rule => reasons (rule.check sides))
    """
    expected = json.loads(nickel.run(program, import_paths=[str(Path(__file__).parents[2])]))
    found = changes("enterprise", "solo")
    assert sorted(found[path]["reason"] for path in marked(found)) == sorted(expected)


def test_the_three_formats(write, run):
    write("a.yaml", "mode: cicd\nname: old\n")
    write("b.yaml", "mode: cicd\nworkspaces: {max_workspaces_per_user: 2}\n")
    write("b.yaml", Path("b.yaml").read_text() + "security:\n  audit_logging: false\n")
    assert run("diff", "a.yaml", "b.yaml") == (
        0,
        """\
--- a.yaml (mode cicd)
+++ b.yaml (mode cicd)
- name: "old"  (was at a.yaml:2)
+ workspaces.max_workspaces_per_user: 2  (b.yaml:2)
~ security.audit_logging: true -> false  [weakens security]  (b.yaml:4)

3 changes, 1 weakening security:
! security.audit_logging: actions are not audited
""",
        "",
    )
    assert run("diff", "a.yaml", "b.yaml", "--format", "markdown").out.splitlines()[:6] == [
        "**3 changes, 1 weakening security** from `a.yaml (mode cicd)` to `b.yaml (mode cicd)`",
        "",
        "| Field | Before | After | Where | Security |",
        "|---|---|---|---|---|",
        "| `security.audit_logging` | `true` | `false` | `b.yaml:4` | "
        "⚠️ **weakens:** actions are not audited |",
        '| `name` | `"old"` |  | `was at a.yaml:2` |  |',
    ]
    report = json.loads(run("diff", "a.yaml", "b.yaml", "--format", "json").out)
    assert report["old"] == {"workspace": "a.yaml", "mode": "cicd"}
    assert report["changes"][2] == {
        "path": "security.audit_logging",
        "kind": "changed",
        "old": True,
        "new": False,
        "file": "b.yaml",
        "line": 4,
        "old_file": None,
        "old_line": None,
        "weakens_security": True,
        "reason": "actions are not audited",
    }


def test_the_exit_code_tells_of_changes_only_when_asked(write, run):
    assert run("diff", "enterprise", "solo").code == 0
    changed = run("diff", "enterprise", "solo", "--exit-code")
    assert (changed.code, changed.codes) == (1, []) and changed.out
    same = run("diff", "multi-user", "multiuser", "--exit-code")
    assert (same.code, same.out) == (0, "") and same.err.startswith("no changes")
    assert run("diff", "solo", "solo", "--quiet") == (0, "", "")
    assert "**No changes**" in run("diff", "solo", "solo", "--format", "markdown").out


def test_a_workspace_equals_its_rendered_config_in_another_format(write, run, changes):
    write("a.yaml", "mode: enterprise\nservices: {gitea: {config: {b: 1.50, a: [{x: [1]}]}}}")
    write("b.toml", run("render", "a.yaml", "--target", "config", "--format", "toml").out)
    assert changes("a.yaml", "b.toml") == {}


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ({"a": 1}, {"a": True}, {"a": (1, True)}),
        ({"a": 1}, {"a": "1"}, {"a": (1, "1")}),
        ({"a": None}, {"b": 0}, {"a": (None, None), "b": (None, 0)}),
        ({"a": {}}, {"a": []}, {"a": ({}, [])}),
        ({"a": {}}, {"a": {"b": 1}}, {"a.b": (None, 1)}),
        ({"a": {"b": 1}}, {"a": 2}, {"a": ({"b": 1}, 2)}),
        ({"a": [1, 2]}, {"a": [2, 1]}, {"a": ([1, 2], [2, 1])}),
        ({"a.b": 1}, {"a.b": 2}, {'"a.b"': (1, 2)}),
        ({"a": 1, "b": 2}, {"b": 2, "a": 1}, {}),
        (
            {"a": [{"name": "x", "on": [1]}]},
            {"a": [{"name": "new"}, {"name": "x", "on": [2]}]},
            {"a[0]": (None, {"name": "new"}), "a[1].on": ([1], [2])},
        ),
    ],
)
def test_values_are_compared_exactly(pair, changes, old, new, expected):
    sides = pair(*[{"services": {"gitea": {"config": config}}} for config in (old, new)])
    found = values(changes(*sides))
    assert found == {f"services.gitea.config.{path}": both for path, both in expected.items()}


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("ws ws --mode multi_user --mode enterprise", ("multi_user", "enterprise")),
        ("ws --mode solo --mode enterprise", ("solo", "enterprise")),
        ("ws --mode enterprise", ("cicd", "enterprise")),
        ("ws ws --mode enterprise", ("enterprise", "enterprise")),
        ("solo ws --mode enterprise", ("solo", "enterprise")),
        ("enterprise ws", ("enterprise", "cicd")),
    ],
)
def test_modes_apply_to_both_sides_or_to_one_each(write, run, arguments, expected):
    write("ws/workspace.yaml", "mode: cicd")
    report = json.loads(run("diff", *arguments.split(), "--format", "json").out)
    assert (report["old"]["mode"], report["new"]["mode"]) == expected


def test_a_preview_of_enterprise_shows_the_rules_that_would_fail(write, run):
    write("workspace.yaml", "mode: multi_user\nservices: {gitea: {k8s_config: {image: gitea}}}")
    code, out, err = run("diff", "--mode", "enterprise")
    assert code == 0 and f"~ {REPLICAS}: 2 -> 3" in out
    assert "error[rule.pinned-image]" in err and "warning" not in err


def test_settings_apply_to_both_sides(write, changes):
    assert REPLICAS not in changes("multi_user", "enterprise", "--set", f"{REPLICAS}=5")


def test_a_folder_named_after_a_mode_counts_if_it_holds_a_workspace(write, changes):
    write("cicd/pipeline.sh", "")
    write("solo/workspace.yaml", "mode: cicd\nname: mine")
    assert values(changes("cicd", "solo")) == {"name": (None, "mine")}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "no workspace here or above"),
        ("solo", "something to compare solo with"),
        ("solo cicd enterprise", "two sides"),
        ("solo enterprize", "did you mean `enterprise`?"),
        ("solo absent", "`absent` is no workspace, mode or git revision"),
        ("absent absent", "`absent` is no workspace"),
        ("solo teams", "name one of: teams/a"),
        ("solo cicd --mode solo", "both sides are modes"),
        ("solo teams/a --mode cicd --mode solo", "cannot have --mode cicd"),
        ("teams/a --mode nothing", "is not a mode"),
        ("HEAD:teams/a teams/a", "not in a git repository"),
    ],
)
def test_misuse(write, run, arguments, message):
    write("teams/a/workspace.yaml", "")
    code, out, err = run("diff", *arguments.split())
    assert (code, out) == (2, "") and message in err


def test_with_a_broken_contract_only_what_is_known_is_compared(pair, run):
    gitea = {"deployment": "k8", "health_check": {"intervall": 3, "timeout": -1}}
    sides = pair({}, {"services": {"gitea": gitea}, "security": 1}, "enterprise")
    code, out, err = run("diff", *sides, "--format", "json")
    assert code == 1 and "may be missing from this comparison" in err
    assert {change["path"]: change["new"] for change in json.loads(out)["changes"]} == {
        "services.gitea.deployment": "k8",
        "services.gitea.health_check.intervall": 3,
        "services.gitea.health_check.timeout": -1,
        "security": 1,
    }


def test_the_users_text_stays_text(pair, run):
    text = "a|b `c` <img> @all\n\x1b[2J\u202e"
    sides = pair({}, {"services": {"gitea": {"config": {text: text}}}})
    for format in ("text", "json", "markdown"):
        out = run("diff", *sides, "--format", format).out
        assert "<img>" in out and out.replace("\n", "").isprintable()
    assert '| `` "a\\|b `c` <img> @all\\n\\u001b[2J<U+202E>" `` |' in out.splitlines()[4]
