"""The head of every generated object: its kind, name and labels."""

from typing import NamedTuple

from provctl.core.data import Data, FieldPath, Fields, text_at
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.model import Service

_PART_OF: Fields = {"app.kubernetes.io/part-of": "provisioning"}
_API_VERSIONS = {
    "Deployment": "apps/v1",
    "Ingress": "networking.k8s.io/v1",
    "NetworkPolicy": "networking.k8s.io/v1",
    "PodDisruptionBudget": "policy/v1",
}


class Identity(NamedTuple):
    """What tells one object in a cluster from all others."""

    group: str
    kind: str
    namespace: str
    name: str


def identity(each: Data) -> Identity:
    group = text_at(each, "apiVersion").rpartition("/")[0]
    place = (text_at(each, "metadata", field) for field in ("namespace", "name"))
    return Identity(group, text_at(each, "kind"), *place)


def selector(service: Service) -> Fields:
    """A workload's selector cannot change, so it depends on the workload's name alone."""
    return {"app.kubernetes.io/name": service.workload_name, **_PART_OF}


def labels(instance: str) -> Fields:
    return {
        **_PART_OF,
        "app.kubernetes.io/instance": instance,
        "app.kubernetes.io/managed-by": "provctl",
    }


def new_object(kind: str, metadata: Fields, body: Fields, origin: FieldPath) -> Traced:
    head: Fields = {"apiVersion": _API_VERSIONS.get(kind, "v1"), "kind": kind, "metadata": metadata}
    return Traced(head | body, origin)


class Owner(NamedTuple):
    """Makes the objects of one service. `instance` is the workspace's name."""

    service: Service
    instance: str

    def new(self, kind: str, body: Fields, *, suffix: str = "", origin: FieldPath = ()) -> Traced:
        """One that is named after the workload."""
        name = self.service.workload_name + suffix
        return self._new(kind, name, "workload_name", body, origin)

    def new_for_clients(self, kind: str, body: Fields, *, origin: FieldPath = ()) -> Traced:
        """One that is named as clients know the service."""
        return self._new(kind, self.service.host_name, "host_name", body, origin)

    def _new(self, kind: str, name: str, field: str, body: Fields, origin: FieldPath) -> Traced:
        service = self.service
        metadata = Traced(
            {
                "name": name,
                "namespace": service.namespace,
                "labels": selector(service) | labels(self.instance),
            },
            fields={"name": service.origins[field], "namespace": service.origins["namespace"]},
        )
        return new_object(kind, metadata, body, origin or service.origin)
