"""A service's pod, within the Pod Security Standard `restricted`."""

from provctl.core.data import Data, Fields, overlay, present, records_at, text_at
from provctl.exporters.kubernetes import volumes
from provctl.exporters.kubernetes.metadata import selector
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan import secret_references
from provctl.plan.model import FIRST_UNPRIVILEGED_PORT, Container, Probe, Resources, Service, Text

# A first start may migrate a database. Liveness is not judged for this long.
_STARTUP_SECONDS = 300
_STARTUP_PERIOD = 5
_RESTRICTED: Fields = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}}


def pod(service: Service) -> Fields:
    spec: Fields = {
        "serviceAccountName": service.workload_name,
        # Service links would set variables such as REGISTRY_PORT, which images take for settings.
        "enableServiceLinks": False,
        "imagePullSecrets": [{"name": service.pull_secret}] if service.pull_secret else None,
        "securityContext": _pod_security(service),
        "topologySpreadConstraints": _spreading(service) if service.replicas > 1 else None,
        "containers": [_container(service, each) for each in service.containers],
        "volumes": volumes.volumes(service),
    }
    return present(spec)


def complete(container: Fields) -> None:
    """Give a container that a patch added or changed what the server asks of it."""
    container["securityContext"] = _over(_RESTRICTED, container.get("securityContext", {}))
    # Of two mounts at one path, or two entries for one port, the later is the patch's.
    mounts = {text_at(each, "mountPath"): each for each in records_at(container, "volumeMounts")}
    ports = {
        (str(each.get("containerPort")), text_at(each, "protocol") or "TCP"): each
        for each in records_at(container, "ports")
    }
    container.update(present({"volumeMounts": [*mounts.values()], "ports": [*ports.values()]}))


def _over(defaults: Data, own: Data) -> Data:
    """As `overlay`, but a record still knows where it was written."""
    if not (isinstance(defaults, dict) and isinstance(own, dict)):
        return own
    fields = defaults | {key: _over(defaults.get(key), value) for key, value in own.items()}
    return own.holding(fields) if isinstance(own, Traced) else fields


def _pod_security(service: Service) -> Fields:
    user = service.main.security.user
    context: Fields = {
        "runAsNonRoot": True,
        "runAsUser": user,
        "runAsGroup": user,
        "fsGroup": user,
        "fsGroupChangePolicy": "OnRootMismatch",
        "seccompProfile": {"type": "RuntimeDefault"},
    }
    if any(port.target < FIRST_UNPRIVILEGED_PORT for port in service.ports):
        context["sysctls"] = [{"name": "net.ipv4.ip_unprivileged_port_start", "value": "0"}]
    return context


def _spreading(service: Service) -> list[Data]:
    return [
        {
            "maxSkew": 1,
            "topologyKey": key,
            "whenUnsatisfiable": "ScheduleAnyway",
            "labelSelector": {"matchLabels": selector(service)},
        }
        for key in ("kubernetes.io/hostname", "topology.kubernetes.io/zone")
    ]


def _container(service: Service, container: Container) -> Fields:
    carriers = secret_references.carriers(container)

    def expandable(text: Text) -> str:
        return secret_references.join(
            text, secret_references.double_dollars, lambda secret: f"$({carriers[secret]})"
        )

    # `$(NAME)` sees only the variables above it, so the secrets come first.
    secrets = secret_references.secret_variables(container)
    env: list[Data] = [
        {"name": name, "valueFrom": {"secretKeyRef": {"name": secret.secret, "key": secret.key}}}
        for name, secret in secrets.items()
    ]
    env += [
        {"name": name, "value": expandable(text)}
        for name, text in container.env.items()
        if name not in secrets
    ]
    needs: Fields = {
        "readOnlyRootFilesystem": container.security.read_only or None,
        "capabilities": present({"add": [*container.security.capabilities]}),
    }
    from_settings: Data = [{"configMapRef": {"name": volumes.settings_name(service)}}]
    fields: Fields = {
        "name": container.name,
        "image": container.image,
        "imagePullPolicy": service.pull_policy,
        "args": [expandable(text) for text in container.args],
        "envFrom": from_settings if container.settings.variables else None,
        "env": env,
        "ports": [
            Traced(
                {
                    "name": port.name,
                    "containerPort": port.target,
                    "protocol": port.protocol.upper(),
                },
                port.origin,
            )
            for port in service.ports
        ],
        "resources": _resources(container.resources) if container.resources else None,
        **{key: value for probe in container.probes for key, value in _probes(probe).items()},
        "securityContext": overlay(_RESTRICTED, present(needs)),
        "volumeMounts": volumes.mounts(service, container),
    }
    return Traced(present(fields), container.origin, container.origins)


def _resources(resources: Resources) -> Fields:
    def bound(amounts: dict[str, str], word: str) -> Fields:
        origins = {name: resources.origins[f"{name}_{word}"] for name in amounts}
        return Traced({**amounts}, resources.origin, origins)

    return {
        "requests": bound(resources.requests, "request"),
        "limits": bound(resources.limits, "limit"),
    }


def _probes(probe: Probe) -> Fields:
    def timed(period: int, failures: int, **more: Data) -> Fields:
        fields: Fields = {
            "httpGet": {"path": probe.path, "port": probe.port},
            "periodSeconds": period,
            "timeoutSeconds": probe.timeout,
            "failureThreshold": failures,
        }
        return Traced(fields | more, probe.origin)

    if probe.purpose == "readiness":
        # Kubernetes allows a threshold of successes on readiness alone.
        return {
            "readinessProbe": timed(
                probe.interval, probe.failures, successThreshold=probe.successes
            )
        }
    return {
        "startupProbe": timed(_STARTUP_PERIOD, _STARTUP_SECONDS // _STARTUP_PERIOD),
        "livenessProbe": timed(probe.interval, probe.failures),
    }
