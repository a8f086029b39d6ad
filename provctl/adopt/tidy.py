"""Says what a draft says in fewer words: without defaults, and with what is shared stated once."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from provctl.adopt.draft import Draft, Record, part
from provctl.check import shapes
from provctl.core.data import FieldPath, same, value_at, without
from provctl.lang.convert import untagged
from provctl.workspace.platform import shared_platform
from provctl.workspace.services import CUSTOM, each_container

_SHARED = ("auto_start", "env", "resources", "security", "stop_timeout", "local_config")
_SHARED_IN_A_CLUSTER = ("namespace", "container_name", "image_pull_policy", "image_pull_secret")
_SHORT_FORMS = {"ports": "port", "volumes": "path", "depends_on": "wait"}
# These read better with their default than as an empty record.
_ALWAYS_STATED = ("wait", "endpoint")
# What a service is comes first, and what only one target has comes last.
_ORDER = (
    "kind schedule image command args working_dir auto_start ports aliases env_files env "
    "depends_on files volumes health_check resources security stop_timeout init sidecars "
    "local_config k8s_config"
)


def tidy(draft: Draft) -> None:
    shape = shared_platform().shape.at((*CUSTOM, "*"))
    services = draft.services
    services |= {key: _without_defaults(one, shape) for key, one in services.items()}
    _share(draft)
    for key, service in services.items():
        for _, container in each_container((), service):
            _shorten(container)
        services[key] = _in_order(service)
    draft.data["service_defaults"] = _in_order(draft.data["service_defaults"])


def _without_defaults(record: Record, shape: shapes.Shape) -> Record:
    fields, kept = shapes.declared(shape), {}
    for key, value in record.items():
        field = fields.get(key)
        if isinstance(value, dict):
            is_free = key in ("patch", "patches") and field
            kept[key] = value if is_free else _without_defaults(value, shape.child(key))
        elif key in _ALWAYS_STATED or not (field and field.has_value and _is_usual(value, field)):
            kept[key] = value
    return kept


def _is_usual(value: Any, field: shapes.FieldShape) -> bool:
    usual: Any = field.evaluate()
    return same(value, untagged(usual))


def _leaves(value: Any, path: FieldPath) -> Iterator[FieldPath]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _leaves(item, (*path, key))
    elif value is not None:
        yield path


def _share(draft: Draft) -> None:
    """A value is shared if all services have it. In a cluster's block most do, if all have one."""
    services = draft.services
    if len(services) < 2:
        return
    first = next(iter(services.values()))
    roots = [*((key,) for key in _SHARED), *(("k8s_config", key) for key in _SHARED_IN_A_CLUSTER)]
    shared: dict[FieldPath, Any] = {}
    for path in (path for root in roots for path in _leaves(value_at(first, root), root)):
        values = [value_at(service, path) for service in services.values()]
        usual, count = Counter(map(repr, values)).most_common(1)[0]
        is_flat = all(value is not None and not isinstance(value, dict) for value in values)
        needed = len(values) // 2 + 1 if path[0] == "k8s_config" else len(values)
        if is_flat and count >= needed and "build" not in path:
            shared[path] = next(value for value in values if repr(value) == usual)
    for path, value in shared.items():
        part(draft.data["service_defaults"], *map(str, path[:-1]))[str(path[-1])] = value
    for key, service in services.items():
        paths = [path for path, value in shared.items() if same(value_at(service, path), value)]
        for length in range(max(map(len, paths), default=0), 0, -1):
            holders = {path[:length] for path in paths if len(path) >= length}
            gone = [one for one in holders if one in shared or value_at(service, one) == {}]
            service = without(service, gone)
        services[key] = service


def _shorten(container: Record) -> None:
    for field, key in _SHORT_FORMS.items():
        entries = container.get(field, {})
        entries |= {name: one[key] for name, one in entries.items() if [*one] == [key]}
    local = container.get("local_config", {})
    if [*local.get("build", ())] == ["context"]:
        local["build"] = local["build"]["context"]


def _in_order(service: Record) -> Record:
    """An empty `resources` still asks for the usual limits."""
    stated = [key for key in _ORDER.split() if key in service]
    return {key: service[key] for key in stated if service[key] != {} or key == "resources"}
