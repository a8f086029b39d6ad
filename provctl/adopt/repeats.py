"""Finds a known secret where no key gives it away, as in `redis-cli -a VALUE`.

Development passwords are often words such as `postgres`, which also name users and hosts. So the
plainer a value is, the fewer are the places in which it counts.
"""

import re
from collections.abc import Collection

from provctl.adopt.draft import Draft
from provctl.core.data import FieldPath, value_at
from provctl.masking.stated_patterns import Stretch

_SHORTEST, _LONGEST_PLAIN_WORD = 6, 11
# The flags after which the common database clients take a password.
_AFTER_A_FLAG = r"""(?:(?<!\S)-p|(?<!\S)-[aP]\s+)["']?"""
_NAMES_A_THING = re.compile("(?i)user|name|db|database|schema|login|role|host|type|driver|env")
_COMMANDS = {"command", "args", "test"}
# In any other field of a patch or object, the same text is more likely a name.
_VALUES = {*_COMMANDS, "env", "environment", "content", "data", "annotations"}


class Repeats:
    def __init__(self, values: Collection[str], draft: Draft) -> None:
        self._data = draft.data
        names = " ".join(f"{key} {one.get('image')}" for key, one in draft.services.items())
        self._long = {one for one in values if len(one) >= _SHORTEST and one not in names}
        telling = [one for one in self._long if _is_telling(one)]
        # A reference is passed over, and so is a step of a path.
        self._anywhere = re.compile(rf"\$\{{[^{{}}]*+\}}|(?<![\w/.-])({_any_of(telling)})(?![\w-])")
        self._after_a_flag = re.compile(rf"""{_AFTER_A_FLAG}({_any_of(values)})(?![^\s"';])""")

    def find(self, path: FieldPath, text: str) -> list[Stretch]:
        if _VALUES.isdisjoint(path[-3:]) or "valueFrom" in path or path[-1] == "name":
            return []
        if text in self._long and path[-2] == "env" and not _NAMES_A_THING.search(str(path[-1])):
            return [(0, len(text))]
        found = [one.span(1) for one in self._anywhere.finditer(text) if one[1]]
        if not _COMMANDS.isdisjoint(path[-2:]):
            index = path[-1]
            before = value_at(self._data, (*path[:-1], index - 1)) if isinstance(index, int) else ""
            lead = f"{before or ''} "
            spans = (one.span(1) for one in self._after_a_flag.finditer(lead + text))
            found += [
                (start - len(lead), end - len(lead)) for start, end in spans if start >= len(lead)
            ]
        return found


def _is_telling(value: str) -> bool:
    return len(value) > _LONGEST_PLAIN_WORD or not re.fullmatch("[A-Za-z]+|[0-9]+", value)


def _any_of(values: Collection[str]) -> str:
    return "|".join(map(re.escape, sorted(values, key=lambda one: (-len(one), one)))) or "(?!)"
