"""The stand-in for the controllers, on which the other tests of the server rely."""

import pytest
import yaml

from tests.integration.tenant import RefusedError

LABELS = {"app": "a"}
CONTAINER = {"name": "a", "image": "a:1"}


def manifest(*objects):
    space = {"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "tenant"}}
    return yaml.safe_dump_all([space, *objects])


def an(version, kind, name="a", **spec):
    metadata = {"name": name, "namespace": "tenant"}
    return {"apiVersion": version, "kind": kind, "metadata": metadata, "spec": spec}


def workload(kind, name="a", container=CONTAINER, **spec):
    template = {"metadata": {"labels": LABELS}, "spec": {"containers": [container]}}
    return an("apps/v1", kind, name, selector={"matchLabels": LABELS}, template=template, **spec)


JOB = {"template": {"spec": {"containers": [CONTAINER], "restartPolicy": "Never"}}}
SCALER = an(
    "autoscaling/v2",
    "HorizontalPodAutoscaler",
    scaleTargetRef={"apiVersion": "apps/v1", "kind": "Deployment", "name": "a"},
    maxReplicas=4,
)
CLAIM = {
    "metadata": {"name": "data"},
    "spec": {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}},
}
STATEFUL = workload(
    "StatefulSet",
    container=CONTAINER | {"volumeMounts": [{"name": "data", "mountPath": "/data"}]},
    replicas=2,
    volumeClaimTemplates=[CLAIM],
)


@pytest.mark.parametrize(
    ("objects", "pods", "claims"),
    [
        ([workload("Deployment")], 1, 0),
        ([workload("Deployment"), SCALER], 4, 0),
        ([workload("DaemonSet")], 1, 0),
        ([STATEFUL], 2, 2),
        ([an("batch/v1", "Job", parallelism=3, completions=2, **JOB)], 2, 0),
        ([an("batch/v1", "CronJob", schedule="@daily", jobTemplate={"spec": JOB})], 1, 0),
    ],
)
def test_a_workload_gets_its_pods_and_leaves_nothing(server, cluster, objects, pods, claims):
    def stored(plural):
        return len(server.request("GET", f"/api/v1/namespaces/tenant/{plural}")[1]["items"])

    cluster.apply(manifest(*objects))
    cluster.start_pods()
    assert (stored("pods"), stored("persistentvolumeclaims")) == (pods, claims)
    paths = list(cluster.objects)
    cluster.clear()
    assert {server.request("GET", path)[0] for path in paths} == {404}


def test_a_stateful_set_with_no_room_for_its_revision_label_starts_no_pod(cluster):
    cluster.apply(manifest(workload("StatefulSet", "a" * 53)))
    with pytest.raises(RefusedError, match=r"metadata\.labels"):
        cluster.start_pods()


def test_a_namespace_of_the_server_gets_its_labels_back(server, cluster):
    def labels():
        return server.request("GET", "/api/v1/namespaces/default")[1]["metadata"]["labels"]

    before = labels()
    cluster.apply("{apiVersion: v1, kind: Namespace, metadata: {name: default, labels: {a: b}}}")
    assert labels() == before | {"a": "b"}
    cluster.clear()
    assert labels() == before


def test_the_server_admits_a_privileged_pod(cluster):
    privileged = CONTAINER | {"securityContext": {"privileged": True}}
    cluster.apply(manifest(workload("Deployment", container=privileged)))
    cluster.start_pods()
    assert cluster.of_kind("Pod")
