import json
from pathlib import Path

import pytest

import provctl
from provctl.core import shipped

ROOT = Path(__file__).parents[2]
REPLICAS = "services.orchestrator.k8s_config.replicas"
WEB = "services.custom_services.my_web"

# In each format: a base with a section for the mode, and a workspace that extends it.
BASES = {
    "yaml": """\
services:
  orchestrator:
    k8s_config:
      replicas: 4
modes:
  enterprise:
    services:
      orchestrator:
        k8s_config:
          replicas: 5
""",
    "json": """\
{"services": {"orchestrator": {"k8s_config": {
  "replicas": 4}}},
 "modes": {"enterprise": {"services": {"orchestrator": {"k8s_config": {
  "replicas": 5}}}}}}
""",
    "toml": """\
[services.orchestrator.k8s_config]
replicas = 4
[modes.enterprise.services]
orchestrator.k8s_config = { replicas = 5 }
""",
    "ncl": """\
{
  services.orchestrator.k8s_config.replicas = 4,
  modes.enterprise.services.orchestrator = {
    k8s_config.replicas = 5,
  },
}
""",
}
WORKSPACES = {
    "yaml": "extends: [base.yaml]\nservices: {orchestrator: {k8s_config: {replicas: 6}}}",
    "json": '{"extends": ["base.json"],\n"services":{"orchestrator":{"k8s_config":{"replicas":6}}}}',
    "toml": f'extends = ["base.toml"]\n{REPLICAS} = 6',
    "ncl": f'{{ extends = ["base.ncl"],\n{REPLICAS} = 6 }}',
}
WITH_SERVICE = """\
mode: multi_user
services:
  custom_services:
    my_web:
      deployment: k8s
      k8s_config: {image: "web:1"}
      local_config: {port: 80}
      args: [--port, 80]
      env: {LOG_LEVEL: debug}
      config: {retry: null, ratio: 0.5}
"""


@pytest.fixture(scope="module")
def with_service(tmp_path_factory):
    path = tmp_path_factory.mktemp("explain") / "workspace.yaml"
    path.write_text(WITH_SERVICE)
    return provctl.load(path)


def line_of(origin):
    name = origin["file"]
    path = shipped.path(name.removeprefix("provctl/")) if name.startswith("provctl/") else name
    return Path(path).read_text().splitlines()[origin["line"] - 1]


def story(explanation):
    """Each layer with its value, and a star on those that win."""
    return [
        f"{one['layer']} {'removes' if one['removes'] else one['value']}{'*' * one['wins']}"
        for one in explanation["layers"]
    ]


@pytest.mark.parametrize("format", BASES)
def test_every_kind_of_layer_is_shown_at_its_line(write, explain, format):
    write(f"base.{format}", BASES[format])
    write(f"workspace.{format}", WORKSPACES[format])
    found = explain(REPLICAS, "--mode", "enterprise", "--set", f"{REPLICAS}=7")
    assert story(found) == ["default 1", "mode 3", "base 4", "base 5", "workspace 6", "--set 7*"]
    assert (found["value"], found["default"], found["doc"]) == (7, 1, "The number of pods.")
    assert found["contract"].startswith("a whole number")
    default, *written, flag = found["layers"]
    assert (default["file"], line_of(default).strip()) == (
        "provctl/contracts/services.ncl",
        "replicas",
    )
    for origin in written:
        assert "replicas" in line_of(origin) and str(origin["value"]) in line_of(origin)
    assert [one["section"] for one in written] == [None, None, "modes.enterprise", None]
    assert not any(one["computed"] or one["locked"] for one in found["layers"])
    assert (flag["file"], flag["line"], found["origin"]) == (None, None, flag)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("enterprise", "base 5*"), ("multi_user", "base 4*")],
)
def test_a_section_counts_in_its_own_mode_only(write, explain, mode, expected):
    write("base.yaml", BASES["yaml"])
    write("workspace.yaml", "extends: [base.yaml]")
    assert story(explain(REPLICAS, "--mode", mode))[-1] == expected


