"""The Compose target: one self-contained file that runs every service with an image."""

from collections import Counter

from provctl.core.data import Data
from provctl.plan import secret_references
from provctl.plan.addresses import CONTAINER_HOST
from provctl.plan.model import ComposeService, Health, Plan, SecretKey, Size, Text
from provctl.plan.records import Record, present
from provctl.plan.secret_references import double_dollars

_PULL_POLICIES = {"Always": "always", "IfNotPresent": "missing", "Never": "never"}
# Every shell sets these, so a secret of that name would silently get the wrong value.
_SHELL_VARIABLES = ("HOME", "HOSTNAME", "LANG", "LOGNAME", "PATH", "PWD", "SHELL", "TERM", "USER")
# Docker refuses a container with less.
_LEAST_MEMORY = 6 * 2**20
_LEAST_CPU = 10


def project(plan: Plan) -> Record:
    variables = _variables(plan)
    files = _file_secrets(plan)
    fields: Record = {
        "name": plan.name,
        "services": {each.name: _service(each, variables) for each in plan.containers},
        "configs": {
            each.name: {"content": double_dollars(each.config.text)}
            for each in plan.containers
            if not each.config.variables
        },
        "secrets": {_secret_name(secret): {"environment": variables[secret]} for secret in files},
        "volumes": {f"{each.name}-data": {} for each in plan.containers if each.keeps_data},
    }
    return present(fields)


def notes(plan: Plan) -> list[str]:
    names = sorted(_variables(plan).values())
    return [f"Compose needs these environment variables: {', '.join(names)}"] if names else []


def _file_secrets(plan: Plan) -> list[SecretKey]:
    return secret_references.secrets_in(
        tuple(each.secret_files.values()) for each in plan.containers
    )


def _variables(plan: Plan) -> dict[SecretKey, str]:
    """The variable that holds each secret: its key, with the Secret's name where that is needed."""
    own = {f"{each.name}-secrets" for each in plan.containers}
    referred = [secret for each in plan.containers for secret in secret_references.secrets_of(each)]
    secrets = list(dict.fromkeys(referred + _file_secrets(plan)))
    short = {
        secret: secret_references.variable_name(secret.key)
        for secret in secrets
        if secret.secret in own
    }
    uses = Counter([*short.values(), *_SHELL_VARIABLES])
    names = {secret: name for secret, name in short.items() if uses[name] == 1}
    taken = {*names.values(), *_SHELL_VARIABLES}
    for secret in secrets:
        if secret not in names:
            names[secret] = secret_references.unused(
                secret_references.variable_name(secret.secret, secret.key), taken
            )
    return names


def _secret_name(secret: SecretKey) -> str:
    return f"{secret.secret}-{secret.key}"


def _service(service: ComposeService, variables: dict[SecretKey, str]) -> Record:
    def interpolated(text: Text) -> str:
        return secret_references.join(
            text, double_dollars, lambda secret: f"${{{variables[secret]}:?}}"
        )

    config = service.config
    settings = {name: double_dollars(text) for name, text in (config.variables or {}).items()}
    fields: Record = {
        "image": service.image,
        "pull_policy": _PULL_POLICIES[service.pull_policy] if service.pull_policy else None,
        "restart": "unless-stopped" if service.restarts else "no",
        "command": [interpolated(text) for text in service.args],
        "environment": {
            **settings,
            **{name: interpolated(text) for name, text in service.env.items()},
        },
        "ports": _ports(service),
        "configs": None if config.variables else [{"source": service.name, "target": config.path}],
        "secrets": [
            {"source": _secret_name(secret), "target": double_dollars(path)}
            for path, secret in service.secret_files.items()
        ],
        "volumes": _volumes(service),
        "healthcheck": _healthcheck(service.health) if service.health else None,
        "networks": {"default": {"aliases": [*service.aliases]}} if service.aliases else None,
        "extra_hosts": [f"{CONTAINER_HOST}:host-gateway"] if service.needs_host else None,
        "security_opt": ["no-new-privileges:true"],
        # An unknown image may start as root, and need its capabilities to stop being root.
        "cap_drop": ["ALL"] if service.read_only else None,
        "cap_add": [*service.capabilities],
        "deploy": present(
            {
                "replicas": 0 if service.is_stopped else None,
                "resources": _resources(service.limits) if service.limits else None,
            }
        ),
    }
    return present(fields)


def _ports(service: ComposeService) -> list[Data]:
    address = f"[{service.host_address}]" if ":" in service.host_address else service.host_address
    main = service.ports[0].target
    return [
        f"{address}:{service.host_port or ''}:{main}{'/udp' if port.protocol == 'UDP' else ''}"
        for port in service.ports
        if port.target == main
    ]


def _volumes(service: ComposeService) -> list[Data]:
    volumes: list[Data] = []
    for name, folder in service.writable.items():
        target = double_dollars(folder)
        if name == "data" and service.keeps_data:
            volumes.append({"type": "volume", "source": f"{service.name}-data", "target": target})
        elif name in ("audit", "cache", "data"):
            # Unlike a new volume, this is writable whichever user the image runs as.
            volumes.append({"type": "tmpfs", "target": target})
    return volumes


def _healthcheck(health: Health) -> Record | None:
    if health.command is None:
        return None
    return {
        "test": ["CMD-SHELL", double_dollars(health.command)],
        "interval": f"{health.interval}s",
        "timeout": f"{health.timeout}s",
        "retries": health.unhealthy_threshold,
    }


def _resources(limits: Size) -> Record:
    """To Kubernetes and Compose alike, a limit of 0 is none."""
    fields: Record = {
        "cpus": str(max(limits.cpu, _LEAST_CPU) / 1000) if limits.cpu else None,
        "memory": str(max(limits.memory, _LEAST_MEMORY)) if limits.memory else None,
    }
    return present({"limits": present(fields)})
