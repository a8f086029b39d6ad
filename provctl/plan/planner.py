"""Plans a config's services for each runtime."""

import math
import re
import unicodedata
from functools import cached_property
from typing import Any

from provctl.core.data import FieldPath, Fields, text_at, value_at
from provctl.plan import addresses, ports, quantities
from provctl.plan.config_view import ClusterBlock
from provctl.plan.connections import Connections
from provctl.plan.containers import Containers, Surroundings, resources
from provctl.plan.entries import Entry, read_entries
from provctl.plan.model import Destination, Plan, Port, Route, Runtime, Scaling, Service, Totals
from provctl.plan.paths import is_personal
from provctl.plan.plan_faults import PlanFaults
from provctl.plan.process import Launcher
from provctl.plan.schedule import read_schedule
from provctl.plan.stock import stock
from provctl.plan.storage import Storage

_TOTALS = {
    "cpu": ("max_total_cpu_cores", 1000),
    "memory": ("max_total_memory_gb", quantities.GIBIBYTE),
}
_EXPOSURES = {"NodePort": "node", "LoadBalancer": "balancer"}
_USUAL_CPU_AIM = 80
# The fields of a block that a runtime has no use for.
_UNUSED = {
    "cluster": (),
    "containers": ("ingress", "autoscale", "service_type", "patch", "patches"),
    "host": ("patch",),
}


class Planner:
    """`left_out` says which services cannot be planned at all."""

    def __init__(self, config: Fields) -> None:
        self._config = config
        self.entries, self.left_out = read_entries(config)
        self._faults = PlanFaults()
        self.connections = Connections(self.entries, config, self._faults)
        self._security = value_at(config, ["security"]) or {}
        self._confinement = self._security.get("pod_security", "restricted")
        self._around = Surroundings(
            config,
            self.connections,
            Launcher(config, self.entries, self.connections),
            Storage(config, self.connections, self._faults),
            is_restricted=self._confinement == "restricted",
        )
        self._plans: dict[Runtime, Plan] = {}

    def plan(self, runtime: Runtime) -> Plan:
        if runtime not in self._plans:
            self._plans[runtime] = self._plan(runtime)
        return self._plans[runtime]

    def faults(self) -> PlanFaults:
        """Every service is planned where it is at home, which finds all that is wrong with it."""
        self.plan("cluster")
        self.plan("host")
        return self._faults

    def _plan(self, runtime: Runtime) -> Plan:
        config, entries, security = self._config, self.entries, self._security
        in_cluster = (entry.settings.k8s.namespace for entry in entries if entry.settings.k8s)
        outside = [
            one
            for entry in entries
            if not entry.settings.k8s
            for one in addresses.destinations(entry)
        ]
        return Plan(
            name=_label(text_at(config, "name")) or "provisioning",
            services=tuple(self._service(one, runtime) for one in entries if _runs(one, runtime)),
            destinations=(*outside, *self._platform_destinations),
            on_host=tuple(entry.name for entry in entries if _is_out_of_sight(entry, runtime)),
            home_namespace=next(in_cluster, stock().namespace),
            extras=value_at(config, ["resources"]) or [] if runtime == "cluster" else [],
            patch=value_at(config, ["compose_patch"]) or {} if runtime == "containers" else {},
            cluster_scoped=value_at(config, ["cluster_scoped"]) or (),
            isolation=security.get("connections", "open")
            if security.get("network_isolation")
            else "none",
            name_servers=security.get("dns_resolvers", ()),
            confinement=self._confinement,
            totals=_totals(config),
            default_resources=resources(stock().resources, ()),
        )

    @cached_property
    def _bindings(self) -> ports.Bindings:
        return ports.host_bindings(self.entries)

    @cached_property
    def _platform_destinations(self) -> list[Destination]:
        return addresses.platform_destinations(self._config)

    def _service(self, entry: Entry, runtime: Runtime) -> Service:
        settings, local, k8s = entry.settings, entry.settings.local, entry.settings.k8s
        listening = ports.ports(entry, runtime, self._bindings if runtime == "containers" else {})
        binding = listening[entry.main.name].published if entry.main else None
        block = local or k8s
        unused = [name for name in _UNUSED[runtime] if getattr(block, name, None)]
        fields: dict[str, Any] = {
            "namespace": "",
            "workload_name": entry.name,
            "host_name": entry.name,
        }
        if k8s:
            fields |= (
                self._in_cluster(entry, k8s, listening) if runtime == "cluster" else _copy_of(k8s)
            )
        elif local and runtime == "containers":
            fields, unused = fields | {"patch": local.patch}, []
        if block and block.port and settings.ports and not entry.main:
            self.connections.port(entry, None, entry.block_field("port"))
        schedule = settings.schedule if settings.kind == "job" else None
        return Service(
            origin=entry.path,
            origins=_origins(entry),
            name=entry.name,
            kind=settings.kind,
            schedule=read_schedule(schedule, entry.field("schedule"), self._faults)
            if schedule
            else None,
            aliases=_aliases(entry, runtime),
            auto_start=bool(k8s) or settings.auto_start,
            is_personal=runtime == "host" and is_personal(entry),
            stop_timeout=settings.stop_timeout,
            containers=Containers(self._around, entry, runtime, binding).in_start_order(),
            ports=(*listening.values(),),
            connections=self.connections.of(entry),
            egress=(*self._egress(entry),),
            unused=(*unused,),
            **fields,
        )

    def _in_cluster(
        self, entry: Entry, k8s: ClusterBlock, listening: dict[str, Port]
    ) -> dict[str, Any]:
        fields = _copy_of(k8s) | {
            "namespace": k8s.namespace,
            "workload_name": k8s.deployment_name,
            "host_name": k8s.service_name,
            "identity": k8s.selector,
            "exposure": _EXPOSURES.get(k8s.service_type or "", "internal"),
            "pull_secret": k8s.image_pull_secret,
            "patch": k8s.patch,
            "patches": k8s.patches,
        }
        if (scale := k8s.autoscale) and entry.settings.kind != "job":
            aims = {key: aim for key in ("cpu", "memory") if (aim := getattr(scale, key))}
            fields["scaling"] = Scaling(
                origin=entry.block_field("autoscale"),
                least=scale.min,
                most=scale.max,
                aims=aims or {"cpu": _USUAL_CPU_AIM},
            )
        if ingress := k8s.ingress:
            origin = entry.block_field("ingress")
            if port := self.connections.tcp_port(
                entry, ingress.port, (*origin, "port") if ingress.port else origin
            ):
                route = Route(
                    origin=origin,
                    host=ingress.host,
                    path=ingress.path,
                    port=listening[port.name],
                    controller=ingress.ingress_class,
                    gateway=ingress.gateway,
                    tls_secret=ingress.tls_secret,
                )
                fields["routes"] = (route,)
        return fields

    def _egress(self, entry: Entry) -> list[Destination]:
        """All that it calls outside the cluster."""
        found = [
            Destination(origin=entry.path, host="", port=port, protocols=("udp", "tcp"))
            for port in entry.profile.egress_ports
        ]
        for name, one in entry.settings.egress.items():
            host, origin = one.cidr or one.host or "", entry.field("egress", name)
            found.append(
                Destination(
                    origin=origin,
                    host=host.lower(),
                    port=one.port,
                    protocols=(one.protocol,),
                    is_port_binding=True,
                )
            )
        if self._security.get("connections") != "declared":
            return found  # every pod may call the rest
        for connection in self.connections.of(entry):
            callee = self.connections.by_name[connection.callee]
            if not callee.settings.k8s:
                found += addresses.destinations(
                    callee, [callee.listeners[one] for one in connection.ports]
                )
        return found + self._platform_destinations if entry.profile.is_platform else found


