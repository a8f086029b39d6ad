"""Reads what `contracts/` and `modes/` state, so that Python need not state it again."""

from functools import cache, lru_cache
from typing import Any

from provctl.lang.convert import to_data
from provctl.lang.runtime.functions import call
from provctl.lang.session import load_shipped
from provctl.lang.watchdog import guarded


@cache
def shipped_data(file: str, field: str | None = None) -> Any:
    with guarded():
        value: Any = load_shipped(file)
        return to_data(value.lazy(field) if field else value)


@lru_cache(maxsize=4096)
def call_shipped(file: str, function: str, text: str) -> Any:
    with guarded():
        record: Any = load_shipped(file)
        return to_data(call(record.get(function), text))
