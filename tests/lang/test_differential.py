"""Generated programs, which must have the same value here as in Nickel, or fail in both.

Each term is generated for the kind of value that its place needs, so that most programs succeed.
Set PROVCTL_EXAMPLES to try more of them.
"""

import os
import re

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.lang.harness import Failure, ours, reference, same

PROGRAMS = int(os.environ.get("PROVCTL_EXAMPLES", "300"))
BATCH = 6

PRELUDE = """
let Small = std.contract.from_predicate (fun n => std.is_number n && n < 1000) in
let Whole = std.contract.custom (fun _ n => 'Ok (std.number.floor n)) in
let id | forall t. t -> t = fun x => x in
let twice | forall t. Array t -> Array t = fun xs => xs @ xs in
let keep | forall r. { a : Number; r } -> { a : Number; r } = fun x => x in
let rec show = fun value =>
  if std.is_record value then std.record.map_values show value
  else value |> match { 'z n => [n], other => other }
in
"""

# A field's name says what it holds. It may read those before it, so there are no cycles.
FIELDS = {"a": "number", "b": "number", "s": "string", "e": "enum", "l": "array", "r": "record"}
PRIORITIES = ["", "", "| default", "| default", "| force", "| priority -1", "| priority 0.5"]
CONTRACTS = {
    "number": ["Number", "Small", "Whole", "Dyn", "std.contract.any_of [String, Number]"],
    "string": ["String", "std.contract.not Number", "std.contract.all_of [Dyn, String]"],
    "bool": ["Bool"],
    "enum": ["[| 'x, 'y, 'z Number |]", "[| 'x, 'y, 'z Whole |]"],
    "array": ["Array Number", "Array Small", "Array Whole", "Array Dyn"],
    "record": [
        "{ a | Number, .. }",
        "{ a | Whole, b | default = a + 1, .. }",
        '{ s | String | default = "a is %{a}", a, .. }',
        "{ a | Small, l | Array Number | optional, .. }",
        "{ a : Number; Dyn }",
        "{ _ | Dyn }",
        "{ _ : std.contract.not Bool }",
        "{ a, b | optional, s | optional, e | optional, l | optional, r | optional }",
    ],
}
LITERALS = {
    "number": ["0", "1", "2", "7", "(-3)", "0.5", "0.1", "1e2", "12345678901234567"],
    "string": ['""', '"a"', '"x y"', '"é\\n"', 'm%"\n  p\n   q\n"%'],
    "bool": ["true", "false"],
    "enum": ["'x", "'y", "('z 1.5)"],
    "array": ["[]", "[1]", "[2, 0.5, 3]"],
    "record": ["{ a | default = 1 }", "{ a | priority -2 = 2, b | default = a * 2 }"],
}
# In a form, `<kind>` is a term, `<kind x:kind>` one that can also see `x`, and `<>` has the kind
# of the form itself.
HOLE = re.compile(r"<(\w*)((?: \w+:\w+)*)>")
ANY_KIND = [
    "if <bool> then <> else <>",
    "let n = <number> in < n:number>",
    "let t = <string>, m = <record> in < t:string m:record>",
    "(fun n q => < n:number q:array>) <number> <array>",
    "id <>",
    "let { a = n, b ? <number>, .. } = <record> in < n:number b:number>",
    "let { a | Whole, ..others } = <record> in < a:number>",
    "<enum> |> match { 'x => <>, 'z g if g > 1 => <>, _ => <> }",
    "<enum> |> match { 'x or 'y => <>, 'z n => < n:number> }",
    "<array> |> match { [] => <>, [n] or [_, n] => < n:number>, [_, ..q] => < q:array> }",
    "<record> |> match { { a = 1, .. } => <>, m @ { s, .. } => < s:string m:record>, _ => <> }",
]
FORMS = {
    "number": [
        *[f"<number> {operator} <number>" for operator in "+-*+-*/%"],
        "-<number>",
        "<record>.a",
        "std.array.fold_left (fun n k => <number n:number k:number>) 0 <array>",
        "std.string.length <string>",
        "((fun n => <number n:number>) | Number -> Whole) <number>",
        "((fun n => n * 2) : Number -> Number) <number>",
    ],
    "string": ["<string> ++ <string>", '"%{<number>}:%{<bool>}"', 'm%"\n k\n   %{<string>}\n"%'],
    "bool": [
        *[f"<{kind}> == <{kind}>" for kind in CONTRACTS],
        *["<number> < <number>", "<bool> && <bool>", "<bool> || <bool>", "!<bool>"],
        'std.record.has_field "b" <record>',
    ],
    "enum": ["'z <number>"],
    "array": [
        "[<number>, <number>]",
        "<array> @ <array>",
        "twice <array>",
        "std.array.map (fun n => <number n:number>) <array>",
    ],
    "record": [
        *["<record> & <record>"] * 4,
        "let k = <number> in <record> & { a | force = k }",
        "let k = <number> in <record> & { r.a | priority 3 = k }",
        "let a = <number> in { include a | priority -3, b | default = a }",
        "let k = <number>, { a, ..others } = <record> in others & { a | priority 2 = k }",
        '<record> & { "%{"k"}" = 1 }',
        "keep <record>",
        "std.record.freeze <record>",
    ],
}


