"""Gitea, CoreDNS and the registry start with what is rendered for them, and do their work."""

import hashlib
import json
import sys
from pathlib import Path

import pytest

from tests.integration.sandbox import HOME, Image
from tests.integration.servers import require

QUIET = {"cron.update_checker": {"ENABLED": False}}
HOSTS = {"hosts /dev/null": {"10.1.2.3": "git.acme.test"}, "forward": False}
# A data folder for a user's unit, and for the system's.
both_managers = pytest.mark.parametrize("data_dir", ["~/.provisioning/data", "/var/lib/data"])


def native(key, program, data_dir, port, tls=False, **settings):
    place = {"binary_path": program, "data_dir": data_dir, "port": port, "tls_enabled": tls}
    return {"services": {key: {"deployment": "local", "local_config": place, **settings}}}


def in_cluster(key, **settings):
    return {"mode": "enterprise", "services": {key: settings}}


@pytest.fixture
def gitea_image(machine):
    python, gitea = machine.program(sys._base_executable), machine.program("gitea")
    files = {
        "/opt/entrypoint.py": Path(__file__).with_name("gitea_entrypoint.py").read_text(),
        "/opt/bin/gitea": f'#!/bin/sh\nexec {gitea} --config "$GITEA_APP_INI" "$@"\n',
    }
    return Image([python, "/opt/entrypoint.py"], {"USER": "git"}, files)


@pytest.fixture
def certificate(machine, tmp_path):
    """A certificate for 127.0.0.1 and its key, as texts. The first is in `tls.crt` too."""
    names = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    paths = tmp_path / "tls.crt", tmp_path / "tls.key"
    machine.client(
        require("openssl"), "req", "-x509", *key, *names, "-out", paths[0], "-keyout", paths[1]
    )
    return [path.read_text() for path in paths]


def use_gitea(machine, process, gitea, url, *options):
    """Make a user and a repository, and push to that. Gives the repository as the API has it."""
    account = ["--username", "dev", "--password", "test-only", "--email", "dev@acme.test"]
    machine.run(process, *gitea, "admin", "user", "create", "--admin", *account)
    login = ["--user", "dev:test-only", *options]
    made = json.loads(machine.fetch(f"{url}/api/v1/user/repos", *login, "--data", "name=shop"))
    Path("clone").mkdir()
    Path("clone/a.txt").write_text("pushed")
    git = ["git", "-C", "clone", "-c", "user.name=dev", "-c", "user.email=dev@acme.test"]
    git += ["-c", f"http.sslCAInfo={Path('tls.crt').resolve()}"] if options else []
    remote = url.replace("://", "://dev:test-only@") + "/dev/shop.git"
    for step in ("init -b main", "add .", "commit -m first", f"push {remote} main"):
        machine.client(*git, *step.split())
    assert machine.client(*git, "ls-remote", remote).endswith(b"refs/heads/main\n")
    # Gitea takes note of a push from a queue, which is lost if it is killed at once.
    file = f"{url}/dev/shop/raw/branch/main/a.txt"
    machine.wait_until(lambda: machine.fetch(file, *options) == "pushed")
    return made


def test_the_gitea_pod_serves_a_repository_across_a_restart(machine, manifests, gitea_image):
    def start(secrets, **config):
        ingress = {"host": "git.acme.dev", "tls_secret": "tls"}
        workspace = in_cluster(
            "gitea",
            k8s_config={"ingress": ingress},
            args=["--pid", "/tmp/gitea.pid"],
            ports={"ssh": {"port": 2022, "service_port": 22}},
            config=QUIET | config,
        )
        return machine.start_pod(manifests(workspace), "gitea", gitea_image, secrets)

    def app_ini():
        return machine.run(pod, "sh", "-c", 'cat "$GITEA_APP_INI"')

    url = "http://127.0.0.1:3000"
    pod = start({"gitea-secrets/SECRET_KEY": "test-key"}, api={"MAX_RESPONSE_ITEMS": 7})
    made = use_gitea(machine, pod, ["gitea"], url)
    assert made["clone_url"] == "https://git.acme.dev/dev/shop.git"
    assert made["ssh_url"] == "git@git.acme.dev:dev/shop.git"
    assert machine.exchange(2022, b"", "tcp").startswith(b"SSH-2.0")
    assert machine.run(pod, "cat", "/tmp/gitea.pid").isdigit()
    assert "SECRET_KEY = test-key\n" in app_ini()
    assert json.loads(machine.fetch(f"{url}/api/v1/settings/api"))["max_response_items"] == 7

    # Without its Secret it keeps the key, and an empty setting is the default again.
    machine.stop()
    pod = start({}, api={"MAX_RESPONSE_ITEMS": ""})
    assert machine.fetch(f"{url}/dev/shop/raw/branch/main/a.txt") == "pushed"
    assert "SECRET_KEY = test-key\n" in app_ini()
    assert json.loads(machine.fetch(f"{url}/api/v1/settings/api"))["max_response_items"] == 50


