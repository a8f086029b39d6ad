"""NetworkPolicies, and the Services that stand for remote ones."""

from collections.abc import Iterable

from provctl.core.data import Data, Fields
from provctl.exporters.kubernetes import namespaces
from provctl.exporters.kubernetes.metadata import labels, new_object, selector
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.addresses import ip_address, is_own_machine, service_namespace
from provctl.plan.model import Destination, Plan, Service

_NAMESPACE_NAME = "kubernetes.io/metadata.name"
_LONGEST_HOST = 253
_DNS_PORT = 53


def external_names(plan: Plan) -> list[Traced]:
    """A name in the cluster for each remote service. It is a CNAME, so an address will not do."""
    if not plan.services:
        return []
    services = []
    for remote in plan.destinations:
        if not remote.name or not _can_be_aliased(remote, plan):
            continue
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


def policies(plan: Plan) -> list[Traced]:
    """Deny everything, then allow DNS, the platform's own traffic, remote servers and ingress."""
    if not plan.is_isolated:
        return []
    own = namespaces.owned(plan)
    platform = sorted({service.namespace for service in plan.services})
    dns: Fields = {
        "to": [_in_namespaces(["kube-system"])],
        "ports": _ports([_DNS_PORT], "UDP", "TCP"),
    }
    shared: dict[str, Fields] = {
        "default-deny": {"policyTypes": ["Ingress", "Egress"]},
        "allow-dns": _egress([dns]),
        "allow-platform": {
            "policyTypes": ["Ingress", "Egress"],
            "ingress": [{"from": [_in_namespaces(platform)]}],
            "egress": [{"to": [_in_namespaces(platform)]}],
        },
    }
    if remote := _remote_rules(plan, set(platform)):
        shared["allow-remote"] = _egress(remote)
    found = [
        _policy(plan, name, namespace, {}, spec)
        for namespace in own
        for name, spec in shared.items()
    ]
    isolated = set(own)
    for service in plan.services:
        if service.namespace in isolated:
            found += _service_policies(plan, service)
    return found


def _service_policies(plan: Plan, service: Service) -> list[Traced]:
    specs: dict[str, Fields] = {}
    for route in service.routes:
        # From anywhere: a controller may be a pod, a node or a load balancer outside the cluster.
        rule: Fields = {"ports": _ports([route.port.target], "TCP")}
        specs["allow-ingress"] = {"policyTypes": ["Ingress"], "ingress": [rule]}
    if service.open_ports:
        specs["allow-egress"] = _egress([{"ports": _ports(service.open_ports, "UDP", "TCP")}])
    pods: Fields = {"matchLabels": selector(service)}
    return [
        _policy(plan, f"{purpose}-{service.workload_name}", service.namespace, pods, spec)
        for purpose, spec in specs.items()
    ]


def _remote_rules(plan: Plan, platform: set[str]) -> list[Data]:
    own_names = {service.host_name for service in plan.services}
    own_names |= {f"{service.host_name}.{service.namespace}" for service in plan.services}
    rules: dict[tuple[str, int], Fields] = {}
    for destination in plan.destinations:
        host, port = destination.host, destination.port
        ports = _ports([port], *(("UDP", "TCP") if port == _DNS_PORT else ("TCP",)))
        if is_own_machine(host) or host in own_names:
            continue
        if address := ip_address(host):
            block: Fields = {"ipBlock": {"cidr": f"{address}/{address.max_prefixlen}"}}
            rules[host, port] = {"to": [block], "ports": ports}
        elif not (inside := service_namespace(host)):
            # A policy cannot name a host, so the port is all that can be limited.
            rules["", port] = {"ports": ports}
        elif inside not in platform:
            # A policy sees the pod's port, which need not be the Service's.
            rules[inside, 0] = {"to": [_in_namespaces([inside])]}
    return [rules[key] for key in sorted(rules)]


def _policy(plan: Plan, name: str, namespace: str, pods: Fields, spec: Fields) -> Traced:
    body: Fields = {"spec": {"podSelector": pods, **spec}}
    metadata: Fields = {"name": name, "namespace": namespace, "labels": labels(plan.name)}
    return new_object("NetworkPolicy", metadata, body, ("security", "network_isolation"))


def _egress(rules: list[Data]) -> Fields:
    return {"policyTypes": ["Egress"], "egress": rules}


def _in_namespaces(names: list[str]) -> Fields:
    if len(names) == 1:
        return {"namespaceSelector": {"matchLabels": {_NAMESPACE_NAME: names[0]}}}
    expression: Fields = {"key": _NAMESPACE_NAME, "operator": "In", "values": [*names]}
    return {"namespaceSelector": {"matchExpressions": [expression]}}


def _ports(numbers: Iterable[int], *protocols: str) -> list[Data]:
    return [{"protocol": protocol, "port": number} for number in numbers for protocol in protocols]
