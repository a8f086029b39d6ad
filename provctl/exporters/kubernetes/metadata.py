"""The head of every generated object: its kind, name and labels."""

from provctl.plan.model import Workload
from provctl.plan.records import Record

_PART_OF: Record = {"app.kubernetes.io/part-of": "provisioning"}
_API_VERSIONS = {
    "Deployment": "apps/v1",
    "Ingress": "networking.k8s.io/v1",
    "NetworkPolicy": "networking.k8s.io/v1",
    "PodDisruptionBudget": "policy/v1",
}


def selector(workload: Workload) -> Record:
    """A Deployment's selector cannot change, so it depends on the Deployment's name alone."""
    return {"app.kubernetes.io/name": workload.deployment_name, **_PART_OF}


def labels(instance: str) -> Record:
    return {
        **_PART_OF,
        "app.kubernetes.io/instance": instance,
        "app.kubernetes.io/managed-by": "provctl",
    }


def new_object(kind: str, name: str, namespace: str, labels: Record, body: Record) -> Record:
    return {
        "apiVersion": _API_VERSIONS.get(kind, "v1"),
        "kind": kind,
        "metadata": {"name": name, "namespace": namespace, "labels": labels},
        **body,
    }
