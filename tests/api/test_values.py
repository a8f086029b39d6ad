"""The public values are frozen, and check what they are made from."""

import pickle

import pytest

import provctl
from provctl import Diagnostic, Explanation, Origin, Workspace
from provctl.api.options import Options
from provctl.core.diagnostics import Related
from provctl.core.source import Source, Span

SPAN = Span(Source("a.yaml", "a: 1\nb: 2\n"), 5, 6)
RELATED = Related("set here", SPAN)
FAULT = Diagnostic("a.b", "wrong", SPAN, ("b",), "mend it", (RELATED,), "warning")


@pytest.mark.parametrize("kind", [Diagnostic, Related, Options, Origin, Explanation, Workspace])
def test_surplus_arguments_are_refused(kind):
    with pytest.raises(TypeError, match="positional"):
        kind(*["error"] * 12)


@pytest.mark.parametrize("kind", [Diagnostic, Related, Options, Origin, Explanation, Workspace])
def test_an_unknown_argument_is_refused(kind):
    with pytest.raises(TypeError, match="colour"):
        kind(colour="red")


@pytest.mark.parametrize("kind", [Diagnostic, Related, Origin, Explanation, Workspace])
def test_a_missing_argument_is_refused(kind):
    with pytest.raises(TypeError, match="missing"):
        kind()


def test_a_copy_is_checked_too():
    assert FAULT.replace(severity="error").severity == "error"
    assert Options("solo").replace(timeout=1) == Options(mode="solo", timeout=1)
    with pytest.raises(ValueError, match="fatal"):
        FAULT.replace(severity="fatal")
    with pytest.raises(TypeError, match="hlep"):
        FAULT.replace(hlep="mend it")


def test_no_value_can_be_assigned_to(write):
    workspace = provctl.load(write("workspace.yaml", "name: a"))
    why = workspace.explain("name")
    fields = {"code": FAULT, "message": RELATED, "timeout": Options(), "data": workspace}
    for name, value in (fields | {"mode": workspace, "value": why, "line": why.origin}).items():
        with pytest.raises(AttributeError):
            setattr(value, name, None)


def test_a_diagnostic_is_equal_to_its_pickled_copy():
    copy = pickle.loads(pickle.dumps(FAULT))
    assert {copy, FAULT} == {FAULT}
    assert copy != FAULT.replace(code="a.c")
    ((message, span),) = copy.related
    assert (message, span.line, copy.path, copy.help) == ("set here", 2, "b", "mend it")
