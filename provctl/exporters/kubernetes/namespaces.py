"""Namespaces, and each one's share of the total limits."""

from collections import Counter
from typing import NamedTuple

from provctl.exporters.kubernetes.metadata import labels, new_object
from provctl.plan import quantities
from provctl.plan.model import Plan, Size
from provctl.plan.records import Record


class Quota(NamedTuple):
    objects: list[Record]
    # What is left of each limited resource while all replicas run.
    spare: dict[str, int]

    def has_room_for(self, pod: Size) -> bool:
        sizes = dict(pod)
        return all(sizes[resource] <= left for resource, left in self.spare.items())


def owned(plan: Plan) -> list[str]:
    """The workloads' namespaces. A namespace-wide policy in kube-system would stop the cluster."""
    names = {workload.namespace for workload in plan.workloads}
    return sorted(name for name in names if not name.startswith("kube-"))


def namespace(name: str, instance: str, *, is_own: bool) -> Record:
    metadata: Record = {"name": name}
    if is_own:
        metadata["labels"] = labels(instance) | {
            f"pod-security.kubernetes.io/{action}": "restricted" for action in ("enforce", "warn")
        }
    return {"apiVersion": "v1", "kind": "Namespace", "metadata": metadata}


def quotas(plan: Plan) -> dict[str, Quota]:
    """A quota holds for one namespace, so the totals are divided in proportion to need."""
    names = owned(plan)
    hard: dict[str, Record] = {name: {} for name in names}
    spare: dict[str, dict[str, int]] = {name: {} for name in names}
    for resource, total, step, show in (
        ("cpu", plan.totals.cpu, 1, quantities.format_cpu),
        ("memory", plan.totals.memory, quantities.MEBIBYTE, quantities.format_memory),
    ):
        if total is None:
            continue
        needs: Counter[str] = Counter()
        for workload in plan.workloads:
            needs[workload.namespace] += workload.replicas * dict(workload.pod_size)[resource]
        for name, share in _shares(total, step, {name: needs[name] for name in names}).items():
            hard[name] |= {f"{bound}.{resource}": show(share) for bound in ("requests", "limits")}
            spare[name][resource] = share - needs[name]
    return {
        name: Quota(_objects(plan, name, hard[name]), spare[name]) for name in names if hard[name]
    }


def _shares(total: int, step: int, needs: dict[str, int]) -> dict[str, int]:
    """Each share is a multiple of `step`, unless that would be less than is needed."""
    whole = sum(needs.values())
    shares = {}
    for name, need in needs.items():
        exact = total * need // whole if whole else total // len(needs)
        rounded = exact - exact % step
        shares[name] = rounded if rounded >= need else exact
    return shares


def _objects(plan: Plan, name: str, hard: Record) -> list[Record]:
    # Under a quota, a container without requests and limits is refused unless these fill them in.
    defaults: Record = {
        "type": "Container",
        "default": {**plan.default_limits},
        "defaultRequest": {**plan.default_requests},
    }
    common = labels(plan.name)
    return [
        new_object("ResourceQuota", "provisioning", name, common, {"spec": {"hard": hard}}),
        new_object("LimitRange", "provisioning", name, common, {"spec": {"limits": [defaults]}}),
    ]
