"""The objects around a workload: its Services, its route and its autoscaler.

Each keeps its name, so it has a field only if that is the name which the field would give it.
"""

from collections import defaultdict

from provctl.adopt.draft import Record, part
from provctl.adopt.kubernetes.objects import Inventory, Item
from provctl.adopt.kubernetes.probes import port_numbers
from provctl.adopt.kubernetes.workload import Workload
from provctl.adopt.names import fits, port_name
from provctl.core.data import present, records_at, text_at, value_at


def services_by_workload(inventory: Inventory) -> dict[Item, list[Item]]:
    """A Service that leads to the pods of several workloads belongs to none."""
    labelled: dict[tuple[str, ...], set[Item]] = defaultdict(set)
    for item in inventory.with_pods:
        for key, value in item.pod_labels.items():
            labelled[item.id.namespace, key, value].add(item)
    found: dict[Item, list[Item]] = defaultdict(list)
    for namespace in {one.id.namespace for one in inventory.with_pods}:
        for service in inventory.of_kind("Service", namespace):
            selector = value_at(service.data, ("spec", "selector"))
            if selector and not service.id.group:
                chosen = set.intersection(*(labelled[namespace, *one] for one in selector.items()))
                if len(chosen) == 1:
                    found[chosen.pop()].append(service)
    return found


def read_services(workload: Workload, services: list[Item]) -> Item | None:
    """Gives the Service that callers use, if there is one that fields can state."""
    name = workload.item.name
    fit = [one for one in services if _has_fields(one, workload) and one.name != f"{name}-headless"]
    if not fit:
        return None
    main = min(fit, key=lambda one: (one.name != name, "clusterIP" in one.data["spec"]))
    for service in fit:
        _number_targets(service, workload.main)
    ports, spec = part(workload.fields, "ports"), main.data["spec"]
    named = {number: name for name, number in port_numbers(workload.main).items()}
    for port in spec["ports"]:
        target, protocol = port["targetPort"], port.get("protocol", "TCP").lower()
        names = [one for one in (port.get("name"), named.get(target)) if fits("PortName", one)]
        key = next((one for one in names if one not in ports), None)
        outside = {} if port["port"] == target else {"service_port": port["port"]}
        key = key or port_name(port["port"], protocol, ports)
        ports[key] = {"port": target, **outside, "protocol": protocol}
    if main.name != workload.key.replace("_", "-"):
        workload.k8s["service_name"] = main.name
    if spec.get("type", "ClusterIP") != "ClusterIP":
        workload.k8s["service_type"] = spec["type"]
    aliases = [one.name for one in fit if one is not main and _is_alias(one.data["spec"], spec)]
    workload.fields |= present({"aliases": [*aliases]})
    return main


def _has_fields(service: Item, workload: Workload) -> bool:
    """Its ports become those of the service's own container."""
    spec, own = service.data["spec"], port_numbers(workload.main)
    elsewhere = {
        port["containerPort"]
        for one in workload.item.containers
        if one is not workload.main
        for port in one.get("ports", ())
    }
    ports = spec.get("ports", [])
    targets = [one.get("targetPort") or one["port"] for one in ports]
    return (
        bool(ports)
        and spec.get("type") != "ExternalName"
        and fits("ServiceName", service.name)
        and all(one.get("protocol") != "SCTP" for one in ports)
        and all(one in own if isinstance(one, str) else one not in elsewhere for one in targets)
    )


def _number_targets(service: Item, container: Record) -> None:
    numbers = port_numbers(container)
    for port in service.data["spec"].get("ports", ()):
        target = port.get("targetPort") or port["port"]
        port["targetPort"] = numbers.get(target, target)


def _is_alias(spec: Record, main: Record) -> bool:
    is_plain = spec.get("type", "ClusterIP") == "ClusterIP" and "clusterIP" not in spec
    return is_plain and spec["ports"] == main["ports"]


def read_route(workload: Workload, service: Item, inventory: Inventory) -> None:
    for kind, read in (("Ingress", _ingress), ("HTTPRoute", _gateway_route)):
        for item in inventory.of_kind(kind, workload.namespace):
            route = read(item.data["spec"], service) if item.name == service.name else {}
            if fits("HostName", route.get("host")) and fits("RoutePath", route.get("path")):
                ports = workload.fields["ports"]
                names = [
                    name
                    for name, one in ports.items()
                    if one.get("service_port", one["port"]) == route["port"]
                ]
                if names and "ingress" not in workload.k8s:
                    is_usual = len(ports) == 1 or names[0] == "http"
                    path = None if route["path"] == "/" else route["path"]
                    own = {"port": None if is_usual else names[0], "path": path}
                    workload.k8s["ingress"] = present(route | own)


def _only(value: Record, *path: str) -> Record:
    found = records_at(value, *path)
    return found[0] if len(found) == 1 else {}


def _ingress(spec: Record, service: Item) -> Record:
    rule, tls = _only(spec, "rules"), _only(spec, "tls")
    path = _only(rule, "http", "paths")
    backend = value_at(path, ("backend", "service")) or {}
    has_tls = tls.get("hosts") == [rule.get("host")] and "secretName" in tls
    if backend.get("name") != service.name or path["pathType"] != "Prefix":
        return {}
    numbers = {one.get("name"): one["port"] for one in service.data["spec"]["ports"]}
    number = backend["port"].get("number") or numbers.get(backend["port"].get("name"))
    if number:
        backend["port"] = {"number": number}
    return {
        "host": rule.get("host"),
        "class": spec.get("ingressClassName"),
        "tls_secret": tls["secretName"] if has_tls else None,
        "port": number,
        "path": path.get("path"),
    }


def _gateway_route(spec: Record, service: Item) -> Record:
    parent, rule = _only(spec, "parentRefs"), _only(spec, "rules")
    backend, hosts = _only(rule, "backendRefs"), spec.get("hostnames", [])
    gateway = "/".join(filter(None, (text_at(parent, key) for key in ("namespace", "name"))))
    if backend.get("name") != service.name or len(hosts) != 1 or not fits("GatewayName", gateway):
        return {}
    path = text_at(_only(rule, "matches"), "path", "value")
    return {"host": hosts[0], "gateway": gateway, "port": backend.get("port"), "path": path}


def read_autoscaler(workload: Workload, inventory: Inventory) -> None:
    item = inventory.named("HorizontalPodAutoscaler", workload.namespace, workload.item.name)
    spec = item.data["spec"] if item else {}
    target = [text_at(spec, "scaleTargetRef", key) for key in ("kind", "name")]
    if not item or target != [workload.item.kind, item.name] or "Job" in workload.item.kind:
        return
    aims = {
        text_at(one, "resource", "name"): value_at(
            one, ("resource", "target", "averageUtilization")
        )
        for one in spec.get("metrics", ())
    }
    if not (aims.keys() <= {"cpu", "memory"} and all(aims.values()) and spec.get("minReplicas", 1)):
        return
    if aim := spec.pop("targetCPUUtilizationPercentage", None):
        aims["cpu"] = aim  # as the older version of this object says it
    spec.pop("metrics", None)
    scale = {"min": spec.get("minReplicas", 1), "max": spec["maxReplicas"]}
    workload.k8s["autoscale"] = scale | aims
    workload.k8s.pop("replicas", None)
