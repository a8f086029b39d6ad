"""The example organisation: its workflow, and the manual's command that prunes."""

import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from tests.exporters.support import objects_in
from tests.integration.servers import require
from tests.support import COMMAND, ROOT

WORKFLOW = ".github/workflows/provctl.yml"
PRODUCTION = "envs/production/workspace.yaml"
EXTRAS = """
resources:
  - {apiVersion: v1, kind: ConfigMap, metadata: {name: notes, namespace: shop}}
  - {apiVersion: v1, kind: Namespace, metadata: {name: archive}}
"""


@pytest.fixture(autouse=True)
def _example(write):
    shutil.copytree(ROOT / "examples/organisation", ".", dirs_exist_ok=True)


def bash(script, **programs):
    functions = [
        f'{name}() {{ command {shlex.join(words)} "$@"; }}' for name, words in programs.items()
    ]
    environment = os.environ | {"GITHUB_STEP_SUMMARY": "summary.md", "NO_PROXY": "127.0.0.1"}
    command = ["bash", "-e", "-c", "\n".join([*functions, script])]
    done = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert done.returncode == 0, done.stdout + done.stderr


def edit(path, old, new):
    Path(path).write_text(Path(path).read_text().replace(old, new))


def test_the_workflow_is_well_formed():
    bash(f"{shlex.quote(require('actionlint'))} {WORKFLOW}")


def test_the_workflow_passes_and_writes_its_summary(commit):
    """If an exporter has changed, run the workflow's `render` in the example, less `--check`."""
    edit(PRODUCTION, "replicas: 3", "replicas: 2")
    commit()
    edit(PRODUCTION, "replicas: 2", "replicas: 3")
    commit()
    steps = yaml.safe_load(Path(WORKFLOW).read_text())["jobs"]["check"]["steps"]
    commands = [step["run"] for step in steps if step.get("run", "").startswith("provctl ")]
    bash("\n".join(commands), provctl=COMMAND)
    summary = Path("summary.md").read_text("utf-8")
    assert summary.count("### 1 workspace changes") == 2
    assert "| `Deployment shop/web spec.replicas` | `2` | `3` |" in summary


def test_pruning_spares_claims_namespaces_and_what_is_not_ours(cluster, run, write):
    [script] = re.findall(r"(?s)```sh\n(.*?)```", (ROOT / "docs/gitops.md").read_text("utf-8"))

    def deploy(extras):
        write(PRODUCTION, (ROOT / "examples/organisation" / PRODUCTION).read_text() + extras)
        assert run("render", "envs", "--all", "--out", "rendered").code == 0
        objects = {cluster.address(one): one for one in objects_in(run("render", PRODUCTION).out)}
        cluster.objects |= objects
        bash(script, kubectl=cluster.server.kubectl_command())
        return objects

    def is_there(address):
        status, stored, _ = cluster.server.request("GET", address)
        return status == 200 and "deletionTimestamp" not in stored["metadata"]

    before = deploy(EXTRAS)
    other = {
        "apiVersion": "v1",
        "kind": "ConfigMap",
        "metadata": {"name": "a", "namespace": "shop"},
    }
    cluster.kubectl_apply(yaml.safe_dump(other))
    edit("shop.yaml", "${service:cart.url}", "none")
    write("shop.yaml", Path("shop.yaml").read_text().partition("    cart:\n")[0])
    after = deploy("")
    left = {address: one["kind"] for address, one in before.items() if address not in after}
    assert {"Deployment", "Service", "ConfigMap"} <= set(left.values())
    spared = sorted(kind for address, kind in left.items() if is_there(address))
    assert spared == ["Namespace", "PersistentVolumeClaim"]
    assert all(map(is_there, [*after, cluster.address(other)]))
