"""What is brought in means the same to Compose, and takes over what runs on a server."""

import json
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.adopt.apps import BLOG, SHOP, deployment
from tests.exporters.support import objects_in
from tests.integration.compose_config import differences
from tests.integration.servers import require

IMAGE = "services.custom_services.search.image=acme/search:1"


def shop(write, run):
    for name, text in SHOP.items():
        write(f"app/{name}", text)
    made = run("init", "new", "--from", "app")
    assert made.code == 0, made.err


def test_compose_reads_the_render_as_it_read_the_app(write, run):
    shop(write, run)
    assert run("render", "new", "--out", "out").code == 0
    assert differences("app/compose.yaml", "out/compose.yaml") == {}
    changed = Path("out/compose.yaml").read_text().replace("0.0.0.0:80:80", "0.0.0.0:81:80")
    assert [*differences("app/compose.yaml", write("out/other.yaml", changed))] == [
        "edge-proxy.ports"
    ]


@pytest.mark.parametrize(
    "keys",
    [
        {"environment": {"PASSWORD": "hunter22"}, "healthcheck": {"test": "up -P hunter22 $$X"}},
        {"healthcheck": {"test": ["CMD", "up", "--token=hunter22"]}},
        {"networks": {"back": {"aliases": ["www"]}}, "ports": ["80:80"]},
        {"build": {"context": ".", "secrets": ["npm"]}, "secrets": ["npm"]},
        {"mem_limit": "512m", "mem_reservation": "64m", "pids_limit": 100},
        {"env_file": [{"path": "raw.env", "format": "raw"}]},
        {"dns_search": "", "hostname": "${UNSET:-}"},
    ],
)
def test_compose_reads_a_service_as_it_did(write, run, keys):
    app = {"services": {"web": {"image": "web:1", **keys}}, "networks": {"back": {}}}
    write("app/raw.env", '# A=1\n  B=$2y$10$abc\r\nC="q" # r \nD=\'open\nE=${F}\n')
    app["secrets"] = {"npm": {"file": "npm.txt"}}
    assert run("init", "new", "--from", write("app/compose.yaml", yaml.safe_dump(app))).code == 0
    assert run("render", "new", "--out", "out").code == 0
    assert differences("app/compose.yaml", "out/compose.yaml") == {}
    assert "hunter22" not in Path("out/compose.yaml").read_text()


def test_what_compose_has_merged_can_be_brought_in(write, run):
    for name, text in SHOP.items():
        write(name, text)
    command = [require("docker-compose"), "--profile", "*", "config"]
    merged = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert run("init", "new", "--from", write("merged.yaml", merged)).code == 0
    assert run("render", "new", "--out", "out").code == 0
    assert differences("compose.yaml", "out/compose.yaml") == {}


def test_a_compose_app_runs_in_a_cluster_once_it_has_images(write, run, cluster):
    shop(write, run)
    arguments = ("render", "new", "--mode", "multi_user")
    assert run(*arguments).failed_with("contract.missing-field")
    cluster.apply(run(*arguments, "--set", IMAGE).out)
    cluster.start_pods()
    assert len(cluster.of_kind("Pod")) == 7


def test_the_render_applies_over_the_app(write, run, cluster):
    assert run("init", "new", "--from", write("blog.yaml", BLOG)).code == 0
    cluster.apply(BLOG)
    originals = [one for one in objects_in(BLOG) if one["kind"] != "HorizontalPodAutoscaler"]
    before = {
        cluster.address(one): cluster.accept("GET", cluster.address(one)) for one in originals
    }
    cluster.apply(run("render", "new").out)
    for address, old in before.items():
        new = cluster.accept("GET", address)
        assert new["metadata"]["uid"] == old["metadata"]["uid"]
        assert kept(new) == kept(old), address
    cluster.start_pods()


def test_the_render_takes_over_from_a_client_side_apply(write, run, cluster):
    web = deployment(container={"env": [{"name": "PASSWORD", "value": "hunter22"}]})
    app = write("web.yaml", yaml.safe_dump(web))
    cluster.objects[cluster.address(web)] = web
    assert cluster.server.kubectl("apply", "-f", app).returncode == 0
    assert run("init", "new", "--from", app).code == 0
    manifest = run("render", "new").out
    assert cluster.server.kubectl("apply", "-f", "-", input=manifest).returncode == 0
    cluster.kubectl_apply(manifest)
    assert "hunter22" not in json.dumps(cluster.accept("GET", cluster.address(web))["spec"])


def kept(each):
    spec = each.get("spec", {})
    pod = spec.get("template", {}).get("spec", {})
    containers = [*pod.get("initContainers", ()), *pod.get("containers", ())]
    return (
        [spec.get(key) for key in ("selector", "type", "clusterIP", "serviceName", "resources")],
        [(one["port"], one.get("nodePort")) for one in spec.get("ports", ())],
        [
            (one["name"], one["image"], one["imagePullPolicy"], one.get("ports"))
            for one in containers
        ],
    )


def test_what_a_server_has_stored_can_be_brought_in(write, run, cluster):
    cluster.apply(BLOG)
    kinds = "deployments,statefulsets,cronjobs,services,pvc,ingresses"
    stored = cluster.server.kubectl("get", kinds, "--namespace=blog", "--output=json").stdout
    assert run("init", "new", "--from", write("stored.json", stored)).code == 0
    text = Path("new/workspace.yaml").read_text()
    assert sorted(yaml.safe_load(text)["services"]["custom_services"]) == [
        "app-2nd-backup",
        "db",
        "web",
    ]
    assert json.loads(stored)["items"][0]["metadata"]["uid"] not in text
    assert [word for word in ("dnsPolicy", "terminationMessage", "10.0.") if word in text] == []
    cluster.apply(run("render", "new").out)
