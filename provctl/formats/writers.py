"""Writes data as YAML, JSON or TOML that every reader takes for the same data."""

from decimal import Decimal
from fractions import Fraction
from functools import cache
from json.encoder import encode_basestring

from provctl.core.data import Data
from provctl.core.diagnostics import ProvctlError
from provctl.formats.numbers import TypedNumber, literal
from provctl.formats.writable import export_faults


def write_yaml(data: Data) -> str:
    from provctl.formats.yaml.write import emit_documents

    return emit_documents([data], cache(lambda: _require_writable(data)))


def write_yaml_stream(items: list[Data]) -> str:
    from provctl.formats.yaml.write import emit_documents

    return emit_documents(items, cache(lambda: _require_writable(items)))


def write_json(data: Data) -> str:
    _require_writable(data)
    return _json(data, "\n") + "\n"


def write_toml(data: Data) -> str:
    import tomli_w

    _require_writable(data, toml=True)
    assert isinstance(data, dict)
    return tomli_w.dumps({key: _with_floats(value) for key, value in data.items()})


def _require_writable(data: Data, *, toml: bool = False) -> None:
    if faults := export_faults(data, toml=toml):
        raise ProvctlError(*faults)


def _json(value: Data, newline: str) -> str:
    """The layout of `json.dumps(indent=2)`, which cannot write exact numbers."""
    if isinstance(value, str):
        return encode_basestring(value)
    inner = newline + "  "
    if isinstance(value, dict):
        fields = [f"{inner}{encode_basestring(k)}: {_json(v, inner)}" for k, v in value.items()]
        return "{" + ",".join(fields) + newline + "}" if fields else "{}"
    if isinstance(value, list):
        items = [inner + _json(item, inner) for item in value]
        return "[" + ",".join(items) + newline + "]" if items else "[]"
    return literal(value)


def _with_floats(value: Data) -> object:
    if isinstance(value, dict):
        return {key: _with_floats(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_floats(item) for item in value]
    if isinstance(value, TypedNumber) and value.is_decimal:
        return Decimal(value.text)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else float(value)
    return value
