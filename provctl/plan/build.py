"""Plans a config's services for each runtime."""

import math
import posixpath
import re
import unicodedata
from collections.abc import Mapping
from functools import cached_property

from provctl.core.data import FieldPath, Fields, text_at, value_at
from provctl.plan import addresses, ports, quantities, storage
from provctl.plan.entries import Entry, read_entries
from provctl.plan.model import (
    Binding,
    Container,
    Plan,
    Port,
    Resources,
    Route,
    Runtime,
    Security,
    Service,
    Totals,
)
from provctl.plan.paths import in_runtime, with_home
from provctl.plan.process import Launcher, Placement
from provctl.plan.stock import stock

_TOTALS = {
    "cpu": ("max_total_cpu_cores", 1000),
    "memory": ("max_total_memory_gb", quantities.GIBIBYTE),
}


class Planner:
    """`faults` are of what had to be left out of every plan."""

    def __init__(self, config: Fields) -> None:
        self._config = config
        self._entries, self.faults = read_entries(config)
        self._launcher = Launcher(config, self._entries)
        self._plans: dict[Runtime, Plan] = {}

    def plan(self, runtime: Runtime) -> Plan:
        if runtime not in self._plans:
            self._plans[runtime] = self._plan(runtime)
        return self._plans[runtime]

    def _plan(self, runtime: Runtime) -> Plan:
        config, entries = self._config, self._entries
        in_cluster = (entry.settings.k8s.namespace for entry in entries if entry.settings.k8s)
        return Plan(
            name=_label(text_at(config, "name")) or "provisioning",
            services=tuple(self._service(one, runtime) for one in entries if _runs(one, runtime)),
            destinations=(*addresses.destinations(entries, config),),
            on_host=tuple(entry.name for entry in entries if _is_out_of_sight(entry, runtime)),
            home_namespace=next(in_cluster, stock().namespace),
            extras=value_at(config, ["resources"]) or [] if runtime == "cluster" else [],
            cluster_scoped=value_at(config, ["cluster_scoped"]) or (),
            is_isolated=value_at(config, ["security", "network_isolation"]) is True,
            totals=_totals(config),
            default_resources=_resources(stock().resources, ()),
        )

    @cached_property
    def _bindings(self) -> dict[str, Binding]:
        return ports.host_bindings(self._entries)

    def _service(self, entry: Entry, runtime: Runtime) -> Service:
        binding = self._bindings[entry.name] if runtime == "containers" else None
        listening = ports.ports(entry, runtime, binding)
        k8s = entry.settings.k8s
        return Service(
            origin=entry.path,
            origins={
                "namespace": entry.block_field("namespace"),
                "workload_name": entry.block_field("deployment_name"),
                "host_name": entry.block_field("service_name"),
                "replicas": entry.block_field("replicas"),
                "patch": entry.block_field("patch"),
            },
            name=entry.name,
            namespace=k8s.namespace if k8s else "",
            workload_name=k8s.deployment_name if k8s else entry.name,
            host_name=k8s.service_name if k8s else entry.name,
            aliases=_cluster_names(entry) if runtime == "containers" else (),
            replicas=k8s.replicas if k8s else 1,
            auto_start=bool(k8s) or entry.settings.auto_start,
            containers=(self._container(entry, _placement(entry, runtime, binding)),),
            ports=listening,
            routes=_routes(entry, listening),
            open_ports=entry.profile.egress_ports,
            pull_policy=k8s.image_pull_policy if k8s else None,
            pull_secret=k8s.image_pull_secret if k8s else None,
            patch=k8s.patch if k8s and runtime == "cluster" else {},
        )

    def _container(self, entry: Entry, place: Placement) -> Container:
        runtime, profile, k8s = place.runtime, entry.profile, entry.settings.k8s
        process = self._launcher.process(entry, place)
        program = _program(entry) if runtime == "host" else None
        amounts = dict(k8s.resources) if k8s and k8s.resources else stock().resources
        return Container(
            origin=entry.path,
            origins={"image": entry.block_field("image")},
            name=entry.name,
            image=None if runtime == "host" else entry.image,
            command=(with_home(program),) if program else (),
            args=process.args,
            env=process.env,
            working_dir=place.data_dir if runtime == "host" else None,
            settings=process.settings,
            files=storage.files(entry, self._config, runtime),
            mounts=storage.mounts(entry, self._config, runtime),
            probes=ports.probes(entry),
            resources=_resources(amounts, entry.block_field("resources")) if k8s else None,
            security=Security(
                user=profile.user if runtime == "cluster" else None,
                read_only=profile.read_only,
                capabilities=profile.capabilities,
            ),
        )


def _runs(entry: Entry, runtime: Runtime) -> bool:
    if runtime == "containers":
        return bool(entry.image)
    return bool(entry.settings.k8s if runtime == "cluster" else entry.settings.local)


def _is_out_of_sight(entry: Entry, runtime: Runtime) -> bool:
    if runtime == "cluster":
        return bool(entry.settings.local) and not addresses.url_of(entry, runtime)
    return bool(entry.settings.local) and not _runs(entry, runtime)


def _placement(entry: Entry, runtime: Runtime, binding: Binding | None) -> Placement:
    data_dir, local = storage.data_dir(entry, runtime), entry.settings.local
    url = addresses.ingress_url(entry) or addresses.url_of(entry, runtime) or ""
    if local and runtime == "host":
        folder = "~/.config" if data_dir.startswith("~") else "/etc"
        usual = (
            f"{folder}/provisioning/{entry.name}/{posixpath.basename(entry.profile.config_file)}"
        )
        config_path = in_runtime(local.config_path or usual, runtime)
        address = addresses.numeric(local.bind_address)
        return Placement(runtime, address, local.port, url, data_dir, config_path)
    if binding:
        host = "localhost" if addresses.is_own_machine(binding.address) else binding.address
        url = f"{entry.scheme}://{addresses.with_port(host, binding.port or entry.container_port)}"
    port, config_path = entry.container_port, entry.profile.config_file
    return Placement(runtime, "0.0.0.0", port, url, data_dir, config_path)


def _program(entry: Entry) -> str | None:
    binary = entry.settings.local.binary_path if entry.settings.local else None
    # A bare name is looked for in the usual folders.
    return in_runtime(binary, "host") if binary and "/" in binary else binary


def _cluster_names(entry: Entry) -> tuple[str, ...]:
    """Settings such as the extensions' endpoint name a service as the cluster does."""
    k8s = entry.settings.k8s
    if k8s is None:
        return ()
    domains = ("", ".svc", ".svc.cluster.local")
    names = [f"{k8s.service_name}.{k8s.namespace}{domain}" for domain in domains]
    return (*names,) if k8s.service_name == entry.name else (k8s.service_name, *names)


def _routes(entry: Entry, listening: tuple[Port, ...]) -> tuple[Route, ...]:
    ingress = entry.settings.k8s and entry.settings.k8s.ingress
    if not ingress:
        return ()
    route = Route(
        origin=entry.block_field("ingress"),
        host=ingress.host,
        port=next(port for port in listening if port.name == entry.scheme),
        controller=ingress.ingress_class,
        tls_secret=ingress.tls_secret,
    )
    return (route,)


def _resources(amounts: Mapping[str, str], origin: FieldPath) -> Resources:
    def bound(name: str) -> dict[str, str]:
        memory = quantities.whole_bytes(amounts[f"memory_{name}"])
        return {"cpu": amounts[f"cpu_{name}"], "memory": memory}

    origins = {name: (*origin, name) for name in amounts}
    return Resources(
        origin=origin, origins=origins, requests=bound("request"), limits=bound("limit")
    )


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
