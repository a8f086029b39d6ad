"""The Kubernetes target: the plan as objects, in the order in which they are applied."""

from collections import defaultdict
from collections.abc import Iterable

from provctl.exporters.kubernetes import namespaces, network, workloads
from provctl.exporters.kubernetes.patches import patched
from provctl.plan import secret_references
from provctl.plan.model import Plan
from provctl.plan.records import Record, overlaid, text_at

__all__ = ["kustomization", "notes", "objects"]

# The built-in kinds that have no namespace, but for those whose names start with `Cluster`.
_CLUSTER_KINDS = frozenset(
    [
        "APIService",
        "CSIDriver",
        "CSINode",
        "CertificateSigningRequest",
        "CustomResourceDefinition",
        "DeviceClass",
        "FlowSchema",
        "GatewayClass",
        "IPAddress",
        "IngressClass",
        "MutatingAdmissionPolicy",
        "MutatingAdmissionPolicyBinding",
        "MutatingWebhookConfiguration",
        "Namespace",
        "Node",
        "PersistentVolume",
        "PriorityClass",
        "PriorityLevelConfiguration",
        "ResourceSlice",
        "RuntimeClass",
        "ServiceCIDR",
        "StorageClass",
        "ValidatingAdmissionPolicy",
        "ValidatingAdmissionPolicyBinding",
        "ValidatingWebhookConfiguration",
        "VolumeAttachment",
        "VolumeAttributesClass",
        "VolumeSnapshotClass",
        "VolumeSnapshotContent",
    ]
)


def objects(plan: Plan) -> dict[str, list[Record]]:
    """The objects in groups. The groups' names sort in apply order, and serve as file names."""
    given = [_placed(resource, plan) for resource in plan.resources]
    quotas = namespaces.quotas(plan)
    groups = {
        "10-quotas": [each for quota in quotas.values() for each in quota.objects],
        "20-network": network.policies(plan) + network.external_names(plan),
    }
    for workload in plan.workloads:
        quota = quotas.get(workload.namespace)
        can_surge = quota is None or quota.has_room_for(workload.pod_size)
        groups[f"30-{workload.name}"] = workloads.objects(workload, plan.name, can_surge=can_surge)
    # An entry of `resources` takes the place of a generated object that has its name.
    replaced = {_identity(resource) for resource in given}
    groups = {
        name: [each for each in group if _identity(each) not in replaced]
        for name, group in groups.items()
    }
    groups["40-resources"] = [each for each in given if each.get("kind") != "Namespace"]
    groups = {"00-namespaces": _namespaces(plan, given), **groups}
    return {name: group for name, group in groups.items() if group}


def kustomization(paths: Iterable[str]) -> Record:
    return {
        "apiVersion": "kustomize.config.k8s.io/v1beta1",
        "kind": "Kustomization",
        "resources": [*paths],
    }


def notes(plan: Plan) -> list[str]:
    """The Secrets that must exist before the pods start, and what the pods cannot reach."""
    needed: dict[tuple[str, str], set[str]] = defaultdict(set)
    for workload in plan.workloads:
        for secret in [*secret_references.secrets_of(workload), *workload.secret_files.values()]:
            needed[workload.namespace, secret.secret].add(secret.key)
        if workload.pull_secret:
            needed[workload.namespace, workload.pull_secret].add(".dockerconfigjson")
        if workload.ingress and workload.ingress.tls_secret:
            needed[workload.namespace, workload.ingress.tls_secret] |= {"tls.crt", "tls.key"}
    found = [
        f"Kubernetes needs the Secret {namespace}/{secret} with: {', '.join(sorted(keys))}"
        for (namespace, secret), keys in sorted(needed.items())
    ]
    if plan.workloads and plan.out_of_reach:
        names = ", ".join(plan.out_of_reach)
        found.append(
            f"pods get no address for local services that listen on loopback or 0.0.0.0: {names}"
        )
    return found


def _placed(resource: Record, plan: Plan) -> Record:
    kind = text_at(resource, "kind")
    is_global = kind in _CLUSTER_KINDS or kind.startswith("Cluster")
    if is_global or text_at(resource, "metadata", "namespace"):
        return resource
    return overlaid(resource, {"metadata": {"namespace": plan.home_namespace}})


def _identity(each: Record) -> tuple[str, ...]:
    group = text_at(each, "apiVersion").rpartition("/")[0]
    place = (text_at(each, "metadata", field) for field in ("namespace", "name"))
    return (group, text_at(each, "kind"), *place)


def _namespaces(plan: Plan, given: list[Record]) -> list[Record]:
    """One for each that is used. One in `resources` is a patch for it."""
    own = namespaces.owned(plan)
    patches = {
        text_at(each, "metadata", "name"): each for each in given if each.get("kind") == "Namespace"
    }
    used = {workload.namespace for workload in plan.workloads}
    used |= {text_at(each, "metadata", "namespace") for each in given}
    return [
        patched(namespaces.namespace(name, plan.name, is_own=name in own), patches.get(name, {}))
        for name in sorted((used | set(patches)) - {""})
    ]
