import pytest

import provctl
from tests.support import errors, marked, only_error

SAME_WORKSPACE = {
    "yaml": "mode: multi_user\nservices: {orchestrator: {k8s_config: {replicas: 7}}}",
    "yml": "mode_name: multi-user\nservices: {orchestrator: {k8s_config: {replicas: 7}}}",
    "toml": 'mode = "multiuser"\nservices.orchestrator.k8s_config.replicas = 7',
    "json": '{"mode": "multi_user", "services": {"orchestrator": {"k8s_config": {"replicas": 7}}}}',
    "ncl": "{ mode = 'multi_user, services.orchestrator.k8s_config.replicas = 7 }",
}


def k8s(workspace, service="orchestrator"):
    return workspace.data["services"][service]["k8s_config"]


@pytest.mark.parametrize("extension", SAME_WORKSPACE)
def test_every_format_gives_the_same_config(write, extension):
    expected = provctl.load(mode="multi_user").data
    expected["services"]["orchestrator"]["k8s_config"]["replicas"] = 7
    write(f"workspace.{extension}", SAME_WORKSPACE[extension])
    assert provctl.load().data == expected


@pytest.mark.parametrize("text", ["", "# Nothing yet.\n", "---\n---\n", "x-a: 1\n$schema: s.json"])
def test_an_empty_workspace_is_the_mode_alone(write, text):
    alone = provctl.load()
    assert provctl.load(write("workspace.yaml", text)).data == alone.data
    assert alone.mode == "solo"


def test_the_order_of_layers(write):
    def layer(name, fields):
        def env(text):
            return ", ".join(f"{field}: {text}" for field in fields[text != name :])

        return (
            f"services: {{orchestrator: {{env: {{{env(name)}}}}}}}\n"
            f"modes: {{solo: {{services: {{orchestrator: {{env: {{{env(name + '-solo')}}}}}}}}}}}\n"
        )

    write("first.yaml", layer("first", "ABCDEFG"))
    write("second.yaml", layer("second", "CDEFG"))
    write("workspace.yaml", "extends: [first.yaml, second.yaml]\n" + layer("own", "EFG"))
    workspace = provctl.load(settings="services.orchestrator.env.G=set")
    assert list(workspace.data["services"]["orchestrator"]["env"].values()) == [
        *("first", "first-solo", "second", "second-solo", "own", "own-solo", "set")
    ]


def test_a_file_reached_twice_applies_where_it_is_first_reached(write):
    write("common.yaml", "name: common\nwaive: [{rule: pinned-image, reason: once}]")
    write("a/one.toml", 'extends = ["../common.yaml"]\nname = "one"')
    write("a/two.json", '{"extends": ["../a/../common.yaml"]}')
    write("workspace.yaml", "extends: [a/one.toml, a/two.json]")
    assert provctl.load().data["name"] == "one"
    assert len(provctl.load().data["waive"]) == 1


def test_the_highest_layer_picks_the_mode_and_the_flag_beats_it(write):
    write("base.yaml", "mode: cicd")
    assert provctl.load(write("a.yaml", "extends: [base.yaml]")).mode == "cicd"
    assert provctl.load(write("b.yaml", "extends: [base.yaml]\nmode: null")).mode == "solo"
    own = write("c.yaml", "extends: [base.yaml]\nmode: enterprise")
    assert provctl.load(own).mode == "enterprise"
    assert provctl.load(own, settings="mode=solo").mode == "solo"
    assert provctl.load(own, "multi-user", settings="mode=solo").data["mode_name"] == "multi_user"


def test_arrays_replace_but_resources_add_up(write):
    def config_map(name):
        return f"resources: [{{apiVersion: v1, kind: ConfigMap, metadata: {{name: {name}}}}}]\n"

    write("base.yaml", config_map("a") + "services: {orchestrator: {args: [a, b]}}")
    own = config_map("b") + "services: {orchestrator: {args: [c]}}\nextends: [base.yaml]"
    data = provctl.load(write("workspace.yaml", own)).data
    assert data["services"]["orchestrator"]["args"] == ["c"]
    assert [one["metadata"]["name"] for one in data["resources"]] == ["a", "b"]
    assert "resources" not in provctl.load(settings="resources=null").data


def test_null_removes_a_value_except_in_free_settings(write):
    write(
        "workspace.yaml",
        """
mode: multi_user
resource_limits: null
waive: [{rule: pinned-image, reason: r, until: null}]
services:
  orchestrator:
    k8s_config: {replicas: null, patch: {spec: {strategy: null}}}
    config:
      kept: null
      blank:
""",
    )
    workspace = provctl.load()
    assert "resource_limits" not in workspace.data
    assert workspace.data["waive"] == [{"rule": "pinned-image", "reason": "r"}]
    assert k8s(workspace)["replicas"] == 1
    assert k8s(workspace)["patch"] == {"spec": {"strategy": None}}
    assert workspace.data["services"]["orchestrator"]["config"] == {"kept": None, "blank": None}


