import random

import pytest

from tests.formats.invariants import SAMPLES, check_input

FRAGMENTS = [
    *" \n\t\r:-#,[]{}\"'&*!|>?=.\\%@~0é\x85\u00a0\u201c\u2028\ufeff",
    *["\n  ", ": ", "- ", "<<: ", "---\n", "...\n", "*t", "&t ", "!!int ", "!%ff ", "1e9", "nan"],
    *["\\ud800", "\\UFFFFFFFF", "password", "[[", '"""', "\n[waive]\n", "\nname=1\n", *[""] * 9],
]


def mutate(text, chance):
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(text) + 1)
        text = text[:at] + chance.choice(FRAGMENTS) + text[at + chance.choice([0, 0, 1, 3, 12]) :]
    return text


def check_mutations(extension, count):
    chance = random.Random(extension)
    for _ in range(count):
        check_input(mutate(chance.choice(SAMPLES[extension]), chance).encode(), extension)


def test_mutated_yaml_gives_only_located_faults():
    check_mutations("yaml", 300)


@pytest.mark.parametrize("extension", ["json", "toml", "ncl"])
def test_mutated_files_give_only_located_faults(extension):
    check_mutations(extension, 500)


LEADS = ["", "", "", " ", "  ", "  ", "    ", "- ", "- ", "  - ", "-   ", "- - "]
KEYS = ["a:", "b: ", "c: ", "d.e/f:  ", "8080: ", "'q': ", '"a": ', "é: ", "g h: ", ""]
VALUES = [
    *["", "", "", "x", "x y", "1", "-1.5", "0x1F", "~", "true", "a:b", "a#b", "x # c", "# c"],
    *['"s # t"', "'s'", "[]", "{}", "[a, 1 , 'b',]", "{a: 1, b: [c:d, {e: f g}]} # c", "--x"],
]


def generated_yaml(chance):
    lines = [
        "".join(map(chance.choice, (LEADS, KEYS, VALUES))) if chance.random() < 0.95 else "---"
        for _ in range(chance.randint(1, 4))
    ]
    text = "\n".join(lines)
    return mutate(text, chance) if chance.random() < 0.3 else text


def test_generated_yaml_gives_only_located_faults():
    chance = random.Random(0)
    for _ in range(300):
        check_input(generated_yaml(chance).encode(), "yaml")
