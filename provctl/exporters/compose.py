"""The Compose target: one self-contained file that runs every service with an image."""

from collections import Counter

from provctl import formats
from provctl.core.data import Data, Fields, present
from provctl.plan import quantities, secret_references
from provctl.plan.addresses import CONTAINER_HOST
from provctl.plan.model import Container, Plan, Port, Resources, SecretKey, Service, Text
from provctl.plan.secret_references import double_dollars

_PULL_POLICIES = {"Always": "always", "IfNotPresent": "missing", "Never": "never"}
# Every shell sets these, so a secret of that name would silently get the wrong value.
_SHELL_VARIABLES = ("HOME", "HOSTNAME", "LANG", "LOGNAME", "PATH", "PWD", "SHELL", "TERM", "USER")
# Docker refuses a container with less.
_LEAST_MEMORY = 6 * 2**20
_LEAST_CPU = 10


class Project:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._containers = [each for service in plan.services for each in service.containers]
        self._variables = self._name_variables()

    def files(self, format: formats.Format) -> dict[str, str]:
        return {f"compose.{format}": self.stream(format)} if self._plan.services else {}

    def stream(self, format: formats.Format) -> str:
        return formats.write(self._project(), format) if self._plan.services else ""

    def notes(self) -> list[str]:
        names = sorted(self._variables.values())
        return [f"Compose needs these environment variables: {', '.join(names)}"] if names else []

    def _project(self) -> Fields:
        services = self._plan.services
        fields: Fields = {
            "name": self._plan.name,
            "services": {each.name: self._service(each) for each in services},
            "configs": {
                each.name: {"content": double_dollars(each.main.settings.text)}
                for each in services
                if not each.main.settings.variables
            },
            "secrets": {
                _secret_name(secret): {"environment": self._variables[secret]}
                for secret in self._file_secrets()
            },
            "volumes": {
                f"{each.name}-{volume.name}": {}
                for each in services
                for volume in each.volumes
                if volume.type == "persistent"
            },
        }
        return present(fields)

    def _file_secrets(self) -> list[SecretKey]:
        return list(dict.fromkeys(file.secret for each in self._containers for file in each.files))

    def _name_variables(self) -> dict[SecretKey, str]:
        """The variable that holds each secret: its key, with the Secret's name where needed."""
        own = {f"{each.name}-secrets" for each in self._plan.services}
        referred = [one for each in self._containers for one in secret_references.secrets_of(each)]
        secrets = list(dict.fromkeys(referred + self._file_secrets()))
        short = {
            one: secret_references.variable_name(one.key) for one in secrets if one.secret in own
        }
        uses = Counter([*short.values(), *_SHELL_VARIABLES])
        names = {secret: name for secret, name in short.items() if uses[name] == 1}
        taken = {*names.values(), *_SHELL_VARIABLES}
        for secret in secrets:
            if secret not in names:
                long = secret_references.variable_name(secret.secret, secret.key)
                names[secret] = secret_references.unused(long, taken)
        return names

    def _interpolated(self, text: Text) -> str:
        return secret_references.join(
            text, double_dollars, lambda secret: f"${{{self._variables[secret]}:?}}"
        )

    def _service(self, service: Service) -> Fields:
        main, settings = service.main, service.main.settings
        variables = {
            name: double_dollars(text) for name, text in (settings.variables or {}).items()
        }
        fields: Fields = {
            "image": main.image,
            "pull_policy": _PULL_POLICIES[service.pull_policy] if service.pull_policy else None,
            "restart": "unless-stopped" if service.auto_start else "no",
            "command": [self._interpolated(text) for text in main.args],
            "environment": {
                **variables,
                **{name: self._interpolated(text) for name, text in main.env.items()},
            },
            "ports": [_published(port) for port in service.ports if port.published],
            "configs": None if variables else [{"source": service.name, "target": settings.path}],
            "secrets": [
                {"source": _secret_name(file.secret), "target": double_dollars(file.path)}
                for file in main.files
            ],
            "volumes": _volumes(service, main),
            "healthcheck": _healthcheck(main),
            "networks": {"default": {"aliases": [*service.aliases]}} if service.aliases else None,
            "extra_hosts": [f"{CONTAINER_HOST}:host-gateway"] if self._plan.on_host else None,
            "security_opt": ["no-new-privileges:true"],
            # An unknown image may start as root, and need its capabilities to stop being root.
            "cap_drop": ["ALL"] if main.security.read_only else None,
            "cap_add": [*main.security.capabilities],
            "deploy": present(
                {
                    "replicas": 0 if service.replicas == 0 else None,
                    "resources": _resources(main.resources) if main.resources else None,
                }
            ),
        }
        return present(fields)


export = Project


def _secret_name(secret: SecretKey) -> str:
    return f"{secret.secret}-{secret.key}"


def _published(port: Port) -> str:
    assert port.published is not None
    address, number = port.published.address, port.published.port
    address = f"[{address}]" if ":" in address else address
    return f"{address}:{number or ''}:{port.target}{'/udp' if port.protocol == 'udp' else ''}"


def _volumes(service: Service, container: Container) -> list[Data]:
    volumes: list[Data] = []
    for mount in container.mounts:
        volume, target = mount.volume, double_dollars(mount.path)
        if volume.type == "persistent":
            source = f"{service.name}-{volume.name}"
            volumes.append({"type": "volume", "source": source, "target": target})
        elif volume.type == "scratch":
            # Unlike a new volume, this is writable whichever user the image runs as.
            volumes.append({"type": "tmpfs", "target": target})
    return volumes


def _healthcheck(container: Container) -> Fields | None:
    probe = next((one for one in container.probes if one.purpose == "liveness"), None)
    if probe is None or probe.script is None:
        return None
    return {
        "test": ["CMD-SHELL", double_dollars(probe.script)],
        "interval": f"{probe.interval}s",
        "timeout": f"{probe.timeout}s",
        "retries": probe.failures,
    }


def _resources(resources: Resources) -> Fields:
    """To Kubernetes and Compose alike, a limit of 0 is none."""
    cpu = quantities.millicores(resources.limits.get("cpu"))
    memory = quantities.byte_count(resources.limits.get("memory"))
    fields: Fields = {
        "cpus": str(max(cpu, _LEAST_CPU) / 1000) if cpu else None,
        "memory": str(max(memory, _LEAST_MEMORY)) if memory else None,
    }
    return present({"limits": present(fields)})
