r"""Rewrites a schema's regular expression in the dialect of Nickel, which is Rust's.

ECMAScript's `\d`, `\w` and `\b` are ASCII where Rust's are Unicode, and much that is plain text to
ECMAScript (`a{`, `[[]`, `[a&&b]`, `\<`) means something else to Rust.
"""

import math
import re
import sys

from provctl.core import limits
from provctl.lang.regex.backtracking import MARK, any_matcher
from provctl.lang.runtime.errors import EvalError

_CLASSES = {"d": "0-9", "w": "0-9A-Za-z_"}
_CONTROLS = {"t": "\t", "n": "\n", "v": "\v", "f": "\f", "r": "\r", "0": "\0"}
_ASSERTIONS = {"b": r"(?-u:\b)", "B": r"(?-u:\B)", "A": r"\A", "z": r"\z", "Z": r"\z"}
_SPECIAL = frozenset(r"\.+*?()|[]{}^$")
_SPECIAL_IN_CLASS = frozenset(r"\[]^-&~")
_ENDS = ("\0", chr(sys.maxunicode))

_OPERATOR = re.compile(r"[*+?^$|.)]|\{[0-9]+(,[0-9]*)?\}")
_GROUP = re.compile(r"\(\?(?:P?<\w+>|(?P<flags>[ims]*(?:-[ims]+)?:|[ims]+\)))")
_LOOK_AROUND = re.compile(r"\(\?<?[=!]")
_POSIX_CLASS = re.compile(
    r"\[:\^?(?:alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|word|xdigit):\]"
)
_PROPERTY = re.compile(r"\\[pP](?:\{[\w= ]+\}|[A-Z])")
_SURROGATE_PAIR = re.compile(r"\\u(d[89ab][0-9a-f]{2})\\u(d[c-f][0-9a-f]{2})", re.IGNORECASE)
_CODE_POINT = re.compile(r"\\(?:x([0-9a-fA-F]{2})|u([0-9a-fA-F]{4})|[xu]\{([0-9a-fA-F]{1,6})\})")
_LEAST = re.compile(r"(\)?)\{([0-9]+)[,}]")
_GROUP_NAME = re.compile(r"\(\?P?<([\w$]+)>")
_BACK_REFERENCE = re.compile(r"\\(?:([1-9][0-9]?)|k<([\w$]+)>)")
_CONTROL_LETTER = re.compile(r"\\c([A-Za-z])")


class PatternError(Exception):
    """The message completes "the pattern …"."""


def to_nickel(pattern: str, *, go: bool = False) -> str:
    """Translate from ECMAScript, or from Go, which adds `[[:alpha:]]`. Raises PatternError."""
    return _compiling(_Translator(pattern, go).translate())


def to_backtracking(pattern: str) -> str:
    """Translate from ECMAScript for the `regex` library. Raises PatternError."""
    translated = _BacktrackingTranslator(pattern, go=False).translate()
    # The library spells out each repetition that must be there.
    counts = [(group, int(least[:12])) for group, least in _LEAST.findall(translated)]
    of_groups = math.prod(max(least, 1) for group, least in counts if group)
    longest = max([least for group, least in counts if not group], default=1)
    if of_groups * max(longest, 1) > limits.BACKTRACKING_REPEATS:
        raise PatternError("is too large")
    return _compiling(MARK + translated)


def _compiling(translated: str) -> str:
    try:
        any_matcher(translated)
    except EvalError as error:
        raise PatternError(f"is an {error.message}") from None
    return translated


