import pytest
import yaml

from tests.adopt.apps import BLOG, SECRETS, deployment
from tests.exporters.support import container_of, objects_in, pod_of


def core(kind, name, **body):
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name}, **body}


def stream(*objects):
    return yaml.safe_dump_all(objects)


def rendered(run):
    return {
        f"{one['kind']}/{one['metadata']['name']}": one
        for one in objects_in(run("render", "new").out)
    }


def test_an_app_reads_as_if_written_by_hand(adopt, snapshot):
    made = adopt(BLOG)
    assert made.text == snapshot
    assert made.summary == snapshot


def test_no_secret_is_written_or_printed(adopt, run):
    made = adopt(BLOG)
    assert [
        one for one in SECRETS if one in made.text + made.summary + run("render", "new").out
    ] == []


@pytest.mark.parametrize(
    ("pod", "level"),
    [
        ({"securityContext": {"runAsUser": 7}}, None),
        ({"securityContext": {"runAsNonRoot": True}}, None),
        ({}, "baseline"),
        (
            {
                "securityContext": {"runAsUser": 7},
                "container": {"securityContext": {"capabilities": {"add": ["CHOWN"]}}},
            },
            "baseline",
        ),
        ({"securityContext": {"runAsUser": 7}, "hostNetwork": True}, "privileged"),
    ],
)
def test_the_least_relaxation_has_a_comment(adopt, run, pod, level):
    made = adopt(stream(deployment(**pod)))
    assert made.data.get("security", {}).get("pod_security") == level
    assert ("security:\n  # " in made.text) == bool(level)
    context = pod_of(rendered(run)["Deployment/web"])["securityContext"]
    assert context.get("runAsUser") == pod.get("securityContext", {}).get("runAsUser")


def test_a_service_of_several_workloads_stays_as_it_is(adopt):
    versions = [deployment(f"web-{one}", {"app": "web", "version": one}) for one in ("a", "b")]
    service = core("Service", "web", spec={"selector": {"app": "web"}, "ports": [{"port": 80}]})
    made = adopt(stream(*versions, service))
    assert ([*made.services], made.data["resources"]) == (["web-a", "web-b"], [service])


def test_a_port_that_no_service_has_gets_none(adopt, run):
    ports = [{"containerPort": 80}, {"containerPort": 9100}]
    spec = {"type": "LoadBalancer", "selector": {"app": "web"}, "ports": [{"port": 80}]}
    adopt(stream(deployment(container={"ports": ports}), core("Service", "web", spec=spec)))
    objects = rendered(run)
    assert [one["port"] for one in objects["Service/web"]["spec"]["ports"]] == [80]
    assert len(pod_of(objects["Deployment/web"])["containers"][0]["ports"]) == 2


def test_claims_that_no_one_patch_can_state_stay_as_they_are(adopt):
    spec = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    bound = core("PersistentVolumeClaim", "b", spec=spec | {"volumeName": "disk"})
    web = deployment(
        container={"volumeMounts": [{"name": one, "mountPath": f"/{one}"} for one in "ab"]},
        volumes=[{"name": one, "persistentVolumeClaim": {"claimName": one}} for one in "ab"],
    )
    made = adopt(stream(web, core("PersistentVolumeClaim", "a", spec=spec), bound))
    assert ([*made.services["web"]["volumes"]], made.data["resources"]) == (["a"], [bound])


def test_a_workload_that_no_service_can_state_stays_as_it_is(adopt):
    web = deployment()
    web["spec"]["selector"] = {"matchExpressions": [{"key": "app", "operator": "Exists"}]}
    made = adopt(stream(web))
    assert "services" not in made.data
    assert made.data["resources"] == [web | {"metadata": {"name": "web", "namespace": "default"}}]


def test_a_job_with_the_name_of_a_deployment_stays_as_it_is(adopt):
    template = deployment("sweep", restartPolicy="Never")["spec"]["template"]
    job = core("Job", "web", spec={"template": template}) | {"apiVersion": "batch/v1"}
    made = adopt(stream(job, deployment()))
    assert ([*made.services], made.data["resources"]) == (["web"], [job])


def test_what_the_cluster_makes_is_left_out(adopt):
    owner = {"apiVersion": "apps/v1", "kind": "ReplicaSet", "name": "web-1", "uid": "1"}
    pod = core("Pod", "web-1-a", spec=pod_of(deployment()))
    pod["metadata"]["ownerReferences"] = [owner]
    made = adopt(stream(deployment(), pod, core("ConfigMap", "kube-root-ca.crt")))
    assert "resources" not in made.data
    assert "makes them: Pod (web-1-a), ConfigMap (kube-root-ca.crt)" in made.summary


