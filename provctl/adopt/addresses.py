"""Turns the addresses of siblings in variables into `${service:…}` references."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from provctl.adopt.draft import Draft, Record
from provctl.adopt.names import fits
from provctl.workspace.services import each_container

_ADDRESS = re.compile(
    r"\$\{[^{}]*+\}"  # a reference, which is passed over
    r"|(?:(?<![\w+])(?P<scheme>[A-Za-z][\w+]*+)://|(?<![\w./$:-]))"
    r"(?P<host>[A-Za-z0-9][\w.-]*+)(?>:(?P<port>[1-9][0-9]{1,4}+))?+(?![\w:@])"
)
# A name alone may as well be that of a user, a database or a driver.
_HOLDS_A_HOST = re.compile(
    r"(?i)(?:host(?:_?name)?s?|servers?|addr(?:ess)?|endpoint|seeds|brokers?|upstream)$"
)
_LEADS_TO_A_HOST = re.compile(r"(?i)(?:\b(?:host|server|data source)=|@)$")


class Mention(NamedTuple):
    callee: str
    host: str
    scheme: str | None
    port: int | None
    start: int  # of the host
    end: int


def mentions(variable: str, text: str, hosts: Mapping[str, str]) -> Iterator[Mention]:
    """`hosts` has the key of a service for each of its host names."""
    for found in () if "image" in variable.lower() else _ADDRESS.finditer(text):
        if found["host"] not in hosts:
            continue
        start = found.start("host")
        before = _LEADS_TO_A_HOST.search(text[max(start - 13, 0) : start])
        is_host = before and (before[0] != "@" or "://" in text)
        is_whole = found["host"] == text and _HOLDS_A_HOST.search(variable)
        if found["port"] or found["scheme"] or is_host or is_whole:
            port = int(found["port"]) if found["port"] else None
            host = found["host"]
            yield Mention(hosts[host], host, found["scheme"], port, start, found.end())


def is_to_itself(mention: Mention, variable: str, key: str) -> bool:
    """Whether a service may listen there, which it cannot do at the address of its Service."""
    is_for_callers = "advertis" in variable.lower()
    # A pod can have no other name for its own.
    can_listen = not mention.port or fits("ServiceName", mention.host)
    return mention.callee == key and not is_for_callers and can_listen


def refer(draft: Draft, key: str, hosts: Mapping[str, str]) -> None:
    """For the variables of one service. An address at a port that is not there stays text."""
    for _, container in each_container((), draft.services[key]):
        env = container.get("env", {})
        for variable, text in env.items():
            pieces, position = [], 0
            for one in mentions(variable, text, hosts):
                is_call = not is_to_itself(one, variable, key)
                if is_call and (found := _reference(one, draft.services[one.callee])):
                    lead = len("http://") if found.endswith(".url}") else 0
                    pieces += [text[position : one.start - lead], found]
                    position = one.end
            env[variable] = "".join(pieces) + text[position:]


def _reference(mention: Mention, callee: Record) -> str | None:
    if mention.port is None:
        return f"${{service:{mention.callee}.host}}"
    ports = callee.get("ports", {})
    names = [
        name for name, one in ports.items() if one.get("service_port", one["port"]) == mention.port
    ]
    if not names:
        return None
    choice = "" if len(ports) == 1 else f".{names[0]}"
    is_url = mention.scheme == "http" and names[0] not in ("https", "ssh")
    return f"${{service:{mention.callee}{choice}.{'url' if is_url else 'address'}}}"
