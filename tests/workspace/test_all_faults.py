"""Eight independent faults give eight errors, whichever format they are written in."""

import json
from pathlib import Path

import pytest

import provctl
from tests.support import errors, marked, only_error

SAMPLES = Path(__file__).with_name("eight_faults")
EXPECTED = [
    ("contract.enum", "authentication.token_config.token_format", "JWT"),
    ("contract.unknown-field", "services.orchestrator.k8s_config.replica", "replica"),
    ("contract.value", "services.orchestrator.k8s_config.port", "99999"),
    ("contract.type", "services.gitea.auto_start", "yes"),
    ("contract.missing-field", "services.custom_services.billing.k8s_config.image", "k8s_config"),
    ("rule.deployment-config", "services.custom_services.mail.deployment", "remote"),
    ("contract.type", "waive[1].reason", "12"),
    ("contract.unknown-field", "security.audit_loging", "audit_loging"),
]


@pytest.mark.parametrize("name", ["faults.yaml", "faults.toml", "faults.json"])
def test_each_fault_is_located(name):
    found = [one for one in provctl.validate(SAMPLES / name) if one.severity == "error"]
    assert [(one.code, one.path) for one in found] == [(code, path) for code, path, _ in EXPECTED]
    lines = (SAMPLES / name).read_text().splitlines()
    for error, (_, _, text) in zip(found, EXPECTED, strict=True):
        assert lines[error.line - 1][error.column - 1 :].lstrip('"').startswith(text)


@pytest.mark.parametrize("name", ["faults.yaml", "faults.toml", "faults.json"])
def test_the_text_report(run, monkeypatch, snapshot, name):
    monkeypatch.chdir(SAMPLES)
    code, out, err = run("validate", name)
    assert (code, out) == (1, "")
    assert err == snapshot


def test_the_json_report_is_all_of_standard_output(run):
    code, out, err = run("validate", SAMPLES / "faults.yaml", "--report", "json")
    diagnostics = json.loads(out)["diagnostics"]
    assert (code, err) == (1, "")
    assert [one["path"] for one in diagnostics if one["severity"] == "error"] == [
        path for _, path, _ in EXPECTED
    ]


@pytest.mark.parametrize(
    ("settings", "hint"),
    [
        ("security: {audit_logging: yes}", "write `true`"),
        ("security: {audit_logging: 'false'}", "write `false`, without quotes"),
        ("description: 2.10", 'quote it: "2.10"'),
        ("description: 4e512", 'quote it: "4e512"'),
        ("services: {orchestrator: {local_config: {port: '8080'}}}", "drop the quotes"),
        ("services: {orchestrator: {deployment: Local}}", "did you mean `local`?"),
        ("services: {orchestrator: {k8s_config: {Replicas: 3}}}", "did you mean `replicas`?"),
        ("services: {gitea: {autoStart: true}}", "did you mean `auto_start`?"),
        (
            "services: {orchestrator: {port: 1}}",
            "did you mean `services.orchestrator.local_config.port`?",
        ),
        ("services: {gitea: {local_config: {env: {}}}}", "did you mean `services.gitea.env`?"),
        ("services: {web: {deployment: k8s}}", "did you mean `services.custom_services.web`?"),
        ("audit_logging: true", "did you mean `security.audit_logging`?"),
        (
            "services: {orchestrator: {Replicas: 3}}",
            "did you mean `services.orchestrator.k8s_config.replicas`?",
        ),
        ("waive: {rule: a}", "make it an item of a list: `- ` in YAML, `[[…]]` in TOML"),
        ("extends: [.]", "this is a folder: name a file in it"),
        ("resources: [{kind: Job, metadata: {name: a}}]", "add `apiVersion`: `batch/v1`"),
        ("resources: [{kind: X, metadata: {name: a}}]", "add `apiVersion`, such as `v1`"),
        (
            "resources: [{apiVersion: v1, kind: Deployment, metadata: {name: a}}]",
            "set `apiVersion` to `apps/v1`",
        ),
        ("mode: enterprize", "did you mean `enterprise`?"),
        ("mode: prod", "the modes are solo, multi_user, cicd, enterprise"),
    ],
)
def test_hints(write, settings, hint):
    found = provctl.validate(write("workspace.yaml", settings))
    assert [one.help for one in found if one.severity == "error"] == [hint]


