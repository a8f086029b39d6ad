"""Namespaces, and each one's share of the total limits."""

from collections import Counter
from collections.abc import Sequence

from provctl.core.data import FieldPath, Fields, present
from provctl.exporters.kubernetes.metadata import labels, new_object
from provctl.exporters.kubernetes.traced import Traced
from provctl.exporters.kubernetes.usage import Demand
from provctl.plan import quantities
from provctl.plan.model import Plan

_NAME = "provisioning"
# A share is a multiple of the step, unless that would be less than is needed.
_STEPS = {"cpu": 1, "memory": quantities.MEBIBYTE}
_FORMATS = {"cpu": quantities.format_cpu, "memory": quantities.format_memory}


def owned(plan: Plan) -> list[str]:
    """The services' namespaces. A namespace-wide policy in kube-system would stop the cluster."""
    names = {service.namespace for service in plan.services}
    return sorted(name for name in names if not name.startswith("kube-"))


def namespace(name: str, plan: Plan, origin: FieldPath, *, is_own: bool) -> Traced:
    metadata: Fields = {"name": name}
    if is_own:
        keys = [f"pod-security.kubernetes.io/{action}" for action in ("enforce", "warn")]
        levels = labels(plan.name) | dict.fromkeys(keys, plan.confinement)
        metadata["labels"] = Traced(
            levels, fields=dict.fromkeys(keys, ("security", "pod_security"))
        )
    return new_object("Namespace", metadata, {}, origin)


def unlimited(plan: Plan) -> set[tuple[str, str]]:
    """The resources, by namespace, of which some container may take any amount.

    A quota on limits would refuse that container, and a default limit would hold it back.
    """
    return {
        (service.namespace, resource)
        for service in plan.services
        for each in service.containers
        if each.resources
        for resource in each.resources.requests.keys() - each.resources.limits.keys()
    }


def limit_ranges(plan: Plan) -> dict[str, Traced]:
    """Under a quota, a container without requests and limits is refused unless these fill them."""
    usual, free = plan.default_resources, unlimited(plan)

    def limit_range(name: str) -> Traced:
        limits: Fields = {key: one for key, one in usual.limits.items() if (name, key) not in free}
        defaults: Fields = {
            "type": "Container",
            "default": limits,
            "defaultRequest": {**usual.requests},
        }
        return _object(plan, "LimitRange", name, {"limits": [present(defaults)]})

    return {name: limit_range(name) for name in owned(plan)}


class Quotas:
    """A quota holds for one namespace, so the totals are divided in proportion to need."""

    def __init__(self, plan: Plan, demands: Sequence[Demand]) -> None:
        self._plan = plan
        self._unlimited = unlimited(plan)
        self._needs: dict[str, Counter[str]] = {}
        self._shares: dict[str, dict[str, int]] = {}
        names = owned(plan)
        for resource, total in plan.totals.amounts.items():
            needs = self._needs[resource] = Counter()
            for demand in demands:
                needs[demand.namespace] += demand.pods * demand.most(resource)
            own = {name: needs[name] for name in names}
            self._shares[resource] = _shares(total, _STEPS[resource], own)

    def quota(self, namespace: str) -> Traced:
        resources = {
            f"{bound}.{one}": one
            for one in self._shares
            for bound in ("requests", "limits")
            if bound == "requests" or (namespace, one) not in self._unlimited
        }
        hard: Fields = {
            key: _FORMATS[one](self._shares[one][namespace]) for key, one in resources.items()
        }
        origins = {key: self._plan.totals.origins[one] for key, one in resources.items()}
        return _object(self._plan, "ResourceQuota", namespace, {"hard": Traced(hard, (), origins)})

    def has_room_for_one_more(self, demand: Demand) -> bool:
        name = demand.namespace
        return all(
            self._needs[resource][name] + demand.most(resource) <= shares[name]
            for resource, shares in self._shares.items()
            if name in shares
        )


def _shares(total: int, step: int, needs: dict[str, int]) -> dict[str, int]:
    whole = sum(needs.values())
    shares = {}
    for name, need in needs.items():
        exact = total * need // whole if whole else total // len(needs)
        rounded = exact - exact % step
        shares[name] = rounded if rounded >= need else exact
    return shares


def _object(plan: Plan, kind: str, namespace: str, spec: Fields) -> Traced:
    metadata: Fields = {"name": _NAME, "namespace": namespace, "labels": labels(plan.name)}
    return new_object(kind, metadata, {"spec": spec}, plan.totals.origin)
