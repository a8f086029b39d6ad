"""Language cases as data, each run on provctl and on the reference Nickel.

A file in `cases/` holds many. A case is a program, on as many lines as it needs, and then a line
with its outcome: `=> JSON`, or `=> error CODE`, where the code may stop after its family. A short
case fits on one line, with ` ==> ` between the two. Lines that start with `##` are comments.
"""

import json
from pathlib import Path
from typing import NamedTuple

import nickel

from provctl.core.diagnostics import ProvctlError
from provctl.core.source import Source
from provctl.lang.serialize import serialize
from provctl.lang.session import Session
from provctl.lang.watchdog import guarded

CASES = Path(__file__).with_name("cases")


class Case(NamedTuple):
    place: str
    program: str
    outcome: str


class Failure(NamedTuple):
    code: str


def read_cases(pattern):
    cases = [case for path in sorted(CASES.glob(pattern)) for case in _cases_in(path)]
    assert cases, f"no cases match {pattern}"
    return cases


def _cases_in(path):
    lines = []
    for number, line in enumerate(path.read_text(encoding="utf-8").split("\n"), 1):
        last, arrow, outcome = line.rpartition(" ==> ")
        if line.startswith("=> "):
            last, arrow, outcome = "", "=> ", line[3:]
        if arrow:
            yield Case(f"{path.stem}:{number}", "\n".join([*lines, last]).strip(), outcome)
            lines = []
        elif not line.startswith("##"):
            lines.append(line)
    assert not "".join(lines).strip(), f"{path} ends in a program without an outcome"


def ours(program):
    """The program's value as JSON would give it, or its Failure."""
    try:
        with guarded(20):
            value = Session().evaluate(Source(str(CASES / "case.ncl"), program))
            return json.loads(serialize(value, "json"))
    except ProvctlError as error:
        return Failure(error.diagnostics[0].code)


def reference(program, folder=CASES):
    try:
        return json.loads(nickel.run(program, import_paths=[str(folder)]))
    except nickel.NickelException as error:
        return Failure(str(error))


def same(left, right):
    """Whether two outcomes agree. Any two failures do, and `true` is not `1`."""
    if isinstance(left, Failure) or isinstance(right, Failure):
        return isinstance(left, Failure) and isinstance(right, Failure)
    return json.dumps(left, sort_keys=True) == json.dumps(right, sort_keys=True)


def check_outcome(case):
    """Check a case on provctl alone, and give the result."""
    result = ours(case.program)
    if case.outcome.startswith("error "):
        assert isinstance(result, Failure), result
        assert f"{result.code}.".startswith(f"{case.outcome.removeprefix('error ')}.")
    else:
        assert same(result, json.loads(case.outcome)), result
    return result


def check_case(case):
    result, expected = check_outcome(case), reference(case.program)
    assert same(result, expected), f"the reference gives {expected}"
