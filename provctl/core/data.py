"""Plain configuration data, and the paths that lead into it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, Final, TypeAlias


class Faulty:
    """Stands in for a value whose fault is already reported, so that nothing reports it again."""

    __slots__ = ()

    def __repr__(self) -> str:
        return "FAULTY"

    def __reduce__(self) -> str:
        return "FAULTY"


FAULTY: Final = Faulty()

# Numbers are exact: an int when whole, else a Fraction. Data is shared, so never changed in place.
Data: TypeAlias = "bool | int | Fraction | str | Faulty | list[Data] | dict[str, Data] | None"
Fields: TypeAlias = dict[str, Data]
FieldPath: TypeAlias = tuple[str | int, ...]

_BARE_KEY = r"[^\s.\[\]\"=]+"
_STEP = rf'\.(?P<bare>{_BARE_KEY})|\.(?P<quoted>"(?:[^"\\]|\\.)*")|\[(?P<index>[0-9]{{1,9}})\]'


def format_path(path: FieldPath) -> str:
    """Write a path as people do: `services.gitea.args[0]`, `labels."app.io/name"`."""
    return "".join(map(_format_step, path)).removeprefix(".")


def _format_step(step: str | int) -> str:
    if isinstance(step, int):
        return f"[{step}]"
    if re.fullmatch(_BARE_KEY, step):
        return f".{step}"
    import json

    return "." + json.dumps(step, ensure_ascii=False)


def parse_path(text: str) -> FieldPath:
    """The inverse of `format_path`. Raises ValueError for anything else."""
    import json

    dotted = text if text.startswith("[") else "." + text
    steps: list[str | int] = []
    position = 0
    while position < len(dotted):
        step = re.compile(_STEP).match(dotted, position)
        if step is None:
            raise ValueError(f"not a field path: {text}")
        steps.append(
            int(step["index"]) if step["index"] else step["bare"] or json.loads(step["quoted"])
        )
        position = step.end()
    return tuple(steps)


# These serve plain data and data with enum tags alike, and any field may hold anything.


def part_of(value: Any, step: str | int) -> Any:
    """A field or item, or None if there is none."""
    if isinstance(value, dict):
        return value.get(step)
    if isinstance(value, list) and isinstance(step, int) and 0 <= step < len(value):
        return value[step]
    return None


def value_at(value: Any, path: Iterable[str | int]) -> Any:
    """The value at a path, or None where the path leads nowhere."""
    for step in path:
        value = value.get(step) if isinstance(value, dict) else part_of(value, step)
    return value


def text_at(value: Any, *path: str | int) -> str:
    for step in path:  # as `value_at`, whose call would be half the cost
        value = value.get(step) if isinstance(value, dict) else part_of(value, step)
    return value if isinstance(value, str) else ""


def records_at(value: Any, *path: str | int) -> list[Fields]:
    found = value_at(value, path)
    return [item for item in found if isinstance(item, dict)] if isinstance(found, list) else []


def same(left: Any, right: Any) -> bool:
    """Equality as JSON has it: to Python, `True == 1`."""
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and all(map(same, left, right))
    if isinstance(left, dict) and isinstance(right, dict):
        return left.keys() == right.keys() and all(same(left[key], right[key]) for key in left)
    return type(left) is type(right) and left == right


def overlay(below: Any, above: Any) -> Any:
    """Records merge leaf by leaf, and anything else replaces what was there."""
    if not (isinstance(below, dict) and isinstance(above, dict)):
        return above
    result = below | above
    for key, value in above.items():
        if isinstance(value, dict) and key in below:
            result[key] = overlay(below[key], value)
    return result


def without(value: Any, paths: Sequence[FieldPath]) -> Any:
    """A copy that lacks some fields."""
    if not paths:
        return value
    below: dict[str | int, list[FieldPath]] = {}
    for path in paths:
        below.setdefault(path[0], []).append(path[1:])
    if isinstance(value, list):
        return [without(item, below.get(index, ())) for index, item in enumerate(value)]
    if not isinstance(value, dict):
        return value
    kept = [key for key in value if () not in below.get(key, ())]
    return {key: without(value[key], below.get(key, ())) for key in kept}


def with_values(value: Any, changes: Mapping[FieldPath, Any]) -> Any:
    """A copy in which some fields of records have other values."""
    if () in changes or not changes:
        return changes.get((), value)
    below: dict[str | int, dict[FieldPath, Any]] = {}
    for path, changed in changes.items():
        below.setdefault(path[0], {})[path[1:]] = changed
    return value | {key: with_values(value.get(key, {}), rest) for key, rest in below.items()}


def nested(path: Sequence[str | int], value: Any) -> Any:
    """The records that lead to a value."""
    for step in reversed(path):
        value = {step: value}
    return value


def present(fields: Fields) -> Fields:
    """The fields that have something to say: not None, and no empty list or record."""
    return {key: value for key, value in fields.items() if value or value not in (None, [], {})}