def test_the_text(write, run):
    write("ws/workspace.yaml", "mode: cicd\nworkspaces:\n  isolation: user\n")
    code, out, err = run("explain", "workspaces.isolation", "ws")
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (code, err) == (0, "")
    assert lines[0] == 'workspaces.isolation = "user" (mode cicd)'
    assert lines[4:] == [
        'workspace ws/workspace.yaml:3 "user" wins',
        "",
        "doc How far users' workspaces are kept apart.",
        "contract one of `none`, `user` or `strict`",
        'default "user"',
    ]


def test_with_no_workspace_the_mode_alone_is_explained(write, explain):
    assert story(explain(REPLICAS, "--mode", "enterprise")) == ["default 1", "mode 3*"]
    provider = explain("security.secret_provider.provider")
    assert story(provider) == ["default sops*"]
    assert provider["allowed"] == ["sops", "age", "vault", "kms"]


def test_the_choice_of_mode(write, explain):
    write("workspace.yaml", "name: a")
    assert story(explain("mode")) == ["default solo*"]
    write("workspace.yaml", "mode: multi-user")
    assert story(explain("mode_name")) == ["default solo", "workspace multi_user*"]
    assert story(explain("mode", "--mode", "cicd"))[-2:] == ["workspace multi_user", "--mode cicd*"]


def test_a_name_comes_from_the_key(write, explain):
    write("workspace.yaml", WITH_SERVICE)
    found = explain(f"{WEB}.k8s_config.service_name")
    assert story(found) == ["default my-web*"] and found["origin"]["computed"]
    assert line_of(found["origin"]).strip() == "service_name"


def test_computed_and_locked_fields_are_marked(write, explain, run):
    base = '{\n  name | default = "base",\n  description = "Of %{name}",\n  security | force = {\n'
    write("base.ncl", base + "    encryption_at_rest = true,\n  },\n}")
    write("workspace.yaml", "extends: [base.ncl]\nname: acme")
    computed, locked = explain("description"), explain("security.encryption_at_rest")
    assert computed["value"] == "Of acme"
    assert [computed["origin"][key] for key in ("line", "computed", "locked")] == [3, True, False]
    assert [locked["origin"][key] for key in ("line", "computed", "locked")] == [5, False, True]
    assert "wins, computed" in run("explain", "description").out
    assert "wins, locked" in run("explain", "security.encryption_at_rest").out


@pytest.mark.parametrize(
    ("record", "is_computed"),
    [
        ("{ a = -1 }", False),
        ("{ a = ['x, 1] } & { b = 2 }", False),
        ('import "data.yaml"', False),
        ("{ a = [b], b = 1 }", True),
        ("std.record.map (fun _ value => value + 1) { a = 1 }", True),
        ('std.record.from_array [{ field = "a", value = 1 + 1 }]', True),
    ],
)
def test_only_what_code_gives_is_computed(write, explain, record, is_computed):
    write("data.yaml", "a: 1")
    write("workspace.ncl", f"{{ services.gitea.config = {record} }}")
    assert explain("services.gitea.config.a")["origin"]["computed"] is is_computed


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("workspace.yaml", "\nworkspaces: {isolation: null}\nresource_limits: null"),
        ("workspace.json", '{\n"workspaces": {"isolation": null},\n"resource_limits": null}'),
        ("workspace.ncl", "{\nworkspaces.isolation = null,\nresource_limits = null }"),
    ],
)
def test_null_brings_back_the_default_or_leaves_nothing(write, explain, file, text):
    write(file, text)
    restored = explain("workspaces.isolation", "--mode", "cicd")
    assert story(restored) == ["default user*", "mode strict", "workspace removes"]
    assert (restored["value"], restored["layers"][-1]["line"]) == ("user", 2)
    gone = explain("resource_limits.max_servers_per_user", "--mode", "cicd")
    assert story(gone) == ["default 10", "mode 5", "workspace removes*"]
    assert (gone["status"], gone["value"], gone["origin"]["line"]) == ("removed", None, 3)


def test_a_record_that_is_removed_and_set_again_starts_afresh(write, explain):
    write("base.yaml", "resource_limits: null")
    write("workspace.yaml", "mode: cicd\nextends: [base.yaml]\nresource_limits: {}")
    field = explain("resource_limits.max_servers_per_user")
    assert story(field) == ["default 10*", "mode 5", "base removes"]
    assert [one["wins"] for one in explain("resource_limits")["layers"]] == [False, False, True]


