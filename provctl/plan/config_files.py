"""Writes a service's settings in the format that the service reads.

A file never holds a secret's value. Where the settings refer to one, the service is given an
environment variable, which it reads in the way that is usual for its format.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from provctl import formats
from provctl.core.data import FAULTY, Data, Fields, overlay, text_at, without
from provctl.formats.numbers import TypedNumber
from provctl.plan import secret_references
from provctl.plan.model import SecretKey, Text
from provctl.plan.stock import stock

_QUOTED = r'"(?:[^"\\]|\\.)*"'


class Written(NamedTuple):
    text: str
    # What the service needs in its environment, for the secrets in its settings.
    env: dict[str, Text]
    # The settings as environment variables, if that is how a container takes them.
    variables: dict[str, str] | None = None


def write(format: str, base: Fields, own: Fields, service: str, taken: set[str]) -> Written:
    """The user's `own` settings over the `base` ones. `taken` are the variables in use."""
    return _WRITERS[format](base, _sound(own), _Secrets(service, taken))


def _sound(value: Any) -> Any:
    """Settings that have a fault are still planned, to find the service's other faults."""
    if isinstance(value, dict):
        return {key: _sound(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_sound(item) for item in value]
    return None if value is FAULTY else value


class _Secrets:
    """Hands out the variables for one file's references."""

    def __init__(self, service: str, taken: set[str]) -> None:
        self.env: dict[str, Text] = {}
        self._service = service
        self.taken = taken
        self._names: dict[SecretKey, str] = {}

    def parse(self, text: str) -> Text:
        return secret_references.parse(text, self._service)

    def substitute(self, text: str, template: str) -> str:
        """`text` with each reference as its variable, written as `template` shows."""
        return secret_references.join(
            self.parse(text), str, lambda secret: template % self._name(secret)
        )

    def plain(self, text: str, variable: str) -> str | None:
        """`text`, unless it has a reference: then all of it goes into `variable`."""
        parts = self.parse(text)
        if secret_references.secrets_in([parts]):
            self.env[variable] = parts
            return None
        return secret_references.join(parts, str, str)

    def _name(self, secret: SecretKey) -> str:
        if secret not in self._names:
            name = secret_references.unused(
                secret_references.variable_name("SECRET", secret.key), self.taken
            )
            self._names[secret] = name
            self.env[name] = (secret,)
        return self._names[secret]


def _map_text(value: Data, change: Callable[[tuple[str, ...], str], Data], *path: str) -> Data:
    if isinstance(value, dict):
        return {key: _map_text(item, change, *path, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_map_text(item, change, *path, str(index)) for index, item in enumerate(value)]
    return change(path, value) if isinstance(value, str) else value


def _word(value: Data) -> str:
    if isinstance(value, TypedNumber):
        return value.text
    return value if isinstance(value, str) else " ".join(formats.write(value, "json").split())


def _provisioning(base: Fields, own: Fields, secrets: _Secrets) -> Written:
    settings = {
        key: _map_text(value, lambda _, text: secrets.substitute(text, "${%s}"))
        for key, value in own.items()
    }
    return Written(formats.write(overlay(base, settings), "yaml"), secrets.env)


def _distribution(base: Fields, own: Fields, secrets: _Secrets) -> Written:
    def overridden(path: tuple[str, ...], text: str) -> str:
        return secrets.plain(text, secret_references.variable_name("REGISTRY", *path)) or ""

    # The registry refuses two drivers, so the user's takes the place of the usual one.
    storage = own.get("storage")
    named = [*_without_nulls(storage)] if isinstance(storage, dict) else []
    named += [name.split("_")[2] for name in secrets.taken if name.startswith("REGISTRY_STORAGE_")]
    if {name.lower() for name in named} - {"filesystem", *stock().storage_options}:
        base = without(base, [("storage", "filesystem")])
    settings = _without_nulls(overlay(base, own))
    return Written(formats.write(_map_text(settings, overridden), "yaml"), secrets.env)


def _without_nulls(settings: Fields) -> Fields:
    return {
        key: _without_nulls(value) if isinstance(value, dict) else value
        for key, value in settings.items()
        if value is not None
    }


def plugin_arguments(base: Fields, own: Fields, plugin: str) -> list[str] | None:
    """The words after a plugin's name in the Corefile, or None if that does not have it."""
    named = {key: one for key, one in _plugins(base, _sound(own)).items() if plugin in key}
    for line in _directives(named, "", _Secrets("", set())):
        name, *words = line.removesuffix(" {").split(" ")
        if name == plugin:
            return [word.strip('"') for word in words]
    return None


def _plugins(base: Fields, own: Fields) -> Fields:
    replaced = {key.partition(" ")[0] for key in own}
    return {key: value for key, value in base.items() if key not in replaced} | own


def _corefile(base: Fields, own: Fields, secrets: _Secrets) -> Written:
    """One server block. A key is a plugin and perhaps its first arguments; a record is a block."""
    plugins = _plugins(base, own)
    zone = f".:{_word(base['port'])}"
    plugins.pop("port", None)
    lines = [f"{zone} {{", *_directives(plugins, "    ", secrets), "}"]
    return Written("\n".join(lines) + "\n", secrets.env)


def _directives(settings: Fields, indent: str, secrets: _Secrets) -> Iterator[str]:
    for key, values in settings.items():
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, dict):
                yield f"{indent}{_corefile_words(key, secrets)} {{"
                yield from _directives(value, indent + "    ", secrets)
                yield f"{indent}}}"
            elif value is not None and value is not False:
                items = value if isinstance(value, list) else [] if value is True else [value]
                yield indent + _corefile_words(" ".join([key, *map(_word, items)]), secrets)


def _corefile_words(text: str, secrets: _Secrets) -> str:
    """Words stay words: none of them starts a comment or a block. Quotes keep theirs together."""
    words = re.findall(rf"{_QUOTED}(?!\S)|\S+", secrets.substitute(text, "{$%s}"))
    return " ".join(
        word if re.fullmatch(rf'{_QUOTED}|[^"#]+', word) else '"' + word.replace('"', '\\"') + '"'
        for word in words
    )


def _gitea(base: Fields, own: Fields, secrets: _Secrets) -> Written:
    sections: dict[str, list[str]] = {"": []}
    variables = {}
    for section, key, value in _ini_settings(_with_domain(overlay(base, own), secrets), ""):
        variable = f"GITEA__{section}__{key}".replace(".", "_0X2E_").replace("-", "_0X2D_")
        text = secrets.plain(value, variable)
        if text is not None:
            variables[variable] = text
            needs_quotes = text != text.strip() or re.search(r"[#;`\"'\\]", text)
            line = f'{key} = """{text}"""' if needs_quotes else f"{key} = {text}"
            sections.setdefault(section, [f"[{section}]"]).append(line)
    blocks = ["\n".join(lines) + "\n" for lines in sections.values() if lines]
    return Written("\n".join(blocks), secrets.env, variables)


def _with_domain(settings: Fields, secrets: _Secrets) -> Fields:
    """Left alone, the image names `localhost` in the URL for cloning by SSH."""
    server, url = settings.get("server"), text_at(settings, "server", "ROOT_URL")
    host = re.match(r"\w+://([\w.-]+)(?:[:/]|$)", url)
    domain = text_at(server, "DOMAIN") or (host and host[1])
    if not (isinstance(server, dict) and domain):
        return settings
    # The image reads this one from a plain variable too.
    names = [key for key in ("DOMAIN", "SSH_DOMAIN") if key not in {*server, *secrets.taken}]
    return settings | {"server": server | dict.fromkeys(names, domain)}


def _ini_settings(settings: Fields, section: str) -> Iterator[tuple[str, str, str]]:
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from _ini_settings(value, f"{section}.{key}" if section else key)
        elif value is not None:
            yield section, key, ",".join(map(_word, value if isinstance(value, list) else [value]))


_WRITERS: dict[str, Callable[[Fields, Fields, _Secrets], Written]] = {
    "plain": _provisioning,
    "provisioning": _provisioning,
    "distribution": _distribution,
    "corefile": _corefile,
    "gitea": _gitea,
}
