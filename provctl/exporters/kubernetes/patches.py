"""Merges a patch into a generated object, and notes which parts of the result the user wrote.

Records merge and `null` deletes. A list merges by the key that Kubernetes gives it, or else by its
items' names; `envFrom` adds up, and any other is replaced.
"""

from provctl.core.data import Data, FieldPath, Fields, part_of, records_at, text_at
from provctl.exporters.kubernetes.traced import Traced
from provctl.lang.shipped_facts import shipped_data
from provctl.plan.model import Service

# Kubernetes takes one field of each group, so setting one in a patch removes the generated one.
_ALTERNATIVES = (
    {"httpGet", "tcpSocket", "exec", "grpc"},
    {"value", "valueFrom"},
)
# In these, the keys are the user's own words.
_FREE_RECORDS = ("labels", "annotations", "data", "binaryData", "nodeSelector", "selector")


def patched(base: Fields, patch: Fields, path: FieldPath) -> Traced:
    """`path` is where the patch stands in the workspace."""
    displaced = _displaced(base, patch, path)
    result = {key: value for key, value in base.items() if key not in displaced}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = _merged(result.get(key), value, (*path, key))
    known = base if isinstance(base, Traced) else Traced({})
    generated = frozenset(result.keys() - patch.keys())
    return Traced(result, known.origin, known.fields, written=path, generated=generated)


def with_its_patch(each: Traced, service: Service) -> Traced:
    """An object of a service, with the entry of `patches` for its kind."""
    kind = text_at(each, "kind")
    patch = service.patches.get(kind)
    return (
        patched(each, patch, (*service.origins["patches"], kind))
        if isinstance(patch, dict)
        else each
    )


def patch_of(service: Service, container: str) -> Fields:
    """What the workload's patch says about one container."""
    templates = [("spec", "template"), ("spec", "jobTemplate", "spec", "template")]
    lists = [
        (*steps, "spec", name) for steps in templates for name in ("containers", "initContainers")
    ]
    found = (one for steps in lists for one in records_at(service.patch, *steps))
    return next((one for one in found if one.get("name") == container), {}) if service.patch else {}


def following_its_ports(service: Service) -> Service:
    """Where a patch gives a named port another number, all that leads to that port follows."""
    numbers = {
        text_at(port, "name"): number
        for port in records_at(patch_of(service, service.main.name), "ports")
        if isinstance(number := port.get("containerPort"), int)
    }
    moved = {port.target: numbers[port.name] for port in service.ports if port.name in numbers}
    if not moved:
        return service
    ports = {
        one.name: one.model_copy(update={"target": numbers.get(one.name, one.target)})
        for one in service.ports
    }
    probes = [
        one.model_copy(update={"port": moved.get(one.port, one.port)})
        for one in service.main.probes
    ]
    main = service.main.model_copy(update={"probes": (*probes,)})
    routes = [one.model_copy(update={"port": ports[one.port.name]}) for one in service.routes]
    containers = (*service.containers[:-1], main)
    return service.model_copy(
        update={"ports": (*ports.values(),), "routes": (*routes,), "containers": containers}
    )


def _displaced(base: Fields, patch: Fields, path: FieldPath) -> set[str]:
    given = {key for key, value in patch.items() if value is not None}
    if path[-1] in _FREE_RECORDS:
        return set()
    if path[-2:-1] == ("volumes",) and given - {"name"}:
        return base.keys() - given  # a volume has one source
    if "minAvailable" in given:
        return {"maxUnavailable"} - given
    displaced = {key for group in _ALTERNATIVES if group & given for key in group - given}
    return (
        displaced | {"rollingUpdate"}
        if patch.get("type") in ("Recreate", "OnDelete")
        else displaced
    )


def _merged(base: Data, patch: Data, path: FieldPath) -> Data:
    if isinstance(patch, dict):
        return patched(base if isinstance(base, dict) else {}, patch, path)
    if not isinstance(patch, list):
        return patch
    items = [_as_generated(item) for item in base] if isinstance(base, list) else []
    if path[-1] == "envFrom":
        # The generated entry has the service's settings, such as the lock on Gitea's installer.
        added = [(number, item) for number, item in enumerate(patch) if item not in items]
        return items + [_merged(None, item, (*path, number)) for number, item in added]
    key = _merge_key(path)
    if not all(text_at(item, "name") or (patch and part_of(item, key)) for item in items):
        items = []
    # Each generated item is changed once at most. A second one with its key is another item.
    free = dict(enumerate(items))
    for number, item in enumerate(patch):
        index = _counterpart(item, key, free)
        if index is None:
            items.append(_merged(None, item, (*path, number)))
        else:
            items[index] = _merged(free.pop(index), item, (*path, number))
    return items


def _merge_key(path: FieldPath) -> str:
    *_, holder, field = [step for step in path if isinstance(step, str)]
    keys = shipped_data("contracts/catalog/kubernetes/merge-keys.ncl").get(f"{holder}.{field}")
    return str(keys[0]) if keys else "name"


def _counterpart(item: Data, key: str, items: dict[int, Data]) -> int | None:
    """By its name if it has no key, or is a port: no two ports may have one name."""

    def by_key(one: Data) -> tuple[Data, Data]:
        return part_of(one, key), part_of(one, "protocol") or "TCP"

    is_port, name = key in ("port", "containerPort"), text_at(item, "name")
    same = [index for index, one in items.items() if name and text_at(one, "name") == name]
    if part_of(item, key) is not None and not (is_port and same):
        same = [index for index, one in items.items() if by_key(one) == by_key(item)]
    return same[0] if same else None


def _as_generated(item: Data) -> Data:
    """So that it does not pass for an item of the patch's list."""
    return Traced(item) if type(item) is dict else item
