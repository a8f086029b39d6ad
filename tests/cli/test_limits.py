"""Each limit, in a process of its own with 1 GiB of memory and a minute of processor time."""

import sys

import pytest

from tests.support import in_process

resource = pytest.importorskip("resource")

SPIN = "let rec spin = fun n => if n == 0 then 0 else spin (n - 1) + spin (n - 1) in spin 99"
DOUBLE = "let rec double = fun n x => if n == 0 then x else double (n - 1) (%s) in double %s %s"
HOARD = 'let all = std.array.generate (fun i => "%{text}%{i}") 1000 in std.deep_seq all all'
QUOTED = '"a"'
ALIASES = "x-0: &a0 [x, x]\n" + "".join(
    f"x-{level}: &a{level} [*a{level - 1}, *a{level - 1}]\n" for level in range(1, 40)
)
CASES = {
    "file size": ("workspace.yaml", lambda: "#" * (64 * 2**20 + 1), "limit.file-size"),
    "YAML nesting": ("workspace.yaml", "a: " + "[" * 200_000, "limit.nesting"),
    "JSON nesting": ("workspace.json", '{"a":' * 200_000, "limit.nesting"),
    "TOML nesting": ("workspace.toml", "a = " + "[" * 200_000, "limit.nesting"),
    "TOML keys": ("workspace.toml", "a." * 2_000 + "a = 1", "limit.nesting"),
    "Nickel nesting": ("workspace.ncl", "(" * 200_000, "limit.nesting"),
    "an endless record": ("workspace.ncl", "let rec r = { config = r } in r", "limit.nesting"),
    "aliases": ("workspace.yaml", ALIASES, "limit.aliases"),
    "an anchor inside itself": ("workspace.yaml", "a: &a [*a]", "input.alias"),
    "recursion": ("workspace.ncl", "let rec f = fun n => 1 + f n in f 0", "limit.recursion"),
    "recursion in a field": (
        "workspace.ncl",
        "{ name = let rec f = fun n => f [n] in f 0 }",
        "limit.memory",
    ),
    "an array": ("workspace.ncl", "{ name = std.array.range 0 1e12 }", "limit.array"),
    "a doubled array": ("workspace.ncl", DOUBLE % ("x @ x", 99, "[1]"), "limit.array"),
    "a doubled string": ("workspace.ncl", DOUBLE % ('"%{x}%{x}"', 99, QUOTED), "limit.string"),
    "a squared number": ("workspace.ncl", DOUBLE % ("x * x", 99, 3), "limit.number"),
    "a literal number": ("workspace.ncl", "{ name = 1e999999999 }", "limit.number"),
    "a number in data": ("workspace.json", '{"description": 1e999999999}', "limit.number"),
    "memory": (
        "workspace.ncl",
        f"let text = {DOUBLE % ('x ++ x', 24, QUOTED)} in {HOARD}",
        "limit.memory",
    ),
    "a cycle of extends": ("workspace.yaml", "extends: [workspace.yaml]", "import.cycle"),
    "a cycle of imports": ("workspace.ncl", 'import "workspace.ncl"', "import.cycle"),
}


def capped(*arguments):
    def cap():
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    return in_process(*arguments, preexec_fn=cap)


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_comes_an_error(write, name):
    path, text, code = CASES[name]
    done = capped("validate", write(path, text() if callable(text) else text))
    assert done.returncode == 1, done.stderr[-1000:]
    assert f"error[{code}" in done.stderr
    assert f"--> {path}:" in done.stderr
    assert len(done.stderr) < 5_000


def test_time_runs_out_for_one_input_and_the_others_are_still_checked(write):
    write("a/workspace.ncl", f"{{ name = {SPIN} }}")
    write("b/workspace.yaml", "colour: red")
    done = capped("validate", "--timeout", "2")
    assert done.returncode == 1
    assert "error[limit.time]" in done.stderr
    assert "error[contract.unknown-field]" in done.stderr


def test_deep_data_and_deep_calls_within_the_limits_work(write):
    depth = "let rec f = fun n => if n == 0 then 0 else 1 + f (n - 1) in f 100000"
    write("base.ncl", f"{{ services.orchestrator.env.DEPTH = {depth} }}")
    config = "{a: " * 490 + "1" + "}" * 490
    write(
        "workspace.yaml", f"extends: [base.ncl]\nservices: {{orchestrator: {{config: {config}}}}}"
    )
    done = capped("render", "--target", "config", "--format", "json")
    assert done.returncode == 0, done.stderr
    assert '"DEPTH": "100000"' in done.stdout


def test_regular_expressions_take_linear_time(write):
    write("c.ncl", '{ a | std.string.Matches "^(a+)+$" }')
    done = capped("validate", "--contract", "c.ncl", write("a.yaml", f"a: {'a' * 100_000}b"))
    assert "error[contract.value]" in done.stderr


def test_a_hundred_faults_of_a_file_are_shown_and_the_rest_counted(write):
    done = capped("validate", write("w.yaml", "".join(f"zz{n}: 1\n" for n in range(5_000))))
    assert done.stderr.count("error[") <= 100
    assert "5,000 errors" in done.stderr
