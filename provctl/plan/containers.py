"""A service's containers: its own, its init steps and its sidecars."""

import posixpath
import shlex
from collections.abc import Iterable, Mapping
from typing import Literal, NamedTuple

from provctl.core.data import FieldPath, Fields
from provctl.plan import addresses, quantities, secret_references
from provctl.plan.config_view import ProcessSettings, ResourceSettings, SecuritySettings
from provctl.plan.connections import Connections
from provctl.plan.entries import Entry
from provctl.plan.model import Container, HostBinding, Resources, Runtime, Security, Text
from provctl.plan.mounted_files import StatedFiles, platform_files
from provctl.plan.paths import in_runtime, is_personal, with_home
from provctl.plan.probes import probes
from provctl.plan.process import Launcher, Placement
from provctl.plan.stock import stock
from provctl.plan.storage import Storage, data_dir

_WAITER = {
    "cpu_request": "10m",
    "cpu_limit": "100m",
    "memory_request": "16Mi",
    "memory_limit": "64Mi",
}


class Surroundings(NamedTuple):
    """What all services of a config have in common."""

    config: Fields
    connections: Connections
    launcher: Launcher
    storage: Storage
    is_restricted: bool


class Containers:
    """Those of one service in one runtime. `binding` is where its main port is published."""

    def __init__(
        self, around: Surroundings, entry: Entry, runtime: Runtime, binding: HostBinding | None
    ) -> None:
        self._around = around
        self._entry = entry
        self._runtime = runtime
        self._files = StatedFiles(entry, lambda text: around.connections.fill(entry, text, runtime))
        self._main = self._main_container(_placement(entry, runtime, binding))

    def in_start_order(self) -> tuple[Container, ...]:
        settings = self._entry.settings
        return (
            *self._waiters(),
            *(self._companion("init", name, one) for name, one in settings.init.items()),
            *(self._companion("sidecar", name, one) for name, one in settings.sidecars.items()),
            self._main,
        )

    def _main_container(self, place: Placement) -> Container:
        around, entry, runtime = self._around, self._entry, self._runtime
        settings, local, k8s = entry.settings, entry.settings.local, entry.settings.k8s
        process = around.launcher.process(entry, place)
        block = local or k8s
        files = platform_files(entry, around.config, runtime)
        # One that is missing has been reported, and must not be reported again for the pod.
        image = entry.image or ("missing" if k8s else None)
        has_data_dir = runtime == "host" and local and local.data_dir
        amounts, origin = settings.resources, entry.field("resources")
        if k8s and (k8s.resources or not amounts):
            amounts, origin = k8s.resources, entry.block_field("resources")
        return Container(
            origin=entry.path,
            origins={
                "image": entry.block_field("image")
                if block and block.image
                else entry.field("image")
            },
            name=(k8s.container_name if k8s and runtime == "cluster" else None) or entry.name,
            role="main",
            image=None if runtime == "host" else image,
            build=local.build if local and runtime == "containers" else None,
            command=self._command(settings.command),
            args=process.args,
            env=process.env,
            optional_secret=process.optional_secret,
            working_dir=settings.working_dir or (place.data_dir if has_data_dir else None),
            settings=process.settings,
            files=(*self._files.over(files, settings.files, entry.field("files")),),
            mounts=(*around.storage.mounts(entry, runtime),),
            probes=probes(entry, around.connections, runtime),
            resources=self._resources(amounts, origin),
            security=self._security(settings.security, entry.field("security")),
        )

    def _companion(
        self, role: Literal["init", "sidecar"], name: str, own: ProcessSettings
    ) -> Container:
        entry, main = self._entry, self._main
        path = entry.field("init" if role == "init" else "sidecars", name)
        is_same_image = own.image is None
        command = self._texts(own.command)
        if is_same_image and (not own.command or own.command[:1] == entry.settings.command[:1]):
            command = self._command(own.command or entry.settings.command)
        env = {key: self._texts([text])[0] for key, text in own.env.items()}
        mounts = self._around.storage.with_stated(
            [*main.mounts], entry, own.volumes, (*path, "volumes")
        )
        is_like_main = role == "init" and own.resources is None
        return Container(
            origin=path,
            origins={
                "name": path,
                "image": main.origins["image"] if is_same_image else (*path, "image"),
            },
            name=name,
            role=role,
            image=own.image or main.image,
            build=main.build if is_same_image else None,
            command=command,
            args=self._texts(own.args),
            env=main.env | env,
            working_dir=own.working_dir or (main.working_dir if is_same_image else None),
            settings=main.settings,
            files=(*self._files.over([*main.files], own.files, (*path, "files")),),
            mounts=(*mounts,),
            resources=main.resources
            if is_like_main
            else self._resources(own.resources, (*path, "resources")),
            security=self._security(
                _over(entry.settings.security, own.security), (*path, "security")
            )
            if own.security
            else main.security,
        )

    def _waiters(self) -> list[Container]:
        """A cluster has no start order. A Service answers only once one of its pods is ready."""
        entry, connections = self._entry, self._around.connections
        image = entry.settings.k8s.wait_image if entry.settings.k8s else None
        if image is None or self._runtime != "cluster":
            return []
        origin, waiters = entry.block_field("wait_image"), []
        taken = {self._main.name, *entry.settings.init, *entry.settings.sidecars}
        for connection in connections.of(entry):
            callee = connections.by_name[connection.callee]
            ports = [callee.listeners[name] for name in connection.ports]
            port = next((one for one in ports if one.protocol == "tcp"), None)
            at = (
                addresses.address_of(callee, port, "cluster")
                if connection.wait == "healthy"
                else None
            )
            if at and at.port:
                script = f"until nc -z -w 2 {shlex.quote(at.host)} {at.port}; do sleep 2; done"
                name = secret_references.unused(f"wait-for-{callee.name}"[:58].rstrip("-"), taken)
                waiters.append(
                    Container(
                        origin=origin,
                        name=name.replace("_", "-"),
                        role="wait",
                        image=image,
                        command=(("sh",), ("-c",), (script,)),
                        resources=resources(_WAITER, origin),
                        security=self._main.security.model_copy(update={"capabilities": ()}),
                    )
                )
        return waiters

    def _texts(self, words: Iterable[str]) -> tuple[Text, ...]:
        return tuple(self._around.launcher.text(self._entry, one, self._runtime) for one in words)

    def _command(self, words: tuple[str, ...]) -> tuple[Text, ...]:
        """On a host, the service's program takes the place of the image's."""
        program = self._entry.program
        if self._runtime != "host":
            return self._texts(words)
        if program is None:
            return ()
        # A bare name is looked for in the usual folders.
        path = in_runtime(program, "host") if "/" in program else program
        return (with_home(path), *self._texts(words[1:]))

    def _resources(self, stated: ResourceSettings | None, origin: FieldPath) -> Resources | None:
        """In a cluster every container has some, and so has its copy unless it is `is_stated`."""
        entry = self._entry
        has_usual = self._runtime == "cluster" or (entry.settings.k8s and not entry.is_stated)
        amounts = dict(stated) if stated else stock().resources if has_usual else None
        return resources(amounts, origin) if amounts else None

    def _security(self, stated: SecuritySettings | None, origin: FieldPath) -> Security:
        entry, profile, own = self._entry, self._entry.profile, stated or SecuritySettings()
        of_image = () if self._runtime == "host" else profile.capabilities
        user, is_confined, read_only = own.user, profile.read_only, bool(own.read_only)
        if self._runtime == "cluster":
            # An unknown image may start as root, and need its capabilities to stop being root.
            is_confined = self._around.is_restricted or not (entry.is_stated or user == 0)
            user = profile.user if user is None and is_confined else user
            read_only = profile.read_only if own.read_only is None else own.read_only
        return Security(
            origin=origin,
            user=user,
            group=user if own.group is None and self._runtime == "cluster" else own.group,
            read_only=read_only,
            capabilities=tuple(dict.fromkeys((*of_image, *own.capabilities))),
            is_confined=is_confined,
            is_user_assumed=entry.is_stated and user != own.user,
        )


