"""What every command has: help with examples, `--quiet`, and completion."""

import pytest

from provctl.cli.app import provctl

MODES = ["solo", "multi_user", "cicd", "enterprise"]
WEB = "services.custom_services.web"


@pytest.mark.parametrize("name", provctl.commands)
def test_help_has_examples_and_quiet(run, name):
    code, out, _ = run(name, "-h")
    assert code == 0 and "-q, --quiet" in out
    assert f"provctl {name}" in out.partition("Examples:")[2]


@pytest.fixture
def complete(write, capfd, monkeypatch):
    """What click tells bash to offer at the end of a command line."""
    from provctl.cli import run

    write("ws/workspace.yaml", "services: {custom_services: {web: {config: {$(odd): 1, a: 2}}}}")
    write("broken/workspace.yaml", "a: [")

    def complete(line):
        monkeypatch.setenv("_PROVCTL_COMPLETE", "bash_complete")
        monkeypatch.setenv("COMP_WORDS", f"provctl {line}")
        monkeypatch.setenv("COMP_CWORD", str(len(line.split(" "))))
        assert run([]) == 0
        out, err = capfd.readouterr()
        assert err == ""
        return [row.removeprefix("plain,") for row in out.split()]

    return complete


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("ex", ["explain"]),
        *[(f"{name} --mode ", MODES) for name in ("validate", "render", "explain", "diff", "init")],
        ("render --mode e", ["enterprise"]),
        ("diff solo m", ["file,m", "multi_user"]),
        ("validate --contract kub", ["file,kub", "kubernetes"]),
        ("explain se", ["services", "security"]),
        ("explain security.audit", ["security.audit_logging", "security.audit_log_path"]),
        ("explain security.s", ["security.secret_provider", "security.secret_provider.provider"]),
        ("explain nothing.", []),
        ("explain ..", []),
        ("render --set se", ["services.", "security."]),
        ("render --set workspaces.is", ["workspaces.isolation="]),
        ("render --set workspaces.isolation=s", ["workspaces.isolation=strict"]),
        ("render --set security.audit_logging=t", ["security.audit_logging=true"]),
        ("render --set nothing=", []),
        (f"render ws --set {WEB}.config.", [f"{WEB}.config.a="]),
        (f"validate workspace ws --set {WEB}.config.", [f"{WEB}.config.a="]),
        ("render broken --set na", ["name="]),
        ("render absent --set na", ["name="]),
    ],
)
def test_completion(complete, line, offered):
    assert complete(line) == offered


def test_the_fields_are_those_of_the_workspace_here(complete, monkeypatch):
    monkeypatch.chdir("ws")
    assert complete("explain services.custom_services.")[:2] == [WEB, f"{WEB}.deployment"]
