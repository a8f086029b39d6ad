"""The Kubernetes target on a real API server."""

from contextlib import nullcontext

import pytest
from hypothesis import given

from tests.exporters.strategies import rendered_if_valid, seeded, workspaces
from tests.exporters.support import EXAMPLES, with_app
from tests.integration.tenant import RefusedError
from tests.rules.support import CASES, ROOT, workspace_of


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
    with pytest.raises(RefusedError, match="exceeded quota"):
        cluster.create(pod)
    pod["spec"] = pod["spec"] | {"securityContext": {}}
    with pytest.raises(RefusedError, match="PodSecurity"):
        cluster.create(pod)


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
    with pytest.raises(RefusedError, match="is invalid") if "x-errors" in case else nullcontext():
        cluster.apply(manifest)
        cluster.start_pods()


@seeded(8)
@given(workspace=workspaces)
def test_a_workspace_that_validates_is_accepted(write, run, cluster, workspace):
    result = rendered_if_valid(write, run, workspace, "kubernetes")
    try:
        cluster.apply(result.out)
        cluster.start_pods()
    finally:
        cluster.clear()
