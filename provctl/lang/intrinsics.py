"""Shipped files that do nothing in plain Nickel, and what each of them means to provctl."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.core import shipped
from provctl.lang import beyond
from provctl.lang.convert import AlreadyReportedError
from provctl.lang.runtime.contracts import Declared
from provctl.lang.runtime.values import Function, force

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


INTRINSICS: dict[str, Value] = {
    shipped.path("contracts/beyond.ncl"): beyond.module(),
    shipped.path("contracts/declare.ncl"): Function(2, _declare, None),
    shipped.path("contracts/rules/unless_faulty.ncl"): Function(2, _unless_faulty, None),
}
