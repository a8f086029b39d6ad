"""Compose's `${NAME:-default}`, with values from `.env` and never from provctl's environment."""

import re
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from provctl.core import limits
from provctl.core.diagnostics import Diagnostic, ProvctlError
from provctl.core.source import Source
from provctl.formats.document import Document
from provctl.formats.dotenv import read_dotenv

_NAME = "[A-Za-z_][A-Za-z0-9_]*+"
_TOKEN = re.compile(
    rf"\$\$|\$(?P<bare>{_NAME})|\$\{{(?P<name>{_NAME})(?P<rule>:?[-+?]|(?=\}}))|\$?\{{|\}}|[^${{}}]+|\$"
)


class Unset(NamedTuple):
    """A variable that has no value here. Whoever runs Compose may give it one."""

    name: str
    is_required: bool = False


Parts: TypeAlias = list[str | Unset]


class Variables:
    def __init__(self) -> None:
        self.values: dict[str, str] = {}
        self._room = limits.STRING_LENGTH

    def parts(self, text: str) -> Parts:
        """Raises ValueError for a `${` that Compose would refuse."""
        # Each open brace, with the parts before it. Only some are those of a variable.
        opened: list[tuple[re.Match[str], Parts]] = []
        parts: Parts = []
        for token in _TOKEN.finditer(text):
            if token[0] == "${":
                raise ValueError
            if token["name"] or (opened and token[0] == "{"):
                opened.append((token, parts))
                parts = []
            elif opened and token[0] == "}":
                start, before = opened.pop()
                name, rule = start["name"], start["rule"]
                before += self._value(name, rule, parts) if name else ["{", *parts, "}"]
                parts = before
            elif token["bare"]:
                parts += self._value(token["bare"], "", [])
            else:
                parts.append("$" if token[0] == "$$" else token[0])
            if len(opened) > limits.NESTING:
                raise ValueError
        if opened:
            raise ValueError
        return parts

    def _value(self, name: str, rule: str, other: Parts) -> Parts:
        value = self.values.get(name)
        is_set = bool(value) if rule.startswith(":") else value is not None
        if rule.endswith("+"):
            return other if is_set else []
        if not is_set:
            return other if rule.endswith("-") else [Unset(name, rule.endswith("?"))]
        self._room -= len(value or "")
        if self._room < 0:
            message = f"the variables come to more than {limits.STRING_LENGTH // 2**20} MiB"
            raise ProvctlError(Diagnostic("limit.string", message, help=f"look at `{name}`"))
        return [value or ""]

    def read(self, source: Source) -> tuple[dict[str, str], Document]:
        """The values of a dotenv file as Compose has them, and the file as it is written."""
        document, known = read_dotenv(source), self.values
        # Compose takes the last of two values, and passes over a name that has none.
        faults = [
            one
            for one in document.faults
            if one.code == "input.syntax" and not (one.span and one.span.text.isidentifier())
        ]
        if faults:
            raise ProvctlError(*faults)
        assert isinstance(document.data, dict)
        self.values, found = dict(known), {}
        for name, text in document.data.items():
            is_literal = document.locate((name,)).value.text.startswith("'")
            try:
                found[name] = str(text) if is_literal else joined(self.parts(str(text)))
            except ValueError:
                found[name] = str(text)
            self.values[name] = known.get(name, found[name])
        self.values = known
        return found, document


def read_raw(source: Source) -> tuple[dict[str, str], Document]:
    """As `Variables.read`, for `format: raw`, in which a value is all the rest of its line."""
    lines = [one.lstrip().removesuffix("\r").partition("=") for one in source.text.split("\n")]
    values = {name: text for name, equals, text in lines if equals and not name.startswith("#")}
    return values, read_dotenv(source)


def joined(
    parts: Parts, escape: Callable[[str], str] = str, hole: Callable[[Unset], str] = lambda _: ""
) -> str:
    pieces, plain = [], list[str]()
    for one in parts:
        if isinstance(one, Unset):
            pieces += [escape("".join(plain)), hole(one)]
            plain = []
        else:
            plain.append(one)
    return "".join(pieces) + escape("".join(plain))
