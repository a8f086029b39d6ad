"""A workload's pod, within the Pod Security Standard `restricted`."""

from provctl.core.data import Data
from provctl.exporters.kubernetes.metadata import selector
from provctl.plan import secret_references
from provctl.plan.model import FIRST_UNPRIVILEGED_PORT, Health, Probe, Text, Workload
from provctl.plan.records import Record, overlaid, present, records_at, text_at

# A first start may migrate a database. Liveness is not judged for this long.
_STARTUP_SECONDS = 300
_STARTUP_PERIOD = 5
_RESTRICTED: Record = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}


def config_name(workload: Workload) -> str:
    return f"{workload.deployment_name}-config"


def claim_name(workload: Workload) -> str:
    return f"{workload.deployment_name}-data"


def pod(workload: Workload) -> Record:
    volumes, mounts = _volumes(workload)
    spec: Record = {
        "serviceAccountName": workload.deployment_name,
        # Service links would set variables such as REGISTRY_PORT, which images take for settings.
        "enableServiceLinks": False,
        "imagePullSecrets": [{"name": workload.pull_secret}] if workload.pull_secret else None,
        "securityContext": _pod_security(workload),
        "topologySpreadConstraints": _spreading(workload) if workload.replicas > 1 else None,
        "containers": [_container(workload, mounts)],
        "volumes": volumes,
    }
    return present(spec)


def completed(container: Record) -> Record:
    """A container that a patch added or changed, as the server will admit it."""
    secured = overlaid({"securityContext": _RESTRICTED}, container)
    # Of two mounts at one path, or two entries for one port, the later is the patch's.
    mounts = {text_at(each, "mountPath"): each for each in records_at(container, "volumeMounts")}
    ports = {
        (str(each.get("containerPort")), text_at(each, "protocol") or "TCP"): each
        for each in records_at(container, "ports")
    }
    lists: Record = {"volumeMounts": [*mounts.values()], "ports": [*ports.values()]}
    return container | secured | present(lists)


def _pod_security(workload: Workload) -> Record:
    context: Record = {
        "runAsNonRoot": True,
        "runAsUser": workload.user,
        "runAsGroup": workload.user,
        "fsGroup": workload.user,
        "fsGroupChangePolicy": "OnRootMismatch",
        "seccompProfile": {"type": "RuntimeDefault"},
    }
    if any(port.target < FIRST_UNPRIVILEGED_PORT for port in workload.ports):
        context["sysctls"] = [{"name": "net.ipv4.ip_unprivileged_port_start", "value": "0"}]
    return context


def _spreading(workload: Workload) -> list[Data]:
    return [
        {
            "maxSkew": 1,
            "topologyKey": key,
            "whenUnsatisfiable": "ScheduleAnyway",
            "labelSelector": {"matchLabels": selector(workload)},
        }
        for key in ("kubernetes.io/hostname", "topology.kubernetes.io/zone")
    ]


def _container(workload: Workload, mounts: list[Data]) -> Record:
    carriers = secret_references.carriers(workload)

    def expandable(text: Text) -> str:
        return secret_references.join(
            text, secret_references.double_dollars, lambda secret: f"$({carriers[secret]})"
        )

    # `$(NAME)` sees only the variables above it, so the secrets come first.
    secrets = secret_references.secret_variables(workload)
    env: list[Data] = [
        {"name": name, "valueFrom": {"secretKeyRef": {"name": secret.secret, "key": secret.key}}}
        for name, secret in secrets.items()
    ]
    env += [
        {"name": name, "value": expandable(text)}
        for name, text in workload.env.items()
        if name not in secrets
    ]
    needs: Record = {
        "readOnlyRootFilesystem": workload.read_only or None,
        "capabilities": present({"add": [*workload.capabilities]}),
    }
    container: Record = {
        "name": workload.name,
        "image": workload.image,
        "imagePullPolicy": workload.pull_policy,
        "args": [expandable(text) for text in workload.args],
        "envFrom": [{"configMapRef": {"name": config_name(workload)}}]
        if workload.config.variables
        else None,
        "env": env,
        "ports": [
            {"name": port.name, "containerPort": port.target, "protocol": port.protocol}
            for port in workload.ports
        ],
        "resources": {"requests": {**workload.requests}, "limits": {**workload.limits}},
        **(_probes(workload.health) if workload.health else {}),
        "securityContext": overlaid(_RESTRICTED, present(needs)),
        "volumeMounts": mounts,
    }
    return present(container)


def _probes(health: Health) -> Record:
    def probe(target: Probe, period: int, failures: int) -> Record:
        return {
            "httpGet": {"path": target.path, "port": target.port},
            "periodSeconds": period,
            "timeoutSeconds": health.timeout,
            "failureThreshold": failures,
        }

    ready = probe(health.ready, health.interval, health.unhealthy_threshold)
    return {
        "startupProbe": probe(health.live, _STARTUP_PERIOD, _STARTUP_SECONDS // _STARTUP_PERIOD),
        "livenessProbe": probe(health.live, health.interval, health.unhealthy_threshold),
        # Kubernetes allows a threshold of successes on readiness alone.
        "readinessProbe": ready | {"successThreshold": health.healthy_threshold},
    }


def _volumes(workload: Workload) -> tuple[list[Data], list[Data]]:
    """The volumes and their mounts. A file is mounted alone, so that it hides no other."""
    sources: dict[str, tuple[str, Record, Record]] = {}
    config = workload.config
    if not config.variables:
        config_map: Record = {"configMap": {"name": config_name(workload)}}
        sources[config.path] = ("config", config_map, {"subPath": config.name, "readOnly": True})
    for name, folder in workload.writable.items():
        claim: Record = {"persistentVolumeClaim": {"claimName": claim_name(workload)}}
        sources[folder] = (
            name,
            claim if name == "data" and workload.storage else {"emptyDir": {}},
            {},
        )
    for path, secret in workload.secret_files.items():
        source: Record = {
            "secret": {
                "secretName": secret.secret,
                "items": [{"key": secret.key, "path": secret.key}],
                "defaultMode": 0o440,
            }
        }
        sources[path] = (
            secret.key.replace(".", "-"),
            source,
            {"subPath": secret.key, "readOnly": True},
        )
    # A folder is mounted before what is inside it.
    ordered = sorted(sources.items())
    return (
        [{"name": name, **source} for _, (name, source, _) in ordered],
        [{"name": name, "mountPath": path, **options} for path, (name, _, options) in ordered],
    )
