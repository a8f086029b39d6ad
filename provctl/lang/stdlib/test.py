"""`std.test`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.lang.runtime.values import force
from provctl.lang.stdlib.define import ARRAY, BOOL, Predicate, StdModule, bad_argument

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Lazy, Value

module = StdModule("std.test")
module.members["Assert"] = Predicate("`true`", lambda value: BOOL.take("std.test.Assert", value))


@module.function("assert_all", ARRAY)
def _assert_all(assertions: list[Lazy]) -> Value:
    for index, assertion in enumerate(assertions):
        if force(assertion) is not True:
            raise bad_argument("std.test.assert_all", f"expects `true` at index {index}")
    return True