class _Translator:
    assertions = _ASSERTIONS

    def __init__(self, pattern: str, go: bool) -> None:
        self._pattern = pattern
        self._go = go
        self._position = 0

    def translate(self) -> str:
        terms: list[str] = []
        while self._position < len(self._pattern):
            terms.append(self._term())
        return "".join(terms)

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        found = token.match(self._pattern, self._position)
        if found:
            self._position = found.end()
        return found

    def _skip(self, text: str) -> bool:
        found = self._pattern.startswith(text, self._position)
        self._position += len(text) * found
        return found

    def _term(self) -> str:
        if operator := self._take(_OPERATOR):
            return operator[0]
        if self._pattern[self._position] == "(":
            return self._group()
        if self._skip("["):
            return self._class()
        for letter, assertion in self.assertions.items():
            if self._skip("\\" + letter):
                return assertion
        return self._shorthand(in_class=False) or self._literal(self._character(), _SPECIAL)

    def _group(self) -> str:
        if self._take(_LOOK_AROUND):
            raise PatternError("looks ahead or behind, which Nickel's regular expressions cannot")
        special = self._take(_GROUP)
        if not special and self._skip("(") and self._skip("?"):
            raise PatternError("has a kind of `(?` group that Nickel's regular expressions lack")
        return special[0] if special and special["flags"] else "("

    def _class(self) -> str:
        negated = self._skip("^")
        members = [r"\]"] if self._go and self._skip("]") else []
        while not self._skip("]"):
            if self._position == len(self._pattern):
                raise PatternError("has a `[` that is never closed")
            members.append(self._shorthand(in_class=True) or self._range())
        if not members:  # `[]` has no character, and `[^]` every one
            negated, members = (
                not negated,
                ["-".join(self._literal(end, _SPECIAL) for end in _ENDS)],
            )
        return "[" + "^" * negated + "".join(members) + "]"

    def _range(self) -> str:
        first = self._character()
        start = self._literal(first, _SPECIAL_IN_CLASS)
        if self._pattern[self._position : self._position + 2] in ("-]", "-") or not self._skip("-"):
            return start
        if shorthand := self._shorthand(in_class=True):
            return rf"{start}\-{shorthand}"
        return f"{start}-{self._literal(self._character(), _SPECIAL_IN_CLASS)}"

    def _shorthand(self, *, in_class: bool) -> str | None:
        r"""An escape that stands for a set of characters, such as `\d`."""
        for letter, members in _CLASSES.items():
            if self._skip("\\" + letter):
                return members if in_class else f"[{members}]"
            if self._skip("\\" + letter.upper()):
                return f"[^{members}]"
        for space in (r"\s", r"\S"):
            if self._skip(space):
                return space
        if in_class and self._go and (posix := self._take(_POSIX_CLASS)):
            return posix[0]
        unicode_property = self._take(_PROPERTY)
        return unicode_property[0] if unicode_property else None

    def _character(self) -> str:
        if pair := self._take(_SURROGATE_PAIR):
            return bytes.fromhex(pair[1] + pair[2]).decode("utf-16-be")
        if code := self._take(_CODE_POINT):
            number = int(code[1] or code[2] or code[3], 16)
            if number > sys.maxunicode:
                raise PatternError(f"has `{code[0]}`, which is no character")
            return chr(number)
        if control := self._take(_CONTROL_LETTER):
            return chr(ord(control[1]) % 32)
        escaped = self._skip("\\")
        character = self._pattern[self._position : self._position + 1]
        self._position += 1
        return self._escaped(character) if escaped else character

    def _escaped(self, letter: str) -> str:
        if not letter:
            raise PatternError("ends in a backslash")
        following = self._pattern[self._position : self._position + 1]
        if letter in "123456789k":
            raise PatternError("refers back to a group, which Nickel's regular expressions cannot")
        if letter in _CONTROLS and not (letter == "0" and following.isdigit()):
            return _CONTROLS[letter]
        if letter == "b":  # Only reached inside a class.
            return "\b"
        if letter.isascii() and letter.isalnum():
            raise PatternError(f"has the unknown escape `\\{letter}`")
        return letter

    def _literal(self, character: str, special: frozenset[str]) -> str:
        if not character.isprintable():
            return f"\\x{{{ord(character):X}}}"
        return "\\" + character if character in special else character


class _BacktrackingTranslator(_Translator):
    assertions = _ASSERTIONS | {"b": r"(?a:\b)", "B": r"(?a:\B)", "z": r"\Z", "Z": r"\Z"}

    def _term(self) -> str:
        if self._skip("$"):
            return r"\Z"  # to the library, `$` also holds before a last line break
        if reference := self._take(_BACK_REFERENCE):
            group = reference[1] or _group_name(reference[2])
            return rf"(?({group})\g<{group}>|)"  # a group that took no part matches nothing
        return super()._term()

    def _group(self) -> str:
        if name := self._take(_GROUP_NAME):
            return f"(?P<{_group_name(name[1])}>"
        around = self._take(_LOOK_AROUND)
        return around[0] if around else "(?>" if self._skip("(?>") else super()._group()

    def _escaped(self, letter: str) -> str:
        """As in browsers, an escape that means nothing else is its letter."""
        is_known = not letter or letter in _CONTROLS or letter == "b"
        return super()._escaped(letter) if is_known else letter

    def _literal(self, character: str, special: frozenset[str]) -> str:
        return character if character.isalnum() else f"\\U{ord(character):08X}"


def _group_name(name: str) -> str:
    return "_" + name.replace("$", "_")
