"""The ways to a service's pods: its Services, and an Ingress or HTTPRoute."""

from provctl.core.data import Data, Fields, present
from provctl.exporters.kubernetes.metadata import Owner, selector
from provctl.exporters.kubernetes.patches import with_its_patch
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.model import Route, Service

_TYPES = {"internal": "ClusterIP", "node": "NodePort", "balancer": "LoadBalancer"}


def headless_name(service: Service) -> str:
    return f"{service.workload_name}-headless"


def services(owner: Owner) -> list[Traced]:
    """Callers always get an ordinary one: a Service cannot become headless, or cease to be."""
    service, found = owner.service, []
    spec: Fields = {"type": "ClusterIP", "selector": selector(service), "ports": _ports(service)}
    if service.ports:
        typed = Traced(
            spec | {"type": _TYPES[service.exposure]}, (), {"type": service.origins["exposure"]}
        )
        found.append(owner.new_for_clients("Service", {"spec": typed}))
        for index, alias in enumerate(service.aliases):
            found.append(
                owner.named("Service", alias, (*service.origins["aliases"], index), {"spec": spec})
            )
    if service.kind == "stateful":
        # The members of a group have to find each other before any of them is ready.
        headless = present(spec | {"clusterIP": "None", "publishNotReadyAddresses": True})
        found.append(owner.new("Service", {"spec": headless}, suffix="-headless"))
    return [with_its_patch(each, service) for each in found[:1]] + found[1:]


def routes(owner: Owner) -> list[Traced]:
    return [
        owner.new_for_clients(
            "HTTPRoute" if route.gateway else "Ingress",
            (_gateway_route if route.gateway else _ingress)(owner.service, route),
            origin=route.origin,
        )
        for route in owner.service.routes
    ]


def _ports(service: Service) -> list[Data]:
    """A port that is listed twice, to publish it twice, is one port here."""
    first = {(one.number, one.target, one.protocol): one for one in reversed(service.ports)}
    return [
        Traced(
            {
                "name": one.name,
                "protocol": one.protocol.upper(),
                "port": one.number,
                "targetPort": one.target,
            },
            one.origin,
        )
        for one in service.ports
        if first[one.number, one.target, one.protocol] is one
    ]


def _ingress(service: Service, route: Route) -> Fields:
    backend: Fields = {
        "service": {"name": service.host_name, "port": {"number": route.port.number}}
    }
    path: Fields = {"path": route.path, "pathType": "Prefix", "backend": backend}
    rule: Fields = {"host": route.host, "http": {"paths": [path]}}
    tls: Fields = {"hosts": [route.host], "secretName": route.tls_secret}
    spec: Fields = {
        "ingressClassName": route.controller,
        "tls": [tls] if route.tls_secret else None,
        "rules": [Traced(rule, fields={"host": (*route.origin, "host")})],
    }
    return {"spec": present(spec)}


def _gateway_route(service: Service, route: Route) -> Fields:
    namespace, _, name = (route.gateway or "").rpartition("/")
    rule: Fields = {
        "matches": [{"path": {"type": "PathPrefix", "value": route.path}}],
        "backendRefs": [{"name": service.host_name, "port": route.port.number}],
    }
    parent = present({"name": name, "namespace": namespace or None})
    spec: Fields = {"parentRefs": [parent], "hostnames": [route.host], "rules": [rule]}
    return {"spec": Traced(spec, fields={"hostnames": (*route.origin, "host")})}
