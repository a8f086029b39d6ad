"""Finds where each key and value of a YAML file is, through aliases and merge keys."""

from collections.abc import Iterator

import yaml

from provctl.core.source import Source
from provctl.formats.document import Offsets, OutlineNode
from provctl.formats.yaml.events import Event, parse_events, span_of


def is_merge_key(event: Event) -> bool:
    if type(event) is not yaml.ScalarEvent or event.value != "<<":
        return False
    return bool(event.tag == "tag:yaml.org,2002:merge" or not (event.tag or event.style))


def outline_yaml(source: Source) -> list[OutlineNode]:
    """One outline for each document, empty ones too, of a file that has been read."""
    events = parse_events(source)
    return [
        _Outliner(source, events).node(next(events))
        for event in events
        if type(event) is yaml.DocumentStartEvent
    ]


class _Outliner:
    def __init__(self, source: Source, events: Iterator[Event]) -> None:
        self._source = source
        self._events = events
        self._anchors: dict[str, OutlineNode] = {}
        # The end of the last thing written. A block's own end event comes after any comments.
        self._end = 0

    def node(self, event: Event) -> OutlineNode:
        kind = type(event)
        if kind is yaml.ScalarEvent and event.value and not (event.style or event.anchor):
            # Most nodes are plain words, which have nothing around them to trim.
            self._end = event.end_mark.index
            return OutlineNode(event.start_mark.index, self._end, event.value)
        _, start, self._end = span_of(self._source, event)
        if kind is yaml.AliasEvent:
            return self._anchors.get(event.anchor) or OutlineNode(start, self._end)
        node = OutlineNode(start, self._end)
        if event.anchor:
            self._anchors[event.anchor] = node
        if kind is yaml.ScalarEvent:
            node.text = event.value
            return node
        first = next(self._events)
        if kind is yaml.MappingStartEvent:
            if not event.flow_style:
                node.start = first.start_mark.index
            last = self._mapping(node, first)
        else:
            last = self._sequence(node, first)
        if event.flow_style and last.start_mark.index < last.end_mark.index:
            self._end = last.end_mark.index
        node.end = max(self._end, node.start)
        return node

    def _sequence(self, node: OutlineNode, event: Event) -> Event:
        while type(event) is not yaml.SequenceEndEvent:
            index = len(node.children)
            node.children[index] = (None, self.node(event))
            event = next(self._events)
        return event

    def _mapping(self, node: OutlineNode, event: Event) -> Event:
        merged: OutlineNode | None = None
        while type(event) is not yaml.MappingEndEvent:
            key = self.node(event)
            offsets: Offsets = (key.start, key.end)
            if type(event) is yaml.AliasEvent:
                offsets = span_of(self._source, event)[1:]
            value = self.node(next(self._events))
            if is_merge_key(event):
                merged = merged or value
            elif key.text is not None:
                node.children.setdefault(key.text, (offsets, value))
            event = next(self._events)
        if merged:
            is_list = 0 in merged.children
            for base in [item for _, item in merged.children.values()] if is_list else [merged]:
                for name, child in base.children.items():
                    node.children.setdefault(name, child)
        return event
