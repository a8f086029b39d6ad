"""Whether two annotations are the same contract, going by how they are written.

Each evaluation of `Nullable C` makes a new contract, so the values cannot tell that this field has
only one. It matters when a second run would fail, as it does if `C` gives the field a function:

    { a | Nullable C = {} } & { a | Nullable C }

Nothing is evaluated. As in Nickel, numbers, function types and terms that compute are like nothing
else.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from provctl.core.struct import Struct
from provctl.lang.runtime.values import UNSET, is_number, peek
from provctl.lang.syntax import nodes as n

if TYPE_CHECKING:
    from provctl.lang.runtime.values import Env

_COMPARED = (n.Type, n.Row, n.Annotation, n.Call, n.Access, n.Array, n.Enum, n.Record, n.TypeValue)
_IGNORED = ("start", "end", "doc")


def written_alike(left: object, left_env: Env, right: object, right_env: Env) -> bool:
    """Compare two parts of syntax trees, each with the bindings that its names refer to."""
    if type(left) is not type(right):
        return False
    if isinstance(left, n.Variable) and isinstance(right, n.Variable):
        return _same_binding(left, left_env, right, right_env)
    if isinstance(left, n.Record):
        left_env, right_env = (None, left_env), (None, right_env)
    if isinstance(left, Struct) and isinstance(right, Struct):
        return _is_compared(left) and written_alike(
            _parts(left), left_env, _parts(right), right_env
        )
    if isinstance(left, list) and isinstance(right, list):
        return len(left) == len(right) and _all_alike(left, left_env, right, right_env)
    return left == right


def _all_alike(left: list[object], left_env: Env, right: list[object], right_env: Env) -> bool:
    index = 0  # a generator would recurse on the C stack
    while index < len(left) and written_alike(left[index], left_env, right[index], right_env):
        index += 1
    return index == len(left)


def _is_compared(node: Struct) -> bool:
    if isinstance(node, n.Constant):
        return not is_number(node.value)
    if isinstance(node, n.Field):
        return isinstance(node.name, str) and not node.included
    return isinstance(node, _COMPARED) and not isinstance(node, n.ArrowType | n.ForallType)


def _parts(node: Struct) -> list[object]:
    return [getattr(node, name) for name in node._fields if name not in _IGNORED]


def _same_binding(left: n.Variable, left_env: Env, right: n.Variable, right_env: Env) -> bool:
    if left.depth < 0 or right.depth < 0:
        return (left.name, left.depth) == (right.name, right.depth)
    one, other = _scope_of(left, left_env), _scope_of(right, right_env)
    if left.is_field and right.is_field and one[0] is other[0]:
        # A record that is part of the annotation has None in its slot.
        return left.name == right.name and (one[0] is not None or left.depth == right.depth)
    if one is other:
        return True
    known = _known(left, one[0])
    return known is not UNSET and not is_number(known) and known is _known(right, other[0])


def _scope_of(variable: n.Variable, env: Env) -> Env:
    """The environment whose innermost slot is the variable's."""
    for _ in range(variable.depth):
        env = env[1]
    return env


def _known(variable: n.Variable, slot: Env) -> object:
    if not variable.is_field:
        return peek(slot)
    return slot.values.get(variable.name, UNSET) if slot else UNSET
