"""A render that is brought in renders the same again."""

import json
import shutil
from pathlib import Path

import yaml
from hypothesis import assume, given
from hypothesis import strategies as st

from tests.exporters.strategies import one_of, record, seeded
from tests.exporters.support import AWKWARD, objects_in, pod_patch

words = one_of(
    "y", "null", "1e3", "0777", "", "a: b", "é", AWKWARD, "$${service:x}", "$${secret:K}"
)
texts = words | one_of("${secret:K}", "a${secret:db/k}$", "${service:db.address}")
texts |= st.text(st.characters(codec="utf-8", min_codepoint=1), max_size=6)
timing = {"interval": one_of(10, 30), "timeout": one_of(1, 5), "unhealthy_threshold": one_of(3, 9)}
commands = st.lists(words.filter(bool), min_size=1, max_size=2)
checks = st.one_of(
    record({"command": commands}, start_period=one_of(60, 7), **timing),
    record(
        {"tcp": one_of(9000)}, liveness=one_of({"enabled": False}, {"endpoint": "/l", "port": 81})
    ),
    record({"endpoint": one_of("/", "/health"), "port": one_of(8080)}, headers=one_of({"A": "b"})),
)
companions = one_of({"command": ["prepare"]}, {"image": "side:1", "env": {"ROLE": "side"}})
shared = {
    "command": commands,
    "args": st.lists(texts, min_size=1, max_size=3),
    "working_dir": one_of("/app"),
    "env": st.dictionaries(one_of("A", "b.c", "N", "DB_PASSWORD"), texts, max_size=3),
    "ports": one_of(
        {"http": 8080},
        {"http": {"port": 8080, "service_port": 80}, "stats": {"port": 81, "protocol": "udp"}},
    ),
    "health_check": checks,
    "volumes": st.dictionaries(one_of("data"), one_of("/data", {"path": "/d", "name": "old"}))
    | one_of({"tmp": {"path": "/tmp", "type": "memory", "size": "1Mi"}}),
    "files": st.dictionaries(
        one_of("/etc/a.conf", "/etc/b/a.conf"),
        record({"content": words.filter(bool)}, mode=one_of("0444")),
    ),
    "resources": one_of({"cpu_limit": "none"}, {"memory_limit": "1Gi", "cpu_request": "10m"}),
    "security": record(
        user=one_of(7, 1000), group=one_of(9), capabilities=one_of(["NET_BIND_SERVICE"])
    ),
    "stop_timeout": one_of(0, 45),
    "depends_on": one_of({"db": "started"}, {"db": "healthy"}),
    "aliases": one_of(["front"]),
}
in_a_cluster = record(
    {"image": one_of("web:1", "web")},
    kind=one_of("stateful", "job"),
    init=st.dictionaries(one_of("first"), companions),
    sidecars=st.dictionaries(one_of("beside"), companions),
    k8s_config=record(
        namespace=one_of("shop"),
        replicas=one_of(0, 3),
        selector=one_of({"app": "w"}),
        container_name=one_of("main"),
        service_name=one_of("www"),
        service_type=one_of("NodePort"),
        image_pull_policy=one_of("Always"),
        image_pull_secret=one_of("pull"),
        autoscale=one_of({"max": 4}, {"min": 2, "max": 3, "memory": 60}),
        ingress=one_of({"host": "a.dev", "tls_secret": "t"}, {"host": "a.dev", "gateway": "g"}),
        patch=one_of(pod_patch(nodeSelector={"pool": "on"})["patch"]),
    ),
    **shared,
)
on_one_machine = record(
    {"image": one_of("web:1")},
    auto_start=one_of(True),
    local_config=record(
        port=one_of(8000),
        bind_address=one_of("0.0.0.0"),
        build=one_of("https://git.acme.dev/web.git"),
        patch=one_of({"shm_size": "1g"}, {"networks": ["default", "back"]}),
    ),
    **shared,
)
DATABASE = {"image": "db:1", "ports": {"sql": 5432}, "health_check": {"command": ["ready"]}}


def renders(write, run, mode, web, target, **more):
    """The render of a workspace, and that of the workspace which is made of it."""
    services = {"custom_services": {"db": DATABASE, "web": web}}
    workspace = {"name": "shop", "mode": mode, "platform": False, "services": services, **more}
    first = run("render", write("first/workspace.json", json.dumps(workspace)), "--target", target)
    assume(
        first.code == 0
        and "literal-secret" not in first.err
        and "secret-reference" not in first.err
    )
    shutil.rmtree("second", ignore_errors=True)
    made = run("init", "second", "--from", write("rendered.yaml", first.out))
    assert made.code == 0, made.err
    second = run("render", "second", "--target", target)
    assert second.code == 0, second.err
    return first.out, second.out


@seeded(25)
@given(web=in_a_cluster, level=one_of("restricted", "baseline"))
def test_manifests(write, run, web, level):
    first, second = renders(
        write, run, "multi_user", web, "kubernetes", security={"pod_security": level}
    )
    assert by_name(second) == by_name(first)
    made = yaml.safe_load(Path("second/workspace.yaml").read_text())
    assert sorted(made["services"]["custom_services"]) == ["db", "web"]


def by_name(manifest):
    objects = {f"{one['kind']}/{one['metadata']['name']}": one for one in objects_in(manifest)}
    return yaml.safe_dump(objects)


@seeded(25)
@given(web=on_one_machine)
def test_a_compose_file(write, run, web):
    first, second = renders(write, run, "solo", web, "compose")
    assert yaml.safe_dump(yaml.safe_load(second)) == yaml.safe_dump(yaml.safe_load(first))
