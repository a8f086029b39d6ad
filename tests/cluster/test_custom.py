"""Where CRDs come from, and how their faults read. tests/integration/ has the server's verdicts."""

import json

import pytest

from tests.cluster.support import POD, WIDGET, check, crd, summary
from tests.support import in_process

LARGE = WIDGET + "spec:\n  size: 4\n"


@pytest.fixture
def judge(write):
    """The diagnostics of a `spec` under rules: `judge({"a": 1}, {"rule": "self.a > 1"})`."""

    def judge(spec, *rules, **properties):
        properties = properties or {name: {"type": "integer"} for name in spec}
        schema = {"type": "object", "properties": properties, "x-kubernetes-validations": rules}
        lines = [f"  {name}: {json.dumps(value)}\n" for name, value in spec.items()]
        widget = write("w.yaml", f"{WIDGET}spec:\n{''.join(lines)}")
        return check(widget, crd=write("crd.json", crd(schema)))

    return judge


@pytest.mark.parametrize(
    "arguments",
    [
        ["--contract", "kubernetes", "--crd", "crds/widget.json", "w.yaml"],
        ["--contract", "kubernetes", "--crd", "crds", "--crd", "list.yaml", "w.yaml"],
        ["--contract", "kubernetes", "--crd", "list.yaml", "w.yaml"],
        ["--contract", "kubernetes", "w.yaml", "crds"],
        ["--contract", "crds/widget.json", "w.yaml"],
    ],
)
def test_each_way_to_give_a_crd_runs_its_rules(run, write, arguments):
    write("crds/widget.json", crd())
    write("crds/notes.yaml", "not: [a CRD")
    write("list.yaml", f"apiVersion: v1\nkind: List\nitems:\n- {json.dumps(json.loads(crd()))}")
    write("w.yaml", LARGE)
    code, out, _ = run("validate", *arguments, "--report", "json")
    [fault] = json.loads(out)["diagnostics"]
    assert (code, fault["code"], fault["line"]) == (1, "contract.cel", 4)
    assert fault["message"] == "spec: too large"


def test_workers_find_a_crd_among_the_other_workers_files(write):
    write("m/a.json", crd())
    for number in range(60):
        write(f"m/w{number}.yaml", LARGE)
    done = in_process("validate", "--contract", "kubernetes", "m", "-j", "2", "--report", "json")
    assert [one["code"] for one in json.loads(done.stdout)["diagnostics"]] == ["contract.cel"] * 60


def test_a_custom_resource_in_a_list_is_checked(write):
    text = "apiVersion: v1\nkind: List\nitems:\n- " + LARGE.replace("\n", "\n  ")
    [fault] = check(write("l.yaml", text), crd=write("crd.json", crd()))
    assert (fault.code, fault.line, fault.path) == ("contract.cel", 7, "items[0].spec")


def test_a_file_of_crds_refuses_other_kinds(write):
    found = check(write("p.yaml", POD), contract=write("crd.json", crd()))
    assert summary(found)[0] == ("p.yaml", 1, "error", "contract.enum")


@pytest.mark.parametrize(
    ("version", "kind", "severity", "code", "hint"),
    [
        ("other.dev/v1", "Thing", "warning", "contract.unchecked", "--crd"),
        ("acme.dev/v1", "Widgit", "warning", "contract.unchecked", "`Widget`"),
        ("acme.dev/v1", "Thing", "warning", "contract.unchecked", "--crd"),
        ("acme.deb/v1", "Widget", "warning", "contract.unchecked", "`acme.dev`"),
        ("acme.dev/v1", "widget", "error", "contract.enum", "`Widget`"),
        ("acme.dev/v0", "Widget", "error", "contract.enum", "`acme.dev/v1`"),
        ("networking.k8s.oi/v1", "Ingress", "error", "contract.enum", "`networking.k8s.io/v1`"),
        ("netwroking.k8s.io/v1", "Ingress", "error", "contract.enum", "`networking.k8s.io/v1`"),
        ("networking.k8.io/v1", "Ingress", "error", "contract.enum", "`networking.k8s.io/v1`"),
        ("rbac.k8s.io/v1", "Role", "error", "contract.enum", "`rbac.authorization.k8s.io/v1`"),
        ("app/v1", "Deploymnt", "error", "contract.enum", "has a dot"),
        ("apps.kruise.io/v1", "StatefulSet", "warning", "contract.unchecked", "--crd"),
        (
            "autoscaling.k8s.io/v1",
            "VerticalPodAutoscaler",
            "warning",
            "contract.unchecked",
            "--crd",
        ),
    ],
)
def test_an_object_that_no_crd_serves(write, version, kind, severity, code, hint):
    text = f"apiVersion: {version}\nkind: {kind}\nmetadata: {{name: one}}\n"
    [fault] = check(write("w.yaml", text), crd=write("crd.json", crd()))
    line = 2 if version == "acme.dev/v1" else 1
    assert (fault.severity, fault.code, fault.line) == (severity, code, line)
    assert hint in fault.help
    assert ("no kind" in fault.message) == (line == 2)


