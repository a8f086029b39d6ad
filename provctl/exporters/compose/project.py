"""Every service that has an image, with its init steps and sidecars as services of their own."""

from typing import Any

from provctl import formats
from provctl.core.data import Fields, present
from provctl.exporters import notes
from provctl.exporters.compose import override
from provctl.exporters.compose.mounts import Mounts, has_inline_files, is_kept_on_disk
from provctl.exporters.compose.variables import Variables
from provctl.plan import quantities, secret_references
from provctl.plan.addresses import CONTAINER_HOST
from provctl.plan.model import Container, Mount, Plan, Port, Resources, Service
from provctl.plan.secret_references import double_dollars

_PULL_POLICIES = {"Always": "always", "IfNotPresent": "missing", "Never": "never"}
CONDITIONS = {
    "started": "service_started",
    "healthy": "service_healthy",
    "completed": "service_completed_successfully",
}
_PROFILE = "scheduled"
_OF_THE_NETWORK = ("network_mode", "extra_hosts", "dns", "dns_opt", "dns_search", "links")
# Docker refuses a container with less.
_LEAST_MEMORY = 6 * 2**20
_LEAST_CPU = 10


class ComposeFile:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._by_name = {service.name: service for service in plan.services}
        self._variables = Variables(plan)
        self._mounts = Mounts(plan.services, self._variables)
        self._taken = set(self._by_name)
        self._services = {
            name: one for each in plan.services for name, one in self._group(each).items()
        }

    def files(self, format: formats.Format) -> dict[str, str]:
        return {f"compose.{format}": self.stream(format)} if self._services else {}

    def stream(self, format: formats.Format) -> str:
        if not self._services:
            return ""
        declared = [override.declared_by(one) for one in self._services.values()]
        project: Fields = {
            "name": self._plan.name,
            "services": {**self._services},
            "configs": self._mounts.configs,
            "secrets": self._mounts.secrets,
            "volumes": self._mounts.volumes | {name: {} for names, _ in declared for name in names},
            "networks": {name: {} for _, names in declared for name in names},
        }
        return formats.write(present(override.for_project(project, self._plan.patch)), format)

    def notes(self) -> list[str]:
        services, names = self._plan.services, sorted(self._variables.names.values())
        containers = [(one, each) for one in services for each in one.containers]
        concerns = {
            "Compose has no schedules, so use `docker compose run` for": (
                one for one in services if one.schedule
            ),
            "`docker compose run` starts no sidecar, so name both to `docker compose up` for": (
                one for one, each in containers if one.schedule and each.role == "sidecar"
            ),
            "Compose cannot make the health check of": (
                one for one in services if one.main.probes and not _healthcheck(one.main)
            ),
            "Compose cannot copy files into a read-only root, so `read_only` is off for": (
                one
                for one, each in containers
                if each.security.read_only and has_inline_files(each)
            ),
            "Compose leaves out files that are no text, which need `type: host`, in": (
                one
                for one in services
                if any(isinstance(file.content, bytes) for file in one.files)
            ),
            "shared scratch space is a named volume, which lasts and has no size, in": (
                one
                for one, each in containers
                if any(is_kept_on_disk(one, each, mount) for mount in each.mounts)
            ),
            "a new volume is root's unless the image has that folder for its user, in": (
                one
                for one, each in containers
                if each.security.user and any(_is_named(one, each, mount) for mount in each.mounts)
            ),
        }
        return [
            *[f"Compose needs these environment variables: {', '.join(names)}"] * bool(names),
            *notes.on_optional_secrets(
                services, lambda _, wanted: f"set the variable {wanted.variable} for Compose"
            ),
            *(
                one
                for note, found in concerns.items()
                for one in notes.about((each.name for each in found), note)
            ),
            *notes.on_calls_to_itself(self._plan),
            *notes.on_unused_fields(services, "Compose", "k8s_config"),
            *notes.about(
                self._plan.on_host,
                "on Linux, no container reaches a host's service that is bound to 127.0.0.1",
            ),
        ]

    def _group(self, service: Service) -> dict[str, Fields]:
        """Each init step waits for the one before it, and a sidecar joins the service's network."""
        group: dict[str, tuple[Container, Fields]] = {}
        waits = self._waits(service)
        for each in service.containers[:-1]:
            name = secret_references.unused(f"{service.name}-{each.name}", self._taken)
            if each.role == "sidecar":
                own: Fields = {
                    "network_mode": f"service:{service.name}",
                    "depends_on": {service.name: {"condition": CONDITIONS["started"]}},
                }
            else:
                own = {"restart": "no", "depends_on": waits}
                waits = waits | {name: {"condition": CONDITIONS["completed"]}}
            group[name] = each, self._container(service, each, own)
        own = {
            "ports": [_published(port) for port in service.ports if port.published],
            "healthcheck": _healthcheck(service.main),
            "depends_on": waits,
            "networks": {"default": {"aliases": [*service.aliases]}} if service.aliases else None,
            **self._to_host(),
        }
        main = override.patched(present(self._container(service, service.main, own)), service.patch)
        if "network_mode" in main:
            main.pop("networks", None)
        main = override.with_limits_agreed(main, service.patch)
        return {service.name: _keeping_every_variable(main)} | {
            name: _keeping_every_variable(present(one | _shared(main, each, service)))
            for name, (each, one) in group.items()
        }

    def _to_host(self) -> Fields:
        return {"extra_hosts": [f"{CONTAINER_HOST}:host-gateway"]} if self._plan.on_host else {}

    def _waits(self, service: Service) -> Fields:
        waits: Fields = {}
        for connection in service.connections:
            callee, wait = self._by_name.get(connection.callee), connection.wait
            if callee and callee.replicas and wait != "none":
                is_blind = wait == "healthy" and not _healthcheck(callee.main)
                waits[callee.name] = {"condition": CONDITIONS["started" if is_blind else wait]}
        return waits

    def _container(self, service: Service, container: Container, own: Fields) -> Fields:
        """`own` are the fields that depend on the container's role."""
        security, settings, build = container.security, container.settings, container.build
        variables = (settings.variables if settings else None) or {}
        # An init step that is built too would race the service for the image's name.
        is_named = container.role == "main" or build is None
        is_kept_up = service.auto_start and service.kind != "job"
        fields: Fields = {
            "image": container.image if is_named else None,
            "build": _with_text_kept(build.model_dump(exclude_defaults=True)) if build else None,
            "pull_policy": _PULL_POLICIES[service.pull_policy] if service.pull_policy else None,
            "profiles": [_PROFILE] if service.schedule else None,
            "restart": "unless-stopped" if is_kept_up else "no",
            "entrypoint": [self._variables.interpolated(text) for text in container.command],
            "command": [self._variables.interpolated(text) for text in container.args],
            "working_dir": _with_text_kept(container.working_dir),
            "user": _user(container),
            "environment": {
                **_with_text_kept(variables),
                # With no value it is passed on if it is set, and never blanks a stored one.
                **({wanted.variable: None} if (wanted := container.optional_secret) else {}),
                **{
                    name: self._variables.interpolated(text) for name, text in container.env.items()
                },
            },
            "ports": None,
            **self._mounts.of(service, container),
            **dict.fromkeys(("healthcheck", "depends_on", "networks", "extra_hosts")),
            "stop_grace_period": None
            if service.stop_timeout is None
            else f"{service.stop_timeout}s",
            "read_only": (security.read_only and not has_inline_files(container)) or None,
            "security_opt": ["no-new-privileges:true"],
            "cap_drop": ["ALL"] if security.is_confined else None,
            "cap_add": [*security.capabilities],
            "deploy": present(
                {
                    "replicas": 0 if service.replicas == 0 else None,
                    "resources": _resources(container.resources) if container.resources else None,
                }
            ),
            # An inline config is no part of what `up` compares.
            "labels": present(
                {
                    "provctl.checksum": None
                    if variables and not service.files
                    else service.checksum()
                }
            ),
        }
        return fields | own


