"""What a patch loses between layers, and what it brings in by an import."""

import json
import re

import pytest
import yaml

import provctl
from provctl.core.data import nested
from tests.support import errors

APP = ("services", "custom_services", "app")
POD = ("k8s_config", "patch", "spec", "template", "spec")
BASE = {"mode": "multi_user", "platform": False} | nested(APP, {"image": "app:1"})
PROXY = {"name": "proxy", "image": "proxy:1"}
OWN = {"name": "app", "workingDir": "/srv"}


def with_variables(*names):
    return {"containers": [{"name": "app", "env": [{"name": one, "value": "1"} for one in names]}]}


def warnings(write, *pods):
    bases = [write("base.json", json.dumps(BASE))]
    bases += [
        write(f"{number}.yaml", yaml.safe_dump(nested([*APP, *POD], pod)))
        for number, pod in enumerate(pods)
    ]
    return provctl.validate(write("workspace.json", json.dumps({"extends": bases})))


@pytest.mark.parametrize(
    ("lower", "upper", "lost"),
    [
        ({"containers": [PROXY]}, {"containers": [OWN]}, "`proxy`"),
        (
            {"containers": [OWN]},
            {"containers": [{"name": "app", "tty": True}]},
            "`workingDir` of `app`",
        ),
        (with_variables("A", "B"), with_variables("B"), "`A` of `app`"),
        ({"imagePullSecrets": [{"name": "a"}]}, {"imagePullSecrets": [{"name": "b"}]}, "`a`"),
        (
            {"hostAliases": [{"ip": "10.0.0.1"}]},
            {"hostAliases": [{"ip": "10.0.0.2"}]},
            "`10.0.0.1`",
        ),
    ],
)
def test_a_later_list_that_drops_something_is_reported(write, lower, upper, lost):
    [found] = warnings(write, lower, upper)
    assert (found.code, found.severity, found.file) == ("rule.dropped-patch", "warning", "1.yaml")
    assert "0.yaml" in found.message
    assert found.message.endswith(f"drops {lost}")


@pytest.mark.parametrize(
    "pods",
    [
        [{"containers": [PROXY]}, {"containers": [OWN, PROXY | {"image": "proxy:2"}]}],
        [{"containers": [PROXY]}, {"containers": []}],
        [{"containers": [PROXY]}, {"containers": []}, {"containers": [OWN]}],
        [{"containers": [PROXY]}, {"nodeSelector": {"a": "b"}}],
        [{"tolerations": [{"key": "a"}]}, {"tolerations": [{"key": "b"}]}],
        [
            {"volumes": [{"name": "a", "emptyDir": {}}]},
            {"volumes": [{"name": "a", "secret": {"secretName": "a"}}]},
        ],
    ],
)
def test_what_is_kept_or_plainly_replaced_is_not(write, pods):
    assert warnings(write, *pods) == []


def test_a_service_drops_what_its_defaults_have(write):
    workspace = BASE | nested(APP, {"image": "app:1"} | nested(POD, {"containers": [OWN]}))
    workspace["service_defaults"] = nested(POD, {"containers": [PROXY]})
    found = provctl.validate(write("workspace.json", json.dumps(workspace)))
    assert [each.code for each in found] == ["rule.dropped-patch"]


@pytest.mark.parametrize("volume", ['import "v.yaml"', '(import "v.yaml") & { name = "keys" }'])
def test_an_imported_number_with_a_leading_zero_is_refused(write, volume):
    write("v.yaml", "name: keys\nsecret:\n  secretName: keys\n  defaultMode: 0400\n")
    patch = f"k8s_config.patch.spec.template.spec.volumes = [{volume}]"
    write("workspace.ncl", f"{{ mode = 'multi_user, services.gitea.{patch} }}")
    assert errors() == [("v.yaml", 4, "input.ambiguous-number")]


def test_an_imported_variable_keeps_its_leading_zero(write, run):
    write("env.yaml", "UMASK: 0022\n")
    write("workspace.ncl", """{ mode = 'multi_user, services.gitea.env = import "env.yaml" }""")
    assert re.search("value: .0022.", run("render").out)
