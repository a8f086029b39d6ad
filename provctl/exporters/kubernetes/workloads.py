"""The objects of one service."""

import hashlib
import re

from provctl.core.data import Fields, present, records_at
from provctl.exporters.kubernetes import pods, volumes
from provctl.exporters.kubernetes.metadata import Owner, selector
from provctl.exporters.kubernetes.patches import patched
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.model import Route, Service

_VERSION = re.compile(r":([A-Za-z0-9](?:[\w.-]{0,61}[A-Za-z0-9])?)$")


def objects(owner: Owner, *, can_surge: bool = True) -> list[Traced]:
    """`can_surge` says whether the quota has room for one more pod during a rollout."""
    service = owner.service
    found = [
        owner.new("ServiceAccount", {"automountServiceAccountToken": False}),
        *volumes.objects(owner),
        _with_patch(owner.new("Deployment", _deployment(service, can_surge)), service),
        owner.new_for_clients("Service", _service(service)),
    ]
    if service.replicas > 1:
        # Unlike `minAvailable`, this never blocks a drain, however the workload is scaled.
        budget: Fields = {"maxUnavailable": 1, "selector": {"matchLabels": selector(service)}}
        found.append(owner.new("PodDisruptionBudget", {"spec": budget}))
    for route in service.routes:
        found.append(
            owner.new_for_clients("Ingress", _ingress(service, route), origin=route.origin)
        )
    return found


def _deployment(service: Service, can_surge: bool) -> Fields:
    # The workspace's name stays off the pods, so that renaming it restarts nothing.
    version = _VERSION.search((service.main.image or "").partition("@")[0])
    pod_labels = selector(service) | {
        "app.kubernetes.io/managed-by": "provctl",
        "app.kubernetes.io/version": version[1] if version else None,
    }
    checksum = hashlib.sha256(service.main.settings.text.encode()).hexdigest()
    spec: Fields = {
        "replicas": service.replicas,
        "selector": {"matchLabels": selector(service)},
        "strategy": _strategy(service, can_surge),
        "template": {
            "metadata": {
                "labels": present(pod_labels),
                "annotations": {"checksum/config": checksum},
            },
            "spec": pods.pod(service),
        },
    }
    return {"spec": Traced(spec, fields={"replicas": service.origins["replicas"]})}


def _with_patch(workload: Traced, service: Service) -> Traced:
    if not service.patch:
        return workload
    workload = patched(workload, service.patch, service.origins["patch"])
    for field in ("initContainers", "containers"):
        for container in records_at(workload, "spec", "template", "spec", field):
            pods.complete(container)
    return workload


def _strategy(service: Service, can_surge: bool) -> Fields:
    if any(volume.type == "persistent" for volume in service.volumes):
        return {"type": "Recreate"}
    # Spelt out, because a server-side apply cannot remove the server's defaults, and those would
    # forbid a later change to Recreate.
    pace: Fields = {"maxSurge": int(can_surge), "maxUnavailable": int(not can_surge)}
    return {"type": "RollingUpdate", "rollingUpdate": pace}


def _service(service: Service) -> Fields:
    return {
        "spec": {
            "type": "ClusterIP",
            "selector": selector(service),
            "ports": [
                Traced(
                    {
                        "name": port.name,
                        "protocol": port.protocol.upper(),
                        "port": port.number,
                        "targetPort": port.target,
                    },
                    port.origin,
                )
                for port in service.ports
            ],
        }
    }


def _ingress(service: Service, route: Route) -> Fields:
    backend: Fields = {
        "service": {"name": service.host_name, "port": {"number": route.port.number}}
    }
    path: Fields = {"path": "/", "pathType": "Prefix", "backend": backend}
    rule: Fields = {"host": route.host, "http": {"paths": [path]}}
    tls: Fields = {"hosts": [route.host], "secretName": route.tls_secret}
    spec: Fields = {
        "ingressClassName": route.controller,
        "tls": [tls] if route.tls_secret else None,
        "rules": [Traced(rule, fields={"host": (*route.origin, "host")})],
    }
    return {"spec": present(spec)}
