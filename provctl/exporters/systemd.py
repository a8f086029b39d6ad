"""The systemd target: a hardened unit for each local service that has a program.

A service that keeps its files under `~` gets a user unit. Any other gets a system unit.
"""

import posixpath
import re

from provctl.plan import secret_references
from provctl.plan.model import FIRST_UNPRIVILEGED_PORT, Home, Program, Text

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


def unit_name(program: Program) -> str:
    return f"provisioning-{program.name}.service"


def unit(program: Program) -> str:
    folder = "~/.config/systemd/user" if program.is_personal else "/etc/systemd/system"
    lines = [
        f"# {folder}/{unit_name(program)}",
        "[Unit]",
        f"Description=Provisioning {program.name}",
    ]
    if not program.is_personal:
        lines += ["Wants=network-online.target", "After=network-online.target"]
    lines += [
        "",
        "[Service]",
        "Type=exec",
        *_command(program),
        "Restart=on-failure",
        "RestartSec=5",
    ]
    lines += ["", *_account(program), *_folders(program), *_HARDENING]
    if program.auto_start:
        target = "default.target" if program.is_personal else "multi-user.target"
        lines += ["", "[Install]", f"WantedBy={target}"]
    return "\n".join(lines) + "\n"


def notes(program: Program) -> list[str]:
    needs = [f"services/{program.name}/{program.config.name} at {program.config.path}"]
    if not program.is_personal:
        needs.append(f"the user {_USER}")
        needs += [f"{path} writable by that user" for path in _unmanaged(program)]
    needs += [f"the file {path}" for path in program.secret_files]
    if variables := secret_references.secret_variables(program):
        needs.append(f"{_secrets_file(program)} with {', '.join(variables)}")
    return [f"{unit_name(program)} needs: {'; '.join(needs)}"]


def _secrets_file(program: Program) -> str:
    return (
        f"{'~/.config' if program.is_personal else '/etc'}/provisioning/{program.name}/secrets.env"
    )


def _command(program: Program) -> list[str]:
    carriers = secret_references.carriers(program)
    secrets = secret_references.secret_variables(program)

    def argument(text: Text) -> str:
        escaped = secret_references.join(
            text,
            lambda plain: secret_references.double_dollars(_escape(plain)),
            lambda secret: f"${{{carriers[secret]}}}",
        )
        return _quoted(escaped)

    lines, composed = [], []
    for name, text in program.env.items():
        if name in secrets:
            continue
        if secret_references.secrets_in([text]):
            composed.append(argument((f"{name}=", *text)))
        else:
            lines.append(
                f"Environment={_quoted(secret_references.join((f'{name}=', *text), _escape, str))}"
            )
    if secrets:
        lines.append(f"EnvironmentFile={_bare(_secrets_file(program))}")
    binary = program.binary_path or ""
    # Environment= expands nothing. A command line does, and `env` turns that into variables.
    start = ["/usr/bin/env", *composed, argument(_path(binary))] if composed else [_word(binary)]
    return [*lines, f"ExecStart={' '.join([*start, *map(argument, program.args)])}"]


def _account(program: Program) -> list[str]:
    if program.is_personal:
        # A user's manager can sandbox only inside a user namespace.
        return [
            "WorkingDirectory=%h",
            "PrivateUsers=yes",
            "ProtectHome=read-only",
            "CapabilityBoundingSet=",
        ]
    paths = [
        program.binary_path or "",
        program.config.path,
        *program.writable.values(),
        *program.secret_files,
    ]
    uses_home = any(path.startswith(("~", "/home/", "/root/")) for path in paths)
    lines = [
        f"User={_USER}",
        f"WorkingDirectory={_bare(program.data_dir)}",
        f"ProtectHome={'read-only' if uses_home else 'yes'}",
    ]
    if program.port < FIRST_UNPRIVILEGED_PORT:
        return lines + [
            f"{key}=CAP_NET_BIND_SERVICE"
            for key in ("CapabilityBoundingSet", "AmbientCapabilities")
        ]
    return [*lines, "CapabilityBoundingSet="]


def _folders(program: Program) -> list[str]:
    lines = []
    if program.is_personal:
        # With `+`, it runs outside the sandbox, which cannot be set up until the folders exist.
        folders = [
            secret_references.double_dollars(_word(path)) for path in program.writable.values()
        ]
        lines += [f"ExecStartPre=+mkdir -p {' '.join(folders)}"] if folders else []
    else:
        lines += [line for path in program.writable.values() if (line := _managed(path))]
    return lines + [f"ReadWritePaths={_word(path)}" for path in _unmanaged(program)]


def _managed(path: str) -> str | None:
    for root, key in _MANAGED.items():
        below = path.removeprefix(root)
        if path.startswith(root) and re.fullmatch(r"(?!private\b)[\w./-]+", below, re.ASCII):
            return f"{key}={below}"
    return None


def _unmanaged(program: Program) -> list[str]:
    paths = [
        path for path in program.writable.values() if program.is_personal or not _managed(path)
    ]
    return [*paths, posixpath.dirname(program.config.path)] if program.writes_config else paths


def _path(path: str) -> Text:
    return (Home(), path[1:]) if path == "~" or path.startswith("~/") else (path,)


def _word(path: str) -> str:
    """A path among other words."""
    return _quoted(secret_references.join(_path(path), _escape, str))


def _bare(path: str) -> str:
    """A path that is a whole value. It takes no quotes, so it must not end in `\\` or a space."""
    text = secret_references.join(_path(path), lambda plain: plain.replace("%", "%%"), str)
    return f"{text}/" if text.endswith(("\\", " ")) else text


def _escape(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%").replace("\n", "\\n")
    return re.sub(r"[\x00-\x1f\x7f]", lambda control: f"\\x{ord(control[0]):02x}", text)


def _quoted(escaped: str) -> str:
    return escaped if re.fullmatch(r"[\w%./:=@,+-]+", escaped, re.ASCII) else f'"{escaped}"'
