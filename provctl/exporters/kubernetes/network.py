"""NetworkPolicies: deny everything, and then allow what the plan needs."""

import ipaddress
from collections import defaultdict
from collections.abc import Iterable

from provctl.core.data import Data, FieldPath, Fields, present
from provctl.exporters.kubernetes import namespaces
from provctl.exporters.kubernetes.metadata import labels, new_object, selector
from provctl.exporters.kubernetes.patches import as_reached, with_its_patch
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.addresses import is_own_machine, numeric, service_namespace
from provctl.plan.model import Destination, Plan, Port, Service

_NAMESPACE_NAME = "kubernetes.io/metadata.name"
_DNS_PORT = 53
API_SERVER = "kubernetes.default.svc"
_SWITCH = ("security", "network_isolation")


class NetworkPolicies:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._is_declared = plan.isolation == "declared"
        self._platform = sorted({service.namespace for service in plan.services})
        self._by_host = {
            f"{service.host_name}{domain}": service
            for service in plan.services
            for domain in (
                "",
                *(f".{service.namespace}{end}" for end in ("", ".svc", ".svc.cluster.local")),
            )
        }
        self._ingress: dict[str, list[Data]] = defaultdict(list)
        self._egress: dict[str, list[Data]] = defaultdict(list)

    def objects(self) -> list[Traced]:
        plan = self._plan
        if plan.isolation == "none":
            return []
        by_name = {service.name: as_reached(service) for service in plan.services}
        for service in by_name.values():
            self._admit_outsiders(service)
        for service in plan.services:
            self._allow_calls(service, by_name)
        own, shared = namespaces.owned(plan), self._shared()
        found = [
            self._policy(name, namespace, {}, spec, _SWITCH)
            for namespace in own
            for name, spec in shared.items()
        ]
        isolated = set(own)
        return found + [
            one for each in plan.services if each.namespace in isolated for one in self._own(each)
        ]

    def _shared(self) -> dict[str, Fields]:
        """Applying removes nothing, so one that allows no more is rendered with no rules."""
        resolvers = [_network(address) for address in self._plan.name_servers]
        dns: Fields = {
            "to": [_in_namespaces(["kube-system"]), *resolvers],
            "ports": _ports([_DNS_PORT], "udp", "tcp"),
        }
        everyone: list[Data] = [] if self._is_declared else [_in_namespaces(self._platform)]
        shared: dict[str, Fields] = {
            "default-deny": _spec(ingress=[], egress=[]),
            "allow-dns": _spec(egress=[dns]),
            "allow-platform": _spec(
                ingress=[{"from": [one]} for one in everyone],
                egress=[{"to": [one]} for one in everyone],
            ),
        }
        if remote := self._remote_rules(self._plan.destinations):
            shared["allow-remote"] = _spec(egress=[] if self._is_declared else remote)
        return shared

    def _admit_outsiders(self, service: Service) -> None:
        # From anywhere: a controller may be a pod, a node or a load balancer outside the cluster.
        ports = (
            [route.port for route in service.routes]
            if service.exposure == "internal"
            else service.ports
        )
        self._ingress[service.name] += [{"ports": _of_pods(ports)}] if ports else []

    def _allow_calls(self, caller: Service, by_name: dict[str, Service]) -> None:
        self._egress[caller.name] += self._remote_rules(caller.egress)
        if not self._is_declared:
            return
        calls = [
            (callee, [port for port in callee.ports if port.name in one.ports])
            for one in caller.connections
            if (callee := by_name.get(one.callee))
        ]
        # An address such as the extensions' endpoint may be that of a service here.
        calls += [
            (callee, [port for port in callee.ports if port.number == one.port])
            for one in caller.egress
            if (callee := self._by_host.get(one.host))
        ]
        allowed: dict[str, set[str]] = defaultdict(set)
        for callee, ports in calls:
            if fresh := [port for port in ports if port.name not in allowed[callee.name]]:
                allowed[callee.name].update(port.name for port in fresh)
                self._egress[caller.name].append(
                    {"to": [_pods(callee, caller)], "ports": _of_pods(fresh)}
                )
                self._ingress[callee.name].append(
                    {"from": [_pods(caller, callee)], "ports": _of_pods(fresh)}
                )

    def _own(self, service: Service) -> list[Traced]:
        """Where connections are declared both are always there, so that one can be taken away."""
        rules = {"ingress": self._ingress[service.name], "egress": self._egress[service.name]}
        pods: Fields = {"matchLabels": selector(service)}
        found = [
            self._policy(
                f"allow-{way}-{service.workload_name}",
                service.namespace,
                pods,
                _spec(**{way: own}),
                service.origin,
            )
            for way, own in rules.items()
            if own or self._is_declared
        ]
        return [with_its_patch(each, service) for each in found]

    def _remote_rules(self, destinations: Iterable[Destination]) -> list[Data]:
        rules: dict[tuple[str, int, tuple[str, ...]], Fields] = {}
        for one in destinations:
            host, port = one.host, one.port
            protocols = ("udp", "tcp") if port == _DNS_PORT else one.protocols
            ports = _ports([port], *protocols) if port else []
            if host in self._by_host or (host and is_own_machine(host)):
                continue
            if network := _network(host):
                rules[host, port or 0, protocols] = present({"to": [network], "ports": ports})
            elif one.is_port_binding and host.startswith(API_SERVER):
                # It is no pod, and a policy sees its own address and port.
                rules["", port or 0, ()] = {"ports": _ports(sorted({port or 443, 6443}), "tcp")}
            elif not (inside := service_namespace(host)):
                # A policy cannot name a host, so the port is all that can be limited.
                rules |= {("", port, protocols): {"ports": ports}} if port else {}
            elif one.is_port_binding and port:
                rules[inside, port, protocols] = {"to": [_in_namespaces([inside])], "ports": ports}
            elif self._is_declared or inside not in self._platform:
                # A policy sees the pod's port, which need not be the Service's.
                rules[inside, 0, ()] = {"to": [_in_namespaces([inside])]}
        return [rules[key] for key in sorted(rules)]

    def _policy(
        self, name: str, namespace: str, pods: Fields, spec: Fields, origin: FieldPath
    ) -> Traced:
        metadata: Fields = {"name": name, "namespace": namespace, "labels": labels(self._plan.name)}
        return new_object(
            "NetworkPolicy", metadata, {"spec": {"podSelector": pods, **spec}}, origin
        )


