"""Static types. A case in `types/` ends in `ok`, or in the `type.*` code of its first fault."""

import json
import re
from pathlib import Path

import nickel
import pytest

from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Source
from provctl.lang.session import Session
from provctl.lang.syntax import nodes
from provctl.lang.typecheck import stdlib
from provctl.lang.watchdog import guarded
from tests.lang import harness
from tests.lang.types import programs

FOLDER = Path(__file__).with_name("types")
_CASE = re.compile(r"(.+?)(?: ==> |\n=> )(\S+)$", re.DOTALL | re.MULTILINE)


def cases(*names):
    found = []
    for name in names:
        text = re.sub(r"(?m)^##.*", "", (FOLDER / f"{name}.cases").read_text(encoding="utf-8"))
        assert not _CASE.sub("", text).strip(), f"{name} ends in a program without a verdict"
        for match in _CASE.finditer(text):
            line = text.count("\n", 0, match.end()) + 1
            found.append(pytest.param(match[1].strip(), match[2], id=f"{name}:{line}"))
    assert found
    return found


def faults(program):
    try:
        with guarded():
            Session().typecheck(Source(str(FOLDER / "case.ncl"), program))
    except ProvctlError as error:
        return error.diagnostics
    return []


def verdict(program):
    found = faults(program)
    return found[0].code.removeprefix("type.") if found else "ok"


def reference_fault(program):
    """The reference's report on a program that is checked but never evaluated, if it has one."""
    try:
        nickel.run(f"let _ = ({program}) in 0", import_paths=[str(FOLDER)])
    except nickel.NickelException as error:
        return re.sub(r"\x1b\[[0-9;]*m", "", str(error))
    return None


@pytest.mark.parametrize(
    ("program", "expected"),
    cases("modes", "records", "polymorphism", "patterns", "contracts", "programs"),
)
def test_verdict(program, expected):
    assert verdict(program) == expected
    assert (reference_fault(program) is None) == (expected == "ok")


@pytest.mark.parametrize(("program", "expected"), cases("differences"))
def test_known_difference(program, expected):
    assert verdict(program) == expected
    assert (reference_fault(program) is None) != (expected == "ok")


def test_generated_programs_get_the_reference_verdict():
    verdicts = set()
    for seed in range(120):
        program = programs.program(seed)
        found = faults(program)
        assert all(fault.code.startswith("type.") for fault in found), program
        assert bool(found) == bool(reference_fault(program)), program
        verdicts.add(bool(found))
    assert verdicts == {True, False}


def signatures(type_, path):
    """Every name under `path` with the text of its type."""
    text = (Path(stdlib.__file__).with_name("std.types")).read_text(encoding="utf-8")
    for row in type_.rows:
        if isinstance(row.type, nodes.RecordType):
            yield from signatures(row.type, f"{path}.{row.name}")
        else:
            yield f"{path}.{row.name}", text[row.type.start : row.type.end]


def test_std_has_the_types_that_the_reference_reports():
    def tokens(text):
        return sorted(re.findall(r"\w+|->", text))

    report = reference_fault("std : Number")
    theirs = re.search(r"Found an expression of type `(.*?)`", report, re.DOTALL)[1]
    named = list(signatures(stdlib.signature(), "std"))
    modules = {module for name, _ in named for module in _parents(name)}
    ours = [f"{name.split('.')[-1]} {type_}" for name, type_ in named]
    assert tokens(" ".join(ours + [module[-1] for module in modules])) == tokens(theirs)
    # These contracts have no name outside their own module.
    nameable = [(n, t) for n, t in named if not re.search(r"[ (](Enum|Assert|Stringable)", f" {t}")]
    program = f"[{', '.join(f'({name} : {type_})' for name, type_ in nameable)}]"
    assert reference_fault(program) is None
    assert faults(program) == []


def _parents(name):
    steps = name.split(".")
    return [tuple(steps[:length]) for length in range(2, len(steps))]