class Writer:
    def __init__(self, random):
        self.random = random

    def chance(self, probability):
        return self.random.random() < probability

    def program(self):
        # Exporting would fail on any variant, so they are shown by their argument.
        return f"show {self.term(self.random.choice([*FORMS, 'record', 'record']), {}, 4)}"

    def term(self, kind, scope, depth):
        if self.chance(0.004):
            kind = self.random.choice(list(FORMS))
        if depth == 0 or self.chance(0.15):
            names = [name for name in scope if scope[name] == kind]
            return self.random.choice(names if names and self.chance(0.8) else LITERALS[kind])
        if self.chance(0.15):
            return f"({self.term(kind, scope, depth - 1)} | {self.random.choice(CONTRACTS[kind])})"
        if kind == "record" and self.chance(0.45):
            return self.record(scope, depth - 1)
        form = self.random.choice(ANY_KIND if self.chance(0.25) else FORMS[kind])
        return f"({HOLE.sub(lambda hole: self.fill(hole, kind, scope, depth - 1), form)})"

    def fill(self, hole, kind, scope, depth):
        bound = dict(binding.split(":") for binding in hole[2].split())
        return self.term(hole[1] or kind, scope | bound, depth)

    def record(self, scope, depth):
        names = [name for name in FIELDS if name == "a" or self.chance(0.4)]
        scope = {name: kind for name, kind in scope.items() if name not in names}
        fields = []
        for name in names:
            fields += [self.field(name, scope, depth) for _ in range(1 + self.chance(0.08))]
            scope = scope | {name: FIELDS[name]}
        self.random.shuffle(fields)
        return "{ " + ", ".join(fields) + " }"

    def field(self, name, scope, depth):
        kind = FIELDS[name]
        contract = f"| {self.random.choice(CONTRACTS[kind])}" if self.chance(0.3) else ""
        if name != "a" and self.chance(0.05):
            return f"{name} {contract} | optional"
        priority = self.random.choice([*PRIORITIES, f"| priority {self.random.randrange(9)}"])
        return f"{name} {contract} {priority} = {self.term(kind, scope, depth)}"


def test_generated_programs_agree_with_the_reference():
    failed = []

    @settings(
        max_examples=PROGRAMS // BATCH,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.randoms(use_true_random=True))
    def check(random):
        programs = [Writer(random).program() for _ in range(BATCH)]
        outcomes = {program: ours(PRELUDE + program) for program in programs}
        # The reference does not notice every cycle, and would run until it has no memory left.
        assert Failure("eval.infinite-recursion") not in outcomes.values()
        failing = [program for program in programs if isinstance(outcomes[program], Failure)]
        sound = [program for program in programs if program not in failing]
        # Starting the reference is what takes time, so the sound programs share one run.
        together = reference(f"{PRELUDE}[{', '.join(sound)}]")
        for program in failing if same(together, [outcomes[one] for one in sound]) else programs:
            assert same(outcomes[program], reference(PRELUDE + program)), program
        failed.append(len(failing) / BATCH)

    check()
    assert 0 < sum(failed) / len(failed) < 0.4