def _spec(**rules: list[Data]) -> Fields:
    return present({"policyTypes": [way.capitalize() for way in rules], **rules})


def _pods(service: Service, seen_from: Service) -> Fields:
    pods: Fields = {"podSelector": {"matchLabels": selector(service)}}
    return (
        pods
        if service.namespace == seen_from.namespace
        else _in_namespaces([service.namespace]) | pods
    )


def _in_namespaces(names: list[str]) -> Fields:
    if len(names) == 1:
        return {"namespaceSelector": {"matchLabels": {_NAMESPACE_NAME: names[0]}}}
    expression: Fields = {"key": _NAMESPACE_NAME, "operator": "In", "values": [*names]}
    return {"namespaceSelector": {"matchExpressions": [expression]}}


def _network(host: str) -> Fields:
    """Empty for a host that has only a name."""
    try:
        return {"ipBlock": {"cidr": str(ipaddress.ip_network(numeric(host), strict=False))}}
    except ValueError:
        return {}


def _ports(numbers: Iterable[int], *protocols: str) -> list[Data]:
    return [{"protocol": one.upper(), "port": number} for number in numbers for one in protocols]


def _of_pods(ports: Iterable[Port]) -> list[Data]:
    distinct = dict.fromkeys((port.target, port.protocol) for port in ports)
    return [one for number, protocol in distinct for one in _ports([number], protocol)]
