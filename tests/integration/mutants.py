"""Sound objects of every kind that people write by hand, and each with one thing changed."""

import json
from collections import defaultdict
from pathlib import Path

import yaml

SOUND = [
    document
    for file in sorted(Path(__file__).with_name("sound").glob("*.yaml"))
    for document in yaml.load_all(file.read_text(), yaml.CSafeLoader)
]
DROP = object()
# Maps whose keys are the user's own.
FREE_KEYS = {
    *("annotations", "labels", "matchLabels", "nodeSelector", "data", "binaryData", "stringData"),
    *("requests", "limits", "hard", "capacity", "min", "max", "podFixed", "overhead"),
}


def mutants():
    """Each as `(what was changed, object)`, without repeats and always in the same order."""
    donors = _donors()
    seen = {json.dumps(sound, sort_keys=True) for sound in SOUND}
    for sound in SOUND:
        name = sound["metadata"].get("name") or sound["metadata"]["generateName"]
        for path, value in _walk(sound):
            for place, new in _changes(sound["kind"], path, value, donors):
                if place[0] in ("apiVersion", "kind"):
                    continue
                mutant = _with(sound, place, new)
                if (text := json.dumps(mutant, sort_keys=True)) not in seen:
                    seen.add(text)
                    shown = "dropped" if new is DROP else json.dumps(new)[:100]
                    yield f"{sound['kind']} {name}: {'.'.join(map(str, place))} {shown}", mutant


def _walk(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _walk(inner, (*path, step))


def _role(kind, path):
    """Places with the same role, such as all containers, mostly have the same type."""
    names = [kind, *(step for step in path if isinstance(step, str))]
    if names[-2:] == ["template", "spec"] or names == ["Pod", "spec"]:
        return "pod"
    if names[-2:] == ["jobTemplate", "spec"]:
        return "Job.spec"
    if names[-2:-1] == ["properties"]:
        return "schema"
    if names[-1] == "spec":
        return ".".join(names[-2:])
    return names[-1].replace("initC", "c").replace("liveness", "readiness")


def _donors():
    """For each role, its fields and the values that they have anywhere in the sound objects."""
    donors = defaultdict(lambda: defaultdict(list))
    for sound in SOUND:
        for path, value in _walk(sound):
            for key, item in value.items() if isinstance(value, dict) else ():
                if item not in (known := donors[_role(sound["kind"], path)][key]):
                    known.append(item)
    return donors


def _changes(kind, path, value, donors):
    if path:
        yield from ((path, new) for new in [DROP, None, *_spoilt(value)])
    if not isinstance(value, dict):
        return
    # A field that its like has elsewhere: another word of an enum, or a rival in a one-of.
    for key, values in donors[_role(kind, path)].items():
        yield from (((*path, key), new) for new in values[: 4 if key in value else 2])
    if path and path[-1] in FREE_KEYS:
        for key in value:
            for new in _spoilt(key):
                yield path, {new if old == key else old: item for old, item in value.items()}


def _spoilt(value):
    match value:
        case bool():
            return [not value]
        case int():
            return [0, -1, value + 1, value * 100, 65536, 2**31, str(value)]
        case str():
            return [
                *("", " ", "*", "0", value.upper(), value.lower(), value.capitalize()),
                *(f"{value}{end}" for end in ("-", ".", "_x", ".x", " x", "/x", "/..", "0")),
                *(f"{start}{value}" for start in ("-", "/", "1", " ")),
                *(value.ljust(length, "x") for length in (16, 53, 64, 254)),
            ]
        case list():
            return [[], value + value[:1], value[::-1], value * 4, [*value, "*"]]
    return [{}]


def _with(value, path, new):
    step, *rest = path
    copy = value.copy()
    if rest:
        copy[step] = _with(value[step], rest, new)
    elif new is DROP:
        del copy[step]
    else:
        copy[step] = new
    return copy
