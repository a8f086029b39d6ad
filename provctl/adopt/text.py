"""Writes a draft as a person would: short values on one line, and long repeats as aliases."""

import json
import re
from collections.abc import Iterator
from typing import Any

from provctl import formats
from provctl.adopt.draft import Draft, Record
from provctl.core.data import FieldPath, present, same
from provctl.formats.yaml.scalars import needs_quotes
from provctl.workspace.services import CUSTOM

_WIDTH = 100
_WORTH_AN_ALIAS = 160  # characters
_REMEMBERED = 20
_REPEATED = ("env", "depends_on", "files", "volumes", "local_config")
_SECTIONS = ("security", "service_defaults", "services", "compose_patch", "resources", "waive")


def workspace_text(draft: Draft) -> str:
    writer, lines = _Writer(draft), list[str]()
    data = draft.data | {"services": present(draft.data["services"])}
    for key, value in present(data).items():
        lines += [""] * (key in _SECTIONS)
        lines += writer.entry((key,), f"{key}:", value)
    return "\n".join(lines) + "\n"


class _Writer:
    def __init__(self, draft: Draft) -> None:
        self._comments = draft.comments
        self._commented = {path[:end] for path in draft.comments for end in range(len(path))}
        self._bases = dict(_repeats(draft.services))
        self._anchors = {path: f"{path[2]}-{path[3]}" for path, _ in self._bases.values()}

    def entry(self, path: FieldPath, head: str, value: Any) -> list[str]:
        """The lines of a field or item, from its own margin."""
        comment = [f"# {self._comments[path]}"] if path in self._comments else []
        if path in self._anchors:
            head += f" &{self._anchors[path]}"
        if path in self._bases:
            base, fields = self._bases[path]
            alias = f"*{self._anchors[base]}"
            rest = self._block(path, {key: value[key] for key in value if key not in fields})
            return [f"{head}", f"  <<: {alias}", *_indented(rest)] if rest else [f"{head} {alias}"]
        if not (isinstance(value, dict | list) and value):
            first, *others = _scalar(value).split("\n")
            return [*comment, f"{head} {first}", *others]
        room = _WIDTH - 2 * (len(path) - 1) - len(head) - 1
        if self._may_be_one_line(path, value) and (line := _flow(value, room)):
            return [*comment, f"{head} {line}"]
        lines = self._block(path, value)
        if head == "-" and not lines[0].startswith("#"):
            return [*comment, f"- {lines[0]}", *_indented(lines[1:])]
        return [*comment, head, *_indented(lines)]

    def _block(self, path: FieldPath, value: Record | list[Any]) -> list[str]:
        if isinstance(value, list):
            entries = [self.entry((*path, index), "-", item) for index, item in enumerate(value)]
        else:
            entries = [
                self.entry((*path, key), f"{_key(key)}:", item) for key, item in value.items()
            ]
        return [line for lines in entries for line in lines]

    def _may_be_one_line(self, path: FieldPath, value: Any) -> bool:
        own = path[3:] if path[:2] == CUSTOM else path[1:]
        is_listing = own[-1:] in (("env",), ("files",)) and isinstance(value, dict)
        is_short = len(value) == 1 and "${" not in str(value)
        is_frame = not own or path == CUSTOM or (path[0] == "resources" and len(own) == 1)
        return not is_frame and path not in self._commented and (is_short or not is_listing)


def _repeats(services: Record) -> Iterator[tuple[FieldPath, tuple[FieldPath, Record]]]:
    """For each long record that holds all of an earlier one: that one, and its path."""
    for field in _REPEATED:
        earlier: list[tuple[FieldPath, Record]] = []
        for key, service in services.items():
            path, value = (*CUSTOM, key, field), service.get(field, {})
            bases = [
                one
                for one in earlier[-_REMEMBERED:]
                if all(name in value and same(item, value[name]) for name, item in one[1].items())
            ]
            if bases:
                yield path, max(bases, key=lambda one: len(one[1]))
            elif len(str(value)) >= _WORTH_AN_ALIAS:
                earlier.append((path, value))


def _indented(lines: list[str]) -> list[str]:
    return [line and f"  {line}" for line in lines]


def _flow(value: Any, room: int) -> str | None:
    """None if it needs more than `room` columns."""
    if isinstance(value, str):
        text = _quoted(value) if re.search(r"[][{},:?\s]", value) else _scalar(value)
    elif isinstance(value, dict | list):
        pieces: list[str] = []
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            head = f"{_flow(key, _WIDTH * 100)}: " if isinstance(value, dict) else ""
            left = room - sum(len(one) + 2 for one in pieces) - len(head) - 2
            if left < 1 or (piece := _flow(item, left)) is None:
                return None
            pieces.append(head + piece)
        text = ("{%s}" if isinstance(value, dict) else "[%s]") % ", ".join(pieces)
    else:
        text = _scalar(value)
    return text if len(text) <= room and "\\n" not in text else None


def _key(key: str) -> str:
    return _quoted(key) if needs_quotes(key) else key


def _scalar(value: Any) -> str:
    """Several lines for a text that has several."""
    if isinstance(value, str) and "\n" not in value:
        return _key(value)
    text = formats.write([value], "yaml").removeprefix("- ")
    # The emitter ends the document after a block that keeps its last line breaks.
    return text.removesuffix("\n").removesuffix("\n...")


def _quoted(text: str) -> str:
    if text.isprintable():
        has_escapes = '"' in text or "\\" in text
        return "'{}'".format(text.replace("'", "''")) if has_escapes else f'"{text}"'
    return re.sub(r"\\.|[^ -~]", _escaped, json.dumps(text, ensure_ascii=False))


def _escaped(found: re.Match[str]) -> str:
    return found[0] if found[0].isprintable() else f"\\U{ord(found[0]):08x}"
