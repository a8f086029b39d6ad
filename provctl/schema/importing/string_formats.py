"""The values of `format` that a Kubernetes API server checks. To JSON Schema they are remarks.

Where the server's own test is a parser, the pattern is a little wider, and never narrower.
"""

from provctl.schema.importing.constraints import Pattern

_HEX = "[0-9a-fA-F]"
_BASE64 = "([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=|[A-Za-z0-9+/]{4})"

_BY_FOUR = "(0[48]|[2468][048]|[13579][26])"
_DAY = "(0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31"
_DATE = f"([0-9]{{4}}-({_DAY})|([0-9]{{2}}{_BY_FOUR}|(00|{_BY_FOUR})00)-02-29)"
_TIME = "([01][0-9]|2[0-3]):[0-5][0-9]:[0-5][0-9](.[0-9]+)?([Zz]|[+-][0-9]{2}:[0-9]{2})"
_UNIT = "(?i:(ns|us|µs|ms|s|m|h|hr|d|w|wk)([^a-zµ]|$)|nano|micro|milli|sec|min|hour|day|week)"

_OCTET = "0*(25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])"
_IPV4 = rf"({_OCTET}\.){{3}}{_OCTET}"
_GROUP = f"{_HEX}{{1,4}}"

# A host name may have letters and symbols of any script.
_LETTER = r"a-zA-Z\x{80}-\x{10FFFF}"
_SIGN = rf"{_LETTER}0-9$+<=>\^`|\~"
_LABEL = rf"[{_SIGN}]([{_SIGN}\-]{{0,61}}[{_SIGN}])?"
_HOST = rf"[{_SIGN}]-?[{_SIGN}]{{0,62}}|({_LABEL}\.)+[{_LETTER}]{{2,}}"

_TEXT = r"[^\x00-\x1f\x7f]"
_PATH = rf"(/([^%?\x00-\x1f\x7f]|%{_HEX}{{2}})*)"
_NO_HOST = r" /?#{}|\\\^`"
_AUTHORITY = rf"([^{_NO_HOST}]*@)?([^{_NO_HOST}:]*|[^{_NO_HOST}]*:[0-9]*|\[[^ /?]*\])"
_OPAQUE = rf"[^/\x00-\x1f\x7f]{_TEXT}*"
_AFTER_SCHEME = rf"//{_AUTHORITY}{_PATH}?|/([^/]{_TEXT}*)?|{_OPAQUE}|"
_URI = rf"\*|({_PATH}|[a-zA-Z][a-zA-Z0-9+.\-]*:({_AFTER_SCHEME}))(\?{_TEXT}*)?"


def _ipv6() -> str:
    """Eight groups, of which `::` stands for one or more, and an IPv4 address for the last two."""
    forms = [f"({_GROUP}:){{6}}({_GROUP}:{_GROUP}|{_IPV4})"]
    for before in range(8):
        head = f"({_GROUP}:){{{before}}}" if before else ":"
        tails = [f"({_GROUP}:){{0,{6 - before}}}{_GROUP}"] if before < 7 else []
        tails += [f"({_GROUP}:){{0,{5 - before}}}{_IPV4}"] if before < 6 else []
        forms.append(f"{head}:({'|'.join([*tails, ''])})")
    return f"({'|'.join(forms)})"


def _uuid(version: str = _HEX, variant: str = _HEX) -> str:
    return f"{_HEX}{{8}}-?{_HEX}{{4}}-?{version}{_HEX}{{3}}-?{variant}{_HEX}{{3}}-?{_HEX}{{12}}"


def _mac() -> str:
    pairs = [f"{_HEX}{{2}}({joint}{_HEX}{{2}}){{{more}}}" for joint in ":-" for more in (5, 7, 19)]
    dotted = [rf"{_HEX}{{4}}(\.{_HEX}{{4}}){{{more}}}" for more in (2, 3, 9)]
    return "|".join(pairs + dotted)


_FORMATS = {
    "bsonobjectid": (f"{_HEX}{{24}}", "24 hexadecimal digits"),
    "byte": (_BASE64, "base64 text"),
    "cidr": (
        f"{_IPV4}/0*(3[0-2]|[12]?[0-9])|{_ipv6()}/0*(12[0-8]|1[01][0-9]|[1-9]?[0-9])",
        "a network such as 10.0.0.0/8",
    ),
    "date": (_DATE, "a date such as 2030-01-31"),
    "datetime": (f"{_DATE}[Tt]{_TIME}", "a time such as 2030-01-31T12:00:00Z"),
    "duration": (rf"[+-]?0|(?s:.*[0-9]\.?\s*{_UNIT}.*)", "a duration such as 90s or 1h30m"),
    "email": ("(?s:.*[^@ .]@[^@.][^@]*)", "an email address"),
    "hexcolor": (f"#?({_HEX}{{3}}|{_HEX}{{6}})", "a colour such as #ff8800"),
    "hostname": (_HOST, "a host name"),
    "ipv4": (f"([0-9a-fA-F:]*:)?{_IPV4}", "an IPv4 address"),
    "ipv6": (_ipv6(), "an IPv6 address"),
    "mac": (_mac(), "a hardware address such as 00:00:5e:00:53:01"),
    "uri": (_URI, "a URL with its scheme, or a path that starts with `/`"),
    "uuid": (_uuid(), "a UUID"),
    "uuid3": (_uuid("3"), "a UUID of version 3"),
    "uuid4": (_uuid("4", "[89abAB]"), "a UUID of version 4"),
    "uuid5": (_uuid("5", "[89abAB]"), "a UUID of version 5"),
}


def format_pattern(name: str) -> Pattern | None:
    """To the server, `date-time` and `datetime` are one format."""
    known = _FORMATS.get(name.replace("-", ""))
    return Pattern(f"^({known[0]})$", known[1]) if known else None
