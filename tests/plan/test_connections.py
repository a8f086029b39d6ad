"""What follows from `depends_on` and references: addresses, start order, faults and the graph."""

import json

import pytest
import yaml

import provctl
from tests.exporters.support import app_of, container_of, env_of, pod_of
from tests.support import ROOT, errors, marked, only_error

DB = {"ports": {"sql": {"port": 5432, "service_port": 15432, "publish": 25432}}}
CHECKED = DB | {"health_check": {"tcp": "sql"}}
UNIT = {"local_config": {"binary_path": "/opt/app"}}
REMOTE = {"deployment": "remote", "remote_config": {"endpoint": "db.acme.dev"}}
CALLER = {"env": {"DB": "${service:db.address}"}}


def compose(render, workspace):
    return yaml.safe_load(render(workspace, "--target", "compose").out)["services"]


@pytest.mark.parametrize(
    ("mode", "caller", "callee", "target", "address"),
    [
        ("multi_user", {}, {}, "kubernetes", "db.provisioning.svc:15432"),
        ("multi_user", {}, {}, "compose", "db:5432"),
        ("multi_user", {}, REMOTE, "kubernetes", "db.acme.dev:15432"),
        ("solo", {}, {}, "compose", "db:5432"),
        ("solo", {}, REMOTE, "compose", "db.acme.dev:15432"),
        (
            "solo",
            {},
            UNIT | {"image": None, "deployment": "local", "volumes": {}},
            "compose",
            "host.docker.internal:5432",
        ),
        ("solo", UNIT, UNIT, "systemd", "127.0.0.1:5432"),
        ("solo", UNIT, {}, "systemd", "127.0.0.1:25432"),
    ],
)
def test_an_address_is_as_the_target_sees_it(render, mode, caller, callee, target, address):
    workspace = app_of(mode, web=CALLER | caller, db=DB | callee)
    assert address in render(workspace, "--target", target).out


@pytest.mark.parametrize("order", [("sql", "metrics"), ("metrics", "sql")])
def test_an_endpoints_port_stands_for_the_one_that_is_called(write, run, render, order):
    ports = {name: {"sql": 5432, "metrics": 9187}[name] for name in order}
    db = REMOTE | {"ports": ports, "remote_config": {"endpoint": "db.acme.dev:25060"}}
    env = {"A": "${service:db.sql.address}"}
    assert "value: db.acme.dev:25060" in render(app_of(web={"env": env}, db=db)).out
    env["B"] = "${service:db.metrics.address}"
    write("workspace.json", json.dumps(app_of(web={"env": env}, db=db)))
    assert run("validate").failed_with("service.port")


def test_a_container_is_told_that_localhost_is_itself(render):
    db = REMOTE | {"remote_config": {"endpoint": "localhost:5432"}}
    assert (
        "container itself" in render(app_of("solo", web=CALLER, db=db), "--target", "compose").err
    )


def test_a_callee_that_a_later_layer_removes_is_shown_there(write):
    write("base.json", json.dumps(app_of(web=CALLER, db=DB)))
    write("workspace.yaml", "extends: [base.json]\nservices: {custom_services: {db: null}}")
    [place] = only_error(".").related
    assert (place.file, place.line) == ("workspace.yaml", 2)


def test_references_are_read_in_every_text_of_a_service(manifests):
    web = {
        "command": ["${service:db.host}"],
        "args": ["--db=${service:db.sql.url}", "$${service:db.url}"],
        "config": {"port": "${service:db.port}"},
        "files": {"/a": {"content": "${service:db.port}"}},
        "sidecars": {"proxy": {"image": "p:1", "env": {"TO": "${service:db.address}"}}},
    }
    objects = manifests(app_of(web=web, db=DB))
    pod = pod_of(objects["Deployment/web"])
    assert pod["containers"][0]["command"] == ["db.provisioning.svc"]
    # Kubernetes reads `$$` as `$`.
    assert pod["containers"][0]["args"] == [
        "--db=http://db.provisioning.svc:15432",
        "$${service:db.url}",
    ]
    assert env_of(pod["initContainers"][0])["TO"] == "db.provisioning.svc:15432"
    assert yaml.safe_load(objects["ConfigMap/web-config"]["data"]["config.yaml"])["port"] == 15432
    assert [*objects["ConfigMap/web-files"]["data"].values()] == ["15432"]


def test_in_a_service_written_the_old_way_a_reference_stays_text(render):
    old = {"image": None, "deployment": "k8s", "k8s_config": {"image": "web:1"}, **CALLER}
    result = render(app_of(web=old, db=DB))
    assert "$${service:db.address}" in result.out
    assert "warning[rule.service-reference]" in result.err


WAITING = {
    "web": CALLER | {"depends_on": {"cache": "started", "migrate": "completed", "log": "none"}},
    "migrate": {"kind": "job", "depends_on": {"db": "healthy"}},
    "db": CHECKED,
    "cache": {},
    "log": {},
}


def test_compose_waits_by_condition_and_a_reference_alone_does_not(render):
    services = compose(render, app_of("solo", **WAITING))
    assert services["web"]["depends_on"] == {
        "cache": {"condition": "service_started"},
        "migrate": {"condition": "service_completed_successfully"},
    }
    assert services["migrate"]["depends_on"] == {"db": {"condition": "service_healthy"}}