@pytest.mark.parametrize(
    ("program", "culprit", "message", "hint"),
    [
        ('[1, "a"] : Array Number', '"a"', "expected `Number`, found `String`", None),
        (
            "fun x => (x : Bool)",
            "x",
            "expected `Bool`, found `Dyn`",
            "a contract gives the value a type, checked at run time: `(value | Bool)`",
        ),
        (
            "{ prot = 1 } : { port : Number }",
            "{ prot = 1 }",
            "expected `{ port : Number }`, found `{ prot : _ }`: the field `prot` is not expected",
            "did you mean `port`?",
        ),
        (
            "let r | { port : Number } = null in (r.prot : _)",
            "r.prot",
            "`prot` is not a field of `{ port : Number }`",
            "did you mean `port`?",
        ),
        (
            '(fun r => r) : { "a b" : Array Bool } -> { _ : Array Dyn }',
            "r",
            'expected `{ _ : Array Dyn }`, found `{ "a b" : Array Bool }`: '
            'in the field `"a b"`, expected `Dyn`, found `Bool`',
            "typed code converts to `Dyn` only when told to: write `(value | Dyn)`",
        ),
        (
            "match { 'A => 1 } : [| 'A, 'B (Array Bool) |] -> Number",
            "match { 'A => 1 }",
            "expected `[| 'A, 'B (Array Bool) |] -> Number`, found `[| 'A |] -> Number`: "
            "the case `'B _` is missing",
            None,
        ),
        ("match { 'A => true } : _ -> Number", "true", "expected `Number`, found `Bool`", None),
        (
            "1 : (forall a r. { a : a; r } -> a) -> Bool",
            "1",
            "expected `(forall a r. { a : a; r } -> a) -> Bool`, found `Number`",
            None,
        ),
        (
            '"a" : std.string.Matches "b"',
            '"a"',
            'expected `std.string.Matches "b"`, found `String`',
            "a contract is an opaque type: apply it, as in `(value | Contract)`",
        ),
        ("(let f = fun x => x x in f) : Bool", "f", "expected `Bool`, found `(… -> _) -> _`", None),
    ],
)
def test_message(program, culprit, message, hint):
    (fault,) = faults(program)
    assert (fault.span.text, fault.message, fault.help) == (culprit, message, hint)


def test_each_block_reports_its_own_fault():
    program = """let x = "a" in {
      a : Number = let x = 1 in x + true + null,
      b : Bool = let inner : Bool = 2 in 3,
      c : String = x,
    }"""
    found = faults(program)
    assert [fault.span.text for fault in found] == ["true", "2", "3"]
    assert [fault.related[0].span.text for fault in found] == ["Number", "Bool", "Bool"]


@pytest.mark.parametrize(
    ("program", "outcome"),
    [
        ("let f : _ = fun x => x + 1 in f 1", 2),
        ("let f : _ = fun x => [1, x] in f true", None),
        ("let f : _ -> Bool = fun x => let _ = x + 1 in true in f 1", True),
        ("let f : _ = fun x => x in [f 1, f true]", [1, True]),
        ("let f : _ = fun r => r.a + 1 in f { a = 1 }", 2),
        ("let f : _ = fun r => r.a + 1 in f { a = 1, b = 2 }", None),
        ("let f : _ = match { 'A x => x + 1, _ => 0 } in f ('A 1)", 2),
        ("let f : _ = match { 'A x => x + 1, _ => 0 } in f 'B", None),
        ('let f : _ = fun d => [std.record.get "a" d, 1] in f { a = true }', None),
        ("let f : _ = fun x => (x : std.number.Nat) in f 1.5", None),
        ("{ f : _ = fun x => [1, x] }.f true", None),
        ("let g | (forall a. a -> a) -> Dyn = fun i => i 1 in (g : _) (fun x => x)", 1),
        ("(let x = (true | _) in let _ = x + 1 in (x | Bool)) : Bool", True),
        ("((fun x => x) : forall a. a -> _) 1 + 1", 2),
        ("{ a | optional, b = 1 } : _", {"b": 1}),
    ],
)
def test_a_wildcard_is_the_contract_inferred_for_it(program, outcome):
    result = harness.ours(program)
    assert harness.same(result, harness.reference(program))
    if outcome is None:
        assert result.code.startswith("contract.")
    else:
        assert json.dumps(result) == json.dumps(outcome)


def repeat(template, separator="", count=2000):
    return separator.join(
        template.replace("$", str(n)).replace("#", str(n + 1)) for n in range(count)
    )


@pytest.mark.parametrize(
    "program",
    [
        "(let x0 = 1 in " + repeat("let x# = x$ + x0 in ") + "x2000) : Number",
        "{ a0 = 1, " + repeat("a# = a$ + 1", ", ") + " } : _",
        "(fun r => [" + repeat("r.a$", ", ") + "]) : _",
        "match { " + repeat("'T$ => 1", ", ") + " } : _",
        "(let x0 = 1, y0 = 1 in "
        + repeat("let x# = { a = x$, b = x$ }, y# = { a = y$, b = y$ } in ", count=100)
        + "[x100, y100]) : _",
        "let C0 = Dyn, D0 = Dyn in "
        + repeat("let C# = { a | C$, b | C$ }, D# = { a | D$, b | D$ } in ", count=100)
        + "(1 | C100) : D100",
        "(let rec f = fun x => f in let rec g = fun y => g in [f, g]) : _",
    ],
    ids=["lets", "fields", "accesses", "arms", "shared types", "shared contracts", "cycles"],
)
def test_large_and_cyclic_types_are_checked(program):
    assert faults(program) == []
