"""What other tools print is checked through a pipe, as the manual shows."""

import json
import subprocess

from tests.integration.servers import require
from tests.support import in_process

KUSTOMIZATION = """
resources: [pod.yaml]
namePrefix: shop-
configMapGenerator: [{name: settings, literals: [colour=red]}]
"""
POD = """
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  containers:
    - name: web
      image: web:1
      env: [{name: A, valueFrom: {configMapKeyRef: {name: settings, key: KEY}}}]
"""


def test_kustomizes_output_is_checked_together(write):
    def warnings(key):
        write("base/kustomization.yaml", KUSTOMIZATION)
        write("base/pod.yaml", POD.replace("KEY", key))
        built = subprocess.check_output([require("kustomize"), "build", "base"], text=True)
        arguments = ("validate", "--contract", "kubernetes", "--together", "-", "--report", "json")
        found = json.loads(in_process(*arguments, input=built).stdout)["diagnostics"]
        return [(one["file"], one["code"], one["help"]) for one in found]

    assert warnings("colour") == []
    assert warnings("color") == [("<stdin>", "rule.dangling-reference", "did you mean `colour`?")]
