"""The systemd target: a hardened unit for each local service that has a program.

A service that keeps its files under `~` gets a user unit. Any other gets a system unit.
"""

import posixpath
import re

from provctl.formats import Format
from provctl.plan import secret_references
from provctl.plan.model import FIRST_UNPRIVILEGED_PORT, Home, Plan, Service, Text, settings_files
from provctl.plan.paths import with_home

_USER = "provisioning"
# systemd creates the folders below these, and gives them to the unit's user.
_MANAGED = {
    "/var/lib/": "StateDirectory",
    "/var/log/": "LogsDirectory",
    "/var/cache/": "CacheDirectory",
}
_HARDENING = [
    "NoNewPrivileges=yes",
    "ProtectSystem=strict",
    "PrivateTmp=yes",
    "PrivateDevices=yes",
    "ProtectClock=yes",
    "ProtectControlGroups=yes",
    "ProtectHostname=yes",
    "ProtectKernelLogs=yes",
    "ProtectKernelModules=yes",
    "ProtectKernelTunables=yes",
    "ProtectProc=invisible",
    "RestrictAddressFamilies=AF_UNIX AF_INET AF_INET6 AF_NETLINK",
    "RestrictNamespaces=yes",
    "RestrictRealtime=yes",
    "RestrictSUIDSGID=yes",
    "LockPersonality=yes",
    "SystemCallArchitectures=native",
    "SystemCallFilter=@system-service",
    "SystemCallErrorNumber=EPERM",
    "UMask=0027",
]


class Units:
    def __init__(self, plan: Plan) -> None:
        self._services = tuple(each for each in plan.services if each.main.command)
        self._units = [_Unit(each) for each in self._services]

    def files(self, format: Format) -> dict[str, str]:
        units = {f"systemd/{unit.name}": unit.text() for unit in self._units}
        return units | settings_files(self._services)

    def stream(self, format: Format) -> str:
        return "\n".join(unit.text() for unit in self._units)

    def notes(self) -> list[str]:
        return [unit.note() for unit in self._units]


export = Units


