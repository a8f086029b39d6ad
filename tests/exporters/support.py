import yaml

from tests.rules.support import ROOT

EXAMPLES = sorted(
    path for path in (ROOT / "examples").rglob("workspace.*") if "catalog" not in path.parts
)
# Text that each target would misread if it were not escaped.
AWKWARD = "$HOME $(A) ${B} $$ 100% %h \\n \"q\" 'q' #;\n\tnext é"


def objects_in(manifest):
    return list(yaml.load_all(manifest, yaml.CSafeLoader))


def with_app(mode="solo", k8s=None, **settings):
    """A workspace with one custom service in Kubernetes."""
    app = {"deployment": "k8s", "k8s_config": {"image": "app:1", **(k8s or {})}, **settings}
    return {"mode": mode, "services": {"custom_services": {"app": app}}}


def pod_patch(**fields):
    return {"patch": {"spec": {"template": {"spec": fields}}}}


def pod_of(deployment):
    return deployment["spec"]["template"]["spec"]


def container_of(deployment):
    return pod_of(deployment)["containers"][0]


def app_of(mode="multi_user", *, security=None, **services):
    """A workspace of these services alone. Each has an image, unless it gives its own."""
    custom = {key: {"image": f"{key}:1", **service} for key, service in services.items()}
    settings = {"security": security} if security else {}
    return {"mode": mode, "platform": False, **settings, "services": {"custom_services": custom}}


def env_of(container):
    return {one["name"]: one.get("value", one.get("valueFrom")) for one in container["env"]}
