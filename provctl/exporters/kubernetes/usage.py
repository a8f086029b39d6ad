"""What the pods of some objects take of a quota, counted as the API server counts it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from provctl.core.data import Data, FieldPath, Fields, part_of, records_at, text_at, value_at
from provctl.exporters.kubernetes.metadata import identity
from provctl.lang.shipped_facts import shipped_data
from provctl.plan import quantities

_SUPPORT = "contracts/rules/objects/support.ncl"
_CLAIM = "persistentVolumeClaim"
_COUNTED = {"cpu": quantities.millicores, "memory": quantities.byte_count}
# Thousandths of a core and bytes, by a quota's own names: `limits.cpu`, `requests.memory`.
Amounts = dict[str, int]


class Demand(NamedTuple):
    """One workload. Each path starts with the index of an object."""

    namespace: str
    position: int
    pods: int  # the most that run at once
    pods_path: FieldPath
    each: Amounts
    containers: list[tuple[FieldPath, Amounts]]
    claims: list[str]  # the names of those that its pods mount

    def most(self, resource: str) -> int:
        """What one pod counts for. Without a limit, that is its request."""
        return max(self.each.get(f"{bound}.{resource}", 0) for bound in ("limits", "requests"))

    def as_data(self) -> Fields:
        return {
            "namespace": self.namespace,
            "position": self.position,
            "pods": self.pods,
            "pods_path": [*self.pods_path],
            "each": {**self.each},
            "most": {resource: self.most(resource) for resource in _COUNTED},
            "containers": [{"path": [*path], "amounts": {**own}} for path, own in self.containers],
            "claims": [*self.claims],
        }


def pod_path(each: Data) -> tuple[str, ...]:
    """Where a workload has its pod's spec. Any other object has none."""
    steps = shipped_data(_SUPPORT, "pod_paths").get(text_at(each, "kind"))
    return tuple(steps) if steps and "." not in identity(each).group else ()


def autoscalers(objects: Sequence[Fields]) -> dict[tuple[str, str, str], int]:
    """The index of each autoscaler, by the kind, namespace and name of its target."""
    found = {}
    for index, each in enumerate(objects):
        if each.get("kind") == "HorizontalPodAutoscaler":
            kind, name = (text_at(each, "spec", "scaleTargetRef", key) for key in ("kind", "name"))
            found[kind, identity(each).namespace, name] = index
    return found


def demands(objects: Sequence[Fields]) -> list[Demand]:
    scalers, defaults = autoscalers(objects), _limit_ranges(objects)
    found = []
    for index, each in enumerate(objects):
        if steps := pod_path(each):
            name = identity(each)
            scaler = scalers.get(name[1:])
            count: tuple[int, *tuple[str, ...]] = (index, *_count_path(name.kind, steps))
            count = count if scaler is None else (scaler, "spec", "maxReplicas")
            pods = value_at(objects[count[0]], count[1:])
            size, containers = _pod(
                value_at(each, steps), (index, *steps), defaults[name.namespace]
            )
            pods = pods if isinstance(pods, int) else 1
            sources = records_at(each, *steps, "volumes")
            claims = [text_at(one, _CLAIM, "claimName") for one in sources if _CLAIM in one]
            found.append(Demand(name.namespace, index, pods, count, size, containers, claims))
    return found


def _count_path(kind: str, pod: tuple[str, ...]) -> tuple[str, ...]:
    """Where there is no count, as in a DaemonSet, there is at least one pod."""
    return (*pod[:-2], "parallelism" if kind in ("Job", "CronJob") else "replicas")


def _limit_ranges(objects: Sequence[Fields]) -> dict[str, Amounts]:
    """What each namespace gives a container that states nothing."""
    defaults: dict[str, Amounts] = defaultdict(dict)
    for each in objects:
        limits = records_at(each, "spec", "limits") if each.get("kind") == "LimitRange" else []
        for limit in limits:
            if limit.get("type") == "Container":
                # The server derives each default that is missing from the one before it here.
                most = _amounts("limits", limit.get("max"), limit.get("default"))
                keys = ("min", "max", "default", "defaultRequest")
                least = _amounts("requests", *map(limit.get, keys))
                defaults[identity(each).namespace] |= most | least
    return defaults


def _amounts(bound: str, *records: Data) -> Amounts:
    """A later record wins."""
    return {
        f"{bound}.{resource}": count(quantity)
        for record in records
        if isinstance(record, dict)
        for resource, count in _COUNTED.items()
        if (quantity := record.get(resource)) is not None
    }


def _stated(holder: Data) -> Amounts:
    resources = part_of(holder, "resources")
    if resources is None:
        return {}
    requests, limits = part_of(resources, "requests"), part_of(resources, "limits")
    return _amounts("limits", limits) | _amounts("requests", limits, requests)


def _pod(
    pod: Data, path: FieldPath, defaults: Amounts
) -> tuple[Amounts, list[tuple[FieldPath, Amounts]]]:
    """Init containers run one by one, each beside the sidecars that started before it."""
    running: Amounts = {}
    peak: Amounts = {}
    containers = []
    for field in ("initContainers", "containers"):
        items = value_at(pod, [field])
        for number, container in enumerate(items if isinstance(items, list) else ()):
            own = defaults | _stated(container)
            containers.append(((*path, field, number), own))
            together = running | {key: running.get(key, 0) + own[key] for key in own}
            peak |= {key: max(peak.get(key, 0), together[key]) for key in together}
            if field == "containers" or text_at(container, "restartPolicy") == "Always":
                running = together
    return peak | _stated(pod), containers
