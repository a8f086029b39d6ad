"""Runs programs under bubblewrap with what a rendered pod or unit gives them.

A `Machine` has a network with nothing but loopback, so the rendered ports are used as they are.
A program gets its user, a root that is read-only where the file says so, its mounts, variables and
arguments. Not imitated: owners of files, capabilities, system call filters and limits.
"""

import ast
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.integration.servers import require, running

HOME = "/home/user"
_USERS = {"root": 0, "provisioning": 990, "user": 1000, "nonroot": 65532}
_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache")
_PATH = "/opt/bin:/usr/local/bin:/usr/bin:/bin"
_MANAGED = {"State": "/var/lib", "Logs": "/var/log", "Cache": "/var/cache", "Runtime": "/run"}


class Process(NamedTuple):
    """`mounts` has bubblewrap's option, the source and the target of each."""

    root: Path
    user: int
    command: list
    env: dict
    folder: str
    mounts: list
    read_only: bool


class Image(NamedTuple):
    """What an image adds to a pod. `files` are its own, by path."""

    entrypoint: list
    env: dict | tuple = ()
    files: dict | tuple = ()


@contextmanager
def machine(folder):
    holder = [require("bwrap"), "--unshare-user", "--unshare-net", "--uid", "0", "--gid", "0"]
    holder += ["--die-with-parent", "--dev-bind", "/", "/", "sh", "-c", "echo $$; exec cat"]
    with (
        subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as network,
        ExitStack() as servers,
    ):
        yield Machine(Path(folder), int(network.stdout.readline()), servers)


