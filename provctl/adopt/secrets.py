"""Takes the literal secrets out of a draft, and puts references in their place."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from provctl.adopt import checks
from provctl.adopt.draft import Draft, Record
from provctl.adopt.names import fits, label
from provctl.adopt.repeats import Repeats
from provctl.core.data import FieldPath, format_path, text_at, value_at
from provctl.exporters.compose.variables import SHELL_VARIABLES
from provctl.masking.definition import is_secret_key, merged
from provctl.masking.plain_data import secret_stretches
from provctl.masking.stated_patterns import Stretch, stated
from provctl.plan.secret_references import unused, variable_name
from provctl.workspace.services import CUSTOM


class Secret(NamedTuple):
    """`key` is unique in the workspace, so that it also names the variable that Compose reads."""

    name: str
    key: str

    def __str__(self) -> str:
        return f"{self.name}/{self.key}"

    @property
    def reference(self) -> str:
        return f"${{secret:{self}}}"

    def as_source(self) -> Record:
        return {"secretKeyRef": {"name": self.name, "key": self.key}}


class Secrets:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._secrets: dict[object, Secret] = {}
        self._keys = set(SHELL_VARIABLES)
        # The name that the app itself has for a value.
        self._values: dict[str, str] = {}
        self._carrying: list[list[Record]] = []

    def know(self, variables: Record, held_in: str | None = None) -> None:
        """Values that the app keeps apart already: in `.env`, or in the Secret `held_in`."""
        for path, text, parts in secret_stretches(variables):
            for start, end in parts:
                self._values.setdefault(text[start:end], _key(str(path[-1]), text, (start, end)))
            if held_in and parts == [(0, len(text))] and fits("SecretKey", f"{held_in}/{path[-1]}"):
                self._secrets.setdefault(text, Secret(held_in, str(path[-1])))

    def of(self, identity: object, owner: str, key: str, where: str) -> Secret:
        """The one secret for all that have this identity. `where` says where its value is."""
        if identity not in self._secrets:
            key = variable_name(key or "secret")[-100:]
            key = unused(variable_name(owner, key) if key in self._keys else key, self._keys)
            name = f"{owner.replace('_', '-')[:55].rstrip('-')}-secrets"
            self._secrets[identity] = Secret(name, key)
            self._draft.note("secrets that you now have to supply", key, where)
        return self._secrets[identity]

    def take_out(self, *, is_compose: bool = False) -> None:
        """Each value that the definition finds, and then the same value wherever else it is."""
        draft, found = self._draft, dict[FieldPath, tuple[str, list[Stretch]]]()
        stretches = secret_stretches(draft.data)
        # A value is named after the variable that holds it alone, if there is one.
        for path, text, parts in sorted(stretches, key=lambda one: one[2] != [(0, len(one[1]))]):
            if _is_free_text(path):
                found[path] = text, parts
                for start, end in parts:
                    name = self._name_at(path)
                    self._values.setdefault(text[start:end], _key(name, text, (start, end)))
        repeats = Repeats(self._values, draft)
        for path, text in _texts(draft.data, ()):
            if _is_free_text(path) and (more := repeats.find(path, text)):
                found[path] = text, merged([*found.get(path, (text, []))[1], *more])
        for path, (text, parts) in found.items():
            self._replace(path, text, parts)
        for env in self._carrying:
            # `$(NAME)` sees only the variables above it.
            env.sort(key=lambda one: "secretKeyRef" not in one.get("valueFrom", ()))
        for key in draft.services:
            checks.take_secrets_from_variables(draft, key, is_compose=is_compose)

    def shorten(self) -> None:
        """A secret that only its own service uses needs no Secret's name."""
        pattern, users = re.compile(stated("reference")["whole"]), defaultdict(set)
        for key, service in self._draft.services.items():
            for path, text in _texts(service, ()):
                whole = f"${{secret:{text}}}" if path[-1] == "secret" else text
                for reference in pattern.finditer(whole):
                    users[reference[1], reference[2]].add(key)
        for key, service in self._draft.services.items():
            own = f"{key.replace('_', '-')}-secrets"

            def short(found: re.Match[str], own: str = own) -> str:
                is_private = found[1] == own and len(users[found[1], found[2]]) == 1
                return f"${{secret:{found[2]}}}" if is_private else found[0]

            for path, text in list(_texts(service, ())):
                if path[0] not in ("local_config", "k8s_config") and "$${secret:" not in text:
                    value_at(service, path[:-1])[path[-1]] = pattern.sub(short, text)

    def _name_at(self, path: FieldPath) -> str:
        holder = value_at(self._draft.data, path[:-1])
        if path[-1] == "value" and isinstance(holder.get("name"), str):
            return str(holder["name"])
        if path[-1] == "content":
            return str(path[-2]).rpartition("/")[2]
        if isinstance(path[-1], int):
            before = str(holder[path[-1] - 1]) if path[-1] else ""
            return before if re.fullmatch(stated("key")["flag"], before) else "password"
        return path[-1]

    def _secret_at(self, path: FieldPath, value: str, key: str = "") -> Secret:
        draft = self._draft
        holder = text_at(draft.data, *path[:2], "metadata", "name") or draft.data["name"]
        owner = path[2] if path[:2] == CUSTOM else label(holder, "app")
        key, origin = self._values.get(value) or key, draft.origin_of(path)
        return self.of(value, str(owner), key, f"{'all of ' * (path[-1] == 'content')}{origin}")

    def _replace(self, path: FieldPath, text: str, parts: list[Stretch]) -> None:
        """Each place has its own way to refer to a secret."""
        data, field = self._draft.data, path[-1]
        holder, name = value_at(data, path[:-1]), self._name_at(path)
        inside = path[3:] if path[:2] == CUSTOM else path

        def fill(hole: Callable[[Secret], str]) -> str:
            return _filled(text, parts, lambda value: hole(self._secret_at(path, value, name)))

        if inside[0] in ("local_config", "compose_patch"):
            holder[field] = fill(lambda secret: f"${{{secret.key}:?}}")
        elif inside[0] in ("k8s_config", "resources"):
            self._replace_in_object(path, fill)
        elif field == "content":
            del holder[field]
            holder["secret"] = str(self._secret_at(path, text, name))
        else:
            holder[field] = fill(lambda secret: secret.reference)

    def _replace_in_object(
        self, path: FieldPath, fill: Callable[[Callable[[Secret], str]], str]
    ) -> None:
        data, field = self._draft.data, path[-1]
        holder = value_at(data, path[:-1])
        is_variable = field == "value" and path[-3] == "env"
        is_word = path[-2] in ("command", "args") and "containers" in str(path[-4]).lower()
        if not (is_variable or is_word):
            holder[field] = fill(lambda secret: secret.reference)
            self._draft.note("no reference is read where these secrets were", format_path(path))
            return
        carriers: dict[str, Secret] = {}

        def carried(secret: Secret) -> str:
            carriers[name := f"SECRET_{secret.key}"] = secret
            return f"$({name})"

        holder[field] = fill(carried)
        if is_variable and holder[field] == f"$({next(iter(carriers))})":
            del holder[field]
            holder["valueFrom"] = next(iter(carriers.values())).as_source()
            return
        env = value_at(data, path[:-3] if is_variable else path[:-2]).setdefault("env", [])
        known = {one["name"] for one in env}
        env += [
            {"name": name, "valueFrom": secret.as_source()}
            for name, secret in carriers.items()
            if name not in known
        ]
        self._carrying.append(env)


