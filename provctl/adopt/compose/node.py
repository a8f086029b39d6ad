"""A value in a Compose file. One of the wrong form is reported, and reads as if it were absent."""

import math
import re
import shlex
from fractions import Fraction
from typing import Any

from provctl.adopt.compose.variables import Parts, Unset, Variables, joined
from provctl.adopt.draft import Draft, Origin
from provctl.core.data import FAULTY, format_path, part_of
from provctl.core.diagnostics import Diagnostic
from provctl.formats.numbers import literal
from provctl.plan.secret_references import double_dollars

_MICROSECONDS = {"h": 3600 * 10**6, "m": 60 * 10**6, "s": 10**6, "ms": 1000, "us": 1}
LEFT_TO_COMPOSE = "not set in .env, and so left for Compose to fill in"
_DURATION = r"([0-9]{1,9}(?:\.[0-9]{1,9})?)(h|ms|us|m|s)"
_SIZE = r"(?i)([0-9]{1,15}(?:\.[0-9]{1,9})?) ?([kmgt]?)i?b?"


class Reading:
    """What all nodes of a file share."""

    def __init__(self, draft: Draft, variables: Variables) -> None:
        self.draft = draft
        self.variables = variables
        self.faults: list[Diagnostic] = []


class Node:
    def __init__(self, reading: Reading, origin: Origin, value: Any) -> None:
        self.reading = reading
        self.origin = origin
        if value is FAULTY:
            # The reader leaves `0440` to us, and Compose takes it for octal if it can.
            digits = origin.document.text_at(origin.path) or "0"
            value = int(digits, 10 if {"8", "9"} & set(digits) else 8)
        self.value = value

    def __bool__(self) -> bool:
        return self.value is not None

    def __getitem__(self, key: str | int) -> "Node":
        return Node(self.reading, self.origin.at(key), part_of(self.value, key))

    def holding(self, value: Any) -> "Node":
        return Node(self.reading, self.origin, value)

    def refuse(
        self,
        message: str,
        hint: str | None = None,
        code: str = "adopt.invalid",
        *,
        at_key: bool = False,
    ) -> None:
        document, path = self.origin
        span = (document.locate(path).key if at_key else None) or self.origin.span
        self.reading.faults.append(Diagnostic(code, message, span, path, hint))

    def expect(self, what: str) -> None:
        self.refuse(f"{format_path(self.origin.path)} has to be {what}")

    @property
    def is_record(self) -> bool:
        return isinstance(self.value, dict)

    @property
    def is_list(self) -> bool:
        return isinstance(self.value, list)

    def fields(self) -> dict[str, "Node"]:
        if self and not self.is_record:
            self.expect("a record")
        return {key: self[key] for key in self.value} if self.is_record else {}

    def items(self) -> list["Node"]:
        if self and not self.is_list:
            self.expect("a list")
        return [self[index] for index in range(len(self.value))] if self.is_list else []

    def one_or_more(self) -> list["Node"]:
        return self.items() if self.is_list or not self else [self]

    def pairs(self) -> dict[str, "Node"]:
        """A record, or a list of `NAME=value`. A name alone has no value."""
        if not self.is_list:
            return self.fields()
        found = {}
        for item in self.items():
            name, equals, text = item.written().partition("=")
            found[item.holding(name).text()] = item.holding(text if equals else None)
        return found

    def written(self) -> str:
        if self.is_record or self.is_list:
            hint = "put it in quotes" if self.is_record else None
            self.refuse(f"{format_path(self.origin.path)} has to be text", hint)
            return ""
        return self.value if isinstance(self.value, str) else literal(self.value) if self else ""

    def parts(self) -> Parts:
        try:
            return self.reading.variables.parts(self.written())
        except ValueError:
            self.refuse("this `${` is no variable", "close it, or write `$$` for a dollar sign")
            return []

    def is_open(self) -> bool:
        """Whether it has an unset variable, which only a patch can leave to Compose."""
        if self.is_record:
            return any(one.is_open() for one in self.fields().values())
        unset = [one for one in self.parts() if isinstance(one, Unset)] if not self.is_list else []
        for one in unset:
            self.reading.draft.note(LEFT_TO_COMPOSE, one.name)
        return bool(unset)

    def text(self) -> str:
        return joined(self.parts(), hole=self.without)

    def without(self, variable: Unset) -> str:
        """What stands for an unset variable where nothing can refer to it."""
        if variable.is_required:
            self.refuse(f"`{variable.name}` has no value", "set it in .env, beside this file")
        self.reading.draft.note("not set in .env, and so read as empty", variable.name)
        return ""

    def kept(self) -> Any:
        """As a patch has it. An unset variable stays, for Compose to fill in."""
        if self.is_record:
            return {key: one.kept() for key, one in self.fields().items()}
        if self.is_list:
            return [one.kept() for one in self.items()]
        if not isinstance(self.value, str):
            return self.value
        return joined(self.parts(), double_dollars, _as_variable)

    def is_true(self) -> bool:
        return self.text().lower() in ("true", "yes", "y", "on")

    def words(self, text: str) -> list[str]:
        try:
            return shlex.split(text)
        except ValueError:
            self.refuse("a quote in this command is not closed")
            return []

    def count(self) -> int | None:
        text = self.text()
        if text and not re.fullmatch("[0-9]{1,10}", text):
            self.expect("a whole number")
            return None
        return int(text) if text else None

    def seconds(self) -> Fraction | None:
        text = self.text()
        if text not in ("", "0") and not re.fullmatch(f"(?:{_DURATION})+", text):
            self.expect("a duration, such as 1m30s")
            return None
        amounts = [
            Fraction(number) * _MICROSECONDS[unit] for number, unit in re.findall(_DURATION, text)
        ]
        return Fraction(sum(amounts), 10**6) if text else None

    def size(self) -> int | None:
        text = self.text()
        if not (found := re.fullmatch(_SIZE, text)):
            if text and text != "-1":
                self.expect("a size, such as 512M")
            return None
        return math.floor(Fraction(found[1]) * (1 << 10 * " kmgt".index(found[2].lower() or " ")))


def _as_variable(variable: Unset) -> str:
    return f"${{{variable.name}{':?' * variable.is_required}}}"