class _Unit:
    def __init__(self, service: Service) -> None:
        self.name = f"provisioning-{service.name}.service"
        self._service = service
        self._main = main = service.main
        self._folders = [mount.path for mount in main.mounts]
        self._program = secret_references.join(main.command[0], str, str)
        own_paths = (main.working_dir or "", main.settings.path)
        self._is_personal = isinstance(main.command[0][0], Home) or any(
            path.startswith("~") for path in own_paths
        )

    def text(self) -> str:
        folder = "~/.config/systemd/user" if self._is_personal else "/etc/systemd/system"
        lines = [
            f"# {folder}/{self.name}",
            "[Unit]",
            f"Description=Provisioning {self._service.name}",
        ]
        if not self._is_personal:
            lines += ["Wants=network-online.target", "After=network-online.target"]
        lines += [
            "",
            "[Service]",
            "Type=exec",
            *self._command(),
            "Restart=on-failure",
            "RestartSec=5",
        ]
        lines += ["", *self._account(), *self._writable(), *_HARDENING]
        if self._service.auto_start:
            target = "default.target" if self._is_personal else "multi-user.target"
            lines += ["", "[Install]", f"WantedBy={target}"]
        return "\n".join(lines) + "\n"

    def note(self) -> str:
        [source], settings = settings_files((self._service,)), self._main.settings
        needs = [f"{source} at {settings.path}"]
        if not self._is_personal:
            needs.append(f"the user {_USER}")
            needs += [f"{path} writable by that user" for path in self._unmanaged()]
        needs += [f"the file {file.path}" for file in self._main.files]
        if variables := secret_references.secret_variables(self._main):
            needs.append(f"{self._secrets_file()} with {', '.join(variables)}")
        return f"{self.name} needs: {'; '.join(needs)}"

    def _secrets_file(self) -> str:
        folder = "~/.config" if self._is_personal else "/etc"
        return f"{folder}/provisioning/{self._service.name}/secrets.env"

    def _command(self) -> list[str]:
        main = self._main
        carriers = secret_references.carriers(main)
        secrets = secret_references.secret_variables(main)

        def argument(text: Text) -> str:
            escaped = secret_references.join(
                text,
                lambda plain: secret_references.double_dollars(_escape(plain)),
                lambda secret: f"${{{carriers[secret]}}}",
            )
            return _quoted(escaped)

        lines, composed = [], []
        for name, text in main.env.items():
            if name in secrets:
                continue
            if secret_references.secrets_in([text]):
                composed.append(argument((f"{name}=", *text)))
            else:
                lines.append(f"Environment={_literal((f'{name}=', *text))}")
        if secrets:
            lines.append(f"EnvironmentFile={_bare(self._secrets_file())}")
        program, *rest = (*main.command, *main.args)
        # Environment= expands nothing. A command line does, and `env` turns that into variables.
        start = ["/usr/bin/env", *composed, argument(program)] if composed else [_literal(program)]
        return [*lines, f"ExecStart={' '.join([*start, *map(argument, rest)])}"]

    def _account(self) -> list[str]:
        if self._is_personal:
            # A user's manager can sandbox only inside a user namespace.
            sandbox = ["PrivateUsers=yes", "ProtectHome=read-only", "CapabilityBoundingSet="]
            return ["WorkingDirectory=%h", *sandbox]
        main = self._main
        paths = [
            self._program,
            main.settings.path,
            *self._folders,
            *(one.path for one in main.files),
        ]
        uses_home = any(path.startswith(("~", "/home/", "/root/")) for path in paths)
        lines = [
            f"User={_USER}",
            f"WorkingDirectory={_bare(main.working_dir or '/')}",
            f"ProtectHome={'read-only' if uses_home else 'yes'}",
        ]
        if any(port.target < FIRST_UNPRIVILEGED_PORT for port in self._service.ports):
            keys = ("CapabilityBoundingSet", "AmbientCapabilities")
            return lines + [f"{key}=CAP_NET_BIND_SERVICE" for key in keys]
        return [*lines, "CapabilityBoundingSet="]

    def _writable(self) -> list[str]:
        if self._is_personal:
            # With `+`, it runs outside the sandbox, which cannot be set up until the folders exist.
            folders = [secret_references.double_dollars(_word(path)) for path in self._folders]
            lines = [f"ExecStartPre=+mkdir -p {' '.join(folders)}"] if folders else []
        else:
            lines = [line for path in self._folders if (line := _managed(path))]
        return lines + [f"ReadWritePaths={_word(path)}" for path in self._unmanaged()]

    def _unmanaged(self) -> list[str]:
        paths = [path for path in self._folders if self._is_personal or not _managed(path)]
        settings = self._main.settings
        return [*paths, posixpath.dirname(settings.path)] if settings.is_written_to else paths


def _managed(path: str) -> str | None:
    for root, key in _MANAGED.items():
        below = path.removeprefix(root)
        if path.startswith(root) and re.fullmatch(r"(?!private\b)[\w./-]+", below, re.ASCII):
            return f"{key}={below}"
    return None


def _literal(text: Text) -> str:
    """Text where no variable is expanded."""
    return _quoted(secret_references.join(text, _escape, str))


def _word(path: str) -> str:
    """A path among other words."""
    return _literal(with_home(path))


def _bare(path: str) -> str:
    """A path that is a whole value. It takes no quotes, so it must not end in `\\` or a space."""
    text = secret_references.join(with_home(path), lambda plain: plain.replace("%", "%%"), str)
    return f"{text}/" if text.endswith(("\\", " ")) else text


def _escape(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%").replace("\n", "\\n")
    return re.sub(r"[\x00-\x1f\x7f]", lambda control: f"\\x{ord(control[0]):02x}", text)


def _quoted(escaped: str) -> str:
    return escaped if re.fullmatch(r"[\w%./:=@,+-]+", escaped, re.ASCII) else f'"{escaped}"'