def test_a_file_without_crds_and_a_malformed_crd_are_errors(write):
    write("w.yaml", LARGE)
    assert [one.code for one in check("w.yaml", crd=write("p.yaml", POD))] == [
        "import.not-a-schema"
    ]
    [fault] = check("w.yaml", crd=write("crd.json", crd({"type": "objet"})))
    assert (fault.code, fault.file, fault.span.text) == (
        "import.invalid-schema",
        "crd.json",
        '"type"',
    )


def test_a_rule_chooses_its_place_and_words(judge):
    rule = {"rule": "self.low <= self.high", "message": "fixed", "fieldPath": "['low']"}
    spec = {"high": 1, "low": 2}
    [fault] = judge(spec, rule | {"messageExpression": "'at most ' + string(self.high)"})
    assert (fault.line, fault.message) == (6, "spec.low: at most 1")
    assert judge(spec, rule | {"messageExpression": "self.nope"})[0].message == "spec.low: fixed"
    assert "`self.low < 0`" in judge(spec, {"rule": "self.low < 0"})[0].message


def test_a_rule_that_reads_an_absent_field_refuses(judge):
    [fault] = judge({"a": 1}, {"rule": "self.b > 0"})
    assert (fault.severity, fault.code) == ("error", "contract.cel")
    assert "there is no `b`" in fault.message


def test_rules_for_updates_are_skipped(judge):
    assert judge({"a": 1}, {"rule": "self.a > oldSelf.a"}) == []
    optional = {"rule": "oldSelf.hasValue() || self.a > 1", "optionalOldSelf": True}
    in_text = {"rule": "'oldSelf' == ''"}
    assert [one.code for one in judge({"a": 1}, optional, in_text)] == ["contract.cel"] * 2


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("self.a.frobnicate()", "`frobnicate` is not known"),
        ("self.a +", "Syntax error"),
        ("self.a", "neither true nor false"),
        (f"{[0] * 25}.all(x, " * 3 + "true)))", "more than 10,000 steps"),
        ("['ab']" + ".map(a, a + a)" * 40 + " == []", "too large a value"),
        ("['ab']" + ".map(a, a.replace('', a))" * 6 + " == []", "too large a value"),
        ("'ab'" + ".replace('', 'abcdefgh')" * 12 + " == ''", "too large a value"),
    ],
)
def test_a_rule_that_cannot_be_run_is_a_warning_that_names_it(judge, rule, reason):
    [fault] = judge({"a": 1}, {"rule": rule})
    assert (fault.severity, fault.code) == ("warning", "contract.unchecked")
    assert f"`{rule[:150]}" in fault.message
    assert reason in fault.message


def test_a_faulty_field_silences_only_the_rules_that_read_it(judge):
    found = judge(
        {"a": "one", "b": 0}, {"rule": "self.a == 1"}, {"rule": "self.b > 0", "message": "m"}
    )
    assert [(one.code, one.path) for one in found] == [
        ("contract.cel", "spec"),
        ("contract.type", "spec.a"),
    ]


def test_a_message_does_not_give_away_a_password(judge):
    rule = {"rule": "false", "messageExpression": "'bad: ' + self.pin"}
    [fault] = judge({"pin": "Zq9hunterXk"}, rule, pin={"type": "string", "format": "password"})
    assert fault.message.startswith("spec: bad: ")
    assert "Zq9hunterXk" not in fault.message


def test_a_malformed_pattern_is_a_warning(judge):
    [fault] = judge({"a": "x"}, a={"type": "string", "pattern": "(?=x)"})
    assert (fault.severity, fault.code, fault.line) == ("warning", "contract.unchecked", 5)


@pytest.mark.parametrize(
    ("rule", "line"),
    [
        ("self.all(x, x.a > 0)", 6),
        ("self.all(x, x.b > 0)", 6),
        ("self.all(x, x.a >= size(self) - 1)", 4),
        ("self.all(i, x, i == 0 || x.a > 0)", 4),
    ],
)
def test_a_rule_for_each_item_points_at_the_one_that_breaks_it(write, rule, line):
    items = {"type": "object", "properties": {"a": {"type": "integer"}, "b": {"type": "integer"}}}
    schema = {"type": "array", "items": items, "x-kubernetes-validations": [{"rule": rule}]}
    widget = write("w.yaml", WIDGET + "spec:\n- {a: 1, b: 1}\n- {a: 0}\n")
    [fault] = check(widget, crd=write("crd.json", crd(schema)))
    assert (fault.code, fault.path, fault.line) == ("contract.cel", "spec", line)


def test_a_quantitys_pattern_is_put_in_words(judge):
    decimal = r"(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))"
    pattern = f"^{decimal}(([KMGTPE]i)|[numkMGTPE]|([eE]{decimal}))?$"
    [fault] = judge({"a": "1GB"}, a={"x-kubernetes-int-or-string": True, "pattern": pattern})
    assert fault.code == "contract.type"
    assert "expected a quantity such as" in fault.message
