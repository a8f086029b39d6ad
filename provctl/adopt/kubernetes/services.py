"""Gives each workload that can be a service all the fields that fit it."""

import re

from provctl.adopt import addresses
from provctl.adopt.draft import Draft, Record, part
from provctl.adopt.kubernetes import exposure
from provctl.adopt.kubernetes.config_maps import read_config_maps
from provctl.adopt.kubernetes.containers import SERVICE_LINK, read_containers
from provctl.adopt.kubernetes.objects import HOME, Inventory, Item
from provctl.adopt.kubernetes.probes import read_probes
from provctl.adopt.kubernetes.volumes import Volumes
from provctl.adopt.kubernetes.workload import KINDS, Workload, can_be_a_service
from provctl.adopt.names import fits, label, numbered
from provctl.adopt.secrets import Secrets
from provctl.core.data import records_at, text_at, value_at
from provctl.exporters.kubernetes.metadata import MANAGED_BY, NAME_LABEL, PART_OF
from provctl.exporters.kubernetes.usage import pod_path

_USUAL_STOP_SECONDS = 30


def read_workloads(inventory: Inventory, draft: Draft, secrets: Secrets) -> list[Workload]:
    workloads: dict[Item, Workload] = {}
    fit = [one for one in inventory.with_pods if one.id not in inventory.refused]
    fit = [*filter(can_be_a_service, fit)]
    # A service's objects are named after its workload, so of two with one name a job gives way.
    named = {one.id[2:]: one for one in sorted(fit, key=lambda one: "Job" not in one.kind)}
    for item in fit:
        if named[item.id[2:]] is item:
            key = _key(item, draft.services)
            workloads[item] = Workload(item, key, draft.add_service(key, item.origin))
            if not text_at(item.data, "metadata", "namespace"):
                draft.note(
                    f"what names no namespace is in `{HOME}`: change that if it runs elsewhere"
                )
    read_config_maps(inventory, workloads, draft, secrets)
    volumes, in_front = Volumes(inventory), exposure.services_by_workload(inventory)
    bound, hosts = _bound_to_default(inventory), dict[str, dict[str, str]]()
    for item, workload in workloads.items():
        _read_frame(workload)
        _read_pod(workload, is_bound=workload.namespace in bound, draft=draft)
        if service := exposure.read_services(workload, in_front[item]):
            exposure.read_route(workload, service, inventory)
            part(hosts, workload.namespace)[service.name] = workload.key
        exposure.read_autoscaler(workload, inventory)
        read_containers(workload, draft)
        read_probes(workload)
        volumes.read(workload)
    in_full = {
        f"{name}.{namespace}{domain}": key
        for namespace, names in hosts.items()
        for name, key in names.items()
        for domain in ("", ".svc", ".svc.cluster.local")
    }
    seen_from = {namespace: in_full | names for namespace, names in hosts.items()}
    for workload in workloads.values():
        addresses.refer(draft, workload.key, seen_from.get(workload.namespace, in_full))
    return list(workloads.values())


def is_rendered(item: Item) -> bool:
    return MANAGED_BY.items() <= item.labels.items()


def _own_name(item: Item) -> str:
    """A rendered Job's name ends in a hash, which it gets again."""
    is_hashed = item.kind == "Job" and is_rendered(item)
    return text_at(item.data, "metadata", "labels", NAME_LABEL) if is_hashed else item.name


def _key(item: Item, taken: Record) -> str:
    name = _own_name(item)
    name = name if fits("ServiceKey", name) else label(name, "app")
    return numbered(label(f"{name}-{item.id.namespace}", "app") if name in taken else name, taken)


def _read_frame(workload: Workload) -> None:
    item, spec, k8s = workload.item, workload.spec, workload.k8s
    name = _own_name(item)
    if KINDS[item.kind] != "service":
        workload.fields["kind"] = KINDS[item.kind]
    if "schedule" in spec:
        workload.fields["schedule"] = spec.pop("schedule")
    k8s["namespace"] = workload.namespace
    if name != workload.key:
        k8s["deployment_name"] = name
    selector = value_at(spec.pop("selector", None), ["matchLabels"])
    if KINDS[item.kind] == "job":
        # It has no selector of its own, but the field also labels it and its pods.
        own = item.labels.items() & item.pod_labels.items()
        selector = {key: one for key, one in sorted(own) if "kubernetes.io/" not in key}
    if selector and selector != {NAME_LABEL: name, **PART_OF}:
        k8s["selector"] = selector
    k8s["replicas"] = spec.pop("replicas", 1)
    if item.kind == "Deployment":
        part(spec, "strategy").setdefault("type", "RollingUpdate")
    if item.kind == "StatefulSet":
        spec.setdefault("serviceName", None)
    if is_rendered(item) and "files" in workload.fields:
        template = value_at(item.data, pod_path(item.data)[:-1])
        part(template, "metadata", "annotations").pop("checksum/config", None)


def _read_pod(workload: Workload, *, is_bound: bool, draft: Draft) -> None:
    pod, context = workload.pod, part(workload.pod, "securityContext")
    seconds = pod.get("terminationGracePeriodSeconds", _USUAL_STOP_SECONDS)
    if seconds != _USUAL_STOP_SECONDS and fits("Count", seconds):
        workload.fields["stop_timeout"] = seconds
    if fits("ObjectName", name := value_at(pod, ("imagePullSecrets", 0, "name"))):
        workload.k8s["image_pull_secret"] = name
    if account := pod.pop("serviceAccount", None):
        pod.setdefault("serviceAccountName", account)
    if is_bound or pod.get("automountServiceAccountToken"):
        pod.setdefault("serviceAccountName", "default")
    if "serviceAccountName" not in pod:
        draft.note("given an account of their own, with no token", workload.key)
    own = {one["name"] for each in workload.item.containers for one in each.get("env", ())}
    if set(re.findall(rf"\b\w*?{SERVICE_LINK}\w*", str(pod))) - own:
        pod.setdefault("enableServiceLinks", True)
    # Each of these would keep such a pod from starting.
    if pod.get("hostNetwork"):
        context.setdefault("sysctls", None)
    users = [value_at(one, ("securityContext", "runAsUser")) for one in workload.item.containers]
    if 0 in users:
        context.setdefault("runAsNonRoot", None)


def _bound_to_default(inventory: Inventory) -> set[str]:
    """The namespaces whose default account has a role, which its pods may rely on."""
    return {
        text_at(subject, "namespace") or item.id.namespace
        for item in inventory.items
        if item.kind.endswith("RoleBinding")
        for subject in records_at(item.data, "subjects")
        if (subject.get("kind"), subject.get("name")) == ("ServiceAccount", "default")
    }
