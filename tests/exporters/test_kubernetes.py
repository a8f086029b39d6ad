"""Which field becomes what in Kubernetes. test_cluster.py shows that a server takes it."""

import json
import tomllib

import pytest
import yaml

from tests.exporters.support import container_of, pod_of, pod_patch, with_app


def secret(name, key):
    return {"secretKeyRef": {"name": name, "key": key}}


def test_objects_come_in_apply_order(manifests):
    k8s = {"storage": {}, "ingress": {"host": "a.dev", "tls_secret": "tls"}}
    names = list(manifests(with_app("enterprise", k8s)))
    assert names[:3] == [
        "Namespace/provisioning",
        "ResourceQuota/provisioning",
        "LimitRange/provisioning",
    ]
    assert names[-6:] == [
        "ServiceAccount/app",
        "ConfigMap/app-config",
        "PersistentVolumeClaim/app-data",
        "Deployment/app",
        "Service/app",
        "Ingress/app",
    ]


def test_secrets_stay_references_and_text_stays_text(manifests, render):
    env = {
        "URL": "pg://u:${secret:db/password}@db/$(A)",
        "KEY": "${secret:KEY}",
        "PLAIN": "$${secret:KEY}",
    }
    workspace = with_app(env=env, args=["--key=${secret:KEY}"], config={"a": "${secret:other}"})
    objects = manifests(workspace)
    container = container_of(objects["Deployment/app"])
    assert container["env"] == [
        {"name": "SECRET_OTHER", "valueFrom": secret("app-secrets", "other")},
        {"name": "KEY", "valueFrom": secret("app-secrets", "KEY")},
        {"name": "SECRET_PASSWORD", "valueFrom": secret("db", "password")},
        {"name": "PROVISIONING_CONFIG", "value": "/etc/provisioning/config.yaml"},
        {"name": "URL", "value": "pg://u:$(SECRET_PASSWORD)@db/$$(A)"},
        {"name": "PLAIN", "value": "$${secret:KEY}"},
    ]
    assert container["args"] == ["--key=$(KEY)"]
    assert "a: ${SECRET_OTHER}\n" in objects["ConfigMap/app-config"]["data"]["config.yaml"]
    notes = render(workspace).err
    assert "provisioning/app-secrets with: KEY, other" in notes
    assert "provisioning/db with: password" in notes


def test_secrets_with_one_key_get_different_variables(manifests):
    env = {"SECRET_K": "taken", "A": "${secret:a/k}:${secret:b/k}"}
    container = container_of(manifests(with_app(env=env))["Deployment/app"])
    assert container["env"][-1] == {"name": "A", "value": "$(SECRET_K_2):$(SECRET_K_3)"}


@pytest.mark.parametrize(
    ("change", "rolled"),
    [
        ({"name": "Renamed"}, []),
        ({"services": {"orchestrator": {"k8s_config": {"replicas": 9}}}}, []),
        ({"services": {"coredns": {"config": {"cache": 60}}}}, ["coredns"]),
        ({"services": {"gitea": {"config": {"APP_NAME": "Git"}}}}, ["gitea"]),
        (with_app("multi_user"), ["orchestrator"]),
        (
            {"authentication": {"token_config": {"expiry_seconds": 60}}},
            ["orchestrator", "control-center"],
        ),
    ],
)
def test_a_change_rolls_only_the_pods_that_it_concerns(manifests, change, rolled):
    before, after = (manifests({"mode": "multi_user", **each}) for each in ({}, change))
    assert rolled == [
        each["metadata"]["name"]
        for name, each in before.items()
        if each["kind"] == "Deployment"
        and each["spec"]["template"] != after[name]["spec"]["template"]
    ]


def test_any_name_becomes_a_label(manifests):
    objects = manifests(with_app() | {"name": " Café / Ünit #1! " + "x" * 80})
    label = objects["Service/app"]["metadata"]["labels"]["app.kubernetes.io/instance"]
    assert label == "cafe-unit-1-" + "x" * 51


def test_files_are_mounted_at_their_configured_paths(manifests):
    oauth = {"provider_url": "https://id.dev", "client_id": "a", "client_secret_path": "~/oauth"}
    workspace = {
        "mode": "enterprise",
        "authentication": {"auth_type": "oauth", "oauth_config": oauth},
        "security": {"audit_log_path": "/audit/today.log"},
    }
    objects = manifests(workspace)
    deployment = objects["Deployment/orchestrator"]
    volumes = {each.pop("name"): each for each in pod_of(deployment)["volumes"]}
    mounts = {
        each["mountPath"]: volumes[each["name"]]
        for each in container_of(deployment)["volumeMounts"]
    }
    settings = yaml.safe_load(objects["ConfigMap/orchestrator-config"]["data"]["config.yaml"])
    path = settings["authentication"]["oauth_config"]["client_secret_path"]
    assert path == "/var/lib/provisioning/oauth"
    assert mounts[path]["secret"]["secretName"] == "provisioning-auth"
    assert mounts["/audit"] == {"emptyDir": {}}
    assert "provisioning-auth" not in json.dumps(objects["Deployment/gitea"])


