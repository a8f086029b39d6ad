"""Merges a service's `patch` as Compose merges an override file."""

from provctl.core.data import Data, Fields, part_of, text_at

# These lists are one value. Any other adds up.
_WHOLE = ("command", "entrypoint", "test")
_BY_NAME = ("environment", "labels", "args")


def patched(base: Fields, patch: Fields) -> Fields:
    result = dict(base)
    for key, value in patch.items():
        below = result.get(key)
        if value is None:
            result.pop(key, None)
        elif key in _BY_NAME or key in ("networks", "depends_on"):
            result[key] = patched(_as_record(key, below), _as_record(key, value))
        elif isinstance(value, dict):
            result[key] = patched(below if isinstance(below, dict) else {}, value)
        elif isinstance(value, list) and isinstance(below, list) and key not in _WHOLE:
            targets = set(map(_target, value)) - {""} if key == "volumes" else set()
            result[key] = [
                one for one in below if one not in value and _target(one) not in targets
            ] + value
        else:
            result[key] = value
    return result


def declared_by(service: Fields) -> tuple[list[str], list[str]]:
    """The volumes and the networks that a patched service names."""
    mounts = service.get("volumes")
    sources = [
        one.partition(":")[0] if isinstance(one, str) and ":" in one else text_at(one, "source")
        for one in (mounts if isinstance(mounts, list) else ())
        if part_of(one, "type") in (None, "volume")
    ]
    networks = [
        name for name in _as_record("networks", service.get("networks")) if name != "default"
    ]
    return [name for name in sources if name[:1].isalnum()], networks


def _target(mount: Data) -> str:
    return mount.split(":")[:2][-1] if isinstance(mount, str) else text_at(mount, "target")


def _as_record(key: str, value: Data) -> Fields:
    """Compose also takes these as lists."""
    if not isinstance(value, list):
        return value if isinstance(value, dict) else {}
    if key in _BY_NAME:
        pairs = [str(one).partition("=") for one in value]
        return {name: text if equals else f"${{{name}}}" for name, equals, text in pairs}
    return {
        str(name): {"condition": "service_started"} if key == "depends_on" else {} for name in value
    }
