"""Builds plain data from YAML's parse events: any YAML, with every fault located."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from yaml import (
    AliasEvent,
    DocumentStartEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
)

from provctl.core import limits
from provctl.core.data import FAULTY, Data, FieldPath
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source, Span
from provctl.formats import doubled, faults
from provctl.formats.document import NICKEL_DIALECTS, Dialect
from provctl.formats.numbers import NumberReader
from provctl.formats.repairs import QUOTE
from provctl.formats.yaml import scalars
from provctl.formats.yaml.events import (
    Event,
    parse_events,
    refuse_cut_anchor,
    refuse_glued_question_mark,
    span_of,
)
from provctl.formats.yaml.positions import is_merge_key
from provctl.formats.yaml.scalars import LEADING_ZERO, NUMBER_STARTS
from provctl.masking import mask_data

_STANDARD_TAG = "tag:yaml.org,2002:"
_SCALAR_TAGS: dict[str, tuple[type, ...]] = {
    "!!null": (type(None),),
    "!!bool": (bool,),
    "!!int": (int,),
    "!!float": (int, Fraction),
}
# A long string counts as several nodes, or a few aliases of it could fill the memory when written.
_CHARACTERS_PER_NODE = 128
_GLUED = r"\?\S"
_WORD = r"[A-Za-z][A-Za-z0-9_./-]{0,63}"
_MOST_USUAL_KEYS = 10_000
# Keys that every dialect reads as they stand. Equal ones share one string, which also saves a third
# of a large file's memory.
_usual_keys: dict[str, str] = {}


class Built(NamedTuple):
    """One document, and its number among those of its file."""

    number: int
    data: Data
    faults: list[Diagnostic]


class _Anchor(NamedTuple):
    value: Data
    # A scalar's text, for an alias that is used as a key.
    text: str | None
    nodes: int
    height: int


def build_documents(source: Source, dialect: Dialect) -> list[Built]:
    events = parse_events(source)
    builder = _Builder(source, events, dialect)
    roots = (next(events) for event in events if type(event) is DocumentStartEvent)
    return [
        Built(number, *builder.document(root))
        for number, root in enumerate(roots)
        if dialect in NICKEL_DIALECTS or not _is_empty(root)
    ]


def _is_empty(event: Event) -> bool:
    return type(event) is ScalarEvent and not (event.value or event.style or event.tag)


def _remember(key: str) -> None:
    if len(_usual_keys) > _MOST_USUAL_KEYS:
        _usual_keys.clear()
    _usual_keys[key] = key


class _Builder:
    def __init__(self, source: Source, events: Iterator[Event], dialect: Dialect) -> None:
        self._source = source
        self._events = events
        self._for_nickel = dialect in NICKEL_DIALECTS
        self._for_kubectl = dialect == "kubectl"
        self._words = scalars.KUBECTL_WORDS if self._for_kubectl else scalars.WORDS
        self._merges_doubled = dialect == "import"
        self._may_misread = not self._for_kubectl and bool(re.search(_GLUED, source.text))
        self._numbers = NumberReader()
        self._faults: list[Diagnostic] = []
        # An anchor is None while its own value is being read.
        self._anchors: dict[str, _Anchor | None] = {}
        # The path to the current value. None stands for a step that the data will not have.
        self._steps: list[str | int | None] = []
        self._usual_keys = {} if self._may_misread else _usual_keys
        self._nodes = 0
        self._alias_nodes = 0
        self._deepest = 0

    def document(self, root: Event) -> tuple[Data, list[Diagnostic]]:
        self._anchors, self._faults = {}, []
        return self._value(root), self._faults

    def _value(self, event: Event) -> Data:
        if event.anchor is not None:
            return (self._alias if type(event) is AliasEvent else self._anchored)(event).value
        self._nodes += 1
        if type(event) is ScalarEvent:
            text: str = event.value
            self._nodes += len(text) // _CHARACTERS_PER_NODE
            if event.tag:
                return self._tagged(event)
            if event.style:
                return text
            if text[:1] not in NUMBER_STARTS and text.isascii():
                return self._words.get(text, text)
            return self._plain(event)
        if len(self._steps) >= self._deepest:
            self._descend(1, event)
        is_mapping = type(event) is MappingStartEvent
        value = self._mapping() if is_mapping else self._sequence()
        if event.tag and _tag_name(event) not in ("!", "!!map" if is_mapping else "!!seq"):
            return self._unknown_tag(event)
        return value

    def _descend(self, height: int, event: Event) -> None:
        depth = len(self._steps) + height
        if depth > self._deepest:
            self._deepest = depth
            if depth > limits.NESTING:
                raise ProvctlError(faults.too_deep(self._span(event)))

    def _sequence(self) -> Data:
        items: list[Data] = []
        steps = self._steps
        is_merge_list = steps[-1:] == [None]
        steps.append(None)
        for event in self._events:
            if type(event) is SequenceEndEvent:
                break
            steps[-1] = None if is_merge_list else len(items)
            items.append(self._value(event))
        steps.pop()
        return items

    def _mapping(self) -> Data:
        fields: dict[str, Data] = {}
        key_events: dict[str | None, Event] = {}
        bases: list[dict[str, Data]] | None = []
        events, steps, usual = self._events, self._steps, self._usual_keys
        steps.append(None)
        for event in events:
            # Nearly every key is a plain word that has been seen before, though not in this record.
            if type(event) is ScalarEvent and not (event.anchor or event.tag):
                word = usual.get(event.value)
                if word and word not in key_events:
                    steps[-1], key_events[word] = word, event
                    fields[word] = self._value(next(events))
                    continue
            elif type(event) is MappingEndEvent:
                break
            steps[-1] = None
            key = self._key(event)
            is_merge = key == "<<" and is_merge_key(event)
            steps[-1] = None if is_merge else key
            value = self._value(next(events))
            if key is None:
                continue
            first = key_events.setdefault(None if is_merge else key, event)
            if first is not event:
                path = (*self._path()[: None if is_merge else -1], key)
                fault = faults.duplicate_key(path, self._span(first), self._span(event))
                self._faults.append(fault if is_merge else self._again(fields, key, value, fault))
            elif is_merge:
                bases = self._bases(value, event)
            else:
                fields[key] = value
        steps.pop()
        if bases is None:
            # Which fields it has is unknown, so none of them can be called missing.
            return FAULTY
        return _merge(bases, fields) if bases else fields

    def _again(
        self, fields: dict[str, Any], key: str, value: Data, duplicate: Diagnostic
    ) -> Diagnostic:
        """Take in a key's second value if this reader would, which makes the fault a warning."""
        if self._for_kubectl:
            fields[key] = value
            return doubled.as_overwritten(duplicate)
        if self._merges_doubled:
            with suppress(ValueError):
                fields[key] = doubled.merged(fields[key], value)
                return doubled.as_warning(duplicate)
        return duplicate

    def _bases(self, value: Data, key: Event) -> list[dict[str, Data]] | None:
        items = value if isinstance(value, list) else [value]
        bases = [item for item in items if isinstance(item, dict)]
        if len(bases) == len(items):
            return bases
        if FAULTY not in items:
            message = "`<<` merges a record or a list of records, and this is neither"
            self._fault(Diagnostic("input.merge-key", message, help="write `<<: *anchor`"), key)
        return None

    def _key(self, event: Event) -> str | None:
        """A key is its text, but for kubectl: `8080` and `true` are names like any other."""
        if self._may_misread:
            refuse_glued_question_mark(self._source, event)
        if type(event) is AliasEvent:
            anchor = self._alias(event)
            if anchor.text is not None or anchor.value is FAULTY:
                return anchor.text
        elif type(event) is ScalarEvent:
            text: str = event.value
            self._nodes += len(text) // _CHARACTERS_PER_NODE
            if event.anchor:
                self._anchored(event)
            elif event.tag and not is_merge_key(event):
                self._tagged(event)
            elif not (text.isascii() or event.style) and self._is_typographic(event):
                text = text.strip(faults.CURLY_QUOTES)
            elif (text in self._words or text[:1] in NUMBER_STARTS) and not event.style:
                text = self._as_kubectl_key(event) if self._for_kubectl else text
            elif re.fullmatch(_WORD, text) and text not in scalars.KUBECTL_WORDS:
                _remember(text)
            return text
        else:
            self._value(event)
        message = "a key must be text, not a record or a list"
        help = "if this is a `{{ template }}` or other text, put it in quotes"
        self._fault(Diagnostic("input.key", message, help=help), event)
        return None

    def _anchored(self, event: Event) -> _Anchor:
        if not self._for_kubectl:
            refuse_cut_anchor(self._source, event)
        name, event.anchor = event.anchor, None
        self._anchors[name] = None
        nodes, deepest = self._nodes, self._deepest
        depth = self._deepest = len(self._steps)
        value = self._value(event)
        text = event.value if type(event) is ScalarEvent else None
        anchor = _Anchor(value, text, self._nodes - nodes, self._deepest - depth)
        self._deepest = max(deepest, self._deepest)
        # An anchor of the same name inside this one is the later, and stays.
        self._anchors[name] = self._anchors[name] or anchor
        return anchor

    def _alias(self, event: Event) -> _Anchor:
        anchor = self._anchors.get(event.anchor)
        if anchor is None:
            if event.anchor in self._anchors:
                message = "this alias is inside the anchor that it refers to"
                raise ProvctlError(
                    Diagnostic("input.alias", message, self._span(event), self._path())
                )
            message = "this alias has no anchor before it"
            help = "define the anchor first, with `&`; if this is text, put it in quotes"
            return _Anchor(
                self._fault(Diagnostic("input.alias", message, help=help), event), None, 1, 0
            )
        self._nodes += anchor.nodes
        self._alias_nodes += anchor.nodes
        if self._alias_nodes > limits.ALIAS_NODES:
            message = f"aliases expand to more than {limits.ALIAS_NODES:,} values"
            raise ProvctlError(Diagnostic("limit.aliases", message, self._span(event)))
        self._descend(anchor.height, event)
        return anchor

    def _plain(self, event: Event) -> Data:
        text: str = event.value
        if not text.isascii():
            return FAULTY if self._is_typographic(event) else text
        value = self._resolve(text)
        if value is LEADING_ZERO:
            value = leading_zero_fault(text, self._path())
        return self._fault(value, event) if isinstance(value, Diagnostic) else value

    def _resolve(self, text: str) -> "Data | Diagnostic":
        if text.isdigit() and len(text) < 19 and text[0] != "0" and text.isascii():
            return int(text)
        if self._for_kubectl:
            return scalars.resolve_as_kubectl(text, self._numbers)
        return scalars.resolve(text, self._numbers, leading_zeros=self._for_nickel)

    def _as_kubectl_key(self, event: Event) -> str:
        """kubectl reads a bare key as a value, and then writes that value as text."""
        text: str = event.value
        value = self._resolve(text)
        if value is None:
            message, hint = "kubectl takes no null for a key", f'quote it: "{text}"'
            self._fault(Diagnostic("input.key", message, help=hint, repairs=(QUOTE,)), event)
        if not isinstance(value, int) or (key := str(value).lower()) == text:
            return text
        message = f"kubectl reads the key `{text}` as `{key}`"
        warning = Diagnostic("input.key", message, help=f'quote it: "{text}"', severity="warning")
        self._fault(warning.replace(repairs=(QUOTE,)), event)
        return key

    def _is_typographic(self, event: Event) -> bool:
        """Report a plain scalar that only parses because its quotes or spaces are not ASCII's."""
        if self._for_nickel:
            return False
        text, start = event.value, self._span(event).start
        space = re.match(rf"(-|[\w.-]+:)?[{faults.NO_BREAK_SPACES}]", text)
        # After a key, `Note:` and a no-break space are ordinary prose.
        if space and not (space[1] and self._source.text.endswith(": ", 0, start)):
            # The structure around it is not what was meant, so reading on would mislead.
            span = faults.character_at(self._source, start + space.end() - 1)
            raise ProvctlError(faults.NO_BREAK_SPACE.replace(span=span))
        quotes = faults.CURLY_QUOTES
        if re.fullmatch(f"[{quotes}][^{quotes}]*[{quotes}\"']", text):
            self._fault(faults.CURLY_QUOTE, event)
            return True
        return False

    def _tagged(self, event: Event) -> Data:
        text: str = event.value
        tag = _tag_name(event)
        if tag in ("!", "!!str"):
            return text
        value: Data | Diagnostic
        if self._for_kubectl and tag in scalars.KUBECTL_TAGS:
            value = scalars.KUBECTL_TAGS[tag](text)
        elif tag in _SCALAR_TAGS:
            value = self._resolve(text)
        else:
            return self._unknown_tag(event)
        if isinstance(value, Diagnostic):
            return self._fault(value, event)
        if type(value) not in _SCALAR_TAGS.get(tag, (str,)):
            return self._fault(Diagnostic("input.tag", f"this value is not a `{tag}`"), event)
        return value

    def _unknown_tag(self, event: Event) -> Data:
        start = self._span(event).start
        written = self._source.text[start : event.end_mark.index].split(maxsplit=1)
        span = Span(self._source, start, start + len(written[0]))
        message = f"the tag `{_tag_name(event)}` is not supported"
        help = "write the value itself; a secret is written `${secret:KEY}`"
        if type(event) is ScalarEvent and not event.value:
            # Most likely this is unquoted text, such as a password, so it is not repeated.
            message, help = "`!` starts a tag, and tags are not supported", "put the text in quotes"
        self._faults.append(Diagnostic("input.tag", message, span, self._path(), help))
        return FAULTY

    def _fault(self, fault: Diagnostic, event: Event) -> Data:
        self._faults.append(fault.replace(span=self._span(event), steps=self._path()))
        return FAULTY

    def _span(self, event: Event) -> Span:
        return span_of(self._source, event)

    def _path(self) -> FieldPath:
        return tuple([step for step in self._steps if step is not None])


def _tag_name(event: Event) -> str:
    return str(event.tag).replace(_STANDARD_TAG, "!!")


def _merge(bases: list[dict[str, Data]], own: dict[str, Data]) -> dict[str, Data]:
    """A record's own keys win, then those of the first base that has them."""
    merged: dict[str, Data] = {}
    for base in bases:
        for key, value in base.items():
            merged.setdefault(key, value)
    return merged | own


def leading_zero_fault(text: str, path: FieldPath) -> Diagnostic:
    """Spell out the choices for what looks like a file mode, and cannot be a secret."""
    if not re.fullmatch("0[0-7]{3}", text) or mask_data(text, path) != text or "value" in path[-1:]:
        return LEADING_ZERO
    help = f"write `0o{int(text)}` for octal, `{int(text)}` for decimal, or quote it"
    return LEADING_ZERO.replace(help=help)
