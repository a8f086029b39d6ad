"""Generated apps: whatever validates is accepted by the programs that would run it."""

import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given

from tests.exporters.apps import dice
from tests.exporters.strategies import rendered_if_valid, seeded
from tests.integration.servers import require
from tests.integration.tenant import MERGE, RefusedError, Tenant
from tests.integration.test_programs import compose_project, output_of

IN_CLUSTER = dice(*["k8s"] * 8, "remote")
# What a cluster is expected to have: routes, and storage that can grow.
ADD_ONS = yaml.safe_load("""
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata:
    name: httproutes.gateway.networking.k8s.io
    annotations: {api-approved.kubernetes.io: unapproved}
  spec:
    group: gateway.networking.k8s.io
    scope: Namespaced
    names: {kind: HTTPRoute, plural: httproutes}
    versions:
      - name: v1
        served: true
        storage: true
        schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
- &class
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  metadata: {name: a.b}
  provisioner: a.dev/a
  allowVolumeExpansion: true
- <<: *class
  metadata: {name: usual, annotations: {storageclass.kubernetes.io/is-default-class: "true"}}
""")


@pytest.fixture
def add_ons(server):
    operator = Tenant(server)
    for each in ADD_ONS:
        operator.create(each)
    yield
    operator.clear()


def bind_claims(cluster):
    """Only a bound claim may grow."""
    for claim in cluster.of_kind("PersistentVolumeClaim"):
        status = {"phase": "Bound", "capacity": claim["spec"]["resources"]["requests"]}
        cluster.accept("PATCH", f"{cluster.address(claim)}/status", {"status": status}, MERGE)


@seeded(12)
@given(dice=IN_CLUSTER)
def test_the_server_admits_every_pod(write, run, cluster, add_ons, dice):
    result = rendered_if_valid(write, run, dice.app(), "kubernetes")
    try:
        cluster.apply(result.out)
        cluster.start_pods()
    finally:
        cluster.clear()


@seeded(8)
@given(dice=IN_CLUSTER)
def test_a_changed_app_applies_or_diff_says_why_not(write, run, cluster, add_ons, dice):
    app = dice.app()
    first = rendered_if_valid(write, run, app, "kubernetes")
    write("first/workspace.json", json.dumps(app))
    second = rendered_if_valid(write, run, dice.changed(app), "kubernetes")
    is_warned = "warning[export.immutable]" in run("diff", "first", "workspace.json").err
    try:
        cluster.apply(first.out)
        bind_claims(cluster)
        try:
            cluster.apply(second.out)
        except RefusedError as refusal:
            assert is_warned, refusal
    finally:
        cluster.clear()


@seeded(12)
@given(dice=dice(*["local"] * 6, "k8s", "k8s", "remote"))
def test_compose_accepts_it(write, run, dice):
    require("docker-compose")
    result = rendered_if_valid(write, run, dice.app(), "compose")
    assert compose_project(result, "--profile", "*")["services"]


@seeded(12)
@given(dice=dice(*["local"] * 8, "remote", program="/bin/true"))
def test_systemd_accepts_it(write, run, tmp_path_factory, dice):
    require("systemd-analyze")
    rendered_if_valid(write, run, dice.app(), "systemd")
    out = tmp_path_factory.mktemp("units")
    assert run("render", "--target", "systemd", "--out", out).code == 0
    assert output_of("systemd-analyze", "verify", *Path(out, "systemd").iterdir()) == ""