def test_a_record_lists_every_leaf_and_what_is_gone(write, explain):
    write("workspace.yaml", WITH_SERVICE)
    found = explain(WEB, "--set", f"{WEB}.env.LOG_LEVEL=null")
    leaves = {leaf["field"].removeprefix(f"{WEB}."): leaf for leaf in found["leaves"]}
    origins = {name: leaf["origin"] and leaf["origin"]["layer"] for name, leaf in leaves.items()}
    assert origins == {
        **dict.fromkeys(["deployment", "k8s_config.image", "args", "env"], "workspace"),
        **dict.fromkeys(["config.retry", "config.ratio"], "workspace"),
        **dict.fromkeys(["k8s_config.namespace", "k8s_config.replicas", "auto_start"], "default"),
        **dict.fromkeys(["k8s_config.deployment_name", "k8s_config.service_name"], "default"),
        "k8s_config.image_pull_policy": "default",
        "env": "--set",
        "env.LOG_LEVEL": "--set",
        "local_config": None,
    }
    assert leaves["env.LOG_LEVEL"]["status"] == "removed"
    assert (leaves["config.retry"]["status"], leaves["config.ratio"]["value"]) == ("set", 0.5)


@pytest.mark.parametrize("name", ["dev", "staging", "production"])
def test_the_whole_is_the_rendered_config_and_each_leaf_has_a_winner(run, explain, name):
    path = ROOT / "examples/team" / name
    whole = explain(".", path)
    config = json.loads(run("render", path, "--target", "config", "--format", "json").out)
    assert whole["value"] == config | {"policies": ["policy.ncl"]}
    for leaf in [leaf for leaf in whole["leaves"] if leaf["status"] == "set"]:
        assert leaf["origin"]["value"] == leaf["value"], leaf["field"]


@pytest.mark.parametrize("field", ["local_config", "local_config.port", "remote_config.port"])
def test_an_unselected_block_says_why(write, explain, field):
    write("workspace.yaml", WITH_SERVICE)
    found = explain(f"{WEB}.{field}")
    assert (found["status"], found["value"], found["origin"]) == ("unselected", None, None)
    assert found["note"].endswith(f"is {field.split('_')[0]}, and it is k8s (workspace.yaml:5)")


def test_a_single_value_can_be_unselected_too(write, explain):
    found = explain("extensions.local_path", "--mode", "cicd", "--set", "extensions.local_path=/x")
    assert (found["status"], story(found)) == ("unselected", ["--set /x"])


def test_a_number_of_any_length_is_shown(write, run):
    write("workspace.yaml", f"services: {{gitea: {{config: {{big: {'7' * 5000}}}}}}}")
    assert "7" * 5000 in run("explain", "services.gitea.config.big").out


def test_an_array_is_replaced_and_waivers_add_up(write, explain):
    gitea = "services: {gitea: {args: %s}}\nwaive: [{rule: %s, reason: r}]\n"
    write("base.yaml", gitea % ("[a, b]", "placeholder"))
    write("workspace.yaml", gitea % ("[c]", "pinned-image") + "extends: [base.yaml]")
    assert story(explain("services.gitea.args")) == ["base ['a', 'b']", "workspace ['c']*"]
    assert story(explain("services.gitea.args.0")) == ["base a", "workspace c*"]
    assert story(explain("services.gitea.args[1]")) == ["base b", "workspace removes*"]
    assert explain("services.gitea.args[2]")["note"] == "services.gitea.args has 1 item"
    assert [one["wins"] for one in explain("waive")["layers"]] == [True, True]
    assert story(explain("waive[0].rule")) == ["base placeholder*"]
    assert story(explain("waive[1].rule")) == ["workspace pinned-image*"]


