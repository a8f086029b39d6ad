"""Of a union whose every branch fails, picks the one that the user most likely meant."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from provctl.check import shapes as s
from provctl.check import wording
from provctl.core.spelling import closest
from provctl.lang.convert import from_data
from provctl.lang.runtime.blame import BlameError
from provctl.lang.runtime.contracts import AnyOf, Declared
from provctl.lang.runtime.labels import BlameLabel
from provctl.lang.runtime.values import Rejection, Variant, is_number

if TYPE_CHECKING:
    from provctl.check.shape_of import Describer
    from provctl.core.data import FieldPath
    from provctl.lang.beyond import Advice
    from provctl.lang.convert import Tree
    from provctl.lang.runtime.errors import EvalError
    from provctl.lang.runtime.records import Record
    from provctl.lang.runtime.values import Contract

# How much each kind of fault speaks against a branch.
_NEAR_MISS, _INSIDE_A_FIELD, _OF_THE_WHOLE, _OTHER_TAG, _OTHER_KIND = 1, 2, 4, 16, 1_000_000


class Cause(NamedTuple):
    """An error about the `value` at `path`. `shape` is that of the contract which refused it."""

    error: EvalError
    path: FieldPath
    value: Tree
    shape: s.Shape
    within: tuple[FieldPath, s.Shape] | None = None  # the test that found it, and where it ran
    advice: Advice | None = None

    @property
    def rejection(self) -> Rejection | None:
        return self.error.rejection if isinstance(self.error, BlameError) else None

    @property
    def fits(self) -> bool:
        """Whether the value is at least of the right kind."""
        return _takes_kind(self.shape, self.value)

    @property
    def is_other_tag(self) -> bool:
        """Whether the value differs from a constant, which is how branches are told apart."""
        return len(wording.allowed(self.shape)) == 1


def best(branches: list[list[Cause]], whole: Cause, describer: Describer) -> list[Cause]:
    """The causes to report. `whole` is the union's own refusal."""
    ranks = [_rank(causes, whole.path) for causes in branches]
    least = min(ranks)
    tied = [causes for causes, rank in zip(branches, ranks, strict=True) if rank == least]
    if len(tied) == 1:
        return tied[0]
    for first in tied[0]:
        rivals = [_mismatch_at(first.path, causes) for causes in tied]
        if all(rivals):
            return [_any_of([one for one in rivals if one], describer)]
    lacks = [_only_lacks(causes, whole.path) for causes in tied]
    if all(lacks) and len(set(lacks)) > 1 and whole.rejection:
        options = [wording.listing(names, "and") for names in dict.fromkeys(lacks)]
        message = (
            f"expected {' or else '.join(options[:6])}{', …' * (len(options) > 6)} to be there"
        )
        error = _blame(
            Rejection(
                whole.rejection.contract, whole.rejection.value, message, whole.rejection.notes
            ),
            whole,
        )
        return [whole._replace(error=error)]
    return tied[0]


def is_suggestive(cause: Cause) -> bool:
    """Whether the value all but passes: it is a slip of the pen away, or only against advice."""
    is_close = isinstance(cause.value, str) and closest(cause.value, wording.allowed(cause.shape))
    return bool(is_close or cause.advice)


def rejected(cause: Cause, contract: Contract | Record, describer: Describer) -> Cause:
    """The same value, as another contract refuses it."""
    assert cause.rejection
    error = _blame(Rejection(contract, cause.rejection.value), cause)
    return cause._replace(error=error, shape=describer.shape(contract))


def _blame(rejection: Rejection, like: Cause) -> BlameError:
    error = BlameError(BlameLabel(None), rejection)
    error.origin = like.error.origin
    return error


def _rank(causes: list[Cause], path: FieldPath) -> tuple[bool, int]:
    """All that is wrong inside one field counts once: the branch does know that field."""
    by_field: dict[object, int] = {}
    for cause in causes:
        steps = cause.path[len(path) :]
        if steps:
            by_field[steps[0]] = max(by_field.get(steps[0], 0), _inner_cost(cause, len(steps)))
        else:
            by_field[cause.error] = _own_cost(cause)
    return not all(cause.advice for cause in causes), sum(by_field.values())


def _inner_cost(cause: Cause, depth: int) -> int:
    if depth == 1 and cause.is_other_tag:
        return _OTHER_TAG - is_suggestive(cause)  # tags resemble each other, as `v1` does `v2`
    if depth == 1 and (not cause.fits or wording.allowed(cause.shape)):
        return _INSIDE_A_FIELD + 1
    return _NEAR_MISS if is_suggestive(cause) else _INSIDE_A_FIELD


def _own_cost(cause: Cause) -> int:
    rejection, value = cause.rejection, cause.value
    if not cause.fits:
        return _OTHER_KIND
    if rejection and isinstance(value, dict) and (rejection.extra or rejection.missing):
        known = s.declared(cause.shape).keys()
        strays, absent = value.keys() - known, known - value.keys()
        close = [closest(name, absent) for name in rejection.extra]
        close += [closest(name, strays) for name in rejection.missing]
        return sum(_NEAR_MISS if one else _OF_THE_WHOLE for one in close)
    if isinstance(cause.shape, s.Tagged):
        return _OTHER_TAG
    return _NEAR_MISS if is_suggestive(cause) else _OF_THE_WHOLE


def _takes_kind(shape: s.Shape, value: Tree) -> bool:
    match shape:
        case s.RecordShape() | s.DictionaryShape() | s.Keys() | s.Tagged():
            return isinstance(value, dict)
        case s.ArrayShape():
            return isinstance(value, list)
        case s.Primitive():
            return _kind(value) == shape.kind
        case s.Bounded():
            return is_number(value)
        case s.Pattern() | s.Secret() | s.EnumShape():
            return isinstance(value, str)
        case s.Choice():
            return _kind(value) in map(_kind, shape.values)
        case s.AnyOf():
            return any(_takes_kind(one, value) for one in shape.alternatives)
    return all(_takes_kind(one, value) for one in shape.inner())


def _kind(value: Tree) -> object:
    if isinstance(value, str | bool):
        return "string" if isinstance(value, str) else "boolean"
    return "number" if is_number(value) else type(value)


def _mismatch_at(path: FieldPath, causes: list[Cause]) -> Cause | None:
    """The cause at a path, if it can be put as "expected this, found that"."""
    for cause in causes:
        is_leaf = not (cause.fits and isinstance(cause.value, dict | list))
        if cause.path == path and cause.rejection and is_leaf and wording.expected(cause.shape):
            return cause
    return None


def _any_of(rivals: list[Cause], describer: Describer) -> Cause:
    """One cause that expects whatever any of them does."""
    contracts = [contract for one in rivals for contract in one.shape.contracts]
    choices = [one.shape for one in rivals if isinstance(one.shape, s.Choice)]
    union: Contract = AnyOf(contracts)
    if len(choices) == len(rivals):
        values = {repr(value): value for choice in choices for value in choice.values}
        union = Declared(Variant("Choice", from_data(list(values.values()))), union)
    return rejected(rivals[0], union, describer)


def _only_lacks(causes: list[Cause], path: FieldPath) -> tuple[str, ...]:
    rejections = [cause.rejection if cause.path == path else None for cause in causes]
    if all(one and one.missing for one in rejections):
        return tuple([name for one in rejections if one for name in one.missing])
    return ()
