import json
import re

import pytest

from provctl import formats
from provctl.core.diagnostics import Diagnostic, Related
from provctl.core.source import Source, Span
from provctl.reports import format_report
from provctl.reports.text import summary

KINDS = ("text", "json", "sarif", "github")


def marked(text, name="workspace.yaml"):
    """The span between « and »."""
    source = Source(name, text.replace("«", "").replace("»", ""))
    return Span(source, text.index("«"), text.index("»") - 1)


def fault(text, help=None, message="this is wrong", name="workspace.yaml"):
    return Diagnostic("contract.type", message, marked(text, name), help=help)


UNKNOWN_FIELD = Diagnostic(
    "contract.unknown-field",
    "`replica` is not a field of services.orchestrator.k8s_config",
    marked("\n" * 6 + "      «replica»: 3\n", "teams/acme/workspace.yaml"),
    ("services", "orchestrator", "k8s_config", "replica"),
    "did you mean `replicas`?",
)
EXAMPLES = [
    UNKNOWN_FIELD,
    Diagnostic(
        "rule.request-above-limit",
        "the request is above its limit",
        marked("cpu_request: «2»", "my team/é.yaml"),
        related=(Related("the limit", marked("\n" * 120 + "cpu_limit: «1»", "base.yaml")),),
        severity="warning",
    ),
    Diagnostic("export.null", "TOML has no null", steps=("a", 0), help="remove it\nor use YAML"),
]


def test_the_text_layout():
    assert format_report([UNKNOWN_FIELD], "text") == (
        "error[contract.unknown-field]: `replica` is not a field of"
        " services.orchestrator.k8s_config\n"
        "  --> teams/acme/workspace.yaml:7:7\n"
        "   |\n"
        " 7 |       replica: 3\n"
        "   |       ^^^^^^^ did you mean `replicas`?\n"
    )


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind(kind, snapshot):
    assert re.sub(r'(?<="version": ")0[^"]*', "x", format_report(EXAMPLES, kind)) == snapshot


def test_excerpts(snapshot):
    cases = {
        "tabs and wide characters": "\t名前: e\u0301 «値😀» x",
        "control characters": "a: \x1b[2J\u202e «b\x07»",
        "nothing there": "port:«»\nb: 1",
        "the end of the file": "a: [1\n«»",
        "three lines": "a:\n  «b: 1\n\n  c: 2»\nd: 3",
        "many lines": "a: «[\n  1,\n  2,\n  3,\n]» # end",
        "a long line": "a: [" + "1, " * 500 + "«x»" + ", 2" * 500 + "]",
        "a long span": "a: «" + "x" * 500 + "»",
        "after a secret": "{password: a-very-long-password, port: «x»}",
        "inside a secret": "password: ab«c»d",
        "an empty file": "«»",
    }
    found = [fault(text, message=title) for title, text in cases.items()]
    found.append(fault("a: «b»", "help that is long " * 6, "a message with\n\x1b[31m in it"))
    assert format_report(found, "text") == snapshot


def test_colour_adds_nothing_but_colour():
    coloured = format_report(EXAMPLES, "text", color=True)
    assert "\x1b[1;31merror[contract.unknown-field]" in coloured
    assert re.sub(r"\x1b\[[0-9;]*m", "", coloured) == format_report(EXAMPLES, "text")


def test_text_shows_a_hundred_for_each_file_and_then_a_count():
    found = [fault("«a»", name="a.yaml")] * 130 + [fault("«b»", name="b.yaml")] * 100
    report = format_report(found, "text")
    assert (report.count("a.yaml:"), report.count("b.yaml:")) == (100, 100)
    assert re.findall(r"and \d+ more in \S+;", report) == ["and 30 more in a.yaml;"]
    assert len(json.loads(format_report(found, "json"))["diagnostics"]) == 230


@pytest.mark.parametrize("kind", KINDS)
def test_no_report_tells_a_secret_or_its_length(kind):
    reports = {
        format_report([fault(f"password: «{secret}»", f"not {secret}", f'got "{secret}"')], kind)
        for secret in ("hunter2", "correct-horse-battery-staple", "x" * 500)
    }
    assert len(reports) == 1


def test_a_window_on_a_long_line_does_not_open_inside_a_secret():
    text = "{password: " + "z" * 300 + ", port: «x», token: " + "z" * 300 + "}"
    assert "z" not in format_report([fault(text)], "text")


def test_faults_of_a_file_as_a_user_sees_them(snapshot):
    text = b"mode: 0640\ntoken: !vault abc\nenv: {A: 1, PASSWORD: hunter2, A: .inf}\n"
    (document,) = formats.read(formats.decode(text, "workspace.yaml"), "yaml")
    assert format_report(document.faults, "text") == snapshot


def test_github_annotations_cannot_be_broken_out_of():
    hostile = fault("«a»", message="100%\r\n::add-mask::x\x1b", name="a,b:c\n.yaml")
    assert format_report([hostile], "github") == (
        "::error file=a%2Cb%3Ac%0A.yaml,line=1,col=1,endColumn=1,title=contract.type"
        "::100%25%0D%0A::add-mask::x<U+001B>\n"
    )


def sarif_result(diagnostic):
    return json.loads(format_report([diagnostic], "sarif"))["runs"][0]["results"][0]


def test_sarif_messages_have_no_placeholders_or_links():
    message = sarif_result(fault("«a»", message="{0} [a](b)"))["message"]
    assert message == {"text": "{{0}} \\[a\\](b)"}


@pytest.mark.parametrize(
    ("name", "uri"),
    [("/srv/a b.yaml", "file:///srv/a%20b.yaml"), ("HEAD:a#b", "HEAD%3Aa%23b"), ("\udce9", "%E9")],
)
def test_sarif_names_files_by_uri(name, uri):
    (location,) = sarif_result(fault("«a»", name=name))["locations"]
    assert location["physicalLocation"]["artifactLocation"]["uri"] == uri


def test_reports_of_nothing():
    assert format_report([], "text") == format_report([], "github") == ""
    assert json.loads(format_report([], "json")) == {"diagnostics": []}
    assert json.loads(format_report([], "sarif"))["runs"][0]["results"] == []


@pytest.mark.parametrize(
    ("found", "checked", "line"),
    [
        ([], 1, "1 workspace is valid"),
        ([], 1200, "1,200 workspaces are valid"),
        (EXAMPLES, 3, "2 errors and 1 warning in 2 files (3 workspaces checked)"),
        (EXAMPLES[1:2], 1, "no errors and 1 warning in 1 file (1 workspace checked)"),
        (EXAMPLES[2:], 1, "1 error (1 workspace checked)"),
    ],
)
def test_summary(found, checked, line):
    assert summary(found, checked, "workspace", color=False) == line
