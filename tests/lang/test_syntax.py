"""The parser: its trees, its places, its messages, and its agreement with the reference Nickel."""

import itertools
import json
import random
import re
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import nickel
import pytest
from lark.exceptions import GrammarError

from provctl.core import limits, shipped
from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Source
from provctl.core.struct import Struct
from provctl.lang.syntax import nodes, table
from provctl.lang.syntax.parser import parse


def read_cases(name):
    text = (Path(__file__).with_name("syntax_cases") / name).read_text(encoding="utf-8")
    lines = [line for line in text.split("\n") if line and not line.startswith("##")]
    assert lines
    return [tuple(line.replace("⏎", "\n").split(" ==> ")) for line in lines]


TREES = read_cases("trees.txt")
FAULTS = read_cases("faults.txt")


def tree(program):
    return parse(Source("test.ncl", program))


def fault(program):
    with pytest.raises(ProvctlError) as raised:
        tree(program)
    (diagnostic,) = raised.value.diagnostics
    return diagnostic


def accepts(program):
    try:
        tree(program)
    except ProvctlError:
        return False
    return True


def reference_error(program):
    with pytest.raises(Exception, match="error") as raised:
        nickel.run(program)
    return re.sub(r"\x1b\[[0-9;]*m", "", str(raised.value))


def with_unbound_name(program):
    return f"[not_bound, {program}\n]"


def reference_accepts(program):
    """The unbound name is reported after every syntax fault, and before anything runs."""
    return "unbound identifier `not_bound`" in reference_error(with_unbound_name(program))


def outline(value):
    if isinstance(value, nodes.Constant):
        return outline(value.value)
    if isinstance(value, nodes.Variable):
        return value.name
    if isinstance(value, Struct):
        kind = type(value)
        names = [name for name in kind._fields if name not in ("start", "end")]
        parts = [outline(getattr(value, name)) for name in names if not hasattr(kind, name)]
        parts += [
            f"{name}={outline(getattr(value, name))}"
            for name in sorted(names)
            if hasattr(kind, name) and getattr(value, name) != getattr(kind, name)
        ]
        return f"{kind.__name__}({', '.join(parts)})"
    if isinstance(value, list | tuple | frozenset):
        items = sorted(value) if isinstance(value, frozenset) else value
        return f"[{', '.join(map(outline, items))}]"
    return str(value) if isinstance(value, Fraction) else repr(value)


def walk(value):
    """Every node, parents first."""
    if isinstance(value, nodes.Node):
        yield value
    if isinstance(value, Struct):
        value = [getattr(value, name) for name in value._fields]
    if isinstance(value, list | tuple):
        for item in value:
            yield from walk(item)


@pytest.mark.parametrize(("program", "expected"), TREES)
def test_tree(program, expected):
    assert outline(tree(program)) == expected
    assert reference_accepts(program)


@pytest.mark.parametrize(("marked", "expected"), FAULTS)
def test_fault(marked, expected):
    before, place, after = re.split("[«»]", marked)
    program = before + place + after
    detail, words = expected.split(" ", 1)
    found = fault(program)
    assert found.code == f"syntax.{detail}"
    assert (found.span.start, found.span.text) == (len(before), place)
    assert words in f"{found.message} {found.help}"
    assert "unbound identifier `not_bound`" not in reference_error(
        f"let _ = not_bound in {program}"
    )


@pytest.mark.parametrize(
    ("program", "place"),
    [("import json", "import json"), ("1 + %array/length% a", "%array/length%")],
)
def test_packages_and_primitive_operators_are_refused(program, place):
    found = fault(program)
    assert (found.code, found.span.text) == ("syntax.unsupported", place)


@pytest.mark.parametrize(
    ("program", "places"),
    [
        ("{a = [1, 2}", [(1, 11)]),
        ("let a = 1 in\nlet b = let c = 2 in c\nb", [(2, 1)]),
        ("let a = 1,\n  a = 2 in a", [(1, 5)]),
    ],
)
def test_a_fault_shows_its_other_end(program, places):
    assert [(related.line, related.column) for related in fault(program).related] == places


