"""Sound objects of every kind that people write by hand, and each with one thing changed."""

import json
import random
from collections import defaultdict
from itertools import islice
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


def mutants(most=None):
    """A seeded sample, each as `(what was changed, object)`, without repeats."""
    donors = _donors()
    changes = [
        (sound, place, new)
        for sound in SOUND
        for path, value in _walk(sound)
        for place, new in _changes(sound["kind"], path, value, donors)
        if place[0] not in ("apiVersion", "kind")
    ]
    random.Random(0).shuffle(changes)
    return list(islice(_distinct(changes), most))


def _distinct(changes):
    seen = {json.dumps(sound, sort_keys=True) for sound in SOUND}
    for sound, place, new in changes:
        mutant = _with(sound, place, new)
        if (text := json.dumps(mutant, sort_keys=True)) not in seen:
            seen.add(text)
            name = sound["metadata"].get("name") or sound["metadata"]["generateName"]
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


def edges():
    """The cases of edges.yaml, each as `(its text, object)`."""
    cases = yaml.load(Path(__file__).with_name("edges.yaml").read_text(), yaml.CSafeLoader)
    for base, changes in cases.items():
        for change in changes:
            yield f"{base}: {json.dumps(change)}", _built(base, change)


def _built(base, change):
    container = {"name": "app", "image": "a:1"}
    pod, labels = {"containers": [container]}, {"app": "a"}
    match base:
        case "container":
            return _built("pod", {"containers": [_merged(container, change)]})
        case "init container":
            return _built("pod", {"initContainers": [{"name": "i", "image": "a"} | change]})
        case "volume":
            return _built("pod", {"volumes": [{"name": "v"} | change]})
        case "pod":
            return _built("template", {"spec": change})
        case "template":
            template = _merged({"metadata": {"labels": labels}, "spec": pod}, change)
            spec = {"selector": {"matchLabels": labels}, "template": template}
            return _object("apps/v1", "Deployment", spec)
        case "lone pod":
            return _object("v1", "Pod", _merged(pod, change))
        case "service":
            return _object("v1", "Service", {"ports": [{"port": 80}]} | change)
        case "job":
            template = {"spec": pod | {"restartPolicy": "Never"}}
            return _object("batch/v1", "Job", _merged({"template": template}, change))
        case "schedule":
            return _built("CronJob nightly", {"spec": {"schedule": change}})
        case "schema":
            schema = {"openAPIV3Schema": {"type": "object", "properties": {"spec": change}}}
            versions = [{"name": "v1", "served": True, "storage": True, "schema": schema}]
            return _built("CustomResourceDefinition routes", {"spec": {"versions": versions}})
        case "object":
            return change
    kind, _, name = base.partition(" ")
    named = (one for one in SOUND if one["metadata"].get("name", "").startswith(name))
    return _merged(next(one for one in named if one["kind"] == kind), change)


def _object(version, kind, spec):
    return {"apiVersion": version, "kind": kind, "metadata": {"name": "a"}, "spec": spec}


def _merged(below, above):
    if not (isinstance(below, dict) and isinstance(above, dict) and above):
        return above
    merged = below | {key: _merged(below.get(key), value) for key, value in above.items()}
    return {key: value for key, value in merged.items() if value != "-"}