def test_kubernetes_names_default_to_the_key(write):
    names = k8s(provctl.load(mode="enterprise"), "control_center")
    assert (names["deployment_name"], names["service_name"]) == ("control-center",) * 2


def test_an_unselected_block_may_be_partial_and_is_left_out(write):
    write("workspace.yaml", "services: {orchestrator: {k8s_config: {replicas: 2}}}")
    assert "k8s_config" not in provctl.load().data["services"]["orchestrator"]


def test_text_fields_keep_what_was_typed(write):
    env = "{WORKERS: 4, DEBUG: true, V: 1.10, UMASK: 0022, HEX: 0x1F, LIMIT: .inf, NO: NO}"
    write("workspace.yaml", f"name: 007\nservices: {{orchestrator: {{env: {env}, args: [1e3]}}}}")
    data = provctl.load().data
    assert data["name"] == "007"
    assert data["services"]["orchestrator"]["args"] == ["1e3"]
    assert data["services"]["orchestrator"]["env"] == {
        "WORKERS": "4",
        "DEBUG": "true",
        "V": "1.10",
        "UMASK": "0022",
        "HEX": "0x1F",
        "LIMIT": ".inf",
        "NO": "NO",
    }


@pytest.mark.parametrize(
    ("setting", "path", "value"),
    [
        ("description=3", "description", "3"),
        ("description=[a]: b = c", "description", "[a]: b = c"),
        ("description=", "description", ""),
        (
            "services.orchestrator.local_config.port=81",
            "services orchestrator local_config port",
            81,
        ),
        ("services.orchestrator.auto_start=false", "services orchestrator auto_start", False),
        ("services.orchestrator.args=[a, 1.10]", "services orchestrator args", ["a", "1.10"]),
        ("services.orchestrator.env.V=1.10", "services orchestrator env V", "1.10"),
        ('services.orchestrator.config."a.b"=3', "services orchestrator config a.b", 3),
        ("services.orchestrator.config.c=a: b", "services orchestrator config c", "a: b"),
        ("services.orchestrator.config.c=a #b", "services orchestrator config c", "a #b"),
        ("workspaces.isolation=strict", "workspaces isolation", "strict"),
    ],
)
def test_set_is_read_by_the_contract(write, setting, path, value):
    data = provctl.load(settings=setting).data
    for step in path.split():
        data = data[step]
    assert (data, type(data)) == (value, type(value))


def test_a_fault_in_set_is_shown_in_the_argument(write):
    write("workspace.yaml", "")
    error = only_error(settings="services.orchestrator.local_config.port=http")
    assert (error.code, error.file, error.column) == ("contract.type", "--set", 41)
    assert only_error(settings="nme=x").help == "did you mean `name`?"
    assert only_error(settings="services.orchestrator.args=[a").code == "input.syntax"


@pytest.mark.parametrize("setting", ["name", "=x", "a..b=1", "services.gitea.args[0]=x"])
def test_a_malformed_set_is_misuse(write, run, setting):
    write("workspace.yaml", "")
    result = run("validate", "--set", setting)
    assert result.failed_with("input.usage") and "--set" in result.err