@pytest.mark.parametrize(
    "program",
    [
        '{a "hunter2"}',
        '{a: "hunter2"}',
        '{a = "hunter2}',
        '{a = "x,\n b = "hunter2"}',
        '{a | optional m%"hunter2"%}',
        '{"hunter2" : T, "hunter2" : T}',
        'import "a" as \'"hunter2"',
        '"\\hunter2"',
    ],
)
def test_messages_quote_no_string(program):
    found = fault(program)
    assert "hunter2" not in f"{found.message} {found.help} {[r.message for r in found.related]}"


@pytest.mark.parametrize(
    ("program", "texts"),
    [
        (" (a + b) * -(c) # d", ["(a + b) * -(c)", "a + b", "a", "b", "-(c)", "c"]),
        ("(f) a (b).c", ["(f) a (b).c", "f", "a", "(b).c", "b"]),
        ("(a) | (T)", ["(a) | (T)", "a", "T", "T"]),
        ('{ a."b" = (1) }', ['{ a."b" = (1) }', "a", '"b" = (1)', '"b"', "1"]),
        ('m%%"é %%{ a }"%%', ['m%%"é %%{ a }"%%', "a"]),
        ("{ a : Array T }", ["{ a : Array T }", "{ a : Array T }", "a", "Array T", "T", "T"]),
        ("fun x @ ('a b) => c", ["fun x @ ('a b) => c", "x @ ('a b)", "'a b", "b", "c"]),
        ("fun {a ? 1, ..r} => c", ["fun {a ? 1, ..r} => c", "{a ? 1, ..r}", "a ? 1", *"1arc"]),
    ],
)
def test_spans(program, texts):
    assert [program[node.start : node.end] for node in walk(tree(program))] == texts


def parenthesised(node):
    match node:
        case nodes.Unary(operator=sign, operand=operand):
            return f"({sign} {parenthesised(operand)})"
        case nodes.Binary(operator=sign, left=left, right=right):
            return f"({parenthesised(left)} {sign} {parenthesised(right)})"
        case nodes.Call(function=function, arguments=[argument]):
            return f"({parenthesised(argument)} |> {parenthesised(function)})"
        case nodes.ArrowType(domain=left, codomain=right):
            return f"({parenthesised(left)} -> {parenthesised(right)})"
        case nodes.TypeValue(type=inner) | nodes.ContractType(contract=inner):
            return parenthesised(inner)
    return node.name


def reference_grouping(term):
    """A type error prints the term from the reference's own tree."""
    error = reference_error(f"fun a b c => (1 : ({term}))")
    return re.search("Expected an expression of type `(.*?)`", error)[1]


LEVELS = ["++ @", "* / %", "+ -", "& |>", "< <= > >=", "== !=", "&&", "||", "->"]


@pytest.mark.parametrize(("tighter", "looser"), list(itertools.pairwise(LEVELS)))
def test_operators_group_as_in_the_reference(tighter, looser):
    terms = [f"- a {tighter.split()[0]} b", f"! a {tighter.split()[0]} b"]
    for level in (tighter, looser):
        pivot = tighter.split()[0]
        for sign in level.split():
            terms += [f"a {sign} b {pivot} c", f"a {pivot} b {sign} c", f"a {sign} b {sign} c"]
    for term in terms:
        assert reference_grouping(parenthesised(tree(term))) == reference_grouping(term), term


