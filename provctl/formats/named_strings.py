"""The kinds of string that JSON Schema's `format` names, and how to tell each.

A broken format earns a warning, so a spelling that the common validators take passes here too.
"""

import re
from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address
from typing import NamedTuple
from urllib.parse import quote

_LABEL = "[A-Za-z0-9](?:[A-Za-z0-9-]{0,61}[A-Za-z0-9])?"
_LONGEST_HOST = 253
_ATOM = r"[\w!#$%&'*+/=?^`{|}~-]++"
_MAILBOX = rf'{_ATOM}(?>\.{_ATOM})*+|"(?>[^"\\]|\\.)*+"'
_POINTER = "(?>/(?>[^~/]|~[01])*+)*+"
_DURATION = (
    r"P(?:\d+W|(?=\d|T\d)(?:\d+Y)?(?:\d+M)?(?:\d+D)?(?:T(?=\d)(?:\d+H)?(?:\d+M)?(?:\d+S)?)?)"
)
_UUID = r"(?i)(?:urn:uuid:)?[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_TEMPLATE = r"(?>[^\x00-\x20\"<>\\^`{|}]|\{[+#./;?&=,!@|]?[\w%.,:*]++\})*+"


class NamedFormat(NamedTuple):
    """`expected` completes "expected …"."""

    expected: str
    test: Callable[[str], object]

    def is_valid(self, text: str) -> bool:
        try:
            return bool(self.test(text))
        except ValueError:
            return False


def _matches(pattern: str) -> Callable[[str], object]:
    return lambda text: re.fullmatch(pattern, text, re.ASCII)


def _date_time(text: str) -> object:
    """Also with a space for the `T`, a leap second, or an offset such as `+01` or `+0100`."""
    from rfc3339_validator import validate_rfc3339

    text = text.upper().replace(" ", "T", 1).replace(":59:60", ":59:59")
    short = re.fullmatch(r"(.*T.*[+-]\d\d)(\d\d)?", text[:100])
    return validate_rfc3339(f"{short[1]}:{short[2] or '00'}" if short else text)


def _time(text: str) -> object:
    return _date_time(f"2000-01-01T{text}") or _date_time(f"2000-01-01T{text}Z")


def _hostname(text: str) -> object:
    name = text.removesuffix(".")
    return len(name) <= _LONGEST_HOST and re.fullmatch(rf"{_LABEL}(?:\.{_LABEL})*", name)


def _idn_hostname(text: str) -> object:
    return len(text) <= _LONGEST_HOST and _hostname(text.encode("idna").decode())


def _idn_email(text: str) -> object:
    mailbox, _, host = text.rpartition("@")
    is_address = re.fullmatch(r"\[(?:IPv6:)?[0-9A-Fa-f:.]+\]", host)
    is_domain = ("." in host or host == "localhost") and _idn_hostname(host)
    return re.fullmatch(_MAILBOX, mailbox) and (is_address or is_domain)


def _follows(rule: str, text: str) -> object:
    from rfc3986_validator import validate_rfc3986

    return "\n" not in text and validate_rfc3986(text, rule=rule)


def _uri(text: str) -> object:
    """Also with a word for its port, as in `http://host:port/`."""
    return _follows("URI", text) or _follows("URI", text.replace("://", ":///", 1))


def _uri_reference(text: str) -> object:
    """Also with a colon in its first step, as in `git@host:repository`."""
    return _follows("URI_reference", text) or _follows("URI_reference", f"./{text}")


def _escaped(text: str) -> str:
    """An IRI as a URI."""
    return re.sub(r"[^\x00-\x7f]+", lambda found: quote(found[0]), text)


def _regex(text: str) -> object:
    """Only the structure counts, since the dialects differ in their escapes, classes and groups."""
    bare = re.sub(
        r"(?s)\\.|\[(?>\\.|[^]\\])*+(\]?)", lambda one: "[" if one[1] == "" else "x", text
    )
    bare = re.sub(r"\(\?(?:P?<\w+>|<[=!]|[a-zA-Z-]+:)", "(", re.sub(r"\(\?[a-zA-Z-]+\)", "", bare))
    try:
        return re.compile(bare)
    except (re.error, OverflowError):
        return False


_URI = NamedFormat("a URI such as https://example.com/a", _uri)
FORMATS = {
    "date": NamedFormat("a date such as 2030-01-31", lambda text: _date_time(f"{text}T00:00:00Z")),
    "date-time": NamedFormat("a time such as 2030-01-31T12:00:00Z", _date_time),
    "duration": NamedFormat("a duration such as P1DT12H", _matches(_DURATION)),
    "email": NamedFormat("an email address", lambda text: text.isascii() and _idn_email(text)),
    "hostname": NamedFormat("a host name", _hostname),
    "idn-email": NamedFormat("an email address", _idn_email),
    "idn-hostname": NamedFormat("a host name", _idn_hostname),
    "ipv4": NamedFormat("an IPv4 address", IPv4Address),
    "ipv6": NamedFormat("an IPv6 address", lambda text: "%" not in text and IPv6Address(text)),
    "iri": NamedFormat(_URI.expected, lambda text: _uri(_escaped(text))),
    "iri-reference": NamedFormat("a URI or a path", lambda text: _uri_reference(_escaped(text))),
    "json-pointer": NamedFormat("a JSON pointer such as /a/0", _matches(_POINTER)),
    "regex": NamedFormat("a regular expression", _regex),
    "relative-json-pointer": NamedFormat(
        "a relative JSON pointer such as 1/a", _matches(rf"(?:0|[1-9]\d*+)(?:#|{_POINTER})")
    ),
    "time": NamedFormat("a time of day such as 12:00:00Z", _time),
    "uri": _URI,
    "uri-reference": NamedFormat("a URI or a path", _uri_reference),
    "uri-template": NamedFormat("a URI template such as /users/{id}", _matches(_TEMPLATE)),
    "url": _URI,
    "uuid": NamedFormat("a UUID", _matches(_UUID)),
}
