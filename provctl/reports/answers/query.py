"""The answer of `query`."""

from provctl import formats
from provctl.core.data import Data, format_path
from provctl.reports.terminal import visible

# Each fact, with what JSON says if the field lacks it.
_ABSENT: dict[str, Data] = {
    "doc": None,
    "contracts": [],
    "type": None,
    "priority": None,
    "value": None,
    "fields": [],
}
_WIDTH = max(map(len, _ABSENT)) + 2


def as_json(facts: dict[str, Data]) -> str:
    return formats.write(_ABSENT | facts, "json")


def as_text(facts: dict[str, Data]) -> str:
    rows = [
        f"{'' if index else name:{_WIDTH}}{visible(line)}".rstrip() + "\n"
        for name, fact in facts.items()
        for index, line in enumerate(_text(name, fact).splitlines() or [""])
    ]
    return "".join(rows) or "nothing is known of this field\n"


def _text(name: str, fact: Data) -> str:
    if name == "value" or not isinstance(fact, str | list):
        return formats.write(fact, "json")
    if isinstance(fact, str):
        return fact
    return "\n".join(format_path((str(one),)) if name == "fields" else str(one) for one in fact)