@pytest.mark.parametrize(("data_dir", "tls"), [("~/gitea", False), ("/var/lib/gitea", True)])
def test_the_gitea_unit_serves_a_repository(machine, render, certificate, data_dir, tls):
    for name, text in zip(("crt", "key", "secret"), (*certificate, "test-key"), strict=True):
        machine.put(f"/etc/gitea.{name}", text)
    config = QUIET | {"security": {"SECRET_KEY_URI": "file:/etc/gitea.secret"}}
    config["server"] = {"CERT_FILE": "/etc/gitea.crt", "KEY_FILE": "/etc/gitea.key"} if tls else {}
    workspace = native("gitea", machine.program("gitea"), data_dir, 3000, tls, config=config)
    rendered = render(workspace, "--target", "systemd", "--out", "out")
    assert "publicly known" not in rendered.err
    machine.install(rendered)
    url, options = f"http{'s' * tls}://127.0.0.1:3000", ["--cacert", "tls.crt"] * tls
    unit = machine.start_unit(
        "provisioning-gitea.service", lambda: machine.fetch(f"{url}/api/healthz", *options)
    )
    gitea, _, *settings = unit.command
    made = use_gitea(machine, unit, [gitea, *settings], url, *options)
    assert made["clone_url"] == f"{url}/dev/shop.git"
    assert made["ssh_url"].endswith("@127.0.0.1:2222/dev/shop.git")
    assert machine.exchange(2222, b"", "tcp").startswith(b"SSH-2.0")
    assert list(machine.at(data_dir).rglob("shop.git")) and not machine.at(f"{HOME}/.ssh").exists()


def resolves(machine, port):
    question = b"\0\1\1\0\0\1\0\0\0\0\0\0\3git\4acme\4test\0\0\1\0\1"
    answers = (
        machine.exchange(port, question),
        machine.exchange(port, len(question).to_bytes(2) + question, "tcp"),
    )
    return all(answer.endswith(bytes([10, 1, 2, 3])) for answer in answers)


@pytest.mark.parametrize(
    "config",
    [
        {},
        {"ready": False, "health": ":9000"},
        {"health": False, "ready": "0.0.0.0:9001"},
        {"health :9002": {"lameduck": "1s"}, "ready": True},
        {"health": False, "ready": False},
        {"log": r'. "{name} # { \"{type}\" }"', "cache": "${secret:TTL}"},
    ],
    ids=str,
)
def test_the_coredns_pod_passes_its_probes_and_resolves_a_name(machine, manifests, config):
    objects = manifests(in_cluster("coredns", config=HOSTS | config))
    image = Image([machine.program("coredns")])
    machine.start_pod(objects, "coredns", image, {"coredns-secrets/TTL": "20"})
    assert resolves(machine, objects["Service/coredns"]["spec"]["ports"][0]["targetPort"])