def _over(usual: SecuritySettings | None, own: SecuritySettings) -> SecuritySettings:
    return usual.model_copy(update=own.model_dump(exclude_unset=True)) if usual else own


def resources(amounts: Mapping[str, str], origin: FieldPath) -> Resources:
    def bound(name: str) -> dict[str, str]:
        cpu, memory = amounts[f"cpu_{name}"], quantities.whole_bytes(amounts[f"memory_{name}"])
        return {key: one for key, one in (("cpu", cpu), ("memory", memory)) if one != "none"}

    origins = {name: (*origin, name) for name in amounts}
    return Resources(
        origin=origin, origins=origins, requests=bound("request"), limits=bound("limit")
    )


def _placement(entry: Entry, runtime: Runtime, binding: HostBinding | None) -> Placement:
    folder, local, main = data_dir(entry, runtime), entry.settings.local, entry.main
    url = addresses.ingress_url(entry, main) or addresses.url_of(entry, runtime) or ""
    main = main or next(iter(entry.listeners.values()), None)
    if local and runtime == "host":
        name = posixpath.basename(entry.profile.config_file)
        # A program in the home folder does not move the settings of a service with a data folder.
        is_at_home = folder.startswith("~") or (entry.is_stated and is_personal(entry))
        usual = f"{'~/.config' if is_at_home else '/etc'}/provisioning/{entry.name}/{name}"
        address, path = (
            addresses.numeric(local.bind_address),
            in_runtime(local.config_path or usual, runtime),
        )
        return Placement(runtime, address, main.on_host if main else 0, url, folder, path)
    port = main.in_container if main else 0
    if binding:
        host = "localhost" if addresses.is_own_machine(binding.address) else binding.address
        url = f"{entry.scheme}://{addresses.with_port(host, binding.port or port)}"
    return Placement(runtime, "0.0.0.0", port, url, folder, entry.profile.config_file)