def _copy_of(k8s: ClusterBlock) -> dict[str, Any]:
    """What still holds for a k8s service's copy on one machine."""
    return {"replicas": k8s.replicas, "pull_policy": k8s.image_pull_policy}


def _origins(entry: Entry) -> dict[str, FieldPath]:
    in_block = {
        "namespace": "namespace",
        "workload_name": "deployment_name",
        "host_name": "service_name",
        "identity": "selector",
        "exposure": "service_type",
        **{name: name for name in ("replicas", "patch", "patches")},
    }
    origins = {name: entry.block_field(field) for name, field in in_block.items()}
    return origins | {"aliases": entry.field("aliases")}


def _runs(entry: Entry, runtime: Runtime) -> bool:
    if runtime == "containers":
        return entry.has_container
    return bool(entry.settings.k8s if runtime == "cluster" else entry.settings.local)


def _is_out_of_sight(entry: Entry, runtime: Runtime) -> bool:
    if runtime == "cluster":
        return bool(entry.settings.local and entry.main) and not addresses.url_of(entry, runtime)
    return bool(entry.settings.local) and not _runs(entry, runtime)


def _aliases(entry: Entry, runtime: Runtime) -> tuple[str, ...]:
    """Settings such as the extensions' endpoint name a service as the cluster does."""
    k8s, names = entry.settings.k8s, [*entry.settings.aliases]
    if k8s and runtime == "containers":
        domains = ("", ".svc", ".svc.cluster.local")
        names = [
            k8s.service_name,
            *(f"{k8s.service_name}.{k8s.namespace}{one}" for one in domains),
            *names,
        ]
    own = k8s.service_name if k8s and runtime == "cluster" else entry.name
    return tuple(name for name in dict.fromkeys(names) if name != own)


def _totals(config: Fields) -> Totals:
    origins: dict[str, FieldPath] = {
        resource: ("resource_limits", field) for resource, (field, _) in _TOTALS.items()
    }
    amounts = {
        resource: math.floor(quantities.amount(total) * unit)
        for resource, (_, unit) in _TOTALS.items()
        if (total := value_at(config, origins[resource])) is not None
    }
    return Totals(origin=("resource_limits",), origins=origins, amounts=amounts)


def _label(name: str) -> str:
    """Any text as a name that every target accepts."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:63].rstrip("-")
