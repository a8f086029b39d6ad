"""Feeds data to PyYAML's emitter as events: no anchors, no folded lines, and our own quoting."""

import io
import re
from collections.abc import Callable

import yaml

from provctl.core import limits
from provctl.core.data import Data
from provctl.formats.numbers import literal
from provctl.formats.yaml.scalars import needs_quotes

_Require = Callable[[], None]

_NEVER_FOLD = 2**31 - 1
_EVENTS_KEPT, _SHORT = 20_000, 100
# Line breaks to YAML 1.1 but not to 1.2, so only an escape means the same to both.
_DISPUTED_BREAK = "[\x85\u2028\u2029]"

_MAPPING_START = yaml.MappingStartEvent(None, None, implicit=True, flow_style=False)
_MAPPING_END = yaml.MappingEndEvent()
_SEQUENCE_START = yaml.SequenceStartEvent(None, None, implicit=True, flow_style=False)
_SEQUENCE_END = yaml.SequenceEndEvent()
# Those of recent short strings and whole numbers: files repeat nearly all of theirs.
_events: dict[object, yaml.ScalarEvent] = {}


def emit_documents(documents: list[Data], require_writable: _Require) -> str:
    """`require_writable` walks all the data, so it is called only if something is unusual."""
    output = io.StringIO()
    emit = yaml.CBaseDumper(output, allow_unicode=True, width=_NEVER_FOLD).emit
    emit(yaml.StreamStartEvent())
    for document in documents:
        emit(yaml.DocumentStartEvent())
        _emit(document, emit, require_writable, limits.NESTING - 1)
        emit(yaml.DocumentEndEvent())
    emit(yaml.StreamEndEvent())
    return output.getvalue()


def _emit(value: Data, emit: Callable[[yaml.Event], None], require: _Require, room: int) -> None:
    """`room` is how many more levels are sure to be within the limit."""
    if not room:
        require()
    if isinstance(value, dict):
        emit(_MAPPING_START)
        for key, item in value.items():
            emit(_events.get(key) or _new_event(key, require))
            if type(item) is str or type(item) is int:  # a call costs as much as the event
                emit(_events.get(item) or _new_event(item, require))
            else:
                _emit(item, emit, require, room - 1)
        emit(_MAPPING_END)
    elif isinstance(value, list):
        emit(_SEQUENCE_START)
        for item in value:
            _emit(item, emit, require, room - 1)
        emit(_SEQUENCE_END)
    elif value is None or type(value) is bool:
        emit(_WORDS[value])
    else:
        emit((type(value) is str and _events.get(value)) or _new_event(value, require))


def _new_event(value: Data, require: _Require) -> yaml.ScalarEvent:
    if not _is_usual(value):
        require()
        return _event(value)
    if len(_events) >= _EVENTS_KEPT:
        _events.clear()
    event = _event(value)
    if len(event.value) <= _SHORT:
        _events[value] = event
    return event


def _is_usual(value: Data) -> bool:
    return value.isascii() if isinstance(value, str) else type(value) is int and abs(value) < 2**63


def _event(value: Data) -> yaml.ScalarEvent:
    text, style = (value, _style(value)) if isinstance(value, str) else (literal(value), None)
    return yaml.ScalarEvent(None, None, (True, True), text, style=style)


def _style(text: str) -> str | None:
    """The style to ask for. The emitter turns to double quotes where another cannot hold it."""
    if "\n" not in text and not needs_quotes(text):
        return None
    if re.search(_DISPUTED_BREAK, text):
        return '"'
    if "\n" in text:
        # Readers differ on the indentation of a block that starts with white space.
        return '"' if text[0].isspace() else "|"
    return "'"


_WORDS = {word: _event(word) for word in (None, True, False)}
