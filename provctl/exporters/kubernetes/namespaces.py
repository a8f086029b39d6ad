"""Namespaces, and each one's share of the total limits."""

from collections import Counter
from collections.abc import Sequence

from provctl.core.data import FieldPath, Fields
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


def namespace(name: str, instance: str, origin: FieldPath, *, is_own: bool) -> Traced:
    metadata: Fields = {"name": name}
    if is_own:
        metadata["labels"] = labels(instance) | {
            f"pod-security.kubernetes.io/{action}": "restricted" for action in ("enforce", "warn")
        }
    return new_object("Namespace", metadata, {}, origin)


def limit_ranges(plan: Plan) -> dict[str, Traced]:
    """Under a quota, a container without requests and limits is refused unless these fill them."""
    usual = plan.default_resources
    defaults: Fields = {
        "type": "Container",
        "default": {**usual.limits},
        "defaultRequest": {**usual.requests},
    }
    names = owned(plan) if plan.totals.amounts else []
    return {name: _object(plan, "LimitRange", name, {"limits": [defaults]}) for name in names}


class Quotas:
    """A quota holds for one namespace, so the totals are divided in proportion to need."""

    def __init__(self, plan: Plan, demands: Sequence[Demand]) -> None:
        self._plan = plan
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
            f"{bound}.{one}": one for one in self._shares for bound in ("requests", "limits")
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
