"""Merges a service's `patch` as Compose merges an override file."""

from provctl.core.data import Data, Fields, nested, overlay, part_of, text_at, value_at, without

# These lists are one value. Any other adds up.
_WHOLE = ("command", "entrypoint", "test")
_BY_NAME = ("environment", "labels", "args")
# Compose refuses one of these beside a record of `deploy.resources` that does not repeat it.
_SHORT_FORMS = {
    "cpus": ("limits", "cpus"),
    "mem_limit": ("limits", "memory"),
    "pids_limit": ("limits", "pids"),
    "mem_reservation": ("reservations", "memory"),
}


def patched(base: Fields, patch: Fields) -> Fields:
    result = dict(base)
    for key, value in patch.items():
        below = result.get(key)
        if value is None:
            result.pop(key, None)
        elif key in _BY_NAME or key in ("networks", "depends_on"):
            result[key] = patched(_as_record(key, below), _as_record(key, value))
            if key in _BY_NAME and isinstance(value, list):
                # A name alone takes its value from Compose's own environment, or stays unset.
                result[key] = _as_record(key, result[key]) | {
                    str(one): None for one in value if "=" not in str(one)
                }
        elif isinstance(value, dict):
            result[key] = patched(below if isinstance(below, dict) else {}, value)
        elif isinstance(value, list) and isinstance(below, list) and key not in _WHOLE:
            value = [_completed(one, below) for one in value] if key == "volumes" else value
            targets = set(map(_target, value)) - {""} if key == "volumes" else set()
            result[key] = [
                one for one in below if one not in value and _target(one) not in targets
            ] + value
        else:
            result[key] = value
    return result


def with_limits_agreed(service: Fields, patch: Fields) -> Fields:
    for key, steps in _SHORT_FORMS.items():
        path = ("deploy", "resources", *steps)
        if key in service and value_at(service, path[:-1]) and value_at(patch, path) is None:
            service = overlay(service, nested(path, service[key]))
    return service


def for_project(project: Fields, patch: Fields) -> Fields:
    """The keys below the top are the user's names, so none of them has a rule of its own."""
    nulls = [
        (section, name)
        for section, entries in patch.items()
        for name, entry in (entries.items() if isinstance(entries, dict) else ())
        if entry is None
    ]
    merged: Fields = without(overlay(project, patch), nulls)
    return merged


def declared_by(service: Fields) -> tuple[list[str], list[str]]:
    """The volumes and the networks that a patched service names."""
    mounts = service.get("volumes")
    sources = [
        one.partition(":")[0] if isinstance(one, str) and ":" in one else text_at(one, "source")
        for one in (mounts if isinstance(mounts, list) else ())
        if part_of(one, "type") in (None, "volume")
    ]
    networks = [name for name in networks_of(service) if name != "default"]
    return [name for name in sources if name[:1].isalnum()], networks


def networks_of(service: Fields) -> list[str]:
    return [*_as_record("networks", service.get("networks"))]


def _completed(mount: Data, below: list[Data]) -> Data:
    """A mount with no `type` adds its options to the generated one that has its target."""
    if not isinstance(mount, dict) or "type" in mount:
        return mount
    same = [one for one in below if isinstance(one, dict) and _target(one) == _target(mount)]
    return patched(same[0], mount) if same else mount


def _target(mount: Data) -> str:
    return mount.split(":")[:2][-1] if isinstance(mount, str) else text_at(mount, "target")


def _as_record(key: str, value: Data) -> Fields:
    """Compose also takes these as lists."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else {}
    if key in _BY_NAME:
        pairs = [str(one).partition("=") for one in value]
        return {name: text for name, equals, text in pairs if equals}
    return {
        str(name): {"condition": "service_started"} if key == "depends_on" else {} for name in value
    }
