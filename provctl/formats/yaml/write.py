"""Feeds data to PyYAML's emitter as events: no anchors, no folded lines, and our own quoting."""

import io
import re

import yaml

from provctl.core.data import Data
from provctl.formats.numbers import literal
from provctl.formats.yaml.scalars import needs_quotes

_NEVER_FOLD = 2**31 - 1
_EVENTS_KEPT, _SHORT = 20_000, 100
# Line breaks to YAML 1.1 but not to 1.2, so only an escape means the same to both.
_DISPUTED_BREAK = "[\x85\u2028\u2029]"

_MAPPING_START = yaml.MappingStartEvent(None, None, implicit=True, flow_style=False)
_MAPPING_END = yaml.MappingEndEvent()
_SEQUENCE_START = yaml.SequenceStartEvent(None, None, implicit=True, flow_style=False)
_SEQUENCE_END = yaml.SequenceEndEvent()


def emit_documents(documents: list[Data]) -> str:
    output = io.StringIO()
    emit = yaml.CBaseDumper(output, allow_unicode=True, width=_NEVER_FOLD).emit

    def emit_value(value: Data) -> None:
        if isinstance(value, dict):
            emit(_MAPPING_START)
            for key, item in value.items():
                emit(_events[key])
                if type(item) is str:  # most are, and a call costs as much as the event
                    emit(_events[item])
                else:
                    emit_value(item)
            emit(_MAPPING_END)
        elif isinstance(value, list):
            emit(_SEQUENCE_START)
            for item in value:
                emit_value(item)
            emit(_SEQUENCE_END)
        elif isinstance(value, str) or type(value) is int:
            emit(_events[value])
        else:
            emit(_scalar(literal(value), None))

    emit(yaml.StreamStartEvent())
    for document in documents:
        emit(yaml.DocumentStartEvent())
        emit_value(document)
        emit(yaml.DocumentEndEvent())
    emit(yaml.StreamEndEvent())
    return output.getvalue()


class _Events(dict[str | int, yaml.ScalarEvent]):
    """The events of recent short strings and whole numbers: files repeat nearly all of theirs."""

    def __missing__(self, value: str | int) -> yaml.ScalarEvent:
        if isinstance(value, str):
            event = _scalar(value, _style(value))
        else:
            event = _scalar(literal(value), None)
        if len(self) >= _EVENTS_KEPT:
            self.clear()
        if len(event.value) <= _SHORT:
            self[value] = event
        return event


_events = _Events()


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


def _scalar(text: str, style: str | None) -> yaml.ScalarEvent:
    return yaml.ScalarEvent(None, None, (True, True), text, style=style)
