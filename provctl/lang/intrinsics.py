"""Shipped files that provctl has in Python, mostly because they mean more to it than to Nickel."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.core import shipped
from provctl.lang import beyond
from provctl.lang.convert import AlreadyReportedError
from provctl.lang.runtime.contracts import Declared
from provctl.lang.runtime.display import refuse_sealed
from provctl.lang.runtime.records import Record
from provctl.lang.runtime.values import UNSET, Function, Thunk, force
from provctl.lang.stdlib.define import ARRAY, STRING

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Env, Value


def _declare(frame: Env) -> Value:
    contract, (description, _) = frame
    return Declared(force(description), contract)


def _unless_faulty(frame: Env) -> Value:
    value, (fallback, _) = frame
    try:
        return force(value)
    except AlreadyReportedError:
        return force(fallback)


def _get(frame: Env) -> Value:
    value, (fallback, (path, _)) = frame
    steps = path if type(path) is list else ARRAY.take("get", path)
    if type(value) is Thunk:
        value = value.force()
    for step in steps:
        if type(value) is not Record:
            refuse_sealed(value)
            return force(fallback)
        name = step if type(step) is str else STRING.take("get", step)
        field = value.fields.get(name)
        if field is None or field.value is UNSET:
            return force(fallback)
        value = value.get(name)
    found: Value = value
    return force(fallback) if found is None else found


INTRINSICS: dict[str, Value] = {
    shipped.path("contracts/beyond.ncl"): beyond.module(),
    shipped.path("contracts/declare.ncl"): Function(2, _declare, None),
    shipped.path("contracts/get.ncl"): Function(3, _get, None),
    shipped.path("contracts/rules/unless_faulty.ncl"): Function(2, _unless_faulty, None),
}
