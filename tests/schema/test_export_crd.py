"""`provctl schema --format crd`: names, warnings and misuse."""

import pytest

from tests.schema.export_helpers import LIB, crd


def test_names_come_from_the_contract(run, write):
    contract = '{ apiVersion = "net.acme.dev/v2", kind = "Policy", spec | { port | Number } }'
    definition, warnings = crd(run, write("c.ncl", contract))
    [version] = definition["spec"]["versions"]
    assert (definition["metadata"], version["name"]) == ({"name": "policies.net.acme.dev"}, "v2")
    assert version["schema"]["openAPIV3Schema"]["required"] == ["spec"]
    assert "subresources" not in version
    assert not warnings


def test_int_or_string(run, write):
    contract = '{ port | std.contract.any_of [std.number.PosNat, lib.Pattern "^[a-z]+$"] }'
    definition, warnings = crd(run, write("c.ncl", LIB + contract), "--group=a.dev", "--kind=A")
    spec = definition["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["properties"]["spec"]
    port = {"x-kubernetes-int-or-string": True, "minimum": 1, "pattern": "^[a-z]+$"}
    assert (spec["properties"]["port"], warnings) == (port, "")


@pytest.mark.parametrize(
    ("contract", "warning"),
    [
        ("let rec T = { next | T | optional } in T", "`next` is recursive"),
        ("{ a | std.contract.any_of [Bool, String] }", "`a` is a union"),
        ("{ a | lib.Keys (lib.Length { max = 3 }) }", "`a` has a contract for its keys"),
        ("{ spec | Dyn, metadata | { name | String } }", "`metadata` has a contract of its own"),
        ('{ spec | Dyn, kind = "B" }', "another `kind` than `A`"),
    ],
)
def test_warning(contract, warning, run, write):
    assert warning in crd(run, write("c.ncl", LIB + contract), "--group=a.dev", "--kind=A")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--format crd --kind A", "a CRD needs a group"),
        ("--format crd --group a.dev", "a CRD needs a kind"),
        ("--format crd --kind A --group acme", "`acme` cannot be the group"),
        ("--format crd --kind A --group a.dev --plural As", "`As` cannot be the plural"),
        ("--kind A", "need --format crd"),
        ("--status-subresource", "need --format crd"),
        ("--format crd --kind A --group a.dev --status-subresource", "`spec` and `status`"),
    ],
)
def test_misuse(arguments, message, run):
    code, out, err = run("schema", "tug", *arguments.split())
    assert (code, out) == (2, "")
    assert message in err
