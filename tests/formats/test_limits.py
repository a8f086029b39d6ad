import pytest

from provctl.core import limits
from tests.formats.helpers import faults, load

NESTINGS = {
    "yaml-flow": lambda depth: "[" * depth + "]" * depth,
    "yaml-block": lambda depth: "- " * depth + "a",
    "yaml-aliases": lambda depth: (
        f"- &a {'[' * 300}{']' * 300}\n- {'[' * (depth - 301)}*a{']' * (depth - 301)}"
    ),
    "json-arrays": lambda depth: "[" * depth + '"[[\\"["' + "]" * depth,
    "json-records": lambda depth: '{"a":' * depth + "1" + "}" * depth,
    "toml-arrays": lambda depth: "# [[[\na = " + "[" * (depth - 1) + "]" * (depth - 1),
    "toml-keys": lambda depth: "a." * (depth - 1) + "a = 1",
    "toml-headers": lambda depth: f"[{'a.' * 299}a]\n{'a.' * (depth - 301)}a = 1",
}


def codes(text, format):
    return [fault.code for fault in faults(text, format)]


@pytest.mark.parametrize("kind", NESTINGS)
def test_nesting(kind):
    nest, format = NESTINGS[kind], kind.partition("-")[0]
    assert codes(nest(limits.NESTING), format) == []
    assert codes(nest(limits.NESTING + 1), format) == ["limit.nesting"]
    assert codes(nest(100_000), format) == ["limit.nesting"]


@pytest.mark.parametrize("use", ["[{}]", "{{<<: [{}]}}"])
def test_aliases_that_multiply(use):
    lines = [f"- &a{n + 1} " + use.format(f"*a{n}, " * 9) for n in range(30)]
    assert codes("\n".join(["- &a0 {k: v}", *lines]), "yaml") == ["limit.aliases"]


def test_aliases_of_a_long_string():
    assert codes(f"- &a {'x' * 2**20}\n" + "- *a\n" * 1000, "yaml") == ["limit.aliases"]


@pytest.mark.parametrize("format", ["yaml", "json"])
def test_long_integers(format):
    assert load(f"[{'9' * 5000}]", format) == [10**5000 - 1]
    assert codes(f"[{'9' * (limits.NUMBER_DIGITS + 1)}]", format) == ["limit.number"]


@pytest.mark.parametrize("digits", ["9" * 5000, "0x" + "f" * limits.NUMBER_DIGITS], ids=len)
def test_long_toml_integers(digits):
    (fault,) = faults(f"a = 1\nb = {digits}", "toml")
    assert (fault.code, fault.line, fault.column) == ("limit.number", 2, 5)


def test_many_huge_numbers():
    assert set(codes("- 9e99000\n" * 100, "yaml")) == {"limit.number"}
