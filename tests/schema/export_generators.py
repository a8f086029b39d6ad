"""Random contracts, and documents that come close to satisfying a contract."""

import copy
import json

from provctl.api.find_contract import load_contract
from provctl.api.options import Options
from provctl.api.plain import plain
from provctl.check.shape_of import Describer
from provctl.lang.watchdog import guarded
from provctl.schema.exporting import type_graph
from provctl.schema.exporting.algebra import admits
from provctl.schema.exporting.from_shape import outline

KEYS = ["a", "b", "class", "x-y"]
STRINGS = ["", "a", "b", "ab", "AB", "abc", "a\n", "a\nb", "1", "é", "a b"]
STRINGS += ["web", "/data", "127.0.0.1", "https://git.acme.dev", "512Mi", "2027-03-01", "aGk="]
STRINGS += ["2030-01-31T12:00:00Z", "2030-01-31T12:00:00.000000Z", "@daily", "0644", "10.0.0.0/8"]
NUMBERS = [-1, 0, 1, 1.0, 1.5, 2, 3, 4, 100, 65536, 2**31]
JUNK = [None, True, False, [], {}, [1], ["a", "b"], {"a": 1}, {"b": "a"}, *NUMBERS, *STRINGS[:11]]

# Each with a value that satisfies it.
LEAVES = [
    ("Dyn", "null"),
    ("Number", "1.5"),
    ("String", '"a"'),
    ("Bool", "true"),
    ("std.number.Nat", "0"),
    ("std.string.NonEmpty", '"a"'),
    ("std.array.NonEmpty", "[1]"),
    ("lib.Secret", '"a"'),
    ("lib.Bounded { min = 1, max = 3, whole = true }", "2"),
    ("lib.Bounded { above = 0, below = 2.5 }", "1"),
    ('lib.Pattern "^[a-z]+$"', '"ab"'),
    ('lib.Pattern "(?i)b$"', '"AB"'),
    ('lib.Pattern "^a.*$"', '"a"'),
    ("lib.Length { min = 1, max = 2 }", '"a"'),
    ('lib.Choice ["a", "ab"]', '"a"'),
    ('lib.Choice [1, 1.5, "b", false, null]', "1"),
    ("lib.Choice [true]", "true"),
    ('lib.Keys (lib.Pattern "^[ab]$")', "{}"),
]


def contract(rng):
    """The source of a random contract, which may refer to itself."""
    return (
        f'let lib = import "provctl/contracts/lib.ncl" in let rec Root = {_record(rng, 3)} in Root'
    )


def _any(rng, depth, *, plain=False):
    """A `plain` contract changes no value, so that another may follow it."""
    if depth <= 0 or rng.random() < 0.2:
        return f"({rng.choice(LEAVES)[0]})"

    def inner():
        return _any(rng, depth - 1, plain=plain)

    def branch():
        return _record(rng, depth - 1, "kind | String, ", plain=plain)

    makers = [
        lambda: f"Array {inner()}",
        lambda: f"{{ _ | {inner()} }}",
        lambda: f"lib.Nullable {inner()}",
        lambda: f'lib.Described {{ expected = "something" }} {inner()}',
        lambda: f"std.contract.any_of [{inner()}, {inner()}, {inner()}]",
        lambda: f"std.contract.any_of [{branch()}, {branch()}]",
        lambda: f"std.contract.any_of [{{ a : {inner()} }}, {inner()}]",
        lambda: f"std.contract.all_of [{_any(rng, depth - 1, plain=True)}, {inner()}]",
        lambda: f'lib.Tagged "kind" {{ a = {branch()}, b = {branch()} }}',
        lambda: _record(rng, depth - 1, plain=plain),
    ]
    return f"({rng.choice(makers)()})"


def _record(rng, depth, first="", *, plain=False):
    keys = rng.sample(KEYS, rng.randint(1, 3))
    fields = [f"{json.dumps(key)} {_field(rng, depth, plain)}, " for key in keys]
    return f"{{ {first}{''.join(fields)}{rng.choice(['', '', '..'])} }}"


def _field(rng, depth, plain):
    leaf, value = rng.choice(LEAVES)
    if plain:
        return f"| {_any(rng, depth, plain=True)}"
    forms = [f"| {_any(rng, depth)}", f"| {_any(rng, depth)} | optional"] * 4
    return rng.choice(
        [
            *forms,
            f"| {leaf} | default = {value}",
            "| [| 'a, 'b |]",
            "| Array Root | optional",
            '= "a"',
        ]
    )


def documents(reference, rng, count):
    """Documents made to fit a contract. In half of them, one part is then changed."""
    with guarded():
        root = outline(Describer().shape(load_contract(reference, Options().validating_session())))
    made = [_value(root.type, rng, 0) for _ in range(count)]
    return [mutated(one, rng) if rng.random() < 0.5 else one for one in made]


def _value(type, rng, depth):
    if type.is_any or not type.cases:
        return rng.choice(JUNK)
    case = rng.choice(type.cases)
    if isinstance(case, type_graph.Values):
        return plain(rng.choice(case.values))
    if isinstance(case, type_graph.Array):
        return [_value(case.item, rng, depth + 1) for _ in range(rng.randint(0, 2) * (depth < 6))]
    if isinstance(case, type_graph.Record):
        return _fields(case, rng, depth + 1)
    fitting = [one for one in [None, True, False, -1, 0, 1, 2, 100, *STRINGS] if admits(case, one)]
    return rng.choice(fitting or JUNK)


def _fields(record, rng, depth):
    types = {
        name: field.type
        for name, field in record.fields.items()
        if field.required or rng.random() < 1.5 / (1 + depth)
    }
    if record.rest and depth < 6 and rng.random() < 0.5:
        types.setdefault(rng.choice(KEYS), record.rest)
    return {name: _value(type, rng, depth) for name, type in types.items()}


def mutated(document, rng):
    """A copy with one value replaced, removed or added."""
    holder = [copy.deepcopy(document)]
    parent, key = rng.choice(list(_places(holder)))
    action = rng.choice(["replace", "replace", "remove", "add"])
    if action == "remove" and parent is not holder:
        del parent[key]
    elif action == "add" and isinstance(parent, dict):
        parent[rng.choice(KEYS)] = rng.choice(JUNK)
    else:
        parent[key] = rng.choice(JUNK)
    return holder[0]


def _places(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])
