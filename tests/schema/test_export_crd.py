"""`provctl schema --format crd`, judged by a real API server."""

import random
import time
from itertools import product

import pytest
import yaml

from provctl.api.find_contract import catalog_names
from tests.integration.servers import api_server
from tests.schema import export_generators as generate
from tests.schema.export_helpers import CASES, LIB, by_contract

DEFINITIONS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions"
CLAIM = {
    "clusterRef": {"name": "main"},
    "nodeName": "node-1",
    "ownerDid": "did:web:acme.dev",
    "apiserverPort": 6443,
    "advertiseAddress": "10.0.0.1",
    "tokenFile": "/run/token",
    "nodePasswordFile": "/run/password",
    "serverCAFile": "/run/ca.crt",
}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("cluster")) as started:
        yield started


@pytest.fixture
def export(run):
    def export(*arguments):
        code, out, err = run("schema", "--format", "crd", *arguments)
        assert code == 0, err
        return yaml.load(out, yaml.CSafeLoader), err

    return export


class Served:
    """A custom resource that the server has been taught."""

    def __init__(self, cluster, definition):
        path = f"{DEFINITIONS}?fieldValidation=Strict"
        status, answer, _ = cluster.request("POST", path, definition)
        assert status == 201, answer
        spec, self.cluster = definition["spec"], cluster
        version = f"{spec['group']}/{spec['versions'][0]['name']}"
        self.path = f"/apis/{version}/namespaces/default/{spec['names']['plural']}"
        self.head = {"apiVersion": version, "kind": spec["names"]["kind"]}
        for _ in range(600):
            _, stored, _ = cluster.request("GET", f"{DEFINITIONS}/{answer['metadata']['name']}")
            conditions = stored["status"]["conditions"] or ()
            if ("Established", "True") in [(one["type"], one["status"]) for one in conditions]:
                return
            time.sleep(0.05)
        pytest.fail("the server does not serve the resource")

    def create(self, dry_run=True, **fields):
        """The server's status code and answer. It holds a new resource's first ones for 2 s."""
        path = f"{self.path}?fieldValidation=Strict" + "&dryRun=All" * dry_run
        body = self.head | {"metadata": {"name": "a"}} | fields
        return self.cluster.request("POST", path, body)[:2]


def test_nodeclaim(cluster, export):
    definition, warnings = export("nodeclaim", "--group", "compute.acme.dev", "--kind", "NodeClaim")
    apart, _ = export("nodeclaim", "--group", "apart.acme.dev", "--status-subresource")
    claims, with_subresource = Served(cluster, definition), Served(cluster, apart)
    assert not warnings
    assert claims.create(spec=CLAIM, status={"phase": "Running"})[0] == 201
    assert claims.create(spec=CLAIM | {"apiserverPort": "6443"})[0] == 422
    code, answer = claims.create(spec=CLAIM, status={"phase": "Runing"})
    assert code == 422
    assert 'status.phase: Unsupported value: "Runing"' in answer["message"]

    def set_phase(phase):
        patch, path = {"status": {"phase": phase}}, f"{with_subresource.path}/a/status"
        return cluster.request("PATCH", path, patch, "application/merge-patch+json")

    _, created = with_subresource.create(spec=CLAIM, status={"phase": "Lost"}, dry_run=False)
    assert created.keys() == {"apiVersion", "kind", "metadata", "spec"}
    assert set_phase("Running")[1]["status"] == {"phase": "Running"}
    assert set_phase("Runing")[0] == 422


def test_server_fills_in_defaults(cluster, export):
    contract = "provctl/contracts/modes.ncl:ServiceConfig"
    services = Served(cluster, export(contract, "--group=acme.dev", "--kind=Service")[0])
    spec = {"deployment": "remote", "remote_config": {"endpoint": "a.dev"}}
    assert services.create(spec=spec)[1]["spec"]["remote_config"]["retries"] == 3