FAULTY_LAYERS = {
    "blank values": {
        "workspace.yaml": """
description: #! input.blank-value
services:
  gitea: #! input.blank-value
  orchestrator:
    local_config:
      port: #! input.blank-value
modes:
  cicd: #! input.blank-value
""",
    },
    "an unselected block still has keys and values": {
        "workspace.yaml": """
services:
  orchestrator:
    k8s_config:
      replica: 2 #! contract.unknown-field
      port: 0 #! contract.value
      storage: {}
""",
    },
    "null removes no unknown key, and no required one": {
        "workspace.yaml": """
nmae: null #! contract.unknown-field
services:
  orchestrator:
    local_config: #! contract.missing-field
      port: null
""",
    },
    "an overridden value is no fault, but an unknown key is one in each file": {
        "base.yaml": "description: 1\ncolour: red #! contract.unknown-field",
        "workspace.yaml": "extends: [base.yaml]\ndescription: d\ncolour: blue #! contract.unknown-field",
    },
    "a missing base hides no fault, and causes none": {
        "workspace.yaml": """
extends:
  - gone.yaml #! import.not-found
  - broken.yaml
services:
  custom_services:
    web: {k8s_config: {port: -1}} #! contract.value
""",
        "broken.yaml": "a: [1 #! input.syntax",
    },
    "a misspelt directive causes no other fault": {
        "workspace.yaml": """
extend: [base.yaml] #! contract.unknown-field
services: {custom_services: {web: {auto_start: true}}}
""",
    },
    "a wrong mode causes no other fault": {
        "workspace.yaml": """
mode: enterprize #! contract.enum
services: {gitea: {deployment: k8s}}
security: {audit_logging: 1} #! contract.type
""",
    },
    "directives of the wrong kind": {
        "workspace.yaml": """
extends: base.yaml #! contract.type
policies: [1] #! contract.type
modes:
  solo: {extends: []} #! contract.unknown-field
  cicd: 3 #! contract.type
  prod: {} #! contract.enum
""",
    },
    "two names for the mode that disagree": {
        "workspace.yaml": "mode: solo\nmode_name: cicd #! merge.conflict",
    },
    "a cycle": {
        "workspace.yaml": "extends: [a.yaml]",
        "a.yaml": "extends: [workspace.yaml] #! import.cycle",
    },
    "several documents": {"workspace.yaml": "name: a\n---\nname: b #! input.several-documents"},
    "no record": {"workspace.yaml": "- name #! contract.type"},
    "a base of no known format": {
        "workspace.yaml": "extends: [base.ini]",
        "base.ini": "#! input.format",
    },
    "an item of a list that adds up": {
        "base.yaml": "waive:\n- {rule: a, reason: r}\n- {rule: b} #! contract.missing-field",
        "workspace.yaml": "extends: [base.yaml]\nwaive:\n- {rule: c, reason: 1} #! contract.type",
    },
    "a fault in an anchor is one fault": {
        "workspace.yaml": """
x-check: &check
  interval: 0 #! contract.value
services:
  orchestrator: {health_check: *check}
  oci_registry: {health_check: {<<: *check}}
""",
    },
    "a number that is text in one place only": {
        "workspace.yaml": """
x-a: &a 0640 #! input.ambiguous-number
x-b: &b 0640
services: {orchestrator: {env: {A: *a, B: *b}, config: {mode: *a}}}
""",
    },
    "patches and resources": {
        "workspace.yaml": """
mode: multi_user
services:
  gitea:
    k8s_config:
      patch:
        spec:
          minReadySecond: 1 #! contract.unknown-field
resources:
  - apiVersion: v1
    kind: ConfigMap
    metadata: {name: a}
    data: {a: 1} #! contract.type
""",
    },
}


@pytest.mark.parametrize("name", FAULTY_LAYERS)
def test_faults(write, name):
    paths = [write(path, text) for path, text in FAULTY_LAYERS[name].items()]
    assert errors() == marked(*paths)


def test_a_cycle_is_shown(write):
    write("workspace.yaml", "extends: [a.yaml]")
    write("a.yaml", "extends: [b.yaml]")
    write("b.yaml", "extends: [a.yaml]")
    assert only_error().message.endswith("a.yaml -> b.yaml -> a.yaml")


def test_a_fault_in_a_shared_base_is_shown_once(write):
    write("base.yaml", "security: {audit_loging: true}")
    for index in range(50):
        write(f"teams/{index}/workspace.yaml", f"extends: [../../base.yaml]\nname: team {index}")
    assert errors() == [("base.yaml", 1, "contract.unknown-field")]


def test_all_modes_names_the_modes_at_fault(write):
    write("workspace.yaml", "modes: {cicd: {description: 1}}\nworkspaces: {isolation: none}")
    assert errors() == []
    found = [one for one in provctl.validate(all_modes=True) if one.severity == "error"]
    assert found[0].message.endswith("(in mode cicd)")
    assert {one.line for one in found} == {1, 2}


@pytest.mark.parametrize("key", ["policies", "resources", "waive"])
def test_what_should_add_up_and_is_no_array_does_not_vanish(write, key):
    base = write("base.yaml", f"{key}: policy.ncl #! contract.type")
    write("workspace.yaml", f"extends: [base.yaml]\n{key}: []")
    assert errors() == marked(base)


def test_text_with_a_leading_zero_is_fine_in_another_modes_section(write):
    write("workspace.yaml", "modes: {cicd: {services: {orchestrator: {env: {UMASK: 0022}}}}}")
    assert errors() == []
    assert provctl.load(mode="cicd").data["services"]["orchestrator"]["env"]["UMASK"] == "0022"


def test_a_required_field_that_null_removes_leads_to_that_null(write):
    write("workspace.yaml", "name: a\ndescription: null")
    assert (only_error().line, only_error().span.text) == (2, "null")
    write("base.yaml", "services:\n  orchestrator: null")
    write("workspace.yaml", "extends: [base.yaml]\nservices: {}")
    assert [(one.file, one.line) for one in only_error().related] == [("base.yaml", 2)]
