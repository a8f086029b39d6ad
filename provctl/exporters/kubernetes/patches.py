"""Merges a patch into a generated object, and notes which parts of the result the user wrote.

Records merge, `null` deletes, lists of named items merge by name, `envFrom` adds up, and all else
is replaced.
"""

from provctl.core.data import Data, FieldPath, Fields, text_at
from provctl.exporters.kubernetes.traced import Traced

# Kubernetes takes one field of each group, so setting one in a patch removes the generated one.
_ALTERNATIVES = (
    {"httpGet", "tcpSocket", "exec", "grpc"},
    {"value", "valueFrom"},
    {"emptyDir", "configMap", "secret", "persistentVolumeClaim", "projected", "csi", "ephemeral"},
)
# In these, the keys are the user's own words.
_FREE_RECORDS = ("labels", "annotations")


def patched(base: Fields, patch: Fields, path: FieldPath) -> Traced:
    """`path` is where the patch stands in the workspace."""
    displaced = set() if path[-1] in _FREE_RECORDS else _displaced(patch)
    result = {key: value for key, value in base.items() if key not in displaced}
    for key, value in patch.items():
        if value is None:
            result.pop(key, None)
        else:
            result[key] = _merged(result.get(key), value, (*path, key))
    known = base if isinstance(base, Traced) else Traced({})
    generated = frozenset(result.keys() - patch.keys())
    return Traced(result, known.origin, known.fields, written=path, generated=generated)


def _displaced(patch: Fields) -> set[str]:
    given = {key for key, value in patch.items() if value is not None}
    displaced = {key for group in _ALTERNATIVES if group & given for key in group - given}
    return displaced | {"rollingUpdate"} if patch.get("type") == "Recreate" else displaced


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
    if not all(text_at(item, "name") for item in items):
        items = []
    positions = {text_at(item, "name"): index for index, item in enumerate(items)}
    for number, item in enumerate(patch):
        # A second item of one name is another item, as when a volume is mounted twice.
        index = positions.pop(text_at(item, "name"), None)
        if index is None:
            items.append(_merged(None, item, (*path, number)))
        else:
            items[index] = _merged(items[index], item, (*path, number))
    return items


def _as_generated(item: Data) -> Data:
    """So that it does not pass for an item of the patch's list."""
    return Traced(item) if type(item) is dict else item
