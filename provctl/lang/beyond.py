"""What provctl makes of `contracts/beyond.ncl`.

Advice, such as a `format`, is not enforced: a value that goes against it passes, and leaves a
doubt. A union prefers the branch without doubts. If one remains, the checker runs once more with
`heeding` set, and what fails only then is a warning.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from provctl.lang.convert import AlreadyReportedError, to_data
from provctl.lang.runtime import recovery
from provctl.lang.runtime.contracts import as_variant, check
from provctl.lang.runtime.data_origin import DataOrigin
from provctl.lang.runtime.errors import EvalError
from provctl.lang.runtime.records import Record, record_of
from provctl.lang.runtime.values import Contract, Function, Rejection, Tag, Variant, force

if TYPE_CHECKING:
    from provctl.lang.runtime.labels import BlameLabel
    from provctl.lang.runtime.values import Env, Lazy, Value

_UNSURE = Tag("Unsure")
DOUBT = (DataOrigin(None, ()), _UNSURE)  # among the warnings of a check


class BrokenSchemaError(EvalError):
    """A value has reached a part of a schema that means nothing."""


class Advice(Contract):
    __slots__ = ("code", "reason", "test")
    is_type = False

    def __init__(self, words: Lazy, test: Lazy) -> None:
        fields: Any = to_data(words)
        self.code: str = fields["code"]
        self.reason: str = fields["reason"]
        self.test = test

    def check(self, value: Lazy, label: BlameLabel) -> Lazy | Rejection:
        try:
            if not isinstance(check(force(self.test), value, label), Rejection):
                return value
        except BrokenSchemaError:
            return value  # the schema's own draft has no use for that part
        if recovery.heeding.get():
            return Rejection(self, value, self.reason)
        _doubt(label)
        return value


def _doubt(label: BlameLabel) -> None:
    if label.doubts is not None:
        label.doubts.append(DOUBT)
    elif recovering := recovery.active.get():
        recovering.warnings.append(DOUBT)


def _judge(test: Lazy, lazy_label: Lazy, value: Lazy) -> Value:
    label: Any = force(lazy_label)
    doubts: list[object] = []
    try:
        result = check(force(test), value, label.replace(doubts=doubts))
    except AlreadyReportedError:
        return _UNSURE
    return _UNSURE if doubts and not isinstance(result, Rejection) else as_variant(result)


def _unsure(lazy_label: Lazy, value: Lazy) -> Value:
    label: Any = force(lazy_label)
    _doubt(label)
    return Variant("Ok", value)


def _is_format(name: Lazy, text: Lazy) -> Value:
    from provctl.formats.named_strings import FORMATS

    return FORMATS[str(force(name))].is_valid(str(force(text)))


def _is_match(pattern: Lazy, text: Lazy) -> Value:
    from provctl.lang.regex.backtracking import any_matcher

    return any_matcher(str(force(pattern)))(str(force(text)))


def _give_up(words: Lazy) -> Value:
    fields: Any = to_data(words)
    raise BrokenSchemaError(fields["code"], fields["message"], help=fields["help"])


def _function(arity: int, body: Callable[..., Value]) -> Function:
    def one(frame: Env) -> Value:
        return body(frame[0])

    def two(frame: Env) -> Value:
        return body(frame[1][0], frame[0])

    def three(frame: Env) -> Value:
        return body(frame[1][1][0], frame[1][0], frame[0])

    return Function(arity, (one, two, three)[arity - 1], None)


def module() -> Record:
    functions: dict[str, Any] = {
        "Advice": _function(2, Advice),
        "judge": _function(3, _judge),
        "unsure": _function(2, _unsure),
        "is_format": _function(2, _is_format),
        "is_match": _function(2, _is_match),
        "give_up": _function(1, _give_up),
    }
    record = record_of(functions)
    record.values.update(functions)  # threads share it, so reading a field must change nothing
    return record
