"""The Services that stand for remote ones."""

from provctl.core.data import Fields
from provctl.exporters.kubernetes.metadata import labels, new_object
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.addresses import ip_address
from provctl.plan.model import Destination, Plan

_LONGEST_HOST = 253


def external_names(plan: Plan) -> list[Traced]:
    """A name in the cluster for each remote service. It is a CNAME, so an address will not do."""
    if not plan.services:
        return []
    services = []
    seen: set[str | None] = {None}
    for remote in plan.destinations:
        if remote.name in seen or not _can_be_aliased(remote, plan):
            continue
        seen.add(remote.name)
        host = remote.host + ".cluster.local" * remote.host.endswith(".svc")
        spec: Fields = {
            "type": "ExternalName",
            "externalName": host,
            "ports": [{"port": remote.port}],
        }
        named = {"app.kubernetes.io/name": remote.name, **labels(plan.name)}
        metadata: Fields = {"name": remote.name, "namespace": plan.home_namespace, "labels": named}
        services.append(new_object("Service", metadata, {"spec": spec}, remote.origin))
    return services


def _can_be_aliased(remote: Destination, plan: Plan) -> bool:
    # An alias with the name of the Service that it stands for would replace that Service.
    own_name = f"{remote.name}.{plan.home_namespace}.svc.cluster.local."
    is_itself = own_name.startswith(f"{remote.host}.")
    return not (is_itself or ip_address(remote.host) or len(remote.host) > _LONGEST_HOST)
