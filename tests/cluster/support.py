import json

import provctl

POD = """apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers: [{name: web, image: "web:1"}]
"""
WIDGET = "apiVersion: acme.dev/v1\nkind: Widget\nmetadata: {name: one}\n"


def crd(spec=None, *, scope="Namespaced", kind="Widget"):
    """The text of a CRD whose `spec` has this schema. By default, a `size` of at most 3."""
    spec = spec or {
        "type": "object",
        "properties": {"size": {"type": "integer"}},
        "x-kubernetes-validations": [{"rule": "self.size <= 3", "message": "too large"}],
    }
    schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": spec}}}
    plural = f"{kind.lower()}s"
    definition = {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.acme.dev"},
        "spec": {
            "group": "acme.dev",
            "names": {"kind": kind, "plural": plural},
            "scope": scope,
            "versions": [
                {"name": "v0", "served": False, "storage": False, "schema": schema},
                {"name": "v1", "served": True, "storage": True, "schema": schema},
            ],
        },
    }
    return json.dumps(definition, indent=1) + "\n"


def check(*paths, **options):
    return provctl.validate(paths, **{"contract": "kubernetes"} | options)


def summary(diagnostics):
    return [(one.file, one.line, one.severity, one.code) for one in diagnostics]
