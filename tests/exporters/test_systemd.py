"""Whose unit a service gets, and what that may write and mount."""

import pytest
import yaml


def app(local=(), **settings):
    return {"image": "a:1", "local_config": {"binary_path": "/opt/app", **dict(local)}, **settings}


@pytest.fixture
def units(render):
    """The lines of each unit by its service's name, and the notes."""

    def units(**services):
        workspace = {"platform": False, "services": {"custom_services": services}}
        result = render(workspace, "--target", "systemd")
        texts = f"\n{result.out}".split("\n# ")[1:]
        return dict(zip(sorted(services), map(str.splitlines, texts), strict=True)), result.err

    return units


def test_a_system_unit_writes_below_the_platforms_home_and_never_roots(files):
    rendered = files(
        {
            "mode": "cicd",
            "services": {"orchestrator": {"local_config": {"binary_path": "/opt/app"}}},
            "security": {"audit_log_path": "logs/audit.log"},
        }
    )
    unit = rendered["systemd/provisioning-orchestrator.service"]
    settings = yaml.safe_load(rendered["services/orchestrator/config.yaml"])
    assert "User=provisioning" in unit and "%h" not in unit
    assert settings["security"]["audit_log_path"] == "/var/lib/provisioning/logs/audit.log"
    cache = settings["extensions"]["oci_registry"]["cache_dir"]
    for folder in ("provisioning/logs", cache.removeprefix("/var/lib/")):
        assert f"\nStateDirectory={folder}\n" in unit


@pytest.mark.parametrize(
    "service",
    [
        app({"binary_path": "bin/app"}),
        app({"data_dir": "~/app"}, working_dir="/srv"),
        app(volumes={"notes": {"type": "host", "source": "~/notes", "path": "/notes"}}),
    ],
)
def test_whatever_lies_in_the_home_folder_makes_it_a_users_unit(units, service):
    lines = units(a=service)[0]["a"]
    assert lines[0].startswith("~/.config/systemd/user/") and "%h" in "".join(lines)


def test_a_unit_does_not_take_a_volume_from_another_user(units):
    borrowed = {"data": {"from": "a", "path": "/in", "read_only": True}}
    lines, notes = units(
        a=app(volumes={"data": {"path": "/data"}}),
        b=app(volumes=borrowed, security={"user": 1234}),
    )
    assert "StateDirectory=provisioning/a/data" in set(lines["a"]) - set(lines["b"])
    assert "BindReadOnlyPaths=/var/lib/provisioning/a/data:/in" in lines["b"]
    assert "needs: the user 1234; /var/lib/provisioning/a/data to exist" in notes


def test_a_borrowed_data_folder_is_the_owners(units):
    borrowed = {"data": {"from": "a", "path": "/in"}}
    lines, _ = units(a=app({"data_dir": "/var/lib/shop"}), b=app(volumes=borrowed))
    assert "BindPaths=/var/lib/shop:/in" in lines["b"]


def test_a_volume_out_of_reach_gets_a_note(units):
    lines, notes = units(
        a=app({"binary_path": "~/app"}, volumes={"data": {"path": "/data"}}),
        b=app(volumes={"data": {"from": "a", "path": "/in"}}),
    )
    assert not any("/in" in line.split(":") for line in lines["b"])
    assert "cannot mount a volume of a container or of another user, in: b" in notes


def test_an_init_step_may_take_as_long_as_it_needs(units):
    lines, _ = units(a=app(init={"migrate": {"command": ["/opt/migrate"]}}))
    assert {"ExecStartPre=/opt/migrate", "TimeoutStartSec=infinity"} <= set(lines["a"])


def test_an_init_step_may_run_as_root(units):
    lines, notes = units(a=app(init={"fix": {"command": ["/opt/fix"], "security": {"user": 0}}}))
    assert "ExecStartPre=+/opt/fix" in lines["a"] and "init step" not in notes


def test_a_colon_in_a_mounted_path_is_no_separator(units):
    lines, _ = units(a=app(volumes={"a": {"type": "host", "source": "/mnt/a:b", "path": "/c"}}))
    assert 'BindPaths="/mnt/a:b":/c' in lines["a"]
