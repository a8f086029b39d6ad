import dataclasses
import gc
import json
import pickle
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pydantic
import pytest

import provctl

TEAM = Path(__file__).parents[2] / "examples/team"
REPLICAS = "services.orchestrator.k8s_config.replicas"
DEEP = "let rec count = fun n => if n == 0 then 0 else 1 + count (n - 1) in count 20000"
ENDLESS = "let rec f = fun n => if n == 0 then 1 else f (n - 1) + f (n - 1) in f 99"


def codes(diagnostics):
    return [one.code for one in diagnostics]


def test_every_public_name_exists_and_is_documented():
    page = (TEAM.parent.parent / "docs/python.md").read_text("utf-8")
    for name in provctl.__all__:
        assert getattr(provctl, name) and (f"`{name}" in page or name == "__version__")
    assert not hasattr(provctl, "resolve")


@pytest.mark.parametrize("name", ["dev", "staging", "production"])
def test_data_and_model_hold_the_rendered_config(run, name):
    config = json.loads(run("render", TEAM / name, "--target", "config", "--format", "json").out)
    workspace = provctl.load(TEAM / name)
    assert workspace.data == config
    assert workspace.model().model_dump(mode="json", by_alias=True, exclude_unset=True) == config


def test_data_is_plain_and_the_callers_own(write):
    write("workspace.ncl", "{ services.gitea.config = { ratio = 1 / 4, level = 'high } }")
    workspace = provctl.load()
    config = workspace.data["services"]["gitea"]["config"]
    assert [(type(one), one) for one in config.values()] == [(float, 0.25), (str, "high")]
    config["ratio"] = 1
    assert workspace.explain("services.gitea.config.ratio").value == 0.25
    assert workspace.model().services.gitea.config["ratio"] == 0.25


def test_a_mode_alone_with_settings_and_warnings(write):
    workspace = provctl.load(mode="multi-user", settings=[f"{REPLICAS}=5"])
    assert (workspace.mode, codes(workspace.warnings)) == ("multi_user", ["rule.placeholder"])
    assert workspace.model().services.orchestrator.k8s_config.replicas == 5


def test_the_model_and_the_explanation_are_frozen():
    workspace = provctl.load(TEAM / "production")
    with pytest.raises(pydantic.ValidationError, match="frozen"):
        workspace.model().services.orchestrator.k8s_config.replicas = 1
    why = workspace.explain(REPLICAS)
    assert isinstance(why, provctl.Explanation) and isinstance(why.origin, provctl.Origin)
    assert (why.value, why.origin.layer, why.default) == (3, "mode", 1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        why.value = 1
    with pytest.raises(provctl.ProvctlError, match=r"input\.usage") as raised:
        workspace.explain(REPLICAS[:-1])
    assert REPLICAS in raised.value.diagnostics[0].help


def test_one_exception_carries_what_validate_returns(write, capsys):
    write("workspace.yaml", "nmae: a\nsecurity: {audit_logging: 1}")
    found = provctl.validate()
    assert [(one.line, one.path) for one in found if one.severity == "error"] == [
        (1, "nmae"),
        (2, "security.audit_logging"),
    ]
    for call in (provctl.load, provctl.render):
        with pytest.raises(provctl.ProvctlError, match=r"workspace\.yaml:1:1") as raised:
            call()
        assert raised.value.diagnostics == found
        assert pickle.loads(pickle.dumps(raised.value)).diagnostics == found
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "code"),
    [
        (lambda: provctl.load("absent"), "input.usage"),
        (lambda: provctl.load(mode="absent"), "input.usage"),
        (lambda: provctl.load(settings="no equals sign"), "input.usage"),
        (lambda: provctl.validate(), "input.usage"),
        (lambda: provctl.render(target="helm"), "input.usage"),
        (lambda: provctl.evaluate("1 +"), "syntax.unexpected"),
        (lambda: provctl.evaluate("fun x => x"), "export.not-data"),
    ],
)
def test_a_wrong_request_raises_the_same_exception(write, call, code):
    with pytest.raises(provctl.ProvctlError) as raised:
        call()
    assert [one.code for one in raised.value.diagnostics] == [code]


def test_render_gives_the_files_that_the_command_writes(write, run):
    files = provctl.render(TEAM / "staging")
    assert list(Path().iterdir()) == []
    run("render", TEAM / "staging", "--out", "out")
    assert files and all(Path("out", name).read_text() == text for name, text in files.items())


def test_threads_get_the_results_of_one():
    shared = provctl.load(TEAM / "production")
    calls = [
        lambda: provctl.load(TEAM / "dev").data,
        lambda: provctl.load(TEAM / "staging", "enterprise").data,
        lambda: codes(provctl.validate(TEAM / "dev", all_modes=True)),
        lambda: provctl.render(TEAM / "production"),
        lambda: provctl.evaluate(DEEP),
        lambda: shared.explain("."),
        shared.model,
    ]
    limit = sys.getrecursionlimit()
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda call: call(), calls * 2))
    assert together == [call() for call in calls] * 2
    assert sys.getrecursionlimit() == limit


def test_one_threads_timeout_is_its_own():
    with ThreadPoolExecutor(2) as pool:
        slow = pool.submit(provctl.evaluate, ENDLESS, timeout=0.1)
        assert pool.submit(provctl.evaluate, DEEP).result() == 20000
        assert codes(slow.exception().diagnostics) == ["limit.time"]


def test_the_host_is_left_as_it_was(write):
    def state():
        handlers = [signal.getsignal(number) for number in signal.valid_signals()]
        collector = gc.isenabled(), gc.get_threshold(), gc.get_freeze_count()
        return sys.getrecursionlimit(), handlers, collector, Path.cwd()

    before = state()
    workspace = provctl.load(TEAM / "production")
    workspace.explain("."), workspace.model(), provctl.render(), provctl.validate(TEAM)
    assert provctl.evaluate(DEEP) == 20000
    with pytest.raises(provctl.ProvctlError, match=r"limit\.time"):
        provctl.evaluate(ENDLESS, timeout=0.1)
    assert state() == before


def test_the_first_use_may_come_from_several_threads_and_changes_nothing(write):
    program = """
import gc, signal, sys
from concurrent.futures import ThreadPoolExecutor
state = lambda: (sys.getrecursionlimit(), gc.get_threshold(), signal.getsignal(signal.SIGINT))
before = state()
import provctl
use = lambda mode: provctl.load(mode=mode).explain("mode").value * bool(provctl.render(mode=mode))
print(*ThreadPoolExecutor(4).map(use, sys.argv[1:]), state() == before)
"""
    modes = ["solo", "multi_user", "cicd", "enterprise"]
    done = subprocess.run([sys.executable, "-c", program, *modes], capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == ([*modes, "True"], "")
