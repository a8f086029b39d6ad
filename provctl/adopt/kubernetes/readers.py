"""Whether a ConfigMap may be read through the API, by its name or by a label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from provctl.adopt.kubernetes.objects import Item

# In a built-in kind, any other field says what kind of thing it names.
_FREE_TEXT = ("args", "command", "value", "resourceNames", "annotations", "data")
# A word, alone or after a namespace, but no part of a path or an address.
_NAME = re.compile(r"(?<![\w./-])(?:[\w-]++/|(?<=[)}])/)?([\w.-]++)(?![/:])")
_SAYS_WHOSE = re.compile(r"app$|app\.kubernetes\.io/")


class Readers:
    def __init__(self, items: Sequence[Item]) -> None:
        self._naming: dict[str, set[Item]] = defaultdict(set)
        for item in items:
            is_custom = "." in item.id.group and not item.id.group.endswith(".k8s.io")
            for key, value in item.data.items():
                for text in _texts({key: value}, is_free=is_custom and key != "metadata"):
                    for name in _NAME.findall(text):
                        self._naming[name].add(item)

    def may_want(self, config_map: Item, user: Item) -> bool:
        """A label that its `user` has too is the app's, and no sign for another program."""
        shared = {*user.labels.items(), *user.pod_labels.items()}
        own = config_map.labels.items() - shared
        is_named = bool(self._naming[config_map.name] - {config_map})
        return is_named or not all(_SAYS_WHOSE.match(key) for key, _ in own)


def _texts(value: Any, *, is_free: bool) -> Iterator[str]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _texts(part, is_free=is_free or key in _FREE_TEXT)
    elif isinstance(value, list):
        for part in value:
            yield from _texts(part, is_free=is_free)
    elif is_free and isinstance(value, str):
        yield value
