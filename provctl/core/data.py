"""Plain configuration data, and the paths that lead into it."""

import re
from fractions import Fraction
from typing import Final, TypeAlias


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
