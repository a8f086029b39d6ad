"""The contracts for rules that hold no schema of their own. Each gives its verdict at once."""

from provctl.core.data import Data
from provctl.formats.named_strings import FORMATS
from provctl.lang.regex.backtracking import MARK
from provctl.schema.importing import constraints
from provctl.schema.importing.constraints import Constraint, Kinds
from provctl.schema.importing.contract_file import ContractFile
from provctl.schema.importing.nickel_tree import Code, call, literal, quote, record, strings


def number(program: ContractFile, kinds: Kinds, rules: list[Constraint]) -> list[Code]:
    whole = kinds == constraints.INTEGER
    limits = next((rule.limits for rule in rules if isinstance(rule, constraints.Bounds)), {})
    steps = [rule.step for rule in rules if isinstance(rule, constraints.MultipleOf)]
    multiples = [call(program.schema("MultipleOf"), literal(step)) for step in steps]
    for name, meaning in (("Integer", {}), ("Nat", {"min": 0}), ("PosNat", {"min": 1})):
        if whole and limits == meaning:
            return [program.std(f"number.{name}"), *multiples]
    if not limits:
        return ["Number", *multiples]
    options: dict[str, Data] = {
        word: limits[word] for word in ("min", "above", "max", "below") if word in limits
    }
    bounded = call(program.lib("Bounded"), literal(options | {"whole": True} if whole else options))
    return [bounded, *multiples]


def string(program: ContractFile, rules: list[Constraint]) -> list[Code]:
    """`String` is left out where another of the contracts says as much."""
    typed: list[Code] = []
    lengths: list[Code] = []
    advice: list[Code] = []
    for rule in rules:
        match rule:
            case constraints.Secret():
                typed.insert(0, program.lib("Secret"))
            case constraints.Pattern(regex, expected):
                is_plain = not regex.startswith(MARK)
                matching = program.lib("Pattern") if is_plain else program.schema("Matching")
                pattern = call(matching, quote(regex))
                words = record({"expected": quote(expected)})
                typed.append(
                    call(program.lib("Described"), words, pattern) if expected else pattern
                )
            case constraints.Format(name):
                expected = quote(FORMATS[name].expected)
                advice.append(call(program.schema("Format"), quote(name), expected))
            case constraints.Length(1, None):
                typed.append(program.std("string.NonEmpty"))
            case constraints.Length():
                lengths.append(length(program, rule))
    return (typed or ["String"]) + lengths + advice


def length(program: ContractFile, rule: constraints.Length) -> Code:
    bounds: dict[str, Data] = {"min": rule.least} if rule.least else {}
    if rule.most is not None:
        bounds["max"] = rule.most
    return call(program.lib("Length"), literal(bounds))


def choice(program: ContractFile, values: list[Data]) -> Code:
    present: list[Data] = [value for value in values if value is not None]
    if not present:
        return call(program.lib("Choice"), literal([None]))
    is_plain = not any(isinstance(value, list | dict) for value in present)
    listed = call(program.lib("Choice") if is_plain else program.schema("Among"), literal(present))
    return call(program.lib("Nullable"), listed) if None in values else listed


def of_container(program: ContractFile, rule: Constraint) -> Code:
    match rule:
        case constraints.Length():
            return length(program, rule)
        case constraints.Unique(()):
            return program.schema("Unique")
        case constraints.Unique(keys):
            return call(program.schema("UniqueBy"), strings(keys))
        case constraints.Presence(names, least, most):
            return call(
                program.schema("HasOf"), literal({"min": least, "max": most}), strings(names)
            )
        case constraints.Needs(name, needed):
            return call(program.schema("Needs"), quote(name), strings(needed))
    raise TypeError(f"not a rule without schemas: {rule}")
