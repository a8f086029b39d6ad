"""Plans each service for each place that it can run: a cluster, Compose, or its own host."""

import math
import posixpath
import re
import shlex
import unicodedata
from collections.abc import Iterable

from provctl.core.data import Data
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.plan import addresses, model, quantities
from provctl.plan.addresses import Runtime
from provctl.plan.config_view import K8s, Local, Resources, Service, read_services, stock
from provctl.plan.process import Launcher, Placement, in_container, on_host
from provctl.plan.records import Record, records_at, text_at, value_at

_LOOPBACK = "127.0.0.1"


def make_plan(config: Record, *, with_compose: bool) -> model.Plan:
    """Compose runs the other targets' services over again, so it doubles the work."""
    services = read_services(config)
    _require_unique(services)
    launcher = Launcher(config, services)
    workloads = [
        _workload(launcher, each, each.settings.k8s) for each in services if each.settings.k8s
    ]
    local = [(each, each.settings.local) for each in services if each.settings.local]
    host_ports = _host_ports(services)
    needs_host = any(not settings.image for _, settings in local)
    defaults = stock().defaults
    return model.Plan(
        name=_label(text_at(config, "name")) or "provisioning",
        home_namespace=workloads[0].namespace if workloads else defaults.namespace,
        workloads=workloads,
        containers=[
            _compose_service(launcher, each, host_ports[each.name], needs_host)
            for each in services
            if with_compose and each.image
        ],
        local_services=[_program(launcher, each, settings) for each, settings in local],
        destinations=addresses.destinations(services, config),
        resources=records_at(config, "resources"),
        network_isolation=value_at(config, "security", "network_isolation") is True,
        totals=model.Totals(
            cpu=_total(config, "max_total_cpu_cores", 1000),
            memory=_total(config, "max_total_memory_gb", quantities.GIBIBYTE),
        ),
        default_requests=_requests(defaults.resources),
        default_limits=_limits(defaults.resources),
        out_of_reach=[each.name for each, _ in local if not addresses.url_of(each, "kubernetes")],
    )


def _require_unique(services: Iterable[Service]) -> None:
    """The rules refuse these names too, but a rule can be waived."""
    taken: set[str] = set()
    for service in services:
        names = {f"the service `{service.name}`"}
        if k8s := service.settings.k8s:
            names.add(f"the Deployment {k8s.namespace}/{k8s.deployment_name}")
            names.add(f"the Service {k8s.namespace}/{k8s.service_name}")
        if twice := names & taken:
            message = f"{max(twice)} would be rendered twice"
            advice = "rename one of the two: a waiver cannot make room for both"
            raise ProvctlError(
                Diagnostic("export.duplicate", message, steps=service.path, help=advice)
            )
        taken |= names


def _label(name: str) -> str:
    """Any text as a Kubernetes label that is also the name of a Compose project."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", letters.lower()))[:63].rstrip("-")


def _total(config: Record, field: str, unit: int) -> int | None:
    total = value_at(config, "resource_limits", field)
    return None if total is None else math.floor(quantities.amount(total) * unit)


def _requests(resources: Resources) -> dict[str, str]:
    return {
        "cpu": resources.cpu_request,
        "memory": quantities.whole_bytes(resources.memory_request),
    }


def _limits(resources: Resources) -> dict[str, str]:
    return {"cpu": resources.cpu_limit, "memory": quantities.whole_bytes(resources.memory_limit)}


def _container(launcher: Launcher, service: Service, runtime: Runtime, url: str) -> model.Container:
    profile, port = service.profile, service.container_port
    place = Placement(
        runtime, "0.0.0.0", port, url, _container_data_dir(service), profile.config_file
    )
    return model.Container(
        **dict(launcher.process(service, place)),
        image=service.image or "",
        ports=_ports(service),
        health=_health(service),
        capabilities=profile.capabilities,
        read_only=profile.read_only,
    )


def _container_data_dir(service: Service) -> str:
    local, k8s = service.settings.local, service.settings.k8s
    if k8s and k8s.storage and k8s.storage.mount_path:
        return in_container(k8s.storage.mount_path)
    # A stock image has prepared its own folder for a volume.
    if local and service.profile.config_format == "provisioning":
        return in_container(local.data_dir).rstrip("/") or service.profile.data_dir
    return service.profile.data_dir


def _ports(service: Service) -> list[model.Port]:
    profile = service.profile
    main = [
        model.Port(
            name=f"{service.scheme}-{protocol.lower()}" if index else service.scheme,
            protocol=protocol,
            number=service.port,
            target=service.container_port,
        )
        for index, protocol in enumerate(profile.protocols)
    ]
    return main + [
        model.Port(name=name, protocol="TCP", number=number, target=number)
        for name, number in profile.more_ports.items()
        if number != service.port
    ]


def _health(service: Service) -> model.Health | None:
    check, profile = service.settings.health_check, service.profile
    if check is None or not check.enabled:
        return None

    def probe(path: str) -> model.Probe:
        usual = next(iter(profile.health_ports.values()), service.container_port)
        return model.Probe(path=path, port=profile.health_ports.get(path, usual))

    live = probe(check.endpoint)
    url = shlex.quote(f"http://{_LOOPBACK}:{live.port}{live.path}")
    # The certificate of a service with TLS is not made out to 127.0.0.1.
    command = profile.health_command if service.scheme == "http" else None
    return model.Health(
        live=live,
        ready=probe(profile.ready_path or check.endpoint),
        command=command and command.format(url=url),
        **check.model_dump(exclude={"enabled", "endpoint"}),
    )


def _workload(launcher: Launcher, service: Service, k8s: K8s) -> model.Workload:
    url = addresses.ingress_url(service) or addresses.url_of(service, "kubernetes") or ""
    resources = k8s.resources or stock().defaults.resources
    storage = None
    if k8s.storage:
        size = quantities.whole_bytes(k8s.storage.size)
        storage = model.Storage(size=size, storage_class=k8s.storage.storage_class)
    return model.Workload(
        **dict(_container(launcher, service, "kubernetes", url)),
        namespace=k8s.namespace,
        deployment_name=k8s.deployment_name,
        service_name=k8s.service_name,
        replicas=k8s.replicas,
        user=service.profile.user,
        pull_policy=k8s.image_pull_policy,
        pull_secret=k8s.image_pull_secret,
        requests=_requests(resources),
        limits=_limits(resources),
        pod_size=_size([{**_limits(resources)}, *_sidecar_limits(service, k8s)]),
        storage=storage,
        ingress=model.Ingress(**dict(k8s.ingress)) if k8s.ingress else None,
        egress_ports=service.profile.egress_ports,
        patch=k8s.patch,
    )


def _sidecar_limits(service: Service, k8s: K8s) -> list[Data]:
    return [
        value_at(container, "resources", "limits")
        for container in records_at(k8s.patch, "spec", "template", "spec", "containers")
        if container.get("name") != service.name
    ]


def _size(limits: list[Data]) -> model.Size:
    """The sum of some containers' limits. The LimitRange fills in those that are missing."""
    usual = stock().defaults.resources

    def given(resource: str, default: str) -> list[Data]:
        found = [value_at(each, resource) for each in limits]
        return [default if quantity is None else quantity for quantity in found]

    return model.Size(
        cpu=sum(map(quantities.millicores, given("cpu", usual.cpu_limit))),
        memory=sum(map(quantities.byte_count, given("memory", usual.memory_limit))),
    )


