"""A workspace's custom resources, and its objects together."""

import json
import os

import pytest
import yaml

import provctl
from tests.cluster.support import crd, summary
from tests.rules.support import without_placeholders


def validate(path):
    return without_placeholders(provctl.validate(path))


def widget(size, **metadata):
    fields = {
        "apiVersion": "acme.dev/v1",
        "kind": "Widget",
        "metadata": {"name": "one", **metadata},
    }
    return f"resources:\n  - {json.dumps(fields | {'spec': {'size': size}})}\n"


def namespaces(path):
    text = provctl.render(path)["kubernetes/40-resources.yaml"]
    return {each["kind"]: each["metadata"].get("namespace") for each in yaml.safe_load_all(text)}


def test_crds_add_up_over_layers_and_are_relative_to_their_file(write):
    write("shared/crds/deep/widget.json", crd())
    write("shared/base.yaml", "crds: [crds]\n")
    write("team/other.json", crd(kind="Other"))
    head = "extends: [../shared/base.yaml]\ncrds: [other.json]\n"
    assert validate(write("team/workspace.yaml", head + widget(3))) == []
    found = validate(write("team/workspace.yaml", head + widget(4)))
    assert summary(found) == [("team/workspace.yaml", 4, "error", "contract.cel")]
    assert found[0].path == "resources[0].spec"


def test_a_crd_among_the_resources_holds_for_the_others(write):
    text = widget("four") + f"  - {json.dumps(json.loads(crd()))}\n"
    assert summary(validate(write("w.yaml", text))) == [("w.yaml", 2, "error", "contract.type")]


def test_without_its_crd_a_resource_gets_a_warning_that_can_be_waived(write):
    [warning] = validate(write("w.yaml", widget(4)))
    assert (warning.severity, warning.code) == ("warning", "contract.unchecked")
    assert "`unchecked-resource`" in warning.help
    waiver = (
        "waive: [{rule: unchecked-resource, path: 'resources[%d]', reason: checked elsewhere}]\n"
    )
    assert validate(write("w.yaml", widget(4) + waiver % 0)) == []
    assert validate(write("w.yaml", widget(4) + waiver % 1))[0].code == "contract.unchecked"
    write("w.yaml", widget(4) + "waive: [{rule: contract.unchecked, reason: checked elsewhere}]")
    assert [one.code for one in validate("w.yaml")] == [
        "contract.unchecked",
        "rule.waiver-unused",
    ]


@pytest.mark.parametrize(
    ("listed", "code"),
    [
        ("[nope]", "import.not-found"),
        ("[w.yaml]", "import.not-a-schema"),
        ("[/etc]", "import.outside-tree"),
        ("[linked]", "import.outside-tree"),
        ("[1]", "contract.type"),
    ],
)
def test_a_crd_that_cannot_be_had_is_the_only_fault(write, git, listed, code):
    write("linked/widget.json", crd())
    os.symlink("/etc/hostname", "linked/outside.yaml")
    found = validate(write("w.yaml", f"crds: {listed}\n{widget(3)}"))
    assert summary(found) == [("w.yaml", 1, "error", code)]


def test_scope_comes_from_the_crd_and_lasts_in_the_rendered_config(write):
    write("crds/widget.json", crd(scope="Cluster"))
    others = [("postgresql.cnpg.io/v1", "Cluster"), ("cert-manager.io/v1", "ClusterIssuer")]
    items = [
        f"  - {{apiVersion: {group}, kind: {kind}, metadata: {{name: a}}}}\n"
        for group, kind in others
    ]
    placed = namespaces(write("w.yaml", f"crds: [crds]\n{widget(1)}{''.join(items)}"))
    assert placed == {"Widget": None, "Cluster": "provisioning", "ClusterIssuer": None}
    rendered = provctl.render("w.yaml")
    assert provctl.render(write("elsewhere/config.yaml", rendered["config.yaml"])) == rendered


def test_a_revisions_crds_are_read_from_git(write, commit, changes):
    write("crds/widget.json", crd(scope="Cluster"))
    write("workspace.yaml", f"crds: [crds]\n{widget(1)}")
    commit()
    write("crds/widget.json", crd())
    assert [path.partition("[")[0] for path in changes("HEAD", ".")] == ["cluster_scoped"]


def test_objects_are_always_judged_together(write):
    text = """services:
  custom_services:
    web:
      deployment: k8s
      k8s_config:
        image: acme/web:1
        patch: {spec: {template: {spec: {volumes: [{name: a, configMap: {name: nosuch}}]}}}}
resources:
  - {apiVersion: v1, kind: Service, metadata: {name: b}, spec: {selector: {app: web}, ports: [{port: 80}]}}
"""
    found = validate(write("w.yaml", text))
    assert [(one.line, one.severity, one.code) for one in found] == [
        (7, "warning", "rule.dangling-reference"),
        (9, "warning", "rule.dangling-selector"),
    ]
    write("w.yaml", text + "waive: [{rule: dangling-selector, reason: made by an operator}]")
    assert [one.code for one in validate("w.yaml")] == ["rule.dangling-reference"]
