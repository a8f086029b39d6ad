"""The folders that a service writes in, and the files that it is given."""

import posixpath

from provctl.core.data import FieldPath, Fields, value_at
from provctl.plan import quantities
from provctl.plan.entries import Entry
from provctl.plan.model import File, Mount, Runtime, SecretKey, Volume
from provctl.plan.paths import in_runtime, is_within
from provctl.plan.process import AUDIT_LOG, CACHE_DIR, platform_path
from provctl.plan.stock import stock


def data_dir(entry: Entry, runtime: Runtime) -> str:
    local, k8s = entry.settings.local, entry.settings.k8s
    if k8s and k8s.storage and k8s.storage.mount_path:
        return in_runtime(k8s.storage.mount_path, runtime)
    if local and runtime == "host":
        return in_runtime(local.data_dir, runtime)
    # A stock image has prepared its own folder for a volume.
    if local and entry.profile.config_format == "provisioning":
        return in_runtime(local.data_dir, runtime).rstrip("/") or entry.profile.data_dir
    return entry.profile.data_dir


def mounts(entry: Entry, config: Fields, runtime: Runtime) -> tuple[Mount, ...]:
    """The folders to write in, less those that are inside the data folder or another."""
    needed: list[Mount] = []
    for mount in _wanted(entry, config, runtime):
        is_covered = any(is_within(mount.path, other.path) for other in needed)
        # A log may be /dev/stdout, and a volume there would hide the devices.
        is_virtual = is_within(mount.path, "/dev") or is_within(mount.path, "/proc")
        if mount.path not in ("", "/") and not is_covered and not is_virtual:
            needed.append(mount)
    return (*needed,)


def _wanted(entry: Entry, config: Fields, runtime: Runtime) -> list[Mount]:
    def scratch(name: str, path: str, origin: FieldPath) -> Mount:
        return Mount(volume=Volume(origin=origin, name=name, type="scratch"), path=path)

    folder, profile = data_dir(entry, runtime), entry.profile
    wanted = []
    if volume := _data_volume(entry):
        wanted.append(Mount(volume=volume, path=folder))
    elif profile.keeps_data:
        wanted.append(scratch("data", folder, entry.path))
    for name, path in sorted(profile.writable.items()) if runtime != "host" else ():
        wanted.append(Mount(volume=Volume(name=name, type="spare"), path=path))
    if profile.is_platform:
        if value_at(config, ["security", "audit_logging"]):
            log = platform_path(config, AUDIT_LOG, runtime)
            wanted.append(scratch("audit", posixpath.dirname(log), AUDIT_LOG))
        wanted.append(scratch("cache", platform_path(config, CACHE_DIR, runtime), CACHE_DIR))
    return wanted


def _data_volume(entry: Entry) -> Volume | None:
    k8s = entry.settings.k8s
    if k8s is None:
        return Volume(origin=entry.block_field("data_dir"), name="data", type="persistent")
    if k8s.storage is None:
        return None
    return Volume(
        origin=entry.block_field("storage"),
        name="data",
        type="persistent",
        size=quantities.whole_bytes(k8s.storage.size),
        storage_class=k8s.storage.storage_class,
    )


def files(entry: Entry, config: Fields, runtime: Runtime) -> tuple[File, ...]:
    """The platform's tokens and certificates."""
    # One file may serve twice, as a certificate and its key do. The first field names it.
    by_path: dict[str, File] = {}
    for file in stock().secret_files if entry.profile.is_platform else ():
        if path := platform_path(config, file.path, runtime):
            secret, name = SecretKey(secret=file.secret, key=file.key), file.key.replace(".", "-")
            by_path.setdefault(path, File(origin=file.path, name=name, path=path, secret=secret))
    return (*by_path.values(),)
