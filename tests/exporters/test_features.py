"""The examples of one feature each, and what their fields become."""

import json
import re
from pathlib import Path

import pytest
import yaml

from tests.exporters.support import app_of, container_of, env_of, objects_in, pod_of, pod_patch
from tests.support import ROOT

FEATURES = ROOT / "examples/features"
UNIT = {"local_config": {"binary_path": "/opt/app"}}


@pytest.fixture
def example(run):
    """An example's objects by `Kind/name`, and its Compose project."""

    def example(name):
        cluster, compose = (
            run("render", FEATURES / name, "--target", target).out
            for target in ("kubernetes", "compose")
        )
        objects = {f"{one['kind']}/{one['metadata']['name']}": one for one in objects_in(cluster)}
        return objects, yaml.safe_load(compose)

    return example


def mounts_of(pod):
    """The source of each of the first container's mounts, by its path."""
    volumes = {one.pop("name"): one for one in pod["volumes"]}
    return {one["mountPath"]: volumes[one["name"]] for one in pod["containers"][0]["volumeMounts"]}


def test_every_example_has_a_test():
    assert {f"test_{path.name}" for path in FEATURES.iterdir()} <= set(globals())


def test_a_service_gets_only_what_it_states(manifests):
    objects = manifests(app_of(worker={}))
    assert [name for name in objects if name.endswith("/worker")] == [
        "ServiceAccount/worker",
        "Deployment/worker",
    ]
    assert not {"ports", "env", "volumeMounts"} & set(container_of(objects["Deployment/worker"]))


def test_ports(example):
    objects, project = example("ports")
    ports = objects["Service/web"]["spec"]["ports"]
    assert [(one["name"], one["port"], one["targetPort"], one["protocol"]) for one in ports] == [
        ("http", 80, 8080, "TCP"),
        ("metrics", 9090, 9090, "TCP"),
        ("stats", 8125, 8125, "UDP"),
    ]
    assert project["services"]["web"]["ports"] == ["127.0.0.1:8000:8080"]


def test_checks(example):
    objects, project = example("checks")
    web, cache, cart, worker = (
        container_of(objects[f"Deployment/{name}"]) for name in ("web", "cache", "cart", "worker")
    )
    assert web["readinessProbe"]["httpGet"] == {"path": "/ready", "port": 8080}
    assert web["livenessProbe"]["httpGet"] == {"path": "/live", "port": 8080}
    assert web["startupProbe"]["periodSeconds"] * web["startupProbe"]["failureThreshold"] == 60
    assert cache["readinessProbe"]["tcpSocket"] == {"port": 6379}
    assert cart["readinessProbe"]["grpc"] == {"port": 7070}
    assert worker["readinessProbe"]["exec"] == {"command": ["/app/alive"]}
    assert project["services"]["worker"]["healthcheck"]["test"] == ["CMD", "/app/alive"]
    assert project["services"]["web"]["healthcheck"]["start_period"] == "60s"


def test_files(example):
    objects, project = example("files")
    text = (FEATURES / "files/app.toml").read_text()
    assert set(objects["ConfigMap/web-files"]["data"].values()) == {text, "Welcome"}
    mounts = mounts_of(pod_of(objects["Deployment/web"]))
    assert mounts.keys() == {"/etc/web/app.toml", "/etc/motd", "/run/secrets"}
    assert 0o444 in [one.get("mode") for one in mounts["/etc/motd"]["configMap"]["items"]]
    assert mounts["/run/secrets"]["projected"]["sources"] == [
        {"secret": {"name": "web", "items": [{"key": "signing-key", "path": "key"}]}}
    ]
    assert {one["content"] for one in project["configs"].values()} == {text, "Welcome"}
    assert [*project["secrets"].values()] == [{"environment": "WEB_SIGNING_KEY"}]


def test_a_changed_file_restarts_the_service(render):
    def checksums(text):
        workspace = app_of(web={"files": {"/a": {"content": text}}})
        outputs = [render(workspace, "--target", one).out for one in ("kubernetes", "compose")]
        return {re.search(r"checksum\S*: (\S+)", one)[1] for one in outputs}

    assert checksums("a").isdisjoint(checksums("b"))


def test_volumes(example):
    objects, project = example("volumes")
    claim = {"persistentVolumeClaim": {"claimName": "web-uploads"}}
    assert mounts_of(pod_of(objects["Deployment/web"])) == {
        "/data": claim,
        "/var/cache/web": {"emptyDir": {"medium": "Memory", "sizeLimit": "64Mi"}},
    }
    backup = pod_of(objects["CronJob/backup"]["spec"]["jobTemplate"])
    assert mounts_of(backup) == {"/in": claim}
    assert project["services"]["backup"]["profiles"] == ["scheduled"]
    assert project["services"]["backup"]["volumes"] == [
        {"type": "volume", "source": "web-uploads", "target": "/in", "read_only": True}
    ]


