"""One service of a Compose file, while it is being read."""

from typing import Any, NamedTuple

from provctl.adopt.compose.host_names import HostNames
from provctl.adopt.compose.node import Node
from provctl.adopt.compose.paths import Paths
from provctl.adopt.compose.variables import Unset, joined
from provctl.adopt.draft import Draft, Record, part
from provctl.adopt.names import as_text
from provctl.adopt.secrets import Secrets
from provctl.masking import is_secret_key
from provctl.workspace.services import CUSTOM


class Project(NamedTuple):
    root: Node
    draft: Draft
    secrets: Secrets
    paths: Paths
    keys: dict[str, str]  # each service's key in the workspace, by its name in the file
    hosts: HostNames

    def name_of(self, service: str) -> str:
        """What the rendered file calls a service."""
        return self.keys.get(service, service).replace("_", "-")

    def follow(self, value: Any) -> Any:
        """With the new name, if it is `service:NAME`."""
        kind, _, name = str(value).partition(":")
        return f"service:{self.name_of(name)}" if kind == "service" and name else value


class Service:
    """Each reader takes the keys that it has a field for. What is `left` goes to the patch."""

    def __init__(self, project: Project, name: str, node: Node) -> None:
        self.project = project
        self.name = name
        self.key = project.keys[name]
        self.node = node
        self.left = {key: one for key, one in node.fields().items() if one}
        self.fields = project.draft.add_service(self.key, node.origin)
        self.patch: Record = {}
        self.texts: list[str] = []  # of the configuration that it mounts
        project.draft.origins[*CUSTOM, self.key, "local_config", "patch"] = node.origin

    def take(self, key: str) -> Node:
        self.left.pop(key, None)
        return self.node[key]

    def take_settled(self, key: str) -> list[Node]:
        """The items of a list, but for those with an unset variable, which go to the patch."""
        settled = []
        for one in self.take(key).items():
            if one.is_open():
                self.add_to_patch(key, one.kept())
            else:
                settled.append(one)
        return settled

    def set(self, path: tuple[str, ...], value: Any, node: Node) -> None:
        part(self.fields, *path[:-1])[path[-1]] = value
        self.project.draft.origins[*CUSTOM, self.key, *path] = node.origin

    def add_to_patch(self, key: str, item: Any) -> None:
        self.patch.setdefault(key, []).append(item)

    def with_references(self, node: Node, *, is_secret: bool = False) -> str:
        """For a field that reads references. An unset variable that may be a secret becomes one."""

        def hole(variable: Unset) -> str:
            if not (is_secret or is_a_secret(variable)):
                return node.without(variable)
            name, secrets = variable.name, self.project.secrets
            return secrets.of(Unset(name), self.key, name, "not set in .env").reference

        return joined(node.parts(), as_text, hole)


def is_a_secret(variable: Unset) -> bool:
    """A required one may be none, but only a secret is a value that is supplied at deployment."""
    return variable.is_required or is_secret_key(variable.name)
