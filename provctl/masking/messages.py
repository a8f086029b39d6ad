"""Removes known secrets from the words of diagnostics."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable

from provctl.core.data import FieldPath
from provctl.core.diagnostics import Diagnostic, Related
from provctl.masking.definition import credentials_inside, has_clue, is_secret_key, mask_stretches
from provctl.masking.stated_patterns import Stretch

# The shorter a secret, the likelier that a message has the same letters by chance, and masking
# those would give the secret away. So the shortest is masked only where it is quoted, one of
# _WORD characters as a whole word, and one of _DISTINCT anywhere. Of a _LONG one even the start
# is masked, since messages cut long values short.
_WORD = 4
_DISTINCT = 8
_LONG = 16
_QUOTES = "\"'`"
_WHOLE_WORD_VALUE = r"""(?m)(?:[:=-] |[="'])([a-z]++)(?=\\[n"]|["'](?!:)|$)"""


def scrub(diagnostics: Iterable[Diagnostic], secrets: Iterable[str]) -> list[Diagnostic]:
    """The diagnostics with these texts, and any URL's password, masked in all their messages."""
    finder = _Finder(secrets)
    return [_scrubbed(diagnostic, finder) for diagnostic in diagnostics]


def scrub_texts(texts: Iterable[str], secrets: Iterable[str]) -> dict[str, str]:
    """Each of the texts, with its masked form."""
    finder = _Finder(secrets)
    return {text: mask_stretches(text, finder.find(text, ())) for text in texts}


def copies_of(secrets: Iterable[str]) -> Callable[[str], list[Stretch]]:
    """A search for secrets in a file. A plain word may be there by chance, as in an image's name,
    so it counts only as a whole value."""
    known = {secret for secret in secrets if len(secret) >= _WORD}
    words = {one for one in known if one.isalpha() and one.islower() and len(one) < _LONG}
    finder = _Finder(known - words)

    def find(text: str) -> list[Stretch]:
        values = re.finditer(_WHOLE_WORD_VALUE, text) if words else ()
        return finder.find(text, ()) + [one.span(1) for one in values if one[1] in words]

    return find


def _scrubbed(diagnostic: Diagnostic, finder: "_Finder") -> Diagnostic:
    def clean(text: str) -> str:
        text = mask_stretches(text, finder.find(text, diagnostic.steps))
        return mask_stretches(text, credentials_inside(text)) if has_clue(text) else text

    return diagnostic.replace(
        message=clean(diagnostic.message),
        help=diagnostic.help and clean(diagnostic.help),
        related=tuple(Related(clean(message), span) for message, span in diagnostic.related),
    )


class _Finder:
    """Searches for any number of secrets in a time that depends on the text alone."""

    def __init__(self, secrets: Iterable[str]) -> None:
        forms = {form for secret in set(secrets) for form in _forms(secret) if form}
        self._initials = {form[0] for form in forms}
        self._short = {form for form in forms if len(form) < _LONG}
        self._short_lengths = sorted({len(form) for form in self._short}, reverse=True)
        self._long = sorted(forms - self._short)
        self._longest = max(map(len, self._long), default=0)
        self._long_starts = {form[:_LONG] for form in self._long}

    def find(self, text: str, steps: FieldPath) -> list[Stretch]:
        found: list[Stretch] = []
        for start in [at for at, character in enumerate(text) if character in self._initials]:
            length = self._long_at(text, start) or self._short_at(text, start, steps)
            if not length:
                continue
            if found and start <= found[-1][1]:
                found[-1] = (found[-1][0], max(found[-1][1], start + length))
            else:
                found.append((start, start + length))
        return found

    def _long_at(self, text: str, start: int) -> int:
        if text[start : start + _LONG] not in self._long_starts:
            return 0
        rest = text[start : start + self._longest]
        index = bisect_left(self._long, rest)
        neighbours = self._long[max(index - 1, 0) : index + 1]
        return max(_shared_length(rest, secret) for secret in neighbours)

    def _short_at(self, text: str, start: int, steps: FieldPath) -> int:
        for length in self._short_lengths:
            word = text[start : start + length]
            if word in self._short and _is_the_value(text, start, word, steps):
                return len(word)
        return 0


def _shared_length(one: str, other: str) -> int:
    limit = min(len(one), len(other))
    return next((index for index in range(limit) if one[index] != other[index]), limit)


def _forms(secret: str) -> list[str]:
    """The ways in which a message may show a secret: as it is, escaped, or one line of it."""
    import json

    lines = [line.strip() for line in secret.splitlines() if len(line.strip()) >= _DISTINCT]
    escaped = [json.dumps(secret, ensure_ascii=only_ascii)[1:-1] for only_ascii in (True, False)]
    return [secret, *escaped, *lines]


def _is_the_value(text: str, start: int, word: str, steps: FieldPath) -> bool:
    end = start + len(word)
    before, after = text[start - 1 : start], text[end : end + 1]
    if word in steps or (word.isalpha() and is_secret_key(word)):
        # With `password: password`, only what is in double quotes is the value.
        return before == after == '"'
    if len(word) >= _DISTINCT or (before == after and before and before in _QUOTES):
        return True
    is_whole_word = not (before.isalnum() or after.isalnum())
    return is_whole_word and (len(word) >= _WORD or text.endswith(("got ", "found "), 0, start))