def test_pods_that_volumes_link_share_a_node_and_a_group(manifests):
    def borrowing(*keys):
        return {"volumes": {key: {"from": key, "path": f"/{key}"} for key in keys}}

    lenders = {key: {"volumes": {key: "/data"}} for key in "abc"}
    lenders["a"]["security"] = {"user": 5}
    objects = manifests(app_of(backup=borrowing("b", "a"), **lenders))
    *linked, alone = (objects[f"Deployment/{name}"] for name in ("a", "b", "backup", "c"))
    for each in linked:
        [term] = pod_of(each)["affinity"]["podAffinity"].popitem()[1]
        wanted = term["labelSelector"]["matchLabels"].items()
        assert all(
            wanted <= one["spec"]["template"]["metadata"]["labels"].items() for one in linked
        )
        assert pod_of(each)["securityContext"]["fsGroup"] == 5
    assert "affinity" not in pod_of(alone)


def test_an_images_own_user_can_write_its_volume(manifests):
    workspace = app_of(security={"pod_security": "baseline"}, db={"volumes": {"data": "/data"}})
    context = pod_of(manifests(workspace)["Deployment/db"])["securityContext"]
    assert context["fsGroup"] == 1000 and "runAsUser" not in context


def test_under_compose_a_file_is_its_programs(render):
    web = {"security": {"user": 5, "group": 6}, "files": {"/a": {"secret": "A", "mode": "0400"}}}
    project = yaml.safe_load(render(app_of("solo", web=web), "--target", "compose").out)
    [secret] = project["services"]["web"]["secrets"]
    assert (secret["uid"], secret["gid"]) == ("5", "6")


def test_a_sidecars_security_is_laid_over_the_services(manifests):
    proxy = {"image": "p:1", "security": {"user": 5}}
    objects = manifests(app_of(web={"security": {"read_only": True}, "sidecars": {"proxy": proxy}}))
    context = pod_of(objects["Deployment/web"])["initContainers"][0]["securityContext"]
    assert (context["runAsUser"], context["readOnlyRootFilesystem"]) == (5, True)


def test_sidecars(example):
    objects, project = example("sidecars")
    collect, proxy = pod_of(objects["Deployment/web"])["initContainers"]
    assert collect["image"] == "registry.acme.dev/web:1.0.0" and "restartPolicy" not in collect
    assert collect["volumeMounts"] == [{"name": "assets", "mountPath": "/srv/assets"}]
    assert proxy["restartPolicy"] == "Always"
    services = project["services"]
    assert services["web"]["depends_on"] == {
        "web-collect": {"condition": "service_completed_successfully"}
    }
    assert services["web-proxy"]["network_mode"] == "service:web"


def test_under_compose_init_steps_and_sidecars_go_where_their_service_is_patched_to(render):
    patch = {"networks": {"back": {"aliases": ["www"]}}, "profiles": ["full"], "platform": "a/b"}
    web = {"init": {"first": {"command": ["a"]}}, "sidecars": {"beside": {"image": "b:1"}}}
    workspace = app_of("solo", web=web | {"local_config": {"patch": patch}})
    services = yaml.safe_load(render(workspace, "--target", "compose").out)["services"]
    first, beside = (
        [services[name].get(key) for key in patch] for name in ("web-first", "web-beside")
    )
    assert (first, beside) == ([["back"], ["full"], "a/b"], [None, ["full"], None])


@pytest.mark.parametrize(
    ("start", "asked"),
    [({"periodSeconds": 7}, {"tcpSocket": {"port": 81}}), ({"grpc": {"port": 82}}, None)],
)
def test_the_startup_probe_follows_a_patched_liveness_probe(manifests, start, asked):
    probes = {"livenessProbe": {"tcpSocket": {"port": 81}}, "startupProbe": start}
    k8s = pod_patch(containers=[{"name": "web", **probes}])
    web = {"health_check": {"endpoint": "/", "port": 80}, "k8s_config": k8s}
    probe = container_of(manifests(app_of(web=web))["Deployment/web"])["startupProbe"]
    timing = ("periodSeconds", "timeoutSeconds", "failureThreshold")
    assert {key: one for key, one in probe.items() if key not in timing} == (asked or start)


def test_routes(example):
    objects, _ = example("routes")
    [rule] = objects["Ingress/api"]["spec"]["rules"]
    assert (rule["host"], rule["http"]["paths"][0]["path"]) == ("acme.dev", "/api")
    assert objects["Service/broker"]["spec"]["type"] == "LoadBalancer"


def test_a_gateway_gets_a_route_in_place_of_an_ingress(manifests):
    ingress = {"host": "a.dev", "gateway": "infra/public"}
    objects = manifests(app_of(web={"ports": {"http": 80}, "k8s_config": {"ingress": ingress}}))
    assert "Ingress/web" not in objects
    spec = objects["HTTPRoute/web"]["spec"]
    assert spec["parentRefs"] == [{"name": "public", "namespace": "infra"}]
    assert spec["rules"][0]["backendRefs"] == [{"name": "web", "port": 80}]