def test_units_are_ordered(files):
    units = files(app_of("solo", **{key: one | UNIT for key, one in WAITING.items()}))
    lines = units["systemd/provisioning-web.service"].splitlines()
    assert {line for line in lines if line.endswith(".service") and "=" in line} == {
        "Wants=provisioning-cache.service",
        "After=provisioning-cache.service",
        "Requires=provisioning-migrate.service",
        "After=provisioning-migrate.service",
    }
    assert "Type=oneshot" in units["systemd/provisioning-migrate.service"]


def test_a_pod_waits_only_with_an_image_for_that(render, manifests):
    web = {"depends_on": {"db": "healthy"}}
    assert "Kubernetes has no start order" in render(app_of(web=web, db=CHECKED)).err
    workspace = app_of(web=web | {"k8s_config": {"wait_image": "busybox:1"}}, db=CHECKED)
    [waiter] = pod_of(manifests(workspace)["Deployment/web"])["initContainers"]
    assert waiter["image"] == "busybox:1"
    assert "db.provisioning.svc 15432" in waiter["command"][-1]
    assert "no start order" not in render(workspace).err
    assert container_of(manifests(workspace)["Deployment/web"])["name"] == "web"


FAULTS = """\
mode: multi_user
platform: false
service_defaults: {image: "a:1"}
services:
  custom_services:
    database: {ports: {sql: 5432, metrics: 9187}}
    unused: {deployment: disabled}
    laptop: {deployment: local, ports: {http: 80}}
    nightly: {kind: job, schedule: 0 0 * * 7}  #! service.schedule
    one: {depends_on: {two: started}}  #! service.cycle
    two: {depends_on: {one: started}}
    ping: {depends_on: {pong: none}}
    pong: {depends_on: {ping: started}}
    web:
      depends_on:
        databse: started  #! service.unknown
        unused: started  #! service.unknown
        database: healthy  #! service.wait
        ping: completed  #! service.wait
        laptop: none  #! service.unreachable
        pong: {ports: [http]}  #! service.port
      env:
        A: ${service:database.url}  #! service.port
        B: ${service:database.sqll.url}  #! service.port
        C: ${service:database}  #! service.reference
        D: ${service:nowhere.url}  #! service.unknown
      volumes:
        data: {from: database, path: /data}  #! service.volume
"""


def test_every_fault_of_a_connection_is_at_its_line(write):
    assert errors(write("workspace.yaml", FAULTS)) == marked("workspace.yaml")


@pytest.mark.parametrize(
    ("web", "meant"),
    [
        ({"depends_on": {"databse": "started"}}, "database"),
        ({"env": {"A": "${service:databse.url}"}}, "database"),
        ({"env": {"A": "${service:database.sqll.url}"}}, "sql"),
        ({"env": {"A": "${service:database.adress}"}}, "address"),
    ],
)
def test_a_misspelt_name_is_suggested(write, web, meant):
    write("workspace.json", json.dumps(app_of(web=web, database=DB)))
    error = only_error(".")
    assert f"{meant}`?" in error.help and meant in error.fixes[0].edits[0].text


def test_the_manual_shows_the_graph_of_the_shop(run):
    graph = run("graph", ROOT / "examples/shop/staging").out
    assert f"```mermaid\n{graph}```" in (ROOT / "docs/services.md").read_text()


@pytest.mark.parametrize("format", ["mermaid", "dot"])
def test_a_name_in_a_graph_stays_text(write, run, format):
    ingress = {"ingress": {"host": "a.dev", "tls_secret": "a"}}
    services = {"end": CALLER | {"ports": {"http": 80}, "k8s_config": ingress}, "db": DB}
    write("workspace.json", json.dumps(app_of(**services)))
    lines = [line.strip() for line in run("graph", "--format", format).out.splitlines()]
    edges = [line for line in lines if "->" in line]
    assert len(edges) == 2
    # A bare `end` closes a block in Mermaid.
    assert not any(line.startswith("end") or line.endswith(" end") for line in lines)


def test_every_unknown_service_is_reported_though_only_the_first_get_a_suggestion(write):
    services = {
        f"worker-{n}": {"image": "a:1", "depends_on": {f"workerr-{n}": "none"}} for n in range(25)
    }
    workspace = {"platform": False, "services": {"custom_services": services}}
    found = provctl.validate(write("workspace.json", json.dumps(workspace)))
    assert [one.code for one in found] == ["service.unknown"] * 25
    assert sum("did you mean" in one.help for one in found) == 20


@pytest.mark.parametrize(
    "fields",
    [
        {"health_check": {"tcp": "dns"}},
        {"k8s_config": {"ingress": {"host": "a.dev", "tls_secret": "a"}}},
    ],
)
def test_a_check_or_an_ingress_needs_a_port_for_tcp(write, fields):
    ports = {"dns": {"port": 53, "protocol": "udp"}}
    write("workspace.json", json.dumps(app_of(web={"image": "a:1", "ports": ports} | fields)))
    assert only_error(".").code == "service.port"
    ports["dns-tcp"] = 53
    write("workspace.json", json.dumps(app_of(web={"image": "a:1", "ports": ports} | fields)))
    assert provctl.validate() == []