def test_a_pod_keeps_the_account_and_the_variables_that_it_relies_on(adopt, run):
    binding = {
        "apiVersion": "rbac.authorization.k8s.io/v1",
        "kind": "RoleBinding",
        "metadata": {"name": "read"},
        "roleRef": {"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": "view"},
        "subjects": [{"kind": "ServiceAccount", "name": "default"}],
    }
    web = deployment(container={"args": ["$(DB_SERVICE_HOST)"]})
    adopt(stream(web, deployment("api", serviceAccountName="api"), binding))
    objects = rendered(run)
    pod = pod_of(objects["Deployment/web"])
    assert (pod["serviceAccountName"], pod["enableServiceLinks"]) == ("default", True)
    assert pod["containers"][0]["args"] == ["$(DB_SERVICE_HOST)"]
    assert objects["ServiceAccount/api"]["automountServiceAccountToken"] is True


def test_a_folder_of_lists_json_and_other_files(adopt):
    listed = {"apiVersion": "v1", "kind": "List", "items": [deployment("a"), deployment("b")]}
    files = {"all.yaml": stream(listed), "sub/c.json": str(deployment("c")).replace("'", '"')}
    made = adopt(files | {"notes.yaml": "a: 1"})
    assert [*made.services] == ["a", "b", "c"]
    assert "no manifests: app/notes.yaml" in made.summary


def test_another_mode_has_the_same_services(adopt, run):
    made = adopt(stream(deployment()), "--mode", "solo")
    assert (made.data["mode"], "resources" in made.data) == ("solo", False)
    assert "image: web:1" in run("render", "new", "--target", "compose").out


PLAIN = {"path": "/", "port": 8443}
SECURE = PLAIN | {"scheme": "HTTPS"}


@pytest.mark.parametrize(
    ("live", "start"),
    [(SECURE, None), (PLAIN | {"host": "127.0.0.1"}, None), (SECURE, PLAIN), (SECURE, SECURE)],
)
def test_a_startup_probe_asks_its_own_question_or_that_of_liveness(adopt, run, live, start):
    probes = {"livenessProbe": {"httpGet": live}, "startupProbe": start and {"httpGet": start}}
    assert "resources" not in adopt(stream(deployment(container=probes))).data
    container = container_of(rendered(run)["Deployment/web"])
    assert container["startupProbe"]["httpGet"] == (start or live)


@pytest.mark.parametrize(
    ("name", "selector", "count"),
    [
        ("own", {"matchLabels": {"tier": "front"}}, 1),
        ("web", {"matchLabels": {"tier": "front"}}, 1),
        ("own", {"matchExpressions": [{"key": "app", "operator": "In", "values": ["web"]}]}, 1),
        ("own", {}, 1),
        ("own", {"matchExpressions": [{"key": "tier", "operator": "DoesNotExist"}]}, 2),
    ],
)
def test_no_pod_gets_a_second_budget(adopt, run, name, selector, count):
    web = deployment(labels={"app": "web", "tier": "front"})
    web["spec"] |= {"replicas": 3, "selector": {"matchLabels": {"app": "web"}}}
    budget = core("PodDisruptionBudget", name, spec={"minAvailable": 2, "selector": selector})
    adopt(stream(web, budget | {"apiVersion": "policy/v1"}))
    objects = rendered(run)
    assert sum("Budget" in one for one in objects) == count
    assert objects[f"PodDisruptionBudget/{name}"]["spec"] == budget["spec"]


ROLE = core("Role", "r", rules=[{"apiGroups": [""], "resources": ["configmaps"], "verbs": ["get"]}])
ROLE["apiVersion"], ROLE["rules"][0]["resourceNames"] = "rbac.authorization.k8s.io/v1", ["conf"]


@pytest.mark.parametrize(
    ("labels", "word", "others", "stays"),
    [
        ({"app": "web", "app.kubernetes.io/component": "c"}, "/etc/conf", [], False),
        ({"grafana_dashboard": "1"}, "a", [], True),
        ({}, "--configmap=default/conf", [], True),
        ({}, "--configmap=$(NAMESPACE)/conf", [], True),
        ({}, "a", [ROLE], True),
    ],
)
def test_a_config_map_that_others_may_look_for_stays(adopt, labels, word, others, stays):
    config = core("ConfigMap", "conf", data={"a.json": "{}"})
    config["metadata"]["labels"] = labels
    container = {"args": [word], "volumeMounts": [{"name": "conf", "mountPath": "/etc/conf"}]}
    web = deployment(container=container, volumes=[{"name": "conf", "configMap": {"name": "conf"}}])
    made = adopt(stream(web, config, *others))
    assert (config in made.data.get("resources", ())) == stays