@pytest.mark.parametrize(
    "service",
    [
        "{deployment: k8s, k8s_config: {imag: a.dev/a:1}}",
        "{deployment: k8s, k8s_confg: {image: a.dev/a:1}}",
        "{imag: a.dev/a:1, deployment: k8s, k8s_config: {}}",
        "{image: a.dev/a:1, replicas: 2, deployment: k8s}",
        "{imag: a.dev/a:1}",
        "{deploymnt: k8s, k8s_config: {image: a.dev/a:1}}",
        "{deployment: k9s, k8s_config: {}}",
        "{deployment: k8s, k8s_config: 3}",
        "{deployment: k8s, k8s_config: {image: a.dev/a:1, resources: {cpu_request: '1', cpu_limit: x}}}",
        "{deployment: k8s, k8s_config: {image: a.dev/a:1, resources: {cpu_request: '1', cpu_limt: '2'}}}",
        "{deployment: k8s, k8s_config: {image: !ref x}}",
        "[]",
    ],
)
def test_one_mistake_is_one_error(write, service):
    found = provctl.validate(write("w.yaml", f"services: {{custom_services: {{web: {service}}}}}"))
    assert len([one for one in found if one.severity == "error"]) == 1


@pytest.mark.parametrize(
    "field", ["mode", "description", "extends", "security.audit_logging", "workspaces.isolation"]
)
def test_a_number_too_long_for_python_to_print_is_a_fault_like_any_other(write, field):
    found = provctl.validate(write("workspace.yaml", ""), settings=f"{field}={'9' * 5000}")
    assert sum(one.severity == "error" for one in found) == (field != "description")


def test_the_help_for_a_stray_key_lists_what_one_writes_in_a_workspace(write):
    hint = only_error(write("workspace.yaml", "colour: red")).help
    assert all(f"`{key}`" in hint for key in ("mode", "extends", "policies", "modes", "waive"))


@pytest.mark.parametrize(
    "first",
    [
        "mode: prod #! contract.enum",
        "mdoe: cicd #! contract.unknown-field",
        "mode: #! input.blank-value",
    ],
)
def test_an_unknown_mode_hides_only_what_depends_on_the_mode(write, first):
    text = f"""{first}
services:
  orchestrator: {{deployment: k8s, k8s_config: {{replicas: 3}}}} # solo alone has no image
  custom_services:
    a: {{}} #! contract.missing-field
    b: {{deployment: remote}} #! rule.deployment-config
"""
    path = write("workspace.yaml", text)
    assert errors() == marked(path)


def test_misspelt_policies_hide_nothing(write):
    text = """polices: [] #! contract.unknown-field
services: {custom_services: {a: {}}} #! contract.missing-field"""
    path = write("workspace.yaml", text)
    assert errors() == marked(path)


@pytest.mark.parametrize("options", [(), ("--set", "name=b"), ("--mode", "cicd")])
def test_what_no_line_causes_is_shown_at_the_file_without_an_excerpt(write, run, options):
    write("workspace.yaml", "name: a\ndescription: d" + "\nmode: solo" * ("--mode" in options))
    _, place, *rest = run("validate", *options).err.splitlines()
    assert place == "  --> workspace.yaml:1:1"
    assert not any("^" in line for line in rest)


def test_a_record_without_a_key_is_underlined_on_its_first_line_only(write):
    write("workspace.toml", '[[waive]]\nrule = "placeholder"\npath = "services"')
    assert only_error().span.text == "[[waive]]"
