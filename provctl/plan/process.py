"""Works out how one service is started: its arguments, environment, config file and folders."""

import posixpath
import re
from functools import cache
from typing import NamedTuple

from provctl.core.data import Data
from provctl.plan import addresses, config_files, secret_references
from provctl.plan.addresses import Runtime
from provctl.plan.config_view import Service, stock
from provctl.plan.model import ConfigFile, Home, Process, SecretKey, Text
from provctl.plan.records import Record, overlaid, text_at, value_at

_PLATFORM_SECTIONS = (
    "mode_name",
    "authentication",
    "extensions",
    "workspaces",
    "security",
    "resource_limits",
)
_AUDIT_LOG = ("security", "audit_log_path")
_CACHE_DIR = ("extensions", "oci_registry", "cache_dir")
_EXTENSIONS_DIR = ("extensions", "local_path")


class Placement(NamedTuple):
    """Where a service listens, is found and keeps its files, in one runtime."""

    runtime: Runtime
    address: str
    port: int
    url: str
    data_dir: str
    config_path: str


def in_container(path: str) -> str:
    """A path as a container sees it."""
    return "/" + posixpath.normpath(posixpath.join(stock().home, _from_home(path))).lstrip("/")


def on_host(path: str) -> str:
    """An absolute path, or one that starts with `~`."""
    if path.startswith("/"):
        return "/" + posixpath.normpath(path).lstrip("/")
    return f"~/{posixpath.normpath(_from_home(path))}".removesuffix("/.")


def _from_home(path: str) -> str:
    return re.sub(r"^~(?:/+|$)", "", path)


class Launcher:
    """Makes the processes of one config."""

    def __init__(self, config: Record, services: list[Service]) -> None:
        self._config = config
        built_in = [service for service in services if not service.is_custom]
        # Were every service told of every other, adding one would restart them all.
        self._peers = cache(
            lambda runtime, everyone: addresses.directory(
                services if everyone else built_in, runtime
            )
        )

    def process(self, service: Service, place: Placement) -> Process:
        profile = service.profile
        extra = profile.host if place.runtime == "host" else profile.container
        values = _values(place)
        if profile.config_format == "provisioning":
            base = self._own_settings(service, place)
        else:
            base = _filled_record(overlaid(profile.settings, extra.settings), values)
        stock_env = {
            name: _stock_text(text, values) for name, text in (profile.env | extra.env).items()
        }
        own_env = {
            name: secret_references.parse(text, service.name)
            for name, text in service.settings.env.items()
        }
        written = config_files.write(
            profile.config_format,
            base,
            service.settings.config,
            service.name,
            {*stock_env, *own_env},
        )
        args = [_stock_text(text, values) for text in [*profile.args, *extra.args]]
        return Process(
            name=service.name,
            args=args
            + [secret_references.parse(text, service.name) for text in service.settings.args],
            env=stock_env | written.env | own_env,
            config=ConfigFile(
                name=posixpath.basename(profile.config_file),
                path=place.config_path,
                text=written.text,
                variables=None if place.runtime == "host" else written.variables,
            ),
            data_dir=place.data_dir,
            writable=self._writable(service, place),
            secret_files=self._secret_files(place) if profile.is_platform else {},
        )

    def _own_settings(self, service: Service, place: Placement) -> Record:
        peers = self._peers(place.runtime, service.profile.knows_custom_services)
        settings: Record = {
            "service": service.key,
            "listen": {
                "address": place.address,
                "port": place.port,
                "tls": service.scheme == "https",
            },
            "data_dir": place.data_dir,
            "peers": {key: peer for key, peer in peers.items() if key != service.key},
        }
        if not service.profile.is_platform:
            if service.settings.k8s and not service.settings.k8s.storage:
                del settings["data_dir"]
            return settings
        settings |= {key: self._config[key] for key in _PLATFORM_SECTIONS if key in self._config}
        files = [file.path for file in stock().secret_files]
        for steps in [*files, _AUDIT_LOG, _CACHE_DIR, _EXTENSIONS_DIR]:
            if path := self._path(steps, place):
                settings = overlaid(settings, _nested(steps, path))
        return settings

    def _path(self, steps: tuple[str, ...], place: Placement) -> str:
        path = text_at(self._config, *steps)
        return path and (on_host(path) if place.runtime == "host" else in_container(path))

    def _secret_files(self, place: Placement) -> dict[str, SecretKey]:
        # One file may serve twice, as a certificate and its key do. The first field names it.
        files: dict[str, SecretKey] = {}
        for file in stock().secret_files:
            if path := self._path(file.path, place):
                files.setdefault(path, SecretKey(secret=file.secret, key=file.key))
        return files

    def _writable(self, service: Service, place: Placement) -> dict[str, str]:
        """The folders to write in, less those that are inside the data folder or another."""
        k8s = service.settings.k8s
        folders = {"data": place.data_dir} if not k8s or k8s.storage else {}
        if place.runtime != "host":
            for name, folder in sorted(service.profile.writable.items()):
                folders[name] = folder.replace("{data_dir}", place.data_dir)
        if service.profile.is_platform:
            if value_at(self._config, "security", "audit_logging"):
                folders["audit"] = posixpath.dirname(self._path(_AUDIT_LOG, place))
            folders["cache"] = self._path(_CACHE_DIR, place)
        needed: dict[str, str] = {}
        for name, folder in folders.items():
            is_covered = any(f"{folder}/".startswith(f"{other}/") for other in needed.values())
            # A log may be /dev/stdout, and a volume there would hide the devices.
            is_virtual = f"{folder}/".startswith(("/dev/", "/proc/"))
            if folder not in ("", "/") and not is_covered and not is_virtual:
                needed[name] = folder
        return needed


def _nested(steps: tuple[str, ...], value: Data) -> Record:
    return {steps[0]: _nested(steps[1:], value) if steps[1:] else value}


def _values(place: Placement) -> dict[str, str]:
    return {
        "address": place.address,
        "port": str(place.port),
        "address_and_port": addresses.with_port(place.address, place.port),
        "url": place.url,
        "data_dir": place.data_dir,
        "config_file": place.config_path,
    }


def _stock_text(template: str, values: dict[str, str]) -> Text:
    text = template.format_map(values)
    return (Home(), text[1:]) if text.startswith("~") else (text,)


def _filled_record(settings: Record, values: dict[str, str]) -> Record:
    filled: Record = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            value = _filled_record(value, values)
        elif isinstance(value, str):
            # The stock programs do not know `~`. A unit that needs it starts in the home folder.
            value = re.sub("^~", ".", value.format_map(values))
        filled[key] = value
    return filled
