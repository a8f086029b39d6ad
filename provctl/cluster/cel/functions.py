"""Kubernetes' own CEL functions, by signature: `receiver:name(parameters) result`.

The library has no opaque values for us, so a URL, address, quantity, version or format is a map
that holds its text in a canonical form. A ValueError is a failure of the rule, as on the server.
A name that ends in `_` stands in for one of the library's: see `calls.py`.
"""

import ipaddress
import re
from collections.abc import Callable
from datetime import datetime, timedelta
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias
from urllib.parse import SplitResult, parse_qs, quote, urlsplit

import re2

from provctl.schema.importing.string_formats import format_pattern

_Wrapped: TypeAlias = dict[str, Any]
_Functions: TypeAlias = dict[str, Callable[..., Any]]

_QUIET = re2.Options()
_QUIET.log_errors = False


def _succeeds(parse: Callable[..., object]) -> Callable[..., bool]:
    def test(*arguments: object) -> bool:
        try:
            parse(*arguments)
        except ValueError:
            return False
        return True

    return test


def _has_format(name: str, text: str) -> bool:
    pattern = format_pattern(name)
    return pattern is not None and re2.search(pattern.regex, text) is not None


def _positions(items: list[Any], wanted: Any) -> list[int]:
    return [index for index, item in enumerate(items) if item == wanted] or [-1]


def _find_all(text: str, regex: str, most: int = -1) -> list[str]:
    try:
        found = [match[0] for match in re2.finditer(regex, text, _QUIET)]
    except re2.error:
        raise ValueError("its pattern is malformed") from None
    return found if most < 0 else found[:most]


def _substring(text: str, start: int, end: int | None = None) -> str:
    if not 0 <= start <= (len(text) if end is None else end) <= len(text):
        raise ValueError("the string has no such part")
    return text[start:end]


def _index(text: str, part: str, start: int = 0, *, backward: bool = False) -> int:
    if start < 0:
        raise ValueError("a position in a string cannot be negative")
    if not part:
        return start
    if start >= len(text):
        return -1
    return text.rfind(part, 0, start + len(part)) if backward else text.find(part, start)


def _unpadded(text: str) -> str:
    if text != text.strip():
        raise ValueError("a number cannot have spaces around it")
    return text


def _packed(item: Any) -> _Wrapped:
    if isinstance(item, timedelta):
        return {"item": {"duration": f"{item.total_seconds():f}s"}}
    if isinstance(item, datetime):
        return {"item": {"timestamp": item.isoformat()}}
    return {"item": {"plain": item}}


_LISTS_AND_STRINGS: _Functions = {
    "string:substring_(int) string": _substring,
    "string:substring_(int, int) string": _substring,
    "string:indexOf_(string) int": _index,
    "string:indexOf_(string, int) int": _index,
    "string:lastIndexOf_(string) int": str.rfind,
    "string:lastIndexOf_(string, int) int": partial(_index, backward=True),
    "list:isSorted() bool": lambda items: all(left <= right for left, right in pairwise(items)),
    "list:sum_() map": lambda items: _packed(sum(items[1:], items[0]) if items else 0),
    "list:min_() map": lambda items: _packed(min(items)),
    "list:max_() map": lambda items: _packed(max(items)),
    "unpadded_(string) string": _unpadded,
    "list:indexOf_(dyn) int": lambda items, wanted: _positions(items, wanted)[0],
    "list:lastIndexOf_(dyn) int": lambda items, wanted: _positions(items, wanted)[-1],
    "string:find(string) string": lambda text, regex: "".join(_find_all(text, regex, 1)),
    "string:findAll(string) list": _find_all,
    "string:findAll(string, int) list": _find_all,
}


_TIMES: _Functions = {
    "duration:getMilliseconds_() int": lambda span: int(span / timedelta(milliseconds=1)),
    "timestamp:getMilliseconds_() int": lambda time: time.microsecond // 1000,
    "timestamp:getMilliseconds_(string) int": lambda time, _zone: time.microsecond // 1000,
}


def _url(text: str) -> _Wrapped:
    if not _has_format("uri", text):
        raise ValueError("this is not a URL")
    return {"url": text}


def _split(url: _Wrapped) -> SplitResult:
    return urlsplit(str(url["url"]))


def _host(url: _Wrapped) -> str:
    return _split(url).netloc.rpartition("@")[2]


_URLS: _Functions = {
    "url(string) map": _url,
    "isURL(string) bool": _succeeds(_url),
    "map:getScheme() string": lambda url: _split(url).scheme,
    "map:getHost() string": _host,
    "map:getHostname() string": lambda url: re.sub(":[0-9]*$", "", _host(url)).strip("[]"),
    "map:getPort() string": lambda url: "".join(re.findall(":([0-9]*)$", _host(url))),
    "map:getEscapedPath() string": lambda url: quote(_split(url).path, "/%!$&'()*+,;=:@[]"),
    "map:getQuery() map": lambda url: parse_qs(_split(url).query, keep_blank_values=True),
}


