"""What containers mount, and the configs, secrets and volumes that the project declares for it."""

from provctl.core.data import Data, Fields, present
from provctl.exporters.compose.variables import Variables
from provctl.plan import quantities, secret_references
from provctl.plan.model import Container, Mount, SecretKey, Service
from provctl.plan.paths import is_within
from provctl.plan.secret_references import double_dollars

# Without a mode, a tmpfs is root's after a restart.
_FOR_EVERYONE = 0o1777


class Mounts:
    def __init__(self, services: tuple[Service, ...], variables: Variables) -> None:
        self._variables = variables
        self._taken = {service.name for service in services}
        self._names: dict[object, str] = {}
        self.configs: Fields = {}
        self.secrets: Fields = {}
        self.volumes: Fields = {}

    def of(self, service: Service, container: Container) -> Fields:
        configs: list[Data] = []
        secrets: list[Data] = []
        if (settings := container.settings) and not settings.variables:
            self.configs[service.name] = {"content": double_dollars(settings.text)}
            configs.append({"source": service.name, "target": settings.path})
        for file in container.files:
            place: Fields = {
                "target": double_dollars(file.path),
                **_owner(container),
                "mode": file.mode,
            }
            if isinstance(secret := file.content, SecretKey):
                name = self._name(secret, f"{secret.secret}-{secret.key}")
                self.secrets[name] = {"environment": self._variables.names[secret]}
                secrets.append(present({"source": name, **place}))
            elif isinstance(file.content, str):
                name = self._name((service.name, file.name), f"{service.name}-{file.name}")
                # Compose takes an empty config for one that has no content.
                self.configs[name] = {"content": double_dollars(file.content) or "\n"}
                configs.append(present({"source": name, **place}))
        volumes = [self._volume(service, container, mount) for mount in container.mounts]
        return {"configs": configs, "secrets": secrets, "volumes": [one for one in volumes if one]}

    def _name(self, key: object, wanted: str) -> str:
        if key not in self._names:
            self._names[key] = secret_references.unused(wanted, self._taken)
        return self._names[key]

    def _volume(self, service: Service, container: Container, mount: Mount) -> Fields:
        volume = mount.volume
        place = present(
            {"target": double_dollars(mount.path), "read_only": mount.read_only or None}
        )
        if volume.type == "spare":
            return {}
        if volume.type == "host":
            source = double_dollars(volume.source or ".")
            return {"type": "bind", "source": source, **place, "bind": {"create_host_path": True}}
        if volume.type == "persistent" or is_kept_on_disk(service, container, mount):
            name = volume.given_name or f"{volume.owner}-{volume.name}"
            self.volumes[name] = {}
            return {"type": "volume", "source": name, **place}
        # Unlike a new volume, this is writable whichever user the image runs as.
        size = quantities.byte_count(volume.size) or None
        return {"type": "tmpfs", **place, "tmpfs": present({"size": size, "mode": _FOR_EVERYONE})}


def _owner(container: Container) -> Fields:
    """Otherwise a file is root's, whoever the program runs as."""
    ids = {"uid": container.security.user, "gid": container.security.group}
    return {key: str(number) for key, number in ids.items() if number is not None}


def is_kept_on_disk(service: Service, container: Container, mount: Mount) -> bool:
    """A tmpfs is one container's alone, and would hide a file that is put below it."""
    if mount.volume.type not in ("scratch", "memory"):
        return False
    users = [
        each
        for each in service.containers
        if any(one.volume == mount.volume for one in each.mounts)
    ]
    return len(users) > 1 or any(is_within(file.path, mount.path) for file in container.files)


def has_inline_files(container: Container) -> bool:
    """Compose copies those in, which it cannot do where the root is read-only."""
    return bool(container.files or (container.settings and not container.settings.variables))