@pytest.mark.parametrize(
    "arguments",
    [
        ["--kind=Workspace"],
        ["provctl/contracts/modes.ncl:ExecutionMode", "--kind=Mode", "--scope=Cluster"],
        ["k1c", "--kind=Rollout"],
        ["kubernetes", "--kind=Service"],
        ["tug", "--kind=Stack", "--group=tug.k8s.io"],
        *([name, "--kind=Widget"] for name in catalog_names() if name != "kubernetes"),
    ],
    ids=" ".join,
)
def test_server_takes_shipped_contracts(arguments, cluster, export):
    definition, _ = export("--group=shipped.dev", *arguments)
    status, answer, _ = cluster.request("POST", f"{DEFINITIONS}?dryRun=All", definition)
    assert status == 201, answer


def test_server_takes_every_case(cluster, export, write):
    for name, case in CASES.items():
        file = write("case.ncl", LIB + case["contract"])
        definition, _ = export(file, "--group=cases.dev", "--kind=Case")
        status, answer, _ = cluster.request("POST", f"{DEFINITIONS}?dryRun=All", definition)
        assert status == 201, (name, answer)


def has_null(value):
    if isinstance(value, dict | list):
        return any(map(has_null, value.values() if isinstance(value, dict) else value))
    return value is None


def test_server_agrees_with_generated_contracts(cluster, export, write):
    # All are served first, so that the server's pauses for new resources run side by side.
    resources = []
    for seed in range(6):
        rng = random.Random(seed)
        file = write(f"random{seed}.ncl", generate.contract(rng))
        definition, warnings = export(file, f"--group=seed{seed}.dev", "--kind=Random")
        documents = generate.documents(file, rng, 25)
        judged = list(zip(documents, by_contract(file, documents, write), strict=True))
        resources.append((Served(cluster, definition), warnings, judged))
    for served, warnings, judged in resources:
        for document, is_good in judged:
            status, answer = served.create(spec=document)
            # The server drops a null that is not allowed, where a contract refuses it.
            if is_good or not (warnings or has_null(document)):
                assert (status == 201) == is_good, (document, answer.get("message"))


def test_values_that_the_server_treats_oddly(cluster, export, write):
    """These are null in an enum, and whole numbers beside a bound that is a fraction."""
    bounds = product(("min", "above", "max", "below"), (-1.5, -0.5, 0.5, 1.5), ("true", "false"))
    fields = {
        f"n{index}": f"lib.Bounded {{ {word} = {end}, whole = {whole} }}"
        for index, (word, end, whole) in enumerate(bounds)
    }
    specs = [
        {name: half / 2 if half % 2 else half // 2} for name in fields for half in range(-4, 5)
    ]
    specs += [{"tier": tier} for tier in (None, "web", "db")]
    fields["tier"] = "lib.Nullable [| 'web, 'batch |]"
    rows = "".join(f"{name} | {contract} | optional, " for name, contract in fields.items())
    file = write("c.ncl", f"{LIB}{{ {rows} }}")
    definition, warnings = export(file, "--group=odd.dev", "--kind=A")
    served = Served(cluster, definition)
    assert not warnings
    for spec, is_good in zip(specs, by_contract(file, specs, write), strict=True):
        assert (served.create(spec=spec)[0] == 201) == is_good, (spec, fields[next(iter(spec))])


def test_names_come_from_the_contract(export, write):
    contract = '{ apiVersion = "net.acme.dev/v2", kind = "Policy", spec | { port | Number } }'
    definition, warnings = export(write("c.ncl", contract))
    [version] = definition["spec"]["versions"]
    assert (definition["metadata"], version["name"]) == ({"name": "policies.net.acme.dev"}, "v2")
    assert version["schema"]["openAPIV3Schema"]["required"] == ["spec"]
    assert "subresources" not in version
    assert not warnings


def test_int_or_string(export, write):
    contract = '{ port | std.contract.any_of [std.number.PosNat, lib.Pattern "^[a-z]+$"] }'
    definition, warnings = export(write("c.ncl", LIB + contract), "--group=a.dev", "--kind=A")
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
def test_warning(contract, warning, export, write):
    assert warning in export(write("c.ncl", LIB + contract), "--group=a.dev", "--kind=A")[1]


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
