import pytest

import provctl
from tests.support import errors, marked, only_error


def load(write, base, workspace="", **options):
    write("base.ncl", base)
    return provctl.load(
        write("workspace.yaml", f"extends: [base.ncl]\n{workspace}"), **options
    ).data


def test_a_computed_field_follows_each_later_layer(write):
    base = '{ name = "base", description = "Platform of %{name}" }'
    assert load(write, base)["description"] == "Platform of base"
    assert load(write, base, "name: acme")["description"] == "Platform of acme"
    assert load(write, base, "modes: {solo: {name: s}}")["description"] == "Platform of s"
    assert load(write, base, "name: a", settings="name=b")["description"] == "Platform of b"


def test_a_computed_field_reads_the_mode_defaults_and_tags(write):
    base = """{
      mode,
      workspaces,
      services.orchestrator.k8s_config.replicas = if mode == 'enterprise then 9 else 2,
      description =
        let k8s = services.control_center.k8s_config in
        "%{k8s.service_name}.%{k8s.namespace}:%{k8s.port} %{workspaces.git_integration == 'optional}",
    }"""
    data = load(write, base, "mode: enterprise\nworkspaces: {git_integration: optional}")
    assert data["services"]["orchestrator"]["k8s_config"]["replicas"] == 9
    assert data["description"] == "control-center.provisioning:9080 true"


def test_a_section_for_a_mode_reads_the_final_record_and_others_are_not_evaluated(write):
    base = """{
      name = "base",
      modes.solo.description = "alone at %{name}",
      modes.cicd.description = std.fail_with "never",
    }"""
    assert load(write, base, "name: acme")["description"] == "alone at acme"


def test_helpers_are_templates_and_can_be_overridden(write):
    base = """{
      registry | not_exported | default = "a.dev",
      template | not_exported = {
        key | not_exported,
        deployment = 'k8s,
        k8s_config.image = "%{registry}/%{key}:1",
      },
      services.custom_services = { web = template & { key = "web" }, api = template & { key = "api" } },
    }"""
    data = load(write, base, "registry: b.dev")
    images = [one["k8s_config"]["image"] for one in data["services"]["custom_services"].values()]
    assert images == ["b.dev/web:1", "b.dev/api:1"]
    assert "registry" not in data


def test_a_copied_service_takes_its_own_name(write):
    base = """{
      services.custom_services = {
        one = { deployment = 'k8s, k8s_config.image = "a.dev/a:1" },
        two = one & { k8s_config.replicas = 3 },
      },
    }"""
    two = load(write, base)["services"]["custom_services"]["two"]["k8s_config"]
    assert (two["deployment_name"], two["replicas"]) == ("two", 3)


def test_a_layers_own_contract_gives_defaults(write):
    base = """let Web = { deployment | default = 'k8s, k8s_config = { replicas | default = 4, .. } } in
    { services.custom_services.web | Web = { k8s_config.image = "a.dev/a:1" } }"""
    assert load(write, base)["services"]["custom_services"]["web"]["k8s_config"]["replicas"] == 4


def test_applying_our_own_contract_changes_nothing(write):
    contract = '(import "provctl/contracts/modes.ncl").SecurityConfig'
    base = f'{{ security | {contract} = {{ audit_log_path = "/log/a" }} }}'
    assert load(write, base, "mode: enterprise")["security"]["network_isolation"] is True


def test_imported_data_satisfies_enums_and_keeps_its_text(write):
    write("service.yaml", "deployment: local\nenv: {V: 1.10}")
    data = load(write, '{ services.orchestrator = import "service.yaml", name = 12 }')
    assert data["services"]["orchestrator"]["env"] == {"V": "1.10"}
    assert data["name"] == "12"


def test_a_lock_allows_the_same_value(write):
    base = "{ workspaces | force = { isolation = 'strict } }"
    assert (
        load(write, base, "workspaces: {isolation: strict}")["workspaces"]["isolation"] == "strict"
    )


def test_a_broken_lock_shows_both_places(write):
    write("base.ncl", "{\n  security.audit_logging | force = false,\n}")
    write("workspace.yaml", "extends: [base.ncl]\nsecurity:\n  audit_logging: true")
    error = only_error()
    assert (error.code, error.file, error.line) == ("merge.locked", "workspace.yaml", 3)
    assert [(one.file, one.line) for one in error.related] == [("base.ncl", 2)]


