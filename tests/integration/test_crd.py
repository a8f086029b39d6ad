"""`provctl schema --format crd`, judged by a real API server."""

import random
from itertools import product

import pytest

from provctl.api.find_contract import catalog_names
from tests.schema import export_generators as generate
from tests.schema.export_helpers import CASES, LIB, by_contract, crd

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


class Served:
    """A custom resource that the server has been taught."""

    def __init__(self, cluster, definition):
        cluster.create(definition)
        spec, self.server = definition["spec"], cluster.server
        version = f"{spec['group']}/{spec['versions'][0]['name']}"
        self.head = {"apiVersion": version, "kind": spec["names"]["kind"]}
        self.path = cluster.collection(self.head | {"metadata": {}})

    def create(self, dry_run=True, **fields):
        """The server's status code and answer. It holds a new resource's first ones for 2 s."""
        path = f"{self.path}?fieldValidation=Strict" + "&dryRun=All" * dry_run
        body = self.head | {"metadata": {"name": "a"}} | fields
        return self.server.request("POST", path, body)[:2]


def test_nodeclaim(cluster, run):
    definition, warnings = crd(
        run, "nodeclaim", "--group", "compute.acme.dev", "--kind", "NodeClaim"
    )
    apart, _ = crd(run, "nodeclaim", "--group", "apart.acme.dev", "--status-subresource")
    claims, with_subresource = Served(cluster, definition), Served(cluster, apart)
    assert not warnings
    assert claims.create(spec=CLAIM, status={"phase": "Running"})[0] == 201
    assert claims.create(spec=CLAIM | {"apiserverPort": "6443"})[0] == 422
    code, answer = claims.create(spec=CLAIM, status={"phase": "Runing"})
    assert code == 422
    assert 'status.phase: Unsupported value: "Runing"' in answer["message"]

    def set_phase(phase):
        patch, path = {"status": {"phase": phase}}, f"{with_subresource.path}/a/status"
        return cluster.server.request("PATCH", path, patch, "application/merge-patch+json")

    _, created = with_subresource.create(spec=CLAIM, status={"phase": "Lost"}, dry_run=False)
    assert created.keys() == {"apiVersion", "kind", "metadata", "spec"}
    assert set_phase("Running")[1]["status"] == {"phase": "Running"}
    assert set_phase("Runing")[0] == 422


def test_server_fills_in_defaults(cluster, run):
    contract = "provctl/contracts/modes.ncl:ServiceConfig"
    services = Served(cluster, crd(run, contract, "--group=acme.dev", "--kind=Service")[0])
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
def test_server_takes_shipped_contracts(arguments, cluster, run):
    definition, _ = crd(run, "--group=shipped.dev", *arguments)
    status, answer, _ = cluster.server.request("POST", f"{DEFINITIONS}?dryRun=All", definition)
    assert status == 201, answer


def test_server_takes_every_case(cluster, run, write):
    for name, case in CASES.items():
        file = write("case.ncl", LIB + case["contract"])
        definition, _ = crd(run, file, "--group=cases.dev", "--kind=Case")
        status, answer, _ = cluster.server.request("POST", f"{DEFINITIONS}?dryRun=All", definition)
        assert status == 201, (name, answer)


def has_null(value):
    if isinstance(value, dict | list):
        return any(map(has_null, value.values() if isinstance(value, dict) else value))
    return value is None


def test_server_agrees_with_generated_contracts(cluster, run, write):
    # All are served first, so that the server's pauses for new resources run side by side.
    resources = []
    for seed in range(6):
        rng = random.Random(seed)
        file = write(f"random{seed}.ncl", generate.contract(rng))
        definition, warnings = crd(run, file, f"--group=seed{seed}.dev", "--kind=Random")
        documents = generate.documents(file, rng, 25)
        judged = list(zip(documents, by_contract(file, documents, write), strict=True))
        resources.append((Served(cluster, definition), warnings, judged))
    for served, warnings, judged in resources:
        for document, is_good in judged:
            status, answer = served.create(spec=document)
            # The server drops a null that is not allowed, where a contract refuses it.
            if is_good or not (warnings or has_null(document)):
                assert (status == 201) == is_good, (document, answer.get("message"))


def test_values_that_the_server_treats_oddly(cluster, run, write):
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
    definition, warnings = crd(run, file, "--group=odd.dev", "--kind=A")
    served = Served(cluster, definition)
    assert not warnings
    for spec, is_good in zip(specs, by_contract(file, specs, write), strict=True):
        assert (served.create(spec=spec)[0] == 201) == is_good, (spec, fields[next(iter(spec))])