def test_remote_services_have_a_name_and_a_way_out(manifests):
    def remote(endpoint, **more):
        return {"deployment": "remote", "remote_config": {"endpoint": endpoint, **more}}

    custom = {
        "db": remote("postgres://10.1.2.3/shop"),
        "queue": remote("queue.tools.svc", port=5672),
    }
    services = {"gitea": remote("https://Git.acme.dev:8443/forge"), "custom_services": custom}
    objects = manifests({"mode": "enterprise", "services": services})
    assert objects["Service/gitea"]["spec"]["externalName"] == "git.acme.dev"
    assert objects["Service/queue"]["spec"]["externalName"] == "queue.tools.svc.cluster.local"
    assert "Service/db" not in objects
    assert objects["NetworkPolicy/allow-remote"]["spec"]["egress"] == [
        {"ports": [{"protocol": "TCP", "port": 8443}]},
        {
            "to": [{"ipBlock": {"cidr": "10.1.2.3/32"}}],
            "ports": [{"protocol": "TCP", "port": 5432}],
        },
        {"to": [{"namespaceSelector": {"matchLabels": {"kubernetes.io/metadata.name": "tools"}}}]},
    ]
    peers = yaml.safe_load(objects["ConfigMap/orchestrator-config"]["data"]["config.yaml"])["peers"]
    assert peers["gitea"]["url"] == "https://Git.acme.dev:8443/forge"
    assert peers["queue"]["url"] == "https://queue.tools.svc:5672"


def test_an_ingress_is_let_through_to_the_container_port(manifests):
    gitea = {"k8s_config": {"port": 80, "ingress": {"host": "git.dev", "tls_secret": "tls"}}}
    objects = manifests({"mode": "enterprise", "services": {"gitea": gitea}})
    policy = objects["NetworkPolicy/allow-ingress-gitea"]["spec"]
    assert policy["ingress"] == [{"ports": [{"protocol": "TCP", "port": 3000}]}]
    path = objects["Ingress/gitea"]["spec"]["rules"][0]["http"]["paths"][0]
    assert path["backend"]["service"] == {"name": "gitea", "port": {"number": 80}}
    assert (
        objects["ConfigMap/gitea-config"]["data"]["GITEA__server__ROOT_URL"] == "https://git.dev/"
    )


def test_namespaces_share_the_total(render):
    workspace = with_app("enterprise", {"namespace": "shop", "replicas": 3})
    workspace["resource_limits"] = {"max_cpu_cores_per_user": 1, "max_total_cpu_cores": 12}
    quotas = {
        each["metadata"]["namespace"]: each["spec"]["hard"]["limits.cpu"]
        for each in yaml.safe_load_all(render(workspace).out)
        if each["kind"] == "ResourceQuota"
    }
    assert quotas == {"provisioning": "9", "shop": "3"}


@pytest.mark.parametrize(("cores", "surge"), [(1, 0), (1.5, 1)])
def test_a_rollout_surges_only_if_the_quota_has_room(manifests, cores, surge):
    limits = {"max_cpu_cores_per_user": 1, "max_total_cpu_cores": cores}
    objects = manifests(with_app(k8s={"replicas": 2}) | {"resource_limits": limits})
    pace = objects["Deployment/app"]["spec"]["strategy"]["rollingUpdate"]
    assert pace == {"maxSurge": surge, "maxUnavailable": 1 - surge}


def test_nothing_namespace_wide_goes_into_kube_system(render):
    objects = yaml.safe_load_all(
        render(
            with_app("enterprise", {"namespace": "kube-system"})
            | {"waive": [{"rule": "network-isolation-required", "reason": "a system service"}]}
        ).out
    )
    there = [each for each in objects if "kube-system" in each["metadata"].values()]
    assert [each["kind"] for each in there] == [
        "Namespace",
        "ServiceAccount",
        "ConfigMap",
        "Deployment",
        "Service",
    ]
    assert there[0]["metadata"] == {"name": "kube-system"}


def test_a_patch_merges_by_name_and_deletes_with_null(manifests):
    own = {
        "name": "app",
        "startupProbe": None,
        "livenessProbe": {"tcpSocket": {"port": 8080}},
        "volumeMounts": [{"name": "scratch", "mountPath": "/tmp"}],
    }
    patch = pod_patch(
        containers=[{"name": "side", "image": "side:1"}, own],
        volumes=[{"name": "scratch", "emptyDir": {"medium": "Memory"}}],
    )
    app, side = pod_of(manifests(with_app(k8s=patch, health_check={}))["Deployment/app"])[
        "containers"
    ]
    assert app["image"] == "app:1"
    assert "startupProbe" not in app
    assert "httpGet" not in app["livenessProbe"]
    assert app["livenessProbe"]["periodSeconds"] == 10
    assert [each["name"] for each in app["volumeMounts"]] == ["config", "scratch"]
    assert side["securityContext"] == app["securityContext"]


