"""Real programs for tests: finding them, and a Kubernetes API server on loopback."""

import json
import os
import secrets
import shutil
import socket
import ssl
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path

import pytest


def require(program):
    """The path of a program. Without it the test is skipped, or fails where CI demands them all."""
    path = shutil.which(program)
    if path is None:
        reason = f"{program} is not on PATH"
        if os.environ.get("PROVCTL_REQUIRE_PROGRAMS") == "1":
            pytest.fail(reason)
        pytest.skip(reason)
    return path


def free_ports(count):
    with ExitStack() as stack:
        sockets = [stack.enter_context(socket.socket()) for _ in range(count)]
        for each in sockets:
            each.bind(("127.0.0.1", 0))
        return [each.getsockname()[1] for each in sockets]


@contextmanager
def running(command, folder):
    """Run a server in `folder`. Yields a function that waits until a check of it passes."""
    log = Path(folder, f"{Path(command[0]).name}.log")
    with log.open("wb") as output:
        process = subprocess.Popen(command, cwd=folder, stdout=output, stderr=subprocess.STDOUT)

    def wait_until(check):
        deadline = time.monotonic() + 120
        while process.poll() is None and time.monotonic() < deadline:
            try:
                if check():
                    return
            except OSError:
                pass  # It is not listening yet.
            time.sleep(0.1)
        pytest.fail(f"{command[0]} did not come up:\n{log.read_text()[-3000:]}")

    try:
        yield wait_until
    finally:
        process.kill()
        process.wait()


def fetch(request, context=None):
    """The status, headers and body of a response, whatever the status. No proxy is used."""
    opener = urllib.request.build_opener(
        urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=context)
    )
    try:
        response = opener.open(request, timeout=30)
    except urllib.error.HTTPError as refusal:
        response = refusal
    with response:
        return response.status, response.headers, response.read()


class Cluster:
    """An API server with no controllers and no nodes: it admits objects and runs nothing."""

    def __init__(self, folder, port, token):
        self.url = f"https://127.0.0.1:{port}"
        self._folder = Path(folder)
        self._port = port
        self._token = token
        self._certificate = self._folder / "apiserver.crt"
        self._resources = {}

    def kubectl_command(self):
        """kubectl, for this server alone."""
        return [
            require("kubectl"),
            f"--kubeconfig={os.devnull}",
            f"--server={self.url}",
            f"--token={self._token}",
            f"--certificate-authority={self._certificate}",
            f"--cache-dir={self._folder / 'cache'}",
        ]

    def kubectl(self, *arguments, input=None):
        """Run it, and return the completed process."""
        command = [*self.kubectl_command(), *arguments]
        environment = os.environ | {"NO_PROXY": "127.0.0.1"}
        return subprocess.run(command, input=input, capture_output=True, text=True, env=environment)

    def request(self, method, path, body=None, content_type="application/json"):
        """Call the API. Returns the status, the JSON of the answer, and its warnings."""
        status, headers, answer = self._send(method, path, body, content_type)
        return status, json.loads(answer), headers.get_all("Warning", [])

    @staticmethod
    def root_of(version):
        return f"/{'apis' if '/' in version else 'api'}/{version}"

    def resource(self, version, kind):
        """What discovery says of a kind, with its plural as `name`. None if it is not served."""
        if (version, kind) not in self._resources:
            status, _, answer = self._send("GET", self.root_of(version), None, "application/json")
            for each in json.loads(answer)["resources"] if status == 200 else ():
                if "/" not in each["name"]:
                    self._resources[version, each["kind"]] = each
        return self._resources.get((version, kind))

    def forget_resources(self):
        self._resources.clear()

    def is_ready(self):
        # The certificate is complete by the time that the server listens.
        socket.create_connection(("127.0.0.1", self._port)).close()
        return all(
            self._send("GET", path, None, "application/json")[0] == 200
            for path in ("/readyz", "/api/v1/namespaces/default")
        )

    def _send(self, method, path, body, content_type):
        request = urllib.request.Request(
            self.url + path,
            data=body if body is None or isinstance(body, bytes) else json.dumps(body).encode(),
            headers={"Authorization": f"Bearer {self._token}", "Content-Type": content_type},
            method=method,
        )
        return fetch(request, self._tls)

    @cached_property
    def _tls(self):
        return ssl.create_default_context(cafile=self._certificate)


@contextmanager
def api_server(folder):
    """Start etcd and kube-apiserver with their files in `folder`, and yield the `Cluster`."""
    etcd, apiserver = require("etcd"), require("kube-apiserver")
    client_port, peer_port, port = free_ports(3)
    client, peer = f"http://127.0.0.1:{client_port}", f"http://127.0.0.1:{peer_port}"
    token = secrets.token_hex()
    Path(folder, "tokens").write_text(f"{token},admin,admin,system:masters\n")
    etcd_command = [
        etcd,
        "--data-dir=etcd",
        "--unsafe-no-fsync",
        f"--listen-client-urls={client}",
        f"--advertise-client-urls={client}",
        f"--listen-peer-urls={peer}",
        f"--initial-advertise-peer-urls={peer}",
        f"--initial-cluster=default={peer}",
    ]
    apiserver_command = [
        apiserver,
        f"--etcd-servers={client}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        f"--secure-port={port}",
        "--endpoint-reconciler-type=none",
        "--service-cluster-ip-range=10.0.0.0/16",
        "--allow-privileged",
        "--cert-dir=.",
        "--token-auth-file=tokens",
        f"--service-account-issuer=https://127.0.0.1:{port}",
        "--service-account-key-file=apiserver.key",
        "--service-account-signing-key-file=apiserver.key",
    ]
    with running(etcd_command, folder) as wait_for_etcd:
        wait_for_etcd(lambda: fetch(f"{client}/health")[0] == 200)
        with running(apiserver_command, folder) as wait_for_apiserver:
            cluster = Cluster(folder, port, token)
            wait_for_apiserver(cluster.is_ready)
            yield cluster
