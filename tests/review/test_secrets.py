"""Neither `explain` nor `diff` prints a secret. Each one here has `hunter` in it, or 4711.

A `#` stands for the number of the side.
"""

import pytest

YAML = """\
extends: [base.yaml]
x-shared: {password: &shared hunter-shared-#}
services:
  gitea:
    env:
      DB_PASSWORD: hunter-#
      COPY: *shared
      DSN: postgres://app:hunter-url-#@db/app
    args: [--token=hunter-argument-#]
    config:
      smtp: {apiKey: hunter-key-#, token: 4711#, secret: 4711.#}
      variables: [{name: API_TOKEN, value: hunter-pair-#}]
resources:
  - apiVersion: v1
    kind: Secret
    metadata: {name: credentials}
    stringData: {anything: hunter-declared-#}
"""
NICKEL = """\
let admin_password = "hunter-bound-#" in
{
  extends = ["base.yaml"],
  services.gitea = {
    env.DB_PASSWORD = "hunter-#",
    env.DSN = "user=app pw=%{env.DB_PASSWORD}",
    env.URL = "postgres://app:hunter-url@db/%{env.DB_PASSWORD}",
    args = ["--admin", admin_password],
    config.copy = env.OLD_TOKEN,
    config.mapped = std.record.map (fun _ text => text ++ env.OLD_TOKEN) { header = "Bearer " },
  },
}
"""
BASE = "services: {gitea: {env: {DB_PASSWORD: hunter-overridden, OLD_TOKEN: hunter-base}}}"
PASSWORD = "services.gitea.env.DB_PASSWORD"


@pytest.fixture(params=[("yaml", YAML), ("ncl", NICKEL)], ids=["yaml", "ncl"])
def sides(request, write):
    format, text = request.param
    for number in "12":
        write(f"{number}/base.yaml", BASE)
        write(f"{number}/workspace.{format}", text.replace("#", number))


def assert_masked(result):
    assert result.code == 0 and "********" in result.out, result.err
    assert "hunter" not in result.out + result.err and "4711" not in result.out + result.err


@pytest.mark.parametrize("format", ["text", "json"])
@pytest.mark.parametrize("field", [".", PASSWORD, "services.gitea.args"])
def test_explain(sides, run, field, format):
    result = run("explain", field, "1", "--format", format, "--set", f"{PASSWORD}2_TOKEN=hunter")
    assert_masked(result)


def test_explain_of_a_value_whose_neighbour_makes_it_secret(write, run):
    write("base.yaml", BASE)
    write("workspace.yaml", YAML.replace("#", "1"))
    assert_masked(run("explain", "services.gitea.config.variables[0].value"))
    assert_masked(run("explain", "resources[0].stringData.anything"))


@pytest.mark.parametrize("format", ["text", "json", "markdown"])
@pytest.mark.parametrize("old", ["1", "solo"])
def test_diff(sides, run, old, format):
    assert_masked(run("diff", old, "2", "--format", format))


def test_a_changed_secret_is_a_change(sides, changes):
    found = changes("1", "2")
    assert [found[PASSWORD][key] for key in ("kind", "old", "new")] == [
        "changed",
        *["********"] * 2,
    ]
    assert "services.gitea.env.OLD_TOKEN" not in found


def test_a_secret_in_a_revision_that_does_not_parse(write, commit, run):
    write("workspace.yaml", "services: {gitea: {env: {DB_PASSWORD: hunter}}")
    commit()
    write("workspace.yaml", "")
    result = run("diff")
    assert result.failed_with("input.syntax")
    assert "HEAD:workspace.yaml" in result.err and "hunter" not in result.err


def test_a_word_that_is_also_a_password_is_not_given_away(write, explain):
    write("workspace.yaml", "services: {gitea: {env: {PASSWORD: registry, TOKEN: '${secret:T}'}}}")
    assert "library/registry" in explain("services.oci_registry.local_config.image")["value"]
    assert explain("services.gitea.env")["value"] == {
        "PASSWORD": "********",
        "TOKEN": "${secret:T}",
    }