def _ip(text: str) -> _Wrapped:
    if not _succeeds(ipaddress.ip_address)(text) or "%" in text:
        raise ValueError("this is not an IP address")
    address = ipaddress.ip_address(text)
    if getattr(address, "ipv4_mapped", None):
        raise ValueError("this is an IPv4 address written as IPv6")
    return {"address": str(address)}


def _cidr(text: str) -> _Wrapped:
    address, _, length = text.partition("/")
    if not re.fullmatch("0|[1-9][0-9]{0,2}", length):
        raise ValueError("this is not a network with the length of its prefix")
    return {"address": str(ipaddress.ip_interface(f"{_ip(address)['address']}/{length}"))}


def _interface(value: _Wrapped) -> ipaddress.IPv4Interface | ipaddress.IPv6Interface:
    return ipaddress.ip_interface(value["address"])


def _contains(outer: _Wrapped, inner: _Wrapped) -> bool:
    network, part = _interface(outer).network, _interface(inner)
    return part.ip in network and part.network.prefixlen >= network.prefixlen


def _is_link_local_multicast(ip: _Wrapped) -> bool:
    octets = _interface(ip).packed
    return (
        octets[:3] == b"\xe0\0\0" if len(octets) == 4 else (octets[0], octets[1] % 16) == (255, 2)
    )


def _is_global_unicast(ip: _Wrapped) -> bool:
    """Private addresses count too."""
    one = _interface(ip).ip
    is_special = one.is_unspecified or one.is_loopback or one.is_multicast or one.is_link_local
    return not is_special and str(one) != "255.255.255.255"


_ADDRESSES: _Functions = {
    "ip(string) map": _ip,
    "isIP(string) bool": _succeeds(_ip),
    "ip.isCanonical(string) bool": lambda text: _ip(text)["address"] == text,
    "string(map) string": lambda value: value["address"],
    "map:family() int": lambda ip: _interface(ip).version,
    "map:isUnspecified() bool": lambda ip: _interface(ip).ip.is_unspecified,
    "map:isLoopback() bool": lambda ip: _interface(ip).ip.is_loopback,
    "map:isLinkLocalUnicast() bool": lambda ip: _interface(ip).ip.is_link_local,
    "map:isLinkLocalMulticast() bool": _is_link_local_multicast,
    "map:isGlobalUnicast() bool": _is_global_unicast,
    "cidr(string) map": _cidr,
    "isCIDR(string) bool": _succeeds(_cidr),
    "map:containsIP(map) bool": _contains,
    "map:containsIP(string) bool": lambda cidr, text: _contains(cidr, _ip(text)),
    "map:containsCIDR(map) bool": _contains,
    "map:containsCIDR(string) bool": lambda cidr, text: _contains(cidr, _cidr(text)),
    "map:ip() map": lambda cidr: {"address": str(_interface(cidr).ip)},
    "map:masked() map": lambda cidr: {"address": str(_interface(cidr).network)},
    "map:prefixLength() int": lambda cidr: _interface(cidr).network.prefixlen,
}

_SUFFIX = "([KMGTPE])i|[eE]([+-]?[0-9]{1,3})|([numkMGTPE]?)"
_QUANTITY = rf"([+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(?:{_SUFFIX})"
_NUMBER = "0|[1-9][0-9]*"
_WORD = f"(?:{_NUMBER}|[0-9]*[A-Za-z-][0-9A-Za-z-]*)"
_VERSION = (
    rf"({_NUMBER})\.({_NUMBER})\.({_NUMBER})(?:-({_WORD}(?:\.{_WORD})*))?"
    r"(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?"
)


def _quantity(text: str) -> _Wrapped:
    found = re.fullmatch(_QUANTITY, text)
    if found is None:
        raise ValueError("this is not a quantity")
    digits, binary, exponent, decimal = found.groups()
    power = int(exponent) if exponent else 3 * ("num kMGTPE".index(decimal or " ") - 3)
    whole, _, decimals = digits.lstrip("+-0").partition(".")
    length = max(len(whole), 1) + len(decimals)
    # The server goes by the spelling: `1.0`, `1000m` and what might overflow are no integers.
    if binary:
        steps = "KMGTPE".index(binary) + 1
        return _of_amount(Fraction(digits) * 1024**steps, not decimals and length + 3 * steps < 15)
    is_integer = len(decimals) <= power and length <= 18
    return _of_amount(Fraction(digits) * Fraction(10) ** power, is_integer)


def _of_amount(amount: Fraction, is_integer: bool) -> _Wrapped:
    """To CEL `0 == 0.0`, so the `form` does not keep `1` from being equal to `1000m`."""
    return {"amount": str(amount), "form": 0 if is_integer else 0.0}


def _has_integer_form(quantity: _Wrapped | int) -> bool:
    return isinstance(quantity, int) or isinstance(quantity["form"], int)


