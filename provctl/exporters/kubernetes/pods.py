"""A service's pod."""

import math

from provctl.core.data import Data, FieldPath, Fields, overlay, present, records_at, text_at
from provctl.exporters.kubernetes import volumes
from provctl.exporters.kubernetes.metadata import NODE_LABEL, Owner, selector
from provctl.exporters.kubernetes.patches import patch_of
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan import secret_references
from provctl.plan.model import (
    FIRST_UNPRIVILEGED_PORT,
    Container,
    Probe,
    Resources,
    Security,
    Service,
    Text,
)

# A first start may migrate a database. Liveness is not judged for this long.
STARTUP_SECONDS = 300
STARTUP_PERIOD = 5
_LOW_PORTS: Fields = {"name": "net.ipv4.ip_unprivileged_port_start", "value": "0"}
_NODE, _ZONE = "kubernetes.io/hostname", "topology.kubernetes.io/zone"
_CONFINED: Fields = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}


def pod(owner: Owner) -> Fields:
    service = owner.service
    *others, main = [_container(owner, each) for each in service.containers]
    affinity = _on_one_node(owner.node) if owner.node else None
    spec: Fields = {
        "serviceAccountName": service.workload_name,
        # Service links would set variables such as REGISTRY_PORT, which images take for settings.
        "enableServiceLinks": False,
        "imagePullSecrets": [{"name": service.pull_secret}] if service.pull_secret else None,
        "restartPolicy": "OnFailure" if service.kind == "job" else None,
        "terminationGracePeriodSeconds": service.stop_timeout,
        "securityContext": _pod_security(service, owner.file_group),
        "affinity": affinity,
        "topologySpreadConstraints": _spreading(service)
        if has_several(service) and not affinity
        else None,
        "initContainers": [*others],
        "containers": [main],
        "volumes": volumes.volumes(owner),
    }
    return present(spec)


def has_several(service: Service) -> bool:
    return (
        service.kind != "job"
        and (service.scaling.most if service.scaling else service.replicas) > 1
    )


def confine(container: Fields) -> None:
    """Give a container that a patch added or changed what `restricted` asks of it."""
    container["securityContext"] = _over(_CONFINED, container.get("securityContext", {}))


def spare_the_node(pod: Fields) -> None:
    """On the node's own network, the server refuses the setting that opens the low ports."""
    context = pod.get("securityContext")
    if pod.get("hostNetwork") is True and isinstance(context, dict):
        context["sysctls"] = [one for one in records_at(context, "sysctls") if one != _LOW_PORTS]
        if not context["sysctls"]:
            del context["sysctls"]


def _over(defaults: Data, own: Data) -> Data:
    """As `overlay`, but a record still knows where it was written."""
    if not (isinstance(defaults, dict) and isinstance(own, dict)):
        return own
    fields = defaults | {key: _over(defaults.get(key), value) for key, value in own.items()}
    return own.holding(fields) if isinstance(own, Traced) else fields


def _pod_security(service: Service, file_group: int | None) -> Fields:
    security = service.main.security
    has_low_port = any(port.target < FIRST_UNPRIVILEGED_PORT for port in service.ports)
    context: Fields = {
        "runAsNonRoot": True if security.user else None,
        "runAsUser": security.user,
        "runAsGroup": security.group,
        "fsGroup": file_group,
        "fsGroupChangePolicy": None if file_group is None else "OnRootMismatch",
        "seccompProfile": {"type": "RuntimeDefault"},
        "sysctls": [{**_LOW_PORTS}] * has_low_port,
    }
    return Traced(present(context), fields=_origins(security))


def _origins(security: Security) -> dict[str, FieldPath]:
    names = {"runAsUser": "user", "runAsGroup": "group", "capabilities": "capabilities"}
    return {key: (*security.origin, name) for key, name in names.items()}


def _spreading(service: Service) -> list[Data]:
    return [
        {
            "maxSkew": 1,
            "topologyKey": key,
            "whenUnsatisfiable": "ScheduleAnyway",
            "labelSelector": {"matchLabels": selector(service)},
        }
        for key in (_NODE, _ZONE)
    ]


def _on_one_node(name: str) -> Fields:
    """The first pod to come meets the term itself, and so may go anywhere."""
    term: Fields = {"topologyKey": _NODE, "labelSelector": {"matchLabels": {NODE_LABEL: name}}}
    return {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}


