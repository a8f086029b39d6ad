"""What counts as a literal secret, and where the secrets in plain data are."""

import re
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from provctl.core.data import Data, FieldPath

# One length for every secret.
MASK = "********"

SECRET_ENDING = r"(?i)(?:pass[-_. ]*+w(?:or)?d|secret|token|(?:api|private)[-_. ]*+key)[-_]*+"
# These hold the name of a Kubernetes Secret.
_NAME_ENDING = r"(?i)(?:tls|image[-_. ]?pull|existing)[-_. ]?secret\Z"
_REFERENCE = r"(?<!\$)\$\{secret:[^{}\s]+\}"
# A password may hold `@` or `/`, but `host:80/a@b` and `image:1.2@sha256:...` have none.
_URL_PASSWORD = (
    r'://(?>\$\{secret:|[^\s:/"\[])*+:'
    r'([^\s/"]+|(?![0-9]*+[/?#])(?>(?!://)[^\s"@])++)@(?!sha256:)'
)
_ASSIGNMENT = r"(?s)([\w.-]++)=(.+)"

Stretch = tuple[int, int]


class Key(NamedTuple):
    """Where a key's name is, without its quotes."""

    start: int
    end: int


@lru_cache(maxsize=4096)
def is_secret_key(key: str) -> bool:
    """Whether a key, in any case and spelling style, says that its value is a secret."""
    ending = key[-64:]
    return bool(re.search(SECRET_ENDING + r"\Z", ending) and not re.search(_NAME_ENDING, ending))


def has_reference(text: str) -> bool:
    return "${secret:" in text and re.search(_REFERENCE, text) is not None


def url_passwords(text: str) -> list[Stretch]:
    if "@" not in text or "://" not in text:
        return []
    return [url.span(1) for url in re.finditer(_URL_PASSWORD, text) if not has_reference(url[1])]


def mask_stretches(text: str, stretches: list[Stretch]) -> str:
    """Put the mask in place of each stretch. They are in order, and do not overlap."""
    pieces = []
    position = 0
    for start, end in stretches:
        pieces += [text[position:start], MASK]
        position = end
    return "".join(pieces) + text[position:]


def literal_secrets(data: Data) -> Iterator[tuple[FieldPath, str]]:
    """The path and text of each literal secret. Of a URL or `NAME=value`, only the secret part."""
    found: list[tuple[FieldPath, str]] = []
    _collect(data, (), False, found)
    return iter(found)


def mask_data(data: Data, path: FieldPath = ()) -> Data:
    """A copy with each literal secret masked. `path` is where `data` itself stands."""
    keys = [step for step in path if isinstance(step, str)]
    return _mask(data, bool(keys) and is_secret_key(keys[-1]))


def _collect(
    value: Data, path: FieldPath, is_secret: bool, found: list[tuple[FieldPath, str]]
) -> None:
    if isinstance(value, dict):
        for key, item in value.items():
            _collect(item, (*path, key), _holds_secret(value, key), found)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            _collect(item, (*path, index), is_secret, found)
    elif isinstance(value, str):
        found += [(path, value[start:end]) for start, end in _secret_parts(value, is_secret)]
    elif is_secret and isinstance(value, int | Fraction) and not isinstance(value, bool):
        whole = Decimal(value.numerator)
        found.append((path, str(whole if value.denominator == 1 else whole / value.denominator)))


def _mask(value: Data, is_secret: bool) -> Data:
    if isinstance(value, dict):
        return {key: _mask(item, _holds_secret(value, key)) for key, item in value.items()}
    if isinstance(value, list):
        return [_mask(item, is_secret) for item in value]
    if isinstance(value, str):
        return mask_stretches(value, _secret_parts(value, is_secret))
    if is_secret and isinstance(value, int | Fraction) and not isinstance(value, bool):
        return MASK
    return value


def _holds_secret(record: dict[str, Data], key: str) -> bool:
    """In `{name: DB_PASSWORD, value: ...}` the name plays the part of the key."""
    name = record.get("name") if key == "value" else key
    return isinstance(name, str) and is_secret_key(name)


def _secret_parts(text: str, is_secret: bool) -> list[Stretch]:
    if is_secret and text and not has_reference(text):
        return [(0, len(text))]
    assignment = re.match(_ASSIGNMENT, text) if "=" in text else None
    if assignment and is_secret_key(assignment[1]) and not has_reference(assignment[2]):
        return [assignment.span(2)]
    return url_passwords(text)
