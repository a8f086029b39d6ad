"""Generates workspaces: mostly valid ones, with values from the edges of what is allowed."""

import json
import os

from hypothesis import HealthCheck, Phase, assume, settings
from hypothesis import strategies as st

from tests.exporters.support import AWKWARD, pod_patch
from tests.rules.support import MODES


def seeded(count):
    """Set PROVCTL_EXAMPLES to try more. Shrinking against real programs would take minutes."""
    return settings(
        max_examples=int(os.environ.get("PROVCTL_EXAMPLES", count)),
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )


def rendered_if_valid(write, run, workspace, target):
    """What passes validation must render. Any other example is discarded."""
    write("workspace.json", json.dumps(workspace))
    result = run("render", "--target", target)
    assert result.code == 0 or run("validate").code == 1, result.err
    assume(result.out)
    return result


def one_of(*values):
    return st.sampled_from(values)


def record(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


names = st.from_regex(r"[a-z]([a-z0-9-]{0,8}[a-z0-9])?", fullmatch=True) | one_of(
    "n", "no", "x" * 63
)
ports = one_of(1, 53, 80, 2222, 8080, 65535) | st.integers(1, 65535)
counts = one_of(1, 2, 7, 2**31 - 1)
words = one_of("y", "null", "1e3", "0777", "", AWKWARD, "${secret:K}", "a${secret:db.x/.k}$")
text = words | st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=8)
paths = one_of("/run/a b", "~/.a", "rel/b", "/tmp/c", "/etc/provisioning/d", "/a/../e", "/$f:%g")

patches = one_of(
    pod_patch(nodeSelector={"pool": "on"}, tolerations=[{"operator": "Exists"}]),
    pod_patch(containers=[{"name": "sidecar", "image": "sidecar:1"}]),
    pod_patch(initContainers=[{"name": "first", "image": "first:1"}], containers=[]),
    pod_patch(volumes=[{"name": "tmp", "secret": {"secretName": "a"}}]),
    {"patch": {"spec": {"strategy": {"type": "Recreate"}}}},
    {"patch": {"metadata": {"annotations": {"a": "1"}}, "spec": {"strategy": None}}},
)
placement = one_of({"replicas": 0}, {"replicas": 3}, {}) | record(
    {
        "storage": record(
            size=one_of("1", "0.1Gi", "1.5T", "5e9"),
            mount_path=one_of("/data", "/tmp", "/etc/provisioning", "/var/log/provisioning/"),
            **{"class": one_of("fast", "a.b")},
        )
    }
)
k8s_fields = record(
    {"image": one_of("a:1", "a.dev:5000/b/c:_1", "a:" + "1" * 99, "a:1@sha256:" + "0" * 64)},
    namespace=one_of("shop", "default", "1", "x" * 63),
    deployment_name=names | one_of("3d"),
    service_name=names,
    image_pull_policy=one_of("Always", "Never"),
    image_pull_secret=names,
    port=ports,
    resources=record(
        cpu_request=one_of("0", "1m", ".25"),
        cpu_limit=one_of("0.333", "2"),
        memory_request=one_of("0", "0.1Gi", "100M", "1e3"),
        memory_limit=one_of("0.3Gi", "1.5G", "999999999"),
    ),
    ingress=record(
        {"host": one_of("a.dev", "*.b.dev", "c"), "tls_secret": names}, **{"class": names}
    ),
)
k8s = st.builds(lambda a, b, c: a | b | c, k8s_fields, placement, st.just({}) | patches)
remote = record(
    {
        "endpoint": one_of(
            "A.dev.", "https://b.dev:8443/c", "10.0.0.1", "[fd00::1]:53", "a.b.svc", "localhost"
        )
    },
    port=ports,
)
local = record(
    {"data_dir": paths, "port": st.integers(1, 65535), "tls_enabled": st.just(True)},
    image=one_of("a:1"),
    bind_address=one_of("localhost", "::1", "10.0.0.2"),
)
common = record(
    env=st.dictionaries(
        one_of("A", "on", "b.c", "HOME", "SECRET_K", "PROVISIONING_CONFIG"), text, max_size=3
    ),
    args=st.lists(text, max_size=2),
    health_check=record(
        enabled=st.booleans(),
        endpoint=one_of("/", "/a?b=$c"),
        interval=counts,
        timeout=counts,
        healthy_threshold=counts,
        unhealthy_threshold=counts,
    ),
)
where = st.one_of(
    # Twice, to make it the likeliest.
    *(record({"deployment": st.just("k8s"), "k8s_config": k8s}) for _ in range(2)),
    record({"deployment": st.just("remote"), "remote_config": remote}),
    record({"deployment": st.just("local"), "local_config": local}),
)
service = st.builds(lambda a, b: a | b, where, common)
custom_service = st.builds(
    lambda a, b: a | b, service, record(config=st.dictionaries(text, text | st.none(), max_size=2))
)
workspaces = record(
    {
        "mode": one_of(*MODES),
        "services": record(
            {
                "custom_services": st.dictionaries(
                    names | one_of("a_b"), custom_service, min_size=1, max_size=3
                )
            },
            orchestrator=service,
            coredns=service,
            gitea=service,
            oci_registry=service,
        ),
    },
    name=text,
    authentication=record(
        {
            "auth_type": st.just("mtls"),
            "mtls_config": record(
                dict.fromkeys(["client_cert_path", "client_key_path", "ca_cert_path"], paths)
            ),
        }
    ),
    security=record(network_isolation=st.just(True), audit_log_path=paths),
    resource_limits=record(
        max_total_cpu_cores=one_of(32, 33.3333), max_total_memory_gb=one_of(128, 128.1)
    ),
)
