"""The head of every generated object: its kind, name and labels."""

from collections.abc import Mapping
from typing import NamedTuple

from provctl.core.data import Data, FieldPath, Fields, part_of, text_at
from provctl.exporters.kubernetes.traced import Traced
from provctl.lang.shipped_facts import shipped_data
from provctl.plan.model import Service

PART_OF: Fields = {"app.kubernetes.io/part-of": "provisioning"}
MANAGED_BY: Fields = {"app.kubernetes.io/managed-by": "provctl"}
NAME_LABEL, INSTANCE_LABEL = "app.kubernetes.io/name", "app.kubernetes.io/instance"
NODE_LABEL = "provctl/same-node-as"
_KINDS = "contracts/generated_kinds.ncl"


class Identity(NamedTuple):
    """What tells one object in a cluster from all others."""

    group: str
    kind: str
    namespace: str
    name: str

    @property
    def title(self) -> str:
        return f"{self.kind} {'/'.join(filter(None, (self.namespace, self.name)))}"


def identity(each: Data) -> Identity:
    group, metadata = text_at(each, "apiVersion").rpartition("/")[0], part_of(each, "metadata")
    place = text_at(metadata, "namespace"), text_at(metadata, "name")
    return Identity(group, text_at(each, "kind"), *place)


def selector(service: Service) -> Fields:
    """A workload's selector cannot change, so it depends on the workload's name alone."""
    return {**service.identity} or own_labels(service)


def own_labels(service: Service) -> Fields:
    return {NAME_LABEL: service.workload_name, **PART_OF}


def workload_kind(service: Service) -> str:
    return str(
        shipped_data(_KINDS, "by_service_kind")["scheduled" if service.schedule else service.kind]
    )


def labels(instance: str) -> Fields:
    return {**PART_OF, INSTANCE_LABEL: instance, **MANAGED_BY}


def new_object(kind: str, metadata: Fields, body: Fields, origin: FieldPath) -> Traced:
    head: Fields = {
        "apiVersion": shipped_data(_KINDS, "versions")[kind],
        "kind": kind,
        "metadata": metadata,
    }
    return Traced(head | body, origin)


class Owner(NamedTuple):
    """Makes the objects of one service. `instance` is the workspace's name.

    `node` and `file_group` are what sharing.py has for it.
    """

    service: Service
    instance: str
    peers: Mapping[str, Service]
    node: str | None
    file_group: int | None

    def new(self, kind: str, body: Fields, *, suffix: str = "", origin: FieldPath = ()) -> Traced:
        """One that is named after the workload."""
        service = self.service
        name = service.workload_name + suffix
        return self.named(kind, name, service.origins["workload_name"], body, origin)

    def new_for_clients(self, kind: str, body: Fields, *, origin: FieldPath = ()) -> Traced:
        """One that is named as clients know the service."""
        return self.named(
            kind, self.service.host_name, self.service.origins["host_name"], body, origin
        )

    def named(
        self, kind: str, name: str, name_origin: FieldPath, body: Fields, origin: FieldPath = ()
    ) -> Traced:
        service = self.service
        metadata = Traced(
            {
                "name": name,
                "namespace": service.namespace,
                "labels": own_labels(service) | labels(self.instance) | {**service.identity},
            },
            fields={"name": name_origin, "namespace": service.origins["namespace"]},
        )
        return new_object(kind, metadata, body, origin or service.origin)
