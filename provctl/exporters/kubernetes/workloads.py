"""The objects of one service."""

import hashlib
import json
import re

from provctl.core.data import Data, Fields, present, records_at, value_at, without
from provctl.exporters.kubernetes import exposure, pods, usage, volumes
from provctl.exporters.kubernetes.budgets import Budgets
from provctl.exporters.kubernetes.metadata import (
    NODE_LABEL,
    Owner,
    own_labels,
    selector,
    workload_kind,
)
from provctl.exporters.kubernetes.patches import follow_liveness, patch_of, patched, with_its_patch
from provctl.exporters.kubernetes.traced import Traced
from provctl.plan.model import Scaling, Service

_VERSION = re.compile(r":([A-Za-z0-9](?:[\w.-]{0,61}[A-Za-z0-9])?)$")
_TEMPLATE = ("spec", "template")
# A Job's name is also a label of its pods, and so has 63 characters at most.
_JOB_NAME, _JOB_HASH = 54, 8


def objects(
    owner: Owner, *, is_scaled: bool, budgets: Budgets, can_surge: bool = True
) -> list[Traced]:
    """`is_scaled` says that something else sets the number of pods, and `can_surge` that the
    quota has room for one more during a rollout.
    """
    service = owner.service
    before = [
        owner.new("ServiceAccount", {"automountServiceAccountToken": False}),
        *volumes.objects(owner),
    ]
    after = [_autoscaler(owner, service.scaling)] if service.scaling else []
    workload = _workload(owner, is_scaled=is_scaled or bool(service.scaling), can_surge=can_surge)
    # A workload that is taken over may bring its own.
    if pods.has_several(service) and not (service.identity and budgets.guard(workload)):
        # Unlike `minAvailable`, this never blocks a drain, however the workload is scaled.
        budget: Fields = {"maxUnavailable": 1, "selector": {"matchLabels": selector(service)}}
        after.append(owner.new("PodDisruptionBudget", {"spec": budget}))
    return [
        *(with_its_patch(each, service) for each in before),
        workload,
        *exposure.services(owner),
        *(with_its_patch(each, service) for each in (*after, *exposure.routes(owner))),
    ]


def _workload(owner: Owner, *, is_scaled: bool, can_surge: bool) -> Traced:
    service, template = owner.service, _template(owner)
    kind = workload_kind(service)
    chosen_at = service.origins["identity"] if service.identity else ()
    # An apply that states the number would conflict with whatever has scaled it since.
    spec: Fields = {
        "replicas": None if is_scaled else service.replicas,
        "selector": Traced({"matchLabels": selector(service)}, chosen_at),
    }
    suspended: Fields = {"suspend": service.replicas == 0 or None}
    if service.schedule:
        job: Fields = {"spec": {"template": template}}
        spec = {
            "schedule": service.schedule.text,
            "concurrencyPolicy": "Forbid",
            **suspended,
            "jobTemplate": job,
        }
    elif service.kind == "job":
        spec = suspended | {"template": template}
    elif service.kind == "stateful":
        spec |= {
            "serviceName": exposure.headless_name(service),
            "template": template,
            "volumeClaimTemplates": volumes.claim_templates(service),
        }
    else:
        spec |= {"strategy": _strategy(service, can_surge), "template": template}
    origins = {"replicas": service.origins["replicas"], "schedule": (*service.origin, "schedule")}
    workload = _with_patch(owner.new(kind, {"spec": Traced(present(spec), (), origins)}), service)
    return _named_after_its_work(workload, service) if kind == "Job" else workload


def _template(owner: Owner) -> Fields:
    service = owner.service
    # The workspace's name stays off the pods, so that renaming it restarts nothing.
    version = _VERSION.search((service.main.image or "").partition("@")[0])
    labels = own_labels(service) | {
        "app.kubernetes.io/managed-by": "provctl",
        "app.kubernetes.io/version": version[1] if version else None,
        NODE_LABEL: owner.node,
    }
    metadata: Fields = {
        "labels": {**present(labels), **service.identity},
        "annotations": present({"checksum/config": service.checksum()}),
    }
    return {"metadata": present(metadata), "spec": pods.pod(owner)}


def _with_patch(workload: Traced, service: Service) -> Traced:
    patch, path = service.patch, service.origins["patch"]
    if not patch:
        return workload
    pod = usage.pod_path(workload)
    template = value_at(patch, _TEMPLATE)
    if service.schedule and isinstance(template, dict):
        # `spec.template` is the pod's template here too, so that one patch serves any kind.
        holder = value_at(workload, pod[:-2])
        holder["template"] = patched(holder["template"], template, (*path, *_TEMPLATE))
        patch = without(patch, [_TEMPLATE])
    workload = patched(workload, patch, path)
    for container in records_at(workload, *pod, "containers"):
        if container.get("name") == service.main.name:
            follow_liveness(container, patch_of(service, service.main.name))
    if isinstance(spec := value_at(workload, pod), dict):
        pods.spare_the_node(spec)
    relaxed = {each.name for each in service.containers if not each.security.is_confined}
    for field in ("initContainers", "containers") if service.main.security.is_confined else ():
        for container in records_at(workload, *pod, field):
            if container.get("name") not in relaxed:
                pods.confine(container)
    return workload


def _named_after_its_work(job: Traced, service: Service) -> Traced:
    """A Job cannot change, so other work has to be another Job."""
    work = json.dumps(without(job.get("spec"), [("suspend",)]), sort_keys=True, default=str)
    ending = hashlib.sha256(work.encode()).hexdigest()[:_JOB_HASH]
    if isinstance(metadata := job.get("metadata"), dict):
        metadata["name"] = f"{service.workload_name[:_JOB_NAME].rstrip('-')}-{ending}"
    return job


def _strategy(service: Service, can_surge: bool) -> Fields:
    if volumes.single_node_claims(service):
        return {"type": "Recreate"}
    # Spelt out, because a server-side apply cannot remove the server's defaults, and those would
    # forbid a later change to Recreate.
    pace: Fields = {"maxSurge": int(can_surge), "maxUnavailable": int(not can_surge)}
    if service.identity and can_surge:
        # A workload that is taken over has the server's own, and other values would be a conflict.
        pace = dict.fromkeys(pace, "25%")
    return {"type": "RollingUpdate", "rollingUpdate": pace}


def _autoscaler(owner: Owner, scaling: Scaling) -> Traced:
    service = owner.service
    metrics: list[Data] = [
        {
            "type": "Resource",
            "resource": {
                "name": name,
                "target": {"type": "Utilization", "averageUtilization": aim},
            },
        }
        for name, aim in scaling.aims.items()
    ]
    spec: Fields = {
        "scaleTargetRef": {
            "apiVersion": "apps/v1",
            "kind": workload_kind(service),
            "name": service.workload_name,
        },
        "minReplicas": scaling.least,
        "maxReplicas": scaling.most,
        "metrics": metrics,
    }
    origins = {"minReplicas": (*scaling.origin, "min"), "maxReplicas": (*scaling.origin, "max")}
    return owner.new(
        "HorizontalPodAutoscaler", {"spec": Traced(spec, (), origins)}, origin=scaling.origin
    )
