"""NetworkPolicies, and the Services that stand for remote ones."""

import re
from collections.abc import Iterable

from provctl.core.data import Data
from provctl.exporters.kubernetes import namespaces
from provctl.exporters.kubernetes.metadata import labels, new_object, selector
from provctl.plan.addresses import ip_address, is_own_machine
from provctl.plan.model import Destination, Plan, Workload
from provctl.plan.records import Record

_NAMESPACE_NAME = "kubernetes.io/metadata.name"
_SERVICE_DOMAIN = re.compile(r"([^.]+)\.([^.]+)\.svc(?:\.cluster\.local)?")
_LONGEST_HOST = 253
_DNS_PORT = 53


def external_names(plan: Plan) -> list[Record]:
    """A name in the cluster for each remote service. It is a CNAME, so an address will not do."""
    if not plan.workloads:
        return []
    taken = {each.service_name for each in plan.workloads if each.namespace == plan.home_namespace}
    services = []
    for remote in plan.destinations:
        if not remote.name or remote.name in taken or not _can_be_aliased(remote, plan):
            continue
        host = remote.host + ".cluster.local" * remote.host.endswith(".svc")
        spec: Record = {
            "type": "ExternalName",
            "externalName": host,
            "ports": [{"port": remote.port}],
        }
        named = {"app.kubernetes.io/name": remote.name, **labels(plan.name)}
        services.append(
            new_object("Service", remote.name, plan.home_namespace, named, {"spec": spec})
        )
    return services


def _can_be_aliased(remote: Destination, plan: Plan) -> bool:
    # An alias with the name of the Service that it stands for would replace that Service.
    own_name = f"{remote.name}.{plan.home_namespace}.svc.cluster.local."
    is_itself = own_name.startswith(f"{remote.host}.")
    return not (is_itself or ip_address(remote.host) or len(remote.host) > _LONGEST_HOST)


def policies(plan: Plan) -> list[Record]:
    """Deny everything, then allow DNS, the platform's own traffic, remote servers and ingress."""
    if not plan.network_isolation:
        return []
    own = namespaces.owned(plan)
    platform = sorted({workload.namespace for workload in plan.workloads})
    dns: Record = {
        "to": [_in_namespaces(["kube-system"])],
        "ports": _ports([_DNS_PORT], "UDP", "TCP"),
    }
    shared: dict[str, Record] = {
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
    for workload in plan.workloads:
        if workload.namespace in isolated:
            found += _workload_policies(plan, workload)
    return found


def _workload_policies(plan: Plan, workload: Workload) -> list[Record]:
    specs: dict[str, Record] = {}
    if workload.ingress:
        # From anywhere: a controller may be a pod, a node or a load balancer outside the cluster.
        rule: Record = {"ports": _ports([workload.ports[0].target], "TCP")}
        specs["allow-ingress"] = {"policyTypes": ["Ingress"], "ingress": [rule]}
    if workload.egress_ports:
        specs["allow-egress"] = _egress([{"ports": _ports(workload.egress_ports, "UDP", "TCP")}])
    pods: Record = {"matchLabels": selector(workload)}
    return [
        _policy(plan, f"{purpose}-{workload.deployment_name}", workload.namespace, pods, spec)
        for purpose, spec in specs.items()
    ]


def _remote_rules(plan: Plan, platform: set[str]) -> list[Data]:
    own_names = {workload.service_name for workload in plan.workloads}
    own_names |= {f"{workload.service_name}.{workload.namespace}" for workload in plan.workloads}
    rules: dict[tuple[str, int], Record] = {}
    for destination in plan.destinations:
        host, port = destination.host, destination.port
        ports = _ports([port], *(("UDP", "TCP") if port == _DNS_PORT else ("TCP",)))
        if is_own_machine(host) or host in own_names:
            continue
        if address := ip_address(host):
            block: Record = {"ipBlock": {"cidr": f"{address}/{address.max_prefixlen}"}}
            rules[host, port] = {"to": [block], "ports": ports}
        elif not (inside := _SERVICE_DOMAIN.fullmatch(host)):
            # A policy cannot name a host, so the port is all that can be limited.
            rules["", port] = {"ports": ports}
        elif inside[2] not in platform:
            # A policy sees the pod's port, which need not be the Service's.
            rules[inside[2], 0] = {"to": [_in_namespaces([inside[2]])]}
    return [rules[key] for key in sorted(rules)]


def _policy(plan: Plan, name: str, namespace: str, pods: Record, spec: Record) -> Record:
    body: Record = {"spec": {"podSelector": pods, **spec}}
    return new_object("NetworkPolicy", name, namespace, labels(plan.name), body)


def _egress(rules: list[Data]) -> Record:
    return {"policyTypes": ["Egress"], "egress": rules}


def _in_namespaces(names: list[str]) -> Record:
    if len(names) == 1:
        return {"namespaceSelector": {"matchLabels": {_NAMESPACE_NAME: names[0]}}}
    expression: Record = {"key": _NAMESPACE_NAME, "operator": "In", "values": [*names]}
    return {"namespaceSelector": {"matchExpressions": [expression]}}


def _ports(numbers: Iterable[int], *protocols: str) -> list[Data]:
    return [{"protocol": protocol, "port": number} for number in numbers for protocol in protocols]