@pytest.mark.parametrize(
    ("field", "note"),
    [
        ("name", None),
        ("policies", None),
        (f"{WEB}.env.OTHER", None),
        (f"{WEB}.env.LOG_LEVL", f"did you mean `{WEB}.env.LOG_LEVEL`?"),
        (f"{WEB}.config.a.b", f"there is no {WEB}.config.a"),
        (
            f"{WEB}.health_check.interval",
            f"there is no {WEB}.health_check, so the default is not filled in",
        ),
    ],
)
def test_a_field_that_is_not_set_is_no_error(with_service, field, note):
    found = with_service.explain(field)
    assert (found.status, found.origin, found.note) == ("unset", None, note)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("services.orchestrator.k8s_config.replica", f"did you mean `{REPLICAS}`?"),
        ("servics.orchestratr.k8s-config.replicas", f"did you mean `{REPLICAS}`?"),
        ("services.orchestrator.replicas", f"did you mean `{REPLICAS}`?"),
        ("orchestrator.replica", f"did you mean `{REPLICAS}`?"),
        ("replicas", f"{WEB}.k8s_config.replicas"),
        ("audit_logging", "did you mean `security.audit_logging`?"),
        ("security.isolation", "did you mean `security.network_isolation`?"),
        ("workspaces.audit_logging", "did you mean `security.audit_logging`?"),
        ("security.audit", "security.audit_log_path"),
        ("services.my_web.args", f"did you mean `{WEB}.args`?"),
        ("services.custom_services.my_wbe.args", f"did you mean `{WEB}.args`?"),
        ("LOG_LEVEL", f"did you mean `{WEB}.env.LOG_LEVEL`?"),
        ("security.zzz", "security has `encryption_at_rest`"),
        ("description.zzz", "description has no fields"),
        ("security[0]", "security has `encryption_at_rest`"),
        ("waive.rule", "such as waive[0]"),
        ("extends", "only arranges the layers"),
        ("a..b", "is not a field's path"),
    ],
)
def test_a_wrong_field_gets_a_suggestion(with_service, typed, hint):
    with pytest.raises(provctl.ProvctlError) as raised:
        with_service.explain(typed)
    assert [one.code for one in raised.value.diagnostics] == ["input.usage"]
    assert hint in f"{raised.value} {raised.value.diagnostics[0].help}"


def test_a_wrong_field_is_misuse(write, run):
    code, out, err = run("explain", "descripton")
    assert (code, out) == (2, "") and "did you mean `description`?" in err


def test_a_failing_rule_is_shown_and_does_not_stop_the_answer(write, run):
    code, out, err = run("explain", REPLICAS, "--mode", "enterprise", "--set", f"{REPLICAS}=1")
    assert code == 0 and out.startswith(f"{REPLICAS} = 1")
    assert "error[rule.redundant-orchestrator]" in err and "warning" not in err


def test_a_warning_is_shown_with_its_own_field(write, run):
    assert "rule.placeholder" in run("explain", "services.orchestrator").err
    assert run("explain", "services.orchestrator", "--quiet").err == ""


@pytest.mark.parametrize(
    ("value", "shown"), [("-1", -1), ("[1]", "<invalid>"), ("1e999", "<invalid>")]
)
def test_a_broken_contract_fails_but_the_layers_are_still_shown(write, run, value, shown):
    write("workspace.yaml", WORKSPACES["yaml"].replace("6", value) + "\nmode: multi_user")
    write("base.yaml", BASES["yaml"])
    code, out, err = run("explain", REPLICAS, "--format", "json")
    found = json.loads(out)
    assert (code, found["status"], found["value"]) == (1, "invalid", shown)
    assert len(found["layers"]) == 4 and "workspace.yaml:2" in err
    assert run("explain", "security.audit_logging").out.startswith("security.audit_logging = true")
    assert "invalid" in run("explain", ".").out


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("a: [", "input.syntax"),
        ("extends: [absent.yaml]", "import.not-found"),
        ("mode: enterprize", "contract.enum"),
    ],
)
def test_with_a_layer_unknown_there_is_no_answer(write, run, text, code):
    write("workspace.yaml", text)
    result = run("explain", "description")
    assert result.failed_with(code) and "workspace.yaml:" in result.err


def test_the_users_text_cannot_control_the_terminal(write, run):
    write("workspace.yaml", 'services: {gitea: {config: {"\\e[2J\\n": "\\e]0;\\u202e\\x9b"}}}')
    for format in ("text", "json"):
        out = run("explain", "services.gitea", "--format", format).out
        assert "[2J" in out and out.replace("\n", "").isprintable()
