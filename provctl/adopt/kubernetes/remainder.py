"""What an object says that its rendered counterpart does not: the patch that is still needed."""

from typing import Any

from provctl.adopt.draft import Record
from provctl.adopt.kubernetes.containers import quantity_text
from provctl.adopt.kubernetes.probes import PROBES
from provctl.core.data import same
from provctl.exporters.kubernetes.patches import question_of

# What the server fills in, and so need not be said, and is meant where nothing is said.
_DEFAULTS = {
    "concurrencyPolicy": "Allow",
    "dnsPolicy": "ClusterFirst",
    "failureThreshold": 3,
    "initialDelaySeconds": 0,
    "internalTrafficPolicy": "Cluster",
    "periodSeconds": 10,
    "podManagementPolicy": "OrderedReady",
    "privileged": False,
    "progressDeadlineSeconds": 600,
    "protocol": "TCP",
    "readOnly": False,
    "readOnlyRootFilesystem": False,
    "restartPolicy": "Always",
    "revisionHistoryLimit": 10,
    "schedulerName": "default-scheduler",
    "scheme": "HTTP",
    "sessionAffinity": "None",
    "successThreshold": 1,
    "suspend": False,
    "terminationGracePeriodSeconds": 30,
    "timeoutSeconds": 1,
    "volumeMode": "Filesystem",
}
# Rendering may add much, such as labels and a seccomp profile. These would change what runs.
_NEVER_ADDED = ("runAsUser", "runAsGroup", "fsGroup", "maxUnavailable", *PROBES[:2])
_FREE_RECORDS = ("labels", "annotations", "selector", "matchLabels", "nodeSelector", "data")
# In other places, such as `emptyDir: {}`, an empty record says something.
_MAY_BE_EMPTY = (*_FREE_RECORDS, "metadata", "resources", "requests", "limits", "securityContext")
_KEYS = {
    **dict.fromkeys(("containers", "initContainers", "env", "volumes"), ("name",)),
    "imagePullSecrets": ("name",),
    "volumeMounts": ("mountPath",),
    "ports": ("containerPort", "port", "protocol"),
    "topologySpreadConstraints": ("topologyKey",),
}


def remainder(wanted: Record, rendered: Record, holder: str = "") -> Record:
    """`holder` is the key at which both stand. A `None` in `wanted` must not be rendered."""
    patch: Record = {}
    is_free = holder in _FREE_RECORDS
    for key, value in wanted.items():
        if key not in rendered:
            is_usual = not is_free and key in _DEFAULTS and same(value, _DEFAULTS[key])
            if key in _MAY_BE_EMPTY and isinstance(value, dict) and not is_free:
                value = remainder(value, {}, key) or None
            patch |= {} if is_usual or value in (None, []) else {key: value}
        elif (rest := _rest(value, rendered[key], key)) not in ({}, []):
            patch[key] = rest
    for key in rendered.keys() - wanted.keys():
        is_label = holder == "selector" and isinstance(rendered[key], str)
        if is_label or (not is_free and key in _NEVER_ADDED and holder != "rollingUpdate"):
            patch[key] = None
        elif not is_free and key in _DEFAULTS and not same(rendered[key], _DEFAULTS[key]):
            patch[key] = _DEFAULTS[key]
    if question_of(patch, "livenessProbe") and (own := question_of(wanted, "startupProbe")):
        # Or it would follow the patched liveness probe.
        patch["startupProbe"] = own | patch.get("startupProbe", {})
    return {key: patch[key] for key in (*wanted, *rendered) if key in patch}


def _rest(wanted: Any, rendered: Any, key: str) -> Any:
    """Empty if nothing is needed."""
    if isinstance(wanted, dict) and isinstance(rendered, dict):
        return remainder(wanted, rendered, key)
    if not (isinstance(wanted, list) and isinstance(rendered, list)):
        is_amount = key in ("storage", "sizeLimit") and quantity_text(wanted) == rendered
        return {} if is_amount or same(wanted, rendered) else wanted
    if key not in _KEYS or not all(any(name in one for name in _KEYS[key]) for one in wanted):
        pairs = zip(wanted, rendered, strict=False)
        is_same = len(wanted) == len(rendered) and all(_rest(*one, "") in ({}, []) for one in pairs)
        return [] if is_same else wanted

    def name(item: Record) -> tuple[Any, ...]:
        return tuple(item.get(field, _DEFAULTS.get(field)) for field in _KEYS[key])

    known, items = {name(one): one for one in rendered}, []
    for item in {name(one): one for one in wanted}.values():
        if name(item) not in known:
            items.append(item)
        elif rest := remainder(item, known[name(item)], key):
            items.append({field: item[field] for field in _KEYS[key] if field in item} | rest)
    return items
