import json

import pytest

WORKSPACE = """\
mode: multi_user
services:
  custom_services:
    web:
      deployment: k8s
      env: {LEVEL: info}
      k8s_config:
        image: a.dev/web:1
        storage:
          size: 2Gi
resources:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: notes}, data: {text: "a\\nb\\nc\\n"}}
"""


@pytest.fixture
def edit(write, commit):
    """Commit the workspace, and give a function that changes it."""
    write("workspace.yaml", WORKSPACE)
    commit()
    return lambda old, new: write("workspace.yaml", WORKSPACE.replace(old, new))


def rendered(run):
    code, out, err = run("diff", "--rendered", "--format", "json")
    assert code == 0, err
    return {(one["object"], one["path"]): one for one in json.loads(out)["changes"]}


def test_a_change_is_shown_in_its_object_with_the_line_behind_it(run, edit):
    edit("web:1", "web:2")
    change = rendered(run)["Deployment provisioning/web", "spec.template.spec.containers[0].image"]
    assert (change["old"], change["new"], change["line"]) == ("a.dev/web:1", "a.dev/web:2", 8)
    assert change["immutable"] is None


def test_objects_that_are_no_longer_rendered_are_named(run, edit):
    edit("name: notes", "name: other")
    changes = {key[0]: one["kind"] for key, one in rendered(run).items()}
    assert changes == {
        "ConfigMap provisioning/notes": "removed",
        "ConfigMap provisioning/other": "added",
    }
    assert "- ConfigMap provisioning/notes: no longer rendered" in run("diff", "--rendered").out
    first_row = run("diff", "--rendered", "--format", "markdown").out.splitlines()[4]
    assert "notes" in first_row and "no longer rendered" in first_row


@pytest.mark.parametrize("flags", [(), ("--rendered",)])
def test_an_immutable_change_is_a_warning_at_its_line(run, edit, flags):
    edit("2Gi", "1Gi")
    code, out, err = run("diff", *flags)
    assert code == 0
    assert "warning[export.immutable]" in err and "workspace.yaml:10:" in err
    assert ("[immutable]" in out) == bool(flags)
    edit("2Gi", "3Gi")
    assert "immutable" not in "".join(run("diff", *flags)[1:])


def test_only_the_lines_of_a_text_that_differ_are_shown(run, edit):
    edit("\\nb\\n", "\\nB\\n")
    assert 'data.text: "…b\\n…" -> "…B\\n…"' in run("diff", "--rendered").out


@pytest.mark.parametrize("format", ["text", "json", "markdown"])
def test_secrets_stay_masked(run, edit, format):
    secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, stringData: {a: plum-tree-7}}"
    edit("LEVEL: info}", "DB_PASSWORD: pear-tree-8}\n      config: {password: fig-tree-9}")
    with open("workspace.yaml", "a") as file:
        file.write(f"  - {secret}\n")
    code, out, err = run("diff", "--rendered", "--format", format)
    assert (code, "********" in out, "-tree-" in out + err) == (0, True, False)


def test_a_weakening_setting_marks_what_it_changes(run, edit):
    edit(
        "        storage:",
        "        patch: {spec: {template: {spec: {hostPID: true}}}}\n        storage:",
    )
    change = rendered(run)["Deployment provisioning/web", "spec.template.spec.hostPID"]
    assert change["reason"] == "a pod is less confined"


def test_a_weakened_setting_is_marked_even_if_no_object_is_traced_to_it(run, edit):
    edit("mode: multi_user", "mode: multi_user\nsecurity: {audit_logging: false}")
    assert rendered(run)["", "security.audit_logging"]["weakens_security"]
    assert "1 weakening security" in run("diff", "--rendered").out