def _is_free_text(path: FieldPath) -> bool:
    """Whether a string there may be anything. The name of a file or volume is no secret."""
    if path[:2] != CUSTOM:
        return path[0] in ("resources", "compose_patch")
    inside = path[5:] if path[3] in ("init", "sidecars") else path[3:]
    return (
        inside[0] in ("env", "command", "args")
        or (inside[0] == "files" and inside[-1] == "content")
        or (inside[0] == "health_check" and "command" in inside)
        or not {"patch", "patches"}.isdisjoint(inside[1:2])
    )


def _key(name: str, text: str, stretch: Stretch) -> str:
    """A name for the secret in a text, which itself has the name `name`."""
    if stretch == (0, len(text)):
        return name.lstrip("-")
    before = text[max(stretch[0] - 60, 0) : stretch[0]]
    setting = re.search(r"""([A-Za-z][\w.-]*)(?:["']? ?[:=] ?| )["']?$""", before)
    if setting and is_secret_key(setting[1]):
        return setting[1]
    return (re.sub("(?i)[_.-]*(?:url|uri|dsn|password)$", "", name) + "_password").lstrip("_-")


def _texts(value: Any, path: FieldPath) -> Iterator[tuple[FieldPath, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list):
        for step, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(item, (*path, step))


def _filled(text: str, parts: Iterable[Stretch], hole: Callable[[str], str]) -> str:
    pieces, position = [], 0
    for start, end in parts:
        pieces += [text[position:start], hole(text[start:end])]
        position = end
    return "".join(pieces) + text[position:]
