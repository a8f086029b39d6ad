"""How a service's program is started: its arguments, environment and settings file."""

import posixpath
import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from provctl.core.data import Fields, nested, overlay, text_at
from provctl.plan import addresses, config_files, secret_references
from provctl.plan.connections import Connections
from provctl.plan.entries import Entry
from provctl.plan.model import OptionalSecret, Runtime, SecretKey, SettingsFile, Text
from provctl.plan.paths import in_runtime, is_personal, with_home
from provctl.plan.stock import stock

_PLATFORM_SECTIONS = (
    "mode_name",
    "authentication",
    "extensions",
    "workspaces",
    "security",
    "resource_limits",
)
AUDIT_LOG = ("security", "audit_log_path")
CACHE_DIR = ("extensions", "oci_registry", "cache_dir")
_EXTENSIONS_DIR = ("extensions", "local_path")


class Placement(NamedTuple):
    """Where a service listens, is found and keeps its files, in one runtime."""

    runtime: Runtime
    address: str
    port: int
    url: str
    data_dir: str
    config_path: str


class Process(NamedTuple):
    args: tuple[Text, ...]
    env: dict[str, Text]
    settings: SettingsFile | None
    optional_secret: OptionalSecret | None = None


def platform_path(config: Fields, steps: tuple[str, ...], runtime: Runtime) -> str:
    """One of the paths in the platform's sections, or "" if it is not set."""
    path = text_at(config, *steps)
    return path and in_runtime(path, runtime)


def written_path(config: Fields, steps: tuple[str, ...], entry: Entry, runtime: Runtime) -> str:
    """One that `entry` writes to. A system's service has no home folder but the platform's."""
    return platform_path(config, steps, runtime if is_personal(entry) else "containers")


class Launcher:
    """Makes the processes of one config."""

    def __init__(self, config: Fields, entries: list[Entry], connections: Connections) -> None:
        self._config = config
        self._connections = connections
        built_in = [entry for entry in entries if not entry.is_custom]
        # Were every service told of every other, adding one would restart them all.
        self._peers = cache(
            lambda runtime, everyone: addresses.directory(
                entries if everyone else built_in, runtime
            )
        )

    def text(self, entry: Entry, text: str, runtime: Runtime) -> Text:
        """One of the user's strings, with its addresses filled in and its secrets as holes."""
        return secret_references.parse(self._connections.fill(entry, text, runtime), entry.name)

    def process(self, entry: Entry, place: Placement) -> Process:
        profile, own, runtime = entry.profile, entry.settings, place.runtime
        env = {name: self.text(entry, text, runtime) for name, text in own.env.items()}
        args = tuple(self.text(entry, text, runtime) for text in own.args)
        if entry.is_stated and own.config is None:
            return Process(args, env, None)
        extra = profile.launch(runtime)
        values = _values(place)
        if profile.config_format == "provisioning":
            base = self._own_settings(entry, place)
        else:
            base = _filled(_stock_settings(entry, runtime), values)
        stock_env = {
            name: with_home(text.format_map(values))
            for name, text in (profile.env | extra.env).items()
        }
        config = self._connections.fill_data(entry, own.config or {}, runtime)
        written = config_files.write(
            profile.config_format, base, config, entry.name, {*stock_env, *env}
        )
        stock_args = [with_home(text.format_map(values)) for text in (*profile.args, *extra.args)]
        if not own.command and own.args and own.args[0].startswith("-"):
            stock_args += [(word,) for word in extra.before_flags]
        settings = SettingsFile(
            origin=entry.field("config"),
            name=posixpath.basename(profile.config_file),
            path=place.config_path,
            text=written.text,
            variables=None if runtime == "host" else written.variables,
            is_written_to=extra.writes_config,
        )
        env = stock_env | written.env | env
        missing = _optional_secret(entry, [*env, *(written.variables or ())])
        return Process((*stock_args, *args), env, settings, missing)

    def _own_settings(self, entry: Entry, place: Placement) -> Fields:
        peers = self._peers(place.runtime, entry.profile.knows_custom_services)
        settings: Fields = {
            "service": entry.key,
            "listen": {
                "address": place.address,
                "port": place.port,
                "tls": entry.scheme == "https",
            },
            "data_dir": place.data_dir,
            "peers": {key: peer for key, peer in peers.items() if key != entry.key},
        }
        if not entry.profile.is_platform:
            k8s = entry.settings.k8s
            if k8s and not k8s.storage and "data" not in entry.settings.volumes:
                del settings["data_dir"]
            return settings
        settings |= {key: self._config[key] for key in _PLATFORM_SECTIONS if key in self._config}
        files = [file.path for file in stock().secret_files]
        paths = {
            steps: platform_path(self._config, steps, place.runtime)
            for steps in (*files, _EXTENSIONS_DIR)
        } | {
            steps: written_path(self._config, steps, entry, place.runtime)
            for steps in (AUDIT_LOG, CACHE_DIR)
        }
        for steps, path in paths.items():
            settings = overlay(settings, nested(steps, path)) if path else settings
        return settings


def _stock_settings(entry: Entry, runtime: Runtime) -> Fields:
    profile, local = entry.profile, entry.settings.local
    settings: Fields = overlay(profile.settings, profile.launch(runtime).settings)
    if local and local.tls_enabled:
        settings = overlay(settings, profile.with_tls)
    for name, more in profile.with_port.items():
        if name in (entry.settings.ports or {}):
            port = entry.listeners[name]
            outside = port.in_cluster if runtime == "cluster" else port.publish or port.on_host
            numbers = {"inside": port.in_container, "outside": outside}
            if runtime == "host":
                numbers = dict.fromkeys(numbers, port.on_host)
            settings = overlay(settings, _filled(more, {k: str(n) for k, n in numbers.items()}))
    return settings


def _optional_secret(entry: Entry, variables: Iterable[str]) -> OptionalSecret | None:
    """None if the workspace gives it, be it as a file, by a longer name such as `…_URI`."""
    wanted = entry.profile.optional_secret
    if wanted is None:
        return None
    key, stem = wanted.path[-1], wanted.variable.upper()
    if any(name == key or name.upper().startswith(stem) for name in variables):
        return None
    return OptionalSecret(
        setting=".".join(wanted.path),
        variable=wanted.variable,
        secret=SecretKey(secret=secret_references.own_secret(entry.name), key=key),
        reason=wanted.reason,
    )


def _values(place: Placement) -> dict[str, str]:
    return {
        "address": place.address,
        "port": str(place.port),
        "address_and_port": addresses.with_port(place.address, place.port),
        "url": place.url,
        "data_dir": place.data_dir,
        "config_file": place.config_path,
    }


def _filled(settings: Fields, values: dict[str, str]) -> Fields:
    filled: Fields = {}
    for key, value in settings.items():
        if isinstance(value, dict):
            value = _filled(value, values)
        elif isinstance(value, str):
            # The stock programs do not know `~`. A unit that needs it starts in the home folder.
            value = re.sub("^~", ".", value.format_map(values))
        filled[key] = value
    return filled
