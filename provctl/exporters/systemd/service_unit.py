"""One service's unit, and its timer."""

from collections.abc import Mapping

from provctl.exporters.systemd.commands import Commands
from provctl.exporters.systemd.folders import Folders
from provctl.exporters.systemd.quoting import bare_path
from provctl.exporters.systemd.timer import calendar
from provctl.plan import quantities
from provctl.plan.model import FIRST_UNPRIVILEGED_PORT, Service, settings_files

_USER = "provisioning"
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


def unit_name(service: Service, kind: str = "service") -> str:
    return f"provisioning-{service.name}.{kind}"


class ServiceUnit:
    """`after` has the units that it waits for. If it `is_awaited`, one waits for its health."""

    def __init__(
        self,
        service: Service,
        after: Mapping[str, str],
        peers: Mapping[str, Service],
        *,
        is_awaited: bool,
    ) -> None:
        self._service = service
        self._main = service.main
        self._after = after
        self._is_awaited = is_awaited
        self._is_personal = service.is_personal
        self._folders = Folders(service, peers)
        self._commands = Commands(service)
        self._secrets_file = f"{self._folders.home}/secrets.env"

    def texts(self) -> dict[str, str]:
        """By file name."""
        service = self._service
        texts = {unit_name(service): self._file("service", self._service_lines())}
        if service.schedule:
            lines = [
                "",
                "[Timer]",
                *calendar(service.schedule),
                "Persistent=yes",
                *_install("timers.target"),
            ]
            texts[unit_name(service, "timer")] = self._file("timer", lines)
        return texts

    def installed_files(self) -> dict[str, str]:
        return settings_files([self._service]) | self._folders.texts()

    def note(self) -> list[str]:
        main = self._main
        needs = [
            f"{source} at {main.settings.path}"
            for source in settings_files([self._service])
            if main.settings
        ]
        if not self._is_personal:
            # systemd refuses even a number that has no account.
            user, group = main.security.user, main.security.group
            needs += [f"the user {_USER if user is None else user}"] * (user != 0)
            needs += [f"the group {group}"] if group else []
            needs += [f"{path} writable by that user" for path in self._folders.unmanaged()]
        needs += [f"the file {file.path}" for file in main.files if file.in_place]
        needs += self._folders.needs()
        if self._commands.secrets:
            needs.append(f"{self._secrets_file} with {', '.join(self._commands.secrets)}")
        return [f"{unit_name(self._service)} needs: {'; '.join(needs)}"] if needs else []

    def _file(self, kind: str, lines: list[str]) -> str:
        folder = "~/.config/systemd/user" if self._is_personal else "/etc/systemd/system"
        head = [
            f"# {folder}/{unit_name(self._service, kind)}",
            "[Unit]",
            f"Description=Provisioning {self._service.name}",
        ]
        return "\n".join([*head, *lines]) + "\n"

    def _service_lines(self) -> list[str]:
        service, commands = self._service, self._commands
        lines = (
            []
            if self._is_personal
            else ["Wants=network-online.target", "After=network-online.target"]
        )
        for name, wait in self._after.items():
            lines += [f"{'Wants' if wait == 'started' else 'Requires'}={name}", f"After={name}"]
        lines += ["", "[Service]", f"Type={'oneshot' if service.kind == 'job' else 'exec'}"]
        lines += [*commands.variables(self._secrets_file), commands.start(), *self._lifetime()]
        # The folders come before the init steps, since a user's unit makes them in a step too.
        lines += [
            "",
            *self._account(),
            *self._folders.lines(),
            *commands.steps(),
            *self._limits(),
            *_HARDENING,
        ]
        if service.auto_start and not service.schedule:
            lines += _install("default.target" if self._is_personal else "multi-user.target")
        return lines

    def _lifetime(self) -> list[str]:
        service, lines = self._service, ["Restart=on-failure", "RestartSec=5"]
        if service.kind == "job":
            # Or it would run again for each unit that requires it.
            lines = [] if service.schedule else ["RemainAfterExit=yes"]
        if self._is_awaited and self._main.probes:
            lines += self._commands.until_healthy(self._main.probes[-1])
        elif self._commands.steps() and service.kind != "job":
            # Or a migration would be killed after 90 seconds.
            lines.append("TimeoutStartSec=infinity")
        if service.stop_timeout is not None:
            # To systemd, no time at all is no limit.
            lines.append(f"TimeoutStopSec={service.stop_timeout or '1ms'}")
        return lines

    def _account(self) -> list[str]:
        main, security = self._main, self._main.security
        if self._is_personal:
            folder = (
                main.working_dir if main.working_dir not in (None, *self._folders.in_place) else "~"
            )
            # A user's manager can sandbox only inside a user namespace.
            sandbox = ["PrivateUsers=yes", "ProtectHome=read-only", "CapabilityBoundingSet="]
            return [f"WorkingDirectory={bare_path(folder or '~')}", *sandbox]
        paths = [
            str(main.command[0][0]),
            main.settings.path if main.settings else "",
            main.working_dir or "",
        ]
        paths += [*(one.path for one in main.mounts), *(one.path for one in main.files)]
        uses_home = any(path.startswith(("~", "/home/", "/root/")) for path in paths)
        lines = [f"User={_USER if security.user is None else security.user}"]
        lines += [] if security.group is None else [f"Group={security.group}"]
        lines += [f"WorkingDirectory={bare_path(main.working_dir)}"] if main.working_dir else []
        lines.append(f"ProtectHome={'read-only' if uses_home else 'yes'}")
        has_low_port = any(port.target < FIRST_UNPRIVILEGED_PORT for port in self._service.ports)
        names = dict.fromkeys([*["NET_BIND_SERVICE"] * has_low_port, *security.capabilities])
        capabilities = " ".join(f"CAP_{name}" for name in names)
        return [
            *lines,
            f"CapabilityBoundingSet={capabilities}",
            *[f"AmbientCapabilities={capabilities}"] * bool(names),
        ]

    def _limits(self) -> list[str]:
        limits = self._main.resources.limits if self._main.resources else {}
        cpu, memory = (
            quantities.millicores(limits.get("cpu")),
            quantities.byte_count(limits.get("memory")),
        )
        return [f"CPUQuota={cpu // 10}.{cpu % 10}%"] * bool(cpu) + [f"MemoryMax={memory}"] * bool(
            memory
        )


def _install(target: str) -> list[str]:
    return ["", "[Install]", f"WantedBy={target}"]