def test_multiline_strings_indent_as_in_the_reference():
    chance = random.Random(0)
    pieces = [" ", "  ", "\t", "\n", "\n", "a", '"b', "%c", "%{x}", "%{x}"]
    bodies = ["".join(chance.choices(pieces, k=chance.randrange(12))) for _ in range(1500)]
    strings = "[" + ",".join(f'm%"{body}"%' for body in bodies) + "]"

    def value(node):
        chunks = [node.value] if isinstance(node, nodes.Constant) else node.chunks
        return "".join(c if isinstance(c, str) else f"p\n{' ' * c[1]}q" for c in chunks)

    expected = json.loads(nickel.run(f'let x = "p\\nq" in {strings}'))
    assert [value(item) for item in tree(strings).items] == expected


def test_mutated_programs_are_accepted_as_by_the_reference():
    chance = random.Random(0)
    words = re.compile(r"""'?[\w'-]+|"[^"]*"|[|>=.-]+|\S""")
    programs = [words.findall(program) for program, _ in TREES if "%" not in program]
    verdicts = set()
    for _ in range(120):
        tokens = chance.choice(programs).copy()
        index = chance.randrange(len(tokens))
        tokens[index : index + chance.randrange(2)] = [chance.choice(chance.choice(programs))]
        program = " ".join(tokens).replace("[ |", "[|").replace("| ]", "|]")
        if not re.search(r'import (?!")', program):
            verdict = accepts(with_unbound_name(program))
            assert verdict == reference_accepts(program), program
            verdicts.add(verdict)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    ("opener", "closer"), [("[", "]"), ("(", ")"), ("{a = ", "}"), ('"%{', '}"')]
)
def test_nesting_is_limited(opener, closer):
    depth = limits.NESTING
    assert accepts(opener * depth + "1" + closer * depth)
    assert fault(opener * (depth + 1) + "1" + closer * (depth + 1)).code == "limit.nesting"


@pytest.mark.parametrize(
    "literal",
    ["1e999999999", "1e-999999999", "1e" + "9" * 5000, "9" * 100_001, "0x" + "f" * 100_001],
    ids=lambda literal: literal[:12],
)
def test_numbers_are_limited(literal):
    assert fault(literal).code == "limit.number"


def test_numbers_may_be_longer_than_python_converts():
    assert tree("9" * 5000).value == 10**5000 - 1
    assert tree("0." + "0" * 4999 + "1").value == Fraction(1, 10**5000)


@pytest.mark.parametrize(
    ("head", "link"),
    [("", "let a = 1 in "), ("", "if a then 1 else "), ("", "a ++ "), ("forall a. ", "a -> ")],
)
def test_long_chains_need_no_recursion(head, link):
    program = head + link * 10_000 + "a"
    root = tree(program)
    assert (root.start, root.end) == (0, len(program))


def test_threads_share_the_parser():
    with ThreadPoolExecutor(8) as pool:
        found = list(pool.map(lambda case: outline(tree(case[0])), TREES * 20))
    assert found == [expected for _, expected in TREES * 20]


def test_the_grammar_has_no_conflict():
    grammar = Path(shipped.path("grammar/nickel.lark")).read_text(encoding="utf-8")
    assert table.build(grammar).actions
    ambiguous = grammar.replace("term: infix\n", 'term: infix\n    | term "?" term\n')
    with pytest.raises(GrammarError, match="Shift/Reduce"):
        table.build(ambiguous)


def test_the_table_is_built_with_the_package_or_else_once(tmp_path, monkeypatch):
    monkeypatch.setenv("PROVCTL_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(table, "_BUILT", str(tmp_path / "table.json"))
    builds = []
    build = table.build
    monkeypatch.setattr(table, "build", lambda grammar: builds.append(build(grammar)) or builds[-1])
    assert [table.load(), table.load()] == builds * 2

    table.ship()
    monkeypatch.setenv("PROVCTL_CACHE_DIR", str(tmp_path / "empty"))
    assert (table.load(), len(builds)) == (builds[-1], 2)

    monkeypatch.setattr(table, "_checksum", lambda: "that of an edited grammar")
    assert (table.load(), len(builds)) == (builds[-1], 3)
