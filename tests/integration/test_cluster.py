"""The Kubernetes target on a real API server."""

import re
from contextlib import nullcontext

import pytest
from hypothesis import given

from tests.exporters.strategies import rendered_if_valid, seeded, workspaces
from tests.exporters.support import EXAMPLES, objects_in, with_app
from tests.integration.servers import api_server
from tests.rules.support import CASES, ROOT, workspace_of

PLURALS = {"Ingress": "ingresses", "NetworkPolicy": "networkpolicies"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with api_server(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def cluster(server):
    cluster = Tenant(server)
    yield cluster
    cluster.clear()


def collection(each):
    version, kind = each["apiVersion"], each["kind"]
    namespace = each["metadata"].get("namespace")
    scope = f"/namespaces/{namespace}" if namespace else ""
    plural = PLURALS.get(kind, f"{kind.lower()}s")
    return f"/{'apis' if '/' in version else 'api'}/{version}{scope}/{plural}"


def address(each):
    return f"{collection(each)}/{each['metadata']['name']}"


class RefusedError(Exception):
    """The server finds an object invalid."""


class Tenant:
    """Applies objects, and stands in for the controllers that the server lacks."""

    def __init__(self, server):
        self.server = server
        self.objects = {}

    def accept(self, method, path, body, content_type="application/json"):
        status, answer, warnings = self.server.request(method, path, body, content_type)
        assert status < 300 or status == 422, answer["message"]
        if status == 422:
            raise RefusedError(answer["message"])
        assert warnings == []
        return answer

    def kubectl_apply(self, manifest):
        self.objects |= {address(each): each for each in objects_in(manifest)}
        flags = ("--server-side", "--validate=strict", "--warnings-as-errors")
        result = self.server.kubectl("apply", *flags, "-f", "-", input=manifest)
        assert (result.returncode, result.stderr) == (0, "")

    def apply(self, manifest):
        """The same as `kubectl_apply`, without the time that kubectl takes to start."""
        for document in re.split(r"(?m)^---\n", manifest):
            [each] = objects_in(document)
            self.objects[address(each)] = each
            path = f"{address(each)}?fieldManager=kubectl&fieldValidation=Strict"
            self.accept("PATCH", path, document.encode(), "application/apply-patch+yaml")

    def of_kind(self, kind):
        return [each for each in self.objects.values() if each["kind"] == kind]

    def start_pods(self):
        """Create every replica's pod, so that Pod Security and the quota judge them all."""
        for quota in self.of_kind("ResourceQuota"):
            hard = quota["spec"]["hard"]
            status = {"status": {"hard": hard, "used": dict.fromkeys(hard, "0")}}
            self.accept("PATCH", f"{address(quota)}/status", status, "application/merge-patch+json")
        for deployment in self.of_kind("Deployment"):
            template, place = deployment["spec"]["template"], deployment["metadata"]
            for number in range(deployment["spec"]["replicas"]):
                name = f"{place['name'][:50]}-{len(self.objects)}-{number}"
                metadata = template["metadata"] | {"name": name, "namespace": place["namespace"]}
                pod = {
                    "apiVersion": "v1",
                    "kind": "Pod",
                    "metadata": metadata,
                    "spec": template["spec"],
                }
                self.objects[address(pod)] = pod
                self.accept("POST", collection(pod), pod)

    def clear(self):
        """Namespaces stay, as no controller would finish deleting them."""
        for path, each in self.objects.items():
            if each["kind"] != "Namespace":
                self.server.request("DELETE", path)
            if each["kind"] == "PersistentVolumeClaim":
                unprotected = {"metadata": {"finalizers": None}}
                self.server.request("PATCH", path, unprotected, "application/merge-patch+json")
        self.objects = {}


@pytest.mark.parametrize(
    "arguments",
    [("--mode", "multi_user"), ("--mode", "enterprise"), *((path,) for path in EXAMPLES)],
    ids=lambda arguments: str(arguments[-1]).removeprefix(f"{ROOT}/"),
)
def test_it_applies_and_its_pods_are_admitted(write, run, cluster, arguments):
    result = run("render", *arguments, "--target", "kubernetes")
    if "nothing to render" in result.err:
        # An example for a laptop has to deploy too, once it is moved to a cluster.
        result = run("render", *arguments, "--mode", "multi_user", "--target", "kubernetes")
    assert result.code == 0, result.err
    cluster.kubectl_apply(result.out)
    cluster.start_pods()
    assert cluster.of_kind("Pod")


def test_the_server_does_enforce_security_and_the_quota(render, cluster):
    limits = {"max_cpu_cores_per_user": 1, "max_total_cpu_cores": 1}
    cluster.apply(render(with_app(k8s={"replicas": 2}) | {"resource_limits": limits}).out)
    cluster.start_pods()
    pod = cluster.of_kind("Pod")[0]
    pod = pod | {"metadata": pod["metadata"] | {"name": "one-more"}}
    assert "exceeded quota" in cluster.server.request("POST", collection(pod), pod)[1]["message"]
    pod["spec"] = pod["spec"] | {"securityContext": {}}
    assert "PodSecurity" in cluster.server.request("POST", collection(pod), pod)[1]["message"]


def test_a_changed_workspace_applies_over_the_first(render, cluster):
    first = with_app("multi_user", {"replicas": 2}, env={"A": "text", "B": "${secret:B}"})
    changed = with_app(
        "enterprise",
        {
            "image": "app:2",
            "port": 80,
            "storage": {},
            "ingress": {"host": "a.dev", "tls_secret": "tls"},
        },
        env={"A": "${secret:A}", "B": "text"},
    )
    changed["name"] = "renamed"
    changed["services"] |= {
        "control_center": {"deployment": "remote", "remote_config": {"endpoint": "c.dev"}},
        **{
            key: {"k8s_config": {"storage": {"size": size}}}
            for key, size in [("gitea", "10Gi"), ("oci_registry", "20Gi")]
        },
    }
    for workspace in (first, changed, first):
        cluster.kubectl_apply(render(workspace).out)


@pytest.mark.parametrize("case", CASES["valid-object"])
def test_the_server_agrees_with_the_rule_that_stands_in_for_it(render, cluster, case):
    waiver = {"waive": [{"rule": "valid-object", "reason": "to ask the server"}]}
    manifest = render(workspace_of(case) | waiver, "--target", "kubernetes").out
    with pytest.raises(RefusedError) if "x-errors" in case else nullcontext():
        cluster.apply(manifest)
        cluster.start_pods()


@seeded(15)
@given(workspace=workspaces)
def test_a_workspace_that_validates_is_accepted(write, run, cluster, workspace):
    result = rendered_if_valid(write, run, workspace, "kubernetes")
    try:
        cluster.apply(result.out)
        cluster.start_pods()
    finally:
        cluster.clear()
