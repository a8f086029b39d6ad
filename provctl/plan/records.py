"""Reading and combining free data, where any field may hold anything."""

from provctl.core.data import Data

Record = dict[str, Data]


def value_at(value: Data, *path: str) -> Data:
    """The value at a path, or None where the path leads nowhere."""
    for field in path:
        value = value.get(field) if isinstance(value, dict) else None
    return value


def text_at(value: Data, *path: str) -> str:
    found = value_at(value, *path)
    return found if isinstance(found, str) else ""


def records_at(value: Data, *path: str) -> list[Record]:
    found = value_at(value, *path)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def overlaid(base: Record, top: Record) -> Record:
    """`top` over `base`, leaf by leaf."""
    result = dict(base)
    for key, value in top.items():
        below = base.get(key)
        if isinstance(below, dict) and isinstance(value, dict):
            value = overlaid(below, value)
        result[key] = value
    return result


def present(fields: Record) -> Record:
    """The fields that have something to say: not None, and no empty list or record."""
    return {key: value for key, value in fields.items() if value not in (None, [], {})}
