"""What every Kubernetes object has in common, and the lists that hold several."""

from collections.abc import Iterator
from typing import Any

from provctl.core.data import FieldPath, part_of, text_at, value_at


def group_of(resource: Any) -> str:
    """`apps` for `apps/v1`, and "" for the core group."""
    return text_at(resource, "apiVersion").rpartition("/")[0]


def object_paths(data: Any, path: FieldPath = ()) -> Iterator[FieldPath]:
    """The path of an object or, as kubectl unpacks a list, those of its items."""
    value = value_at(data, path)
    items = part_of(value, "items")
    if isinstance(items, list) and _stand_alone(items, text_at(value, "kind")):
        for index in range(len(items)):
            yield from object_paths(data, (*path, "items", index))
    else:
        yield path


def _stand_alone(items: list[Any], kind: str) -> bool:
    """The items of a `PodList` may leave their kind to the list, whose contract then has them."""
    return kind == "List" or (kind.endswith("List") and all(text_at(one, "kind") for one in items))