def test_resources_are_placed_and_may_adjust_a_namespace(manifests):
    def resource(version, kind, **metadata):
        return {"apiVersion": version, "kind": kind, "metadata": metadata}

    resources = [
        resource("v1", "ConfigMap", name="here"),
        resource("v1", "ConfigMap", name="there", namespace="other"),
        resource("rbac.authorization.k8s.io/v1", "ClusterRole", name="reader"),
        resource("v1", "Namespace", name="shop", labels={"team": "shop"}),
    ]
    objects = manifests(with_app(k8s={"namespace": "shop"}) | {"resources": resources})
    assert objects["ConfigMap/here"]["metadata"]["namespace"] == "shop"
    assert objects["ClusterRole/reader"] == resources[2]
    assert objects["Namespace/other"]["metadata"] == {"name": "other"}
    labels = objects["Namespace/shop"]["metadata"]["labels"]
    assert (labels["team"], labels["pod-security.kubernetes.io/enforce"]) == ("shop", "restricted")


def test_the_stock_images_take_secrets_in_their_own_way(manifests):
    services = {
        "gitea": {"config": {"cron.a": {"B": [1, 2]}, "database": {"PASSWD": "${secret:DB}"}}},
        "oci_registry": {"config": {"http": {"secret": "${secret:HTTP}"}}},
        "coredns": {"config": {"etcd": {"credentials": "root ${secret:ETCD}"}}},
    }
    objects = manifests({"mode": "multi_user", "services": services})
    for name, variable, key in [
        ("gitea", "GITEA__database__PASSWD", "DB"),
        ("oci-registry", "REGISTRY_HTTP_SECRET", "HTTP"),
        ("coredns", "SECRET_ETCD", "ETCD"),
    ]:
        first = container_of(objects[f"Deployment/{name}"])["env"][0]
        assert first == {"name": variable, "valueFrom": secret(f"{name}-secrets", key)}
    assert objects["ConfigMap/gitea-config"]["data"]["GITEA__cron_0X2E_a__B"] == "1,2"
    assert (
        "credentials root {$SECRET_ETCD}\n"
        in objects["ConfigMap/coredns-config"]["data"]["Corefile"]
    )


def test_json_is_a_list_of_the_same_objects(render):
    listed = json.loads(render({"mode": "enterprise"}, "--format", "json").out)
    assert listed["items"] == list(yaml.safe_load_all(render({"mode": "enterprise"}).out))


@pytest.mark.parametrize(
    ("workspace", "rule", "code"),
    [
        ({"services": {"gitea": {"deployment": "k8s"}}}, "deployment-config", "export.incomplete"),
        (with_app("multi_user", {"service_name": "gitea"}), "unique-name", "export.duplicate"),
    ],
)
def test_a_waiver_cannot_make_the_impossible_render(write, run, workspace, rule, code):
    write("workspace.json", json.dumps(workspace | {"waive": [{"rule": rule, "reason": "test"}]}))
    result = run("render")
    assert (result.code, result.out) == (1, "")
    assert f"error[{code}]" in result.err


@pytest.mark.parametrize(("target", "why"), [("kubernetes", "k8s"), ("systemd", "binary_path")])
def test_a_target_with_nothing_to_render_says_why(write, run, target, why):
    result = run("render", "--mode", "solo", "--target", target)
    assert result.out == ""
    assert f"nothing to render for {target}" in result.err
    assert why in result.err


def test_toml_cannot_hold_manifests(write, run):
    result = run("render", "--mode", "enterprise", "--target", "kubernetes", "--format", "toml")
    assert result.code == 2
    assert "TOML" in result.err


def test_toml_alone_asks_for_the_config(render):
    assert tomllib.loads(render({"mode": "enterprise"}, "--format", "toml").out)["services"]


def test_a_patch_adds_to_the_settings_that_gitea_gets(manifests):
    extra = {"secretRef": {"name": "mail"}}
    gitea = {"k8s_config": pod_patch(containers=[{"name": "gitea", "envFrom": [extra]}])}
    found = manifests({"mode": "multi_user", "services": {"gitea": gitea}})
    generated = {"configMapRef": {"name": "gitea-config"}}
    assert container_of(found["Deployment/gitea"])["envFrom"] == [generated, extra]


def test_an_audit_log_on_standard_output_gets_no_volume(manifests):
    found = manifests({"mode": "multi_user", "security": {"audit_log_path": "/dev/stdout"}})
    mounts = container_of(found["Deployment/orchestrator"])["volumeMounts"]
    assert {each["name"] for each in mounts} == {"config", "token", "tmp", "data"}


def test_an_alias_does_not_replace_the_service_that_it_stands_for(manifests):
    hosts = {"a": "a", "b": "b.provisioning", "c": "c.provisioning.svc", "d": "d.other.svc"}
    workspace = with_app()
    workspace["services"]["custom_services"] |= {
        key: {"deployment": "remote", "remote_config": {"endpoint": host}}
        for key, host in hosts.items()
    }
    services = {name for name in manifests(workspace) if name.startswith("Service/")}
    assert services == {"Service/app", "Service/d"}
