"""`provctl query`."""

import json

import nickel
import pytest

PROGRAM = """
let Tls = { key | doc "The key" | String, days | Number | default = 90 } in
{
  server | doc "Where it listens" = {
    port | doc "The port" | Number | std.number.Nat | default = 80,
    hosts : Array String = ["a", "b"],
    broken = 1 / 0,
  },
  name | String,
  url | doc "Its address" = "http://%{name}",
  tls | Tls | optional,
  env | { _ | String } = { HOME | priority 5 = "/" },
  double = fun n => n * 2,
} & { server.port | force = 8080 }
"""
NOTHING = {
    "doc": None,
    "contracts": [],
    "type": None,
    "priority": None,
    "value": None,
    "fields": [],
}


@pytest.mark.parametrize(
    ("field", "facts"),
    [
        ("", {"fields": ["double", "env", "name", "server", "tls", "url"]}),
        (
            "server",
            {"doc": "Where it listens", "priority": 0, "fields": ["broken", "hosts", "port"]},
        ),
        (
            "server.port",
            {
                "doc": "The port",
                "contracts": ["Number", "std.number.Nat"],
                "priority": "force",
                "value": 8080,
            },
        ),
        ("server.hosts", {"type": "Array String", "priority": 0, "value": ["a", "b"]}),
        ("name", {"contracts": ["String"]}),
        ("url", {"doc": "Its address", "priority": 0}),
        ("tls", {"contracts": ["Tls"], "fields": ["days", "key"]}),
        ("tls.key", {"doc": "The key", "contracts": ["String"]}),
        ("env.HOME", {"contracts": ["String"], "priority": 5, "value": "/"}),
        ("double", {"priority": 0}),
    ],
)
def test_a_field_is_described_whatever_fails_around_it(run, write, field, facts):
    result = run("query", write("a.ncl", PROGRAM), "--field", field, "--format", "json")
    assert (result.code, json.loads(result.out)) == (0, NOTHING | facts)
    if "value" in facts:
        assert json.loads(nickel.run(f"({PROGRAM}).{field}")) == facts["value"]


def test_text_has_a_row_for_each_fact(run, write):
    assert run("query", write("a.ncl", PROGRAM), "--field", "server.port").out == (
        "doc        The port\n"
        "contracts  Number\n"
        "           std.number.Nat\n"
        "priority   force\n"
        "value      8080\n"
    )


def test_faults_on_the_way_are_reported(run, write):
    write("a.ncl", PROGRAM)
    assert "`name` has no value" in run("query", "a.ncl", "--field", "url").err
    assert run("query", "a.ncl", "--field", "server.broken").failed_with("eval.division-by-zero")
    assert "did you mean `port`?" in run("query", "a.ncl", "--field", "server.prot").err
