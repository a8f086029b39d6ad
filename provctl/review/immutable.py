"""The changes to an existing object that a Kubernetes 1.34 server does not take.

tests/integration/test_updates.py holds each of them to a real server.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from provctl.check.rules import Finding, Rule
from provctl.core.data import format_path, overlay, parse_path, part_of, value_at, without
from provctl.exporters.kubernetes.metadata import identity
from provctl.exporters.kubernetes.traced import origin_of
from provctl.lang.shipped_facts import call_shipped
from provctl.workspace.judge.findings import as_diagnostic

if TYPE_CHECKING:
    from provctl.core.data import FieldPath
    from provctl.core.diagnostics import Diagnostic
    from provctl.workspace.layer.stack import Stack

_RBAC = "rbac.authorization.k8s.io"
_FIXED = {
    "apps/Deployment": "spec.selector",
    "apps/ReplicaSet": "spec.selector",
    "apps/DaemonSet": "spec.selector",
    "apps/StatefulSet": """spec.selector spec.serviceName spec.podManagementPolicy
        spec.volumeClaimTemplates""",
    "batch/Job": """spec.selector spec.template spec.completions spec.completionMode
        spec.podFailurePolicy spec.successPolicy spec.backoffLimitPerIndex spec.managedBy""",
    "/Pod": "spec",
    "/PersistentVolumeClaim": """spec.storageClassName spec.accessModes spec.volumeMode
        spec.selector spec.dataSource spec.dataSourceRef""",
    "/PersistentVolume": "spec",
    "/Secret": "type",
    "/ResourceQuota": "spec.scopes",
    f"{_RBAC}/RoleBinding": "roleRef.kind roleRef.name",
    f"{_RBAC}/ClusterRoleBinding": "roleRef.kind roleRef.name",
    "storage.k8s.io/StorageClass": "provisioner parameters reclaimPolicy volumeBindingMode",
    "storage.k8s.io/CSIDriver": "spec.attachRequired spec.volumeLifecycleModes",
    "scheduling.k8s.io/PriorityClass": "value preemptionPolicy",
    "networking.k8s.io/IngressClass": "spec.controller",
    "node.k8s.io/RuntimeClass": "handler",
    "discovery.k8s.io/EndpointSlice": "addressType",
    "apiextensions.k8s.io/CustomResourceDefinition": "spec.scope spec.names.kind",
}
# To spell out one of the server's defaults changes nothing.
_DEFAULTS: dict[str, Any] = {
    "StatefulSet": {"spec": {"podManagementPolicy": "OrderedReady"}},
    "Job": {"spec": {"completionMode": "NonIndexed", "completions": 1}},
    "PersistentVolumeClaim": {"spec": {"volumeMode": "Filesystem"}},
    "PersistentVolume": {"spec": {"volumeMode": "Filesystem"}},
    "Secret": {"type": "Opaque"},
    "StorageClass": {"reclaimPolicy": "Delete", "volumeBindingMode": "Immediate"},
    "CSIDriver": {"spec": {"attachRequired": True, "volumeLifecycleModes": ["Persistent"]}},
    "PriorityClass": {"preemptionPolicy": "PreemptLowerPriority"},
}
# The parts of a fixed field that may change all the same.
_FREE = {
    "Pod": "spec.activeDeadlineSeconds spec.tolerations spec.schedulingGates",
    "PersistentVolume": """spec.capacity spec.accessModes spec.claimRef spec.mountOptions
        spec.persistentVolumeReclaimPolicy spec.storageClassName spec.volumeAttributesClassName""",
}
_SCHEDULING = """spec.template.metadata spec.template.spec.nodeSelector
    spec.template.spec.tolerations spec.template.spec.affinity.nodeAffinity
    spec.template.spec.schedulingGates"""
_SIZE = ("spec", "resources", "requests", "storage")
_REMEDIES = {
    "PersistentVolumeClaim": "keep the old value, or copy the data to a claim with a new name",
    "StatefulSet": "keep the old value, or first `kubectl delete --cascade=orphan` the "
    "StatefulSet; its claims stay as they are",
    "CustomResourceDefinition": "keep the old value: deleting a CRD deletes all its resources",
}


class Refusal(NamedTuple):
    """`field` of the object `new` cannot change, and `path` leads to the first difference in it."""

    new: Any
    field: FieldPath
    path: FieldPath
    predicate: str = "cannot change"

    @property
    def reason(self) -> str:
        return f"{format_path(self.field)} {self.predicate}"


def refusals(old: Sequence[Any], new: Sequence[Any]) -> list[Refusal]:
    """What keeps the objects `new` from being applied over the objects `old`."""
    before = {identity(each): each for each in old}
    pairs = [(before.get(identity(each), each), each) for each in new]
    return [found for was, now in pairs if was != now for found in _refusals(was, now)]


def as_warning(refusal: Refusal, stack: Stack) -> Diagnostic:
    key, path = identity(refusal.new), origin_of(refusal.new, refusal.path)
    message = f"this cannot be applied over the {key.title}: its {refusal.reason}"
    hint = _REMEDIES.get(key.kind, f"keep the old value, or delete the {key.kind} before applying")
    finding = Finding(Rule("immutable", "warning", {}, None), [path], message, "warning", hint)
    return as_diagnostic(finding, stack).replace(code="export.immutable")


def _refusals(old: Any, new: Any) -> Iterator[Refusal]:
    group, kind, _, _ = identity(new)
    fields = _paths(_FIXED.get(f"{group}/{kind}", ""))
    if not group and kind in ("ConfigMap", "Secret") and old.get("immutable") is True:
        fields += _paths("immutable data binaryData stringData")
    free = _free_parts(kind, old, new)
    was, now = [without(overlay(_DEFAULTS.get(kind, {}), one), free) for one in (old, new)]
    for field in fields:
        if path := _first_difference(value_at(was, field), value_at(now, field), field):
            yield Refusal(new, field, path)
    if one_way := _ONE_WAY.get(f"{group}/{kind}"):
        yield from one_way(old, new)


def _free_parts(kind: str, old: Any, new: Any) -> list[FieldPath]:
    free, spec = _paths(_FREE.get(kind, "")), part_of(new, "spec")
    if kind == "Pod":
        for key in ("containers", "initContainers"):
            free += [("spec", key, index, "image") for index in range(len(spec.get(key) or ()))]
    if kind == "PersistentVolume" and not value_at(old, ("spec", "nodeAffinity")):
        free += _paths("spec.nodeAffinity")
    if kind == "Job" and value_at(old, ("spec", "suspend")):
        free += _paths(_SCHEDULING)
    is_indexed = kind == "Job" and part_of(spec, "completionMode") == "Indexed"
    if is_indexed and spec.get("completions") == spec.get("parallelism"):
        free += _paths("spec.completions")
    return free


def _claim(old: Any, new: Any) -> Iterator[Refusal]:
    if _amount(value_at(new, _SIZE)) < _amount(value_at(old, _SIZE)):
        yield Refusal(new, _SIZE, _SIZE, "cannot shrink")
    yield from _once_set(old, new, ("spec", "volumeName"))


def _service(old: Any, new: Any) -> Iterator[Refusal]:
    types = {value_at(one, ("spec", "type")) for one in (old, new)}
    path = ("spec", "clusterIP")
    was, now = value_at(old, path) or None, value_at(new, path) or None
    # An address that is no longer stated stays, which matters only if there was none.
    if "ExternalName" not in types and was != now and (now or was == "None"):
        yield Refusal(new, path, path)
    path = ("spec", "loadBalancerClass")
    if types == {"LoadBalancer"} and value_at(old, path) != value_at(new, path):
        yield Refusal(new, path, path)


def _deployment(old: Any, new: Any) -> Iterator[Refusal]:
    """A server-side apply leaves the `rollingUpdate` that the server filled in."""
    path = ("spec", "strategy", "type")
    is_stated = value_at(old, ("spec", "strategy", "rollingUpdate"))
    if value_at(new, path) == "Recreate" != value_at(old, path) and not is_stated:
        yield Refusal(new, path, path, "cannot become Recreate in a server-side apply")


_ONE_WAY: dict[str, Callable[[Any, Any], Iterator[Refusal]]] = {
    "/PersistentVolumeClaim": _claim,
    "/Service": _service,
    "apps/Deployment": _deployment,
}


def _once_set(old: Any, new: Any, path: FieldPath) -> Iterator[Refusal]:
    if value_at(old, path) not in (None, value_at(new, path)):
        yield Refusal(new, path, path)


def _first_difference(old: Any, new: Any, path: FieldPath) -> FieldPath | None:
    """As the server compares: what is empty is absent, and `1Gi` is `1024Mi`."""
    if old == new:
        return None
    if isinstance(old, dict) or isinstance(new, dict):
        steps = [*(new or {}), *(old or {})]
    elif isinstance(old, list) or isinstance(new, list):
        steps = [*range(max(len(old or ()), len(new or ())))]
    else:
        is_quantity = path[-2:-1] in [("requests",), ("limits",)]
        return None if is_quantity and _amount(old) == _amount(new) else path
    parts = [(part_of(old, step), part_of(new, step), (*path, step)) for step in steps]
    return next(filter(None, [_first_difference(*part) for part in parts]), None)


def _amount(quantity: Any) -> Any:
    return call_shipped("contracts/quantities.ncl", "amount", quantity)


def _paths(text: str) -> list[FieldPath]:
    return [parse_path(one) for one in text.split()]