class Machine:
    def __init__(self, folder, pid, servers):
        self._folder = folder
        self._enter = [require("nsenter"), f"--target={pid}", "--user", "--net"]
        self._enter.append("--preserve-credentials")
        self._holder = Path(f"/proc/{pid}")
        self._servers = servers
        self._started = {}
        self.wait_until = None  # a check passes, while the program that started last runs
        self._prefixes = set()
        self.root = self._new_root()

    def program(self, name):
        """The path of a program, which every sandbox can then run."""
        path = Path(require(name)).resolve()
        if not path.is_relative_to("/usr"):
            self._prefixes.add(str(path.parents[1]))
        return str(path)

    def at(self, path):
        """Where a path of the machine really is."""
        return self.root / re.sub("^~", HOME, path).lstrip("/")

    def put(self, path, text):
        _put(self.at(path), text)

    def client(self, *command, input=None):
        """What a command prints, in the machine's network and with no sandbox."""
        variables = {"PATH": os.environ["PATH"], "HOME": str(self._folder)}
        done = subprocess.run(
            [*self._enter, *command], input=input, env=variables, capture_output=True, timeout=120
        )
        if done.returncode:
            raise OSError(f"{command[0]} failed: {done.stderr.decode()}")
        return done.stdout

    def fetch(self, url, *options):
        """The body of an answer that is no error. With `--write-out`, what that says."""
        return self.client(require("curl"), "-sS", "--fail-with-body", *options, url).decode()

    def exchange(self, port, message, protocol="udp"):
        """The first answer to some bytes."""
        kind = "SOCK_DGRAM" if protocol == "udp" else "SOCK_STREAM"
        script = (
            f"import socket, sys; peer = socket.socket(type=socket.{kind}); peer.settimeout(5);"
            f"peer.connect(('127.0.0.1', {port})); peer.send(sys.stdin.buffer.read());"
            "sys.stdout.buffer.write(peer.recv(512))"
        )
        return self.client(sys.executable, "-ISc", script, input=message)

    def run(self, process, *command):
        """Run a process, or another command in its sandbox, to its end. Gives what it printed."""
        words = self._sandboxed(process._replace(command=command or process.command))
        done = subprocess.run(words, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def stop(self):
        """End every program. Their folders and volumes stay."""
        self._servers.close()
        self._started.clear()
        # A sandbox's processes are killed only once it is gone.
        network = _network_of(self._holder)
        while sum(_network_of(one) == network for one in Path("/proc").glob("[0-9]*")) > 1:
            time.sleep(0.05)

    def start_pod(self, objects, name, image, secrets=()):
        """Start a Deployment's one container, and wait until each of its probes passes."""
        pod = objects[f"Deployment/{name}"]["spec"]["template"]["spec"]
        [container], secrets = pod["containers"], dict(secrets)
        root = self._new_root()
        for path, text in dict(image.files).items():
            _put(root / path.lstrip("/"), text).chmod(0o755)
        env = dict(image.env) | _pod_variables(container, objects, secrets)
        words = [*container.get("command", image.entrypoint), *container.get("args", ())]
        volumes = {one["name"]: self._volume(one, objects, secrets) for one in pod["volumes"]}
        process = Process(
            root,
            pod["securityContext"]["runAsUser"],
            [_expanded(word, env, r"\((\w+)\)") for word in words],
            env,
            container.get("workingDir", "/"),
            [
                (
                    "--ro-bind" if one.get("readOnly") else "--bind",
                    volumes[one["name"]] / one.get("subPath", ""),
                    one["mountPath"],
                )
                for one in container["volumeMounts"]
            ],
            container["securityContext"].get("readOnlyRootFilesystem", False),
        )
        self._start(process)
        for kind in ("startup", "liveness", "readiness"):
            self.wait_until(lambda probe=container[f"{kind}Probe"]: self._passes(probe))
        return process

    def install(self, rendered):
        """Put the units of `render --out out` in place, and what the notes say to copy."""
        for unit in Path("out/systemd").iterdir():
            self.put(f"/etc/units/{unit.name}", unit.read_text())
        for source, target in re.findall(r"(?:needs:|;) (services/\S+) at ([^;\n]+)", rendered.err):
            source = Path("out", source)
            for file in source.iterdir() if source.is_dir() else [source]:
                self.put(f"{target}/{file.name}" if source.is_dir() else target, file.read_text())

    def start_unit(self, name, check=None):
        """Start a unit after those that it needs. Then wait until `check`, if any, passes."""
        if name not in self._started:
            unit = _Unit(self, name)
            for needed in unit.words("Requires") + unit.words("Wants"):
                if needed.endswith(".service"):
                    assert needed in unit.words("After")
                    self.start_unit(needed)
            for line in unit.lines["ExecStartPre"]:
                self.run(unit.process(line))
            process = self._started[name] = unit.process(*unit.lines["ExecStart"])
            if unit.lines["Type"] == ["oneshot"]:
                self.run(process)
                return process
            self._start(process)
            for line in unit.lines["ExecStartPost"]:
                self.run(unit.process(line))
            self.wait_until(check or (lambda: True))
        return self._started[name]

    def _new_root(self):
        root = Path(tempfile.mkdtemp(dir=self._folder))
        users = "".join(f"{name}:x:{n}:{n}::/home/{name}:/bin/sh\n" for name, n in _USERS.items())
        _put(root / "etc/passwd", users)
        _put(root / "etc/hosts", "127.0.0.1 localhost\n")
        _put(root / "etc/resolv.conf", "nameserver 127.0.0.2\n")
        for folder in (HOME, "/tmp"):
            (root / folder.lstrip("/")).mkdir(parents=True)
        return root

    def _sandboxed(self, process):
        user = str(process.user)
        words = [*self._enter, require("bwrap"), "--unshare-user", "--uid", user, "--gid", user]
        words += ["--unshare-pid", "--die-with-parent", "--cap-drop", "ALL", "--clearenv"]
        words += ["--bind", process.root, "/", "--dev", "/dev", "--proc", "/proc"]
        programs = [("--ro-bind-try", path, path) for path in (*_SYSTEM, *self._prefixes)]
        for mount in sorted([*programs, *process.mounts], key=lambda mount: mount[2]):
            words += mount
        for name, value in ({"PATH": _PATH} | process.env).items():
            words += ["--setenv", name, value]
        words += ["--remount-ro", "/"] * process.read_only
        return [*words, "--chdir", process.folder, "--", *process.command]

    def _start(self, process):
        folder = tempfile.mkdtemp(dir=self._folder)
        self.wait_until = self._servers.enter_context(running(self._sandboxed(process), folder))

    def _volume(self, volume, objects, secrets):
        if claim := volume.get("persistentVolumeClaim"):
            assert f"PersistentVolumeClaim/{claim['claimName']}" in objects
            (self._folder / claim["claimName"]).mkdir(exist_ok=True)
            return self._folder / claim["claimName"]
        folder = Path(tempfile.mkdtemp(dir=self._folder))
        if source := volume.get("configMap"):
            for name, text in objects[f"ConfigMap/{source['name']}"]["data"].items():
                _put(folder / name, text)
        elif source := volume.get("secret"):
            for item in source["items"]:
                _put(folder / item["path"], secrets[f"{source['secretName']}/{item['key']}"])
        else:
            assert "emptyDir" in volume, volume
        return folder

    def _passes(self, probe):
        if request := probe.get("httpGet"):
            url = f"{request.get('scheme', 'http')}://127.0.0.1:{request['port']}{request['path']}"
            return self.fetch(url, "--insecure") is not None  # a node checks no certificate
        port = probe["tcpSocket"]["port"]
        return self.client("bash", "-c", f": </dev/tcp/127.0.0.1/{port}") is not None


class _Unit:
    """A unit file, as systemd.exec(5) has it."""

    def __init__(self, host, name):
        self._host = host
        text = host.at(f"/etc/units/{name}").read_text()
        self._is_personal = text.startswith("# ~/")
        self._run = "/run/user/1000" if self._is_personal else "/run"
        self._credentials = f"{self._run}/credentials/{name}"
        home = HOME if self._is_personal else "/root"
        meanings = {"%": "%", "h": home, "t": self._run, "d": self._credentials}
        self.lines = defaultdict(list)
        for key, value in re.findall(r"(?m)^(\w+)=(.*)", text):
            self.lines[key].append(re.sub("%(.)", lambda found: meanings[found[1]], value))

    def words(self, key):
        return [word for line in self.lines[key] for word in _words(line)]

    def process(self, line):
        [user] = self.lines["User"] or ["user"]
        env = {"USER": user, "HOME": f"/home/{user}"}
        env |= dict(word.split("=", 1) for word in self.words("Environment"))
        for path in self.lines["EnvironmentFile"]:
            env |= dict(one.split("=", 1) for one in self._host.at(path).read_text().splitlines())
        program, *rest = _words(line.removeprefix("+"))
        [folder] = self.lines["WorkingDirectory"] or ["/"]
        # `+` lifts what only restricts. The unit's mounts are set up all the same.
        is_strict = self.lines["ProtectSystem"] == ["strict"] and not line.startswith("+")
        command = [program, *(_expanded(word, env, r"\{(\w+)\}") for word in rest)]
        mounts = [*self._mounts()]
        return Process(self._host.root, _USERS[user], command, env, folder, mounts, is_strict)

    def _mounts(self):
        at = self._host.at
        if self.lines["PrivateTmp"] == ["yes"]:
            yield "--bind", tempfile.mkdtemp(dir=self._host.root.parent), "/tmp"
        if self.lines["ProtectHome"] == ["yes"]:
            yield "--ro-bind", tempfile.mkdtemp(dir=self._host.root.parent), "/home/user"
        for kind, root in (_MANAGED | {"Runtime": self._run}).items():
            for name in self.words(f"{kind}Directory"):
                at(f"{root}/{name}").mkdir(parents=True, exist_ok=True)
                yield "--bind", at(f"{root}/{name}"), f"{root}/{name}"
        for line in self.lines["LoadCredential"]:
            name, source = line.split(":", 1)
            self._host.put(f"{self._credentials}/{name}", at(source).read_text())
        for key in ("ReadWritePaths", "BindPaths", "BindReadOnlyPaths"):
            for word in self.words(key):
                source, _, target = word.removeprefix("-").partition(":")
                if word.startswith("-") and not at(source).exists():
                    continue
                if self._is_personal and not (at(target).exists() or target.startswith(HOME)):
                    pytest.fail(f"a user cannot make the mount point {target}")
                yield "--ro-bind" if "Only" in key else "--bind", at(source), target or source


def _network_of(process):
    with suppress(OSError):  # it has ended, or is another user's
        return (process / "ns/net").readlink()


def _put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def _words(line):
    """The exporter's quoted words have the escapes of a Python string."""
    found = re.findall(r'(?:"(?:[^"\\]|\\.)*"|[^\s"])+', line)
    quoted = r'"(?:[^"\\]|\\.)*"'
    return [re.sub(quoted, lambda part: ast.literal_eval(part[0]), word) for word in found]


def _expanded(text, variables, name):
    """Both kinds of file write a dollar twice, and differ in the brackets around a name."""
    return re.sub(rf"\$\$|\${name}", lambda found: variables[found[1]] if found[1] else "$", text)


def _pod_variables(container, objects, secrets):
    env = {}
    for source in container.get("envFrom", ()):
        env |= objects[f"ConfigMap/{source['configMapRef']['name']}"]["data"]
    for one in container.get("env", ()):
        if "value" in one:
            env[one["name"]] = _expanded(one["value"], env, r"\((\w+)\)")
            continue
        source = one["valueFrom"]["secretKeyRef"]
        name = f"{source['name']}/{source['key']}"
        if name in secrets or not source.get("optional"):
            env[one["name"]] = secrets[name]
    return env