FAULTS = {
    "every way to change a lock": (
        """{
          mode | force = 'solo,
          name | force = "a",
          workspaces | force = { isolation = 'user },
          security.audit_logging | force = false,
          policies | force = [],
        }""",
        """
mode: cicd #! merge.locked
name: null #! merge.locked
workspaces:
  max_workspaces_per_user: 1 #! merge.locked
security: null #! merge.locked
policies: null #! merge.locked
""",
    ),
    "each field fails on its own": (
        """{
          description = 1 / 0, #! eval.division-by-zero
          security = {
            audit_loging = true, #! contract.unknown-field
            dns_modification = "none", #! contract.enum
          },
          services.orchestrator.args = [
            "a",
            [], #! contract.type
          ],
          services.orchestrator.config.f = fun x => x, #! export.not-data
        }""",
        "",
    ),
    "a failure that is overridden does not count": ('{ name = std.fail_with "x" }', "name: a"),
    "a field computed from a faulty one is no second fault": (
        """{
          services.orchestrator = { local_config.port = 1, env.NEXT = local_config.port + 1 },
        }""",
        "services: {orchestrator: {local_config: {port: http}}} #! contract.type",
    ),
    "a layer's contracts judge the final value": (
        """let { Bounded, .. } = import "provctl/contracts/lib.ncl" in
        {
          services.orchestrator.local_config.port | Bounded { min = 1024 } = 9000,
          services.custom_services | { _ | { health_check | { .. }, .. } } | optional,
          description | std.string.NonEmpty = "", #! contract.value
        }""",
        """
services:
  orchestrator: {local_config: {port: 80}} #! contract.value
  custom_services:
    web: {deployment: disabled} #! contract.missing-field
""",
    ),
    "a declared field must be set": ("{ name | String }", "mode: solo #! contract.missing-field"),
    "a field that needs itself": (
        "{\n name = name, #! eval.infinite-recursion\n description = name }",
        "",
    ),
    "a syntax error": ("{ name = } #! syntax.unexpected", "description: 1 #! contract.type"),
    "no record": ("[] #! contract.type", ""),
}


@pytest.mark.parametrize("name", FAULTS)
def test_faults(write, name):
    base, workspace = FAULTS[name]
    paths = write("base.ncl", base), write("workspace.yaml", f"{workspace}\nextends: [base.ncl]")
    assert errors() == marked(*paths)


def test_a_fault_in_imported_data_is_shown_there(write):
    write("workspace.ncl", '{ services.orchestrator = import "service.yaml" }')
    path = write("service.yaml", "env: {}\nauto_start: 3 #! contract.type")
    assert errors() == marked(path)


def test_a_computed_field_sees_the_arrays_that_add_up(write):
    base = """{
      waive = [{ rule = "placeholder", reason = "first" }],
      description = waive |> std.array.map (fun one => one.reason) |> std.string.join " ",
    }"""
    more = "waive: [{rule: pinned-image, reason: second}]"
    assert load(write, base, more)["description"] == "first second"


def test_reading_a_field_that_no_layer_sets_is_one_fault(write):
    write("base.ncl", '{ name | String, description = "of %{name}" }')
    write("workspace.yaml", "extends: [base.ncl]")
    assert only_error().message == "the workspace lacks the required field `name`"


def test_ignored_keys_need_not_be_data(write):
    assert load(write, '{ x-shout = fun text => "%{text}!", name = x-shout "a" }')["name"] == "a!"


def test_the_extension_may_be_in_capitals(write):
    assert provctl.load(write("W.NCL", '{ name = "a" }')).data["name"] == "a"


@pytest.mark.parametrize("name", ["platform", "crds", "compose_patch", "cluster_scoped"])
def test_a_helper_may_have_the_name_of_a_field(write, name):
    app = 'kind | not_exported = "web", command | not_exported = "run", args = [command, kind]'
    text = f"""{{
      {name} | not_exported = "mine",
      description = {name},
      services.custom_services.app = {{ image = "a:1", {app} }},
    }}"""
    data = provctl.load(write("workspace.ncl", text)).data
    assert data["description"] == "mine"
    assert data["services"]["custom_services"]["app"]["args"] == ["run", "web"]
