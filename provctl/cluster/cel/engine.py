"""Evaluates one CEL expression, with the functions that a Kubernetes API server has."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, NamedTuple

from cel_expr_python import cel

from provctl.cluster.cel.calls import with_our_calls
from provctl.cluster.cel.functions import FUNCTIONS
from provctl.cluster.cel.growth import may_outgrow_memory
from provctl.cluster.cel.view import TimeText

_EXTENSIONS = ("bindings", "optional", "sets", "strings", "two-var-comprehensions")
# The errors of a value that a rule cannot work with, which the server has too.
_FAILURE = "NOT_FOUND|OUT_OF_RANGE|INVALID_ARGUMENT|.*Index error"
# A field that is a number or a string may be the one that the rule does not expect.
_WRONG_TYPE = (
    r"No matching overloads found : _?(\S+?)_?\(((?:string|int64)(?:, (?:string|int64))*)\)"
)


class Answer(NamedTuple):
    """A value; or a `failure`, for which the server refuses the object; or our own `obstacle`."""

    value: object = None
    failure: str = ""
    obstacle: str = "it gives neither true nor false"


def evaluate(expression: str, subject: Any) -> Answer:
    """`subject` is `self`. The object is being created, so `oldSelf` is an empty optional."""
    if may_outgrow_memory(expression, subject):
        return Answer(obstacle="it may build too large a value")
    parts: list[Any] = []
    bound = f"cel.bind(self, dyn({_spelled(subject, parts)}), {with_our_calls(expression)}\n)"
    try:
        program = _compiled(f"cel.bind(oldSelf, dyn(optional.none()), {bound})")
        result = program.eval(data={"_parts": parts})
        if result.type() != cel.Type.ERROR:
            return Answer(result.plain_value())
    except (MemoryError, RuntimeError, UnicodeError) as error:
        return Answer(obstacle=_reason(str(error)))
    problem = str(result.value())
    if wrong := re.search(_WRONG_TYPE, problem):
        types = wrong[2].replace("int64", "a number").replace("string", "a string")
        return Answer(failure=f"`{wrong[1]}` does not take {types.replace(',', ' and')}")
    if re.match(_FAILURE, problem) and not re.search("Non-CEL value|_parts", problem):
        return Answer(failure=_reason(problem))
    return Answer(obstacle=_reason(problem))


def syntax_error(expression: str) -> str | None:
    """Why an expression cannot be parsed. Its names and types are not looked at."""
    try:
        _environment().compile(expression, disable_check=True)
    except (RuntimeError, UnicodeError) as error:
        return _reason(str(error)).removeprefix("Syntax error: ")
    return None


def unknown_variable(expression: str, variables: Iterable[str]) -> str | None:
    """A name that is none of the `variables`, where it cannot be a function that we lack."""
    bound = with_our_calls(expression)
    for name in variables:
        bound = f"cel.bind({name}, dyn(0), {bound}\n)"
    try:
        _environment().compile(bound)
    except (RuntimeError, UnicodeError) as error:
        names = re.findall(r"undeclared reference to '(\w+)", str(error))
        # An unknown macro declares variables of its own, and `net.IP` is the name of a type.
        function_or_type = rf"\b(?:{'|'.join(names)})(?:(?:\.\w+)?\s*[({{]|(?:\.protobuf)?\.[A-Z])"
        if names and not re.search(function_or_type, expression):
            return str(names[0])
    return None


def _spelled(value: Any, parts: list[Any]) -> str:
    """An expression for a value. The library takes no times inside data, so CEL must make those."""
    if isinstance(value, TimeText):
        return f"{value.function}({_spelled(value.text, parts)})"
    if not _has_times(value):
        parts.append(value)
        return f"_parts[{len(parts) - 1}]"
    if isinstance(value, list):
        return f"[{', '.join(_spelled(item, parts) for item in value)}]"
    entries = [f"{_spelled(key, parts)}: {_spelled(item, parts)}" for key, item in value.items()]
    return f"{{{', '.join(entries)}}}"


def _has_times(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_times, value.values() if isinstance(value, dict) else value))
    return isinstance(value, TimeText)


@lru_cache(maxsize=4096)
def _compiled(expression: str) -> cel.Expression:
    return _environment().compile(expression)


@cache
def _environment() -> cel.Env:
    listed = ", ".join(f"{{name: {name}}}" for name in _EXTENSIONS)
    overloads: dict[str, list[cel.Overload]] = {}
    for signature, function in FUNCTIONS.items():
        receiver, name, parameters, result = _parsed(signature)
        types = [cel.Type(kind) for kind in receiver + parameters]
        overload = cel.Overload(signature, cel.Type(result), types, bool(receiver), function)
        overloads.setdefault(name, []).append(overload)
    declarations = [cel.FunctionDecl(name, each) for name, each in overloads.items()]
    return cel.NewEnv(
        config=cel.NewEnvConfigFromYaml(f"extensions: [{listed}]"),
        variables={"_parts": cel.Type.LIST},
        extensions=[cel.CelExtension("kubernetes", declarations)],
    )


def _parsed(signature: str) -> tuple[list[str], str, list[str], str]:
    """The receiver if there is one, name, parameters and result of `string:find(string) string`."""
    typed = signature.replace("list", "list<dyn>").replace("map", "map<dyn,dyn>")
    head, parameters, result = re.split(r"\(|\) ", typed)
    *receiver, name = head.split(":")
    return receiver, name, parameters.split(", ") if parameters else [], result


def _reason(error: str) -> str:
    """The library's message, without its status and its excerpt of the wrapped expression."""
    if "Iteration budget" in error:
        return "it takes more than 10,000 steps"
    if "Python function" in error:
        return "one of its functions gives a value that provctl cannot pass on"
    if missing := re.search('Key not found in map : "(.*)"', error):
        return f"there is no `{missing[1]}`"
    if beyond := re.search(r"Index error: index=(\S+) size=(\d+)", error):
        return f"there is no item {beyond[1]} in a list of {beyond[2]}"
    if unknown := re.search("undeclared reference to '(.*?)'", error):
        return f"`{unknown[1]}` is not known"
    return re.sub(r"^[A-Z_]+: (ERROR: <input>\S* )?| \[[A-Z_]+\]$", "", error.partition("\n")[0])
