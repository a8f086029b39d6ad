"""Merges a patch into a generated object, and notes which parts of the result the user wrote.

This is Kubernetes' strategic merge. Records merge and `null` deletes. A list merges by the key that
Kubernetes gives it, and any other is replaced. `$patch` deletes or replaces what it stands in.
"""

import json
from collections import defaultdict

from provctl.core.data import Data, FieldPath, Fields, part_of, records_at, text_at, without
from provctl.exporters.kubernetes.traced import Traced
from provctl.lang.shipped_facts import shipped_data
from provctl.plan.model import Service
from provctl.workspace.judge.patch_fields import DIRECTIVE

PROBE_HANDLERS = frozenset({"httpGet", "tcpSocket", "exec", "grpc"})
# Kubernetes takes one field of each group, so setting one in a patch removes the generated one.
_ALTERNATIVES = (
    PROBE_HANDLERS,
    {"value", "valueFrom"},
    {"secretKeyRef", "configMapKeyRef", "fieldRef", "resourceFieldRef"},
)
# Kubernetes replaces these lists. But their generated items are a service's settings, such as the
# lock on Gitea's installer, and its right to a low port.
_KEPT = {"envFrom": "", "sysctls": "name"}
# In these, the keys are the user's own words.
_FREE_RECORDS = ("labels", "annotations", "data", "binaryData", "nodeSelector", "selector")


def patched(base: Fields, patch: Fields, path: FieldPath) -> Traced:
    """`path` is where the patch stands in the workspace."""
    displaced = base.keys() if DIRECTIVE in patch else displaced_by(base, patch, path)
    result = {key: value for key, value in base.items() if key not in displaced}
    for key, value in patch.items():
        if value is None or key == DIRECTIVE or _is_deleted(value):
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
    if not service.patch:
        return {}
    templates = [("spec", "template"), ("spec", "jobTemplate", "spec", "template")]
    lists = [
        (*steps, "spec", name) for steps in templates for name in ("containers", "initContainers")
    ]
    found = (one for steps in lists for one in records_at(service.patch, *steps))
    return next((one for one in found if one.get("name") == container), {})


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
    probes = [
        one.model_copy(update={"port": moved.get(one.port, one.port)})
        for one in service.main.probes
    ]
    main = service.main.model_copy(update={"probes": (*probes,)})
    containers = (*service.containers[:-1], main)
    return _with_targets(service, numbers).model_copy(update={"containers": containers})


def as_reached(service: Service) -> Service:
    """With each port's target as a patch of the Service leaves it, such as that of a proxy."""
    patches = records_at(service.patches, "Service", "spec", "ports")
    targets = {
        key: target
        for one in patches
        if isinstance(target := one.get("targetPort"), int)
        for key in (text_at(one, "name"), str(one.get("port")))
    }
    moved = {
        one.name: target
        for one in service.ports
        if (target := targets.get(one.name) or targets.get(str(one.number)))
    }
    return _with_targets(service, moved) if moved else service


def _with_targets(service: Service, targets: dict[str, int]) -> Service:
    ports = {
        one.name: one.model_copy(update={"target": targets.get(one.name, one.target)})
        for one in service.ports
    }
    routes = [one.model_copy(update={"port": ports[one.port.name]}) for one in service.routes]
    return service.model_copy(update={"ports": (*ports.values(),), "routes": (*routes,)})


def question_of(container: Fields, probe: str) -> Fields:
    """What a probe asks, without its timing."""
    fields = container.get(probe)
    pairs = fields.items() if isinstance(fields, dict) else ()
    return {key: value for key, value in pairs if key in PROBE_HANDLERS}


def follow_liveness(container: Fields, patch: Fields) -> None:
    """The startup probe asks what the patched liveness probe does, unless it is told otherwise."""
    start, question = container.get("startupProbe"), question_of(container, "livenessProbe")
    is_moved = question_of(patch, "livenessProbe") and not question_of(patch, "startupProbe")
    if is_moved and question and isinstance(start, Traced):
        timing = {key: value for key, value in start.items() if key not in PROBE_HANDLERS}
        container["startupProbe"] = start.holding(question | timing)


def displaced_by(base: Fields, patch: Fields, path: FieldPath) -> set[str]:
    """The fields that cannot stand beside those that the patch gives."""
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
    own = [(number, item) for number, item in enumerate(patch) if item != {DIRECTIVE: "replace"}]
    items = [_as_generated(item) for item in base] if isinstance(base, list) else []
    key = merge_key(path)
    # An empty list clears one whose items have no names.
    is_cleared = not patch and not all(text_at(item, "name") for item in items)
    if len(own) < len(patch) or key is None or (is_cleared and key):
        items = []
    counterparts = Counterparts(items, key or "")
    result = dict(enumerate(items))
    for number, item in own:
        index = counterparts.take(item)
        if _is_deleted(item):
            result.pop(-1 if index is None else index, None)
        elif index is None:
            result[len(items) + number] = _merged(None, item, (*path, number))
        elif key:
            result[index] = _merged(result.get(index), item, (*path, number))
    return [*result.values()]


def merge_key(path: FieldPath) -> str | None:
    """The field that tells a list's items apart: "" if only the whole does, None if it is one."""
    *_, holder, field = [step for step in path if isinstance(step, str)]
    keys = shipped_data("contracts/catalog/kubernetes/merge-keys.ncl").get(f"{holder}.{field}")
    return _KEPT.get(field) if keys is None else str(keys[0]) if keys else ""


class Counterparts:
    """Finds the item of a list that an item of a patch means.

    Each but a port is taken once at most: a second one with its key is another item.
    """

    def __init__(self, items: list[Data], key: str) -> None:
        self._key = key
        self._taken: set[int] = set()
        self._by_key: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[str, list[int]] = defaultdict(list)
        for index, item in enumerate(items):
            self._by_key[self._identity(item)].append(index)
            self._by_name[text_at(item, "name")].append(index)

    def _identity(self, item: Data) -> str:
        if not self._key:
            return json.dumps(without(item, [(DIRECTIVE,)]), sort_keys=True, default=str)
        return f"{part_of(item, self._key)} {part_of(item, 'protocol') or 'TCP'}"

    def take(self, item: Data) -> int | None:
        """By its name if it has no key, or is a port: no two ports may have one name."""
        name = text_at(item, "name")
        same = self._by_name[name] if name and self._key else []
        has_key = not self._key or part_of(item, self._key) is not None
        is_port = self._key in ("port", "containerPort")
        if has_key and not (same and is_port):
            same = self._by_key[self._identity(item)]
        index = next((one for one in same if is_port or one not in self._taken), None)
        self._taken.update(() if index is None else [index])
        return index


def _is_deleted(value: Data) -> bool:
    return text_at(value, DIRECTIVE) == "delete"


def _as_generated(item: Data) -> Data:
    """So that it does not pass for an item of the patch's list."""
    return Traced(item) if type(item) is dict else item
