"""Merges a `patch` into a generated object.

Records merge, `null` deletes, lists of named items merge by name, `envFrom` adds up, and all else
is replaced.
"""

from provctl.core.data import Data
from provctl.plan.records import Record, text_at

# Kubernetes takes one field of each group, so setting one in a patch removes the generated one.
_ALTERNATIVES = (
    {"httpGet", "tcpSocket", "exec", "grpc"},
    {"value", "valueFrom"},
    {"emptyDir", "configMap", "secret", "persistentVolumeClaim", "projected", "csi", "ephemeral"},
)
# In these, the keys are the user's own words.
_FREE_RECORDS = ("labels", "annotations")


def patched(base: Record, patch: Record, field: str = "") -> Record:
    displaced = set() if field in _FREE_RECORDS else _displaced(patch)
    result = {key: value for key, value in base.items() if key not in displaced}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = _merged(result.get(key), value, key)
    return result


def _displaced(patch: Record) -> set[str]:
    given = {key for key, value in patch.items() if value is not None}
    displaced = {key for group in _ALTERNATIVES if group & given for key in group - given}
    return displaced | {"rollingUpdate"} if patch.get("type") == "Recreate" else displaced


def _merged(base: Data, patch: Data, field: str) -> Data:
    if isinstance(patch, dict):
        return patched(base if isinstance(base, dict) else {}, patch, field)
    if not isinstance(patch, list):
        return patch
    if field == "envFrom" and isinstance(base, list):
        # The generated entry has the service's settings, such as the lock on Gitea's installer.
        return base + [_merged(None, item, field) for item in patch if item not in base]
    if not (isinstance(base, list) and all(text_at(item, "name") for item in base)):
        return [_merged(None, item, field) for item in patch]
    items = list(base)
    positions = {text_at(item, "name"): index for index, item in enumerate(base)}
    for item in patch:
        # A second item of one name is another item, as when a volume is mounted twice.
        index = positions.pop(text_at(item, "name"), None)
        if index is None:
            items.append(_merged(None, item, field))
        else:
            items[index] = _merged(items[index], item, field)
    return items
