"""Each safeguard of each mode, tried by each way in which a value can take effect."""

import json
from pathlib import Path

import pytest
import yaml

import provctl
from provctl.api.diff import diff
from provctl.api.options import Options
from provctl.core.data import format_path, nested, overlay, parse_path
from tests.rules.support import MODES, reference, without_placeholders

ATTEMPTS = yaml.safe_load(Path(__file__).with_name("safeguards.yaml").read_text())
INDEX = reference('(import "modes/index.ncl").modes')
ORCHESTRATOR = ("services", "orchestrator")
CONFIG_FILE = "/etc/provisioning/config.yaml"


def pod_patch(**fields):
    return {"k8s_config": {"patch": {"spec": {"template": {"spec": fields}}}}}


def ways_of(settings, whole):
    """The same settings, by each way: the change, and the field at which it is reported."""
    text = yaml.safe_dump(overlay(whole, settings))
    own = {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "own"}}
    volume = {"name": "config", "configMap": {"name": "own"}}
    in_service = {
        "config": {"config": settings},
        "patches": {"k8s_config": {"patches": {"ConfigMap": {"data": {"config.yaml": text}}}}},
        "files": {"files": {CONFIG_FILE: {"content": text}}},
        "env": {
            "env": {"PROVISIONING_CONFIG": "/own.yaml"},
            "files": {"/own.yaml": {"content": text}},
        },
    }
    ways = {
        way: (nested(ORCHESTRATOR, one), "services.orchestrator.")
        for way, one in in_service.items()
    }
    mounted = nested(ORCHESTRATOR, pod_patch(volumes=[volume]))
    return ways | {
        "field": (settings, next(iter(settings))),
        "resources": (
            mounted | {"resources": [own | {"data": {"config.yaml": text}}]},
            "resources[0]",
        ),
    }


def cases():
    for rule, attempts in ATTEMPTS.items():
        for number, attempt in enumerate(attempts, 1):
            demanding = [
                mode for mode in MODES if rule in INDEX[mode]["safeguards"] + INDEX[mode]["errors"]
            ]
            for mode in attempt.get("modes", demanding):
                if "settings" in attempt:
                    is_local = INDEX[mode]["deployment"] == "local"
                    ways = attempt.get("ways") or [*ways_of({"a": 1}, {})]
                    ways = [way for way in ways if not is_local or way in ("field", "config")]
                else:
                    ways = ["own"]
                for way in ways:
                    yield pytest.param(rule, mode, way, attempt, id=f"{rule}-{number}-{mode}-{way}")


def change_of(mode, way, attempt):
    if way != "own":
        preset = INDEX[mode]["preset"]
        whole = {key: value for key, value in preset.items() if key != "services"}
        return ways_of(attempt["settings"], whole)[way]
    change = {}
    for path, value in attempt["set"].items():
        change = overlay(change, nested(parse_path(path), value))
    return change, attempt.get("at", format_path(parse_path([*attempt["set"]][-1])))


@pytest.mark.parametrize(("rule", "mode", "way", "attempt"), [*cases()])
def test_a_safeguard_holds_and_diff_marks_the_attempt(write, rule, mode, way, attempt):
    change, place = change_of(mode, way, attempt)
    before = {"mode": mode} | attempt.get("given", {})
    write("old.json", json.dumps(before, indent=1))
    write("new.json", json.dumps(overlay(before, change), indent=1))
    compared = diff(["old.json", "new.json"], [], Options(), rendered=False)
    found = compared.diagnostics
    assert all(each.code.startswith(("rule.", "export.immutable")) for each in found)
    own = [each for each in found if each.code == f"rule.{rule}"]
    assert {each.severity for each in own} == {attempt.get("severity", "error")}
    assert all(each.file == "new.json" and each.help for each in own)
    assert any(each.path.startswith(place) for each in own), [each.path for each in own]
    assert any(one.weakens for one in compared.comparison.changes)


def test_every_safeguard_is_tried():
    demanded = {rule for mode in INDEX.values() for rule in mode["safeguards"] + mode["errors"]}
    assert demanded <= ATTEMPTS.keys()


@pytest.mark.parametrize("way", ["config", "patches", "files", "env", "resources"])
def test_settings_that_keep_the_safeguards_are_no_error(write, way):
    change, _ = change_of("enterprise", way, {"settings": {"authentication": {"auth_type": "kms"}}})
    found = provctl.validate(write("new.json", json.dumps({"mode": "enterprise"} | change)))
    expected = [] if way == "config" else [("rule.replaced-settings", "warning")]
    assert [(each.code, each.severity) for each in without_placeholders(found)] == expected
