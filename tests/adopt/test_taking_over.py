"""The fields with which a workspace takes over what already runs."""

import yaml

from tests.exporters.support import container_of, pod_patch


def workspace(mode, **service):
    web = {"image": "web:1", **service}
    return {"mode": mode, "platform": False, "services": {"custom_services": {"web": web}}}


def compose(render, data):
    return yaml.safe_load(render(data, "--target", "compose").out)


def test_a_patch_finds_the_container_by_its_given_name(manifests):
    k8s = {"container_name": "server", **pod_patch(containers=[{"name": "server", "tty": True}])}
    container = container_of(manifests(workspace("multi_user", k8s_config=k8s))["Deployment/web"])
    assert (container["name"], container["image"], container["tty"]) == ("server", "web:1", True)


def test_the_selector_labels_the_objects_and_a_given_budget_is_the_only_one(manifests):
    k8s = {"selector": {"app": "web"}, "replicas": 2}
    budget = {
        "apiVersion": "policy/v1",
        "kind": "PodDisruptionBudget",
        "metadata": {"name": "own"},
        "spec": {"minAvailable": 1, "selector": {"matchLabels": {"app": "web"}}},
    }
    objects = manifests(workspace("multi_user", k8s_config=k8s) | {"resources": [budget]})
    assert objects["Deployment/web"]["metadata"]["labels"]["app"] == "web"
    assert [name for name in objects if "Budget" in name] == ["PodDisruptionBudget/own"]


def test_the_top_of_a_compose_file_can_be_patched(render):
    data = workspace("solo", volumes={"data": "/data"})
    patch = {"name": "my_app", "volumes": {"web-data": {"external": True}}}
    project = compose(render, data | {"compose_patch": patch})
    assert (project["name"], project["volumes"]) == ("my_app", {"web-data": {"external": True}})


def test_a_compose_patch_passes_a_bare_name_on_and_adds_to_a_mount(render):
    patch = {"environment": ["TZ"], "volumes": [{"target": "/data", "volume": {"nocopy": True}}]}
    data = workspace(
        "solo", env={"A": "1"}, volumes={"data": "/data"}, local_config={"patch": patch}
    )
    web = compose(render, data)["services"]["web"]
    assert web["environment"] == {"A": "1", "TZ": None}
    assert web["volumes"] == [
        {"type": "volume", "source": "web-data", "target": "/data", "volume": {"nocopy": True}}
    ]
