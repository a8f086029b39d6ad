"""The literal secrets in plain data. contracts/rules/literal_secrets.ncl walks it the same way."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction

from provctl.core.data import Data, FieldPath
from provctl.masking.definition import is_literal, is_secret_key, mask_stretches, secrets_inside
from provctl.masking.stated_patterns import Stretch, stated

# Gets the path and text of a value with secrets, and where they are. Gives the value's stand-in.
_Found = Callable[[FieldPath, str, list[Stretch]], Data]


def literal_secrets(data: Data) -> Iterator[tuple[FieldPath, str]]:
    """The path and text of each literal secret. Of a longer text, only the secret parts."""
    for path, text, parts in secret_stretches(data):
        yield from ((path, text[start:end]) for start, end in parts)


def secret_stretches(data: Data) -> list[tuple[FieldPath, str, list[Stretch]]]:
    """The path and text of each value that has literal secrets, and where in it they are."""
    found: list[tuple[FieldPath, str, list[Stretch]]] = []
    _visit(data, (), "", False, lambda *one: found.append(one))
    return found


def mask_data(data: Data, path: FieldPath = ()) -> Data:
    """A copy with each literal secret masked. `path` is where `data` itself stands."""
    key = ""
    for step in path:
        key = _key_of(key, {}, step) if isinstance(step, str) else key
    return _visit(data, path, key, False, lambda _, text, parts: mask_stretches(text, parts))


def _visit(value: Data, path: FieldPath, key: str, in_secret: bool, found: _Found) -> Data:
    if isinstance(value, dict):
        data = stated("key")["secret_data"] if value.get("kind", key) == "Secret" else ()
        return {
            field: _visit(
                item, (*path, field), _key_of(key, value, field), in_secret or field in data, found
            )
            for field, item in value.items()
        }
    if isinstance(value, list):
        return [
            _visit(item, (*path, index), _key_of_item(key, value, index), in_secret, found)
            for index, item in enumerate(value)
        ]
    is_secret = in_secret or is_secret_key(key)
    if isinstance(value, str):
        text = value
    elif is_secret and isinstance(value, int | Fraction) and not isinstance(value, bool):
        whole = Decimal(value.numerator)
        text = str(whole if value.denominator == 1 else whole / value.denominator)
    else:
        return value
    parts = [(0, len(text))] if is_secret and is_literal(text) else _parts(key, text)
    return found(path, text, parts) if parts else value


def _parts(key: str, text: str) -> list[Stretch]:
    lead = f"{key}:\n"
    found = secrets_inside(lead + text)
    return [(max(start - len(lead), 0), end - len(lead)) for start, end in found if end > len(lead)]


def _key_of(above: str, record: dict[str, Data], field: str) -> str:
    """The key that says what a field holds. `above` is that of the record itself."""
    match field:
        case "value" if isinstance(name := record.get("name"), str):
            return name
        case "content" if above.startswith("/"):
            return above
        case "secret" if above.startswith("/"):
            return ""
        case "secretKey" if not record.keys().isdisjoint(stated("key")["selectors"]):
            return ""
    return "" if above == stated("key")["sealed"] else field


def _key_of_item(above: str, items: list[Data], index: int) -> str:
    before, item = items[index - 1] if index else None, items[index]
    if not (isinstance(before, str) and re.fullmatch(stated("key")["flag"], before)):
        return above
    return above if isinstance(item, str) and re.match(stated("key")["next_flag"], item) else before