def _add(left: _Wrapped, right: _Wrapped | int, sign: int = 1) -> _Wrapped:
    is_integer = all(_has_integer_form(one) for one in (left, right) if _amount(one))
    return _of_amount(_amount(left) + sign * _amount(right), is_integer)


def _amount(quantity: _Wrapped | int) -> Fraction:
    return Fraction(quantity["amount"] if isinstance(quantity, dict) else quantity)


def _as_integer(quantity: _Wrapped) -> int:
    if not _has_integer_form(quantity) or abs(_amount(quantity)) >= 2**63:
        raise ValueError("this quantity is not written as a whole number of 64 bits")
    return int(_amount(quantity))


def _semver(text: str, normalize: bool = False) -> _Wrapped:
    """To `normalize` is to drop a `v` and leading zeros, and to add the parts that are left out."""
    if normalize:
        parts = [re.sub("^0+(?=[0-9])", "", one) for one in text.removeprefix("v").split(".", 2)]
        text = ".".join([*parts, "0", "0"][:3])
    found = re.fullmatch(_VERSION, text)
    if found is None:
        raise ValueError("this is not a semantic version")
    return {"version": [int(part) for part in found.groups()[:3]], "early": found[4] or ""}


def _rank(value: _Wrapped) -> Any:
    if "amount" in value:
        return _amount(value)
    words = value["early"].split(".")
    early = [(0, int(word), "") if word.isdigit() else (1, 0, word) for word in words]
    return value["version"], not value["early"], early


def _compare(left: _Wrapped, right: _Wrapped) -> int:
    return int(_rank(left) > _rank(right)) - int(_rank(left) < _rank(right))


_QUANTITIES_AND_VERSIONS: _Functions = {
    "quantity(string) map": _quantity,
    "isQuantity(string) bool": _succeeds(_quantity),
    "map:isInteger() bool": _succeeds(_as_integer),
    "map:asInteger() int": _as_integer,
    "map:asApproximateFloat() double": lambda quantity: float(_amount(quantity)),
    "sign(map) int": lambda quantity: _compare(quantity, {"amount": 0}),
    "map:add(dyn) map": _add,
    "map:sub(dyn) map": partial(_add, sign=-1),
    "semver(string) map": _semver,
    "semver(string, bool) map": _semver,
    "isSemver(string) bool": _succeeds(_semver),
    "isSemver(string, bool) bool": _succeeds(_semver),
    "map:major() int": lambda semver: semver["version"][0],
    "map:minor() int": lambda semver: semver["version"][1],
    "map:patch() int": lambda semver: semver["version"][2],
    "map:compareTo(map) int": _compare,
    "map:isLessThan(map) bool": lambda left, right: _compare(left, right) < 0,
    "map:isGreaterThan(map) bool": lambda left, right: _compare(left, right) > 0,
}


_LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?"


def _is_label(text: str) -> bool:
    return len(text) <= 63 and bool(re.fullmatch(_LABEL, text))


def _is_subdomain(text: str) -> bool:
    return len(text) <= 253 and bool(re.fullmatch(rf"{_LABEL}(\.{_LABEL})*", text))


def _is_label_value(text: str) -> bool:
    return bool(re.fullmatch("([A-Za-z0-9]([A-Za-z0-9_.-]{0,61}[A-Za-z0-9])?)?", text))


def _is_qualified_name(text: str) -> bool:
    prefix, slash, name = text.rpartition("/")
    return bool(name) and _is_label_value(name) and (not slash or _is_subdomain(prefix))


_NAMES: dict[str, Callable[[str], bool]] = {
    "dns1123Label": _is_label,
    "dns1035Label": lambda text: _is_label(text) and text[0].isalpha(),
    "dns1123Subdomain": _is_subdomain,
    "qualifiedName": _is_qualified_name,
    "labelValue": _is_label_value,
}
_FORMAT_NAMES = [
    *_NAMES,
    *(f"{name}Prefix" for name in _NAMES if name.startswith("dns")),
    *("uri", "uuid", "byte", "date", "datetime"),
]


def _validate(format: _Wrapped, text: str) -> _Wrapped:
    name = format["format"]
    if name.endswith("Prefix"):
        name, text = name.removesuffix("Prefix"), re.sub(".-$", "a", text)
    is_valid = _NAMES[name](text) if name in _NAMES else _has_format(name, text)
    return {} if is_valid else {"value": [f"not a valid {format['format']}"]}


def _format_named(name: str) -> _Wrapped:
    return {"value": {"format": name}} if name in _FORMAT_NAMES else {}


_FORMATS: _Functions = {
    **{f"format.{name}() map": partial(dict, format=name) for name in _FORMAT_NAMES},
    "format.named(string) map": _format_named,
    "map:validate(string) map": _validate,
}

FUNCTIONS = _LISTS_AND_STRINGS | _TIMES | _URLS | _ADDRESSES | _QUANTITIES_AND_VERSIONS | _FORMATS