def test_connections(example):
    objects, project = example("connections")
    assert env_of(container_of(objects["Deployment/web"])) == {
        "CACHE": "cache.provisioning.svc:6379"
    }
    [rule] = objects["NetworkPolicy/allow-ingress-cache"]["spec"]["ingress"]
    assert [one["port"] for one in rule["ports"]] == [6379]
    assert project["services"]["web"]["environment"] == {"CACHE": "cache:6379"}


def test_root(example):
    objects, _ = example("root")
    labels = objects["Namespace/provisioning"]["metadata"]["labels"]
    assert labels["pod-security.kubernetes.io/enforce"] == "baseline"
    assert "runAsUser" not in pod_of(objects["Deployment/web"])["securityContext"]
    assert "securityContext" not in container_of(objects["Deployment/web"])


def test_build(example):
    web = example("build")[1]["services"]["web"]
    assert Path(web["build"]["context"]).resolve() == FEATURES / "build/web"
    assert web["build"]["target"] == "dev"
    assert web["logging"] == {"driver": "local"}


def test_a_stateful_service_has_a_claim_for_each_pod(manifests):
    db = {"kind": "stateful", "ports": {"sql": 5432}, "volumes": {"data": "/data"}}
    objects = manifests(app_of(db=db | {"k8s_config": {"replicas": 3}}))
    spec = objects["StatefulSet/db"]["spec"]
    assert [one["metadata"]["name"] for one in spec["volumeClaimTemplates"]] == ["data"]
    assert objects[f"Service/{spec['serviceName']}"]["spec"]["clusterIP"] == "None"


def test_a_job_is_named_after_its_work(manifests):
    def name(**fields):
        [found] = [one for one in manifests(app_of(job={"kind": "job", **fields})) if "Job/" in one]
        return found

    assert name(args=["a"]) == name(args=["a"]) != name(args=["b"])
    assert name(files={"/a": {"content": "a"}}) != name(files={"/a": {"content": "b"}})


def test_an_autoscaled_service_states_no_replicas_and_counts_its_most(write, run, manifests):
    workspace = app_of(web={"k8s_config": {"autoscale": {"min": 2, "max": 10}}})
    objects = manifests(workspace)
    assert "replicas" not in objects["Deployment/web"]["spec"]
    assert objects["HorizontalPodAutoscaler/web"]["spec"]["maxReplicas"] == 10
    workspace["resource_limits"] = {"max_cpu_cores_per_user": 1, "max_total_cpu_cores": 4}
    write("workspace.json", json.dumps(workspace))
    assert run("validate").failed_with("rule.workloads-fit")


@pytest.mark.parametrize(
    ("schedule", "calendars"),
    [
        ("@weekly", ["Sun *-*-* 00:00:00"]),
        ("*/20 3 * jan-feb *", ["*-01,02-* 03:00,20,40:00"]),
        ("0 0 13 * fri", ["*-*-13 00:00:00", "Fri *-*-* 00:00:00"]),
    ],
)
def test_a_timer_runs_when_cron_would(render, schedule, calendars):
    workspace = app_of("solo", report={"kind": "job", "schedule": schedule, **UNIT})
    assert re.findall("OnCalendar=(.*)", render(workspace, "--target", "systemd").out) == calendars


@pytest.mark.parametrize(
    ("mode", "target", "fields", "note"),
    [
        ("solo", "compose", {"kind": "job", "schedule": "@daily"}, "no schedules"),
        ("solo", "compose", {"ports": {"a": 1}, "health_check": {"grpc": 1}}, "health check"),
        ("multi_user", "compose", {"k8s_config": {"autoscale": {"max": 2}}}, "autoscale"),
        ("solo", "systemd", UNIT | {"sidecars": {"a": {"image": "a:1"}}}, "no sidecars"),
        (
            "solo",
            "compose",
            {"kind": "job", "schedule": "@daily", "sidecars": {"a": {"image": "a:1"}}},
            "starts no sidecar",
        ),
        (
            "solo",
            "systemd",
            UNIT | {"init": {"a": {"command": ["a"], "security": {"user": 5}}}},
            "its unit's user",
        ),
        ("multi_user", "kubernetes", {}, "run as user 1000"),
        ("solo", "compose", {"security": {"user": 5}, "volumes": {"a": "/a"}}, "root's"),
        ("multi_user", "kubernetes", {"aliases": ["a"]}, "no Service"),
        (
            "multi_user",
            "kubernetes",
            {"k8s_config": {"patches": {"Ingress": {"spec": {}}}}},
            "no object",
        ),
    ],
)
def test_a_target_says_what_it_cannot_honour(render, mode, target, fields, note):
    assert note in render(app_of(mode, web=fields), "--target", target).err
