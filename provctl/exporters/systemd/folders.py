"""What a unit may write, and the volumes and files that are mounted for it."""

import posixpath
import re
from collections.abc import Mapping

from provctl.exporters.systemd.quoting import bare_path, optional_path, path_word
from provctl.plan.model import Mount, MountedFile, SecretKey, Service
from provctl.plan.secret_references import double_dollars

# systemd creates the folders below these, and gives them to the unit's user.
_MANAGED = {
    "/var/lib/": "StateDirectory",
    "/var/log/": "LogsDirectory",
    "/var/cache/": "CacheDirectory",
}


class Folders:
    """The service's init steps run in the same unit, and so see the same ones."""

    def __init__(self, service: Service, peers: Mapping[str, Service]) -> None:
        self._name = service.name
        self._service = service
        self._peers = peers
        self._is_personal = is_personal = service.is_personal
        self._settings = service.main.settings
        self.home = f"{'~/.config' if is_personal else '/etc'}/provisioning/{service.name}"
        steps = [each for each in service.containers if each.role != "sidecar"]
        self._mounts = list({one.path: one for each in steps for one in each.mounts}.values())
        files = {one.path: one for each in steps for one in each.files}.values()
        self._files = [file for file in files if not file.in_place]
        self.in_place = [mount.path for mount in self._mounts if self._is_in_place(mount)]

    def lines(self) -> list[str]:
        mounted = self._mounted()
        made = self.in_place + [self._source(one) for one in mounted if self._makes(one)]
        if self._is_personal:
            # With `+`, it may write anywhere. Its mounts are still set up, before the folders
            # exist, which is why those are optional.
            folders = [double_dollars(path_word(path)) for path in made]
            lines = [f"ExecStartPre=+mkdir -p {' '.join(folders)}"] if folders else []
        else:
            lines = [line for path in made if (line := _managed(path))]
        for path in self.unmanaged():
            word = optional_path if self._is_personal and path in made else path_word
            lines.append(f"ReadWritePaths={word(path)}")
        lines += [line for mount in mounted for line in self._mount(mount)]
        return lines + [line for file in self._files for line in self._file(file)]

    def unmanaged(self) -> list[str]:
        paths = [path for path in self.in_place if self._is_personal or not _managed(path)]
        settings = self._settings
        return (
            [*paths, posixpath.dirname(settings.path)]
            if settings and settings.is_written_to
            else paths
        )

    def texts(self) -> dict[str, str]:
        """The files to install in `home`, by their path in an output folder."""
        return {
            f"services/{self._name}/files/{file.name}": file.content
            for file in self._files
            if isinstance(file.content, str)
        }

    def needs(self) -> list[str]:
        found = [f"services/{self._name}/files at {self.home}/files"] if self.texts() else []
        for file in self._files:
            if isinstance(file.content, SecretKey):
                found.append(
                    f"the secret {file.content.secret}/{file.content.key} at {self._place(file)}"
                )
            elif isinstance(file.content, bytes):
                found.append(
                    f"its own copy of {file.path}, which is no text, at {self._place(file)}"
                )
            elif file.mode is not None:
                found.append(f"the mode {file.mode:04o} on {self._place(file)}")
        found += [
            f"{self._source(mount)} to exist"
            for mount in self._mounted()
            if mount.volume.type in ("persistent", "host") and not self._makes(mount)
        ]
        # Only root can make a place to mount on wherever it likes.
        for kind, own in (("folders", self._mounted()), ("files", self._files)):
            if self._is_personal and own:
                found.append(f"empty {kind} to mount on at {', '.join(one.path for one in own)}")
        return found

    def _mounted(self) -> list[Mount]:
        """A service's own `data_dir` is simply there, but another has to mount it."""
        own = [one for one in self._mounts if is_within_reach(one, self._service, self._peers)]
        return [one for one in own if not self._is_in_place(one) and not is_relative(one)]

    def _is_in_place(self, mount: Mount) -> bool:
        return mount.volume.in_place and mount.volume.owner == self._name

    def _makes(self, mount: Mount) -> bool:
        """systemd gives a folder to each unit that claims it, and so takes it from another user."""
        owner, own = self._peers[mount.volume.owner], self._service
        is_alike = owner.is_personal == own.is_personal and (
            own.is_personal or owner.main.security.user == own.main.security.user
        )
        return mount.volume.type == "persistent" and is_alike

    def _source(self, mount: Mount) -> str:
        volume, owner = mount.volume, self._peers[mount.volume.owner]
        if volume.in_place:
            return next(one.path for one in owner.main.mounts if one.volume.name == volume.name)
        state = "~/.local/state" if owner.is_personal else "/var/lib"
        return volume.source or f"{state}/provisioning/{volume.owner}/{volume.name}"

    def _mount(self, mount: Mount) -> list[str]:
        key = "BindReadOnlyPaths" if mount.read_only else "BindPaths"
        if mount.volume.type in ("persistent", "host"):
            word = optional_path if self._is_personal and self._makes(mount) else path_word
            return [f"{key}={word(self._source(mount))}:{path_word(mount.path)}"]
        # Unlike a TemporaryFileSystem=, this is the same for the init steps and the program.
        folder = f"provisioning/{self._name}/{mount.volume.name}"
        return [
            f"RuntimeDirectory={folder}",
            f"{key}={'%t' if self._is_personal else '/run'}/{folder}:{path_word(mount.path)}",
        ]

    def _place(self, file: MountedFile) -> str:
        folder = "secrets" if isinstance(file.content, SecretKey) else "files"
        return f"{self.home}/{folder}/{file.name}"

    def _file(self, file: MountedFile) -> list[str]:
        if not isinstance(file.content, SecretKey):
            return [f"BindReadOnlyPaths={path_word(self._place(file))}:{path_word(file.path)}"]
        return [
            f"LoadCredential={file.name}:{bare_path(self._place(file))}",
            f"BindReadOnlyPaths=%d/{file.name}:{path_word(file.path)}",
        ]


def is_within_reach(mount: Mount, service: Service, peers: Mapping[str, Service]) -> bool:
    """Not the volume of a container, nor a user's for a unit of the system."""
    owner = peers.get(mount.volume.owner)
    return owner is not None and (service.is_personal or not owner.is_personal)


def is_relative(mount: Mount) -> bool:
    """A path in the repository, which a unit cannot find."""
    return mount.volume.type == "host" and not (mount.volume.source or "").startswith(("/", "~"))


def _managed(path: str) -> str | None:
    for root, key in _MANAGED.items():
        below = path.removeprefix(root)
        if path.startswith(root) and re.fullmatch(r"(?!private\b)[\w./-]+", below, re.ASCII):
            return f"{key}={below}"
    return None
