"""Remembering what a rule said of alike data changes no verdict."""

import json
from unittest import mock

import provctl
from provctl.core.diagnostics import in_file_order
from tests.rules.support import CASES, reference, workspace_of


def test_a_fleet_has_the_faults_that_its_workspaces_have_alone(write):
    cases = [case for cases in CASES.values() for case in cases[:2]]
    paths = [
        write(f"teams/{number:03}/workspace.json", json.dumps(workspace_of(case)))
        for number, case in enumerate(cases)
    ]
    alone = in_file_order(found for path in paths for found in provctl.validate(path))
    assert len({found.code for found in alone}) > 30
    assert provctl.validate("teams") == alone


def test_many_services_have_the_faults_that_each_has_alone(write):
    apps = [case["x-app"] for cases in CASES.values() for case in cases if "x-app" in case]
    # Each twice, since a finding that is remembered must not keep the other's path.
    services = {
        f"app-{number}": workspace_of({"x-app": app})["services"]["custom_services"]["app"]
        for number, app in enumerate(app for app in apps for _ in range(2))
    }
    path = write("workspace.json", json.dumps({"services": {"custom_services": services}}))
    found = provctl.validate(path)
    assert len({one.code for one in found}) > 8
    with mock.patch("provctl.check.rule_runs._MANY_SERVICES", len(services) + 9):
        assert provctl.validate(path) == found


def test_get_gives_what_its_nickel_does():
    calls = """
        let value = { a = { b = 1, c = null, d | optional }, e = [1], f = 1 / 0, g = false } in
        [[], ["b"], ["a", "b"], ["a", "b", "c"], ["a", "c"], ["a", "d"], ["e", 0], ["g"]]
        |> std.array.map (fun path => get path "fallback" (if path == [] then null else value))
    """
    ours = provctl.evaluate(f'let get = (import "provctl/contracts/lib.ncl").get in {calls}')
    assert ours == reference(f'let get = (import "contracts/lib.ncl").get in {calls}')