def _host_ports(services: list[Service]) -> dict[str, int | None]:
    """The ports that Compose publishes. A k8s service gets its own if that is still free."""
    ports: dict[str, int | None] = {
        each.name: each.port for each in services if each.settings.local
    }
    taken = set(ports.values())
    for service in services:
        if service.settings.k8s:
            wanted = (service.port, service.container_port)
            free = [
                port
                for port in wanted
                if port >= model.FIRST_UNPRIVILEGED_PORT and port not in taken
            ]
            ports[service.name] = free[0] if free else None
            taken.add(ports[service.name])
    return ports


def _compose_service(
    launcher: Launcher, service: Service, host_port: int | None, needs_host: bool
) -> model.ComposeService:
    local, k8s = service.settings.local, service.settings.k8s
    address = _ip(local.bind_address) if local else _LOOPBACK
    host = "localhost" if addresses.is_own_machine(address) else address
    url = f"{service.scheme}://{addresses.with_port(host, host_port or service.container_port)}"
    # Settings such as the extensions' endpoint name a service as the cluster does.
    domains = ("", ".svc", ".svc.cluster.local")
    aliases = [f"{k8s.service_name}.{k8s.namespace}{domain}" for domain in domains] if k8s else []
    if k8s and k8s.service_name != service.name:
        aliases.insert(0, k8s.service_name)
    return model.ComposeService(
        **dict(_container(launcher, service, "compose", url)),
        host_address=address,
        host_port=host_port,
        is_stopped=bool(k8s and k8s.replicas == 0),
        restarts=bool(k8s) or service.settings.auto_start,
        keeps_data=not k8s or bool(k8s.storage),
        pull_policy=k8s.image_pull_policy if k8s else None,
        limits=_size([{**_limits(k8s.resources or stock().defaults.resources)}]) if k8s else None,
        aliases=aliases,
        needs_host=needs_host,
    )


def _program(launcher: Launcher, service: Service, local: Local) -> model.Program:
    data_dir, binary = on_host(local.data_dir), local.binary_path
    # systemd looks for a bare name in the usual folders.
    binary = on_host(binary) if binary and "/" in binary else binary
    folder = "~/.config" if data_dir.startswith("~") else "/etc"
    usual = (
        f"{folder}/provisioning/{service.name}/{posixpath.basename(service.profile.config_file)}"
    )
    config_path = on_host(local.config_path or usual)
    url = addresses.url_of(service, "host") or ""
    process = launcher.process(
        service, Placement("host", _ip(local.bind_address), local.port, url, data_dir, config_path)
    )
    return model.Program(
        **dict(process),
        binary_path=binary,
        port=local.port,
        auto_start=service.settings.auto_start,
        writes_config=service.profile.host.writes_config,
        is_personal=any(path.startswith("~") for path in (data_dir, config_path, binary or "")),
    )


def _ip(address: str) -> str:
    return _LOOPBACK if address == "localhost" else address