def _container(owner: Owner, container: Container) -> Fields:
    service, settings = owner.service, container.settings
    overridden = [
        text_at(one, "name") for one in records_at(patch_of(service, container.name), "env")
    ]
    carriers = secret_references.carriers(container, overridden)

    def expandable(text: Text) -> str:
        return secret_references.join(
            text, secret_references.double_dollars, lambda secret: f"$({carriers[secret]})"
        )

    # `$(NAME)` sees only the variables above it, so the secrets come first.
    secrets = secret_references.secret_variables(container, overridden)
    env: list[Data] = [
        {"name": name, "valueFrom": {"secretKeyRef": {"name": secret.secret, "key": secret.key}}}
        for name, secret in secrets.items()
    ]
    if (wanted := container.optional_secret) and wanted.variable not in overridden:
        source: Fields = {"name": wanted.secret.secret, "key": wanted.secret.key, "optional": True}
        env.append({"name": wanted.variable, "valueFrom": {"secretKeyRef": source}})
    env += [
        {"name": name, "value": expandable(text)}
        for name, text in container.env.items()
        if name not in secrets
    ]
    from_settings: Data = [{"configMapRef": {"name": volumes.settings_name(service)}}]
    fields: Fields = {
        "name": container.name,
        "image": container.image,
        "imagePullPolicy": service.pull_policy,
        "restartPolicy": "Always" if container.role == "sidecar" else None,
        "command": [expandable(text) for text in container.command],
        "args": [expandable(text) for text in container.args],
        "workingDir": container.working_dir,
        "envFrom": from_settings if settings and settings.variables else None,
        "env": env,
        "ports": _ports(service) if container.role == "main" else None,
        "resources": _resources(container.resources) if container.resources else None,
        **{key: value for probe in container.probes for key, value in _probes(probe).items()},
        "securityContext": _container_security(container.security, service.main.security),
        "volumeMounts": volumes.mounts(owner, container),
    }
    return Traced(present(fields), container.origin, container.origins)


def _container_security(own: Security, pod: Security) -> Fields:
    needs: Fields = {
        "readOnlyRootFilesystem": own.read_only or None,
        "capabilities": present({"add": [*own.capabilities]}),
    }
    if own.user is not None and (own.user, own.group) != (pod.user, pod.group):
        needs |= {"runAsNonRoot": own.user != 0, "runAsUser": own.user, "runAsGroup": own.group}
    return Traced(overlay(_CONFINED if own.is_confined else {}, present(needs)), (), _origins(own))


def _ports(service: Service) -> list[Data]:
    """Two names may stand for one port of the container."""
    first = {(port.target, port.protocol): port for port in reversed(service.ports)}
    return [
        Traced(
            {"name": port.name, "containerPort": port.target, "protocol": port.protocol.upper()},
            port.origin,
        )
        for port in service.ports
        if first[port.target, port.protocol] is port
    ]


def _resources(resources: Resources) -> Fields:
    def bound(amounts: dict[str, str], word: str) -> Fields:
        origins = {name: resources.origins[f"{name}_{word}"] for name in ("cpu", "memory")}
        return Traced({**amounts}, resources.origin, origins)

    return present(
        {
            "requests": bound(resources.requests, "request"),
            "limits": bound(resources.limits, "limit"),
        }
    )


def _probes(probe: Probe) -> Fields:
    def timed(period: int, failures: int, **more: Data) -> Fields:
        timing: Fields = {
            "periodSeconds": period,
            "timeoutSeconds": probe.timeout,
            "failureThreshold": failures,
        }
        return Traced(_question(probe) | timing | more, probe.origin)

    if probe.purpose == "readiness":
        # Kubernetes allows a threshold of successes on readiness alone.
        return {
            "readinessProbe": timed(
                probe.interval, probe.failures, successThreshold=probe.successes
            )
        }
    attempts = math.ceil((probe.start_period or STARTUP_SECONDS) / STARTUP_PERIOD)
    return {
        # The first attempt comes at once, so one alone would allow no time at all.
        "startupProbe": timed(STARTUP_PERIOD, max(attempts, 2)),
        "livenessProbe": timed(probe.interval, probe.failures),
    }


def _question(probe: Probe) -> Fields:
    if probe.kind == "command":
        return {
            "exec": {"command": [secret_references.double_dollars(one) for one in probe.command]}
        }
    if probe.kind in ("tcp", "grpc"):
        return {"tcpSocket" if probe.kind == "tcp" else "grpc": {"port": probe.port}}
    request: Fields = {
        "path": probe.path,
        "port": probe.port,
        "scheme": "HTTPS" if probe.kind == "https" else None,
        "httpHeaders": [{"name": name, "value": text} for name, text in probe.headers.items()],
    }
    return {"httpGet": present(request)}
