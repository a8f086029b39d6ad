"""The objects of one service in Kubernetes."""

import hashlib
import re

from provctl.exporters.kubernetes import pods
from provctl.exporters.kubernetes.metadata import labels, new_object, selector
from provctl.exporters.kubernetes.patches import patched
from provctl.plan.model import Ingress, Storage, Workload
from provctl.plan.records import Record, overlaid, present, records_at

_VERSION = re.compile(r":([A-Za-z0-9](?:[\w.-]{0,61}[A-Za-z0-9])?)$")


def objects(workload: Workload, instance: str, *, can_surge: bool) -> list[Record]:
    """`can_surge` says whether the quota has room for one more pod during a rollout."""
    name, service = workload.deployment_name, workload.service_name
    common = selector(workload) | labels(instance)

    def new(kind: str, name: str, body: Record) -> Record:
        return new_object(kind, name, workload.namespace, common, body)

    config = workload.config
    found = [
        new("ServiceAccount", name, {"automountServiceAccountToken": False}),
        new(
            "ConfigMap",
            pods.config_name(workload),
            {"data": {**(config.variables or {config.name: config.text})}},
        ),
    ]
    if workload.storage:
        found.append(
            new("PersistentVolumeClaim", pods.claim_name(workload), _claim(workload.storage))
        )
    found.append(_with_patch(new("Deployment", name, _deployment(workload, can_surge)), workload))
    found.append(new("Service", service, _service(workload)))
    if workload.replicas > 1:
        # Unlike `minAvailable`, this never blocks a drain, however the Deployment is scaled.
        budget: Record = {"maxUnavailable": 1, "selector": {"matchLabels": selector(workload)}}
        found.append(new("PodDisruptionBudget", name, {"spec": budget}))
    if workload.ingress:
        found.append(new("Ingress", service, _ingress(workload, workload.ingress)))
    return found


def _deployment(workload: Workload, can_surge: bool) -> Record:
    # The workspace's name stays off the pods, so that renaming it restarts nothing.
    version = _VERSION.search(workload.image.partition("@")[0])
    pod_labels = selector(workload) | {
        "app.kubernetes.io/managed-by": "provctl",
        "app.kubernetes.io/version": version[1] if version else None,
    }
    checksum = hashlib.sha256(workload.config.text.encode()).hexdigest()
    return {
        "spec": {
            "replicas": workload.replicas,
            "selector": {"matchLabels": selector(workload)},
            "strategy": _strategy(workload, can_surge),
            "template": {
                "metadata": {
                    "labels": present(pod_labels),
                    "annotations": {"checksum/config": checksum},
                },
                "spec": pods.pod(workload),
            },
        }
    }


def _with_patch(deployment: Record, workload: Workload) -> Record:
    if not workload.patch:
        return deployment
    deployment = patched(deployment, workload.patch)
    completed: Record = {
        field: [pods.completed(container) for container in containers]
        for field in ("initContainers", "containers")
        if (containers := records_at(deployment, "spec", "template", "spec", field))
    }
    return overlaid(deployment, {"spec": {"template": {"spec": completed}}})


def _strategy(workload: Workload, can_surge: bool) -> Record:
    if workload.storage:
        return {"type": "Recreate"}
    # Spelt out, because a server-side apply cannot remove the server's defaults, and those would
    # forbid a later change to Recreate.
    pace: Record = {"maxSurge": int(can_surge), "maxUnavailable": int(not can_surge)}
    return {"type": "RollingUpdate", "rollingUpdate": pace}


def _claim(storage: Storage) -> Record:
    spec: Record = {
        "accessModes": ["ReadWriteOnce"],
        "storageClassName": storage.storage_class,
        "resources": {"requests": {"storage": storage.size}},
    }
    return {"spec": present(spec)}


def _service(workload: Workload) -> Record:
    return {
        "spec": {
            "type": "ClusterIP",
            "selector": selector(workload),
            "ports": [
                {
                    "name": port.name,
                    "protocol": port.protocol,
                    "port": port.number,
                    "targetPort": port.target,
                }
                for port in workload.ports
            ],
        }
    }


def _ingress(workload: Workload, ingress: Ingress) -> Record:
    backend: Record = {
        "service": {"name": workload.service_name, "port": {"number": workload.ports[0].number}}
    }
    path: Record = {"path": "/", "pathType": "Prefix", "backend": backend}
    spec: Record = {
        "ingressClassName": ingress.ingress_class,
        "tls": [{"hosts": [ingress.host], "secretName": ingress.tls_secret}]
        if ingress.tls_secret
        else None,
        "rules": [{"host": ingress.host, "http": {"paths": [path]}}],
    }
    return {"spec": present(spec)}