@both_managers
def test_the_coredns_unit_is_awaited_and_resolves_a_name(machine, render, data_dir):
    config = HOSTS | {"ready": "localhost:9001"}
    workspace = native(
        "coredns", machine.program("coredns"), data_dir, 5353, config=config, health_check={}
    )
    place = {"binary_path": "true", "data_dir": f"{data_dir}-job"}
    job = {"image": "a:1", "kind": "job", "depends_on": {"coredns": "healthy"}}
    workspace["services"]["custom_services"] = {"job": job | {"local_config": place}}
    machine.install(render(workspace, "--target", "systemd", "--out", "out"))
    machine.start_unit("provisioning-job.service")
    assert resolves(machine, 5353)


def push_blob(machine, url, *options):
    """Gives the name under which the registry keeps it."""
    digest = hashlib.sha256(b"layer").hexdigest()
    begin = ["-X", "POST", "--write-out", "%header{location}", *options]
    upload = machine.fetch(f"{url}/v2/shop/blobs/uploads/", *begin)
    body = ["-X", "PUT", "-H", "Content-Type: application/octet-stream", "--data", "layer"]
    machine.fetch(f"{upload}&digest=sha256:{digest}", *body, *options)
    assert machine.fetch(f"{url}/v2/shop/blobs/sha256:{digest}", *options) == "layer"
    return digest


@pytest.mark.parametrize(
    ("settings", "is_kept"),
    [
        ({}, True),
        ({"config": {"storage": {"delete": {"enabled": True}}, "http": {"addr": ":6000"}}}, True),
        ({"config": {"storage": {"inmemory": {}}}}, False),
        ({"env": {"REGISTRY_STORAGE_INMEMORY": "{}", "REGISTRY_HTTP_ADDR": ":6001"}}, False),
    ],
    ids=str,
)
def test_the_registry_pod_takes_a_blob(machine, manifests, settings, is_kept):
    objects = manifests(in_cluster("oci_registry", **settings))
    pod = machine.start_pod(objects, "oci-registry", Image([machine.program("docker-registry")]))
    [port] = objects["Service/oci-registry"]["spec"]["ports"]
    digest = push_blob(machine, f"http://127.0.0.1:{port['targetPort']}")
    assert port["port"] == 5000
    assert (digest in machine.run(pod, "find", "/var/lib/registry")) == is_kept


def test_the_registry_pod_starts_on_s3_with_tls_and_secrets(machine, manifests, certificate):
    keys = {"accesskey": "${secret:ID}", "secretkey": "${secret:KEY}"}
    s3 = {"region": "us-east-1", "bucket": "b", "regionendpoint": "http://127.0.0.1:9", **keys}
    tls = {"certificate": "/etc/tls/tls.crt", "key": "/etc/tls/tls.key"}
    files = {path: {"secret": f"tls/{name}"} for name, path in tls.items()}
    config = {"storage": {"s3": s3}, "http": {"tls": tls}}
    objects = manifests(in_cluster("oci_registry", config=config, files=files))
    secrets = dict(zip(("tls/certificate", "tls/key"), certificate, strict=True))
    secrets |= {"oci-registry-secrets/ID": "test-id", "oci-registry-secrets/KEY": "test-key"}
    machine.start_pod(objects, "oci-registry", Image([machine.program("docker-registry")]), secrets)
    assert machine.fetch("https://127.0.0.1:5000/v2/", "--cacert", "tls.crt") == "{}"
    peers = objects["ConfigMap/orchestrator-config"]["data"]["config.yaml"]
    assert "https://oci-registry.provisioning.svc:5000" in peers


@both_managers
def test_the_registry_unit_takes_a_blob_over_tls(machine, render, certificate, data_dir):
    tls = {"certificate": "/etc/registry.crt", "key": "/etc/registry.key"}
    for path, text in zip(tls.values(), certificate, strict=True):
        machine.put(path, text)
    program, config = machine.program("docker-registry"), {"http": {"tls": tls}}
    workspace = native("oci_registry", program, data_dir, 5000, tls=True, config=config)
    machine.install(render(workspace, "--target", "systemd", "--out", "out"))
    url, options = "https://127.0.0.1:5000", ["--cacert", "tls.crt"]
    machine.start_unit(
        "provisioning-oci-registry.service", lambda: machine.fetch(f"{url}/v2/", *options)
    )
    assert list(machine.at(data_dir).rglob(push_blob(machine, url, *options)))