export = ComposeFile


def _shared(main: Fields, companion: Container, service: Service) -> Fields:
    """What a pod's containers have in common, from the service as it is patched."""
    shared: Fields = {"profiles": main.get("profiles")}
    if (companion.image, companion.build) == (service.main.image, service.main.build):
        shared["platform"] = main.get("platform")
    if companion.role != "sidecar":
        # The aliases and addresses on them are the service's alone.
        networks = override.networks_of(main)
        shared["networks"] = None if networks == ["default"] else [*networks]
        shared |= {key: main.get(key) for key in _OF_THE_NETWORK}
    return shared


def _is_named(service: Service, container: Container, mount: Mount) -> bool:
    is_lasting = mount.volume.type == "persistent" or is_kept_on_disk(service, container, mount)
    return is_lasting and not mount.read_only


def _with_text_kept(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_text_kept(item) for key, item in value.items()}
    return double_dollars(value) if isinstance(value, str) else value


def _keeping_every_variable(service: Fields) -> Fields:
    """In a record, Compose takes a name that starts with `x-` for an extension, and drops it."""
    environment = service.get("environment")
    if not (isinstance(environment, dict) and any(name.startswith("x-") for name in environment)):
        return service
    lines = [name if text is None else f"{name}={text}" for name, text in environment.items()]
    return service | {"environment": [*lines]}


def _user(container: Container) -> str | None:
    user, group = container.security.user, container.security.group
    return None if user is None else f"{user}" if group is None else f"{user}:{group}"


def _published(port: Port) -> str:
    assert port.published is not None
    address, number = port.published.address, port.published.port
    address = f"[{address}]" if ":" in address else address
    return f"{address}:{number or ''}:{port.target}{'/udp' if port.protocol == 'udp' else ''}"


def _healthcheck(container: Container) -> Fields:
    probe = next((one for one in container.probes if one.purpose == "readiness"), None)
    if probe is None or not (probe.command or probe.script):
        return {}
    words = ["CMD-SHELL", probe.script] if probe.script else ["CMD", *probe.command]
    if words[1:-1] == ["/bin/sh", "-c"]:
        words = ["CMD-SHELL", words[-1]]  # the same, as Compose files have it
    fields: Fields = {
        "test": [double_dollars(word) for word in words],
        "interval": f"{probe.interval}s",
        "timeout": f"{probe.timeout}s",
        "retries": probe.failures,
        "start_period": f"{probe.start_period}s" if probe.start_period else None,
    }
    return present(fields)


def _resources(resources: Resources) -> Fields:
    """To Kubernetes and Compose alike, a limit of 0 is none."""
    cpu = quantities.millicores(resources.limits.get("cpu"))
    memory = quantities.byte_count(resources.limits.get("memory"))
    fields: Fields = {
        "cpus": str(max(cpu, _LEAST_CPU) / 1000) if cpu else None,
        "memory": str(max(memory, _LEAST_MEMORY)) if memory else None,
    }
    return present({"limits": present(fields)})
