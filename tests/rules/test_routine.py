"""The rules that skip routine objects would have found nothing in them."""

import json
from unittest import mock

from hypothesis import given
from hypothesis import strategies as st

import provctl
from provctl.core.data import overlay
from provctl.lang.shipped_facts import shipped_data
from tests.exporters.strategies import counts, one_of, record, seeded, text, workspaces
from tests.rules.support import MODES

names = one_of("web", "db", "a-b", "x" * 63, "gitea")
ports = one_of(1, 80, 8080, 65535)
port_choices = one_of("http", 80, 9)
images = one_of("a:1", "a:_" + "1" * 99, "a:1-", "a:1@sha256:" + "0" * 64)
resources = record(
    cpu_request=one_of("0", "1m", ".25", "0.001"),
    cpu_limit=one_of("0.5", "2", "none"),
    memory_request=one_of("0", "0.1Gi", "1e3"),
    memory_limit=one_of("0.3Gi", "999999999", "none"),
)
port = ports | record(
    {"port": ports}, service_port=ports, publish=st.integers(1, 9), protocol=one_of("tcp", "udp")
)
TIMING = dict.fromkeys(
    ["interval", "timeout", "healthy_threshold", "unhealthy_threshold", "start_period"], counts
)
QUESTIONS = {
    "endpoint": one_of("/", "/a?b=$c"),
    "port": port_choices,
    "tcp": port_choices,
    "grpc": port_choices,
    "command": st.lists(text, min_size=1, max_size=2),
}
K8S = {
    "deployment_name": names | one_of("3d"),
    "image": images,
    "image_pull_policy": one_of("Always", "Never"),
    "image_pull_secret": names | one_of("a.b"),
    "namespace": one_of("shop", "kube-system", "1", "x" * 63),
    "port": ports,
    "replicas": one_of(0, 1, 2),
    "resources": resources,
    "service_name": names,
    "storage": record(
        size=one_of("1", "0.1Gi", "5e9"),
        mount_path=one_of("/data", "/tmp", "/etc/provisioning"),
        **{"class": one_of("fast", "a.b")},
    ),
}
FIELDS = {
    "args": st.lists(text, max_size=2),
    "auto_start": st.booleans(),
    "command": st.lists(text, min_size=1, max_size=2),
    "depends_on": record(orchestrator=record(wait=one_of("none", "started"))),
    "deployment": st.just("k8s"),
    "env": st.dictionaries(one_of("A", "_", "b.c-d", "SECRET_K"), text, max_size=3),
    "env_files": st.just(["a.env"]),
    "health_check": st.builds(
        lambda a, b: a | b,
        record(enabled=st.booleans(), **TIMING),
        st.one_of([record({key: value}) for key, value in QUESTIONS.items()]),
    ),
    "image": images,
    "k8s_config": record(**K8S),
    "ports": st.dictionaries(one_of("http", "a", "3d"), port, max_size=3),
    "resources": resources,
}
service = st.builds(
    lambda a, b, fault: overlay(overlay(a, b), fault),
    one_of({"image": "a:1"}, {"deployment": "k8s", "k8s_config": {"image": "a:1"}}),
    record(**FIELDS),
    st.just({}) | one_of({"imag": "a"}, {"k8s_config": {"port": 0}}, {"security": {"user": "a"}}),
)
routine_workspaces = record(
    {
        "mode": one_of("multi_user", *MODES),
        "services": record(
            {
                "custom_services": st.dictionaries(
                    one_of("web", "a_b", "x" * 63), service, min_size=1, max_size=2
                )
            },
            gitea=record(**FIELDS),
        ),
    },
    name=text | one_of("x" * 99, "-_-"),
    security=record(
        network_isolation=st.just(True),
        connections=st.just("declared"),
        pod_security=one_of("baseline", "privileged"),
        dns_resolvers=one_of(["10.0.0.1/8"], ["fd00::1"]),
    ),
    resource_limits=record(max_total_cpu_cores=one_of(64, 99.0001, 2**31 - 1)),
)


def test_each_routine_field_is_generated():
    fields = shipped_data("contracts/rules/objects/routine.ncl")
    assert fields.keys() == FIELDS.keys()
    assert fields["k8s_config"].keys() == K8S.keys()
    assert fields["health_check"].keys() == {"enabled", *TIMING, *QUESTIONS}


@seeded(80)
@given(workspace=routine_workspaces | workspaces)
def test_skipping_changes_no_verdict(write, workspace):
    write("a.env", "B=1\n")
    path = write("workspace.json", json.dumps(workspace))
    found = provctl.validate(path)
    with mock.patch("provctl.review.object_rules.routine_objects") as routine:
        routine.side_effect = lambda _, objects: [False] * len(objects)
        assert provctl.validate(path) == found


def test_settings_that_overfill_their_config_map_are_refused(write):
    workspace = {"mode": "enterprise", "extensions": {"oci_registry": {"namespace": "n" * 2**20}}}
    found = provctl.validate(write("workspace.json", json.dumps(workspace)))
    assert "rule.valid-object" in {one.code for one in found}
